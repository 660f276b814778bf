//! A program and its heap, in memory, as the analysis's host.

use analysis::{Changes, Host, Limits, Results, Roots};
use cranelift_entity::PrimaryMap;
use ir::{Builder, Constant, Constants, Exit, Graph, Helper, Initialization, Op, Program, Value};
use model::{
    Class, ClassId, Classes, Field, FieldId, Flags, Hints, Kind, Method, MethodId, ObjectId, Origin, Shape,
    Signature, StringId,
};
use optimize::Facts;
use rustc_hash::FxHashMap;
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
    classes: PrimaryMap<ClassId, Class>,
    methods: PrimaryMap<MethodId, Method>,
    fields: PrimaryMap<FieldId, Field>,
    names: FxHashMap<Box<str>, ClassId>,
    graphs: FxHashMap<MethodId, Arc<Graph>>,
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
        let object = world.add_class("java/lang/Object", None, &[], Flags::PUBLIC);
        world.subclass("java/lang/Class", object);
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

    pub fn object_class(&self) -> ClassId {
        self.names["java/lang/Object"]
    }

    pub fn main_class(&self) -> ClassId {
        self.names["Main"]
    }

    pub fn subclass(&mut self, name: &str, superclass: ClassId) -> ClassId {
        self.add_class(name, Some(superclass), &[], Flags::PUBLIC)
    }

    /// Also adds its array class.
    pub fn add_class(
        &mut self,
        name: &str,
        parent: Option<ClassId>,
        interfaces: &[ClassId],
        flags: Flags,
    ) -> ClassId {
        let class = Class {
            name: name.into(),
            shape: Shape::Instance,
            flags,
            hints: Hints::empty(),
            origin: Origin::Application,
            superclass: parent,
            interfaces: interfaces.into(),
            fields: [].into(),
            methods: [].into(),
            fields_end: 0,
            source_file: None,
        };
        let component = self.classes.push(class.clone());
        self.names.insert(name.into(), component);
        let array = self.classes.push(Class {
            name: format!("[L{name};").into(),
            shape: Shape::Array { component, element: Kind::Reference },
            flags: Flags::PUBLIC,
            superclass: Some(self.object_class()),
            interfaces: [].into(),
            ..class
        });
        self.names.insert(self.classes[array].name.clone(), array);
        component
    }

    pub fn add_field(&mut self, class: ClassId, name: &str, descriptor: &str, flags: Flags) -> FieldId {
        let kind = Kind::from_letter(descriptor.as_bytes()[0]).unwrap();
        let (name, descriptor, hints) = (name.into(), descriptor.into(), Hints::empty());
        let field = self.fields.push(Field { class, name, descriptor, kind, flags, hints, offset: 0 });
        self.classes[class].fields = [&self.classes[class].fields[..], &[field]].concat().into();
        field
    }

    pub fn hint_field(&mut self, field: FieldId, hints: Hints) {
        self.fields[field].hints = hints;
    }

    /// It is not inlined, unless [`World::hint_method`] changes that.
    pub fn declare(&mut self, class: ClassId, name: &str, descriptor: &str, flags: Flags) -> MethodId {
        let signature = Signature::parse(descriptor, !flags.contains(Flags::STATIC)).unwrap();
        let (name, descriptor, hints) = (name.into(), descriptor.into(), Hints::DONT_INLINE);
        let method = self.methods.push(Method { class, name, descriptor, signature, flags, hints });
        self.classes[class].methods = [&self.classes[class].methods[..], &[method]].concat().into();
        method
    }

    pub fn hint_method(&mut self, method: MethodId, hints: Hints) {
        self.methods[method].hints = hints;
    }

    /// `code` gets the parameters, and gives the value to return.
    pub fn define(&mut self, method: MethodId, code: impl FnOnce(&mut Builder, &[Value]) -> Option<Value>) {
        let mut builder = Builder::new(self, method).with_frame();
        let parameters = builder.parameters();
        let result = code(&mut builder, &parameters);
        let graph = builder.finish(result);
        self.graphs.insert(method, Arc::new(graph));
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
        let results = analysis::analyze(self, &Roots { methods: vec![main], ..Roots::default() }, limits);
        for &method in results.methods() {
            let graph = results.graph(method).unwrap();
            ir::verify(&graph, self).unwrap_or_else(|fault| panic!("{fault}\n{}", ir::print(&graph, self)));
        }
        results
    }

    pub fn or_zero(&self, value: Option<&Constant>, field: FieldId) -> Constant {
        value.copied().unwrap_or(Constant::zero(self.fields[field].kind.into()))
    }

    fn is_constant(&self, field: FieldId) -> bool {
        self.fields[field].flags.contains(Flags::FINAL) && self.fields[field].hints.is_empty()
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

impl Classes for World {
    fn class(&self, class: ClassId) -> &Class {
        &self.classes[class]
    }

    fn method(&self, method: MethodId) -> &Method {
        &self.methods[method]
    }

    fn field(&self, field: FieldId) -> &Field {
        &self.fields[field]
    }

    fn find_class(&self, name: &str) -> Option<ClassId> {
        self.names.get(name).copied()
    }

    fn find_type(&self, descriptor: &str) -> Option<ClassId> {
        self.find_class(descriptor.strip_prefix('L').map_or(descriptor, |name| name.trim_end_matches(';')))
    }

    fn array_of(&self, component: ClassId) -> ClassId {
        self.names[format!("[L{};", self.classes[component].name).as_str()]
    }

    fn is_subtype(&self, id: ClassId, supertype: ClassId) -> bool {
        let class = &self.classes[id];
        match class.component().zip(self.classes[supertype].component()) {
            Some((component, wanted)) => self.is_subtype(component, wanted),
            None => {
                let mut above = class.superclass.iter().chain(&class.interfaces);
                id == supertype || above.any(|&class| self.is_subtype(class, supertype))
            }
        }
    }

    fn intern(&self, _: &[u16]) -> StringId {
        unreachable!("these programs have no strings")
    }

    fn text(&self, _: StringId) -> &[u16] {
        unreachable!("these programs have no strings")
    }
}

impl Program for World {
    fn classes(&self) -> &dyn Classes {
        self
    }

    fn graph(&self, method: MethodId) -> Arc<Graph> {
        self.graphs[&method].clone()
    }

    fn dispatch(&self, receiver: ClassId, method: MethodId) -> Option<MethodId> {
        let Method { class, name, descriptor, .. } = &self.methods[method];
        let mut chain = std::iter::successors(Some(receiver), |&class| self.classes[class].superclass);
        let selected = chain.find_map(|class| self.find_method(class, name, descriptor));
        selected.filter(|_| self.is_subtype(receiver, *class))
    }

    fn helper(&self, helper: Helper) -> MethodId {
        self.helpers[&helper]
    }
}

impl Constants for World {
    fn class_of(&self, object: Constant) -> ClassId {
        match object {
            Constant::Object(object) => self.heap.objects[object].class,
            _ => self.names["java/lang/Class"],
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
        let is_settled = self.initialization(self.fields[field].class) == Initialization::Done;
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
        assert_ne!(self.initialization(self.fields[field].class), Initialization::Undecided);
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
