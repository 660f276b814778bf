//! The notations of HotSpot's error messages.

use model::{Class, Kind, Origin};

/// `java.lang.String[]` for `[Ljava/lang/String;`.
pub fn external_type(descriptor: &str) -> String {
    let element = descriptor.trim_start_matches('[');
    let name = match element.strip_prefix('L') {
        Some(name) => name.trim_end_matches(';'),
        None => element.bytes().next().and_then(Kind::from_letter).map_or("void", Kind::name),
    };
    name.replace('/', ".") + &"[]".repeat(descriptor.len() - element.len())
}

/// Such as `char java.lang.String.charAt(int)`. The name is used as it is given.
pub fn external_method(name: &str, descriptor: &str) -> String {
    let (parameters, result) = model::split_descriptor(descriptor).unwrap_or_default();
    let parameters: Vec<_> = parameters.into_iter().map(external_type).collect();
    format!("{} {name}({})", external_type(result), parameters.join(", "))
}

/// Says which modules and loaders the classes belong to.
pub(crate) fn whereabouts(classes: &[&Class]) -> String {
    let place = |class: &Class| match &class.origin {
        Origin::Jdk { module } => format!("module {module} of loader 'bootstrap'"),
        Origin::Application => "unnamed module of loader 'app'".to_owned(),
    };
    match classes {
        [first, second] if first.origin == second.origin => {
            format!("{} and {} are in {}", first.java_name(), second.java_name(), place(first))
        }
        _ => {
            let each = classes.iter().map(|class| format!("{} is in {}", class.java_name(), place(class)));
            each.collect::<Vec<_>>().join("; ")
        }
    }
}
