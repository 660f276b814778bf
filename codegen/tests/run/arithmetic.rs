//! Every arithmetic operation, on every type, against `ir::semantics`.

use crate::machine::Machine;
use crate::world::World;
use ir::{BinaryOp, Condition, Constant, Graph, Op, Type, UnaryOp, semantics};
use model::Kind;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

const NUMBERS: [Kind; 4] = [Kind::Int, Kind::Long, Kind::Float, Kind::Double];

/// With the kind of each operand.
fn operations() -> Vec<(Op, Kind, Kind)> {
    use {BinaryOp::*, Condition::*, UnaryOp::*};
    let mut all = Vec::new();
    for kind in NUMBERS {
        let (mut unary, mut binary) = (vec![Negate, Reinterpret], vec![Add, Sub, Mul, Div, Rem, Min, Max]);
        let mut conditions = vec![Eq, Ne, Lt, Le];
        unary.extend(
            if kind == Kind::Int { &Kind::PRIMITIVES[..] } else { &NUMBERS }.iter().map(|&to| Convert(to)),
        );
        if matches!(kind, Kind::Int | Kind::Long) {
            unary.extend([LeadingZeros, TrailingZeros, BitCount, ReverseBytes]);
            binary.extend([And, Or, Xor, Shl, Shr, UnsignedShr, RotateLeft]);
            binary.extend([MulHigh, UnsignedMulHigh].into_iter().filter(|_| kind == Kind::Long));
            conditions.extend([Below, BelowOrEqual]);
        } else {
            unary.extend([Abs, Sqrt, Floor, Ceil, Rint]);
        }
        all.extend(unary.into_iter().map(|op| (Op::Unary(op), kind, kind)));
        all.extend(
            binary.into_iter().map(|op| (Op::Binary(op), kind, if op.is_shift() { Kind::Int } else { kind })),
        );
        all.extend(conditions.into_iter().map(|condition| (Op::Compare(condition), kind, kind)));
    }
    all
}

/// The corners first, then random values.
pub fn samples(kind: Kind, runner: &mut TestRunner) -> Vec<Constant> {
    let longs = [
        0,
        1,
        -1,
        2,
        -2,
        3,
        7,
        -8,
        31,
        32,
        33,
        64,
        65,
        128,
        65535,
        1 << 31,
        (1 << 31) - 1,
        i64::MIN,
        i64::MAX,
    ];
    let doubles =
        [0.0, -0.0, 0.5, -0.5, 1.5, 2.5, -1.0, 1e-310, 2147483648.0, -2147483649.0, 9.3e18, -9.3e18];
    let doubles = doubles.into_iter().chain([f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX]);
    let random: [u64; 8] = any::<[u64; 8]>().new_tree(runner).unwrap().current();
    let random = random.into_iter().map(|bits| from_bits(kind.into(), [bits; 2]));
    match kind {
        Kind::Int => longs.into_iter().map(|long| Constant::Int(long as i32)).chain(random).collect(),
        Kind::Long => longs.into_iter().map(Constant::Long).chain(random).collect(),
        Kind::Float => doubles.map(|double| (double as f32).into()).chain(random).collect(),
        _ => doubles.map(Constant::from).chain(random).collect(),
    }
}

pub fn from_bits(ty: Type, [integer, float]: [u64; 2]) -> Constant {
    match ty {
        Type::I32 => Constant::Int(integer as i32),
        Type::I64 | Type::Ref => Constant::Long(integer as i64),
        Type::F32 => Constant::Float(float as u32),
        Type::F64 => Constant::Double(float),
    }
}

/// The upper half of a narrow argument's register may hold anything.
pub fn to_bits(constant: Constant) -> u64 {
    const NOISE: u64 = 0xdead_beef << 32;
    match constant {
        Constant::Int(value) => u64::from(value as u32) | NOISE,
        Constant::Float(bits) => u64::from(bits) | NOISE,
        Constant::Long(value) => value as u64,
        Constant::Double(bits) => bits,
        _ => panic!("{constant:?} is not a number"),
    }
}

/// Java does not say which NaN an operation gives.
pub fn without_nan(constant: Constant) -> Option<Constant> {
    match constant {
        Constant::Float(bits) if f32::from_bits(bits).is_nan() => None,
        Constant::Double(bits) if f64::from_bits(bits).is_nan() => None,
        _ => Some(constant),
    }
}

fn expected(op: &Op, x: Constant, y: Constant) -> Option<Constant> {
    match *op {
        Op::Unary(op) => semantics::unary(op, x),
        Op::Binary(op) => semantics::binary(op, x, y),
        Op::Compare(condition) => semantics::compare(condition, x, y).map(Constant::from),
        _ => None,
    }
}

#[test]
fn agrees_with_the_semantics_on_variables_and_constants() {
    let mut runner = TestRunner::new(crate::seeded(1));
    for (op, left, right) in operations() {
        let (xs, ys) = (samples(left, &mut runner), samples(right, &mut runner));
        let arity = if matches!(op, Op::Unary(_)) { 1 } else { 2 };
        let result = expected(&op, xs[1], ys[4]).unwrap().ty();
        let result = NUMBERS.into_iter().find(|&kind| Type::from(kind) == result).unwrap().letter();
        let mut world = World::new();
        let mut graph_for = |constant: Option<Constant>| -> Graph {
            let method = world.declare(&format!("({}{}){result}", left.letter(), right.letter()));
            let mut builder = world.builder(method);
            let mut operands = builder.parameters();
            if let Some(constant) = constant {
                operands[arity - 1] = builder.constant(constant);
            }
            let result = builder.push(op.clone(), &operands[..arity]);
            builder.finish(Some(result))
        };
        // Cranelift has rules of its own for an operand that is constant.
        let last_operands = if arity == 1 { &xs } else { &ys };
        let graphs: Vec<_> =
            last_operands.iter().copied().map(Some).chain([None]).map(&mut graph_for).collect();
        for goal in Machine::GOALS {
            let mut machine = Machine::load(&world, &graphs, goal);
            for ((i, &x), (j, &y)) in
                xs.iter().enumerate().flat_map(|x| ys.iter().enumerate().map(move |y| (x, y)))
            {
                let Some(expected) = expected(&op, x, y) else {
                    assert!(y.is_zero(), "only a zero divisor has no result");
                    continue;
                };
                for graph in [&graphs[if arity == 1 { i } else { j }], &graphs[last_operands.len()]] {
                    let actual =
                        from_bits(expected.ty(), machine.run(graph.method, [x, y].map(to_bits)).unwrap());
                    assert_eq!(without_nan(actual), without_nan(expected), "{op:?} of {x:?} and {y:?}");
                }
            }
        }
    }
}
