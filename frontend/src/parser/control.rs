//! Branches, returns, exceptions and locks.

use super::frame::{Operand, Slot};
use super::merge::{Arrival, pending_edge};
use super::{Failure, Parser};
use crate::bytecode::{Comparand, Invalid, Node, NodeId, Relation};
use crate::emit;
use ir::{Condition, Constant, Edge, Exit, Op, Order, Stamp, Type, Value};
use model::{Classes, OrderedMap};
use smallvec::SmallVec;

const THROWABLE: &str = "java/lang/Throwable";

/// A condition, and whether the branch is taken if it holds, as opposed to if it does not.
struct Test {
    condition: Value,
    is_taken: bool,
}

impl Parser<'_> {
    pub(super) fn branch_if(
        &mut self,
        relation: Relation,
        against: Comparand,
        node: &Node,
    ) -> Result<(), Invalid> {
        let ty = if matches!(against, Comparand::Zero | Comparand::Int) { Type::I32 } else { Type::Ref };
        let top = self.pop(ty)?;
        let (x, y) = match (against, relation) {
            (Comparand::Zero, Relation::Eq | Relation::Ne) => {
                return self.branch(Test { condition: top, is_taken: relation == Relation::Ne }, None, node);
            }
            (Comparand::Zero | Comparand::Null, _) => (top, self.builder.constant(Constant::zero(ty))),
            (Comparand::Int | Comparand::Reference, _) => (self.pop(ty)?, top),
        };
        let test = self.test(relation, x, y, false);
        let non_null = (against == Comparand::Null).then_some((x, relation == Relation::Ne));
        self.branch(test, non_null, node)
    }

    /// `lcmp` or one of its kin, together with the branch that follows it.
    pub(super) fn branch_on_order(
        &mut self,
        ty: Type,
        nan_is_greater: bool,
        relation: Relation,
        node: &Node,
    ) -> Result<(), Invalid> {
        let (y, x) = (self.pop(ty)?, self.pop(ty)?);
        let nan_fails = ty != Type::I64 && nan_is_greater == matches!(relation, Relation::Lt | Relation::Le);
        let test = self.test(relation, x, y, nan_fails);
        self.branch(test, None, node)
    }

    /// Where it can, this tests the opposite, which keeps the code that follows the branch first. An ordering
    /// that a NaN fails has no opposite.
    fn test(&mut self, relation: Relation, x: Value, y: Value, nan_fails: bool) -> Test {
        let (condition, x, y, is_taken) = match (relation, nan_fails) {
            (Relation::Eq, _) => (Condition::Ne, x, y, false),
            (Relation::Ne, _) => (Condition::Eq, x, y, false),
            (Relation::Lt, false) => (Condition::Le, y, x, false),
            (Relation::Le, false) => (Condition::Lt, y, x, false),
            (Relation::Gt, false) => (Condition::Le, x, y, false),
            (Relation::Ge, false) => (Condition::Lt, x, y, false),
            (Relation::Lt, true) => (Condition::Lt, x, y, true),
            (Relation::Le, true) => (Condition::Le, x, y, true),
            (Relation::Gt, true) => (Condition::Lt, y, x, true),
            (Relation::Ge, true) => (Condition::Le, y, x, true),
        };
        Test { condition: self.builder.compare(condition, x, y), is_taken }
    }

    /// `non_null` is a value that the test proves not null, and whether it does so where the branch is taken.
    fn branch(&mut self, test: Test, non_null: Option<(Value, bool)>, node: &Node) -> Result<(), Invalid> {
        self.builder
            .exit(Exit::Branch { condition: test.condition, edges: [pending_edge(), pending_edge()] });
        let (mut taken, mut not_taken) = (self.frame.clone(), std::mem::take(&mut self.frame));
        if let Some((value, if_taken)) = non_null {
            if if_taken { &mut taken } else { &mut not_taken }.assume_non_null(value);
        }
        self.leave(usize::from(!test.is_taken), node.successors[0], taken)?;
        self.leave(usize::from(test.is_taken), node.successors[1], not_taken)
    }

    pub(super) fn switch(&mut self, keys: &[i32], node: &Node) -> Result<(), Invalid> {
        let value = self.pop(Type::I32)?;
        if keys.is_empty() {
            return self.jump(node.successors[0]);
        }
        let edges = node.successors.iter().map(|_| pending_edge()).collect();
        self.builder.exit(Exit::Switch { value, keys: keys.into(), edges });
        let mut by_target = OrderedMap::<NodeId, SmallVec<_>>::default();
        for (edge, &target) in node.successors.iter().enumerate() {
            by_target.entry(target).or_default().push((self.builder.block, edge));
        }
        by_target
            .into_iter()
            .try_for_each(|(target, edges)| self.arrive(target, Arrival { edges, frame: self.frame.clone() }))
    }

    pub(super) fn call_subroutine(&mut self, node: &Node) -> Result<(), Invalid> {
        if self.code.version > 50 {
            return Err("Bad instruction: jsr needs a class file of version 50 or older".into());
        }
        self.frame.slots.push(Slot::ReturnAddress);
        self.check_stack_size()?;
        self.jump(node.successors[0])
    }

    pub(super) fn return_from_subroutine(&mut self, local: u16, node: &Node) -> Result<(), Invalid> {
        match (self.frame.local(local)?, node.successors.first()) {
            (Slot::ReturnAddress, Some(&after)) => self.jump(after),
            _ => Err("ret uses a local that holds no return address".into()),
        }
    }

    pub(super) fn return_from_method(&mut self, ty: Option<Type>) -> Result<(), Invalid> {
        let kind = self.method.signature.result;
        if kind.map(Type::from) != ty {
            return Err("Wrong return type in function".into());
        }
        if self.frame.is_this_uninitialized {
            return Err("Constructor must call super() or this() before return".into());
        }
        let result = self.with_state(|parser| {
            let result = match kind {
                Some(kind) => {
                    let value = parser.pop_declared(emit::result_of(&parser.method.descriptor))?;
                    Some(parser.narrow(value, kind))
                }
                None => None,
            };
            if parser.writes_final {
                parser.builder.push(Op::Fence(Order::Plain), &[]);
            }
            parser.unlock_method();
            Ok::<_, Invalid>(result)
        })?;
        self.builder.exit(Exit::Return(result));
        Ok(())
    }

    pub(super) fn throw(&mut self, node: &Node) -> Result<(), Invalid> {
        let exception = self.frame.pop(Type::Ref)?;
        self.demand_class(exception, self.site.classes.find_class(THROWABLE));
        self.check_not_null(exception);
        let Some(&dispatch) = node.successors.first() else {
            self.builder.exit(Exit::Throw(exception.value));
            return Ok(());
        };
        self.frame.clear_stack();
        self.frame.push(Operand { non_null: true, ..exception });
        self.jump(dispatch)
    }

    pub(super) fn land(&mut self, node: &Node) -> Result<(), Invalid> {
        let exception = self.builder.graph.blocks[self.builder.block].params[0];
        let stamp = Stamp { non_null: true, ..Stamp::declared(self.site.classes.find_class(THROWABLE)) };
        self.builder.graph.nodes[exception].stamp = stamp;
        self.push(exception, model::Kind::Reference);
        self.jump(node.successors[0])
    }

    pub(super) fn dispatch(&mut self, caught: &[u16], handlers: &[NodeId]) -> Result<(), Invalid> {
        let classes = self.site.classes;
        let throwable = emit::class(classes, THROWABLE);
        let exception = self.frame.pop(Type::Ref)?;
        for (&index, &handler) in caught.iter().zip(handlers) {
            let class = match (index != 0).then(|| self.site.class(index)) {
                None => throwable,
                Some(Ok(class)) if classes.is_subtype(class, throwable) => class,
                Some(Ok(_)) => return Err("Catch type is not a subclass of Throwable".into()),
                // A class that is missing has no instances to catch.
                Some(Err(Failure::Link(_))) => continue,
                Some(Err(Failure::Invalid(invalid))) => return Err(invalid),
            };
            let operand =
                Operand { reference: self.references.of_class(Some(class)), non_null: true, ..exception };
            if class == throwable {
                self.frame.push(operand);
                return self.jump(handler);
            }
            let condition = self.builder.push(Op::InstanceOf(class), &[exception.value]);
            let next = self.builder.new_block();
            self.builder.exit(Exit::Branch { condition, edges: [pending_edge(), Edge::new(next, &[])] });
            let mut frame = self.frame.clone();
            frame.push(operand);
            self.leave(0, handler, frame)?;
            self.builder.block = next;
        }
        self.with_state(Self::unlock_method);
        self.builder.exit(Exit::Throw(exception.value));
        Ok(())
    }

    pub(super) fn monitor_enter(&mut self) -> Result<(), Invalid> {
        let object = self.frame.pop(Type::Ref)?;
        let object = self.check_not_null(object);
        self.builder.push(Op::MonitorEnter, &[object]);
        self.frame.locks.push(object);
        Ok(())
    }

    pub(super) fn monitor_exit(&mut self) -> Result<(), Invalid> {
        self.with_state(|parser| {
            let object = parser.frame.pop(Type::Ref)?;
            let object = parser.check_not_null(object);
            parser.builder.push(Op::MonitorExit, &[object]);
            if parser.frame.locks.len() > usize::from(parser.method_lock.is_some()) {
                parser.frame.locks.pop();
            }
            Ok(())
        })
    }

    fn unlock_method(&mut self) {
        if let Some(lock) = self.method_lock {
            self.builder.push(Op::MonitorExit, &[lock]);
        }
    }
}
