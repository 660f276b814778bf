//! Type tests and dispatch tables, on random hierarchies.

use super::classes::DeclaredClasses;
use crate::dispatch::{Dispatch, Selectors};
use crate::hierarchy::Hierarchy;
use crate::type_tests::TypeTests;
use cranelift_entity::EntityRef;
use model::{ClassId, Classes, Flags, Kind, MethodId, Shape};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

/// Each step declares an interface, a class or an array class, from types that are already there.
fn declare(steps: &[(u8, Index, Vec<Index>)]) -> DeclaredClasses {
    let mut declared = DeclaredClasses::default();
    let object = declared.add_class("Object", None);
    let serializable = declared.add_class("Serializable", Some(object));
    declared.classes[serializable].flags = Flags::INTERFACE;
    let int = declared.add_class("int", None);
    declared.classes[int].shape = Shape::Primitive(Some(Kind::Int));
    let (mut classes, mut interfaces, mut components) =
        (vec![object], vec![serializable], vec![object, serializable, int]);
    for (choice, parent, implemented) in steps {
        let implemented = implemented.iter().map(|index| *index.get(&interfaces)).collect();
        let class = if *choice == 0 {
            let component = components.swap_remove(parent.index(components.len()));
            let array = declared.add_array(
                component,
                if component == int { Kind::Int } else { Kind::Reference },
                object,
            );
            declared.classes[array].interfaces = [serializable].into();
            array
        } else {
            let is_interface = *choice == 1;
            let class =
                declared.add_class("", Some(if is_interface { object } else { *parent.get(&classes) }));
            declared.classes[class].interfaces = implemented;
            declared.classes[class].flags.set(Flags::INTERFACE, is_interface);
            if is_interface { &mut interfaces } else { &mut classes }.push(class);
            class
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
        left_out in vec(0..43usize, 0..10),
    ) {
        let declared = declare(&steps);
        let classes: Vec<_> = declared.classes.keys().filter(|class| !left_out.contains(&class.index())).collect();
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
