//! Moves the code that makes and throws an exception into a method of its own, which all code of the same shape shares.
//!
//! The shape leaves out the texts, and the frame that the code stands in: that becomes the call's, and the new method's
//! own is hidden. So stack traces stay as they were.

use crate::edit::{Edit, compact};
use crate::guidance::Declarer;
use dashmap::DashMap;
use ir::{
    Block, Check, Constant, Encoded, Exit, FrameState, Graph, Helper, Node, Op, Program, Stamp, State, Value,
};
use model::{MethodId, OrderedSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

/// More would not go in registers.
const MAX_PARAMETERS: usize = 6;
/// Longer code is seldom found twice.
const MAX_NODES: usize = 24;

/// The first state of an outlined graph.
fn own_frame() -> State {
    State::from_u32(0)
}

pub(crate) struct Outlines<'a> {
    declarer: &'a dyn Declarer,
    /// Stands for a shape's own method.
    placeholder: MethodId,
    by_shape: DashMap<Encoded, MethodId, FxBuildHasher>,
    shapes: DashMap<MethodId, Encoded, FxBuildHasher>,
}

/// The end of a block that only throws.
struct Tail {
    start: usize,
    /// A frame that all its nodes have, at least by its line.
    base: State,
    inputs: OrderedSet<Value>,
}

impl<'a> Outlines<'a> {
    pub fn new(declarer: &'a dyn Declarer, program: &dyn Program) -> Outlines<'a> {
        let placeholder = program.helper(Helper::ThrowPending);
        Outlines { declarer, placeholder, by_shape: DashMap::default(), shapes: DashMap::default() }
    }

    pub fn contains(&self, method: MethodId) -> bool {
        self.shapes.contains_key(&method)
    }

    /// `None` if the method is no outline.
    pub fn graph(&self, method: MethodId) -> Option<Graph> {
        let mut graph = self.shapes.get(&method)?.decode();
        (graph.method, graph.states[own_frame()].method) = (method, method);
        Some(graph)
    }

    /// No pass may follow that asks about callees.
    pub fn extract(&self, graph: &mut Graph) {
        let mut has_changed = false;
        for block in graph.reverse_postorder() {
            let Some(tail) = Tail::longest(graph, block) else { continue };
            let shape = Encoded::new(&tail.shape(graph, block, self.placeholder));
            let method = *self.by_shape.entry(shape.clone()).or_insert_with(|| {
                let parameters = Vec::from_iter(tail.inputs.iter().filter_map(|&it| graph.nodes[it].ty));
                let method = self.declarer.declare_outline(&parameters);
                self.shapes.insert(method, shape);
                method
            });
            let call = Node::new(Op::Call(method), &Vec::from_iter(tail.inputs), None);
            let call = graph.nodes.push(Node { state: Some(tail.base), ..call });
            let mut moved = graph.blocks[block].body.split_off(tail.start);
            moved.retain(|&value| graph.constant(value).is_some());
            graph.blocks[block].body.extend(moved.into_iter().chain([call]));
            graph.end_with_throw(block, false);
            has_changed = true;
        }
        if has_changed {
            compact(graph);
        }
    }
}

impl Tail {
    /// `None` if a call of it would be no shorter than it is.
    fn longest(graph: &Graph, block: Block) -> Option<Tail> {
        let data = &graph.blocks[block];
        let thrown = match data.exit {
            Exit::Throw(exception) => Some(exception),
            Exit::Unreachable => None,
            _ => return None,
        };
        let (mut base, mut calls, mut best) = (None, usize::from(thrown.is_some()), None);
        let mut inputs = OrderedSet::from_iter(thrown);
        let nodes = data.body.iter().enumerate().rev().filter(|&(_, &value)| graph.constant(value).is_none());
        for (start, &value) in nodes.take(MAX_NODES) {
            let node = &graph.nodes[value];
            if !can_move(&node.op) || (node.op.can_throw() && node.state.is_none()) {
                break;
            }
            if let Some(own) = node.traced_state() {
                // The message of a failed null check belongs to its own frame, which must therefore move with it.
                let own =
                    if node.op == Op::Check(Check::NotNull) { graph.states[own].caller } else { Some(own) };
                base = own.and_then(|own| base.map_or(Some(own), |base| common_line(graph, base, own)));
                if base.is_none() {
                    break;
                }
            }
            inputs.shift_remove(&value);
            inputs.extend(node.args.iter().rev().filter(|&&arg| varies(graph, node, arg)));
            calls += usize::from(node.op.can_throw());
            if let Some(base) =
                base.filter(|_| calls > 1 && inputs.len() <= MAX_PARAMETERS && node.op.can_throw())
            {
                best = Some(Tail { start, base, inputs: inputs.iter().rev().copied().collect() });
            }
        }
        best
    }

    fn shape(&self, graph: &Graph, block: Block, method: MethodId) -> Graph {
        let mut shape = Graph::empty(method);
        shape.new_block(Exit::Unreachable, false);
        shape.states.push(FrameState::somewhere_in(method));
        // That tells the code generator to save space.
        shape.blocks[Graph::ENTRY].cold = true;
        let parameters =
            self.inputs.iter().map(|&input| (input, shape.new_param(Graph::ENTRY, graph.nodes[input].ty)));
        let mut copies: FxHashMap<Value, Value> = parameters.collect();
        let mut frames = FxHashMap::default();
        let append = |shape: &mut Graph, node| {
            let value = shape.nodes.push(node);
            shape.blocks[Graph::ENTRY].body.push(value);
            value
        };
        for &value in
            graph.blocks[block].body[self.start..].iter().filter(|&&it| graph.constant(it).is_none())
        {
            let mut node = graph.nodes[value].clone();
            for arg in &mut node.args {
                let constant = Node { state: None, stamp: Stamp::default(), ..graph.nodes[*arg].clone() };
                *arg = *copies.entry(*arg).or_insert_with(|| append(&mut shape, constant));
            }
            node.state =
                node.traced_state().map(|state| self.copy_frame(graph, state, &mut shape, &mut frames));
            copies.insert(value, append(&mut shape, node));
        }
        if let Exit::Throw(exception) = graph.blocks[block].exit {
            shape.blocks[Graph::ENTRY].exit = Exit::Throw(copies[&exception]);
        }
        shape
    }

    fn copy_frame(
        &self,
        graph: &Graph,
        state: State,
        shape: &mut Graph,
        copies: &mut FxHashMap<State, State>,
    ) -> State {
        if is_same_line(graph, state, self.base) {
            return own_frame();
        }
        if let Some(&copy) = copies.get(&state) {
            return copy;
        }
        let FrameState { method, bci, line, caller, .. } = graph.states[state];
        let caller = caller.map(|caller| self.copy_frame(graph, caller, shape, copies));
        let copy = shape.states.push(FrameState { bci, line, caller, ..FrameState::somewhere_in(method) });
        *copies.entry(state).or_insert(copy)
    }
}

fn can_move(op: &Op) -> bool {
    op.is_pure()
        || matches!(
            op,
            Op::New(_)
                | Op::NewArray(_)
                | Op::Call(_)
                | Op::CallVirtual { .. }
                | Op::Initialize(_)
                | Op::Memory(..)
                | Op::Check(_)
                | Op::Fence(_)
        )
}

/// Whether an argument is better passed to the outline than made a part of its shape.
fn varies(graph: &Graph, user: &Node, arg: Value) -> bool {
    match graph.constant(arg) {
        None | Some(Constant::String(_) | Constant::Class(_) | Constant::Object(_)) => true,
        Some(Constant::Int(_)) => matches!(user.op, Op::Call(_)),
        Some(_) => false,
    }
}

fn is_same_line(graph: &Graph, a: State, b: State) -> bool {
    let line =
        |state: State| (graph.states[state].method, graph.states[state].line, graph.states[state].caller);
    line(a) == line(b)
}

/// The innermost of `a` and its callers that is on the line of `b` or of one of its callers.
fn common_line(graph: &Graph, a: State, b: State) -> Option<State> {
    let frames = |innermost| std::iter::successors(Some(innermost), |&state| graph.states[state].caller);
    frames(a).find(|&frame| frames(b).any(|other| is_same_line(graph, frame, other)))
}
