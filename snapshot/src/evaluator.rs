//! The evaluator's state, and what it offers to the code that models the JVM at build time.

use crate::heap::{Heap, Owner, Role, element_offset};
use crate::initialization::{Attempt, Progress, Timing, Undo};
use crate::interpreter::Callee;
use crate::{Outcome, Reason, Refusal};
use abi::object::{STATUS_OFFSET, array_size, status};
use cranelift_entity::{EntitySet, SecondaryMap};
use ir::{Constant, Program};
use model::{ClassId, Classes, FieldId, Kind, MethodId, ObjectId, OrderedSet};
use rustc_hash::FxHashMap;

pub const STEP_BUDGET: u64 = 8_000_000;

/// Stands in for a method at build time. One without a result returns `Constant::Null`.
pub type BuildNative<M> = fn(&mut Evaluator<'_, M>, &[Constant]) -> Outcome<Constant>;

/// What the evaluator needs to know about the JVM and its class library.
pub trait Machine: Program + Sized {
    fn build_native(&self, method: MethodId) -> Option<BuildNative<Self>>;

    /// The value of a field with `Hints::COMPUTED`, or `None` if it has none yet.
    fn compute(
        evaluator: &mut Evaluator<'_, Self>,
        object: Constant,
        field: FieldId,
    ) -> Outcome<Option<Constant>>;

    /// What a static field holds before its class is initialized, unless that is zero.
    fn initial_value(&self, field: FieldId) -> Option<Constant>;

    fn class_initializer(&self, class: ClassId) -> Option<MethodId>;

    /// How many operations the class's initializer may run, apart from those of the initializers that it triggers.
    fn step_budget(&self, _class: ClassId) -> u64 {
        STEP_BUDGET
    }

    fn timing(&self, _class: ClassId) -> Timing {
        Timing::Inferred
    }

    /// The supertypes that are initialized before `class`, in order.
    fn initialized_first(&self, class: ClassId) -> Vec<ClassId>;

    /// The method that initializes `class` in the executable.
    fn run_time_initializer(&self, class: ClassId) -> MethodId;

    /// Whether an instance could behave differently for having been made at build time.
    fn depends_on_run(&self, class: ClassId) -> bool;
}

pub struct Evaluator<'a, M: Machine> {
    pub machine: &'a M,
    pub classes: &'a dyn Classes,
    pub heap: Heap<'a>,
    /// What `Thread.currentThread()` gives to trusted code.
    pub main_thread: Constant,
    pub(crate) booting: bool,
    /// The running code may use shared state: the JDK is booting, or the code is benign.
    pub(crate) trusted: bool,
    pub(crate) attempt: Attempt,
    pub(crate) attempts_made: u32,
    pub(crate) attempts_of_boot: u32,
    pub(crate) progress: SecondaryMap<ClassId, Progress>,
    pub(crate) refusals: FxHashMap<ClassId, Refusal>,
    pub(crate) journal: Vec<Undo>,
    pub(crate) changed: OrderedSet<ObjectId>,
    /// The objects in which each computed field has its value.
    pub(crate) computed: FxHashMap<FieldId, EntitySet<ObjectId>>,
    pub(crate) callees: SecondaryMap<MethodId, Option<Callee<M>>>,
    /// The values of every active frame.
    pub(crate) values: Vec<Constant>,
    /// The active methods, outermost first.
    pub(crate) frames: Vec<MethodId>,
    /// Where the current evaluation was abandoned, or last threw.
    pub(crate) stopped_at: Vec<MethodId>,
    hashes_made: u32,
}

impl<'a, M: Machine> Evaluator<'a, M> {
    /// Starts with the JDK booting: all code is trusted until [`Evaluator::finish_boot`].
    pub fn new(machine: &'a M) -> Option<Evaluator<'a, M>> {
        Some(Evaluator {
            machine,
            classes: machine.classes(),
            heap: Heap::new(machine.classes())?,
            main_thread: Constant::Null,
            booting: true,
            trusted: true,
            attempt: Attempt::unlimited(Owner(1)),
            attempts_made: 1,
            attempts_of_boot: 1,
            progress: SecondaryMap::new(),
            refusals: FxHashMap::default(),
            journal: Vec::new(),
            changed: OrderedSet::default(),
            computed: FxHashMap::default(),
            callees: SecondaryMap::new(),
            values: Vec::new(),
            frames: Vec::new(),
            stopped_at: Vec::new(),
            hashes_made: 0,
        })
    }

    pub fn finish_boot(&mut self) {
        (self.booting, self.trusted) = (false, false);
        self.attempts_of_boot = self.attempts_made;
        self.journal.clear();
        self.changed.clear();
    }

    pub fn is_trusted(&self) -> bool {
        self.trusted
    }

    /// That of the running initializer.
    pub fn timing(&self) -> Timing {
        self.attempt.timing
    }

    /// The active methods, outermost first.
    pub fn frames(&self) -> &[MethodId] {
        &self.frames
    }

    /// The methods that were active when an evaluation was abandoned or last threw, outermost first.
    pub fn stopped_at(&self) -> &[MethodId] {
        &self.stopped_at
    }

    /// Whether a field with `Hints::COMPUTED` has its value yet.
    pub fn is_computed(&self, object: ObjectId, field: FieldId) -> bool {
        self.computed.get(&field).is_some_and(|objects| objects.contains(object))
    }

    /// Gives up in the innermost method, which a build native is.
    pub fn refuse<T>(&self) -> Outcome<T> {
        Err(self.frames.last().map_or(Reason::Budget, |&method| Reason::Calls(method)).into())
    }

    /// The older objects, and the static fields, that have been written since the last call.
    pub fn take_changes(&mut self) -> (Vec<ObjectId>, Vec<FieldId>) {
        let objects: Vec<_> = self.changed.drain(..).collect();
        let static_in = |&object: &ObjectId| match self.heap.get(object).role {
            Role::Cell(field) => Some(field),
            _ => None,
        };
        let statics = objects.iter().filter_map(static_in).collect();
        (objects, statics)
    }

    pub fn new_instance(&mut self, class: ClassId) -> Outcome<Constant> {
        if !self.trusted && self.machine.depends_on_run(class) {
            return Err(Reason::Creates(class).into());
        }
        self.attempt.spend_memory(self.classes.class(class).fields_end.into())?;
        Ok(Constant::Object(self.heap.new_instance(class, self.attempt.owner)))
    }

    pub fn new_array(&mut self, class: ClassId, length: u32) -> Outcome<ObjectId> {
        let kind = self.classes.class(class).element().expect("an array class");
        self.attempt.spend_memory(array_size(kind, length))?;
        Ok(self.heap.new_array(class, length, self.attempt.owner))
    }

    /// A new array of `component`, with these elements.
    pub fn array_of(&mut self, component: ClassId, elements: &[Constant]) -> Outcome<Constant> {
        let array = self.new_array(self.classes.array_of(component), elements.len() as u32)?;
        let kind = self.heap.element_kind(array);
        for (index, &element) in (0..).zip(elements) {
            self.heap.store(array, element_offset(kind, index), kind, element);
        }
        Ok(Constant::Object(array))
    }

    /// The array that holds a static field.
    pub fn cell(&mut self, field: FieldId) -> ObjectId {
        self.heap.cell(field).unwrap_or_else(|| {
            let cell = self.heap.new_cell(field);
            if let Some(value) = self.machine.initial_value(field) {
                let kind = self.classes.field(field).kind;
                self.heap.store(cell, element_offset(kind, 0), kind, value);
            }
            cell
        })
    }

    /// The same in every build, since evaluation follows one order.
    pub fn identity_hash(&mut self, object: Constant) -> i32 {
        let Some(object) = self.heap.materialize(object) else { return 0 };
        let mut hash = self.heap.bits(object, STATUS_OFFSET, Kind::Int) as u32 >> status::HASH_SHIFT;
        while hash == 0 {
            self.hashes_made += 1;
            hash = self.hashes_made.wrapping_mul(0x9e37_79b9) >> status::HASH_SHIFT;
            self.heap.set_bits(object, STATUS_OFFSET, Kind::Int, (hash << status::HASH_SHIFT).into());
        }
        hash as i32
    }
}
