//! Reads descriptors and generic signatures.

use crate::World;
use classpath::Owner;
use model::{ClassId, Classes};

/// The classes in the generic type of a class or member.
pub(super) fn classes_in_type(world: &World, class: ClassId, owner: Owner) -> Vec<ClassId> {
    let descriptor = match owner {
        Owner::Field(field) => &*world.classes.field(field).descriptor,
        Owner::Method(method) => &*world.classes.method(method).descriptor,
        Owner::Class(_) => "",
    };
    classes_in(world, world.attribute_text(class, owner, "Signature").unwrap_or(descriptor))
}

/// The classes that a descriptor or a generic signature names.
pub(super) fn classes_in(world: &World, signature: &str) -> Vec<ClassId> {
    let mut found = Vec::new();
    // The enclosing classes of the types that are being read, for the form `Louter<...>.inner;`.
    let mut open: Vec<String> = Vec::new();
    let mut rest = signature;
    while let Some(first) = rest.chars().next() {
        let length = rest[first.len_utf8()..]
            .find([';', '<', '.', ':'])
            .map_or(rest.len(), |end| end + first.len_utf8());
        let (word, after) = rest.split_at(length);
        let is_parameter_name = after.starts_with(':') && !"<>:;(".contains(first);
        rest = match first {
            _ if is_parameter_name => after,
            'T' => after.get(1..).unwrap_or_default(),
            'L' | '.' => {
                let name = if first == 'L' {
                    word[1..].into()
                } else {
                    format!("{}${}", open.pop().unwrap_or_default(), &word[1..])
                };
                found.extend(world.classes.find_class(&name));
                open.push(name);
                after
            }
            _ => {
                open.truncate(open.len().saturating_sub(usize::from(first == ';')));
                &rest[first.len_utf8()..]
            }
        };
    }
    found
}
