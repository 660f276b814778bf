//! Classes and methods that come from no class file.

use model::{ClassId, Classes, Flags, Hints, Kind, MethodId, Origin, Shape};

use super::{BASE_MODULE, Draft};
use crate::class_path::lock;
use crate::tables::{FieldData, Implementation, MethodData};
use crate::{ClassPath, LinkError};

const OBJECT: &str = "java/lang/Object";
const ARRAY_INTERFACES: [&str; 2] = ["java/lang/Cloneable", "java/io/Serializable"];
const WELL_FORMED: &str = "generated members have well-formed descriptors";

#[derive(Clone, Debug)]
pub struct NewClass {
    /// Beside `FINAL` and `SYNTHETIC`.
    pub flags: Flags,
    pub name: String,
    /// The class whose origin and access rights it gets.
    pub host: ClassId,
    pub superclass: ClassId,
    pub interfaces: Vec<ClassId>,
    pub fields: Vec<NewMember>,
    pub methods: Vec<NewMember>,
}

#[derive(Clone, Debug)]
pub struct NewMember {
    pub name: String,
    pub descriptor: String,
    pub flags: Flags,
    pub hints: Hints,
}

impl ClassPath {
    /// A final, synthetic, hidden class, which cannot be found by its name.
    pub fn define_class(&self, new: NewClass) -> ClassId {
        let origin = self.class(new.host).origin.clone();
        let mut draft =
            Draft::new(&new.name, Shape::Instance, new.flags | Flags::FINAL | Flags::SYNTHETIC, origin);
        draft.class.hints = Hints::HIDDEN;
        draft.class.superclass = Some(new.superclass);
        draft.class.interfaces = new.interfaces.into();
        draft.host = Some(self.data(new.host).host.unwrap_or(new.host));
        draft.fields =
            new.fields.into_iter().map(|field| FieldData::new(field, None).expect(WELL_FORMED)).collect();
        let generated = |method| MethodData::new(method, Implementation::Generated).expect(WELL_FORMED);
        draft.methods = new.methods.into_iter().map(generated).collect();
        self.register(draft, &lock(&self.registration))
    }

    /// A method that belongs to the class without being listed among its methods.
    pub fn define_method(&self, class: ClassId, method: NewMember) -> MethodId {
        self.define_unlisted(class, method, Implementation::Generated).expect(WELL_FORMED)
    }

    pub(crate) fn define_unlisted(
        &self,
        class: ClassId,
        method: NewMember,
        implementation: Implementation,
    ) -> Result<MethodId, LinkError> {
        Ok(self.add_method(class, MethodData::new(method, implementation)?))
    }

    /// Makes the primitive types, and loads what every array class needs.
    pub(crate) fn load_foundations(&mut self) -> Result<(), LinkError> {
        for kind in Kind::PRIMITIVES.map(Some).into_iter().chain([None]) {
            let flags = Flags::PUBLIC | Flags::FINAL | Flags::ABSTRACT;
            let origin = Origin::Jdk { module: BASE_MODULE.into() };
            let draft = Draft::new(kind.map_or("void", Kind::name), Shape::Primitive(kind), flags, origin);
            let class = self.register(draft, &lock(&self.registration));
            self.primitives.push(class);
        }
        ARRAY_INTERFACES.into_iter().chain([OBJECT]).try_for_each(|name| self.load(name).map(drop))
    }

    pub(crate) fn define_array(&self, component: ClassId) -> ClassId {
        let class = self.class(component);
        let (name, element) = match class.shape {
            Shape::Primitive(Some(kind)) => (format!("[{}", kind.letter()), kind),
            Shape::Primitive(None) => panic!("there are no arrays of void"),
            Shape::Array { .. } => (format!("[{}", class.name), Kind::Reference),
            Shape::Instance => (format!("[L{};", class.name), Kind::Reference),
        };
        let flags = class.flags & (Flags::PUBLIC | Flags::FINAL);
        let mut draft = Draft::new(&name, Shape::Array { component, element }, flags, class.origin.clone());
        draft.class.superclass = self.find_class(OBJECT);
        draft.class.interfaces = ARRAY_INTERFACES.iter().filter_map(|name| self.find_class(name)).collect();
        self.register(draft, &lock(&self.registration))
    }
}
