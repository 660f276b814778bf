//! Builds a method's deoptimization target from its parsed graph.
//!
//! Each entry defines anew the values that are live at its point, and jumps there. Repairing SSA form then merges
//! them with the original definitions, so no value is assumed to come from code that ran before the entry.

use crate::liveness::Liveness;
use crate::point::Point;
use crate::record::{Number, Reader, Records};
use crate::{Declarations, Error, Problem};
use cranelift_entity::SecondaryMap;
use ir::{Block, BlockData, Builder, Edge, Exit, Graph, Node, Op, Stamp, Type, Value};
use model::{Classes, MethodId, OrderedMap, OrderedSet};
use optimize::Duplicator;

pub struct Target {
    pub method: MethodId,
    /// An entry's number is its index here.
    pub entries: OrderedMap<Point, Entry>,
}

#[derive(Default)]
pub struct Entry {
    /// The slots of the frame that its record holds, in order.
    pub slots: Vec<(usize, Type)>,
    /// What the call names, for an entry inside one.
    pub callee: Option<MethodId>,
}

pub fn build(
    parsed: &Graph,
    points: &[Point],
    records: Records,
    classes: &dyn Classes,
    declarations: &dyn Declarations,
) -> Result<(Target, Graph), Error> {
    let candidates = candidates(parsed);
    let mut nodes = OrderedMap::default();
    for &point in points {
        match candidates.get(&point).map(Vec::as_slice) {
            Some(&[node]) => nodes.insert(point, node),
            Some(_) => return Err(Problem::Ambiguous.at(point, classes)),
            None => return Err(Problem::NoEntry.at(point, classes)),
        };
    }
    let mut graph = Graph { method: declarations.target(parsed.method), ..parsed.clone() };
    let blocks = isolate(&mut graph, &nodes.values().copied().collect());
    let liveness = Liveness::of(&graph);

    graph.blocks[Graph::ENTRY] = BlockData::default();
    let mut builder = Builder { classes, graph, block: Graph::ENTRY, state: None, handler: None };
    let record = builder.add_param(Graph::ENTRY, Type::Ref);
    let starts = switch(&mut builder, records, Number::Entry, (0..nodes.len() as i32).collect());

    let mut target = Target { method: builder.graph.method, entries: OrderedMap::default() };
    let mut duplicator = Duplicator::default();
    for ((point, node), start) in nodes.into_iter().zip(starts) {
        builder.block = start;
        let block = blocks[node].expect("it was isolated");
        let exit = match point.is_inside_call {
            true => builder.graph.blocks[block].exit.clone(),
            false => Exit::Jump(Edge::new(block, &[])),
        };
        let state = &parsed.states[parsed.nodes[node].state.expect("a candidate has a state")];
        let mut writer = EntryWriter {
            reader: records.open(&mut builder, record),
            builder: &mut builder,
            duplicator: &mut duplicator,
            frame: state.values.iter().zip(0..).filter_map(|(&value, slot)| Some((value?, slot))).collect(),
            defined: OrderedSet::default(),
            entry: Entry::default(),
        };
        for value in liveness.across(&exit).filter(|&value| value != node) {
            writer.restore(value).map_err(|problem| problem.at(point, classes))?;
        }
        if point.is_inside_call {
            writer.resume(node, declarations);
        }
        target.entries.insert(point, writer.entry);
        builder.exit(exit);
    }

    let mut graph = builder.graph;
    optimize::prune_states(&mut graph);
    duplicator.finish(&mut graph);
    optimize::compact(&mut graph);
    Ok((target, graph))
}

/// The graph of a method that passes a record to the target whose number it holds. It has no frame.
pub fn resumer(
    method: MethodId,
    targets: &[(i32, MethodId)],
    records: Records,
    classes: &dyn Classes,
) -> Graph {
    let mut builder = Builder::new(classes, method);
    let starts =
        switch(&mut builder, records, Number::Target, targets.iter().map(|target| target.0).collect());
    for (&(_, target), start) in targets.iter().zip(starts) {
        builder.block = start;
        let result = builder.call(target, &builder.parameters());
        builder.exit(Exit::Return(builder.graph.nodes[result].ty.map(|_| result)));
    }
    builder.graph
}

/// Ends the entry block with a switch over a number in the parameter's record. Gives a block for each key.
fn switch(builder: &mut Builder, records: Records, number: Number, keys: Box<[i32]>) -> Vec<Block> {
    let value = records.open(builder, builder.graph.parameters()[0]).number(builder, number);
    let blocks: Vec<_> = (0..=keys.len()).map(|_| builder.new_block()).collect();
    builder.exit(Exit::Switch {
        value,
        keys,
        edges: blocks.iter().map(|&block| Edge::new(block, &[])).collect(),
    });
    blocks
}

fn callee(node: &Node) -> Option<MethodId> {
    match node.op {
        Op::Call(method) | Op::CallVirtual { method, .. } => Some(method),
        _ => None,
    }
}

/// The nodes that each point may mean: the first that has its state, or a call with that state that can return.
fn candidates(graph: &Graph) -> OrderedMap<Point, Vec<Value>> {
    let is_dead_end = |exit: &Exit| match exit {
        Exit::Try { edges: [normal, _] } => graph.blocks[normal.target].exit == Exit::Unreachable,
        exit => *exit == Exit::Unreachable,
    };
    let (mut found, mut seen) = (OrderedMap::<_, Vec<_>>::default(), OrderedSet::default());
    for block in graph.reverse_postorder().into_iter().map(|block| &graph.blocks[block]) {
        for &value in &block.body {
            let Some(state) = graph.nodes[value].state else { continue };
            if seen.insert(state) {
                found.entry(Point::of(&graph.states[state], false)).or_default().push(value);
            }
            // A call that reports a failed link shares the state of the real one.
            let reports = block.body.last() == Some(&value) && is_dead_end(&block.exit);
            if callee(&graph.nodes[value]).is_some() && !reports {
                found.entry(Point::of(&graph.states[state], true)).or_default().push(value);
            }
        }
    }
    found
}

/// Moves each of `nodes` to a block of its own, which ends in a jump or a `Try`.
fn isolate(graph: &mut Graph, nodes: &OrderedSet<Value>) -> SecondaryMap<Value, Option<Block>> {
    fn split(graph: &mut Graph, block: Block, index: usize) -> Block {
        let rest = graph.blocks.next_key();
        let data = &mut graph.blocks[block];
        let exit = std::mem::replace(&mut data.exit, Exit::Jump(Edge::new(rest, &[])));
        let data = BlockData { params: Vec::new(), body: data.body.split_off(index), exit, cold: data.cold };
        graph.blocks.push(data)
    }

    let mut blocks = SecondaryMap::new();
    for block in graph.reverse_postorder() {
        for index in (0..graph.blocks[block].body.len()).rev() {
            let data = &graph.blocks[block];
            let node = data.body[index];
            if nodes.contains(&node) {
                if index + 1 < data.body.len() || !matches!(data.exit, Exit::Try { .. }) {
                    split(graph, block, index + 1);
                }
                blocks[node] = Some(split(graph, block, index));
            }
        }
    }
    blocks
}

struct EntryWriter<'a, 'b> {
    builder: &'a mut Builder<'b>,
    duplicator: &'a mut Duplicator,
    reader: Reader,
    /// A slot for each value that the frame holds.
    frame: OrderedMap<Value, usize>,
    defined: OrderedSet<Value>,
    entry: Entry,
}

impl EntryWriter<'_, '_> {
    fn restore(&mut self, value: Value) -> Result<(), Problem> {
        if !self.defined.insert(value) {
            return Ok(());
        }
        let node = self.builder.graph.nodes[value].clone();
        let copy = match (self.frame.get(&value), node.ty) {
            (Some(&slot), Some(ty)) if !matches!(node.op, Op::Const(_)) => {
                self.entry.slots.push((slot, ty));
                let copy = self.reader.value(self.builder, ty);
                self.builder.graph.nodes[copy].stamp = node.stamp;
                copy
            }
            // Such as the length that a bounds check takes, which is no part of the JVM's frame.
            _ if node.op.is_pure() => {
                node.args.iter().try_for_each(|&arg| self.restore(arg))?;
                self.builder.push_node(node)
            }
            _ => return Err(Problem::OutsideFrame(value)),
        };
        self.duplicator.redefine(value, copy);
        Ok(())
    }

    /// Stands in for `call`, with its state and so with its place in stack traces.
    fn resume(&mut self, call: Value, declarations: &dyn Declarations) {
        let record = self.reader.callee(self.builder);
        self.builder.graph.nodes[record].stamp = Stamp { non_null: true, ..Stamp::default() };
        let original = &self.builder.graph.nodes[call];
        self.entry.callee = callee(original);
        let node = Node {
            op: Op::Call(declarations.resumer(original.ty)),
            args: [record][..].into(),
            ..original.clone()
        };
        self.builder.state = node.state;
        let copy = self.builder.push_node(node);
        self.duplicator.redefine(call, copy);
    }
}
