//! The JVM's share of the build-time heap: booting, the objects that stand for classes and members, and the choice
//! of those that go into the image.

mod annotations;
mod attributes;
mod batches;
mod boot;
mod build_natives;
mod catalog;
mod dynamic_sites;
mod folders;
mod folding;
mod forcing;
mod hidden;
mod inference;
mod literals;
mod lookups;
mod machine;
mod member_tables;
mod members;
mod mirrors;
mod modules;
mod needs;
mod proxies;
mod requests;
mod serialization;
mod shells;
mod storage;
mod substitutions;

pub use dynamic_sites::{LinkedSite, Way};
pub use forcing::Unforced;
pub use requests::{Cause, Ground, Request};

use crate::{BootError, World};
use abi::known::KnownField;
use classpath::Owner;
use inference::{Inference, Permission, Sort};
use ir::{Constant, Constants, Initialization};
use model::{ClassId, Classes, FieldId, Hints, ObjectId, OrderedMap, OrderedSet, Shape};
use rustc_hash::{FxHashMap, FxHashSet};
use snapshot::Outcome;

type Evaluator<'e, 'a> = snapshot::Evaluator<'e, World<'a>>;

/// What evaluation and the analysis have taught the JVM's side so far.
#[derive(Default)]
pub(crate) struct Knowledge {
    /// The `-D` options that initializers have read.
    given_properties: OrderedSet<String>,
    /// The `Module` object of each named module.
    modules: FxHashMap<String, Constant>,
    inference: Inference,
    pub batches: batches::Batches,
    /// The bytes and the classes of each member table.
    packed_members: FxHashMap<(ClassId, Sort), [Constant; 2]>,
    /// The fields whose offsets have been handed out since the analysis last asked.
    opened: Vec<FieldId>,
    /// The types that annotations mention, until the program is seen to parse any.
    annotation_types: OrderedSet<ClassId>,
    /// Those of them that are values, until a lookup may be given any.
    annotation_values: OrderedSet<ClassId>,
    /// The generic signatures in the image, until the program is seen to parse any.
    signatures: OrderedSet<Box<str>>,
    /// The contents of the resources that have been read.
    resources: Vec<ObjectId>,
    /// What the JDK has said about the options for modules.
    warnings: Vec<String>,
    storage: storage::Storage,
    proxies: proxies::Proxies,
    /// How many classes evaluated code has defined.
    hidden_classes: usize,
}

/// What the analysis must take into account since it last asked.
#[derive(Default)]
pub struct Changes {
    pub objects: Vec<ObjectId>,
    pub fields: Vec<(ObjectId, FieldId)>,
    pub statics: Vec<FieldId>,
    pub open_fields: Vec<FieldId>,
    /// Classes that the program may look up by name.
    pub classes: Vec<ClassId>,
}

/// The build-time heap, with the JDK booted in it.
pub struct BootedHeap<'a> {
    world: &'a World<'a>,
    evaluator: Evaluator<'a, 'a>,
    /// The computed fields of mirrors and members that the program has shown no need for yet, by class.
    declined: OrderedMap<ClassId, OrderedSet<(ObjectId, FieldId)>>,
    search: inference::Search,
    needs: needs::Needs,
    shells: shells::Shells,
    resource_causes: FxHashMap<String, Cause>,
    /// The paths that have been looked for on the class path.
    included_paths: FxHashSet<String>,
    tree: Option<folders::Tree>,
    /// The classes that the image has.
    reached: OrderedSet<ClassId>,
    /// The classes that are instantiated or have live code.
    used: Vec<ClassId>,
    in_use: FxHashSet<ClassId>,
    /// The classes whose lambdas metadata makes serializable.
    lambda_hosts: FxHashSet<ClassId>,
}

impl<'a> BootedHeap<'a> {
    pub fn new(world: &'a World<'a>) -> Result<BootedHeap<'a>, BootError> {
        Ok(BootedHeap {
            world,
            evaluator: boot::boot(world)?,
            declined: OrderedMap::default(),
            search: Default::default(),
            needs: Default::default(),
            shells: Default::default(),
            resource_causes: FxHashMap::default(),
            included_paths: FxHashSet::default(),
            tree: None,
            reached: OrderedSet::default(),
            used: Vec::new(),
            in_use: FxHashSet::default(),
            lambda_hosts: FxHashSet::default(),
        })
    }

    pub fn heap(&self) -> &snapshot::Heap<'a> {
        &self.evaluator.heap
    }

    pub fn warnings(&self) -> Vec<String> {
        self.world.knowledge().warnings.clone()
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
        if !self.world.classes.field(field).hints.contains(Hints::COMPUTED)
            || self.evaluator.is_computed(object, field)
        {
            return self.evaluator.heap.field(object, field);
        }
        let value = self.read(self.evaluator.heap.constant(object), field);
        if !self.evaluator.is_computed(object, field) {
            let heap = &self.evaluator.heap;
            let holder =
                || Some(heap.field(object, self.world.classes.find_field(heap.class_of(object), "clazz")?));
            if let Some(class) = heap.mirrored(object).or_else(|| holder().and_then(literals::as_class)) {
                self.declined.entry(class).or_default().insert((object, field));
            }
        }
        value
    }

    pub fn read_static(&mut self, field: FieldId) -> Constant {
        self.read(Constant::Null, field)
    }

    pub fn take_changes(&mut self) -> Changes {
        let world = self.world;
        self.infer();
        self.include_shells();
        let mut growth = world.knowledge().inference.take_growth();
        growth.members.iter().for_each(|&class| self.renew_tables(class));
        growth.classes.extend(self.close_batches().iter().map(|invocation| invocation.class(world.classes)));
        let (objects, statics) = self.evaluator.take_changes();
        let (mut knowledge, mut fields) = (world.knowledge(), Vec::new());
        if growth.everywhere {
            fields.extend(self.declined.drain(..).flat_map(|(_, declined)| declined));
        }
        fields.extend(growth.classes.iter().filter_map(|class| self.declined.swap_remove(class)).flatten());
        let open_fields = std::mem::take(&mut knowledge.opened);
        Changes { objects, fields, statics, open_fields, classes: knowledge.inference.take_findable() }
    }

    pub fn class_reached(&mut self, class: ClassId) {
        self.reached.insert(class);
        if let Some(component) = self.world.classes.class(class).component() {
            self.world.knowledge().inference.permit(component, Permission::MakeArrays);
        }
    }

    pub fn class_used(&mut self, class: ClassId) {
        // Reflection never sees an invoker: its method would need one in turn, without end.
        if self.in_use.insert(class) && !self.world.classes.class(class).name.contains("$$Invoker.") {
            self.used.push(class);
        }
    }

    pub fn class_inlined(&mut self, class: ClassId) {
        if !self.world.classes.class(class).is_jdk() {
            self.class_used(class);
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
        let value = self.evaluator.evaluate(|evaluator| evaluator.get_noted(object, field));
        value.unwrap_or_else(|| {
            let trace = boot::describe_frames(self.world, self.evaluator.stopped_at());
            panic!("cannot compute {}\n{trace}", self.world.classes.describe_field(field))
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

/// The `Signature` attribute of `class` or of one of its members.
fn generic_signature<'a>(world: &'a World, class: ClassId, owner: Owner) -> Option<&'a str> {
    let signature = world.attribute_text(class, owner, "Signature")?;
    world.knowledge().signatures.insert(signature.into());
    Some(signature)
}

fn string_or_null(evaluator: &Evaluator, text: Option<&str>) -> Constant {
    text.map_or(Constant::Null, |text| string(evaluator, text))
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
