//! The program as simplification may see it after the fixed point: nothing new can come into a graph.

use crate::causes::ReadCause;
use crate::solver::Solver;
use crate::{Host, Key};
use ir::{Constant, Constants, Graph, Helper, Initialization, Program};
use model::{ClassId, Classes, FieldId, MethodId, OrderedMap};
use std::sync::Arc;

/// It lacks [`Program::specialize`], whose code has not been analyzed, and folds only fields that were scanned.
pub struct ClosedWorld<'a> {
    host: &'a dyn Host,
    reads: &'a OrderedMap<FieldId, ReadCause>,
}

impl<'a> ClosedWorld<'a> {
    pub fn of(solver: &'a Solver) -> ClosedWorld<'a> {
        ClosedWorld { host: solver.host, reads: &solver.causes.reads }
    }

    pub fn simplify(&self, graph: &mut Graph, key: Key) {
        let unfolded = deopt::Unfolded { constants: self, annotations: self.host.annotations() };
        let constants: &dyn Constants = if key == Key::RuntimeCompiled { &unfolded } else { self };
        optimize::simplify(graph, optimize::Context { program: self, constants });
    }
}

impl Program for ClosedWorld<'_> {
    fn classes(&self) -> &dyn Classes {
        self.host.program().classes()
    }

    fn graph(&self, method: MethodId) -> Arc<Graph> {
        self.host.program().graph(method)
    }

    fn dispatch(&self, receiver: ClassId, method: MethodId) -> Option<MethodId> {
        self.host.program().dispatch(receiver, method)
    }

    fn helper(&self, helper: Helper) -> MethodId {
        self.host.program().helper(helper)
    }
}

impl Constants for ClosedWorld<'_> {
    fn class_of(&self, object: Constant) -> ClassId {
        self.host.constants().class_of(object)
    }

    fn initialization(&self, class: ClassId) -> Initialization {
        self.host.constants().initialization(class)
    }

    fn static_value(&self, field: FieldId) -> Option<Constant> {
        self.reads.get(&field).and_then(|_| self.host.constants().static_value(field))
    }

    fn field_value(&self, object: Constant, field: FieldId) -> Option<Constant> {
        self.reads.get(&field).and_then(|_| self.host.constants().field_value(object, field))
    }

    fn element_value(&self, array: Constant, index: i32) -> Option<Constant> {
        self.host.constants().element_value(array, index)
    }

    fn length(&self, array: Constant) -> Option<i32> {
        self.host.constants().length(array)
    }
}
