//! The operations that the random programs do not use.

use crate::machine::{Machine, OVERFLOW};
use crate::world::{FAILURES, World};
use codegen::{Compiler, Goal, Workspace};
use ir::{Access, BinaryOp, Builder, Check, Condition, Constant, Helper, Op, Order, Place, Value};
use model::{Classes, Hints, Kind};

/// Runs `(int) -> long` code on each argument, with and without optimization.
fn check(build: impl Fn(&World, &mut Builder, Value) -> Value, cases: &[(i32, Result<i64, Helper>)]) {
    let mut world = World::new();
    let method = world.declare("(I)J");
    let mut builder = world.builder(method);
    let parameter = builder.parameters()[0];
    let result = build(&world, &mut builder, parameter);
    let result = builder.convert(result, Kind::Long);
    let graphs = [world.support_graphs(), vec![builder.finish(Some(result))]].concat();
    for goal in Machine::GOALS {
        let mut machine = Machine::load(&world, &graphs, goal);
        for &(argument, expected) in cases {
            let actual = machine.run(method, [argument as u64, 0]);
            let actual =
                actual.map(|[result, _]| result as i64).map_err(|number| FAILURES[number as usize - 1]);
            assert_eq!(actual, expected, "for {argument}");
        }
    }
}

fn new_array(world: &World, b: &mut Builder, kind: Kind, length: i32) -> Value {
    let length = b.constant(length);
    b.push(Op::NewArray(world.array(kind)), &[length])
}

/// Null, a node, a leaf or an array of integers, for 0 to 3.
fn choose_object(world: &World, b: &mut Builder, choice: Value) -> Value {
    let objects = [
        b.push(Op::New(world.node), &[]),
        b.push(Op::New(world.leaf), &[]),
        new_array(world, b, Kind::Int, 1),
    ];
    (1..).zip(objects).fold(b.constant(Constant::Null), |other, (number, object)| {
        let number = b.constant(Constant::Int(number));
        let is_chosen = b.compare(Condition::Eq, choice, number);
        b.push(Op::Select, &[is_chosen, object, other])
    })
}

#[test]
fn elements_are_cut_to_their_size_and_extended_by_their_kind() {
    let cut = [(Kind::Byte, -127), (Kind::Char, 0x8081), (Kind::Short, -0x7f7f), (Kind::Int, 0x18081)];
    let whole = [Kind::Long, Kind::Float, Kind::Double].map(|kind| (kind, 0x18081));
    for (kind, expected) in cut.into_iter().chain(whole) {
        for order in [Order::Plain, Order::Ordered, Order::Volatile] {
            let build = |world: &World, b: &mut Builder, x| {
                let (array, index) = (new_array(world, b, kind, 3), b.constant(2));
                let value = if kind.size() < 4 { x } else { b.convert(x, kind) };
                b.push(Op::Memory(Place::Element(kind), Access::Store(order)), &[array, index, value]);
                b.push(Op::Poll, &[]);
                let offset = b.constant(i64::from(abi::object::elements_offset(kind) + 2 * kind.size()));
                b.push(Op::Memory(Place::Raw(kind), Access::Load(order)), &[array, offset])
            };
            check(build, &[(0x18081, Ok(expected)), (5, Ok(5))]);
        }
    }
}

#[test]
fn a_raw_store_is_seen_by_a_later_field_load() {
    let build = |world: &World, b: &mut Builder, x| {
        let one = b.constant(1);
        let node = world.new_node(b, world.node, one);
        let offset = b.constant(i64::from(world.classes.field(world.value).offset));
        b.push(Op::Memory(Place::Raw(Kind::Int), Access::Store(Order::Plain)), &[node, offset, x]);
        b.push(Op::Fence(Order::Volatile), &[]);
        b.load(world.value, &[node])
    };
    check(build, &[(7, Ok(7))]);
}

#[test]
fn atomic_updates_give_the_old_value() {
    for (access, after) in
        [(Access::Exchange, [9, 9]), (Access::Add, [14, 15]), (Access::CompareExchange, [9, 6])]
    {
        let build = |world: &World, b: &mut Builder, x| {
            let (node, five, nine) = (world.new_node(b, world.node, x), b.constant(5), b.constant(9));
            let args =
                if access == Access::CompareExchange { vec![node, five, nine] } else { vec![node, nine] };
            let old = b.push(Op::Memory(Place::Field(world.value), access), &args);
            let (hundred, new) = (b.constant(100), b.load(world.value, &[node]));
            let old = b.binary(BinaryOp::Mul, old, hundred);
            b.binary(BinaryOp::Add, old, new)
        };
        check(build, &[(5, Ok(500 + after[0])), (6, Ok(600 + after[1]))]);
    }
}

#[test]
fn every_write_of_a_reference_into_an_array_marks_its_card() {
    for access in [
        Access::Store(Order::Plain),
        Access::Store(Order::Volatile),
        Access::Exchange,
        Access::CompareExchange,
    ] {
        let build = |world: &World, b: &mut Builder, x| {
            let (array, index) = (new_array(world, b, Kind::Reference, 300), b.constant(299));
            let mut args = vec![array, index];
            args.extend((access == Access::CompareExchange).then(|| b.constant(Constant::Null)));
            args.push(world.new_node(b, world.node, x));
            b.push(Op::Memory(Place::Element(Kind::Reference), access), &args);
            b.push(Op::Poll, &[]);
            let node = b.push(
                Op::Memory(Place::Element(Kind::Reference), Access::Load(Order::Plain)),
                &[array, index],
            );
            b.load(world.value, &[node])
        };
        check(build, &[(3, Ok(3)), (4, Ok(4))]);
    }
}

#[test]
fn arrays_have_their_lengths_checked() {
    let build = |world: &World, b: &mut Builder, length| {
        b.check(Check::ArraySize, &[length]);
        let model = new_array(world, b, Kind::Short, 0);
        let array = b.push(Op::NewArrayLike, &[model, length]);
        b.push(Op::Poll, &[]);
        let (index, length) = (b.constant(1), b.push(Op::Length, &[array]));
        b.check(Check::Bounds, &[index, length]);
        length
    };
    check(
        build,
        &[
            (-1, Err(Helper::NegativeArraySize)),
            (1, Err(Helper::IndexOutOfBounds)),
            (2, Ok(2)),
            (999, Ok(999)),
        ],
    );
}

#[test]
fn type_tests_tell_null_classes_and_subclasses_apart() {
    let build = |world: &World, b: &mut Builder, choice| {
        let object = choose_object(world, b, choice);
        [world.object, world.node, world.leaf].into_iter().fold(b.constant(0), |bits, class| {
            let (doubled, passes) =
                (b.binary(BinaryOp::Add, bits, bits), b.push(Op::InstanceOf(class), &[object]));
            b.binary(BinaryOp::Add, doubled, passes)
        })
    };
    check(build, &[(0, Ok(0)), (1, Ok(0b110)), (2, Ok(0b111)), (3, Ok(0b100))]);

    for exact in [false, true] {
        let build = |world: &World, b: &mut Builder, choice| {
            let (object, array) = (choose_object(world, b, choice), new_array(world, b, Kind::Reference, 1));
            b.graph.nodes[array].stamp.exact = exact;
            b.check(Check::Store, &[array, object]);
            b.check(Check::NotNull, &[object]);
            let (class, leaf) = (b.push(Op::ClassOf, &[object]), b.constant(Constant::Class(world.leaf)));
            b.push(Op::IsSubtype, &[class, leaf])
        };
        check(build, &[(0, Err(Helper::NullPointer)), (1, Ok(0)), (2, Ok(1)), (3, Err(Helper::ArrayStore))]);
    }
}

#[test]
fn a_class_is_initialized_once() {
    let build = |world: &World, b: &mut Builder, x| {
        let node = world.new_node(b, world.node, x);
        b.push(Op::Initialize(world.node), &[]);
        let (count, x) = (b.load(world.counter, &[]), b.load(world.value, &[node]));
        b.binary(BinaryOp::Add, count, x)
    };
    check(build, &[(10, Ok(11)), (20, Ok(21))]);
}

#[test]
fn a_store_before_a_failing_check_is_not_dead() {
    let build = |world: &World, b: &mut Builder, x| {
        let (before, one, two) = (b.load(world.counter, &[]), b.constant(1), b.constant(2));
        b.store(world.counter, &[one]);
        b.check(Check::NotZero, &[x]);
        b.store(world.counter, &[two]);
        before
    };
    check(build, &[(0, Err(Helper::DivisionByZero)), (1, Ok(1)), (1, Ok(2))]);
}

#[test]
fn a_virtual_call_follows_the_receivers_table() {
    let mut world = World::new();
    let [main, for_node, for_leaf] =
        ["(I)I", "(LNode;)I", "(LNode;)I"].map(|descriptor| world.declare(descriptor));
    let mut graphs = Vec::from([(for_node, 10), (for_leaf, 20)].map(|(method, result)| {
        let mut b = world.builder(method);
        let result = b.constant(Constant::Int(result));
        b.finish(Some(result))
    }));
    let mut b = world.builder(main);
    let choice = b.parameters()[0];
    let receiver = choose_object(&world, &mut b, choice);
    let result = b.call_virtual(for_node, &[receiver]);
    graphs.push(b.finish(Some(result)));

    let mut machine = Machine::load(&world, &graphs, Machine::DEFAULT);
    machine.set_dispatch(world.node, for_node, for_node);
    machine.set_dispatch(world.leaf, for_node, for_leaf);
    assert_eq!([1, 2].map(|choice| machine.run(main, [choice, 0]).unwrap()[0] as i32), [10, 20]);
}

#[test]
fn endless_recursion_overflows_the_stack() {
    let mut world = World::new();
    let method = world.declare("()V");
    let mut b = world.builder(method);
    b.call(method, &[]);
    let mut machine = Machine::load(&world, &[b.finish(None)], Machine::DEFAULT);
    machine.thread.stack_limit = &raw const method as u64 - 20_000;
    assert_eq!(machine.run(method, [0, 0]), Err(OVERFLOW));
}

#[test]
fn checks_on_one_line_share_a_site_and_unchecked_methods_have_no_stack_test() {
    let mut world = World::new();
    let method = world.declare("(LNode;LNode;)V");
    world.classes.method_mut(method).hints = Hints::UNCHECKED;
    let mut b = world.builder(method);
    let nodes = b.parameters();
    nodes.iter().for_each(|&node| b.check(Check::NotNull, &[node]));
    b.state = None;
    b.call(method, &nodes);
    b.push(Op::KeepAlive, &nodes[..1]);

    let code = Compiler::new(abi::platform::CpuLevel::X86V3, Goal::Speed)
        .compile(&b.finish(None), &world, &mut Workspace::default())
        .unwrap();
    let sites: Vec<_> = code.sites.iter().map(|site| (site.frame.is_some(), site.stack_map.len())).collect();
    assert_eq!(sites, [(false, 1), (true, 0)]);
}
