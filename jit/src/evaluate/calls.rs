//! Inlines calls, or keeps them with a test of validity behind them.

use super::control::Activation;
use super::nodes::Site;
use super::{Arrival, Cursor, Evaluator, Source};
use crate::Failure;
use deopt::record::Outcome;
use deopt::{Directive, Role};
use ir::{Constant, Exit, FrameState, Node, Op, Program, Stamp, State, Type, Value};
use model::MethodId;

/// No call target is inlined into a graph with more nodes than this.
const TARGET_INLINING_NODES: usize = 900;
/// Nor is a method, into a graph with this many, if no constant object would specialize it.
const PLAIN_INLINING_NODES: usize = 8000;
/// How often one call target may be among those that are inlined in each other.
const TARGET_RECURSION: usize = 2;

impl<'a> Evaluator<'a> {
    pub(super) fn call(
        &mut self,
        activation: &mut Activation<'a>,
        cursor: Cursor,
        site: Site,
    ) -> Result<Option<Cursor>, Failure> {
        let callee = match site.node.op {
            Op::CallVirtual { method, .. } => {
                self.exact_class(site.args[0]).and_then(|it| self.catalog.dispatch(it, method))
            }
            Op::Call(method) => Some(method),
            _ => None,
        };
        let role = callee.map(|callee| self.catalog.role(callee));
        if role == Some(Role::Directive(Directive::InlinesTarget)) {
            activation.values[site.value] = self.constant(self.inlines_target(site.args[0]).into()).into();
            return Ok(Some(cursor));
        }
        let state = self.state(activation, site.node.state.expect("a call has an entry"));
        let op = callee.map_or_else(|| site.node.op.clone(), Op::Call);
        if let Some(Role::Directive(
            directive @ (Directive::Deoptimize | Directive::DeoptimizeAndInvalidate),
        )) = role
        {
            // The call stays, to tell the exit's recipe.
            if directive == Directive::DeoptimizeAndInvalidate {
                self.append(cursor, Node::new(op, &[], None));
            }
            self.graph.blocks[cursor.block].exit =
                Exit::Deoptimize(self.after_call(state, Outcome::Returned, &[]));
            return Ok(None);
        }
        let source =
            callee.filter(|&it| self.may_inline(it, &site.args)).and_then(|it| self.catalog.source(it));
        let returned = match source {
            Some(source) => self.inline(activation, cursor, &site, source, state)?,
            None => Some(self.keep_call(activation, cursor, &site, op, state)?),
        };
        Ok(returned.map(|Arrival { cursor, values }| {
            activation.values[site.value] = values.first().copied().into();
            cursor
        }))
    }

    fn inline(
        &mut self,
        activation: &mut Activation<'a>,
        cursor: Cursor,
        site: &Site,
        source: &'a Source,
        state: State,
    ) -> Result<Option<Arrival>, Failure> {
        let callee = Activation::new(source, Some(state), activation.is_watched || site.handler.is_some());
        let callee = self.evaluate(callee, Arrival { cursor, values: site.args.clone() })?;
        for thrown in callee.throws {
            self.check_after(&thrown, state, Outcome::Threw, self.is_stressed);
            self.throw(activation, thrown, site.handler)?;
        }
        let returned = self.merge(callee.returns, |_| site.node.stamp);
        returned
            .iter()
            .for_each(|returned| self.check_after(returned, state, Outcome::Returned, self.is_stressed));
        Ok(returned)
    }

    fn keep_call(
        &mut self,
        activation: &mut Activation<'a>,
        mut cursor: Cursor,
        site: &Site,
        op: Op,
        state: State,
    ) -> Result<Arrival, Failure> {
        let boxed = optimize::boxed_field(&op, self.catalog).map(|it| self.catalog.classes().field(it).class);
        let stamp = boxed.map_or(site.node.stamp, Stamp::exactly);
        let call = self
            .append(cursor, Node { stamp, state: Some(state), ..Node::new(op, &site.args, site.node.ty) });
        if let Some(thrown) = self.catch(activation, &mut cursor, site.handler, boxed.is_some()) {
            self.fresh.retain(|_| boxed.is_some());
            self.check_after(&thrown, state, Outcome::Threw, boxed.is_none());
            self.throw(activation, thrown, site.handler)?;
        }
        let returned = Arrival { cursor, values: site.node.ty.map(|_| call).into_iter().collect() };
        self.check_after(&returned, state, Outcome::Returned, boxed.is_none());
        Ok(returned)
    }

    fn check_after(&mut self, arrival: &Arrival, call: State, outcome: Outcome, is_needed: bool) {
        if is_needed {
            let state = self.after_call(call, outcome, &arrival.values);
            self.add_checkpoint(arrival.cursor, state);
        }
    }

    /// The state in which the callee has just ended.
    fn after_call(&mut self, call: State, outcome: Outcome, values: &[Value]) -> State {
        let (entry, values) = (Some(outcome.entry()), values.iter().copied().map(Some).collect());
        self.graph.states.push(FrameState {
            caller: Some(call),
            entry,
            values,
            ..FrameState::somewhere_in(self.graph.method)
        })
    }

    /// The roots that are being inlined for this call target.
    fn recursion(&self, target: Value) -> usize {
        self.stack
            .iter()
            .filter(|(method, args)| self.catalog.role(*method) == Role::Root && args[0] == target)
            .count()
    }

    fn inlines_target(&self, target: Value) -> bool {
        self.inlines_targets
            && self.graph.constant(target).is_some()
            && self.graph.nodes.len() - self.constants.len() <= TARGET_INLINING_NODES
            && self.recursion(target) < TARGET_RECURSION
    }

    fn may_inline(&self, callee: MethodId, args: &[Value]) -> bool {
        if self.catalog.role(callee) == Role::Root {
            return self.graph.constant(args[0]).is_some() && self.recursion(args[0]) < TARGET_RECURSION;
        }
        let constants = |args: &[Value]| {
            args.iter().map(|&it| self.graph.constant(it)).collect::<smallvec::SmallVec<[_; 4]>>()
        };
        let own = constants(args);
        let is_object = |constant: &Constant| constant.ty() == Type::Ref && *constant != Constant::Null;
        // With the same constants as before, a recursion would never end.
        let mut within_target =
            self.stack.iter().rev().take_while(|call| self.catalog.role(call.0) != Role::Root);
        (self.graph.nodes.len() <= PLAIN_INLINING_NODES || own.iter().flatten().any(is_object))
            && !within_target.any(|(method, args)| *method == callee && constants(args) == own)
    }
}
