//! Orders code, hubs and objects by the names of the classes that they belong to.
//!
//! A run uses a few packages much and most not at all. The kernel maps 64 KiB of a file at each fault, so what is used
//! together should lie together. The order in which the build met things would scatter it.

use crate::trace::{Cause, Traced};
use model::{ClassId, Classes, MethodId, OrderedSet};
use rayon::prelude::*;

pub struct Order<'a> {
    classes: &'a dyn Classes,
    pub sorted: OrderedSet<ClassId>,
}

impl<'a> Order<'a> {
    pub fn new(classes: &'a dyn Classes, all: OrderedSet<ClassId>) -> Order<'a> {
        let mut sorted = Vec::from_iter(all);
        sorted.par_sort_by_key(|&class| &classes.class(class).name);
        Order { classes, sorted: sorted.into_iter().collect() }
    }

    pub fn of_method(&self, method: MethodId) -> usize {
        self.of_class(self.classes.method(method).class)
    }

    /// One for each traced object: the place of its root's class, and then that root.
    pub fn of_objects(&self, traced: &Traced) -> Vec<(usize, usize)> {
        let mut places = Vec::with_capacity(traced.objects.len());
        for (index, &cause) in traced.objects.values().enumerate() {
            places.push(match cause {
                Cause::Cell(field) => (self.of_class(self.classes.field(field).class), index),
                Cause::Mirror(class) => (self.of_class(class), index),
                Cause::Code(method) => (self.of_method(method), index),
                Cause::Field(holder, _) | Cause::Element(holder, _) => {
                    places[traced.objects.get_index_of(&holder).expect("holders are traced first")]
                }
            });
        }
        places
    }

    fn of_class(&self, class: ClassId) -> usize {
        self.sorted.get_index_of(&class).unwrap_or(self.sorted.len())
    }
}
