//! Numbers the classes so that any subtype test is one load and one comparison: see [`TypeTest`].

use crate::Error;
use crate::hierarchy::Hierarchy;
use abi::hub::TypeTest;
use model::ClassId;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// Both lists follow the order of the classes.
pub struct TypeTests {
    pub tests: Vec<TypeTest>,
    /// Slot by slot, each class's value.
    pub slots: Vec<Vec<u16>>,
}

impl TypeTests {
    pub fn number(hierarchy: &Hierarchy, classes: &[ClassId]) -> Result<TypeTests, Error> {
        if classes.len() > usize::from(u16::MAX) {
            return Err(Error::TooLarge("classes"));
        }
        let indices: FxHashMap<_, _> = classes.iter().map(|&class| hierarchy.name(class)).zip(0..).collect();
        let mut roots = Vec::new();
        let mut children = vec![Vec::new(); classes.len()];
        let mut implementors = vec![Vec::new(); classes.len()];
        for (index, &class) in classes.iter().enumerate() {
            let mut parent = None;
            for name in hierarchy.supertypes(class) {
                let Some(&supertype): Option<&usize> = indices.get(&name) else { continue };
                if hierarchy.is_interface_like(name) {
                    implementors[supertype].push(index);
                } else if supertype != index {
                    parent = parent.or(Some(supertype));
                }
            }
            parent.map_or(&mut roots, |parent| &mut children[parent]).push(index);
        }
        let mut numbering = TypeTests { tests: vec![TypeTest::default(); classes.len()], slots: Vec::new() };
        numbering.number_tree(roots, &children);
        numbering.colour_interfaces(&implementors);
        Ok(numbering)
    }

    fn number_tree(&mut self, mut pending: Vec<usize>, children: &[Vec<usize>]) {
        let mut preorder = Vec::with_capacity(children.len());
        while let Some(class) = pending.pop() {
            preorder.push(class);
            pending.extend(&children[class]);
        }
        for (start, &class) in preorder.iter().enumerate().rev() {
            let count = 1 + children[class].iter().map(|&child| self.tests[child].count).sum::<u16>();
            self.tests[class] = TypeTest { slot: 0, start: start as u16, count };
        }
        self.slots.push(self.tests.iter().map(|test| test.start).collect());
    }

    /// Gives each interface, the most implemented first, the lowest slot that all its subtypes have free.
    fn colour_interfaces(&mut self, implementors: &[Vec<usize>]) {
        let mut interfaces: Vec<_> =
            (0..implementors.len()).filter(|&i| !implementors[i].is_empty()).collect();
        interfaces.sort_by_key(|&interface| Reverse(implementors[interface].len()));
        for (number, interface) in (1..=u16::MAX).zip(interfaces) {
            let members = &implementors[interface];
            let is_free = |&slot: &usize| members.iter().all(|&member| self.slots[slot][member] == 0);
            let slot = (1..self.slots.len()).find(is_free).unwrap_or_else(|| {
                self.slots.push(vec![0; implementors.len()]);
                self.slots.len() - 1
            });
            members.iter().for_each(|&member| self.slots[slot][member] = number);
            self.tests[interface] = TypeTest { slot: slot as u16, start: number, count: 1 };
        }
    }
}
