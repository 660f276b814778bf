//! Merging patches into their target, as `jkiln.vm.Patch` describes.

use model::{Classes, Flags, Hints, Method};

use super::support::Patch;
use super::{Draft, hints};
use crate::class_path::lock;
use crate::file::Annotation;
use crate::tables::{FieldData, MethodData};
use crate::{ClassPath, Error, LinkError};

/// The flags that describe a method's code, and so go wherever that goes.
pub(super) const CODE_FLAGS: Flags = Flags::NATIVE.union(Flags::ABSTRACT).union(Flags::SYNCHRONIZED);

/// What a member of a patch does. Members take effect in this order, so that one patch can refer to what
/// another adds, and an original is copied before it is replaced.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role<'a> {
    Add,
    Original(&'a str),
    /// With the target's name, if that differs.
    Replace(Option<&'a str>),
    Alias,
}

impl<'a> Role<'a> {
    fn of(annotations: &[Annotation<'a>]) -> Role<'a> {
        let role = |annotation: &Annotation<'a>| match annotation.descriptor {
            "Ljkiln/vm/Alias;" => Some(Role::Alias),
            "Ljkiln/vm/Replace;" => Some(Role::Replace(annotation.text.filter(|name| !name.is_empty()))),
            "Ljkiln/vm/Original;" => annotation.text.map(Role::Original),
            _ => None,
        };
        annotations.iter().find_map(role).unwrap_or(Role::Add)
    }
}

enum Member<'a> {
    Field(FieldData),
    Method { data: MethodData, reads: Option<&'a str> },
}

type Fault = &'static str;
const MISSING: Fault = "has no counterpart of that type in the patched class";
const PRESENT: Fault = "is in the patched class already";

impl ClassPath {
    /// Checks that every patch fits the JDK. Loading a class skips the members that do not.
    pub fn check_patches(&self) -> Result<(), Error> {
        let unloadable = self.support.patches.iter().filter_map(|(target, patches)| {
            let error = self.load(target).err()?;
            Some(format!("the target of {} cannot be loaded: {error}", patches[0].name))
        });
        let mut faults: Vec<_> = unloadable.collect();
        faults.extend(lock(&self.patch_faults).iter().cloned());
        if faults.is_empty() { Ok(()) } else { Err(Error::Patches { faults }) }
    }

    pub(super) fn apply_patches(&self, draft: &mut Draft) -> Result<(), LinkError> {
        let mut members = Vec::new();
        for patch in self.support.patches.get(&*draft.class.name).into_iter().flatten() {
            draft.class.hints |= hints::of(&patch.file, patch.file.attributes) & Hints::BENIGN;
            members.extend(members_of(patch)?.into_iter().map(|(role, member)| (patch, role, member)));
        }
        members.sort_by_key(|&(_, role, _)| role);
        for (patch, role, member) in members {
            let (name, outcome) = match member {
                Member::Field(data) => (
                    format!("{}:{}", data.field.name, data.field.descriptor),
                    self.merge_field(draft, role, data),
                ),
                Member::Method { data, reads } => (
                    format!("{}{}", data.method.name, data.method.descriptor),
                    self.merge_method(draft, role, data, reads),
                ),
            };
            if let Err(fault) = outcome {
                lock(&self.patch_faults).insert(format!("{}.{name} {fault}", patch.name));
            }
        }
        if draft.class.hints.contains(Hints::BENIGN) {
            draft.methods.iter_mut().for_each(|data| data.method.hints |= Hints::BENIGN);
        }
        Ok(())
    }

    fn merge_field(&self, draft: &mut Draft, role: Role, mut data: FieldData) -> Result<(), Fault> {
        let field = &mut data.field;
        let target =
            draft.fields.iter_mut().map(|data| &mut data.field).find(|target| target.name == field.name);
        match (role, target) {
            (Role::Add, Some(_)) => return Err(PRESENT),
            (Role::Add, None) => {
                field.hints |= Hints::ADDED;
                draft.fields.push(data);
            }
            (_, Some(target))
                if target.descriptor == field.descriptor && target.is_static() == field.is_static() =>
            {
                target.hints |= field.hints;
            }
            _ => {
                let superclass = draft.class.superclass.filter(|_| field.hints.is_empty()).ok_or(MISSING)?;
                self.lookup_field(superclass, &field.name, &field.descriptor).ok_or(MISSING)?;
            }
        }
        Ok(())
    }

    fn merge_method(
        &self,
        draft: &mut Draft,
        role: Role,
        mut data: MethodData,
        reads: Option<&str>,
    ) -> Result<(), Fault> {
        let target_name = match role {
            Role::Original(name) | Role::Replace(Some(name)) => name,
            _ => &data.method.name,
        };
        let target = position(draft, target_name, &data.method).filter(|&target| {
            role == Role::Add || draft.methods[target].method.is_static() == data.method.is_static()
        });
        let merged = match (role, target) {
            (Role::Add, _) if target_name == "<clinit>" => {
                return Err("is a static initializer, which no patch may have");
            }
            (Role::Add, _) => {
                data.method.hints |= Hints::SUPPORT;
                add_method(draft, data)?
            }
            (Role::Original(_), Some(target)) => {
                let mut copy = draft.methods[target].clone();
                copy.declaration = None;
                copy.method.name = data.method.name;
                copy.method.flags = Flags::PRIVATE | (copy.method.flags & (CODE_FLAGS | Flags::STATIC));
                copy.method.hints |= data.method.hints;
                add_method(draft, copy)?
            }
            (Role::Replace(_), Some(target)) => {
                let replaced = &mut draft.methods[target];
                // The API's classes are compiled with the support, and patched like the JDK's.
                let is_api = self.support.class(&draft.class.name).is_some();
                if replaced.method.hints.contains(Hints::SUPPORT) && !is_api {
                    return Err("replaces a method that the support has replaced or added already");
                }
                replaced.implementation = data.implementation;
                replaced.method.flags =
                    (replaced.method.flags - CODE_FLAGS) | (data.method.flags & CODE_FLAGS);
                replaced.method.hints |= data.method.hints | Hints::SUPPORT;
                target
            }
            (Role::Alias, Some(target)) => {
                draft.methods[target].method.hints |= data.method.hints;
                target
            }
            (Role::Alias, None) if self.inherits(draft, &data.method) => return Ok(()),
            _ => return Err(MISSING),
        };
        if let Some(name) = reads {
            let field = draft.fields.iter_mut().find(|data| &*data.field.name == name);
            field.ok_or("reads a field that the patched class lacks")?.reader = Some(merged);
        }
        Ok(())
    }

    /// An alias may stand for an inherited method, but it cannot annotate one.
    fn inherits(&self, draft: &Draft, alias: &Method) -> bool {
        let mut supertypes = draft.class.superclass.iter().chain(&draft.class.interfaces);
        let has_it = |&class| {
            let found = self.lookup_method(class, &alias.name, &alias.descriptor);
            found.is_some_and(|method| self.method(method).is_static() == alias.is_static())
        };
        alias.hints.is_empty() && &*alias.name != "<init>" && supertypes.any(has_it)
    }
}

fn members_of(patch: &Patch) -> Result<Vec<(Role<'_>, Member<'_>)>, LinkError> {
    let file = &patch.file;
    let shared = hints::of(file, file.attributes) & (Hints::HIDDEN | Hints::UNCHECKED);
    let mut members = Vec::new();
    for field in &file.fields {
        let data = FieldData::declared(file, field, hints::of(file, field.attributes))?;
        members.push((Role::of(&file.annotations(field.attributes)), Member::Field(data)));
    }
    for method in &file.methods {
        let annotations = file.annotations(method.attributes);
        let role = Role::of(&annotations);
        let mut data = MethodData::declared(file, method, hints::of(file, method.attributes))?;
        if matches!(role, Role::Add | Role::Replace(_)) {
            data.method.hints |= shared;
        }
        let reads = annotations.iter().find(|annotation| annotation.descriptor == "Ljkiln/vm/Reads;");
        if role != Role::Add || &*data.method.name != "<init>" {
            members
                .push((role, Member::Method { data, reads: reads.and_then(|annotation| annotation.text) }));
        }
    }
    Ok(members)
}

/// Of the method with that name and the same descriptor as `like`.
pub(super) fn position(draft: &Draft, name: &str, like: &Method) -> Option<usize> {
    draft
        .methods
        .iter()
        .position(|data| &*data.method.name == name && data.method.descriptor == like.descriptor)
}

pub(super) fn add_method(draft: &mut Draft, mut data: MethodData) -> Result<usize, Fault> {
    if position(draft, &data.method.name, &data.method).is_some() {
        return Err(PRESENT);
    }
    data.method.hints |= Hints::ADDED;
    draft.methods.push(data);
    Ok(draft.methods.len() - 1)
}
