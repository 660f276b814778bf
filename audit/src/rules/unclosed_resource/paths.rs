//! Follows one resource along every path of one method, until it is closed or handed on.

use super::resources::Handling;
use super::{Search, THROW_DEPTH};
use crate::body::Body;
use crate::library::names;
use crate::objects::{InstanceId, Operation};
use ir::{Access, Block, Condition, Constant, Dominators, Edge, Exit, Graph, Op, Value};
use model::{ClassId, Classes, MethodId};
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// A search ends, with what it has found, after this many visits for each block.
const VISITS: usize = 64;

#[derive(Default)]
pub struct Fates {
    /// The first that was found, and one without an exception if there is any.
    pub leak: Option<Leak>,
    pub is_returned: bool,
    /// Closed or handed on, on some path.
    pub is_released: bool,
}

/// Each has the last operation before it, if there is one.
#[derive(Clone, Copy)]
pub enum Leak {
    Return(Option<Value>),
    Throw(Option<Value>),
    Failure(Value, MethodId),
    Replaced,
}

/// What is true at a point of one path.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct State {
    /// Closing any of them closes the resource.
    aliases: BTreeSet<Value>,
    /// Whether a flag is set, or a reference is not null.
    facts: BTreeMap<Value, bool>,
    /// The class of an exception that is looking for its handler.
    thrown: Option<ClassId>,
}

struct Walk<'s, 'a> {
    search: &'s mut Search<'a>,
    instance: InstanceId,
    body: &'a Body,
    seen: FxHashSet<(Block, State)>,
    pending: VecDeque<(Block, State, Option<Value>)>,
    fates: Fates,
}

/// From just after the `opening`, or else from the method's start.
pub fn follow(search: &mut Search, instance: InstanceId, opening: Option<Value>, resource: Value) -> Fates {
    let body = &*search.heap.instances[instance].body;
    let graph = &*body.graph;
    let position = |block: Block| {
        Some((block, graph.blocks[block].body.iter().position(|&it| Some(it) == opening)? + 1))
    };
    let (block, index) =
        graph.reverse_postorder().into_iter().find_map(position).unwrap_or((Graph::ENTRY, 0));
    let state = State { aliases: [resource].into(), facts: facts_at(graph, block), thrown: None };
    let mut walk = Walk {
        search,
        instance,
        body,
        seen: FxHashSet::default(),
        pending: VecDeque::new(),
        fates: Fates::default(),
    };
    walk.block(block, index, state, opening);
    while let Some((block, state, last)) =
        walk.pending.pop_front().filter(|_| walk.seen.len() < VISITS * graph.blocks.len())
    {
        walk.block(block, 0, state, last);
    }
    walk.fates
}

/// What the branches before a block have established, which a later `if` may test again before it closes.
fn facts_at(graph: &Graph, block: Block) -> BTreeMap<Value, bool> {
    let dominators = Dominators::new(graph);
    let entries = std::iter::successors(Some(block), |&it| dominators.idom(it))
        .filter_map(|it| dominators.sole_entry(it));
    let fact = |(from, edge): (Block, usize)| {
        let Exit::Branch { condition, .. } = graph.blocks[from].exit else { return None };
        let (value, is_negated) = tested(graph, condition);
        Some((value, (edge == 0) != is_negated))
    };
    entries.filter_map(fact).collect()
}

/// The value whose being other than null or zero decides the condition, and whether the condition is the opposite.
fn tested(graph: &Graph, condition: Value) -> (Value, bool) {
    let node = &graph.nodes[condition];
    match node.op {
        Op::Compare(test @ (Condition::Eq | Condition::Ne))
            if graph.constant(node.args[1]).is_some_and(Constant::is_zero) =>
        {
            (node.args[0], test == Condition::Eq)
        }
        _ => (condition, false),
    }
}

impl Walk<'_, '_> {
    fn block(&mut self, block: Block, start: usize, mut state: State, mut last: Option<Value>) {
        let data = &self.body.graph.blocks[block];
        for (index, &value) in data.body.iter().enumerate().skip(start) {
            state.facts.remove(&value);
            if state.aliases.remove(&value) && state.aliases.is_empty() {
                return self.leak(Leak::Replaced);
            }
            let handler = data
                .exit
                .edges()
                .get(1)
                .filter(|_| data.exit.is_exceptional(1) && index + 1 == data.body.len());
            if !self.node(value, &mut state, handler) {
                return;
            }
            last = self.body.frame(value).map_or(last, |_| Some(value));
        }
        match data.exit {
            Exit::Return(Some(value)) if state.aliases.contains(&value) => self.fates.is_returned = true,
            Exit::Return(_) => self.leak(Leak::Return(last)),
            Exit::Throw(_) => self.leak(Leak::Throw(last)),
            Exit::Try { ref edges } => self.pass(&edges[0], state, last),
            Exit::Branch { condition, ref edges } => {
                let verdict = self.decide(condition, &state);
                for (edge, holds) in
                    edges.iter().zip([true, false]).filter(|&(_, holds)| verdict != Some(!holds))
                {
                    let is_caught = holds && matches!(self.body.graph.nodes[condition].op, Op::InstanceOf(_));
                    self.pass(
                        edge,
                        State { thrown: state.thrown.filter(|_| !is_caught), ..state.clone() },
                        last,
                    );
                }
            }
            ref exit => exit.edges().iter().for_each(|edge| self.pass(edge, state.clone(), last)),
        }
    }

    /// Returns whether the path goes on.
    fn node(&mut self, value: Value, state: &mut State, handler: Option<&Edge>) -> bool {
        let (node, classes) = (&self.body.graph.nodes[value], self.search.heap.classes);
        let at = Operation { instance: self.instance, value };
        let method = match node.op {
            Op::Memory(_, Access::Store(_))
                if node.args.last().is_some_and(|it| state.aliases.contains(it)) =>
            {
                self.fates.is_released = true;
                return false;
            }
            Op::Call(method) | Op::CallVirtual { method, .. } => method,
            _ => return true,
        };
        let given = (0..node.args.len()).filter(|&index| state.aliases.contains(&node.args[index]));
        let handling = given.map(|index| self.search.handling(at, method, index)).max();
        let product = if names(classes, method).1 == "<init>" { node.args[0] } else { value };
        match handling {
            // A constructor that passes the resource to its superclass's has kept it.
            Some(Handling::Wraps) if self.body.graph.nodes[product].op != Op::Param => {
                _ = state.aliases.insert(product)
            }
            Some(Handling::Wraps | Handling::Takes) => {
                self.fates.is_released = true;
                return false;
            }
            _ if matches!(
                names(classes, method),
                ("java/lang/System" | "java/lang/Runtime", "exit" | "halt")
            ) =>
            {
                return false;
            }
            _ => {
                for thrown in self.search.failures(at, THROW_DEPTH) {
                    match handler {
                        Some(handler) => {
                            self.pass(handler, State { thrown: Some(thrown), ..state.clone() }, Some(value))
                        }
                        None => self.leak(Leak::Failure(value, method)),
                    }
                }
            }
        }
        true
    }

    fn decide(&self, condition: Value, state: &State) -> Option<bool> {
        let (graph, classes) = (&*self.body.graph, self.search.heap.classes);
        if let Op::InstanceOf(class) = graph.nodes[condition].op {
            let (object, stamp) =
                (graph.nodes[condition].args[0], graph.nodes[graph.nodes[condition].args[0]].stamp);
            return match stamp.class.filter(|_| stamp.exact) {
                Some(exact) => Some(classes.is_subtype(exact, class)),
                None if state.aliases.contains(&object) => {
                    classes.class(class).name.ends_with("Closeable").then_some(true)
                }
                None => state.thrown.map(|it| classes.is_subtype(it, class)).filter(|&is_caught| {
                    is_caught || state.thrown.is_some_and(|thrown| !classes.is_subtype(class, thrown))
                }),
            };
        }
        let (value, is_negated) = tested(graph, condition);
        let is_set = state.aliases.contains(&value).then_some(true).or(self.fact(value, state));
        is_set.map(|is_set| is_set != is_negated)
    }

    fn fact(&self, value: Value, state: &State) -> Option<bool> {
        self.body
            .graph
            .constant(value)
            .map(|constant| !constant.is_zero())
            .or(state.facts.get(&value).copied())
    }

    fn pass(&mut self, edge: &Edge, before: State, last: Option<Value>) {
        let (mut state, graph) = (before.clone(), &*self.body.graph);
        for (&argument, &parameter) in
            edge.args.iter().rev().zip(graph.blocks[edge.target].params.iter().rev())
        {
            _ = match before.aliases.contains(&argument) {
                true => state.aliases.insert(parameter),
                false => state.aliases.remove(&parameter),
            };
            _ = match self.fact(argument, &before) {
                Some(is_set) => state.facts.insert(parameter, is_set),
                None => state.facts.remove(&parameter),
            };
        }
        let extent = self.search.heap.instances[self.instance].extent;
        if state.aliases.is_empty() {
            self.leak(Leak::Replaced);
        } else if self.body.has(edge.target, extent) && self.seen.insert((edge.target, state.clone())) {
            self.pending.push_back((edge.target, state, last));
        }
    }

    fn leak(&mut self, leak: Leak) {
        if self.fates.leak.is_none()
            || (matches!(leak, Leak::Return(_)) && !matches!(self.fates.leak, Some(Leak::Return(_))))
        {
            self.fates.leak = Some(leak);
        }
    }
}
