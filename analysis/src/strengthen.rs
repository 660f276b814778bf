//! Writes what the analysis has proved into a method's graph.

use crate::Key;
use crate::closed_world::ClosedWorld;
use crate::flows::{FlowMap, Local};
use crate::lattice::{TypeState, Values};
use crate::solver::{Body, FieldUse, FlowRange, Solver};
use cranelift_entity::SecondaryMap;
use ir::{Access, Block, BlockData, Edge, Exit, Graph, Node, Op, Place, Stamp, Transfer, Type, Value};
use model::{ClassId, FieldId};
use rustc_hash::FxHashMap;

pub struct Strengthener<'a, 'host> {
    solver: &'a Solver<'host>,
    fields: SecondaryMap<FieldId, FieldUse>,
}

impl<'a, 'host> Strengthener<'a, 'host> {
    pub fn new(solver: &'a Solver<'host>) -> Self {
        Strengthener { solver, fields: solver.field_uses() }
    }

    pub fn strengthen(&self, Body { graph, map, flows }: Body, key: Key) -> Graph {
        let graph = graph.decode();
        let mut rewrite = Rewrite { whole: self, key, graph, map, flows, replaced: FxHashMap::default() };
        let mut live = cranelift_entity::EntitySet::new();
        live.insert(Graph::ENTRY);
        let mut pending = vec![Graph::ENTRY];
        while let Some(block) = pending.pop() {
            rewrite.block(block);
            let targets = rewrite.graph.blocks[block].exit.edges().iter().map(|edge| edge.target);
            pending.extend(targets.filter(|&target| live.insert(target)));
        }
        let mut graph = rewrite.finish();
        ClosedWorld::of(self.solver).simplify(&mut graph, key);
        graph
    }
}

enum Verdict {
    Keep,
    Remove,
    /// Control never gets here, since an input has no value.
    Unreachable,
}

struct Rewrite<'a, 'host> {
    whole: &'a Strengthener<'a, 'host>,
    key: Key,
    graph: Graph,
    map: FlowMap,
    flows: FlowRange,
    /// The constants that take the place of values.
    replaced: FxHashMap<Value, Value>,
}

impl Rewrite<'_, '_> {
    fn state(&self, flow: Local) -> TypeState {
        self.whole.solver.state(self.flows.get(flow))
    }

    fn block(&mut self, block: Block) {
        let BlockData { params, body, exit, cold } = std::mem::take(&mut self.graph.blocks[block]);
        let mut kept = Vec::with_capacity(body.len());
        let has_values =
            params.iter().all(|&param| !matches!(self.value(param, &mut kept), Verdict::Unreachable));
        let exit = if has_values { self.body(block, &body, exit, &mut kept) } else { Exit::Unreachable };
        self.graph.blocks[block] = BlockData { params, body: kept, exit, cold };
    }

    /// Moves the live nodes into `kept`, and returns the block's new exit.
    fn body(&mut self, block: Block, body: &[Value], exit: Exit, kept: &mut Vec<Value>) -> Exit {
        for (index, &value) in body.iter().enumerate() {
            match self.node(value, kept) {
                Verdict::Keep => kept.push(value),
                Verdict::Remove => {}
                Verdict::Unreachable => return Exit::Unreachable,
            }
            let has_handler = index + 1 == body.len() && matches!(exit, Exit::Try { .. });
            if self.state(self.map.nodes[value].after).is_empty() && !has_handler {
                return Exit::Unreachable;
            }
        }
        self.exit(block, exit)
    }

    fn exit(&mut self, block: Block, mut exit: Exit) -> Exit {
        let is_live: Vec<bool> =
            (0..exit.edges().len()).map(|edge| !self.state(self.map.edge(block, edge)).is_empty()).collect();
        let mut live = (0..is_live.len()).filter(|&edge| is_live[edge]);
        match (live.next(), live.next()) {
            (None, _) if !is_live.is_empty() => Exit::Unreachable,
            (Some(only), None) if !exit.is_exceptional(only) => Exit::Jump(exit.edges()[only].clone()),
            _ => {
                for (edge, _) in exit.edges_mut().iter_mut().zip(is_live).filter(|(_, is_live)| !is_live) {
                    *edge = Edge::new(self.graph.blocks.push(BlockData::default()), &[]);
                }
                exit
            }
        }
    }

    /// Any constant that replaces the node goes into `kept`.
    fn node(&mut self, value: Value, kept: &mut Vec<Value>) -> Verdict {
        let result = self.map.nodes[value].result;
        match self.graph.nodes[value].op {
            Op::Const(_) => Verdict::Keep,
            Op::Check(_) if self.state(result).is_empty() => Verdict::Remove,
            Op::Memory(Place::Field(field) | Place::Static(field), Access::Store(_))
                if self.whole.fields[field] == FieldUse::None =>
            {
                Verdict::Remove
            }
            // The run-time compiler must see where a constant array comes from.
            Op::Memory(Place::Field(field) | Place::Static(field), Access::Load(_))
                if self.key == Key::RuntimeCompiled
                    && !self.state(result).is_empty()
                    && self.whole.solver.host.annotations().constant_dimensions(field) > Some(0) =>
            {
                Verdict::Keep
            }
            Op::Transfer(Transfer::Resume(_)) => {
                self.value(value, kept);
                Verdict::Keep
            }
            Op::Call(_) | Op::CallVirtual { .. } => {
                if !self.bind(value) {
                    return Verdict::Unreachable;
                }
                // A call that never returns has no value, and still runs.
                self.value(value, kept);
                Verdict::Keep
            }
            _ => self.value(value, kept),
        }
    }

    /// Uses what is known about a node's result.
    fn value(&mut self, value: Value, kept: &mut Vec<Value>) -> Verdict {
        let state = self.state(self.map.nodes[value].result);
        let Node { ty: Some(ty), stamp, ref op, .. } = self.graph.nodes[value] else { return Verdict::Keep };
        if state.is_empty() {
            return Verdict::Unreachable;
        }
        let has_effect = !op.is_pure() && !matches!(op, Op::Memory(_, Access::Load(_)));
        if let Some(constant) = self.whole.solver.lattice.constant(state) {
            let replacement = self.graph.nodes.push(Node::new(Op::Const(constant), &[], Some(ty)));
            kept.push(replacement);
            self.replaced.insert(value, replacement);
            return if has_effect { Verdict::Keep } else { Verdict::Remove };
        }
        if ty == Type::Ref {
            self.graph.nodes[value].stamp = self.sharpened(stamp, state);
        }
        Verdict::Keep
    }

    fn sharpened(&self, mut stamp: Stamp, state: TypeState) -> Stamp {
        let (lattice, classes) = (&self.whole.solver.lattice, self.whole.solver.classes());
        stamp.non_null |= !state.null;
        if let Some(class) = lattice.supertype(state.values).map(|ty| lattice.hierarchy[ty].class)
            && stamp.class.is_none_or(|declared| classes.is_subtype(class, declared))
        {
            stamp.class = Some(class);
            stamp.exact = lattice.types(state.values).len() == 1;
        }
        stamp
    }

    /// Binds a virtual call, or lists its receivers. Returns whether the call has any callee.
    fn bind(&mut self, call: Value) -> bool {
        let solver = self.whole.solver;
        let (site, receivers) = solver.resolution(self.flows.get(self.map.nodes[call].result));
        let op = &mut self.graph.nodes[call].op;
        match (&*op, site.callees.as_slice()) {
            (_, []) => return false,
            (_, &[callee]) => *op = Op::Call(solver.variant(callee).method),
            (&Op::CallVirtual { method, .. }, _) if matches!(receivers, Values::Classes(_)) => {
                let classes =
                    solver.lattice.types(receivers).iter().map(|&ty| solver.lattice.hierarchy[ty].class);
                let selects = |&class: &ClassId| solver.host.program().dispatch(class, method).is_some();
                *op = Op::CallVirtual { method, receivers: Some(classes.filter(selects).collect()) };
            }
            _ => {}
        }
        true
    }

    fn finish(self) -> Graph {
        let Rewrite { mut graph, replaced, .. } = self;
        if replaced.is_empty() {
            return graph;
        }
        let replace = |value: &mut Value| *value = replaced.get(value).copied().unwrap_or(*value);
        graph.nodes.values_mut().flat_map(|node| &mut node.args).for_each(replace);
        graph.states.values_mut().flat_map(|state| state.values.iter_mut().flatten()).for_each(replace);
        for block in graph.blocks.values_mut() {
            block.exit.operand_mut().into_iter().for_each(replace);
            block.exit.edges_mut().iter_mut().flat_map(|edge| &mut edge.args).for_each(replace);
        }
        graph
    }
}
