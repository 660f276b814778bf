use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use cranelift_entity::EntityRef;
use model::{Class, ClassId, Classes, Field, FieldId, Flags, Kind, Method, MethodId, Shape, StringId};

use crate::file::text;
use crate::load::{Substitutions, Support};
use crate::source::{Application, Jimage};
use crate::tables::{ClassData, FieldData, Implementation, MethodData, MethodKey, SharedMap, Strings};
use crate::{Code, Entry, Error, Jdk, LinkError, Pool, Resource};

/// Every class that a program can name: the JDK's, as patched by the Java support, and the application's.
pub struct ClassPath {
    pub(crate) jimage: Jimage,
    pub(crate) support: Support,
    pub(crate) application: Application,
    pub(crate) substitutions: Substitutions,
    /// Whether the application's classes may use preview features. Set it before loading any.
    pub accepts_previews: bool,

    pub(crate) classes: boxcar::Vec<ClassData>,
    pub(crate) methods: boxcar::Vec<MethodData>,
    pub(crate) fields: boxcar::Vec<FieldData>,
    strings: Strings,
    /// Held while a class gets its id and its name, so that it gets them once.
    pub(crate) registration: Mutex<()>,

    pub(crate) by_name: SharedMap<Box<str>, Result<ClassId, LinkError>>,
    /// Indexed by [`Kind`], with `void` in the place of `Reference`.
    pub(crate) primitives: Vec<ClassId>,
    pub(crate) selections: SharedMap<(ClassId, MethodId), MethodId>,
    pub(crate) polymorphic: SharedMap<(MethodId, Box<str>), MethodId>,

    damaged: Mutex<BTreeSet<Error>>,
    pub(crate) patch_faults: Mutex<BTreeSet<String>>,
}

/// What calling a method does.
#[derive(Clone)]
pub enum Body<'a> {
    Code(Code<'a>),
    Native,
    Abstract,
    /// Whoever defined the method provides its graph.
    Generated,
    /// A signature-polymorphic method, with the descriptor of a call site.
    Polymorphic,
    Fails(LinkError),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Class(ClassId),
    Field(FieldId),
    Method(MethodId),
}

impl ClassPath {
    /// `support` is the folder of the compiled Java support. An entry is a jar, a folder or `folder/*`.
    pub fn open(jdk: &Jdk, support: &Path, entries: &[PathBuf]) -> Result<ClassPath, Error> {
        let mut classes = ClassPath {
            jimage: Jimage::open(&jdk.modules())?,
            support: Support::open(support)?,
            application: Application::open(entries)?,
            substitutions: Substitutions::default(),
            accepts_previews: false,
            classes: boxcar::Vec::new(),
            methods: boxcar::Vec::new(),
            fields: boxcar::Vec::new(),
            strings: Strings::default(),
            registration: Mutex::default(),
            by_name: SharedMap::default(),
            primitives: Vec::new(),
            selections: SharedMap::default(),
            polymorphic: SharedMap::default(),
            damaged: Mutex::default(),
            patch_faults: Mutex::default(),
        };
        classes
            .load_foundations()
            .map_err(|error| Error::DamagedJdk { path: jdk.modules(), cause: error.to_string() })?;
        Ok(classes)
    }

    /// The application's jars and folders, with those that wildcards and manifests add.
    pub fn entries(&self) -> &[PathBuf] {
        &self.application.paths
    }

    /// The entries that were skipped because they do not exist, or are neither jar nor folder.
    pub fn absent_entries(&self) -> &[PathBuf] {
        &self.application.absent
    }

    /// Which of [`ClassPath::entries`] an application class comes from, or its host, or its elements' class.
    pub fn entry_of(&self, class: ClassId) -> Option<usize> {
        let data = self.data(class);
        match data.host.or(data.class.component()) {
            Some(source) => self.entry_of(source),
            None if data.class.is_jdk() => None,
            None => *data.entry.get_or_init(|| {
                Some(self.application.read(&format!("{}.class", data.class.name)).next()?.ok()?.entry)
            }),
        }
    }

    /// In an order that depends on the timing of threads.
    pub fn loaded_classes(&self) -> impl Iterator<Item = ClassId> {
        self.classes.iter().map(|(index, _)| ClassId::from_u32(index as u32))
    }

    pub fn body(&self, method: MethodId) -> Body<'_> {
        let data = &self.methods[method.index()];
        match &data.implementation {
            Implementation::Declared(_) if data.method.flags.contains(Flags::NATIVE) => Body::Native,
            Implementation::Declared(_) if data.method.flags.contains(Flags::ABSTRACT) => Body::Abstract,
            Implementation::Declared(source) => {
                source.file.code(source.attributes).map_or_else(Body::Fails, Body::Code)
            }
            Implementation::Generated => Body::Generated,
            Implementation::Polymorphic => Body::Polymorphic,
            Implementation::Fails(error) => Body::Fails((**error).clone()),
        }
    }

    /// What reflection shows: a patch may have made the method native or synchronized, or no longer so.
    pub fn declared_flags(&self, member: Owner) -> Flags {
        match member {
            Owner::Class(class) => self.class(class).flags,
            Owner::Field(field) => self.field(field).flags,
            Owner::Method(method) => self.methods[method.index()].declared_flags,
        }
    }

    /// `None` for arrays, primitive types and generated classes.
    pub fn pool(&self, class: ClassId) -> Option<&Pool> {
        self.data(class).file.as_ref().map(|file| &file.pool)
    }

    /// The `ConstantValue` of a static field.
    pub fn constant_value(&self, field: FieldId) -> Option<Entry<'_>> {
        let data = &self.fields[field.index()];
        let declaration = data.declaration.as_ref().filter(|_| data.field.is_static())?;
        declaration.file.constant_value(declaration.attributes)?.ok()
    }

    /// The method that `@Reads` this field.
    pub fn field_reader(&self, field: FieldId) -> Option<MethodId> {
        let data = &self.fields[field.index()];
        data.reader.map(|position| self.class(data.field.class).methods[position])
    }

    pub fn class_initializer(&self, class: ClassId) -> Option<MethodId> {
        self.find_method(class, "<clinit>", "()V")
    }

    /// The raw content of an attribute in the original class file, so its indices refer to [`ClassPath::pool`].
    pub fn attribute(&self, owner: Owner, name: &str) -> Option<&[u8]> {
        let (class, declaration) = match owner {
            Owner::Class(class) => {
                let file = self.data(class).file.as_ref()?;
                return file.attribute(file.attributes, name);
            }
            Owner::Field(field) => (self.field(field).class, &self.fields[field.index()].declaration),
            Owner::Method(method) => (self.method(method).class, &self.methods[method.index()].declaration),
        };
        let declaration = declaration.as_ref()?;
        let is_original = std::ptr::eq(self.pool(class)?, &declaration.file.pool);
        declaration.file.attribute(declaration.attributes, name).filter(|_| is_original)
    }

    /// If a member has the annotation with this descriptor: its `int` or `boolean` element, or else zero.
    pub fn annotation(&self, member: Owner, descriptor: &str) -> Option<i32> {
        let declaration = match member {
            Owner::Class(_) => return None,
            Owner::Field(field) => self.fields[field.index()].declaration.as_ref()?,
            Owner::Method(method) => self.methods[method.index()].declaration.as_ref()?,
        };
        let annotations = declaration.file.annotations(declaration.attributes);
        annotations.iter().find(|it| it.descriptor == descriptor).map(|it| it.number.unwrap_or(0))
    }

    /// The application's files of that name, in the order of the class path.
    pub fn resource(&self, name: &str) -> Vec<Resource> {
        self.application.read(name).filter_map(|resource| self.or_remember(resource)).collect()
    }

    /// The file of that name in one of [`ClassPath::entries`].
    pub fn resource_in(&self, entry: usize, name: &str) -> Option<Vec<u8>> {
        self.application.read_in(entry, name).ok()?
    }

    /// The application's files other than classes, sorted.
    pub fn resource_names(&self) -> Vec<String> {
        self.application.names().into_iter().filter(|name| !name.ends_with(".class")).collect()
    }

    /// Likewise, for one of [`ClassPath::entries`].
    pub fn resource_names_in(&self, entry: usize) -> Vec<String> {
        let mut names = self.application.names_in(entry);
        names.retain(|name| !name.ends_with(".class"));
        names.sort_unstable();
        names
    }

    /// That of the application's jar which the class comes from.
    pub fn manifest_for(&self, class: ClassId) -> Option<&crate::Manifest> {
        let class = self.class(class);
        self.application.manifest_for(&format!("{}.class", class.name)).filter(|_| !class.is_jdk())
    }

    pub fn jdk_resource(&self, module: &str, name: &str) -> Option<Vec<u8>> {
        self.or_remember(self.jimage.read(module, name))?.map(|bytes| bytes.to_vec())
    }

    /// The path of each of the JDK's classes and resources within its module.
    pub fn jdk_paths(&self) -> impl Iterator<Item = String> {
        self.jimage.paths()
    }

    /// The major version of the class's file, if it has one.
    pub fn version(&self, class: ClassId) -> Option<u16> {
        self.data(class).file.as_ref().map(|file| file.version)
    }

    /// Internal names, sorted.
    pub fn application_class_names(&self) -> Vec<String> {
        class_names(&self.application.names())
    }

    /// Likewise, for one of [`ClassPath::entries`].
    pub fn class_names_in(&self, entry: usize) -> Vec<String> {
        class_names(&self.application.names_in(entry))
    }

    /// The files that were asked for so far and turned out to be damaged, sorted.
    pub fn damaged(&self) -> Vec<Error> {
        lock(&self.damaged).iter().cloned().collect()
    }

    pub(crate) fn remember(&self, error: Error) {
        lock(&self.damaged).insert(error);
    }

    fn or_remember<T>(&self, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| self.remember(error)).ok()
    }

    pub(crate) fn data(&self, class: ClassId) -> &ClassData {
        &self.classes[class.index()]
    }

    pub(crate) fn declared_method(
        &self,
        class: ClassId,
        key: MethodKey,
        name: &str,
        descriptor: &str,
    ) -> Option<MethodId> {
        let methods = &self.data(class).sorted_methods;
        let from_key = methods[methods.partition_point(|&(other, _)| other < key)..].iter();
        let mut candidates = from_key.map_while(|&(other, method)| (other == key).then_some(method));
        candidates.find(|&id| &*self.method(id).name == name && &*self.method(id).descriptor == descriptor)
    }

    pub(crate) fn declared_field(&self, class: ClassId, name: &str, descriptor: &str) -> Option<FieldId> {
        let fields = &self.data(class).sorted_fields;
        let key = |&field: &FieldId| (&*self.field(field).name, &*self.field(field).descriptor);
        fields.binary_search_by_key(&(name, descriptor), key).ok().map(|position| fields[position])
    }
}

impl Classes for ClassPath {
    fn class(&self, class: ClassId) -> &Class {
        &self.data(class).class
    }

    fn method(&self, method: MethodId) -> &Method {
        &self.methods[method.index()].method
    }

    fn field(&self, field: FieldId) -> &Field {
        &self.fields[field.index()].field
    }

    fn find_class(&self, name: &str) -> Option<ClassId> {
        self.load(name).ok()
    }

    fn find_type(&self, descriptor: &str) -> Option<ClassId> {
        match descriptor {
            "V" => Some(self.primitives[Kind::Reference as usize]),
            _ => self.load_type(descriptor).ok(),
        }
    }

    fn array_of(&self, component: ClassId) -> ClassId {
        *self.data(component).array.get_or_init(|| self.define_array(component))
    }

    fn is_subtype(&self, class: ClassId, supertype: ClassId) -> bool {
        if class == supertype {
            return true;
        }
        let (sub, sup) = (self.data(class), self.data(supertype));
        match (sub.class.shape, sup.class.shape) {
            (Shape::Array { component, .. }, Shape::Array { component: other, .. }) => {
                self.is_subtype(component, other)
            }
            _ if sup.class.is_interface() => sub.all_interfaces.contains(&supertype),
            _ => sub.lineage.get(sup.lineage.len() - 1) == Some(&supertype),
        }
    }

    fn intern(&self, text: &[u16]) -> StringId {
        self.strings.intern(text)
    }

    fn text(&self, string: StringId) -> &[u16] {
        self.strings.text(string)
    }

    fn find_method(&self, class: ClassId, name: &str, descriptor: &str) -> Option<MethodId> {
        self.declared_method(class, MethodKey::of(name, descriptor), name, descriptor)
    }
}

fn class_names(files: &[String]) -> Vec<String> {
    let classes = files.iter().filter_map(|file| file.strip_suffix(".class"));
    let is_loadable =
        |name: &&str| text::is_class_name(name) && !name.starts_with("META-INF/") && *name != "module-info";
    let mut names: Vec<_> = classes.filter(is_loadable).map(str::to_owned).collect();
    names.sort_unstable();
    names
}

/// Nothing that these locks guard is left half done by a panic.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
