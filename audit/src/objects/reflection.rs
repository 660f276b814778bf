//! Reflection on members that the code names with constants. What inference merely allows plays no part.

use super::calls::SiteId;
use super::sets::{SetId, Use};
use super::{Cause, Heap, Kind, Operation, Slot};
use crate::library::effects::is_mutator;
use crate::library::{self, CLASS, matches, names};
use classpath::Owner;
use ir::{Constant, Op, Value};
use model::{ClassId, Classes, MethodId};

const FIELD_LOOKUPS: &[&str] =
    &["findStaticVarHandle", "findVarHandle", "getDeclaredField", "getField", "newUpdater"];
const METHOD_LOOKUPS: &[&str] = &["findStatic", "findVirtual", "getDeclaredMethod", "getMethod"];
const CONSTRUCTOR_LOOKUPS: &[&str] = &["findConstructor", "getConstructor", "getDeclaredConstructor"];

impl Heap<'_> {
    /// Returns whether the call is one that finds a member.
    pub(super) fn look_up(&mut self, site: SiteId, given: SetId) -> bool {
        let (classes, at, method) = (self.classes, self.sites[site].at, self.sites[site].method);
        let (owner, lookup) = names(classes, method);
        if !matches(
            owner,
            &[
                CLASS,
                "java/lang/invoke/MethodHandles$Lookup",
                "java/util/concurrent/atomic/",
                "java/util/ServiceLoader",
            ],
        ) {
            return false;
        }
        let arguments = self.node(at).args.clone();
        let named = arguments.iter().chain([&at.value]).find_map(|&value| self.class_named(at, value));
        let name = arguments.iter().find_map(|&value| self.text(at, value));
        let Some(class) = named else { return false };
        let lineage = || std::iter::successors(Some(class), |&it| classes.class(it).superclass);
        let methods = |class: ClassId, name: &str| {
            let methods = classes.class(class).methods.iter().copied();
            Vec::from_iter(methods.filter(|&it| &*classes.method(it).name == name).map(Owner::Method))
        };
        let members = match (lookup, name) {
            ("forName", _) => {
                self.initialize(class, Cause::Initialize(at));
                return false;
            }
            ("load", _) => {
                self.add_unknown(given, Some(class));
                return false;
            }
            ("newInstance", _) => {
                let constructor = classes.find_method(class, "<init>", "()V");
                return constructor.map(|it| self.invoke(site, it, given)).is_some();
            }
            (_, Some(name)) if matches(lookup, FIELD_LOOKUPS) => {
                Vec::from_iter(lineage().find_map(|it| classes.find_field(it, &name)).map(Owner::Field))
            }
            (_, Some(name)) if matches(lookup, METHOD_LOOKUPS) => {
                lineage().map(|it| methods(it, &name)).find(|found| !found.is_empty()).unwrap_or_default()
            }
            _ if matches(lookup, CONSTRUCTOR_LOOKUPS) => methods(class, "<init>"),
            _ => return false,
        };
        let (Some(result), Some(ty)) = (self.result_set(site), library::signature(classes, method).1) else {
            return false;
        };
        for &member in &members {
            let object = self.unique(ty, Kind::Member(member), true);
            self.add(result, object);
        }
        !members.is_empty()
    }

    fn text(&self, at: Operation, value: Value) -> Option<String> {
        let Some(Constant::String(text)) = self.body(at).graph.constant(value) else { return None };
        Some(String::from_utf16_lossy(self.classes.text(text)))
    }

    fn class_named(&self, at: Operation, value: Value) -> Option<ClassId> {
        let node = &self.body(at).graph.nodes[value];
        let class = match node.op {
            Op::Const(Constant::Class(class)) => class,
            Op::Call(method) => match names(self.classes, method) {
                (CLASS, "forName") => {
                    self.classes.find_class(&self.text(at, node.args[0])?.replace('.', "/"))?
                }
                (_, "getClass") => self.body(at).graph.nodes[node.args[0]].stamp.class?,
                _ => return None,
            },
            _ => return None,
        };
        (!self.classes.class(class).is_jdk()).then_some(class)
    }

    pub(super) fn use_member(&mut self, site: SiteId, member: Owner, given: SetId) {
        let name = names(self.classes, self.sites[site].method).1;
        match member {
            Owner::Method(method) if matches(name, &["invoke*", "newInstance"]) => {
                self.invoke(site, method, given)
            }
            Owner::Field(field) if name == "get" || is_mutator(name) => {
                let (at, declared) = (self.sites[site].at, self.classes.field(field));
                let stored =
                    self.argument_set(site, self.node(at).args.len() - 1).filter(|_| is_mutator(name));
                if !declared.is_static() {
                    return self.access(
                        self.argument_set(site, 1),
                        Slot::Field(field),
                        self.result_set(site),
                        stored,
                    );
                }
                self.initialize(declared.class, Cause::Initialize(at));
                let set = self.static_set(field);
                self.copy(set, self.result_set(site));
                self.copy(stored, set);
            }
            _ => {}
        }
    }

    /// Any of the `given` objects may be any argument that it fits.
    fn invoke(&mut self, site: SiteId, method: MethodId, given: SetId) {
        let (at, declared, result) =
            (self.sites[site].at, self.classes.method(method), self.result_set(site));
        if library::is_jdk(self.classes, method) {
            return;
        }
        self.initialize(declared.class, Cause::Initialize(at));
        let created =
            (&*declared.name == "<init>").then(|| self.allocate(at, declared.class, Kind::Allocated, false));
        created.zip(result).into_iter().for_each(|(object, result)| self.add(result, object));
        let Some(callee) = self.link_callee(site, method, created, self.phase(site), Cause::Callback(at))
        else {
            return;
        };
        for index in usize::from(created.is_some())..declared.signature.parameters.len() {
            self.parameter_set(callee, index).into_iter().for_each(|to| self.attach(given, Use::Copy(to)));
        }
        self.copy(self.instances[callee].result, result);
    }
}
