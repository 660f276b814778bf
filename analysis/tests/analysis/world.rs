//! A program and its heap, in memory, as the analysis's host.

use analysis::{Changes, Host, Limits, Mode, Results, Roots};
use cranelift_entity::PrimaryMap;
use ir::{Builder, Constant, Constants, Exit, Graph, Helper, Initialization, Op, Program, Sample, Value};
use model::{ClassId, Classes, FieldId, Flags, Hints, MethodId, ObjectId};
use optimize::Facts;
use rustc_hash::FxHashMap;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

pub const OBJECT: &str = "Ljava/lang/Object;";

#[derive(Clone)]
pub struct Object {
    pub class: ClassId,
    pub fields: FxHashMap<FieldId, Constant>,
    pub elements: Vec<Constant>,
    mirrored: Option<ClassId>,
}

#[derive(Clone, Default)]
pub struct Heap {
    pub objects: PrimaryMap<ObjectId, Object>,
    pub statics: FxHashMap<FieldId, Constant>,
}

impl Heap {
    pub fn add(&mut self, class: ClassId, fields: &[(FieldId, Constant)], elements: &[Constant]) -> Constant {
        let (fields, elements) = (fields.iter().copied().collect(), elements.to_vec());
        Constant::Object(self.objects.push(Object { class, fields, elements, mirrored: None }))
    }
}

#[derive(Default)]
pub struct World {
    sample: Sample,
    helpers: FxHashMap<Helper, MethodId>,
    mirrors: FxHashMap<ClassId, ObjectId>,
    pub heap: Heap,
    /// The classes that start undecided, and what deciding them gives.
    pub outcomes: FxHashMap<ClassId, Initialization>,
    pub decided: Vec<ClassId>,
    pub watched: Vec<MethodId>,
    pub observed: Vec<(MethodId, Vec<Option<Constant>>)>,
    /// Written to the heap when the analysis first asks for changes.
    pub late_write: Option<(ObjectId, FieldId, Constant)>,
    pub open_fields: Vec<FieldId>,
}

impl World {
    pub fn new() -> World {
        let mut world = World::default();
        let object = world.object_class();
        world.subclass("Main", object);
        let throwable = world.subclass("java/lang/Throwable", object);
        for helper in [Helper::NullPointer, Helper::IndexOutOfBounds, Helper::ClassCast, Helper::ArrayStore] {
            let method = world.function(&format!("{helper:?}"), "()V", |builder, _| {
                let exception = builder.push(Op::New(throwable), &[]);
                builder.exit(Exit::Throw(exception));
                builder.block = builder.new_block();
                None
            });
            world.helpers.insert(helper, method);
        }
        world
    }

    pub fn main_class(&self) -> ClassId {
        self.find_class("Main").unwrap()
    }

    pub fn subclass(&mut self, name: &str, superclass: ClassId) -> ClassId {
        self.add_class(name, superclass, &[], Flags::PUBLIC)
    }

    /// A static field of `Main`.
    pub fn global(&mut self, name: &str, descriptor: &str) -> FieldId {
        self.sample.add_field(self.main_class(), name, descriptor, Flags::STATIC)
    }

    pub fn hint_field(&mut self, field: FieldId, hints: Hints) {
        self.field_mut(field).hints = hints;
    }

    /// It is not inlined, unless [`World::hint_method`] changes that.
    pub fn declare(&mut self, class: ClassId, name: &str, descriptor: &str, flags: Flags) -> MethodId {
        let method = self.add_method(class, name, descriptor, flags);
        self.hint_method(method, Hints::DONT_INLINE);
        method
    }

    pub fn hint_method(&mut self, method: MethodId, hints: Hints) {
        self.method_mut(method).hints = hints;
    }

    /// `code` gets the parameters, and gives the value to return.
    pub fn define(&mut self, method: MethodId, code: impl FnOnce(&mut Builder, &[Value]) -> Option<Value>) {
        let mut builder = Builder::new(&self.sample, method).with_frame();
        let parameters = builder.parameters();
        let result = code(&mut builder, &parameters);
        let graph = builder.finish(result);
        self.sample.define(graph);
    }

    /// A static method of `Main`.
    pub fn function(
        &mut self,
        name: &str,
        descriptor: &str,
        code: impl FnOnce(&mut Builder, &[Value]) -> Option<Value>,
    ) -> MethodId {
        let method = self.declare(self.main_class(), name, descriptor, Flags::STATIC);
        self.define(method, code);
        method
    }

    /// A method that does nothing: whether it is reachable tells whether its call is live.
    pub fn probe(&mut self, name: &str) -> MethodId {
        self.function(name, "()V", |_, _| None)
    }

    /// A class with its own, empty `run` method.
    pub fn runnable(&mut self, name: &str, superclass: ClassId) -> (ClassId, MethodId) {
        let class = self.subclass(name, superclass);
        let run = self.declare(class, "run", "()V", Flags::PUBLIC);
        self.define(run, |_, _| None);
        (class, run)
    }

    pub fn analyze(&mut self, main: MethodId) -> Results {
        self.analyze_with(main, &Limits::default())
    }

    pub fn analyze_with(&mut self, main: MethodId, limits: &Limits) -> Results {
        self.analyze_in(Mode::Build, main, limits)
    }

    pub fn analyze_in(&mut self, mode: Mode, main: MethodId, limits: &Limits) -> Results {
        let results =
            analysis::analyze_in(mode, self, &Roots { methods: vec![main], ..Roots::default() }, limits);
        for &method in results.methods().iter().filter(|_| mode != Mode::Explain) {
            let graph = results.graph(method).unwrap();
            ir::verify(&graph, &self.sample)
                .unwrap_or_else(|fault| panic!("{fault}\n{}", ir::print(&graph, &self.sample)));
        }
        results
    }

    pub fn or_zero(&self, value: Option<&Constant>, field: FieldId) -> Constant {
        value.copied().unwrap_or(Constant::zero(self.field(field).kind.into()))
    }

    fn is_constant(&self, field: FieldId) -> bool {
        self.field(field).flags.contains(Flags::FINAL) && self.field(field).hints.is_empty()
    }
}

/// The operations of a method's strengthened graph.
pub fn operations(results: &Results, method: MethodId) -> Vec<Op> {
    let graph = results.graph(method).unwrap();
    let values = graph.reverse_postorder().into_iter().flat_map(|block| &graph.blocks[block].body);
    values.map(|&value| graph.nodes[value].op.clone()).collect()
}

/// Runs `code` only if the condition holds.
pub fn when(builder: &mut Builder, condition: Value, code: impl FnOnce(&mut Builder)) {
    let [then, after] = builder.branch(condition);
    builder.block = then;
    code(builder);
    builder.jump(after, &[]);
    builder.block = after;
}

impl Deref for World {
    type Target = Sample;

    fn deref(&self) -> &Sample {
        &self.sample
    }
}

impl DerefMut for World {
    fn deref_mut(&mut self) -> &mut Sample {
        &mut self.sample
    }
}

impl Program for World {
    fn classes(&self) -> &dyn Classes {
        &self.sample
    }

    fn graph(&self, method: MethodId) -> Arc<Graph> {
        self.sample.graph(method)
    }

    fn dispatch(&self, receiver: ClassId, method: MethodId) -> Option<MethodId> {
        self.sample.dispatch(receiver, method)
    }

    fn helper(&self, helper: Helper) -> MethodId {
        self.helpers[&helper]
    }
}

impl Constants for World {
    fn class_of(&self, object: Constant) -> ClassId {
        match object {
            Constant::Object(object) => self.heap.objects[object].class,
            _ => self.sample.class_of(object),
        }
    }

    fn initialization(&self, class: ClassId) -> Initialization {
        match self.outcomes.get(&class) {
            None => Initialization::Done,
            Some(&outcome) if self.decided.contains(&class) => outcome,
            Some(_) => Initialization::Undecided,
        }
    }

    fn static_value(&self, field: FieldId) -> Option<Constant> {
        let is_settled = self.initialization(self.field(field).class) == Initialization::Done;
        (is_settled && self.is_constant(field)).then(|| self.or_zero(self.heap.statics.get(&field), field))
    }

    fn field_value(&self, object: Constant, field: FieldId) -> Option<Constant> {
        let Constant::Object(object) = object else { return None };
        self.is_constant(field).then(|| self.or_zero(self.heap.objects[object].fields.get(&field), field))
    }

    fn element_value(&self, _: Constant, _: i32) -> Option<Constant> {
        None
    }

    fn length(&self, array: Constant) -> Option<i32> {
        let Constant::Object(array) = array else { return None };
        Some(self.heap.objects[array].elements.len() as i32)
    }
}

impl Host for World {
    fn program(&self) -> &dyn Program {
        self
    }

    fn constants(&self) -> &dyn Constants {
        self
    }

    fn decide(&mut self, class: ClassId) {
        self.decided.push(class);
    }

    fn materialize(&mut self, object: Constant) -> ObjectId {
        let class = self.class_of(object);
        match object {
            Constant::Object(object) => object,
            Constant::Class(mirrored) => *self.mirrors.entry(mirrored).or_insert_with(|| {
                let (fields, elements) = Default::default();
                self.heap.objects.push(Object { class, fields, elements, mirrored: Some(mirrored) })
            }),
            _ => unreachable!("{object:?} is no object"),
        }
    }

    fn mirrored(&self, object: ObjectId) -> Option<ClassId> {
        self.heap.objects[object].mirrored
    }

    fn read_field(&mut self, object: ObjectId, field: FieldId) -> Constant {
        self.or_zero(self.heap.objects[object].fields.get(&field), field)
    }

    fn read_static(&mut self, field: FieldId) -> Constant {
        assert_ne!(self.initialization(self.field(field).class), Initialization::Undecided);
        self.or_zero(self.heap.statics.get(&field), field)
    }

    fn elements(&mut self, array: ObjectId) -> Vec<Constant> {
        self.heap.objects[array].elements.clone()
    }

    fn watches(&self, method: MethodId) -> bool {
        self.watched.contains(&method)
    }

    fn observe(&mut self, caller: MethodId, _: MethodId, arguments: &[Option<Constant>]) {
        self.observed.push((caller, arguments.to_vec()));
    }

    fn class_reached(&mut self, _: ClassId) {}

    fn take_changes(&mut self) -> Changes {
        let mut changes =
            Changes { open_fields: std::mem::take(&mut self.open_fields), ..Changes::default() };
        if let Some((object, field, value)) = self.late_write.take() {
            self.heap.objects[object].fields.insert(field, value);
            changes.objects.push(object);
        }
        changes
    }
}
