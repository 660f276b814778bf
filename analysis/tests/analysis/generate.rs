//! Random programs that always end. Their only effects are calls of one native method.

use crate::world::{OBJECT, World};
use abi::symbols::NativeStyle;
use ir::{
    Access, BinaryOp, Block, Builder, Check, Condition, Constant, Edge, Initialization, Native, Node, Op,
    Order, Place, Type, Value,
};
use model::{ClassId, Classes, FieldId, Flags, Hints, Kind, MethodId};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use std::sync::Arc;

const SIGNATURE: &str = "(Ljava/lang/Object;I)Ljava/lang/Object;";

struct Dice(TestRng);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

/// What generated code may name.
#[derive(Default)]
struct Parts {
    /// The first is the superclass of the others.
    classes: Vec<ClassId>,
    /// What casts and tests name.
    types: Vec<ClassId>,
    fields: Vec<FieldId>,
    objects: Vec<Constant>,
    callees: Vec<MethodId>,
}

/// Returns the program and its main method, which takes an `int`.
pub fn program(seed: u64) -> (World, MethodId) {
    let mut dice = Dice(TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4)));
    let mut world = World::new();
    let mut parts = data(&mut world, &mut dice);
    let mut fill = |world: &mut World, method, parts: &Parts| {
        world.hint_method(method, dice.pick(&[Hints::empty(), Hints::DONT_INLINE, Hints::FORCE_INLINE]));
        world
            .define(method, |builder, parameters| Some(Writer::write(builder, parameters, parts, &mut dice)));
    };
    // A method calls only those that were made before it, so there is no recursion.
    for level in 0..3 {
        let overriders = parts.classes.iter().enumerate().filter(|(index, _)| index % (level + 1) == 0);
        let declare =
            |(_, &class)| world.declare(class, &format!("virtual{level}"), SIGNATURE, Flags::PUBLIC);
        let mut methods: Vec<_> = overriders.map(declare).collect();
        methods.push(world.declare(world.main_class(), &format!("static{level}"), SIGNATURE, Flags::STATIC));
        methods.iter().for_each(|&method| fill(&mut world, method, &parts));
        parts.callees.extend([methods[0], methods[methods.len() - 1]]);
    }
    let main = world.function("main", "(I)V", |builder, parameters| {
        for _ in 0..3 {
            Writer::write(builder, parameters, &parts, &mut dice);
        }
        None
    });
    (world, main)
}

fn data(world: &mut World, dice: &mut Dice) -> Parts {
    let object = world.object_class();
    let interface = world.add_class("Marker", object, &[], Flags::INTERFACE | Flags::ABSTRACT);
    let base = world.subclass("Base", object);
    let mut parts = Parts { classes: vec![base], ..Parts::default() };
    for index in 0..5 {
        let (parent, interfaces) = (dice.pick(&parts.classes), &[interface][..dice.below(2)]);
        parts.classes.push(world.add_class(&format!("C{index}"), parent, interfaces, Flags::PUBLIC));
    }
    parts.types =
        [&parts.classes[..], &[interface, world.array_of(base), world.array_of(interface)]].concat();
    let holder = world.subclass("Holder", object);
    world.outcomes.insert(holder, Initialization::Done);
    for (class, flags) in
        [(base, Flags::PUBLIC), (holder, Flags::STATIC), (holder, Flags::STATIC | Flags::FINAL)]
    {
        for descriptor in [OBJECT, OBJECT, "I"] {
            parts.fields.push(world.add_field(class, &format!("f{}", parts.fields.len()), descriptor, flags));
        }
    }
    parts.objects.push(Constant::Null);
    for _ in 0..3 {
        let fields = [(parts.fields[0], dice.pick(&parts.objects)), (parts.fields[2], Constant::Int(1))];
        parts.objects.push(world.heap.add(dice.pick(&parts.classes), &fields, &[]));
    }
    let (array, elements) = (world.array_of(base), [dice.pick(&parts.objects)]);
    parts.objects.push(world.heap.add(array, &[], &elements));
    world.heap.statics.extend([3, 6, 7].map(|index| (parts.fields[index], dice.pick(&parts.objects))));
    parts
}

struct Writer<'a, 'b> {
    builder: &'a mut Builder<'b>,
    parts: &'a Parts,
    dice: &'a mut Dice,
    /// Two references, then an `int`.
    variables: [Value; 3],
}

impl<'a, 'b> Writer<'a, 'b> {
    fn write(
        builder: &'a mut Builder<'b>,
        parameters: &[Value],
        parts: &'a Parts,
        dice: &'a mut Dice,
    ) -> Value {
        let fresh = builder.push(Op::New(dice.pick(&parts.classes)), &[]);
        let variables = std::array::from_fn(|index| {
            (parameters.len() + index).checked_sub(3).map_or(fresh, |index| parameters[index])
        });
        let mut writer = Writer { builder, parts, dice, variables };
        writer.guarded(2);
        writer.statements(2);
        writer.reference()
    }

    fn reference(&mut self) -> Value {
        self.variables[self.dice.below(2)]
    }

    fn assign(&mut self, value: Value) {
        let is_reference = self.builder.graph.nodes[value].ty == Some(Type::Ref);
        self.variables[if is_reference { self.dice.below(2) } else { 2 }] = value;
    }

    fn small(&mut self) -> Value {
        self.builder.constant(self.dice.below(3) as i32)
    }

    fn instance_of(&mut self, class: ClassId) -> Value {
        let object = self.reference();
        self.builder.check(Check::Cast(class), &[object]);
        self.builder.check(Check::NotNull, &[object]);
        object
    }

    fn statements(&mut self, depth: usize) {
        for _ in 0..1 + self.dice.below(4) {
            match self.dice.below(if depth == 0 { 11 } else { 16 }) {
                0 | 1 => self.create(),
                2 | 3 => self.access_field(),
                4 | 5 => self.access_array(),
                6..=8 => self.call(),
                9 => self.compute(),
                10 => self.trace(),
                11..=13 => self.choose(depth - 1),
                14 => self.guarded(depth - 1),
                _ => self.repeat(depth - 1),
            }
        }
    }

    fn create(&mut self) {
        let class = self.dice.pick(&self.parts.classes);
        let value = match self.dice.below(5) {
            0 => self.builder.constant(self.dice.pick(&self.parts.objects)),
            1 => {
                let length = self.builder.constant(1);
                self.builder.push(Op::NewArray(self.builder.classes.array_of(class)), &[length])
            }
            _ => self.builder.push(Op::New(class), &[]),
        };
        self.assign(value);
    }

    fn access_field(&mut self) {
        let id = self.dice.pick(&self.parts.fields);
        let field = self.builder.classes.field(id);
        let mut arguments = Vec::new();
        if field.is_static() {
            self.builder.push(Op::Initialize(field.class), &[]);
        } else {
            arguments.push(self.instance_of(field.class));
        }
        if field.flags.contains(Flags::FINAL) || self.dice.below(2) == 0 {
            let value = self.builder.load(id, &arguments);
            self.assign(value);
        } else {
            arguments.push(if field.kind == Kind::Int { self.variables[2] } else { self.reference() });
            self.builder.store(id, &arguments);
        }
    }

    /// Every array has one element.
    fn access_array(&mut self) {
        if self.dice.below(2) == 0 {
            self.create();
        }
        let arrays = self.builder.classes.array_of(self.parts.classes[0]);
        let array = self.reference();
        let is_array = self.builder.push(Op::InstanceOf(arrays), &[array]);
        self.either(is_array, |writer, holds| {
            let (index, place) = (writer.builder.constant(0), Place::Element(Kind::Reference));
            if holds && writer.dice.below(2) == 0 {
                let value =
                    writer.builder.push(Op::Memory(place, Access::Load(Order::Plain)), &[array, index]);
                writer.assign(value);
            } else if holds {
                let value = writer.reference();
                writer.builder.check(Check::Store, &[array, value]);
                writer.builder.push(Op::Memory(place, Access::Store(Order::Plain)), &[array, index, value]);
            }
        });
    }

    fn call(&mut self) {
        if self.parts.callees.is_empty() {
            return self.trace();
        }
        let callee = self.dice.pick(&self.parts.callees);
        let (object, number) = (self.reference(), self.variables[2]);
        let result = if self.builder.classes.method(callee).is_static() {
            self.builder.call(callee, &[object, number])
        } else {
            let receiver = self.instance_of(self.parts.classes[0]);
            self.builder.call_virtual(callee, &[receiver, object, number])
        };
        self.assign(result);
    }

    fn compute(&mut self) {
        let (small, condition) = (self.small(), self.condition());
        let value = match self.dice.below(4) {
            0 => small,
            1 => condition,
            2 => self.builder.binary(BinaryOp::Add, self.variables[2], small),
            _ => self.builder.push(Op::Select, &[condition, self.variables[0], self.variables[1]]),
        };
        self.assign(value);
    }

    fn trace(&mut self) {
        let native = Arc::new(Native { symbol: "trace".into(), style: NativeStyle::Leaf });
        let place = self.builder.constant(self.dice.below(1 << 20) as i32);
        let arguments = [place, self.variables[2], self.reference()];
        let input = self.builder.push_node(Node::new(Op::CallNative(native), &arguments, Some(Type::I32)));
        if self.dice.below(3) == 0 {
            self.assign(input);
        }
    }

    fn condition(&mut self) -> Value {
        let object = self.reference();
        let (x, y) = match self.dice.below(6) {
            0 => return self.builder.push(Op::InstanceOf(self.dice.pick(&self.parts.types)), &[object]),
            1 => (self.condition(), self.builder.constant(0)),
            2 => (object, self.builder.constant(self.dice.pick(&self.parts.objects))),
            3 => (self.variables[0], self.variables[1]),
            4 => {
                self.builder.check(Check::NotNull, &[object]);
                let class = self.builder.constant(Constant::Class(self.dice.pick(&self.parts.classes)));
                (self.builder.push(Op::ClassOf, &[object]), class)
            }
            _ => (self.variables[2], self.small()),
        };
        self.builder.compare(self.dice.pick(&[Condition::Eq, Condition::Ne]), x, y)
    }

    /// A block that takes the `leading` parameters, and then the variables.
    fn merge(&mut self, leading: &[Type]) -> Block {
        let block = self.builder.new_block();
        for &ty in leading.iter().chain(&[Type::Ref, Type::Ref, Type::I32]) {
            self.builder.add_param(block, ty);
        }
        block
    }

    fn enter(&mut self, merge: Block) {
        self.builder.block = merge;
        self.variables = *self.builder.graph.blocks[merge].params.last_chunk().unwrap();
    }

    fn either(&mut self, condition: Value, side: impl Fn(&mut Self, bool)) {
        let (before, after) = (self.variables, self.merge(&[]));
        for (block, holds) in self.builder.branch(condition).into_iter().zip([true, false]) {
            (self.builder.block, self.variables) = (block, before);
            side(self, holds);
            self.builder.jump(after, &self.variables);
        }
        self.enter(after);
    }

    fn choose(&mut self, depth: usize) {
        let condition = self.condition();
        self.either(condition, |writer, _| {
            writer.trace();
            writer.statements(depth);
        });
    }

    fn guarded(&mut self, depth: usize) {
        let (handler, after) = (self.merge(&[Type::Ref]), self.merge(&[]));
        let outer = self.builder.handler.replace(Edge::new(handler, &self.variables));
        self.statements(depth);
        self.builder.jump(after, &self.variables);
        self.builder.handler = outer;
        self.enter(handler);
        self.trace();
        self.builder.jump(after, &self.variables);
        self.enter(after);
    }

    fn repeat(&mut self, depth: usize) {
        let head = self.merge(&[Type::I32]);
        let [no, yes] = [0, 1].map(|value| self.builder.constant(value));
        self.builder.jump(head, &[&[yes], &self.variables[..]].concat());
        self.enter(head);
        self.statements(depth);
        let [again, after] = self.builder.branch(self.builder.graph.blocks[head].params[0]);
        self.builder.block = again;
        self.builder.jump(head, &[&[no], &self.variables[..]].concat());
        self.builder.block = after;
    }
}
