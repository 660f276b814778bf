//! The classes that the tests use, and their layout.

use abi::hub::TypeTest;
use abi::memory::{IMAGE_BASE, ImageAddress};
use codegen::{Initializer, InstanceTest, Layout};
use cranelift_entity::EntityRef;
use ir::{Builder, Constant, Exit, Graph, Helper, Op, Sample};
use model::{ClassId, Classes, FieldId, Flags, Kind, MethodId};

/// The helpers that throw. Each throws a new node whose value is its index here, plus one.
pub const FAILURES: [Helper; 7] = [
    Helper::NullPointer,
    Helper::IndexOutOfBounds,
    Helper::DivisionByZero,
    Helper::NegativeArraySize,
    Helper::ClassCast,
    Helper::ArrayStore,
    Helper::ThrowPending,
];

/// The room that each class has in the image, for its slots, hub, dispatch table and mirror.
const CLASS_SIZE: u32 = 256;
const STATICS: u32 = IMAGE_BASE as u32 + 0x8000;

pub struct World {
    pub classes: Sample,
    pub object: ClassId,
    /// Has the fields `value` and `next`. Its one subclass is `leaf`.
    pub node: ClassId,
    pub leaf: ClassId,
    pub value: FieldId,
    pub next: FieldId,
    /// An `int`, which `initializer` increments.
    pub counter: FieldId,
    pub initializer: MethodId,
    helpers: Vec<MethodId>,
}

impl World {
    pub fn new() -> World {
        let mut classes = Sample::default();
        let object = classes.object_class();
        let node = classes.add_class("Node", object, &[], Flags::empty());
        let value = classes.add_field(node, "value", "I", Flags::empty());
        let next = classes.add_field(node, "next", "LNode;", Flags::empty());
        let counter = classes.add_field(node, "counter", "I", Flags::STATIC);
        let leaf = classes.add_class("Leaf", node, &[], Flags::empty());
        let helpers = FAILURES
            .map(|helper| classes.add_method(object, &format!("{helper:?}"), "()V", Flags::STATIC))
            .into();
        let initializer = classes.add_method(node, "<clinit>", "()V", Flags::STATIC);
        World { classes, object, node, leaf, value, next, counter, initializer, helpers }
    }

    /// An array of references holds nodes.
    pub fn array(&self, element: Kind) -> ClassId {
        self.classes.array_of(self.classes.find_type(&element.letter().to_string()).unwrap_or(self.node))
    }

    pub fn class_at(&self, hub: u32) -> ClassId {
        ClassId::new(((hub - IMAGE_BASE as u32) / CLASS_SIZE) as usize)
    }

    /// Classes were declared in preorder.
    pub fn type_test(&self, class: ClassId) -> TypeTest {
        let count = match class {
            _ if class == self.object => self.classes.all_classes().count() as u16,
            _ if class == self.node => 2,
            _ => 1,
        };
        TypeTest { slot: 0, start: class.index() as u16, count }
    }

    pub fn declare(&mut self, descriptor: &str) -> MethodId {
        self.classes.add_method(self.object, "test", descriptor, Flags::STATIC)
    }

    pub fn builder(&self, method: MethodId) -> Builder<'_> {
        Builder::new(&self.classes, method).with_frame()
    }

    pub fn new_node(&self, builder: &mut Builder, class: ClassId, value: ir::Value) -> ir::Value {
        let node = builder.push(Op::New(class), &[]);
        builder.store(self.value, &[node, value]);
        node
    }

    pub fn support_graphs(&self) -> Vec<Graph> {
        let thrower = |(number, &method)| {
            let mut builder = self.builder(method);
            let number = builder.constant(Constant::Int(number));
            let exception = self.new_node(&mut builder, self.node, number);
            builder.exit(Exit::Throw(exception));
            builder.graph
        };
        let mut graphs: Vec<_> = (1..).zip(&self.helpers).map(thrower).collect();
        let mut builder = self.builder(self.initializer);
        builder.push(Op::Poll, &[]);
        let (count, one) = (builder.load(self.counter, &[]), builder.constant(1));
        let count = builder.binary(ir::BinaryOp::Add, count, one);
        builder.store(self.counter, &[count]);
        graphs.push(builder.finish(None));
        graphs
    }
}

impl Layout for World {
    fn classes(&self) -> &dyn Classes {
        &self.classes
    }

    fn object(&self, constant: Constant) -> ImageAddress {
        let Constant::Class(class) = constant else { panic!("only mirrors are in the image") };
        ImageAddress(self.hub(class).0 + CLASS_SIZE / 2)
    }

    fn static_field(&self, field: FieldId) -> ImageAddress {
        ImageAddress(STATICS + 8 * field.index() as u32)
    }

    fn hub(&self, class: ClassId) -> ImageAddress {
        ImageAddress(IMAGE_BASE as u32 + CLASS_SIZE * class.index() as u32 + 8)
    }

    fn hub_if_any(&self, class: ClassId) -> Option<ImageAddress> {
        Some(self.hub(class))
    }

    fn mirror_hub_offset(&self) -> u32 {
        abi::object::HEADER_SIZE
    }

    fn instance_test(&self, class: ClassId) -> InstanceTest {
        match class {
            _ if class == self.object => InstanceTest::Always,
            _ if class == self.leaf => InstanceTest::Exact(self.hub(class)),
            _ => InstanceTest::Range(self.type_test(class)),
        }
    }

    fn dispatch_index(&self, _method: MethodId) -> u32 {
        1
    }

    /// The counter doubles as the flag.
    fn initializer(&self, _class: ClassId) -> Option<Initializer> {
        Some(Initializer { flag: self.static_field(self.counter), method: self.initializer })
    }

    fn helper(&self, helper: Helper) -> MethodId {
        self.helpers[FAILURES.iter().position(|&failure| failure == helper).unwrap()]
    }
}
