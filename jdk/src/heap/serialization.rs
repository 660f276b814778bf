//! Java serialization looks up the same few members of whatever class it meets.

use super::BootedHeap;
use super::inference::Sort;
use model::{ClassId, Classes, Flags, Hints, Shape};

const HOOKS: [&str; 5] = ["writeObject", "readObject", "readObjectNoData", "writeReplace", "readResolve"];

impl BootedHeap<'_> {
    /// A stream may hold classes that the program never instantiates: those that it casts to, and their parts.
    pub(super) fn include_serializables_of(&mut self, used: ClassId) {
        let (world, classes) = (self.world, self.world.classes);
        let mut pending = vec![used];
        if !classes.class(used).is_jdk() {
            let pool = classes.pool(used).into_iter();
            let named = pool.flat_map(|pool| pool.indices().filter_map(|index| pool.class(index).ok()));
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

    fn include_serializable(&self, id: ClassId) {
        let (world, classes) = (self.world, self.world.classes);
        let class = classes.class(id);
        let is_serializable = |class| self.is_serializable(class);
        let inference = &mut world.knowledge().inference;
        inference.make_findable(id);
        inference.allow_initialization(id);
        inference.look_up_declared(id, Sort::Field, None);
        HOOKS.iter().for_each(|hook| inference.look_up(world, Some(id), Sort::Method, Some(hook)));
        inference.allow_allocation(id);

        let is_record = class.superclass == Some(world.class("java/lang/Record"));
        if is_record || classes.is_subtype(id, world.class("java/io/Externalizable")) {
            inference.look_up_declared(id, Sort::Constructor, None);
        } else {
            inference.list(id, Sort::Constructor);
        }
        if let Some(base) = class.superclass.filter(|&superclass| !is_serializable(superclass)) {
            inference.look_up_declared(base, Sort::Constructor, None);
        }
        if class.flags.contains(Flags::SYNTHETIC) && class.hints.contains(Hints::HIDDEN) {
            let host = class.name.rsplit_once("$$Lambda").and_then(|(host, _)| classes.find_class(host));
            host.into_iter()
                .for_each(|host| inference.look_up_declared(host, Sort::Method, Some("$deserializeLambda$")));
        }
    }
}
