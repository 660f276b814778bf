//! The image heap, and the decisions about class initializers.

use crate::precision::family;
use crate::world::{OBJECT, World, operations, when};
use ir::{Access, Check, Condition, Constant, Initialization, Op, Order, Place};
use model::{FieldId, Flags, Hints, Kind, MethodId};

/// A `main` that calls `run` on a field of a constant.
fn run_field(world: &mut World, holder: Constant, field: FieldId, run: MethodId) -> MethodId {
    world.function("main", "()V", |builder, _| {
        let holder = builder.constant(holder);
        let receiver = builder.load(field, &[holder]);
        builder.check(Check::NotNull, &[receiver]);
        Some(builder.call_virtual(run, &[receiver]))
    })
}

#[test]
fn objects_are_scanned_only_through_fields_that_are_read() {
    let mut world = World::new();
    let [(base, run), (left, left_run), (right, _)] = family(&mut world);
    let [read, unread] = ["read", "unread"].map(|name| world.add_field(base, name, "LBase;", Flags::PUBLIC));
    let fields = [(read, world.heap.add(left, &[], &[])), (unread, world.heap.add(right, &[], &[]))];
    let holder = world.heap.add(base, &fields, &[]);
    let main = run_field(&mut world, holder, read, run);
    let results = world.analyze(main);
    assert!(results.methods().contains(&left_run));
    assert!(!results.instantiated().contains(&right));
    let explainer = analysis::Explainer::new(&results, &*world);
    assert_eq!(
        explainer.lines(&explainer.instance(left).unwrap()),
        [
            "entry      Main.main()V",
            "object     Base, a constant in Main.main()V",
            "object     Left in Base.read",
        ]
    );
}

#[test]
fn an_object_that_changes_is_scanned_again() {
    let mut world = World::new();
    let [(base, run), (left, left_run), _] = family(&mut world);
    let cache = world.add_field(base, "cache", "LBase;", Flags::PUBLIC);
    let holder @ Constant::Object(id) = world.heap.add(base, &[], &[]) else { unreachable!() };
    world.late_write = Some((id, cache, world.heap.add(left, &[], &[])));
    let main = run_field(&mut world, holder, cache, run);
    assert!(world.analyze(main).methods().contains(&left_run));
}

#[test]
fn a_reset_field_starts_as_null() {
    let mut world = World::new();
    let [(base, run), (left, _), _] = family(&mut world);
    let cache = world.add_field(base, "cache", "LBase;", Flags::PUBLIC);
    world.hint_field(cache, Hints::RESET);
    let stale = world.heap.add(left, &[], &[]);
    let holder = world.heap.add(base, &[(cache, stale)], &[]);
    let main = run_field(&mut world, holder, cache, run);
    let results = world.analyze(main);
    assert!(!results.instantiated().contains(&left));
    assert!(operations(&results, main).contains(&Op::Check(Check::NotNull)));
}

#[test]
fn a_mutable_field_holds_what_is_stored_and_an_open_one_anything() {
    for (hints, is_open) in [(Hints::MUTABLE, false), (Hints::RUN_TIME_STATE, false), (Hints::empty(), true)]
    {
        let mut world = World::new();
        let flag = world.global("flag", "Z");
        world.hint_field(flag, hints);
        world.open_fields.extend(is_open.then_some(flag));
        let probe = world.probe("probe");
        let main = world.function("main", "()V", |builder, _| {
            let is_set = builder.load(flag, &[]);
            when(builder, is_set, |builder| _ = builder.call(probe, &[]));
            None
        });
        assert_eq!(world.analyze(main).methods().contains(&probe), is_open);
    }
}

#[test]
fn an_exposed_field_is_read_only_by_a_raw_load_from_its_class() {
    for is_accessed in [false, true] {
        let mut world = World::new();
        let [(base, run), (left, left_run), (right, _)] = family(&mut world);
        let exposed = world.add_field(base, "exposed", OBJECT, Flags::empty());
        world.open_fields.push(exposed);
        let hidden = world.heap.add(left, &[], &[]);
        let holder = world.heap.add(right, &[(exposed, hidden)], &[]);
        let object = world.object_class();
        let main = world.function("main", "(J)V", |builder, parameters| {
            let candidates = [builder.push(Op::New(object), &[]), builder.constant(holder)];
            builder.push(Op::KeepAlive, &candidates[1..]);
            let load = Op::Memory(Place::Raw(Kind::Reference), Access::Load(Order::Plain));
            let receiver = builder.push(load, &[candidates[usize::from(is_accessed)], parameters[0]]);
            Some(builder.call_virtual(run, &[receiver]))
        });
        let results = world.analyze(main);
        assert_eq!(
            (results.is_read(exposed), results.methods().contains(&left_run)),
            (is_accessed, is_accessed)
        );
    }
}

#[test]
fn an_unread_field_stays_if_a_reference_could_tell() {
    for has_references in [false, true] {
        let mut world = World::new();
        let object = world.object_class();
        let reference = world.subclass("java/lang/ref/Reference", object);
        let anchor = world.global("anchor", OBJECT);
        let main = world.function("main", "()V", |builder, _| {
            let kept = builder.push(Op::New(if has_references { reference } else { object }), &[]);
            builder.store(anchor, &[kept]);
            None
        });
        let results = world.analyze(main);
        let is_store = |op: &Op| matches!(op, Op::Memory(Place::Static(_), Access::Store(_)));
        assert_eq!(operations(&results, main).iter().any(is_store), has_references);
        assert!(!results.is_read(anchor));
    }
}

#[test]
fn only_classes_in_live_code_are_decided() {
    let mut world = World::new();
    let [(live, _), (dead, _), (lazy, _)] = family(&mut world);
    let flag = world.add_field(live, "flag", "Z", Flags::STATIC | Flags::FINAL);
    let initializer = world.probe("initializeLazy");
    world.outcomes.extend([live, dead].map(|class| (class, Initialization::Done)));
    world.outcomes.insert(lazy, Initialization::AtRunTime(initializer));
    let main = world.function("main", "()V", |builder, _| {
        builder.push(Op::Initialize(live), &[]);
        let is_set = builder.load(flag, &[]);
        when(builder, is_set, |builder| _ = builder.push(Op::Initialize(dead), &[]));
        Some(builder.push(Op::Initialize(lazy), &[]))
    });
    let results = world.analyze(main);
    assert_eq!(world.decided, [live, lazy]);
    assert_eq!(results.methods(), [main, initializer]);
    assert_eq!(operations(&results, main), [Op::Initialize(lazy)]);
    assert!(results.classes().contains(&lazy) && !results.classes().contains(&dead));
}

#[test]
fn a_decision_lets_a_constant_handle_collapse_before_its_code_is_reached() {
    let mut world = World::new();
    let [(base, run), (left, left_run), _] = family(&mut world);
    world.hint_method(left_run, Hints::FORCE_INLINE);
    let holders = (0..6).map(|index| {
        let class = world.subclass(&format!("Holder{index}"), base);
        let field = world.add_field(class, "HANDLE", "LBase;", Flags::STATIC | Flags::FINAL);
        let handle = world.heap.add(left, &[], &[]);
        world.heap.statics.insert(field, handle);
        world.outcomes.insert(class, Initialization::Done);
        (class, field)
    });
    let holders: Vec<_> = holders.collect();
    let main = world.function("main", "()V", |builder, _| {
        for &(class, field) in &holders {
            builder.push(Op::Initialize(class), &[]);
            let handle = builder.load(field, &[]);
            builder.call_virtual(run, &[handle]);
        }
        None
    });
    let results = world.analyze(main);
    assert_eq!(results.methods(), [main]);
    assert!(!results.instantiated().contains(&left));
}

#[test]
fn a_callee_learns_of_other_receivers_of_a_constants_class() {
    let mut world = World::new();
    let class = world.subclass("Only", world.object_class());
    let constant = world.heap.add(class, &[], &[]);
    let probe = world.probe("probe");
    let run = world.declare(class, "run", "()V", Flags::PUBLIC);
    world.define(run, |builder, this| {
        let constant = builder.constant(constant);
        let is_other = builder.compare(Condition::Ne, this[0], constant);
        when(builder, is_other, |builder| _ = builder.call(probe, &[]));
        None
    });
    let relay = world.function("relay", "(LOnly;)V", |builder, only| Some(builder.call_virtual(run, only)));
    let main = world.function("main", "()V", |builder, _| {
        let first = builder.constant(constant);
        builder.call(relay, &[first]);
        let second = builder.push(Op::New(class), &[]);
        Some(builder.call(relay, &[second]))
    });
    assert!(world.analyze(main).methods().contains(&probe));
}
