//! The checks, branches and loads whose results are the same in every iteration.

use super::Plan;
use crate::passes::effects::{Writes, tracked_place};
use crate::passes::loops::array_class;
use ir::{Access, Block, Check, Condition, Dominators, Loop, Node, Op, Place, Stamp, Type, Value};
use model::{ClassId, Kind};

impl Plan<'_> {
    /// Returns the blocks that guards may speak for.
    pub(super) fn hoist_invariants(&mut self, found: &Loop, dominators: &Dominators) -> Vec<Block> {
        let writes = Writes::of_loop(self.prelude.graph, &found.blocks, self.world);
        let mut guarded = Vec::new();
        for &block in &found.blocks {
            if !self.may_always_run(block, dominators, &guarded) {
                continue;
            }
            guarded.push(block);
            let is_certain = self.prelude.body.always.contains(&block);
            for value in self.prelude.graph.blocks[block].body.clone() {
                self.hoist(value, is_certain, &writes);
            }
            if let Some(edge) = self.passing_edge(block)
                && let Some(condition) = self.prelude.graph.blocks[block].exit.operand()
                && let Some(condition) = self.prelude.fixed(condition)
            {
                let zero = self.prelude.constant(0);
                self.prelude.guard_that([Condition::Ne, Condition::Eq][edge.1], condition, zero);
                self.decided.push(edge);
            }
        }
        guarded
    }

    /// Whatever made the node safe in the loop may not hold before it, so it gets guards of its own.
    fn hoist(&mut self, value: Value, is_certain: bool, writes: &Writes) -> Option<()> {
        let (node, classes) = (self.prelude.graph.nodes[value].clone(), self.world.classes);
        let is_candidate = matches!(node.op, Op::Check(_) | Op::Length | Op::Memory(_, Access::Load(_)));
        let mut node = is_candidate.then(|| self.prelude.fixed_args(&node))??;
        match node.op {
            Op::Check(check) => {
                match check {
                    Check::NotNull => self.prelude.guard_non_null(node.args[0]),
                    Check::Bounds => self.prelude.guard_that(Condition::Below, node.args[0], node.args[1]),
                    Check::Cast(class) if is_certain => self.guard_instance(node.args[0], class),
                    Check::Cast(_) | Check::NotZero | Check::ArraySize | Check::Store => return None,
                }
                self.removed.insert(value);
                return Some(());
            }
            Op::Length => {
                self.array_class(node.args[0])?;
                self.prelude.guard_non_null(node.args[0]);
            }
            _ => {
                match tracked_place(&node.op, classes).filter(|&place| !writes.may_change(place, classes))? {
                    Place::Field(field) => {
                        let holder = classes.field(field).class;
                        let declared = self.prelude.graph.nodes[node.args[0]].stamp.class;
                        let is_expected =
                            is_certain || declared.is_some_and(|it| classes.is_subtype(it, holder));
                        self.world.instances_of(holder).filter(|_| is_expected)?;
                        self.guard_instance(node.args[0], holder);
                    }
                    Place::Element(kind) => {
                        let array = self.array_class(node.args[0]).map(|array| classes.class(array));
                        let array = array.filter(|array| array.element() == Some(kind))?;
                        self.prelude.guard_non_null(node.args[0]);
                        let length = self.prelude.push(Op::Length, &node.args[..1], Type::I32);
                        self.prelude.guard_that(Condition::Below, node.args[1], length);
                        node.stamp = Stamp::declared(array.component().filter(|_| kind == Kind::Reference));
                    }
                    Place::Static(_) | Place::Raw(_) => {}
                }
            }
        }
        let copy = self.prelude.replace(value, Node { state: None, ..node });
        self.hoisted.insert(value, copy);
        Some(())
    }

    fn guard_instance(&mut self, object: Value, class: ClassId) {
        let is_instance = self.prelude.push(Op::InstanceOf(class), &[object], Type::I32);
        self.prelude.guard(is_instance);
    }

    fn array_class(&self, value: Value) -> Option<ClassId> {
        array_class(self.prelude.graph, value, self.world.classes)
    }
}
