//! The JVM's share of the build-time heap: booting, the objects that stand for classes and members, and the choice
//! of those that go into the image.

mod annotations;
mod attributes;
mod boot;
mod build_natives;
mod catalog;
mod clues;
mod exposure;
mod inference;
mod literals;
mod lookups;
mod members;
mod mirrors;
mod needs;
mod proxies;
mod requests;
mod serialization;

pub use requests::{Request, ResourceCause};

use crate::names::{CATALOG, CLASS};
use crate::{BootError, World};
use abi::known::KnownField;
use classpath::{Entry, Owner};
use inference::{Inference, Open};
use ir::{Constant, Constants, Initialization};
use model::{ClassId, Classes, FieldId, Hints, MethodId, ObjectId, OrderedMap, OrderedSet, Shape, StringId};
use rustc_hash::FxHashMap;
use snapshot::{BuildNative, Machine, Outcome};

const CHARSET_STEPS: u64 = 30_000;

type Evaluator<'e, 'a> = snapshot::Evaluator<'e, World<'a>>;

/// What evaluation and the analysis have taught the JVM's side so far.
#[derive(Default)]
pub(crate) struct Knowledge {
    /// The `Module` object of each named module.
    modules: FxHashMap<String, Constant>,
    inference: Inference,
    /// The fields whose offsets have been handed out since the analysis last asked.
    opened: Vec<FieldId>,
    /// The types that annotations mention, until the program is seen to parse any.
    annotation_types: OrderedSet<ClassId>,
    /// The generic signatures in the image, until the program is seen to parse any.
    signatures: OrderedSet<StringId>,
    /// The contents of the resources that have been read.
    resources: Vec<ObjectId>,
    proxies: FxHashMap<Vec<ClassId>, ClassId>,
}

/// What the analysis must take into account since it last asked.
#[derive(Default)]
pub struct Changes {
    pub objects: Vec<ObjectId>,
    pub statics: Vec<FieldId>,
    pub open_fields: Vec<FieldId>,
    /// Classes that the program may look up by name.
    pub classes: Vec<ClassId>,
}

/// The build-time heap, with the JDK booted in it.
pub struct BootedHeap<'a> {
    world: &'a World<'a>,
    evaluator: Evaluator<'a, 'a>,
    /// The mirrors and members with a computed field that the program has shown no need for yet, by class.
    declined: OrderedMap<ClassId, OrderedSet<ObjectId>>,
    clues: clues::Clues,
    needs: needs::Needs,
    requests: requests::Requests,
    /// The classes that are instantiated or have live code, and how many of them each open operation has been applied to.
    used: Vec<ClassId>,
    applied: FxHashMap<Open, usize>,
}

impl<'a> BootedHeap<'a> {
    pub fn new(world: &'a World<'a>) -> Result<BootedHeap<'a>, BootError> {
        Ok(BootedHeap {
            world,
            evaluator: boot::boot(world)?,
            declined: OrderedMap::default(),
            clues: Default::default(),
            needs: Default::default(),
            requests: Default::default(),
            used: Vec::new(),
            applied: FxHashMap::default(),
        })
    }

    pub fn heap(&self) -> &snapshot::Heap<'a> {
        &self.evaluator.heap
    }

    pub fn decide(&mut self, class: ClassId) {
        self.evaluator.decide(class);
    }

    /// The contents of every resource that has been read, whether or not it ends up in the image.
    pub fn resource_contents(&self) -> Vec<ObjectId> {
        self.world.knowledge().resources.clone()
    }

    /// Why `class` is initialized at run time, if it is.
    pub fn reason(&self, class: ClassId) -> Option<String> {
        let refusal = self.evaluator.refusal(class)?;
        let frames = boot::describe_frames(self.world, &refusal.frames);
        Some(format!("{}\n{frames}", refusal.reason.describe(self.world.classes)))
    }

    pub fn materialize(&mut self, object: Constant) -> ObjectId {
        self.evaluator.heap.materialize(object).expect("only objects are materialized")
    }

    pub fn read_field(&mut self, object: ObjectId, field: FieldId) -> Constant {
        if !self.world.classes.field(field).hints.contains(Hints::COMPUTED) {
            return self.evaluator.heap.field(object, field);
        }
        let value = self.read(self.evaluator.heap.constant(object), field);
        if !self.evaluator.is_computed(object, field) {
            let heap = &self.evaluator.heap;
            let holder =
                || Some(heap.field(object, self.world.classes.find_field(heap.class_of(object), "clazz")?));
            if let Some(class) = heap.mirrored(object).or_else(|| holder().and_then(literals::as_class)) {
                self.declined.entry(class).or_default().insert(object);
            }
        }
        value
    }

    pub fn read_static(&mut self, field: FieldId) -> Constant {
        self.read(Constant::Null, field)
    }

    pub fn take_changes(&mut self) -> Changes {
        self.apply_open_operations();
        let (mut objects, statics) = self.evaluator.take_changes();
        let mut knowledge = self.world.knowledge();
        let growth = knowledge.inference.take_growth();
        if growth.everywhere {
            objects.extend(self.declined.drain(..).flat_map(|(_, declined)| declined));
        }
        objects.extend(growth.classes.iter().filter_map(|class| self.declined.swap_remove(class)).flatten());
        let open_fields = std::mem::take(&mut knowledge.opened);
        Changes { objects, statics, open_fields, classes: knowledge.inference.take_named() }
    }

    pub fn class_reached(&mut self, class: ClassId) {
        if let Some(component) = self.world.classes.class(class).component() {
            self.world.knowledge().inference.need_array_of(component);
        }
    }

    pub fn class_used(&mut self, class: ClassId) {
        if self.world.knowledge().inference.note_used(class) {
            self.used.push(class);
        }
    }

    /// Records in each class's mirror whether its initialization is complete when the executable starts.
    pub fn finish(&mut self, classes: &[ClassId]) {
        let (class, name) = KnownField::ClassInitialized.name();
        let flag = self.world.field(class, name);
        for &class in classes {
            let initialized = self.needs_no_initialization(class);
            self.evaluator
                .evaluate(|evaluator| evaluator.set(Constant::Class(class), flag, initialized.into()));
        }
    }

    fn apply_open_operations(&mut self) {
        self.follow_clues();
        let world = self.world;
        for class in self.newly_used_by_application(Open::Members) {
            for literal in world.class_literals(class).into_iter().flatten() {
                world.knowledge().inference.note_literal(literal);
            }
        }
        if world.knowledge().inference.is_open(Open::Generics) {
            let knowledge = &mut *world.knowledge();
            for signature in knowledge.signatures.drain(..) {
                let named =
                    exposure::classes_in(world, &String::from_utf16_lossy(world.classes.text(signature)));
                named.into_iter().for_each(|class| knowledge.inference.make_findable(class));
            }
        }
        for class in self.newly_used_by_application(Open::Services) {
            world
                .class_literals(class)
                .into_iter()
                .flatten()
                .for_each(|service| self.include_listed_providers(service));
        }
        self.newly_used_by_application(Open::Proxies)
            .into_iter()
            .for_each(|class| self.include_proxies_named_in(class));
        self.newly_used(Open::Serialization)
            .into_iter()
            .for_each(|class| self.include_serializables_of(class));
        if self.world.knowledge().inference.is_open(Open::Annotations) {
            self.include_annotation_types();
        }
    }

    fn newly_used_by_application(&mut self, operation: Open) -> Vec<ClassId> {
        self.newly_used(operation)
            .into_iter()
            .filter(|&class| !self.world.classes.class(class).is_jdk())
            .collect()
    }

    /// If the operation is open, the classes that it has not been applied to yet.
    fn newly_used(&mut self, operation: Open) -> Vec<ClassId> {
        if !self.world.knowledge().inference.is_open(operation) {
            return Vec::new();
        }
        self.used[self.applied.insert(operation, self.used.len()).unwrap_or_default()..].to_vec()
    }

    /// Reflection may set the final fields of an application's ordinary classes.
    fn is_beyond_reflection(&self, field: FieldId) -> bool {
        let id = self.world.classes.field(field).class;
        let class = self.world.classes.class(id);
        class.is_jdk() || class.hints.contains(Hints::HIDDEN) || self.world.is_record(id)
    }

    fn needs_no_initialization(&self, class: ClassId) -> bool {
        self.evaluator.initialization(class) == Initialization::Done
            || self.world.classes.class(class).shape != Shape::Instance
            || (self.world.classes.class_initializer(class).is_none()
                && self
                    .world
                    .supertypes_to_initialize(class)
                    .iter()
                    .all(|&first| self.needs_no_initialization(first)))
    }

    fn read(&mut self, object: Constant, field: FieldId) -> Constant {
        let value = self.evaluator.evaluate(|evaluator| evaluator.get(object, field));
        value.unwrap_or_else(|| {
            let trace = boot::describe_frames(self.world, self.evaluator.stopped_at());
            panic!("cannot compute {}\n{trace}", self.world.classes.describe_field(field))
        })
    }
}

impl Constants for BootedHeap<'_> {
    fn class_of(&self, object: Constant) -> ClassId {
        self.evaluator.class_of(object)
    }

    fn initialization(&self, class: ClassId) -> Initialization {
        self.evaluator.initialization(class)
    }

    fn static_value(&self, field: FieldId) -> Option<Constant> {
        let is_computed = self.world.classes.field(field).hints.contains(Hints::COMPUTED);
        self.evaluator.static_value(field).filter(|_| !is_computed)
    }

    fn field_value(&self, object: Constant, field: FieldId) -> Option<Constant> {
        match object {
            Constant::Class(class) => self.world.foldable_fact(class, field),
            _ => self.evaluator.field_value(object, field).filter(|_| self.is_beyond_reflection(field)),
        }
    }

    fn element_value(&self, array: Constant, index: i32) -> Option<Constant> {
        self.evaluator.element_value(array, index)
    }

    fn length(&self, array: Constant) -> Option<i32> {
        self.evaluator.length(array)
    }
}

impl<'a> Machine for World<'a> {
    fn build_native(&self, method: MethodId) -> Option<BuildNative<Self>> {
        build_natives::find(self.names(method))
    }

    fn compute(
        evaluator: &mut Evaluator<'_, 'a>,
        object: Constant,
        field: FieldId,
    ) -> Outcome<Option<Constant>> {
        let field = evaluator.classes.field(field);
        match (&*evaluator.classes.class(field.class).name, object) {
            (CLASS, Constant::Class(class)) => mirrors::compute(evaluator, class, &field.name),
            ("jkiln/data/Tables", _) => Ok(Some(needs::table(evaluator, &field.name))),
            (CATALOG, _) => catalog::known_paths(evaluator).map(Some),
            _ => members::compute(evaluator, object, &field.name),
        }
    }

    fn initial_value(&self, field: FieldId) -> Option<Constant> {
        Some(match self.classes.constant_value(field)? {
            Entry::Int(value) => Constant::Int(value),
            Entry::Long(value) => Constant::Long(value),
            Entry::Float(bits) => Constant::Float(bits),
            Entry::Double(bits) => Constant::Double(bits),
            Entry::String(text) => Constant::String(self.classes.intern(&text)),
            _ => return None,
        })
    }

    fn class_initializer(&self, class: ClassId) -> Option<MethodId> {
        self.classes.class_initializer(class)
    }

    /// The large charsets unpack their tables from strings, and a program uses few of those that it may name.
    fn step_budget(&self, class: ClassId) -> u64 {
        let name = &self.classes.class(class).name;
        if name.starts_with("sun/nio/cs/") && name.contains('$') {
            CHARSET_STEPS
        } else {
            snapshot::STEP_BUDGET
        }
    }

    fn initialized_first(&self, class: ClassId) -> Vec<ClassId> {
        self.supertypes_to_initialize(class)
    }

    fn run_time_initializer(&self, class: ClassId) -> MethodId {
        self.method_for(crate::code::Recipe::Initializer(class))
    }

    /// A reference in the image would never be cleared, a thread takes on its parent's traits, and a service
    /// loader's providers are included only if the analysis sees it being made.
    fn depends_on_run(&self, class: ClassId) -> bool {
        std::iter::successors(Some(class), |&class| self.classes.class(class).superclass).any(|class| {
            matches!(
                &*self.classes.class(class).name,
                "java/lang/ref/Reference" | "java/lang/Thread" | "java/util/ServiceLoader"
            )
        })
    }
}

/// Whether the builder itself is asking, on the analysis's behalf, and not code that it evaluates.
fn is_for_image(evaluator: &Evaluator) -> bool {
    evaluator.frames().is_empty()
}

fn string(evaluator: &Evaluator, text: &str) -> Constant {
    Constant::String(evaluator.classes.intern_str(text))
}

/// The `Signature` attribute of `class` or of one of its members, or null.
fn generic_signature(evaluator: &Evaluator, class: ClassId, owner: Owner) -> Constant {
    let Some(text) = evaluator.machine.attribute_text(class, owner, "Signature") else {
        return Constant::Null;
    };
    let signature = evaluator.classes.intern_str(text);
    evaluator.machine.knowledge().signatures.insert(signature);
    Constant::String(signature)
}

/// `None` for null.
fn text(evaluator: &Evaluator, string: Constant) -> Option<String> {
    evaluator.heap.text(string).map(|units| String::from_utf16_lossy(&units))
}

/// Calls a static method, or makes an instance with a constructor.
fn invoke(evaluator: &mut Evaluator, class: &str, member: &str, args: &[Constant]) -> Outcome<Constant> {
    let (class, method) = (evaluator.machine.class(class), evaluator.machine.method(class, member));
    evaluator.initialize(class)?;
    if evaluator.classes.method(method).is_static() {
        return evaluator.call(method, args);
    }
    let object = evaluator.new_instance(class)?;
    evaluator.call(method, &[&[object], args].concat())?;
    Ok(object)
}
