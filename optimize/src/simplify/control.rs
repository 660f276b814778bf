//! Folds exits, and learns from the edges and checks that lead to a point.

use super::range::Range;
use super::walk::Walk;
use crate::edit::{EdgeId, Edit, map_exit_uses};
use ir::{Block, Check, Condition, Constant, Exit, Op, Stamp, Type, Value};

/// The largest block that is copied for an edge which decides its branch, in nodes and in edges.
const MAX_THREADED_NODES: usize = 6;
const MAX_THREADED_EDGES: usize = 16;
/// In a hot method, where it may also check, load and store.
const MAX_THREADED_NODES_IF_HOT: usize = 24;

/// The condition that holds where this one does not, and whether its arguments are swapped. Only `Eq` and `Ne`
/// have one for floating point.
pub(super) fn opposite(condition: Condition) -> (Condition, bool) {
    match condition {
        Condition::Eq => (Condition::Ne, false),
        Condition::Ne => (Condition::Eq, false),
        Condition::Lt => (Condition::Le, true),
        Condition::Le => (Condition::Lt, true),
        Condition::Below => (Condition::BelowOrEqual, true),
        Condition::BelowOrEqual => (Condition::Below, true),
    }
}

impl Walk<'_> {
    pub fn visit_exit(&mut self) {
        let mut exit = std::mem::take(&mut self.graph.blocks[self.block].exit);
        map_exit_uses(&mut exit, |value| self.aliases.resolve(value));
        let taken = match &mut exit {
            Exit::Branch { condition, edges } => {
                while let Some((tested, is_negated)) = self.as_test_of_zero(*condition) {
                    *condition = tested;
                    if is_negated {
                        edges.swap(0, 1);
                    }
                }
                let avoided = edges.iter().position(|edge| self.is_dead_end(edge.target));
                self.truth(*condition).map(|holds| usize::from(!holds)).or(avoided.map(|index| 1 - index))
            }
            Exit::Switch { value, keys, .. } => {
                let range = self.known.range(*value);
                let key = range.single().and_then(|key| keys.binary_search(&(key as i32)).ok());
                key.or_else(|| keys.iter().all(|&key| !range.contains(key.into())).then_some(keys.len()))
            }
            Exit::Try { edges: [_, handler] } => {
                let handler = &self.graph.blocks[handler.target];
                (handler.body.is_empty() && handler.exit == Exit::Throw(handler.params[0])).then_some(0)
            }
            _ => None,
        };
        self.graph.blocks[self.block].exit =
            taken.map(|index| Exit::Jump(exit.edges()[index].clone())).unwrap_or(exit);
    }

    /// The `I32` that `condition` compares with zero, and whether it tests for equality.
    fn as_test_of_zero(&self, condition: Value) -> Option<(Value, bool)> {
        let node = &self.graph.nodes[condition];
        let Op::Compare(kind @ (Condition::Eq | Condition::Ne)) = node.op else { return None };
        let is_zero = self.graph.constant(node.args[1]) == Some(Constant::Int(0));
        is_zero.then_some((node.args[0], kind == Condition::Eq))
    }

    fn is_dead_end(&self, block: Block) -> bool {
        let data = &self.graph.blocks[block];
        block != self.block && data.body.is_empty() && data.exit == Exit::Unreachable
    }

    /// Whether an integer is not zero, if that is known.
    pub fn truth(&self, value: Value) -> Option<bool> {
        match self.known.range(value) {
            Range { low: 0, high: 0 } => Some(false),
            range => (!range.contains(0) || self.find(Op::Check(Check::NotZero), &[value]).is_some())
                .then_some(true),
        }
    }

    /// Whether the edge's target does little but branch, and it is known which way after this edge.
    pub fn decides_branch(&self, id: EdgeId) -> bool {
        let edge = self.graph.edge(id);
        let target = &self.graph.blocks[edge.target];
        let (Exit::Branch { condition, .. } | Exit::Switch { value: condition, .. }) = target.exit else {
            return false;
        };
        // A copy of a loop's header would be a second way into the loop.
        let position = |block| self.dominators.position(block);
        let latest = self.dominators.predecessors(edge.target).last();
        let is_hot = self.world.is_hot && !target.cold && !self.graph.blocks[id.0].cold;
        let is_cheap = |op: &Op| op.is_pure() || (is_hot && matches!(op, Op::Check(_) | Op::Memory(..)));
        if target.body.len() > if is_hot { MAX_THREADED_NODES_IF_HOT } else { MAX_THREADED_NODES }
            || target.exit.edges().len() > MAX_THREADED_EDGES
            || latest.is_some_and(|&from| position(from) >= position(edge.target))
            || self.graph.blocks[id.0].exit.is_exceptional(id.1)
            || !target.body.iter().all(|&value| is_cheap(&self.graph.nodes[value].op))
        {
            return false;
        }
        let passed = |value| match target.params.iter().position(|&param| param == value) {
            Some(index) => edge.args[index],
            None => self.aliases.resolve(value),
        };
        let node = &self.graph.nodes[condition];
        match node.op {
            _ if matches!(target.exit, Exit::Switch { .. }) => self.constant(passed(condition)).is_some(),
            Op::Compare(kind) => self.decide(kind, passed(node.args[0]), passed(node.args[1])).is_some(),
            Op::InstanceOf(class) => self.decide_instance_of(passed(node.args[0]), class).is_some(),
            _ => self.truth(passed(condition)).is_some(),
        }
    }

    pub fn learn_from_edge(&mut self, (from, index): EdgeId) {
        let data = &self.graph.blocks[from];
        match &data.exit {
            &Exit::Branch { condition, .. } => self.learn_truth(condition, index == 0),
            Exit::Switch { value, keys, .. } if index < keys.len() => {
                self.known.narrow(*value, Range::exactly(keys[index].into()));
            }
            Exit::Try { .. } if index == 0 => self.learn_from_node(data.body[data.body.len() - 1]),
            _ => {}
        }
    }

    /// Learns what holds once the node has not thrown.
    pub fn learn_from_node(&mut self, value: Value) {
        let node = &self.graph.nodes[value];
        let first = node.args.first().copied().unwrap_or(value);
        match node.op {
            Op::Check(Check::NotNull) | Op::CallVirtual { .. } | Op::Length => self.learn_non_null(first),
            Op::Check(Check::Bounds) => {
                let length = node.args[1];
                self.known.narrow(first, Range::LENGTH);
                self.known.assume_at_most(first, length, -1);
                self.remember(Op::Check(Check::Bounds), &[first, length], value);
            }
            Op::Check(Check::NotZero) => self.learn_not_zero(first),
            Op::Check(Check::ArraySize) | Op::NewArray(_) => self.known.narrow(first, Range::LENGTH),
            Op::Check(Check::Cast(class)) => self.learn_class(first, class),
            Op::Check(Check::Store) | Op::Initialize(_) => {
                self.remember(node.op.clone(), &node.args.clone(), value)
            }
            _ => {}
        }
    }

    fn learn_truth(&mut self, condition: Value, holds: bool) {
        if holds {
            self.learn_not_zero(condition);
        } else {
            self.known.narrow(condition, Range::exactly(0));
        }
        let node = &self.graph.nodes[condition];
        match node.op {
            Op::Compare(kind) => {
                let (x, y) = (node.args[0], node.args[1]);
                match if holds { (kind, false) } else { opposite(kind) } {
                    (kind, _) if self.graph.nodes[x].ty == Some(Type::Ref) => self.learn_identity(kind, x, y),
                    _ if !self.is_integer(x) => {}
                    (kind, false) => self.learn_order(kind, x, y),
                    (kind, true) => self.learn_order(kind, y, x),
                }
            }
            Op::InstanceOf(class) if holds => {
                let object = node.args[0];
                self.learn_non_null(object);
                self.learn_class(object, class);
            }
            _ => {}
        }
    }

    fn learn_not_zero(&mut self, value: Value) {
        self.known.narrow(value, self.known.range(value).without(0));
        if self.known.range(value).contains(0) {
            self.remember(Op::Check(Check::NotZero), &[value], value);
        }
    }

    fn learn_order(&mut self, condition: Condition, x: Value, y: Value) {
        let offset = if matches!(condition, Condition::Lt | Condition::Below) { -1 } else { 0 };
        match condition {
            Condition::Eq => {
                self.known.assume_at_most(x, y, 0);
                self.known.assume_at_most(y, x, 0);
            }
            Condition::Ne => match self.known.range(y).single() {
                Some(0) => self.learn_not_zero(x),
                Some(excluded) => self.known.narrow(x, self.known.range(x).without(excluded)),
                None if self.known.is_at_most(x, y, 0) => self.known.assume_at_most(x, y, -1),
                None => {}
            },
            Condition::Lt | Condition::Le => self.known.assume_at_most(x, y, offset),
            Condition::Below | Condition::BelowOrEqual if self.known.range(y).low >= 0 => {
                self.known.narrow(x, Range::new(0, i64::MAX));
                self.known.assume_at_most(x, y, offset);
            }
            Condition::Below | Condition::BelowOrEqual => {}
        }
    }

    fn learn_identity(&mut self, condition: Condition, x: Value, y: Value) {
        let node = &self.graph.nodes[x];
        match (condition, self.constant(y)) {
            (Condition::Ne, Some(Constant::Null)) => self.learn_non_null(x),
            (Condition::Ne, _) => {}
            (_, Some(Constant::Null)) => self.known.refine(x).is_null = true,
            (_, Some(Constant::Class(class))) if node.op == Op::ClassOf => {
                self.learn_stamp(node.args[0], Stamp::exactly(class));
            }
            _ => self.learn_stamp(x, self.known.stamp(y)),
        }
    }

    fn learn_non_null(&mut self, object: Value) {
        self.learn_stamp(object, Stamp { non_null: true, ..Stamp::default() });
    }

    fn learn_class(&mut self, object: Value, class: model::ClassId) {
        self.learn_stamp(object, self.world.sharpen(Stamp::declared(Some(class))));
        self.remember(Op::Check(Check::Cast(class)), &[object], object);
    }

    pub fn learn_stamp(&mut self, object: Value, stamp: Stamp) {
        let old = self.known.stamp(object);
        let new = self.world.both(old, stamp);
        if new != old {
            self.known.refine(object).stamp = new;
        }
    }
}
