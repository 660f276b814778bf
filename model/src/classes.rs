use crate::{ClassId, Field, FieldId, Flags, Hints, Kind, Method, MethodId, StringId};

#[derive(Clone, Debug)]
pub struct Class {
    /// The internal name: `java/lang/String`, `[I`, `[Ljava/lang/String;`, or `int` for a primitive type.
    pub name: Box<str>,
    pub shape: Shape,
    /// An array class is final only if it has no subtypes.
    pub flags: Flags,
    pub hints: Hints,
    pub origin: Origin,
    /// `Object` for interfaces and arrays; none for `Object` and primitive types.
    pub superclass: Option<ClassId>,
    /// The direct ones.
    pub interfaces: Box<[ClassId]>,
    /// Declared here, in the class file's order.
    pub fields: Box<[FieldId]>,
    pub methods: Box<[MethodId]>,
    /// Where the last instance field ends, not aligned.
    pub fields_end: u32,
    pub source_file: Option<Box<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A class or an interface.
    Instance,
    Array {
        component: ClassId,
        element: Kind,
    },
    /// `None` is `void`.
    Primitive(Option<Kind>),
}

/// An array class has its element type's origin, and a generated class its host's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The Java support counts as part of `java.base`.
    Jdk {
        module: Box<str>,
    },
    Application,
}

impl Class {
    pub fn is_interface(&self) -> bool {
        self.flags.contains(Flags::INTERFACE)
    }

    pub fn is_jdk(&self) -> bool {
        self.origin != Origin::Application
    }

    pub fn component(&self) -> Option<ClassId> {
        match self.shape {
            Shape::Array { component, .. } => Some(component),
            _ => None,
        }
    }

    /// How an array stores its elements.
    pub fn element(&self) -> Option<Kind> {
        match self.shape {
            Shape::Array { element, .. } => Some(element),
            _ => None,
        }
    }

    /// As `Class.getName` gives it. A hidden class's internal name has a dot where this has a slash.
    pub fn java_name(&self) -> String {
        let swap = |c| match c {
            '/' => '.',
            '.' => '/',
            other => other,
        };
        self.name.chars().map(swap).collect()
    }
}

/// Every class of a program. Any thread may ask, and asking may load more.
pub trait Classes: Sync {
    fn class(&self, class: ClassId) -> &Class;
    fn method(&self, method: MethodId) -> &Method;
    fn field(&self, field: FieldId) -> &Field;

    /// The class or array class with this internal name, unless it is missing or cannot be loaded.
    fn find_class(&self, name: &str) -> Option<ClassId>;
    /// The class of a field descriptor, or of `V`: primitive types too.
    fn find_type(&self, descriptor: &str) -> Option<ClassId>;
    fn array_of(&self, component: ClassId) -> ClassId;
    /// Whether `checkcast` to `supertype` accepts an instance of `class`.
    fn is_subtype(&self, class: ClassId, supertype: ClassId) -> bool;

    fn intern(&self, text: &[u16]) -> StringId;
    fn text(&self, string: StringId) -> &[u16];

    fn intern_str(&self, text: &str) -> StringId {
        self.intern(&text.encode_utf16().collect::<Vec<_>>())
    }

    /// Among the methods that `class` declares.
    fn find_method(&self, class: ClassId, name: &str, descriptor: &str) -> Option<MethodId> {
        let matches = |method: &Method| &*method.name == name && &*method.descriptor == descriptor;
        self.class(class).methods.iter().copied().find(|&method| matches(self.method(method)))
    }

    /// Among the fields that `class` declares.
    fn find_field(&self, class: ClassId, name: &str) -> Option<FieldId> {
        self.class(class).fields.iter().copied().find(|&field| &*self.field(field).name == name)
    }

    /// The instance fields of `class` and of its superclasses.
    fn instance_fields(&self, class: ClassId) -> Vec<FieldId> {
        let class = self.class(class);
        let mut fields =
            class.superclass.map_or_else(Vec::new, |superclass| self.instance_fields(superclass));
        fields.extend(class.fields.iter().filter(|&&field| !self.field(field).is_static()));
        fields
    }

    /// Such as `java.lang.String.charAt(I)C`.
    fn describe_method(&self, method: MethodId) -> String {
        let method = self.method(method);
        format!("{}.{}{}", self.class(method.class).java_name(), method.name, method.descriptor)
    }

    fn describe_field(&self, field: FieldId) -> String {
        let field = self.field(field);
        format!("{}.{}", self.class(field.class).java_name(), field.name)
    }
}
