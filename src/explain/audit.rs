//! Hands the analysis's results to the `audit` crate, with the names on the command line resolved.

use super::target::nearest;
use super::{NameError, Subject, printable};
use audit::{Entry, Finding, Scope};
use classpath::{ClassPath, Owner};
use model::{ClassId, Classes, Flags, Hints, MethodId, OrderedMap};
use std::path::PathBuf;
use std::sync::OnceLock;

#[derive(Clone, Debug)]
pub struct Audit {
    /// `Class#method`. If there are none, the program starts at `main`.
    pub entries: Vec<String>,
    pub scope: Scope,
    /// What the command prints, once the driver has finished.
    pub outcome: OnceLock<Outcome>,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub findings: Vec<Finding>,
    /// With the classes under their binary names.
    pub scope: Scope,
    /// What a build would call the executable.
    pub program: PathBuf,
}

impl Audit {
    /// Also checks the other names, so that a mistake costs no analysis.
    pub fn find_entries(&self, classes: &ClassPath) -> Result<Vec<Entry>, NameError> {
        self.scope.identity_of.iter().try_for_each(|name| find_class(classes, name).map(drop))?;
        self.scope.packages.iter().try_for_each(|name| check_package(classes, name))?;
        Ok(self
            .entries
            .iter()
            .map(|name| find_methods(classes, name))
            .collect::<Result<Vec<_>, _>>()?
            .concat())
    }

    pub fn run(
        &self,
        Subject { classes, host, results }: Subject,
        entries: &[Entry],
        program: PathBuf,
    ) -> Result<(), NameError> {
        let identity_of: Vec<_> =
            self.scope.identity_of.iter().map(|name| find_class(classes, name)).collect::<Result<_, _>>()?;
        let is_named = |member| {
            matches!(host.heap.reflection_cause(member), Some(jdk::Cause::Call(_) | jdk::Cause::Metadata(_)))
        };
        let method = |member| {
            if let Owner::Method(method) = member { is_named(member).then_some(method) } else { None }
        };
        let subject = audit::Subject {
            classes,
            program: host.world,
            results,
            coverage: results.coverage.as_ref().expect("the analysis ran in the audit's mode"),
            entries,
            is_library: !self.entries.is_empty(),
            reflected: &Vec::from_iter(host.heap.reflected_members().into_iter().filter_map(method)),
            identity_of: &identity_of,
            traced: None,
        };
        let names = identity_of.iter().map(|&class| classes.class(class).java_name()).collect();
        let scope = Scope { identity_of: names, ..self.scope.clone() };
        self.outcome.get_or_init(|| Outcome { findings: audit::audit(&subject, &scope), scope, program });
        Ok(())
    }
}

/// The entries, and what their callers must have done to get a receiver.
pub fn add_roots(classes: &ClassPath, entries: &[Entry], roots: &mut analysis::Roots) {
    for &Entry { class, method } in entries {
        roots.methods.push(method);
        if !classes.method(method).is_static() && !classes.class(class).flags.contains(Flags::ABSTRACT) {
            roots.instantiated.push(class);
            roots.methods.extend(
                classes.class(class).methods.iter().filter(|&&it| &*classes.method(it).name == "<init>"),
            );
        }
    }
}

fn class_names(classes: &ClassPath) -> impl Iterator<Item = String> {
    classes.application_class_names().into_iter().map(|name| name.replace('/', "."))
}

fn unknown(name: &str, sought: &'static str, known: impl Iterator<Item = String>) -> NameError {
    NameError::Unknown { name: printable(name), sought, near: nearest(name, known) }
}

/// A nested class may be written with dots, as in source.
fn find_class(classes: &ClassPath, name: &str) -> Result<ClassId, NameError> {
    let nest = |name: &String| name.rsplit_once('/').map(|(outer, inner)| format!("{outer}${inner}"));
    let found =
        std::iter::successors(Some(name.replace('.', "/")), nest).find_map(|name| classes.find_class(&name));
    found.ok_or_else(|| unknown(name, "class", class_names(classes)))
}

/// A misspelled filter would hide every finding.
fn check_package(classes: &ClassPath, name: &str) -> Result<(), NameError> {
    let is_inside = |class: String| {
        class.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '$']))
    };
    let packages = class_names(classes).filter_map(|class| Some(class.rsplit_once('.')?.0.to_owned()));
    if class_names(classes).any(is_inside) {
        Ok(())
    } else {
        Err(unknown(name, "package of the application", packages))
    }
}

/// All the overloads, unless a descriptor follows the name. `*` stands for the public methods and constructors.
fn find_methods(classes: &ClassPath, entry: &str) -> Result<Vec<Entry>, NameError> {
    let (class_name, wanted) = entry.split_once('#').unwrap_or((entry, ""));
    let class = find_class(classes, class_name)?;
    let lineage = std::iter::successors(Some(class), |&it| classes.class(it).superclass);
    let types =
        lineage.flat_map(|it| std::iter::once(it).chain(classes.class(it).interfaces.iter().copied()));
    let mut methods = OrderedMap::<String, MethodId>::default();
    for &id in types.filter(|&it| !classes.class(it).is_jdk()).flat_map(|it| &classes.class(it).methods) {
        let method = classes.method(id);
        let is_inherited = !method.name.starts_with('<') && !method.flags.contains(Flags::PRIVATE);
        if (method.class == class || is_inherited)
            && &*method.name != "<clinit>"
            && !method.hints.contains(Hints::HIDDEN)
        {
            methods.entry(format!("{}{}", method.name, method.descriptor)).or_insert(id);
        }
    }
    let is_wanted = |&(signature, &method): &(&String, &MethodId)| match wanted {
        "*" => classes.method(method).flags.contains(Flags::PUBLIC),
        _ => {
            *classes.method(method).name == *wanted || (wanted.contains('(') && signature.starts_with(wanted))
        }
    };
    let entries =
        Vec::from_iter(methods.iter().filter(is_wanted).map(|(_, &method)| Entry { class, method }));
    let names = methods.values().map(|&method| format!("{class_name}#{}", classes.method(method).name));
    if entries.is_empty() { Err(unknown(entry, "method of the application", names)) } else { Ok(entries) }
}
