//! Finds what a name on the command line stands for, or the names that come near it.

use super::{Subject, printable};
use model::{ClassId, Classes, FieldId, Flags, MethodId, OrderedSet};

const MOST_SUGGESTIONS: usize = 5;
/// On a scale from 0 to 1.
const LEAST_SIMILARITY: f64 = 0.7;

pub enum Target {
    Class(ClassId),
    Method(MethodId),
    Field(FieldId),
    Resource(String),
}

#[derive(Debug, thiserror::Error)]
pub enum NameError {
    #[error(
        "unknown name {name}\n  cause: neither the class path nor the JDK has such a {sought}\n  fix: {}",
        if near.is_empty() { "write it in full, such as java.util.Map$Entry.getKey".into() } else { list("did you mean", near) }
    )]
    Unknown { name: String, sought: &'static str, near: Vec<String> },
    #[error(
        "ambiguous name {name}\n  cause: the method is overloaded\n  fix: {}",
        list("name one of", overloads)
    )]
    Overloaded { name: String, overloads: Vec<String> },
}

fn list(heading: &str, names: &[String]) -> String {
    names.iter().fold(heading.to_owned(), |text, name| format!("{text}\n    {}", printable(name)))
}

/// One name may stand for several things, such as a field and its accessor.
pub fn find_any(subject: Subject, name: &str) -> Result<Vec<Target>, NameError> {
    let classes = subject.classes;
    let field = split_member(subject, name).and_then(|(class, member)| {
        superclasses(classes, class).find_map(|class| classes.find_field(class, member))
    });
    let path = name.trim_start_matches('/');
    let is_resource = !classes.resource(path).is_empty() || classes.jdk_paths().any(|other| other == path);
    let targets = [
        class_named(subject, name).map(Target::Class),
        method_named(subject, name)?.map(Target::Method),
        field.map(Target::Field),
        is_resource.then(|| Target::Resource(path.to_owned())),
    ];
    let targets: Vec<_> = targets.into_iter().flatten().collect();
    if targets.is_empty() {
        let others = classes.resource_names().into_iter().chain(class_names(subject));
        let fields = nearby_classes(subject, name).flat_map(|class| &classes.class(class).fields);
        let candidates = others.chain(fields.map(|&field| classes.describe_field(field)));
        return Err(unknown(subject, name, "class, method, field or resource", candidates));
    }
    Ok(targets)
}

pub fn find_method(subject: Subject, name: &str) -> Result<MethodId, NameError> {
    method_named(subject, name)?.ok_or_else(|| unknown(subject, name, "method", std::iter::empty()))
}

/// The classes of lambdas have no file, and are found among the results.
fn class_named(Subject { classes, results, .. }: Subject, name: &str) -> Option<ClassId> {
    classes.find_class(&name.replace('.', "/")).or_else(|| {
        let owners = results.methods().iter().map(|&method| classes.method(method).class);
        results
            .classes()
            .iter()
            .copied()
            .chain(owners)
            .find(|&class| classes.class(class).java_name() == name)
    })
}

/// The class, and the member's name with any descriptor.
fn split_member<'a>(subject: Subject, name: &'a str) -> Option<(ClassId, &'a str)> {
    let dot = without_descriptor(name).rfind('.')?;
    Some((class_named(subject, &name[..dot])?, &name[dot + 1..]))
}

fn without_descriptor(name: &str) -> &str {
    name.split_once('(').map_or(name, |(name, _)| name)
}

fn superclasses(classes: &dyn Classes, class: ClassId) -> impl Iterator<Item = ClassId> {
    std::iter::successors(Some(class), |&class| classes.class(class).superclass)
}

/// The start of a descriptor is enough, if it tells the overloads apart.
fn method_named(subject: Subject, name: &str) -> Result<Option<MethodId>, NameError> {
    let Some((class, member)) = split_member(subject, name) else { return Ok(None) };
    let (classes, (simple, descriptor)) =
        (subject.classes, member.split_at(without_descriptor(member).len()));
    let matching = |class| {
        // Generated methods are not listed in their class.
        let all = classes.class(class).methods.iter().chain(subject.results.methods()).copied();
        let matches = all.filter(|&method| {
            let method = classes.method(method);
            method.class == class && &*method.name == simple && method.descriptor.starts_with(descriptor)
        });
        matches.collect::<OrderedSet<_>>()
    };
    // Constructors and initializers are not inherited.
    let searched = superclasses(classes, class).take(if simple.starts_with('<') { 1 } else { usize::MAX });
    let Some(methods) = searched.map(matching).find(|methods| !methods.is_empty()) else { return Ok(None) };
    let mut written = methods.iter().filter(|&&method| !classes.method(method).flags.contains(Flags::BRIDGE));
    match (written.next(), written.next()) {
        (Some(&only), None) => Ok(Some(only)),
        _ if methods.len() == 1 => Ok(Some(methods[0])),
        _ => {
            let overloads = methods.iter().map(|&method| classes.describe_method(method)).collect();
            Err(NameError::Overloaded { name: printable(name), overloads })
        }
    }
}

fn class_names(Subject { classes, results, .. }: Subject) -> impl Iterator<Item = String> {
    let jdk = classes.jdk_paths().filter_map(|path| Some(path.strip_suffix(".class")?.to_owned()));
    let reached = results.classes().iter().map(|&class| classes.class(class).java_name());
    classes.application_class_names().into_iter().chain(jdk).map(|name| name.replace('/', ".")).chain(reached)
}

/// Those whose members are worth suggesting: the one that the name starts with, and those in the image.
fn nearby_classes(subject: Subject, name: &str) -> impl Iterator<Item = ClassId> {
    let named = split_member(subject, name).map(|(class, _)| class);
    named.into_iter().chain(subject.results.classes().iter().copied())
}

fn unknown(
    subject: Subject,
    name: &str,
    sought: &'static str,
    others: impl Iterator<Item = String>,
) -> NameError {
    let classes = subject.classes;
    let methods = nearby_classes(subject, name).flat_map(|class| &classes.class(class).methods);
    let methods = methods.map(|&method| classes.describe_method(method));
    let methods =
        methods.map(|full| if name.contains('(') { full } else { without_descriptor(&full).to_owned() });
    NameError::Unknown { name: printable(name), sought, near: nearest(name, methods.chain(others)) }
}

/// A name may be misspelled, lack its package or class, or have a dot for a `$`.
pub fn nearest(name: &str, candidates: impl Iterator<Item = String>) -> Vec<String> {
    let normal = |name: &str| without_descriptor(name).to_lowercase().replace(['$', '/'], ".");
    let wanted = normal(name);
    let dots = wanted.matches('.').count();
    let score = |candidate: &str| {
        let whole = normal(candidate);
        let end = whole.rmatch_indices('.').nth(dots).map_or(&*whole, |(dot, _)| &whole[dot + 1..]);
        // Of two equally similar names, one that is complete comes first.
        strsim::normalized_damerau_levenshtein(&wanted, end)
            - if end.len() < whole.len() { 0.01 } else { 0.0 }
    };
    let mut scored: Vec<_> =
        candidates.map(|it| (score(&it), it)).filter(|it| it.0 >= LEAST_SIMILARITY).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| (a.1.len(), &a.1).cmp(&(b.1.len(), &b.1))));
    scored.dedup();
    scored.into_iter().take(MOST_SUGGESTIONS).map(|(_, name)| name).collect()
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn near_names_are_misspelled_or_incomplete() {
        let known =
            ["Main.helper", "Main.main", "java.util.Map$Entry", "java.lang.String.charAt", "data/a.txt"];
        let near = |name| nearest(name, known.iter().map(|&name| name.to_owned()));
        assert_eq!(near("Main.hepler"), ["Main.helper"]);
        assert_eq!(near("helper"), ["Main.helper"]);
        assert_eq!(near("map.entry"), ["java.util.Map$Entry"]);
        assert_eq!(near("String.charAt(I)C"), ["java.lang.String.charAt"]);
        assert_eq!(near("a.txt"), ["data/a.txt"]);
        assert!(near("Zebra").is_empty() && near("").is_empty());
    }
}
