//! The instances of methods, and the constraints that their operations make.

use super::calls::SiteId;
use super::sets::{SetId, Use};
use super::{Heap, Kind, ObjectId, Slot, limits};
use crate::body::{Body, Extent};
use crate::library::{self, CLASS};
use cranelift_entity::{EntityRef, entity_impl};
use ir::{Access, Constant, Exit, Node, Op, Place, Value};
use model::{ClassId, Classes, FieldId, Flags, Hints, MethodId};
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct InstanceId(u32);
entity_impl!(InstanceId);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Within this class's static initializer.
    Initializing(ClassId),
    /// Within any of those that have no instance of the method to themselves.
    InitializingAny,
    Running,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Context {
    Any,
    Receiver(ObjectId),
    Caller(SiteId),
}

/// A node in one instance of its method.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Operation {
    pub instance: InstanceId,
    pub value: Value,
}

/// What first made an instance reachable.
#[derive(Clone, Copy)]
pub enum Cause {
    Entry,
    Call(Operation),
    /// The operation hands the receiver to the JDK, or reflects.
    Callback(Operation),
    Initialize(Operation),
    /// The type flows have found that the JDK calls it.
    Library,
    Reflection,
}

pub struct Instance {
    pub body: Arc<Body>,
    pub phase: Phase,
    pub extent: Extent,
    pub cause: Cause,
    pub(super) context: Context,
    pub(super) result: SetId,
    /// Its calls, sorted by their nodes.
    pub(super) sites: Vec<(Value, SiteId)>,
}

impl Instance {
    /// The sets of its variables follow that of its result.
    pub(super) fn set(&self, value: Value) -> Option<SetId> {
        self.body.variable(value).map(|variable| SetId::new(self.result.index() + 1 + variable.index()))
    }
}

impl Heap<'_> {
    /// Of every reachable instance.
    pub fn operations(&self) -> impl Iterator<Item = (Operation, &Node)> {
        self.instances.keys().flat_map(|instance| self.operations_in(instance))
    }

    pub fn operations_in(&self, instance: InstanceId) -> impl Iterator<Item = (Operation, &Node)> {
        let Instance { body, extent, .. } = &self.instances[instance];
        body.operations(*extent)
            .map(move |(_, value)| (Operation { instance, value }, &body.graph.nodes[value]))
    }

    /// Of a reachable method: one that has all the blocks that any has.
    pub fn widest_instance(&self, method: MethodId) -> InstanceId {
        let instances = &self.methods[&method];
        *instances.iter().find(|&&it| self.instances[it].extent == Extent::Whole).unwrap_or(&instances[0])
    }

    pub fn body(&self, at: Operation) -> &Body {
        &self.instances[at.instance].body
    }

    pub fn node(&self, at: Operation) -> &Node {
        &self.body(at).graph.nodes[at.value]
    }

    pub fn objects_of(&self, instance: InstanceId, value: Value) -> &[ObjectId] {
        self.instances[instance].set(value).map_or(&[], |set| self.sets[set].objects())
    }

    pub fn argument(&self, at: Operation, index: usize) -> &[ObjectId] {
        self.node(at).args.get(index).map_or(&[], |&value| self.objects_of(at.instance, value))
    }

    pub(super) fn instance(
        &mut self,
        method: MethodId,
        phase: Phase,
        context: Context,
        cause: Cause,
    ) -> InstanceId {
        if let Some(&known) = self.known.instances.get(&(method, phase, context)) {
            return known;
        }
        let body = self.body_of(method);
        if !self.grants_phase(&body, phase) {
            return self.instance(method, Phase::InitializingAny, context, cause);
        }
        if context != Context::Any && !self.grants_context(&body, phase) {
            return self.instance(method, phase, Context::Any, cause);
        }
        let result = self.new_set(None);
        body.types.values().for_each(|&class| _ = self.new_set(class));
        let extent = if self.is_seen_by_flows(phase) { Extent::Live } else { Extent::Whole };
        let id =
            self.instances.push(Instance { body, phase, extent, cause, context, result, sites: Vec::new() });
        self.known.instances.insert((method, phase, context), id);
        self.methods.entry(method).or_default().push(id);
        self.new_instances.push_back(id);
        id
    }

    fn grants_phase(&mut self, body: &Body, phase: Phase) -> bool {
        let Phase::Initializing(class) = phase else { return true };
        let method = body.method();
        if self.classes.method(method).class == class || self.known.contexts.contains_key(&(method, phase)) {
            return true;
        }
        let count = self.known.phases.entry(method).or_default();
        let is_granted = *count == 0
            || (*count < limits::PHASES && self.copied_in_initializers < limits::COPIES)
            || body.size() <= limits::ACCESSOR;
        if is_granted {
            self.copied_in_initializers += if *count > 0 { body.size() } else { 0 };
            *count += 1;
            self.known.contexts.insert((method, phase), 0);
        }
        is_granted
    }

    fn grants_context(&mut self, body: &Body, phase: Phase) -> bool {
        let count = self.known.contexts.entry((body.method(), phase)).or_default();
        let (limit, copied) = match phase {
            Phase::Running => (limits::CONTEXTS, &mut self.copied),
            _ => (limits::CONTEXTS_IN_INITIALIZER, &mut self.copied_in_initializers),
        };
        let is_granted = body.needs_context
            && *count < limit
            && (*copied < limits::COPIES || body.size() <= limits::ACCESSOR);
        if is_granted {
            *copied += if *count > 0 { body.size() } else { 0 };
            *count += 1;
        }
        is_granted
    }

    /// They miss a library's callers, and the initializers that the builder has run.
    pub(super) fn is_seen_by_flows(&self, phase: Phase) -> bool {
        !self.subject.is_library
            && match phase {
                Phase::Initializing(class) => {
                    self.classes.class_initializer(class).is_some_and(|it| self.subject.coverage.has(it))
                }
                Phase::InitializingAny => false,
                Phase::Running => true,
            }
    }

    pub(super) fn initialize(&mut self, class: ClassId, cause: Cause) {
        let (classes, declared) = (self.classes, self.classes.class(class));
        if declared.is_jdk() || !self.initialized.insert(class) {
            return;
        }
        if let (true, Cause::Initialize(at)) = (declared.hints.contains(Hints::HIDDEN), cause) {
            self.lambdas.insert(class, at);
        }
        let is_default =
            |&method: &MethodId| !classes.method(method).flags.intersects(Flags::ABSTRACT | Flags::STATIC);
        let interfaces =
            declared.interfaces.iter().filter(|&&it| classes.class(it).methods.iter().any(is_default));
        for &supertype in declared.superclass.iter().chain(interfaces).filter(|_| !declared.is_interface()) {
            self.initialize(supertype, cause);
        }
        if let Some(initializer) = classes.class_initializer(class) {
            self.instance(initializer, Phase::Initializing(class), Context::Any, cause);
        }
    }

    pub(super) fn constrain(&mut self, instance: InstanceId) {
        let Instance { ref body, extent, result, .. } = self.instances[instance];
        let body = body.clone();
        for (_, value) in body.operations(extent) {
            self.constrain_operation(Operation { instance, value }, &body.graph.nodes[value]);
        }
        self.instances[instance].sites.sort_unstable_by_key(|&(value, _)| value);
        for exit in body.blocks(extent).map(|block| &body.graph.blocks[block].exit) {
            if let Exit::Return(Some(value)) = *exit {
                self.copy(self.instances[instance].set(value), result);
            }
            for edge in exit.edges() {
                // Backwards, since a handler's first parameter has no argument.
                for (&from, &to) in
                    edge.args.iter().rev().zip(body.graph.blocks[edge.target].params.iter().rev())
                {
                    self.copy(self.instances[instance].set(from), self.instances[instance].set(to));
                }
            }
        }
    }

    fn constrain_operation(&mut self, at: Operation, node: &Node) {
        let instance = &self.instances[at.instance];
        let argument = |index: usize| node.args.get(index).and_then(|&value| instance.set(value));
        let (result, first, last) =
            (instance.set(at.value), argument(0), argument(node.args.len().wrapping_sub(1)));
        match (&node.op, result) {
            (&Op::Initialize(class), _) => self.initialize(class, Cause::Initialize(at)),
            (&Op::Call(method) | &Op::CallVirtual { method, .. }, _) => self.call(at, method),
            (&Op::New(class) | &Op::NewArray(class), Some(result)) => {
                let is_empty = node.args.first().and_then(|&it| instance.body.graph.constant(it))
                    == Some(Constant::Int(0));
                let object = self.allocate(
                    at,
                    class,
                    Kind::Allocated,
                    is_empty || library::is_value(self.classes, class),
                );
                self.add(result, object);
            }
            (Op::Const(Constant::Class(_)) | Op::ClassOf, Some(result)) => {
                self.add_unknown(result, self.classes.find_class(CLASS));
            }
            (Op::Const(Constant::String(_)), Some(result)) => {
                self.add_unknown(result, self.classes.find_class("java/lang/String"));
            }
            (Op::Clone, Some(result)) => self.attach(first, Use::Clone(at, result)),
            (Op::Select, _) => [argument(1), last].into_iter().for_each(|choice| self.copy(choice, result)),
            (&Op::Memory(place, access), _) => {
                let stored = last.filter(|_| !matches!(access, Access::Load(_)));
                match place {
                    Place::Static(field) if result.or(stored).is_some() => {
                        let set = self.static_set(field);
                        self.copy(set, result);
                        self.copy(stored, set);
                    }
                    // The code replaces a placeholder before it writes, so the field may as well hold a copy.
                    Place::Field(field) if stored.is_some() && self.is_placeholder(at, field) => {
                        let copies = self.new_set(None);
                        self.attach(stored, Use::Clone(at, copies));
                        self.access(first, Slot::Field(field), None, Some(copies));
                    }
                    Place::Field(field) => self.access(first, Slot::Field(field), result, stored),
                    Place::Element(_) => self.access(first, Slot::Contents, result, stored),
                    Place::Static(_) | Place::Raw(_) => {}
                }
            }
            _ => {}
        }
    }

    /// Whether the value is a static field's, with which the field's class compares the field to see if it is unset.
    fn is_placeholder(&mut self, store: Operation, field: FieldId) -> bool {
        let stored = self.node(Operation { value: self.node(store).args[1], ..store });
        let Op::Memory(Place::Static(source), _) = stored.op else { return false };
        let class = self.classes.field(field).class;
        if !self.known.placeholders.contains_key(&class) {
            let bodies =
                Vec::from_iter(self.classes.class(class).methods.iter().map(|&method| self.body_of(method)));
            self.known
                .placeholders
                .insert(class, bodies.iter().flat_map(|body| body.placeholders()).collect());
        }
        self.known.placeholders[&class].contains(&(field, source))
    }

    fn body_of(&mut self, method: MethodId) -> Arc<Body> {
        self.known.bodies.entry(method).or_insert_with(|| Arc::new(Body::of(self.subject, method))).clone()
    }

    pub(super) fn access(
        &mut self,
        holders: Option<SetId>,
        slot: Slot,
        loaded: Option<SetId>,
        stored: Option<SetId>,
    ) {
        loaded.into_iter().for_each(|to| self.attach(holders, Use::Load(slot, to)));
        stored.into_iter().for_each(|from| self.attach(holders, Use::Store(slot, from)));
    }
}
