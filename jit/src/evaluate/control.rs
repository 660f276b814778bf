//! Follows a method's control flow, and explodes its loops.

use super::{Arrival, Cursor, Evaluator, Source, Values};
use crate::Failure;
use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use deopt::Explosion;
use ir::{Block, Constant, Edge, Exit, FrameState, State, Type, Value};
use model::{Classes, OrderedMap};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::collections::BTreeMap;

/// More ways than this meet behind an exploded loop, whatever their constants.
const MAX_WAYS_APART: usize = 16;

/// One visit of a block: for each exploded loop around it, the header's position and an iteration, and then its own
/// position. In this order, every edge but a kept loop's back edge leads forward.
type Visit = SmallVec<[u32; 5]>;

/// The values with which a kept loop starts, where they are constant.
type LoopState = SmallVec<[Option<Constant>; 4]>;

/// One inlining of a method.
pub(super) struct Activation<'a> {
    pub source: &'a Source,
    /// The latest counterpart of each of the source's values.
    pub values: SecondaryMap<Value, PackedOption<Value>>,
    pub caller: Option<State>,
    /// Whether some caller in the result may catch what it throws.
    pub is_watched: bool,
    pub returns: Vec<Arrival>,
    pub throws: Vec<Arrival>,
    /// The source's block that is being visited.
    pub block: Block,
    visit: Visit,
    pending: BTreeMap<Visit, Vec<Arrival>>,
    headers: FxHashMap<(Block, LoopState), Block>,
}

impl<'a> Activation<'a> {
    pub fn new(source: &'a Source, caller: Option<State>, is_watched: bool) -> Activation<'a> {
        let (returns, throws, visit, pending, headers) = Default::default();
        let (values, block) = (SecondaryMap::with_capacity(source.graph.nodes.len()), ir::Graph::ENTRY);
        Activation { source, values, caller, is_watched, returns, throws, block, visit, pending, headers }
    }

    /// The visit of `target` that an edge from the current block leads to.
    fn next_visit(&self, target: Block, is_back_edge: bool) -> Visit {
        let Source { dominators, loops, explosion, .. } = self.source;
        let (position, mut visit) = (dominators.position(target) as u32, Visit::new());
        if explosion.is_some() {
            let is_header = self.source.is_loop_header(target);
            visit.extend_from_slice(
                &self.visit[..2 * (loops.depth(target) as usize - usize::from(is_header))],
            );
            if is_header {
                let iteration = match is_back_edge {
                    _ if self.source.keeps_loop(target) => self.headers.len() as u32,
                    true => self.visit[visit.len() + 1] + 1,
                    false => 0,
                };
                visit.extend([position, iteration]);
            }
        }
        visit.push(position);
        visit
    }
}

impl<'a> Evaluator<'a> {
    pub(super) fn evaluate(
        &mut self,
        mut activation: Activation<'a>,
        start: Arrival,
    ) -> Result<Activation<'a>, Failure> {
        let source = activation.source;
        self.stack.push((source.graph.method, start.values.clone()));
        activation.pending.insert([0].into_iter().collect(), vec![start]);
        while let Some((visit, arrivals)) = activation.pending.pop_first() {
            let block = source.dominators.reverse_postorder()[visit[visit.len() - 1] as usize];
            (activation.block, activation.visit) = (block, visit);
            let (incoming, data) = (&source.incoming[block], &source.graph.blocks[block]);
            for group in self.keep_apart(source, block, arrivals) {
                self.spend(1 + data.body.len())?;
                let merged = self.merge(group, |index| source.graph.nodes[incoming[index]].stamp);
                let Arrival { cursor, values } = merged.expect("an edge has led here");
                incoming.iter().zip(values).for_each(|(&own, value)| activation.values[own] = value.into());
                if let Some(cursor) = self.body(&mut activation, cursor)? {
                    self.exit(&mut activation, cursor, &data.exit)?;
                }
            }
        }
        self.stack.pop();
        Ok(activation)
    }

    /// A constant that may tell one iteration of a merged loop from another. Wide and floating values are the guest's
    /// data, which would make a new iteration for each of its steps.
    fn steering_constant(&self, value: Value) -> Option<Constant> {
        self.graph.constant(value).filter(|constant| matches!(constant.ty(), Type::I32 | Type::Ref))
    }

    /// Ways with different constants do not meet inside a merged loop, where a guest's branch leads to one instruction
    /// or another. Nor do they behind an exploded loop, so that the way out of each iteration keeps what it has found.
    fn keep_apart(
        &self,
        source: &Source,
        block: Block,
        arrivals: Vec<Arrival>,
    ) -> SmallVec<[Vec<Arrival>; 1]> {
        let may_split = match source.loops.depth(block) {
            0 => source.may_repeat(block) && arrivals.len() <= MAX_WAYS_APART,
            _ => source.explosion == Some(Explosion::Merge),
        };
        if arrivals.len() == 1 || !may_split {
            return [arrivals].into();
        }
        let steers =
            |&index: &usize| arrivals.iter().all(|it| self.steering_constant(it.values[index]).is_some());
        let steering: Vec<_> = (0..arrivals[0].values.len()).filter(steers).collect();
        let mut groups = OrderedMap::<Values, Vec<_>>::default();
        for arrival in arrivals {
            groups
                .entry(steering.iter().map(|&index| arrival.values[index]).collect())
                .or_default()
                .push(arrival);
        }
        groups.into_values().collect()
    }

    pub(super) fn value(&mut self, activation: &Activation, value: Value) -> Value {
        match activation.source.graph.constant(value) {
            Some(constant) => self.constant(constant),
            None => activation.values[value].expect("a definition comes before its uses"),
        }
    }

    /// The counterpart of a chain of the source's states.
    pub(super) fn state(&mut self, activation: &Activation, state: State) -> State {
        let own = &activation.source.graph.states[state];
        let caller = own.caller.map(|caller| self.state(activation, caller)).or(activation.caller);
        let values = own.values.iter().map(|value| value.map(|it| self.value(activation, it))).collect();
        self.graph.states.push(FrameState { caller, values, ..*own })
    }

    fn exit(&mut self, activation: &mut Activation, cursor: Cursor, exit: &Exit) -> Result<(), Failure> {
        let operand = exit.operand().map(|value| self.value(activation, value));
        let decided = operand.and_then(|value| self.graph.constant(value)?.integer());
        let taken = match (exit, decided) {
            (Exit::Jump(_) | Exit::Try { .. }, _) => 0,
            (Exit::Branch { .. }, Some(condition)) => usize::from(condition == 0),
            (Exit::Switch { keys, .. }, Some(key)) => keys.binary_search(&(key as i32)).unwrap_or(keys.len()),
            (Exit::Branch { .. } | Exit::Switch { .. }, None) => {
                return self.fork(activation, cursor, exit, operand);
            }
            (Exit::Return(_), _) => {
                activation.returns.push(Arrival { cursor, values: operand.into_iter().collect() });
                return Ok(());
            }
            (Exit::Throw(_), _) => {
                return self.throw(
                    activation,
                    Arrival { cursor, values: operand.into_iter().collect() },
                    None,
                );
            }
            (Exit::Deoptimize(_) | Exit::Unreachable, _) => return Ok(()),
        };
        self.follow(activation, Arrival { cursor, values: Values::new() }, &exit.edges()[taken])
    }

    fn fork(
        &mut self,
        activation: &mut Activation,
        cursor: Cursor,
        exit: &Exit,
        operand: Option<Value>,
    ) -> Result<(), Failure> {
        self.fresh.clear();
        let mut copy = exit.clone();
        copy.operand_mut().zip(operand).into_iter().for_each(|(own, operand)| *own = operand);
        for edge in copy.edges_mut() {
            let next = self.new_cursor(cursor.is_unchecked);
            self.graph.blocks[next.block].cold = activation.source.graph.blocks[edge.target].cold;
            self.follow(activation, Arrival { cursor: next, values: Values::new() }, edge)?;
            *edge = Edge::new(next.block, &[]);
        }
        self.graph.blocks[cursor.block].exit = copy;
        Ok(())
    }

    /// The arrival's value is the exception.
    pub(super) fn throw(
        &mut self,
        activation: &mut Activation,
        arrival: Arrival,
        handler: Option<&Edge>,
    ) -> Result<(), Failure> {
        match handler {
            Some(handler) => return self.follow(activation, arrival, handler),
            None if activation.is_watched => activation.throws.push(arrival),
            None => self.graph.blocks[arrival.cursor.block].exit = Exit::Throw(arrival.values[0]),
        }
        Ok(())
    }

    fn follow(
        &mut self,
        activation: &mut Activation,
        mut arrival: Arrival,
        edge: &Edge,
    ) -> Result<(), Failure> {
        let (source, target) = (activation.source, edge.target);
        let carried = &source.incoming[target][source.graph.blocks[target].params.len()..];
        arrival.values.extend(edge.args.iter().chain(carried).map(|&value| self.value(activation, value)));
        let is_back_edge = source.dominators.position(target) <= source.dominators.position(activation.block);
        if is_back_edge && !source.dominators.dominates(target, activation.block) {
            return Err(Failure::Irreducible(self.catalog.describe_method(source.graph.method)));
        }
        let visit = activation.next_visit(target, is_back_edge);
        if source.keeps_loop(target) {
            self.enter_loop(activation, arrival, target, visit);
        } else {
            activation.pending.entry(visit).or_default().push(arrival);
        }
        Ok(())
    }

    /// Jumps to the header for the arrival's constants, which is made when they are first met.
    fn enter_loop(&mut self, activation: &mut Activation, arrival: Arrival, header: Block, visit: Visit) {
        self.fresh.clear();
        let source = activation.source;
        let state: LoopState =
            arrival.values.iter().map(|&it| source.explosion.and(self.steering_constant(it))).collect();
        let variable =
            || arrival.values.iter().copied().enumerate().filter(|&(index, _)| state[index].is_none());
        let block = *activation.headers.entry((header, state.clone())).or_insert_with(|| {
            let (cursor, mut values) = (self.new_cursor(arrival.cursor.is_unchecked), arrival.values.clone());
            for (index, _) in variable() {
                let own = &source.graph.nodes[source.incoming[header][index]];
                values[index] = self.new_param(cursor.block, own.ty, own.stamp);
            }
            activation.pending.insert(visit, vec![Arrival { cursor, values }]);
            cursor.block
        });
        self.jump(arrival.cursor.block, block, &variable().map(|(_, value)| value).collect::<Values>());
    }
}
