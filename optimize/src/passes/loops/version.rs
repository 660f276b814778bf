//! Gives a small loop a version without checks, behind guards which prove that none of them can fail.
//!
//! Where a guard does not hold, a cold copy of the loop runs as it was, so exceptions keep their order.

use super::{Body, Nest, insert_block};
use crate::context::World;
use crate::edit::{Duplicator, Edit, tried_node};
use crate::passes::effects::{Writes, can_speculate, tracked_place};
use crate::passes::has_op;
use crate::passes::size::{self, Size};
use ir::{
    Access, BinaryOp, Block, Check, Condition, Constant, Edge, Exit, Graph, Loop, Node, Op, Place, Stamp,
};
use ir::{Type, UnaryOp, Value};
use model::{ClassId, Kind};
use rustc_hash::{FxHashMap, FxHashSet};

const MAX_LOOP_SIZE: Size = 160;

pub(crate) fn run(graph: &mut Graph, world: World) -> bool {
    let nest = Nest::new(graph);
    let is_call = |op: &Op| matches!(op, Op::Call(_) | Op::CallVirtual { .. } | Op::CallNative(_));
    let mut chosen = nest.entered(graph);
    chosen.retain(|&(found, preheader)| {
        found.is_innermost
            && size::of_blocks(graph, found.blocks.iter().copied()) <= MAX_LOOP_SIZE
            && !found.blocks.iter().any(|&block| !graph.blocks[block].cold && has_op(graph, block, is_call))
            && Plan::new(graph, world, &nest, found, preheader).saves_checks
    });

    let mut duplicator = Duplicator::default();
    let mut slow_entries = FxHashMap::default();
    for (found, preheader) in chosen {
        let fast = insert_block(graph, &[(preheader, 0)]);
        let slow = graph.new_block(graph.blocks[fast].exit.clone(), true);
        let condition = graph.new_constant(true.into());
        graph.blocks[preheader].body.push(condition);
        graph.blocks[preheader].exit =
            Exit::Branch { condition, edges: [fast, slow].map(|it| Edge::new(it, &[])) };
        duplicator.copy(graph, &found.blocks, (slow, 0));
        graph.blocks.values_mut().rev().take(found.blocks.len()).for_each(|copy| copy.cold = true);
        slow_entries.insert(found.header, slow);
    }
    if !duplicator.finish(graph) {
        return false;
    }

    // Copying has renamed values, so the plans are made anew.
    let nest = Nest::of(graph);
    for (found, preheader) in nest.entered(graph) {
        if let Some(&slow) = slow_entries.get(&found.header) {
            Plan::new(graph, world, &nest, found, preheader).apply(found, preheader, slow);
        }
    }
    true
}

/// What runs before the fast loop.
enum Step {
    /// A new node, or one that leaves the loop.
    Compute(Value),
    /// Goes to the slow loop if this is zero.
    Guard(Value),
}

/// The extremes of a loop's counter in the iterations that pass its test, as `I64`s.
#[derive(Clone, Copy)]
struct Span {
    counter: Value,
    least: Value,
    most: Value,
}

/// Making one only adds garbage to the graph.
struct Plan<'a> {
    graph: &'a mut Graph,
    world: World<'a>,
    body: Body,
    steps: Vec<Step>,
    /// The nodes that leave the loop, and the range checks that go. `simplify` sees for itself that the guards decide
    /// the other checks.
    removed: FxHashSet<Value>,
    saves_checks: bool,
}

impl<'a> Plan<'a> {
    fn new(graph: &'a mut Graph, world: World<'a>, nest: &Nest, found: &Loop, preheader: Block) -> Plan<'a> {
        let body = Body::new(graph, &nest.dominators, found);
        let writes = Writes::of_blocks(graph, &found.blocks, world.classes);
        let mut plan = Plan {
            graph,
            world,
            body,
            steps: Vec::new(),
            removed: FxHashSet::default(),
            saves_checks: false,
        };
        let mut spans = Vec::new();
        for block in plan.body.always.clone() {
            for value in plan.graph.blocks[block].body.clone() {
                let node = plan.graph.nodes[value].clone();
                if plan.body.has_invariant_args(&node) {
                    plan.hoist(value, &node, &writes);
                } else if node.op == Op::Check(Check::Bounds) && plan.body.is_invariant(node.args[1]) {
                    plan.remove_range_check(value, node.args[0], node.args[1], &spans);
                }
            }
            spans.extend(plan.span(block, preheader));
        }
        plan
    }

    /// Whatever made the node safe in the loop may not hold before it, so it gets guards of its own.
    fn hoist(&mut self, value: Value, node: &Node, writes: &Writes) -> Option<()> {
        let classes = self.world.classes;
        match node.op {
            Op::Check(check) => {
                match check {
                    Check::NotNull => self.guard_non_null(node.args[0]),
                    Check::Bounds => self.guard(Op::Compare(Condition::Below), &node.args),
                    Check::Cast(class) => self.guard(Op::InstanceOf(class), &node.args),
                    Check::NotZero | Check::ArraySize | Check::Store => return None,
                }
                self.saves_checks = true;
                return Some(());
            }
            Op::Length => {
                self.array_class(node.args[0])?;
                self.guard_non_null(node.args[0]);
            }
            Op::Memory(_, Access::Load(_)) => {
                match tracked_place(&node.op, classes).filter(|&place| !writes.may_change(place, classes))? {
                    Place::Field(field) => {
                        let holder = classes.field(field).class;
                        self.world.instances_of(holder)?;
                        self.guard(Op::InstanceOf(holder), &node.args);
                    }
                    Place::Element(kind) => {
                        self.array_class(node.args[0])
                            .filter(|&array| classes.class(array).element() == Some(kind))?;
                        self.guard_non_null(node.args[0]);
                        let length = self.compute(Op::Length, &node.args[..1], Type::I32);
                        self.guard(Op::Compare(Condition::Below), &[node.args[1], length]);
                    }
                    Place::Static(_) | Place::Raw(_) => {}
                }
            }
            _ if can_speculate(node) => {}
            _ => return None,
        }
        self.body.varying.remove(&value);
        self.removed.insert(value);
        self.steps.push(Step::Compute(value));
        Some(())
    }

    /// What an invariant value is known to be before the loop.
    fn stamp(&self, value: Value) -> Stamp {
        match &self.graph.nodes[value] {
            Node { op: Op::Memory(Place::Element(Kind::Reference), _), args, .. }
                if self.removed.contains(&value) =>
            {
                Stamp::declared(
                    self.stamp(args[0]).class.and_then(|it| self.world.classes.class(it).component()),
                )
            }
            node => node.stamp,
        }
    }

    fn array_class(&self, value: Value) -> Option<ClassId> {
        self.stamp(value).class.filter(|&class| self.world.classes.class(class).component().is_some())
    }

    /// If `block` tests a counter against a limit, guards that the counter moves towards it without wrapping.
    fn span(&mut self, block: Block, preheader: Block) -> Option<Span> {
        let test = self.body.test(self.graph, block)?;
        let rises = self.body.is_invariant(test.high);
        let (counter, limit) = if rises { (test.low, test.high) } else { (test.high, test.low) };
        let (index, step) = self.body.step(self.graph, counter).filter(|_| self.body.is_invariant(limit))?;
        let first = self.graph.edge((preheader, 0)).args[index];
        let [first, limit, step] = [first, limit, step].map(|value| self.widen(value));
        let inwards = self.long(i64::from(test.is_strict) * if rises { -1 } else { 1 });
        let last = self.add(limit, inwards);
        let beyond = self.add(last, step);
        let (zero, end) = (self.long(0), self.long(if rises { i32::MAX } else { i32::MIN }.into()));
        let ordered = |x, y| if rises { [x, y] } else { [y, x] };
        self.guard(Op::Compare(Condition::Lt), &ordered(zero, step));
        self.guard(Op::Compare(Condition::Le), &ordered(beyond, end));
        let [least, most] = ordered(first, last);
        Some(Span { counter, least, most })
    }

    fn remove_range_check(&mut self, check: Value, index: Value, length: Value, spans: &[Span]) {
        let (counter, offsets) = self.body.split(self.graph, index);
        let Some(&Span { mut least, mut most, .. }) = spans.iter().find(|span| span.counter == counter)
        else {
            return;
        };
        for offset in offsets {
            let offset = self.widen(offset);
            (least, most) = (self.add(least, offset), self.add(most, offset));
        }
        let (zero, length) = (self.long(0), self.widen(length));
        self.guard(Op::Compare(Condition::Le), &[zero, least]);
        self.guard(Op::Compare(Condition::Lt), &[most, length]);
        self.removed.insert(check);
        self.saves_checks = true;
    }

    fn compute(&mut self, op: Op, args: &[Value], ty: Type) -> Value {
        let value = self.graph.nodes.push(Node::new(op, args, Some(ty)));
        self.steps.push(Step::Compute(value));
        value
    }

    fn long(&mut self, value: i64) -> Value {
        self.compute(Op::Const(value.into()), &[], Type::I64)
    }

    fn widen(&mut self, value: Value) -> Value {
        self.compute(Op::Unary(UnaryOp::Convert(Kind::Long)), &[value], Type::I64)
    }

    fn add(&mut self, x: Value, y: Value) -> Value {
        self.compute(Op::Binary(BinaryOp::Add), &[x, y], Type::I64)
    }

    fn guard(&mut self, test: Op, args: &[Value]) {
        let condition = self.compute(test, args, Type::I32);
        self.steps.push(Step::Guard(condition));
    }

    fn guard_non_null(&mut self, object: Value) {
        let null = self.compute(Op::Const(Constant::Null), &[], Type::Ref);
        self.guard(Op::Compare(Condition::Ne), &[object, null]);
    }

    fn apply(mut self, found: &Loop, preheader: Block, slow: Block) {
        for &block in &found.blocks {
            if tried_node(&self.graph.blocks[block]).is_some_and(|last| self.removed.contains(&last)) {
                self.graph.drop_handler(block);
            }
            self.graph.blocks[block].body.retain(|value| !self.removed.contains(value));
        }
        let mut block = preheader;
        for step in std::mem::take(&mut self.steps) {
            match step {
                Step::Compute(value) => {
                    self.graph.nodes[value].stamp = self.stamp(value);
                    self.graph.blocks[block].body.push(value);
                }
                Step::Guard(condition) => {
                    let exit = std::mem::take(&mut self.graph.blocks[block].exit);
                    let next = self.graph.new_block(exit, false);
                    let edges = [next, slow].map(|target| Edge::new(target, &[]));
                    self.graph.blocks[block].exit = Exit::Branch { condition, edges };
                    block = next;
                }
            }
        }
    }
}
