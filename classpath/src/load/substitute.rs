//! GraalVM's substitutions: the application's classes with `@TargetClass`, whose members change another class.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, OnceLock};

use memchr::memmem::Finder;
use model::{Flags, Hints};
use rustc_hash::FxHashMap;

use super::patch::{CODE_FLAGS, add_method, position};
use super::support::with_targets;
use super::{Draft, Found};
use crate::class_path::lock;
use crate::file::{Annotation, Attributes, ClassFile, Member, calling_initializer};
use crate::source::Bytes;
use crate::tables::{FieldData, MethodData};
use crate::{ClassPath, LinkError};

const PACKAGE: &str = "Lcom/oracle/svm/core/annotate/";
const INITIALIZER: &str = "<clinit>";
const ALWAYS: &str = "com/oracle/svm/core/annotate/TargetClass$AlwaysIncluded";

/// These recompute what is the same at build time and at run time here.
const LAYOUT_KINDS: [&str; 7] = [
    "None",
    "FieldOffset",
    "StaticFieldBase",
    "ArrayBaseOffset",
    "ArrayIndexScale",
    "ArrayIndexShift",
    "TranslateFieldOffset",
];

#[derive(Default)]
pub(crate) struct Substitutions {
    /// The target of each substitution, by internal name.
    targets: FxHashMap<String, String>,
    by_target: BTreeMap<String, Vec<Substitution>>,
    /// The conditions that hold, once they are known.
    verdicts: OnceLock<BTreeSet<Condition>>,
    warnings: Mutex<BTreeSet<String>>,
}

struct Substitution {
    name: String,
    file: Arc<ClassFile>,
}

/// A class that an `onlyWith` names: a `BooleanSupplier`, or a `Predicate` on the target. Names are internal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Condition {
    pub class: String,
    pub target: String,
}

impl ClassPath {
    /// Call it before loading any of the application's classes.
    pub fn find_substitutions(&mut self) {
        let mark = format!("{PACKAGE}TargetClass;");
        let finder = Finder::new(&mark);
        let mut found = Vec::new();
        for name in self.application.classes_where(|bytes| finder.find(bytes).is_some()) {
            let bytes = self.application.read(&format!("{name}.class")).next().and_then(Result::ok);
            let file = bytes.and_then(|resource| self.parse_application_class(&name, resource).ok());
            if let Some((file, target)) = file.and_then(|file| target_of(&file).map(|target| (file, target)))
            {
                found.push((name, file, target));
            }
        }
        let targets = found.iter().map(|(name, _, target)| (name.clone(), target.clone())).collect();
        for (number, (name, mut file, target)) in found.into_iter().enumerate() {
            if self.by_name.contains_key(&*target) {
                self.warn(&name, "", "its target is loaded before any substitution");
            }
            let renamed = renamed_fields(&file);
            file.pool.rewrite(|text| match renamed.get(text) {
                Some(original) => Some(original.clone()),
                // The target numbers its lambdas from zero too.
                None if text.starts_with("lambda$") => Some(format!("{text}$substitution{number}")),
                None => with_targets(text, &targets),
            });
            self.substitutions
                .by_target
                .entry(target)
                .or_default()
                .push(Substitution { name, file: Arc::new(file) });
        }
        self.substitutions.targets = targets;
    }

    /// Sorted. Until [`ClassPath::settle_conditions`], none holds.
    pub fn substitution_conditions(&self) -> Vec<Condition> {
        let mut conditions = BTreeSet::new();
        for (target, substitutions) in &self.substitutions.by_target {
            for file in substitutions.iter().map(|substitution| &substitution.file) {
                let members = file.fields.iter().chain(&file.methods).map(|member| member.attributes);
                conditions
                    .extend(members.chain([file.attributes]).flat_map(|it| conditions_of(file, it, target)));
            }
        }
        conditions.into_iter().collect()
    }

    pub fn settle_conditions(&self, holding: impl IntoIterator<Item = Condition>) {
        _ = self.substitutions.verdicts.set(holding.into_iter().collect());
    }

    /// What was left out of the classes that are loaded so far, sorted.
    pub fn substitution_warnings(&self) -> Vec<String> {
        lock(&self.substitutions.warnings).iter().cloned().collect()
    }

    pub fn warn_about_substitution(&self, warning: String) {
        lock(&self.substitutions.warnings).insert(warning);
    }

    /// In other classes, a substitution's name stands for its target. Returns whether the class has such a name, and so
    /// may use the target's private members through their aliases.
    pub(super) fn name_targets(&self, file: &mut ClassFile) -> bool {
        let targets = &self.substitutions.targets;
        let is_one = file.name().is_ok_and(|name| targets.contains_key(name));
        !targets.is_empty() && !is_one && file.pool.rewrite(|text| with_targets(text, targets))
    }

    pub(super) fn apply_substitutions(&self, draft: &mut Draft, found: &Found) -> Result<(), LinkError> {
        let target = found.file.name()?;
        for substitution in self.substitutions.by_target.get(target).into_iter().flatten() {
            let file = &substitution.file;
            let is_wanted = |attributes| {
                conditions_of(file, attributes, target).iter().all(|it| self.holds(it, substitution))
            };
            if !is_wanted(file.attributes) {
                continue;
            }
            let replaces_class = find(file, file.attributes, "Substitute").is_some();
            let mut outcomes = Vec::new();
            for field in file.fields.iter().filter(|field| is_wanted(field.attributes)) {
                outcomes.push((field, merge_field(draft, file, field)?));
            }
            // An alias under another name keeps the original, so it goes before the replacements.
            let mut methods: Vec<_> =
                file.methods.iter().filter(|method| is_wanted(method.attributes)).collect();
            methods.sort_by_key(|method| find(file, method.attributes, "Alias").is_none());
            for method in methods {
                outcomes.push((method, merge_method(draft, file, method, replaces_class)?));
            }
            for (member, outcome) in outcomes {
                if let Err(cause) = outcome {
                    self.warn(&substitution.name, &format!(".{}", file.pool.utf8(member.name)?), cause);
                }
            }
        }
        Ok(())
    }

    fn holds(&self, condition: &Condition, substitution: &Substitution) -> bool {
        let verdicts = self.substitutions.verdicts.get();
        if verdicts.is_none() {
            self.warn(&substitution.name, "", "its target is loaded before its condition can be evaluated");
        }
        verdicts.is_some_and(|holding| holding.contains(condition))
    }

    fn warn(&self, substitution: &str, member: &str, cause: &str) {
        self.warn_about_substitution(format!(
            "the substitution {}{member} is left out: {cause}",
            substitution.replace('/', ".")
        ));
    }
}

/// One of GraalVM's annotations, by its simple name.
fn find<'a>(file: &'a ClassFile, attributes: Attributes, name: &str) -> Option<Annotation<'a>> {
    let is_it = |descriptor: &str| {
        descriptor.strip_prefix(PACKAGE).and_then(|rest| rest.strip_suffix(';')) == Some(name)
    };
    file.annotations(attributes).into_iter().find(|annotation| is_it(annotation.descriptor))
}

fn class_in(descriptor: &str) -> Option<&str> {
    descriptor.strip_prefix('L')?.strip_suffix(';')
}

fn target_of(file: &ClassFile) -> Option<String> {
    let annotation = find(file, file.attributes, "TargetClass")?;
    let named = annotation.texts("className").next().filter(|name| !name.is_empty());
    let outer = named.or_else(|| annotation.texts("value").find_map(class_in))?.replace('.', "/");
    Some(annotation.texts("innerClass").fold(outer, |outer, inner| format!("{outer}${inner}")))
}

fn conditions_of(file: &ClassFile, attributes: Attributes, target: &str) -> Vec<Condition> {
    let annotations = ["TargetClass", "TargetElement"].map(|name| find(file, attributes, name));
    let classes =
        annotations.iter().flatten().flat_map(|annotation| annotation.texts("onlyWith")).filter_map(class_in);
    classes
        .filter(|&class| class != ALWAYS)
        .map(|class| Condition { class: class.into(), target: target.into() })
        .collect()
}

/// Its name in the target, if that differs.
fn other_name<'a>(file: &'a ClassFile, member: &Member) -> Option<&'a str> {
    find(file, member.attributes, "TargetElement")?.texts("name").next().filter(|name| !name.is_empty())
}

fn renamed_fields(file: &ClassFile) -> FxHashMap<String, String> {
    let names =
        |field: &Member| Some((file.pool.utf8(field.name).ok()?.into(), other_name(file, field)?.into()));
    file.fields.iter().filter_map(names).collect()
}

fn recomputation<'a>(file: &'a ClassFile, field: &Member) -> Option<&'a str> {
    find(file, field.attributes, "RecomputeFieldValue")?.texts("kind").next()
}

/// Why a member is left out, if it is.
type Merged = Result<(), &'static str>;
const MISSING: Merged = Err("its target has no such member");

fn merge_field(draft: &mut Draft, file: &Arc<ClassFile>, member: &Member) -> Result<Merged, LinkError> {
    let has = |name| find(file, member.attributes, name).is_some();
    let mut data = FieldData::declared(file, member, Hints::ADDED)?;
    let is_application = !draft.class.is_jdk();
    let Some(target) = draft.fields.iter_mut().find(|target| target.field.name == data.field.name) else {
        if has("Alias") {
            return Ok(MISSING);
        }
        draft.fields.push(data);
        return Ok(Ok(()));
    };
    match recomputation(file, member) {
        Some("FromAlias") if target.field.descriptor == data.field.descriptor => {
            target.declaration = data.declaration.take();
        }
        // These undo what an initializer has done at build time. It is enough that it does not run then.
        kind if is_application
            && (has("InjectAccessors") || kind.is_some_and(|it| !LAYOUT_KINDS.contains(&it))) =>
        {
            target.field.hints |= Hints::RUN_TIME_STATE;
        }
        _ => {}
    }
    Ok(Ok(()))
}

fn merge_method(
    draft: &mut Draft,
    file: &Arc<ClassFile>,
    member: &Member,
    replaces_class: bool,
) -> Result<Merged, LinkError> {
    let has = |name| find(file, member.attributes, name).is_some();
    let data = MethodData::declared(file, member, Hints::SUPPORT)?;
    let name = other_name(file, member).unwrap_or(&data.method.name).to_owned();
    let is_alike = |&target: &usize| draft.methods[target].method.is_static() == data.method.is_static();
    let target = position(draft, &name, &data.method).filter(is_alike);
    let is_renamed = *name != *data.method.name;
    Ok(match target {
        _ if name == INITIALIZER && !has("Substitute") => {
            let is_used = file.fields.iter().any(|field| recomputation(file, field) == Some("FromAlias"));
            if is_used { append_initializer(draft, target, data)? } else { Ok(()) }
        }
        Some(target) if has("Substitute") && draft.methods[target].method.hints.contains(Hints::SUPPORT) => {
            Err("the method has been replaced already")
        }
        Some(target) if has("Substitute") => {
            let replaced = &mut draft.methods[target];
            replaced.implementation = data.implementation.clone();
            replaced.method.flags = (replaced.method.flags - CODE_FLAGS) | (data.method.flags & CODE_FLAGS);
            replaced.method.hints |= Hints::SUPPORT;
            // The substitution's other methods call it by its own name.
            if is_renamed { add_method(draft, data).map(drop) } else { Ok(()) }
        }
        Some(target) if has("Alias") && is_renamed => {
            let mut copy = draft.methods[target].clone();
            (copy.method.name, copy.declaration) = (data.method.name, None);
            copy.method.hints |= Hints::SUPPORT;
            add_method(draft, copy).map(drop)
        }
        None if has("Substitute") && !replaces_class => MISSING,
        None if has("Substitute") => add_method(draft, data).map(drop),
        // An alias may be inherited, and the other annotations need nothing here.
        _ if ["Alias", "Delete", "KeepOriginal", "AnnotateOriginal"].into_iter().any(has) => Ok(()),
        _ if name == "<init>" || (target.is_some() && data.method.flags.contains(Flags::SYNTHETIC)) => Ok(()),
        _ => add_method(draft, data).map(drop),
    })
}

/// Makes the target's initializer run its own code, and then `extra`.
fn append_initializer(
    draft: &mut Draft,
    original: Option<usize>,
    extra: MethodData,
) -> Result<Merged, LinkError> {
    let mut names = Vec::new();
    for mut part in original.map(|position| draft.methods.remove(position)).into_iter().chain([extra]) {
        names.push(format!("initializer${}${}", draft.methods.len(), names.len()));
        part.method.name = names[names.len() - 1].as_str().into();
        part.method.hints |= Hints::SUPPORT | Hints::ADDED;
        draft.methods.push(part);
    }
    let file = Arc::new(ClassFile::parse(Bytes::Owned(calling_initializer(&draft.class.name, &names)))?);
    draft.methods.push(MethodData::declared(&file, &file.methods[0], Hints::SUPPORT | Hints::HIDDEN)?);
    Ok(Ok(()))
}
