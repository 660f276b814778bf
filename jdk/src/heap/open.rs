//! Applies each open operation to the classes that have come into use since the analysis last asked.

use super::inference::Open;
use super::{BootedHeap, exposure};
use model::{ClassId, Classes};

impl BootedHeap<'_> {
    pub(super) fn apply_open_operations(&mut self) {
        self.follow_clues();
        let world = self.world;
        for class in self.newly_used_by_application(Open::Members) {
            for literal in world.class_literals(class).into_iter().flatten() {
                world.knowledge().inference.note_literal(literal);
            }
        }
        if world.knowledge().inference.is_open(Open::Generics) {
            let knowledge = &mut *world.knowledge();
            for signature in knowledge.signatures.drain(..) {
                let named =
                    exposure::classes_in(world, &String::from_utf16_lossy(world.classes.text(signature)));
                named.into_iter().for_each(|class| knowledge.inference.make_findable(class));
            }
        }
        for class in self.newly_used_by_application(Open::Services) {
            world
                .class_literals(class)
                .into_iter()
                .flatten()
                .for_each(|service| self.include_listed_providers(service));
        }
        self.newly_used_by_application(Open::Proxies)
            .into_iter()
            .for_each(|class| self.include_proxies_named_in(class));
        self.newly_used(Open::Serialization)
            .into_iter()
            .for_each(|class| self.include_serializables_of(class));
        if self.world.knowledge().inference.is_open(Open::Annotations) {
            self.include_annotation_types();
        }
    }

    pub(super) fn newly_used_by_application(&mut self, operation: Open) -> Vec<ClassId> {
        self.newly_used(operation)
            .into_iter()
            .filter(|&class| !self.world.classes.class(class).is_jdk())
            .collect()
    }

    /// If the operation is open, the classes that it has not been applied to yet.
    fn newly_used(&mut self, operation: Open) -> Vec<ClassId> {
        if !self.world.knowledge().inference.is_open(operation) {
            return Vec::new();
        }
        self.used[self.applied.insert(operation, self.used.len()).unwrap_or_default()..].to_vec()
    }
}
