//! Names as Java's source has them.

use crate::Program;
use model::{ClassId, Classes, Kind, MethodId};

/// Stands for the source of the methods that have none.
const NO_FILE: &str = "<generated>";

/// Only an overload has its parameters, as in `java.lang.String.valueOf(int)`. perf takes a method for inlined if its
/// symbol differs from its name.
pub fn symbol_name(classes: &dyn Classes, method: MethodId) -> String {
    let declared = classes.method(method);
    let is_namesake = |&other: &MethodId| other != method && classes.method(other).name == declared.name;
    if !classes.class(declared.class).methods.iter().any(is_namesake) {
        return self::method(classes, method);
    }
    let parts = model::split_descriptor(&declared.descriptor);
    let parameters: Vec<_> = parts.into_iter().flat_map(|parts| parts.0).map(of_descriptor).collect();
    format!("{}({})", self::method(classes, method), printable(parameters.join(", ")))
}

/// Such as `java.lang.String.charAt`.
pub fn method(classes: &dyn Classes, method: MethodId) -> String {
    let method = classes.method(method);
    format!("{}.{}", class(classes, method.class), printable(method.name.to_string()))
}

/// Such as `java.lang.String[]`.
pub fn class(classes: &dyn Classes, class: ClassId) -> String {
    let class = classes.class(class);
    printable(if class.element().is_some() { of_descriptor(&class.name) } else { class.java_name() })
}

pub fn file(program: &Program, method: MethodId) -> String {
    program.sources.file(method).map_or(NO_FILE.into(), printable)
}

/// A zero would end the name.
pub fn printable(name: String) -> String {
    if name.contains('\0') { name.replace('\0', "?") } else { name }
}

/// A malformed descriptor counts as a class's.
pub fn kind(descriptor: &str) -> Kind {
    descriptor.bytes().next().and_then(Kind::from_letter).unwrap_or(Kind::Reference)
}

fn of_descriptor(descriptor: &str) -> String {
    let element = descriptor.trim_start_matches('[');
    let name = match element.strip_prefix('L') {
        Some(name) => name.trim_end_matches(';').replace('/', "."),
        None => kind(element).name().into(),
    };
    name + &"[]".repeat(descriptor.len() - element.len())
}
