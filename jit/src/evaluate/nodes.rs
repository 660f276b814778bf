//! Folds a node if its arguments are constant or exact, and otherwise copies it. What takes more than that to see is
//! left to the optimizer.

use super::control::Activation;
use super::{Arrival, Cursor, Evaluator, Values};
use crate::Failure;
use ir::{
    Access, Check, Condition, Constant, Constants, Edge, Exit, Initialization, Node, Op, Place, Stamp, State,
    Transfer, Type, Value, semantics,
};
use model::{ClassId, Classes, Flags};

/// A node of the source, where it is being visited.
pub(super) struct Site<'s> {
    pub value: Value,
    pub node: &'s Node,
    pub args: Values,
    pub handler: Option<&'s Edge>,
}

impl<'a> Evaluator<'a> {
    /// Returns where the block's exit goes, unless control never gets there.
    pub(super) fn body(
        &mut self,
        activation: &mut Activation<'a>,
        mut cursor: Cursor,
    ) -> Result<Option<Cursor>, Failure> {
        let graph = &activation.source.graph;
        let data = &graph.blocks[activation.block];
        for (index, &value) in data.body.iter().enumerate() {
            let node = &graph.nodes[value];
            if matches!(node.op, Op::Const(_)) {
                continue;
            }
            let handler = data
                .exit
                .edges()
                .get(1)
                .filter(|_| data.exit.is_exceptional(1) && index + 1 == data.body.len());
            let args = node.args.iter().map(|&argument| self.value(activation, argument)).collect();
            let site = Site { value, node, args, handler };
            let next = match node.op {
                Op::Call(_) | Op::CallVirtual { .. } => self.call(activation, cursor, site)?,
                Op::Transfer(Transfer::Checkpoint) => Some(self.checkpoint(activation, cursor, node)),
                Op::Check(check) => self.check(activation, cursor, check, site)?,
                Op::Initialize(class) if self.snapshot.initialization(class) == Initialization::Done => {
                    Some(cursor)
                }
                _ => match self.fold(node, &site.args) {
                    Some(folded) => {
                        activation.values[value] = folded.into();
                        Some(cursor)
                    }
                    None => Some(self.copy(activation, cursor, site)?),
                },
            };
            let Some(next) = next else { return Ok(None) };
            cursor = next;
        }
        Ok(Some(cursor))
    }

    fn checkpoint(&mut self, activation: &Activation, cursor: Cursor, node: &Node) -> Cursor {
        let is_needed = cursor.is_unchecked || self.is_stressed;
        if let Some(state) =
            node.state.filter(|_| is_needed || activation.source.keeps_loop(activation.block))
        {
            let state = self.state(activation, state);
            let checkpoint = self.add_checkpoint(cursor, state);
            self.loop_checkpoints.extend((!is_needed).then_some((cursor.block, checkpoint)));
        }
        Cursor { is_unchecked: false, ..cursor }
    }

    pub(super) fn add_checkpoint(&mut self, cursor: Cursor, state: State) -> Value {
        self.append(
            cursor,
            Node { state: Some(state), ..Node::new(Op::Transfer(Transfer::Checkpoint), &[], None) },
        )
    }

    fn check(
        &mut self,
        activation: &mut Activation<'a>,
        cursor: Cursor,
        check: Check,
        site: Site,
    ) -> Result<Option<Cursor>, Failure> {
        let passes = self.decide_check(check, &site.args);
        if check == Check::Store {
            return Ok(Some(if passes == Some(true) {
                cursor
            } else {
                self.copy(activation, cursor, site)?
            }));
        }
        if passes == Some(true) && !self.is_stressed {
            return Ok(Some(cursor));
        }
        let state = self.state(activation, site.node.state.expect("a check has an entry"));
        if self.is_stressed {
            self.add_checkpoint(cursor, state);
        }
        match passes {
            Some(false) => self.graph.blocks[cursor.block].exit = Exit::Deoptimize(state),
            Some(true) => {}
            None => {
                _ = self.append(
                    cursor,
                    Node { state: Some(state), ..Node::new(Op::Check(check), &site.args, None) },
                )
            }
        }
        Ok((passes != Some(false)).then_some(cursor))
    }

    fn copy(
        &mut self,
        activation: &mut Activation<'a>,
        mut cursor: Cursor,
        site: Site,
    ) -> Result<Cursor, Failure> {
        let Site { node, ref args, handler, .. } = site;
        let state = node.state.filter(|_| node.op.can_throw()).map(|state| self.state(activation, state));
        let copy = self.append(cursor, Node { args: args.clone(), state, ..node.clone() });
        activation.values[site.value] = copy.into();
        cursor.is_unchecked |= deopt::synchronizes(&node.op);
        match node.op {
            Op::New(_) => self.fresh.push(copy),
            Op::Memory(Place::Field(field), Access::Store(_))
                if self.catalog.field(field).flags.contains(Flags::FINAL)
                    && self.fresh.contains(&args[0]) =>
            {
                self.finals.insert((args[0], field), args[1]);
            }
            _ => {}
        }
        let allocates = matches!(node.op, Op::New(_) | Op::NewArray(_) | Op::NewArrayLike);
        if let Some(thrown) =
            node.op.can_throw().then(|| self.catch(activation, &mut cursor, handler, allocates)).flatten()
        {
            self.throw(activation, thrown, handler)?;
        }
        Ok(cursor)
    }

    /// If the result may catch what the cursor's last node throws, forks there, and returns the exception's way.
    pub(super) fn catch(
        &mut self,
        activation: &Activation,
        cursor: &mut Cursor,
        handler: Option<&Edge>,
        only_allocates: bool,
    ) -> Option<Arrival> {
        if handler.is_none() && !activation.is_watched {
            return None;
        }
        let [next, landing] = [(); 2].map(|()| self.new_cursor(cursor.is_unchecked));
        self.graph.blocks[cursor.block].exit =
            Exit::Try { edges: [next, landing].map(|it| Edge::new(it.block, &[])) };
        *cursor = next;
        // That keeps these edges away from the handlers of an interpreter's own exceptions.
        let class = if only_allocates { "java/lang/VirtualMachineError" } else { "java/lang/Throwable" };
        let stamp = Stamp { non_null: true, ..Stamp::declared(self.catalog.find_class(class)) };
        let exception = self.new_param(landing.block, Some(Type::Ref), stamp);
        Some(Arrival { cursor: landing, values: [exception].into_iter().collect() })
    }

    fn integer(&self, value: Value) -> Option<i64> {
        self.graph.constant(value)?.integer()
    }

    pub(super) fn exact_class(&self, object: Value) -> Option<ClassId> {
        let stamp = self.graph.nodes[object].stamp;
        stamp.class.filter(|_| stamp.exact)
    }

    fn is_null(&self, object: Value) -> Option<bool> {
        let is_null = self.graph.constant(object) == Some(Constant::Null);
        (is_null || self.graph.nodes[object].stamp.non_null).then_some(is_null)
    }

    /// Whether the object is null or an instance of the class.
    fn casts(&self, object: Value, class: ClassId) -> Option<bool> {
        let stamp = self.graph.nodes[object].stamp;
        let passes = self.is_null(object) == Some(true)
            || self.catalog.class(class).superclass.is_none()
            || stamp.class.is_some_and(|own| self.catalog.is_subtype(own, class));
        (passes || (stamp.exact && stamp.non_null)).then_some(passes)
    }

    fn decide_check(&self, check: Check, args: &[Value]) -> Option<bool> {
        Some(match check {
            Check::NotNull => !self.is_null(args[0])?,
            Check::Bounds => (0..self.integer(args[1])?).contains(&self.integer(args[0])?),
            Check::NotZero => self.integer(args[0])? != 0,
            Check::ArraySize => self.integer(args[0])? >= 0,
            Check::Cast(class) => self.casts(args[0], class)?,
            Check::Store => {
                self.casts(args[1], self.catalog.class(self.exact_class(args[0])?).component()?)?
            }
        })
    }

    fn fold(&mut self, node: &Node, args: &[Value]) -> Option<Value> {
        let constant = |index: usize| self.graph.constant(args[index]);
        let folded = match node.op {
            Op::Unary(op) => semantics::unary(op, constant(0)?)?,
            Op::Binary(op) => semantics::binary(op, constant(0)?, constant(1)?)?,
            Op::Compare(condition) if self.graph.nodes[args[0]].ty == Some(Type::Ref) => {
                (self.are_same(args[0], args[1])? == (condition == Condition::Eq)).into()
            }
            Op::Compare(condition) => semantics::compare(condition, constant(0)?, constant(1)?)?.into(),
            Op::Select => return Some(args[1 + usize::from(constant(0)?.is_zero())]),
            Op::InstanceOf(class) => (!self.is_null(args[0])? && self.casts(args[0], class)?).into(),
            Op::ClassOf => {
                Constant::Class(self.exact_class(args[0]).filter(|&it| self.catalog.has_mirror(it))?)
            }
            Op::IsSubtype => match (constant(0)?, constant(1)?) {
                (Constant::Class(class), Constant::Class(other)) => {
                    self.catalog.is_subtype(class, other).into()
                }
                _ => return None,
            },
            Op::Length => match &self.graph.nodes[args[0]] {
                Node { op: Op::NewArray(_), args, .. } => return Some(args[0]),
                _ => self.snapshot.length(constant(0)?)?.into(),
            },
            Op::Memory(Place::Static(field), Access::Load(_)) => self.snapshot.static_value(field)?,
            Op::Memory(Place::Field(field), Access::Load(_)) => match self.finals.get(&(args[0], field)) {
                Some(&stored) => return Some(stored),
                None => self.snapshot.field_value(constant(0)?, field)?,
            },
            Op::Memory(Place::Element(_), Access::Load(_)) => {
                self.snapshot.element_value(constant(0)?, self.integer(args[1])? as i32)?
            }
            _ => return None,
        };
        (Some(folded.ty()) == node.ty).then(|| self.constant(folded))
    }

    fn are_same(&self, x: Value, y: Value) -> Option<bool> {
        let are_constant = self.graph.constant(x).and(self.graph.constant(y)).is_some();
        let only_one_is_null = self.is_null(x).zip(self.is_null(y)).is_some_and(|(x, y)| x != y);
        (x == y || are_constant || only_one_is_null).then_some(x == y)
    }
}
