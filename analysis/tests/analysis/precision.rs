//! What the analysis must be able to prove about code.

use crate::world::{OBJECT, World, operations, when};
use analysis::Limits;
use ir::{Access, Check, Condition, Constant, Edge, Exit, Op, Order, Place};
use model::{ClassId, Classes, Flags, Hints, Kind, MethodId};

/// `Base` and two subclasses, each with its own `run`.
pub fn family(world: &mut World) -> [(ClassId, MethodId); 3] {
    let base = world.runnable("Base", world.object_class());
    [base, world.runnable("Left", base.0), world.runnable("Right", base.0)]
}

/// A `main` that passes an instance of each class to `callee`.
fn pass_each(world: &mut World, classes: &[ClassId], callee: MethodId) -> MethodId {
    world.function("main", "()V", |builder, _| {
        for &class in classes {
            let object = builder.push(Op::New(class), &[]);
            builder.call(callee, &[object]);
        }
        None
    })
}

#[test]
fn a_call_is_bound_to_the_class_that_flows_there() {
    let mut world = World::new();
    let [(base, run), (left, left_run), (right, right_run)] = family(&mut world);
    let [used, unused] = ["used", "unused"].map(|name| world.add_field(base, name, "LBase;", Flags::PUBLIC));
    let main = world.function("main", "()V", |builder, _| {
        let [left, right] = [left, right].map(|class| builder.push(Op::New(class), &[]));
        builder.store(used, &[right, left]);
        builder.store(unused, &[left, right]);
        let receiver = builder.load(used, &[left]);
        builder.check(Check::NotNull, &[receiver]);
        Some(builder.call_virtual(run, &[receiver]))
    });
    let results = world.analyze(main);
    assert!(!results.methods().contains(&right_run));
    assert!(results.is_read(used) && !results.is_read(unused));
    let operations = operations(&results, main);
    assert!(operations.contains(&Op::Call(left_run)));
    assert!(
        !operations.iter().any(|op| matches!(op, Op::Memory(Place::Field(field), _) if *field == unused))
    );
    let cause = results.first_cause(left_run);
    assert!(
        matches!(cause, Some(analysis::Cause::Dispatch { caller, receiver, .. }) if (caller, receiver) == (main, left))
    );
}

#[test]
fn an_unsaturated_call_lists_its_receivers_and_loses_its_checks() {
    let mut world = World::new();
    let [(base, run), (left, _), (right, _)] = family(&mut world);
    let callee = world.function("callee", &format!("({OBJECT})V"), |builder, parameters| {
        builder.check(Check::NotNull, parameters);
        builder.check(Check::Cast(base), parameters);
        Some(builder.call_virtual(run, parameters))
    });
    let main = pass_each(&mut world, &[left, right], callee);
    let results = world.analyze(main);
    assert_eq!(
        operations(&results, callee),
        [Op::CallVirtual { method: run, receivers: Some([left, right].into()) }]
    );
    assert_eq!(results.methods().len(), 4, "no helper is needed");
}

#[test]
fn a_type_test_filters_its_branch() {
    let mut world = World::new();
    let [(_, run), (left, left_run), (right, right_run)] = family(&mut world);
    let callee = world.function("callee", "(LBase;)V", |builder, parameters| {
        let is_left = builder.push(Op::InstanceOf(left), parameters);
        let zero = builder.constant(0);
        let is_other = builder.compare(Condition::Eq, is_left, zero);
        when(builder, is_other, |builder| _ = builder.call_virtual(run, parameters));
        None
    });
    let main = pass_each(&mut world, &[left, right], callee);
    let results = world.analyze(main);
    assert!(results.methods().contains(&right_run) && !results.methods().contains(&left_run));
}

#[test]
fn a_saturated_flow_stands_for_the_classes_in_its_pool() {
    for (saturation, is_pooled) in [(1, true), (1, false), (2, true)] {
        let mut world = World::new();
        let [(base, run), (left, _), (right, _)] = family(&mut world);
        let (aside, aside_run) = world.runnable("Aside", base);
        let (absent, absent_run) = world.runnable("Absent", base);
        let probe = world.probe("probe");
        let other = world.function("other", &format!("({OBJECT})V"), |_, _| None);
        let callee = world.function("callee", &format!("({OBJECT})V"), |builder, parameters| {
            let is_absent = builder.push(Op::InstanceOf(absent), parameters);
            when(builder, is_absent, |builder| _ = builder.call(probe, &[]));
            builder.call_virtual(run, parameters);
            for class in [aside, if is_pooled { left } else { aside }] {
                let object = builder.push(Op::New(class), &[]);
                builder.call(other, &[object]);
            }
            None
        });
        let main = pass_each(&mut world, &[left, right], callee);
        let results = world.analyze_with(main, &Limits { saturation, ..Limits::default() });
        assert_eq!(results.methods().contains(&aside_run), saturation == 1 && is_pooled);
        assert!(!results.methods().contains(&absent_run) && !results.methods().contains(&probe));
        assert!(!results.classes().contains(&absent));
    }
}

#[test]
fn constants_decide_branches_across_calls_and_fields() {
    let mut world = World::new();
    let flag = world.global("neverSet", "Z");
    let [behind_flag, behind_large, behind_small] = ["flag", "large", "small"].map(|name| world.probe(name));
    let callee = world.function("callee", "(I)V", |builder, parameters| {
        let is_set = builder.load(flag, &[]);
        when(builder, is_set, |builder| _ = builder.call(behind_flag, &[]));
        let ten = builder.constant(10);
        for (x, y, probe) in [(ten, parameters[0], behind_large), (parameters[0], ten, behind_small)] {
            let is_less = builder.compare(Condition::Lt, x, y);
            when(builder, is_less, |builder| _ = builder.call(probe, &[]));
        }
        None
    });
    let main = world.function("main", "()V", |builder, _| {
        let three = builder.constant(3);
        Some(builder.call(callee, &[three]))
    });
    let results = world.analyze(main);
    assert_eq!(results.methods(), [main, callee, behind_small]);
    assert_eq!(operations(&results, callee), [Op::Call(behind_small)]);
}

#[test]
fn code_after_a_call_that_never_returns_is_dead() {
    let mut world = World::new();
    let probe = world.probe("probe");
    let spin = world.function("spin", "()V", |builder, _| {
        let head = builder.new_block();
        builder.jump(head, &[]);
        builder.block = head;
        builder.exit(Exit::Jump(Edge::new(head, &[])));
        builder.block = builder.new_block();
        None
    });
    let main = world.function("main", "()V", |builder, _| {
        builder.call(spin, &[]);
        Some(builder.call(probe, &[]))
    });
    let results = world.analyze(main);
    assert_eq!(results.methods(), [main, spin]);
    assert_eq!(operations(&results, main), [Op::Call(spin)]);
}

#[test]
fn inlining_keeps_the_callers_of_a_tiny_method_apart() {
    for (hints, is_inlined) in [(Hints::empty(), true), (Hints::DONT_INLINE, false)] {
        let mut world = World::new();
        let [(_, run), (left, _), (right, right_run)] = family(&mut world);
        let identity = world.function("identity", "(LBase;)LBase;", |_, parameters| Some(parameters[0]));
        world.hint_method(identity, hints);
        let main = world.function("main", "()V", |builder, _| {
            let [_, left] = [right, left].map(|class| {
                let object = builder.push(Op::New(class), &[]);
                builder.call(identity, &[object])
            });
            Some(builder.call_virtual(run, &[left]))
        });
        let results = world.analyze(main);
        assert_eq!(results.methods().contains(&identity), !is_inlined);
        assert_eq!(results.methods().contains(&right_run), !is_inlined);
    }
}

#[test]
fn a_watched_call_is_reported_with_its_constant_arguments() {
    let mut world = World::new();
    let lookup = world.function("lookup", "(II)V", |_, _| None);
    world.hint_method(lookup, Hints::FORCE_INLINE);
    world.watched.push(lookup);
    let wrapper =
        world.function("wrapper", "(II)V", |builder, parameters| Some(builder.call(lookup, parameters)));
    let main = world.function("main", "(I)V", |builder, parameters| {
        let seven = builder.constant(7);
        Some(builder.call(wrapper, &[seven, parameters[0]]))
    });
    world.analyze(main);
    assert_eq!(world.observed, [(wrapper, vec![Some(Constant::Int(7)), None])]);
}

#[test]
fn copied_elements_reach_the_target_arrays_class_alone() {
    let mut world = World::new();
    let [(base, run), (left, left_run), (right, right_run)] = family(&mut world);
    let [objects, lefts, bases] = [world.object_class(), left, base].map(|class| world.array_of(class));
    let main = world.function("main", "()V", |builder, _| {
        let [zero, one] = [0, 1].map(|value| builder.constant(value));
        let [source, target, aside] =
            [lefts, objects, bases].map(|class| builder.push(Op::NewArray(class), &[one]));
        let element = Place::Element(Kind::Reference);
        for (array, class) in [(source, left), (aside, right)] {
            let object = builder.push(Op::New(class), &[]);
            builder.push(Op::Memory(element, Access::Store(Order::Plain)), &[array, zero, object]);
        }
        builder.push(Op::ArrayCopy, &[source, zero, target, zero, one]);
        let copy = builder.push(Op::Clone, &[target]);
        let receiver = builder.push(Op::Memory(element, Access::Load(Order::Plain)), &[copy, zero]);
        Some(builder.call_virtual(run, &[receiver]))
    });
    let results = world.analyze(main);
    assert!(results.methods().contains(&left_run) && !results.methods().contains(&right_run));
}

#[test]
fn a_raw_store_reaches_elements_and_so_does_a_raw_load() {
    for (place, position) in [(Place::Element(Kind::Reference), 0), (Place::Raw(Kind::Reference), 1)] {
        let mut world = World::new();
        let [(base, run), (left, left_run), (right, right_run)] = family(&mut world);
        let bases = world.array_of(base);
        let main = world.function("main", "(IJ)V", |builder, parameters| {
            let array = builder.push(Op::NewArray(bases), &parameters[..1]);
            let [stored, other] = [left, right].map(|class| builder.push(Op::New(class), &[]));
            builder.push(Op::KeepAlive, &[other]);
            let store = Op::Memory(Place::Raw(Kind::Reference), Access::Store(Order::Plain));
            builder.push(store, &[array, parameters[1], stored]);
            let load = Op::Memory(place, Access::Load(Order::Plain));
            let receiver = builder.push(load, &[array, parameters[position]]);
            Some(builder.call_virtual(run, &[receiver]))
        });
        let results = world.analyze(main);
        assert!(results.methods().contains(&left_run));
        assert!(!results.methods().contains(&right_run));
    }
}

#[test]
fn a_switch_on_a_constant_takes_one_edge() {
    for (argument, taken) in [(2, 0), (5, 1), (3, 2)] {
        let mut world = World::new();
        let probes = ["two", "five", "other"].map(|name| world.probe(name));
        let callee = world.function("callee", "(I)V", |builder, parameters| {
            let blocks = probes.map(|_| builder.new_block());
            let edges = blocks.map(|block| Edge::new(block, &[])).into();
            builder.exit(Exit::Switch { value: parameters[0], keys: [2, 5].into(), edges });
            let after = builder.new_block();
            for (block, probe) in blocks.into_iter().zip(probes) {
                builder.block = block;
                builder.call(probe, &[]);
                builder.jump(after, &[]);
            }
            builder.block = after;
            None
        });
        let main = world.function("main", "()V", |builder, _| {
            let argument = builder.constant(argument);
            Some(builder.call(callee, &[argument]))
        });
        assert_eq!(world.analyze(main).methods(), [main, callee, probes[taken]]);
    }
}
