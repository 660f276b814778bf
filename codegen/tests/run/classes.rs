//! Classes that a test declares in code.

use cranelift_entity::PrimaryMap;
use model::{
    Class, ClassId, Classes, Field, FieldId, Flags, Hints, Kind, Method, MethodId, Origin, Shape, Signature,
    StringId,
};

#[derive(Default)]
pub struct DeclaredClasses {
    pub classes: PrimaryMap<ClassId, Class>,
    pub methods: PrimaryMap<MethodId, Method>,
    pub fields: PrimaryMap<FieldId, Field>,
}

impl DeclaredClasses {
    pub fn add_class(&mut self, name: &str, superclass: Option<ClassId>) -> ClassId {
        self.classes.push(Class {
            name: name.into(),
            shape: Shape::Instance,
            flags: Flags::empty(),
            hints: Hints::empty(),
            origin: Origin::Application,
            superclass,
            interfaces: [].into(),
            fields: [].into(),
            methods: [].into(),
            fields_end: superclass
                .map_or(abi::object::HEADER_SIZE, |superclass| self.classes[superclass].fields_end),
            source_file: None,
        })
    }

    pub fn add_array(&mut self, component: ClassId, element: Kind, object: ClassId) -> ClassId {
        let array = self.add_class(&format!("[{}", self.classes[component].name), Some(object));
        self.classes[array].shape = Shape::Array { component, element };
        array
    }

    pub fn add_field(&mut self, class: ClassId, name: &str, kind: Kind, flags: Flags) -> FieldId {
        let holder = &mut self.classes[class];
        let mut offset = 0;
        if !flags.contains(Flags::STATIC) {
            offset = holder.fields_end.next_multiple_of(kind.size());
            holder.fields_end = offset + kind.size();
        }
        let (name, descriptor, hints) = (name.into(), kind.letter().to_string().into(), Hints::empty());
        let field = self.fields.push(Field { class, name, descriptor, kind, flags, hints, offset });
        holder.fields = [&holder.fields[..], &[field]].concat().into();
        field
    }

    /// A static method.
    pub fn add_method(&mut self, class: ClassId, name: &str, descriptor: &str) -> MethodId {
        let signature = Signature::parse(descriptor, false).unwrap();
        let (name, descriptor) = (name.into(), descriptor.into());
        self.methods.push(Method {
            class,
            name,
            descriptor,
            signature,
            flags: Flags::STATIC,
            hints: Hints::empty(),
        })
    }
}

impl Classes for DeclaredClasses {
    fn class(&self, class: ClassId) -> &Class {
        &self.classes[class]
    }

    fn method(&self, method: MethodId) -> &Method {
        &self.methods[method]
    }

    fn field(&self, field: FieldId) -> &Field {
        &self.fields[field]
    }

    fn find_class(&self, name: &str) -> Option<ClassId> {
        self.classes.keys().find(|&class| &*self.classes[class].name == name)
    }

    fn find_type(&self, _descriptor: &str) -> Option<ClassId> {
        None
    }

    fn array_of(&self, component: ClassId) -> ClassId {
        self.classes.keys().find(|&class| self.classes[class].component() == Some(component)).unwrap()
    }

    fn is_subtype(&self, id: ClassId, supertype: ClassId) -> bool {
        let class = &self.classes[id];
        match (class.component(), self.classes[supertype].component()) {
            (Some(component), Some(other)) => self.is_subtype(component, other),
            _ => {
                let mut direct = class.superclass.iter().chain(&class.interfaces);
                id == supertype || direct.any(|&direct| self.is_subtype(direct, supertype))
            }
        }
    }

    fn intern(&self, _text: &[u16]) -> StringId {
        panic!("these tests have no strings")
    }

    fn text(&self, _string: StringId) -> &[u16] {
        panic!("these tests have no strings")
    }
}
