//! Random vector loops, against what `ir::vector` says that they do.

use crate::arithmetic::{from_bits, samples, to_bits, without_nan};
use crate::heap::{read, write};
use crate::machine::Machine;
use crate::world::World;
use abi::object::elements_offset;
use abi::platform::CpuLevel;
use codegen::{Compiler, Goal, Workspace};
use fastrand::Rng;
use ir::BinaryOp::*;
use ir::vector::{LaneOp, Step, VectorLoop};
use ir::{Access, BinaryOp, Condition, Constant, Graph, Op, Order, Place, UnaryOp, semantics};
use model::{Kind, MethodId};
use proptest::test_runner::TestRunner;

const KINDS: [Kind; 7] =
    [Kind::Byte, Kind::Char, Kind::Short, Kind::Int, Kind::Long, Kind::Float, Kind::Double];
const LENGTH: i32 = 200;
const MAX_INDEX: i32 = 8;

/// A node's argument, as the method computes it.
#[derive(Clone, Copy, Debug)]
enum Input {
    /// With an index among the arrays.
    Array(usize),
    Known(Constant),
    /// The compiler does not know it.
    Hidden(Constant),
    /// Zero, unknown to the compiler, plus this.
    Index(i32),
}

#[derive(Debug, Default)]
struct Case {
    vector: VectorLoop,
    /// All but the count.
    inputs: Vec<Input>,
    /// Each one is either read or written.
    arrays: Vec<(Kind, Vec<Constant>)>,
}

struct Generator {
    rng: Rng,
    runner: TestRunner,
    kinds: Vec<Kind>,
    case: Case,
}

fn is_float(kind: Kind) -> bool {
    matches!(kind, Kind::Float | Kind::Double)
}

fn signed(kind: Kind) -> Kind {
    [Kind::Byte, Kind::Short, Kind::Int, Kind::Long][kind.shift() as usize]
}

fn cut(value: Constant, kind: Kind) -> Constant {
    semantics::unary(UnaryOp::Convert(kind), value).unwrap()
}

impl Generator {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn numbers(&mut self, kind: Kind, count: i32) -> Vec<Constant> {
        let all = samples(if kind.size() < 4 { Kind::Int } else { kind }, &mut self.runner);
        (0..count).map(|_| cut(self.pick(&all), kind)).collect()
    }

    fn scalar(&mut self, value: Constant) -> Input {
        if self.rng.bool() { Input::Known(value) } else { Input::Hidden(value) }
    }

    fn step(&mut self, op: LaneOp, kind: Kind, inputs: &[Input], args: &[u8]) -> u8 {
        let input = if inputs.is_empty() { 0 } else { 1 + self.case.inputs.len() as u8 };
        self.case.inputs.extend(inputs);
        self.case.vector.steps.push(Step { op, kind, input, args: args.into() });
        self.case.vector.steps.len() as u8 - 1
    }

    fn access(&mut self, op: LaneOp, kind: Kind, args: &[u8]) -> u8 {
        let is_read = |step: &&Step| step.op == LaneOp::Load && step.kind == kind && op == LaneOp::Load;
        let earlier = self
            .case
            .vector
            .steps
            .iter()
            .find(is_read)
            .map(|step| self.case.inputs[usize::from(step.input) - 1]);
        let array = earlier.filter(|_| self.rng.bool()).unwrap_or_else(|| {
            let elements = self.numbers(kind, LENGTH);
            self.case.arrays.push((kind, elements));
            Input::Array(self.case.arrays.len() - 1)
        });
        let index = Input::Index(self.rng.i32(0..MAX_INDEX));
        self.step(op, kind, &[array, index], args)
    }

    fn apply(&mut self, op: LaneOp, kind: Kind, operands: &[Kind], depth: u32) -> u8 {
        let args: Vec<_> = operands.iter().map(|&kind| self.value(kind, depth - 1)).collect();
        self.step(op, kind, &[], &args)
    }

    fn mask(&mut self, kind: Kind, depth: u32) -> u8 {
        let compared = self.pick(&self.kinds.clone());
        let compared = if compared.size() < 4 { Kind::Int } else { compared };
        let condition = self.pick(&[Condition::Eq, Condition::Ne, Condition::Lt, Condition::Le]);
        let mask = self.apply(LaneOp::Compare(condition), signed(compared), &[compared; 2], depth);
        if compared.size() == kind.size() {
            mask
        } else {
            self.step(LaneOp::Convert, signed(kind), &[], &[mask])
        }
    }

    fn value(&mut self, kind: Kind, depth: u32) -> u8 {
        let other = self.pick(&self.kinds.clone());
        let converts =
            other != kind && (is_float(other) == is_float(kind) || other == Kind::Int || kind == Kind::Int);
        match self.rng.u32(..if depth == 0 || kind == Kind::Char { 5 } else { 20 }) {
            0 if depth > 0 && converts => self.apply(LaneOp::Convert, kind, &[other], depth),
            1 if kind != Kind::Char => {
                let value = self.numbers(kind, 1)[0];
                let input = self.scalar(value);
                self.step(LaneOp::Broadcast, kind, &[input], &[])
            }
            2 if kind == signed(kind) && self.rng.bool() => self.step(LaneOp::Position, kind, &[], &[]),
            0..5 => self.access(LaneOp::Load, kind, &[]),
            5..9 if converts => self.apply(LaneOp::Convert, kind, &[other], depth),
            9 | 10 => {
                let args = [self.mask(kind, depth), self.value(kind, depth - 1), self.value(kind, depth - 1)];
                self.step(LaneOp::Select, kind, &[], &args)
            }
            11 if is_float(kind) => {
                self.apply(LaneOp::Unary(UnaryOp::Reinterpret), kind, &[signed(kind)], depth)
            }
            11 | 12 => {
                let op = if is_float(kind) {
                    self.pick(&[UnaryOp::Negate, UnaryOp::Abs, UnaryOp::Sqrt])
                } else {
                    UnaryOp::Negate
                };
                self.apply(LaneOp::Unary(op), kind, &[kind], depth)
            }
            13..16 if !is_float(kind) && kind != Kind::Byte => {
                let (op, distance) = match kind {
                    Kind::Short => (Shl, self.rng.i32(0..16)),
                    _ => (self.pick(&[Shl, Shr, UnsignedShr]), self.rng.i32(-70..70)),
                };
                let (x, input) = (self.value(kind, depth - 1), self.scalar(distance.into()));
                self.step(LaneOp::Binary(op), kind, &[input], &[x])
            }
            _ => {
                let ops: &[BinaryOp] = match kind {
                    Kind::Float | Kind::Double => &[Add, Sub, Mul, Div, Min, Max],
                    Kind::Byte => &[Add, Sub, And, Or, Xor, Min, Max],
                    _ => &[Add, Sub, Mul, And, Or, Xor, Min, Max],
                };
                let op = self.pick(ops);
                self.apply(LaneOp::Binary(op), kind, &[kind; 2], depth)
            }
        }
    }
}

fn generate(seed: u64) -> Case {
    let mut rng = Rng::with_seed(seed);
    let kinds: Vec<_> = (0..rng.usize(1..4)).map(|_| KINDS[rng.usize(..KINDS.len())]).collect();
    let mut it =
        Generator { rng, runner: TestRunner::deterministic(), kinds: kinds.clone(), case: Case::default() };
    let reduced = Some(it.pick(&kinds)).filter(|kind| kind.size() >= 4 && it.rng.bool());
    for _ in 0..it.rng.usize(usize::from(reduced.is_none())..3) {
        let (kind, depth) = (it.pick(&kinds), it.rng.u32(0..4));
        let value = it.value(kind, depth);
        it.access(LaneOp::Store, kind, &[value]);
    }
    if let Some(kind) = reduced {
        let op = it.pick(if is_float(kind) { &[Min, Max] } else { &[Add, Add, Mul, And, Or, Xor, Min, Max] });
        it.apply(LaneOp::Reduce(op), kind, &[kind], 3);
    }
    it.case
}

/// The method takes the count, and a `long[]` that starts with a zero and goes on with the arrays' addresses.
///
/// It runs the vector loop twice, and calls `spoiler` in between, since what is hoisted must survive that.
fn graph(world: &World, [method, spoiler]: [MethodId; 2], case: &Case, is_call_cold: bool) -> Graph {
    let mut b = world.builder(method);
    let [count, table] = b.parameters()[..] else { unreachable!() };
    let mut entry = |index: usize, kind| {
        let offset = b.constant(i64::from(elements_offset(Kind::Long)) + 8 * index as i64);
        b.push(Op::Memory(Place::Raw(kind), Access::Load(Order::Plain)), &[table, offset])
    };
    let (zero, arrays) = (
        entry(0, Kind::Int),
        Vec::from_iter((1..=case.arrays.len()).map(|index| entry(index, Kind::Reference))),
    );
    let mut args = vec![count];
    args.extend(case.inputs.iter().map(|&input| match input {
        Input::Array(index) => arrays[index],
        Input::Known(value) => b.constant(value),
        Input::Hidden(value) => {
            let (value, other) = (b.constant(value), b.constant(Constant::zero(value.ty())));
            b.push(Op::Select, &[zero, other, value])
        }
        Input::Index(offset) => {
            let offset = b.constant(offset);
            b.binary(Add, zero, offset)
        }
    }));
    let (header, one) = (b.new_block(), b.constant(1));
    b.jump(header, &[zero]);
    b.block = header;
    let is_second = b.add_param(header, ir::Type::I32);
    let result = b.push(Op::Vector(case.vector.clone().into()), &args);
    let [done, again] = b.branch(is_second);
    (b.block, b.graph.blocks[again].cold) = (again, is_call_cold);
    b.call(spoiler, &[table]);
    b.jump(header, &[one]);
    b.block = done;
    b.finish(Some(result))
}

/// Takes any array, and uses all vector registers.
fn spoiler(world: &World, method: MethodId) -> Graph {
    let mut b = world.builder(method);
    let place = [b.parameters()[0], b.constant(0i64)];
    let load = Op::Memory(Place::Raw(Kind::Double), Access::Load(Order::Plain));
    let numbers: Vec<_> = (0..16).map(|_| b.push(load.clone(), &place)).collect();
    let sum = numbers.into_iter().reduce(|x, y| b.binary(Add, x, y));
    let result = sum.map(|sum| b.convert(sum, Kind::Int));
    b.finish(result)
}

/// The result, and then each array's elements.
fn expected(case: &Case, count: i32) -> Vec<Option<Constant>> {
    let inputs = case.inputs.iter().map(|&input| match input {
        Input::Array(index) => Constant::Int(index as i32),
        Input::Known(value) | Input::Hidden(value) => value,
        Input::Index(offset) => offset.into(),
    });
    let mut arrays = case.arrays.clone();
    let inputs: Vec<_> = [count.into()].into_iter().chain(inputs).collect();
    let result = case.vector.evaluate(&inputs, VectorLoop::LEAST_BYTES, &mut |kind, array, index, stored| {
        let element = &mut arrays[array.integer()? as usize].1[index as usize];
        *element = stored.map_or(*element, |value| cut(value, kind));
        Some(*element)
    });
    result.into_iter().chain(arrays.into_iter().flat_map(|it| it.1)).map(without_nan).collect()
}

fn actual(
    world: &World,
    machine: &mut Machine,
    method: MethodId,
    case: &Case,
    count: i32,
) -> Vec<Option<Constant>> {
    let table = machine.heap.allocate(world.array(Kind::Long), 1 + case.arrays.len() as u32);
    let mut places = Vec::new();
    for (slot, (kind, elements)) in (1..).zip(&case.arrays) {
        let array = machine.heap.allocate(world.array(*kind), LENGTH as u32);
        write(table + u64::from(elements_offset(Kind::Long)) + 8 * slot, abi::memory::compress(array));
        for (index, &element) in (0..).zip(elements) {
            let address = array + u64::from(elements_offset(*kind) + index * kind.size());
            (address..)
                .zip(&to_bits(element).to_le_bytes()[..kind.size() as usize])
                .for_each(|(at, &byte)| write(at, byte));
            places.push((*kind, address));
        }
    }
    let registers = machine.run(method, [to_bits(count.into()), table]).unwrap();
    let result = case.vector.reduction().map(|(_, kind)| from_bits(kind.into(), registers));
    let elements =
        places.into_iter().map(|(kind, address)| cut(from_bits(kind.into(), [read(address); 2]), kind));
    let seen = result.into_iter().chain(elements).map(without_nan).collect();
    machine.heap.collect(&[]);
    seen
}

#[test]
fn vector_loops_do_what_their_steps_say() {
    for seed in 0..crate::seeded(200).cases.into() {
        let (case, mut world) = (generate(seed), World::new());
        let result = case.vector.reduction().map_or('V', |(_, kind)| kind.letter());
        let method = world.declare(&format!("(I[J){result}"));
        let callee = world.declare("([J)I");
        let graphs = [graph(&world, [method, callee], &case, seed % 2 == 0), spoiler(&world, callee)];
        ir::verify(&graphs[0], &world.classes).unwrap_or_else(|fault| panic!("{fault}"));
        if cfg!(feature = "all-cpus") {
            let on_arm = Compiler::new(CpuLevel::Armv8, Goal::Speed).compile(
                &graphs[0],
                &world,
                &mut Workspace::default(),
            );
            on_arm.unwrap_or_else(|error| panic!("{error}"));
        }
        let granule = case.vector.granule() as i32;
        let counts = [1, 2, 3, 8, 11, (LENGTH - MAX_INDEX) / granule]
            .map(|it| (it * granule, expected(&case, it * granule)));
        for goal in [Machine::DEFAULT, (CpuLevel::X86V2, Goal::Speed), (CpuLevel::X86V1, Goal::Speed)] {
            let mut machine = Machine::load(&world, &graphs, goal);
            for (count, expected) in &counts {
                let actual = actual(&world, &mut machine, method, &case, *count);
                let difference = actual.iter().zip(expected).enumerate().find(|(_, (x, y))| x != y);
                assert_eq!(
                    difference, None,
                    "seed {seed}, {count} iterations, {goal:?}:{} {:?}",
                    case.vector, case.inputs
                );
            }
        }
    }
}
