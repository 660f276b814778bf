//! The range checks, and the branches to throws, that compare a progression with a fixed bound.

use super::Plan;
use crate::passes::loops::index_of;
use crate::passes::loops::progression::Test;
use crate::passes::loops::sum::Sum;
use ir::{BinaryOp, Block, Check, Condition, Dominators, Node, Op, Type, Value};

/// The range checks of `base + offset` against one length, where `base` is bounded alike.
struct Group {
    base: Value,
    length: Value,
    block: Block,
    checks: Vec<(Value, i64)>,
}

/// An exit test that every iteration runs, with the number of iterations that pass it.
type Bound = (Test, Sum);

impl Plan<'_> {
    pub(super) fn remove_range_checks(&mut self, guarded: &[Block], dominators: &Dominators) {
        let always = self.prelude.body.always.clone();
        let mut tests: Vec<_> = always.iter().filter_map(|&block| self.prelude.exit_test(block)).collect();
        tests.retain(|test| self.passing_edge(test.onward.0).is_none());
        let bounds: Vec<_> = tests.into_iter().map(|test| self.bound(test)).collect();
        if bounds.is_empty() {
            return;
        }
        for group in self.group_checks(guarded, &bounds, dominators) {
            let Some([least, most]) = self.span(group.base, group.block, &bounds, dominators) else {
                continue;
            };
            let offsets = || group.checks.iter().map(|check| check.1);
            self.prelude.guard_at_most(&0.into(), &least.plus(offsets().min().unwrap_or(0)));
            self.prelude
                .guard_at_most(&most.plus(offsets().max().unwrap_or(0) + 1), &self.prelude.sum(group.length));
            self.removed.extend(group.checks.iter().map(|check| check.0));
        }
        for &block in &always {
            if let Some(test) = self.passing_edge(block).and_then(|edge| self.prelude.test_for(edge))
                && test.condition != Condition::Ne
                && let Some(span) = self.span(test.counter, block, &bounds, dominators)
            {
                self.guard_passes(&test, span);
                self.decided.push(test.onward);
            }
        }
    }

    fn bound(&mut self, test: Test) -> Bound {
        let trips = self.prelude.trips(&test);
        if self.prelude.type_of(test.counter) == Type::I64 {
            self.prelude.guard_at_most(&trips, &i64::from(i32::MAX).into());
        }
        // Behind those guards an inequality is an order, of which later passes can make more.
        if test.condition == Condition::Ne {
            let order = Node::new(
                Op::Compare(Condition::Lt),
                &test.ordered(test.counter, test.limit),
                Some(Type::I32),
            );
            self.restated.push((test.onward, self.prelude.graph.nodes.push(order)));
        }
        (test, trips)
    }

    fn group_checks(&mut self, guarded: &[Block], bounds: &[Bound], dominators: &Dominators) -> Vec<Group> {
        let (mut groups, mut certain) =
            (Vec::<Group>::new(), Vec::from_iter(bounds.iter().map(|it| it.0.counter)));
        // Data may well promise that `a[i + 1]` is not read in the last iteration, so other blocks must keep to these.
        let graph = &*self.prelude.graph;
        let nodes = self.prelude.body.always.iter().flat_map(|&block| &graph.blocks[block].body);
        certain.extend(nodes.filter_map(|&value| index_of(&graph.nodes[value])));
        let passed = |block| passed(bounds, block, dominators).count();
        for &block in guarded {
            for check in self.prelude.graph.blocks[block].body.clone() {
                let Node { op: Op::Check(Check::Bounds), ref args, .. } = self.prelude.graph.nodes[check]
                else {
                    continue;
                };
                let (index, length) = (args[0], args[1]);
                let Some(length) = self.prelude.fixed(length) else { continue };
                if !certain.contains(&index) || self.removed.contains(&check) {
                    continue;
                }
                let (base, offset) = self.prelude.split_offset(index);
                let is_same =
                    |it: &&mut Group| (it.base, it.length, passed(it.block)) == (base, length, passed(block));
                match groups.iter_mut().find(is_same) {
                    Some(group) => group.checks.push((check, offset)),
                    None => groups.push(Group { base, length, block, checks: vec![(check, offset)] }),
                }
            }
        }
        groups
    }

    /// The least and the most that `value` is in `block`, unless it wraps around.
    fn span(
        &mut self,
        value: Value,
        block: Block,
        bounds: &[Bound],
        dominators: &Dominators,
    ) -> Option<[Sum; 2]> {
        let progression = self.prelude.progression(value)?;
        let passed: Vec<_> = passed(bounds, block, dominators).collect();
        // This saves a division by the step.
        if let [(test, _)] = passed[..]
            && test.counter == value
            && self.prelude.integer(progression.step).is_none()
        {
            let last =
                self.prelude.sum(test.limit).plus(-test.sign() * i64::from(test.condition != Condition::Le));
            return Some(test.ordered(self.prelude.sum(progression.first), last));
        }
        let fewest =
            passed.iter().map(|it| it.1.clone()).reduce(|x, y| self.prelude.combine(BinaryOp::Min, &x, &y));
        let count =
            fewest.unwrap_or_else(|| self.prelude.combine(BinaryOp::Max, &bounds[0].1, &0.into()).plus(1));
        self.prelude.extremes(progression, &count)
    }

    fn guard_passes(&mut self, test: &Test, [least, most]: [Sum; 2]) {
        let prelude = &mut self.prelude;
        let gap = i64::from(matches!(test.condition, Condition::Lt | Condition::Below));
        let (limit, is_int) = (prelude.sum(test.limit), prelude.type_of(test.limit) == Type::I32);
        if !test.is_signed_order() {
            prelude.guard_at_most(&0.into(), if test.rises { &least } else { &limit });
        }
        // The far end must not wrap around either.
        if test.rises {
            prelude.guard_at_most(&most.plus(gap), &limit);
            is_int.then(|| prelude.guard_at_most(&i64::from(i32::MIN).into(), &least));
        } else {
            prelude.guard_at_most(&limit, &least.plus(-gap));
            is_int.then(|| prelude.guard_at_most(&most, &i64::from(i32::MAX).into()));
        }
    }
}

/// The bounds that an iteration has passed when it gets to `block`.
fn passed<'a>(
    bounds: &'a [Bound],
    block: Block,
    dominators: &'a Dominators,
) -> impl Iterator<Item = &'a Bound> {
    bounds.iter().filter(move |(Test { onward: (test, _), .. }, _)| {
        *test != block && dominators.dominates(*test, block)
    })
}
