//! Type tests and dispatch tables, on random hierarchies.

use crate::dispatch::{Dispatch, Selectors};
use crate::hierarchy::Hierarchy;
use crate::type_tests::TypeTests;
use cranelift_entity::EntityRef;
use ir::Sample;
use model::{ClassId, Classes, Flags, MethodId};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

/// Each step declares an interface, a class or an array class, from types that are already there.
fn declare(steps: &[(u8, Index, Vec<Index>)]) -> Sample {
    let mut declared = Sample::default();
    let object = declared.object_class();
    let serializable = declared.add_class("Serializable", object, &[], Flags::INTERFACE);
    let mut components = vec![object, serializable, declared.find_type("I").unwrap()];
    let (mut classes, mut interfaces) = (vec![object], vec![serializable]);
    for (number, (choice, parent, implemented)) in steps.iter().enumerate() {
        let implemented = Vec::from_iter(implemented.iter().map(|index| *index.get(&interfaces)));
        let name = format!("C{number}");
        let class = if *choice == 0 {
            let array = declared.array_of(components.swap_remove(parent.index(components.len())));
            declared.class_mut(array).interfaces = [serializable].into();
            array
        } else if *choice == 1 {
            *interfaces.push_mut(declared.add_class(&name, object, &implemented, Flags::INTERFACE))
        } else {
            *classes.push_mut(declared.add_class(&name, *parent.get(&classes), &implemented, Flags::empty()))
        };
        components.push(class);
    }
    declared
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn type_tests_accept_exactly_the_subtypes(
        steps in vec((0..3u8, any::<Index>(), vec(any::<Index>(), 0..3)), 0..40),
        left_out in vec(0..55usize, 0..10),
    ) {
        let declared = declare(&steps);
        let classes: Vec<_> = declared.all_classes().filter(|class| !left_out.contains(&class.index())).collect();
        let hierarchy = Hierarchy::new(&declared, &classes);
        let numbering = TypeTests::number(&hierarchy, &classes).unwrap();
        for (&supertype, test) in classes.iter().zip(&numbering.tests) {
            let expected: Vec<_> = classes.iter().copied().filter(|&class| declared.is_subtype(class, supertype)).collect();
            let values = classes.iter().zip(&numbering.slots[usize::from(test.slot)]);
            let accepted: Vec<_> = values.filter(|(_, value)| test.accepts(**value)).map(|(&class, _)| class).collect();
            prop_assert_eq!(&accepted, &expected);
            prop_assert_eq!(hierarchy.instances(supertype), expected);
        }
    }

    #[test]
    fn dispatch_tables_hold_every_selected_target(methods in vec(vec((0..12usize, 0..4usize), 0..8), 0..30)) {
        let selected = |targets: &Vec<_>| {
            targets.iter().map(|&(class, target)| (ClassId::new(class), MethodId::new(target))).collect()
        };
        let selectors: Selectors = (0..).map(MethodId::new).zip(methods.iter().map(selected)).collect();
        let dispatch = Dispatch::colour(&selectors);
        for (&method, targets) in &selectors {
            for (&class, &target) in targets {
                prop_assert_eq!(dispatch.table(class)[dispatch.index(method) as usize], Some(target));
            }
        }
    }
}

#[test]
fn methods_that_never_disagree_share_an_index() {
    let selector = |method, class, target| {
        (MethodId::new(method), [(ClassId::new(class), MethodId::new(target))].into_iter().collect())
    };
    let selectors: Selectors =
        [selector(0, 0, 10), selector(1, 1, 11), selector(2, 0, 10), selector(3, 0, 12)]
            .into_iter()
            .collect();
    let dispatch = Dispatch::colour(&selectors);
    assert_eq!(Vec::from_iter(selectors.keys().map(|&method| dispatch.index(method))), [0, 0, 0, 1]);
}
