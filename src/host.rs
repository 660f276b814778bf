//! Connects the analysis to the JDK's heap; neither crate knows the other.

use crate::lookahead::Lookahead;
use crate::progress::Progress;
use analysis::Changes;
use ir::{Constant, Constants, Program};
use jdk::{BootedHeap, World};
use model::{ClassId, FieldId, MethodId, ObjectId};

pub struct Host<'a> {
    pub world: &'a World<'a>,
    pub heap: BootedHeap<'a>,
    pub progress: &'a Progress,
    pub lookahead: &'a Lookahead,
}

impl analysis::Host for Host<'_> {
    fn program(&self) -> &dyn Program {
        self.world
    }

    fn constants(&self) -> &dyn Constants {
        &self.heap
    }

    fn annotations(&self) -> &dyn deopt::Annotations {
        self.world
    }

    fn decide(&mut self, class: ClassId) {
        self.heap.decide(class);
    }

    fn materialize(&mut self, object: Constant) -> ObjectId {
        self.heap.materialize(object)
    }

    fn mirrored(&self, object: ObjectId) -> Option<ClassId> {
        self.heap.heap().mirrored(object)
    }

    fn read_field(&mut self, object: ObjectId, field: FieldId) -> Constant {
        self.heap.read_field(object, field)
    }

    fn read_static(&mut self, field: FieldId) -> Constant {
        self.heap.read_static(field)
    }

    fn elements(&mut self, array: ObjectId) -> Vec<Constant> {
        self.heap.heap().elements(array)
    }

    fn watches(&self, method: MethodId) -> bool {
        self.heap.watches(method)
    }

    fn observe(&mut self, caller: MethodId, callee: MethodId, arguments: &[Option<Constant>]) {
        self.heap.observe(caller, callee, arguments);
    }

    fn class_reached(&mut self, class: ClassId) {
        self.heap.class_reached(class);
    }

    fn class_used(&mut self, class: ClassId) {
        self.heap.class_used(class);
    }

    fn class_inlined(&mut self, class: ClassId) {
        self.heap.class_inlined(class);
    }

    fn expect(&self, method: MethodId) {
        self.lookahead.expect(method);
    }

    fn progress(&self, methods: usize) {
        self.progress.count("methods reached", methods, None);
    }

    fn take_changes(&mut self) -> Changes {
        let jdk::Changes { objects, fields, statics, open_fields, classes } = self.heap.take_changes();
        Changes { objects, fields, statics, open_fields, classes }
    }
}

impl optimize::Declarer for Host<'_> {
    fn declare_clone(&self, original: MethodId) -> MethodId {
        self.world.declare_clone(original)
    }

    fn declare_outline(&self, parameters: &[ir::Type]) -> MethodId {
        self.world.declare_outline(parameters)
    }
}
