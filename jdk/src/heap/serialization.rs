//! Java serialization looks up the same few members of whatever class it meets.

use super::BootedHeap;
use super::inference::{Permission, Sort};
use classpath::Owner;
use model::{ClassId, Classes, Flags, Hints, Shape};

const HOOKS: [&str; 5] = ["writeObject", "readObject", "readObjectNoData", "writeReplace", "readResolve"];

/// What a JCEKS key store wraps a secret key in, and the keys that it may hold although the program makes none.
const SEALED_FORMS: [&str; 8] = [
    "com/sun/crypto/provider/SealedObjectForKeyProtector",
    "com/sun/crypto/provider/DESKey",
    "com/sun/crypto/provider/DESedeKey",
    "com/sun/crypto/provider/PBEKey",
    "java/security/KeyRep",
    "java/security/KeyRep$Type",
    "javax/crypto/spec/SecretKeySpec",
    "java/lang/String",
];

impl BootedHeap<'_> {
    pub(super) fn include_if_sealed_key(&mut self, class: ClassId) {
        let world = self.world;
        if &*world.classes.class(class).name == "com/sun/crypto/provider/JceKeyStore" {
            let bytes = world.classes.find_type("[B");
            let forms = SEALED_FORMS.iter().map(|name| world.class(name)).chain(bytes);
            forms.for_each(|form| self.include_serializables_of(form));
        } else if world.classes.is_subtype(class, world.class("javax/crypto/SecretKey")) {
            self.include_serializables_of(class);
        }
    }

    /// A stream may hold classes that the program never instantiates: those that it casts to, and their parts.
    pub(super) fn include_serializables_of(&mut self, used: ClassId) {
        let (world, classes) = (self.world, self.world.classes);
        let mut pending = vec![used];
        if !classes.class(used).is_jdk() {
            let pool = classes.pool(used).into_iter();
            let named = pool.flat_map(|pool| pool.classes());
            pending.extend(named.filter_map(|name| classes.find_class(name)));
        }
        while let Some(id) = pending.pop() {
            let class = classes.class(id);
            if !self.is_serializable(id) || !world.knowledge().inference.note_serializable(id) {
                continue;
            }
            pending.extend(class.superclass.into_iter().chain(class.component()));
            if class.shape == Shape::Instance {
                self.include_serializable(id);
            }
            if !class.is_jdk() {
                let fields = class.fields.iter().map(|&field| classes.field(field));
                let written =
                    fields.filter(|field| !field.flags.intersects(Flags::STATIC | Flags::TRANSIENT));
                pending.extend(written.filter_map(|field| classes.find_type(&field.descriptor)));
                pending.extend(&class.interfaces);
            }
        }
    }

    fn is_serializable(&self, class: ClassId) -> bool {
        self.world.classes.is_subtype(class, self.world.class("java/io/Serializable"))
    }

    pub(super) fn include_serializable_lineage(&self, class: ClassId) {
        let classes = self.world.classes;
        for class in std::iter::successors(Some(class), |&class| classes.class(class).superclass) {
            if self.is_serializable(class) && classes.class(class).shape == Shape::Instance {
                self.include_serializable(class);
            }
        }
    }

    /// A serialized lambda asks the class that created it for another like it.
    pub(super) fn include_lambdas_of(&mut self, host: ClassId) {
        let world = self.world;
        world.knowledge().inference.name(host);
        world.knowledge().inference.look_up_declared(world, host, Sort::Method, Some("$deserializeLambda$"));
        self.include_serializable_lineage(world.class("java/lang/invoke/SerializedLambda"));
        self.lambda_hosts.insert(host);
    }

    /// For those that metadata names. The class of a lambda exists only once its code is in use.
    pub(super) fn include_if_named_lambda(&mut self, class: ClassId) {
        if self.host_of_lambda(class).is_some_and(|host| self.lambda_hosts.contains(&host)) {
            self.include_serializable_lineage(class);
        }
    }

    fn host_of_lambda(&self, class: ClassId) -> Option<ClassId> {
        let class = self.world.classes.class(class);
        let (host, _) = class.name.rsplit_once("$$Lambda").filter(|_| class.hints.contains(Hints::HIDDEN))?;
        self.world.classes.find_class(host)
    }

    fn include_serializable(&self, id: ClassId) {
        let (world, classes) = (self.world, self.world.classes);
        let inference = &mut world.knowledge().inference;
        inference.name(id);
        inference.permit(id, Permission::Allocate);
        let is_enum = classes.is_subtype(id, world.class("java/lang/Enum"));
        // A class's own hooks may set its transient fields by name.
        inference.allow_members(world, id, Sort::Field, |name, flags| {
            !is_enum && (!flags.contains(Flags::STATIC) || name.starts_with("serial"))
        });
        HOOKS.iter().for_each(|hook| inference.look_up(world, id, Sort::Method, Some(hook)));
        if world.is_record(id) || classes.is_subtype(id, world.class("java/io/Externalizable")) {
            inference.look_up_declared(world, id, Sort::Constructor, None);
        } else {
            inference.list(id, Sort::Constructor);
        }
        if let Some(base) =
            classes.class(id).superclass.filter(|&superclass| !self.is_serializable(superclass))
        {
            inference.list(base, Sort::Constructor);
            let constructor = classes.find_method(base, "<init>", "()V");
            constructor.into_iter().for_each(|it| inference.allow_use(world, base, Owner::Method(it)));
        }
        if let Some(host) = self.host_of_lambda(id) {
            inference.look_up_declared(world, host, Sort::Method, Some("$deserializeLambda$"));
        }
    }
}
