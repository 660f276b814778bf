//! Which members of a class a wide lookup may use.

use crate::World;
use classpath::Owner;
use model::{Class, ClassId, Classes, Flags, Method};

/// The JDK's objects that libraries take apart as data.
const DATA_TYPES: [&str; 5] = [
    "java/io/Serializable",
    "java/lang/Iterable",
    "java/util/Map",
    "java/util/Map$Entry",
    "java/util/Optional",
];
/// Those of them whose properties cost little.
const PLAIN_TYPES: [&str; 9] = [
    "java/lang/String",
    "java/lang/Number",
    "java/lang/Enum",
    "java/lang/Throwable",
    "java/lang/StackTraceElement",
    "java/util/Collection",
    "java/util/Map",
    "java/util/Map$Entry",
    "java/util/Optional",
];

/// At every level the members can be listed, and those can be used that have an annotation which the program asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Exposure {
    Listed,
    /// The constructor without parameters, and an enum's constants.
    Constructible,
    /// What takes an existing object apart or fills it: fields, getters and setters.
    Properties,
    /// Those, and what makes and configures an object: constructors, factories and builders' methods.
    Bean,
    Whole,
}

impl Exposure {
    pub fn allows(self, world: &World, id: ClassId, member: Owner) -> bool {
        let class = world.classes.class(id);
        match member {
            Owner::Field(field) => {
                let field = world.classes.field(field);
                let is_public = field.flags.contains(Flags::PUBLIC);
                match self {
                    Exposure::Listed => false,
                    _ if field.flags.contains(Flags::ENUM) => true,
                    _ if class.is_jdk() && !is_public => false,
                    Exposure::Constructible => false,
                    Exposure::Properties => !field.is_static(),
                    Exposure::Bean => !field.is_static() || (is_public && !class.is_jdk()),
                    Exposure::Whole => true,
                }
            }
            Owner::Method(method) => self.allows_call(world, class, world.classes.method(method)),
            Owner::Class(_) => false,
        }
    }

    fn allows_call(self, world: &World, class: &Class, method: &Method) -> bool {
        let (name, is_public) = (&*method.name, method.flags.contains(Flags::PUBLIC));
        let count = method.signature.parameters.len() - usize::from(!method.is_static());
        let returns_own =
            method.descriptor.rsplit_once(")L").is_some_and(|(_, it)| it[..it.len() - 1] == *class.name);
        let has_verb = |verbs: &[&str]| is_public && verbs.iter().any(|verb| name.starts_with(verb));
        let is_conversion = method.descriptor.starts_with("(Ljava/lang/String;)");
        let is_getter =
            has_verb(&["get", "is", "has"]) || matches!(name, "size" | "length" | "name" | "toString");
        if class.is_jdk() && !(is_public && class.flags.contains(Flags::PUBLIC)) {
            return false;
        }
        match self {
            _ if class.superclass.is_none() => !method.flags.contains(Flags::FINAL) || name == "getClass",
            Exposure::Listed => false,
            Exposure::Whole => true,
            _ if class.flags.contains(Flags::ENUM) && matches!(name, "values" | "valueOf") => true,
            Exposure::Constructible => name == "<init>" && count == 0,
            Exposure::Bean if name == "<init>" => {
                !class.is_jdk()
                    || count == 0
                    || is_conversion
                    || is_any_of(world, method.class, &["java/lang/Throwable"])
            }
            Exposure::Bean if method.is_static() => returns_own && (!class.is_jdk() || is_conversion),
            _ if method.is_static() || name == "<init>" => false,
            _ if class.is_jdk() => is_getter && count == 0,
            Exposure::Bean if is_getter || has_verb(&["set", "add", "with", "build", "clear"]) => true,
            _ if count == 0 => is_getter || world.is_record(method.class),
            _ => count == 1 && has_verb(&["set"]),
        }
    }

    /// What the class inherits from `supertype` is open this far.
    pub fn inherited(self, world: &World, supertype: ClassId) -> Exposure {
        match self {
            Exposure::Listed | Exposure::Constructible => Exposure::Listed,
            _ if !world.classes.class(supertype).is_jdk() => self,
            _ if is_data(world, supertype) || world.classes.class(supertype).is_interface() => {
                Exposure::Properties
            }
            _ => Exposure::Listed,
        }
    }
}

/// Whether it is one of the JDK's classes that programs pass around as values.
pub(super) fn is_data(world: &World, class: ClassId) -> bool {
    let name = &*world.classes.class(class).name;
    name.starts_with("java/") && name != crate::names::CLASS && is_any_of(world, class, &DATA_TYPES)
}

pub(super) fn is_plain(world: &World, class: ClassId) -> bool {
    is_any_of(world, class, &PLAIN_TYPES)
}

pub(super) fn is_container(world: &World, class: ClassId) -> bool {
    is_any_of(world, class, &["java/util/Collection", "java/util/Map"])
}

fn is_any_of(world: &World, class: ClassId, supertypes: &[&str]) -> bool {
    supertypes.iter().any(|&name| world.classes.is_subtype(class, world.class(name)))
}
