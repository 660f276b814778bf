//! Plans where references are kept, so that the collector finds and updates all of them.
//!
//! At a safepoint every live reference is in its stack slot, and afterwards all copies in registers are
//! stale. A reference that lives across a frequent call is stored once, where it is defined. Any other is
//! stored only on the rare path that reaches a safepoint. Both are loaded again when they are next used.

use crate::bits::Bits;
use crate::flow::{Flow, handler_of, normal_edges};
use abi::symbols::NativeStyle;
use cranelift_entity::SecondaryMap;
use ir::{Block, Edge, Exit, Graph, Node, Op, Type, Value};

/// How a node can reach the collector and then go on normally.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Safepoint {
    Never,
    /// On a slow path beside its inline code.
    Rarely,
    Always,
}

impl Safepoint {
    pub fn of(node: &Node, calls_allocator: bool) -> Safepoint {
        match &node.op {
            Op::Call(_)
            | Op::CallVirtual { .. }
            | Op::CallAddress
            | Op::MonitorEnter
            | Op::MonitorExit
            | Op::Clone => Safepoint::Always,
            Op::CallNative(native) if native.style == NativeStyle::Full => Safepoint::Always,
            Op::New(_) | Op::NewArray(_) | Op::NewArrayLike if calls_allocator => Safepoint::Always,
            Op::New(_) | Op::NewArray(_) | Op::NewArrayLike | Op::Initialize(_) | Op::Poll => {
                Safepoint::Rarely
            }
            _ => Safepoint::Never,
        }
    }
}

/// The future of the references at some point. Sets hold the numbers that [`Roots::number`] gives.
#[derive(Clone, Default, PartialEq)]
pub struct Liveness {
    pub live: Bits,
    /// Those that may be used before the next call, and so are worth a register.
    pub wanted: Bits,
}

/// Where the current addresses of references are. Each live one is in at least one set.
#[derive(Clone, Default)]
pub struct Homes {
    pub registers: Bits,
    pub slots: Bits,
}

#[derive(Default)]
pub struct Roots {
    numbers: SecondaryMap<Value, Option<u32>>,
    /// The slot of each reference that lives across some safepoint.
    pub slots: Vec<Option<u32>>,
    pub slot_count: u32,
    /// Stored where they are defined.
    pub stored_early: Bits,
    /// Without the block's parameters.
    before: SecondaryMap<Block, Liveness>,
    /// For safepoints and references; without the node itself.
    pub after: SecondaryMap<Value, Liveness>,
    /// What every edge must establish for its target, parameters aside.
    pub on_entry: SecondaryMap<Block, Homes>,
}

impl Roots {
    pub fn plan(graph: &Graph, flow: &Flow) -> Roots {
        Roots::plan_for(graph, flow, |value| graph.nodes[value].ty == Some(Type::Ref))
    }

    /// Treats the `chosen` values as the references.
    pub fn plan_for(graph: &Graph, flow: &Flow, chosen: impl Fn(Value) -> bool) -> Roots {
        let mut roots = Roots::default();
        roots.numbers.resize(graph.nodes.len());
        roots.after.resize(graph.nodes.len());
        roots.before.resize(graph.blocks.len());
        for block in flow.order.iter().map(|&block| &graph.blocks[block]) {
            for &value in block.params.iter().chain(&block.body) {
                if chosen(value) && graph.constant(value).is_none() {
                    roots.numbers[value] = Some(roots.slots.len() as u32);
                    roots.slots.push(None);
                }
            }
        }
        while roots.propagate_liveness(graph, flow) && flow.has_loops {}
        let crossing = roots.find_crossing(graph, flow);
        if !crossing.is_empty() {
            roots.assign_slots(graph, flow, &crossing);
            let mut on_exit = SecondaryMap::new();
            // The second round knows what the back edges bring.
            for _ in 0..=usize::from(flow.has_loops) {
                roots.choose_homes(graph, flow, &crossing, &mut on_exit);
            }
        }
        roots
    }

    /// Of a reference that is not a constant.
    pub fn number(&self, value: Value) -> Option<usize> {
        self.numbers[value].map(|number| number as usize)
    }

    pub fn live_on(&self, edge: &Edge) -> Bits {
        let mut live = self.before[edge.target].live.clone();
        live.extend(self.numbers_of(&edge.args));
        live
    }

    fn numbers_of(&self, values: &[Value]) -> impl Iterator<Item = usize> {
        values.iter().filter_map(|&value| self.number(value))
    }

    /// One backward pass. Says whether anything changed.
    fn propagate_liveness(&mut self, graph: &Graph, flow: &Flow) -> bool {
        let mut changed = false;
        for &id in flow.order.iter().rev() {
            let block = &graph.blocks[id];
            let operand: Bits = self.numbers_of(block.exit.operand().as_slice()).collect();
            let mut now = Liveness { live: operand.clone(), wanted: operand };
            for edge in block.exit.edges() {
                now.live.add_all(&self.live_on(edge));
            }
            for edge in normal_edges(&block.exit) {
                now.wanted.add_all(&self.before[edge.target].wanted);
                now.wanted.extend(self.numbers_of(&edge.args));
            }
            for &value in block.params.iter().chain(&block.body).rev() {
                let node = &graph.nodes[value];
                let safepoint = Safepoint::of(node, flow.calls_allocator(id));
                if let Some(number) = self.number(value) {
                    now.live.remove(number);
                    now.wanted.remove(number);
                }
                // At -O0, a state's locals last until its node is done, and are always in their slots.
                for number in graph.locals(node.state).filter_map(|local| self.numbers[local]) {
                    now.live.insert(number as usize);
                    self.stored_early.insert(number as usize);
                }
                if safepoint != Safepoint::Never || self.number(value).is_some() {
                    self.after[value] = now.clone();
                }
                if safepoint == Safepoint::Always {
                    now.wanted.clear();
                }
                now.live.extend(self.numbers_of(&node.args));
                if node.op != Op::KeepAlive {
                    now.wanted.extend(self.numbers_of(&node.args));
                }
            }
            changed |= now != self.before[id];
            self.before[id] = now;
        }
        changed
    }

    /// The references that live across some safepoint.
    fn find_crossing(&mut self, graph: &Graph, flow: &Flow) -> Bits {
        let mut crossing = self.stored_early.clone();
        for &id in &flow.order {
            let block = &graph.blocks[id];
            for &value in &block.body {
                let safepoint = Safepoint::of(&graph.nodes[value], flow.calls_allocator(id));
                if safepoint != Safepoint::Never {
                    crossing.add_all(&self.after[value].live);
                }
                if safepoint == Safepoint::Always && !flow.is_cold(id) {
                    self.stored_early.add_all(&self.after[value].live);
                }
                if let Some(handler) = handler_of(block, value) {
                    crossing.add_all(&self.live_on(handler));
                }
            }
        }
        crossing
    }

    /// In SSA form, of two values that are ever live together, one is live where the other is defined. So
    /// it is enough to avoid the slots of the values that are live at each definition.
    fn assign_slots(&mut self, graph: &Graph, flow: &Flow, crossing: &Bits) {
        for block in flow.order.iter().map(|&block| &graph.blocks[block]) {
            for &value in block.params.iter().chain(&block.body) {
                let Some(number) = self.number(value).filter(|&number| crossing.contains(number)) else {
                    continue;
                };
                let taken: Bits = self.after[value]
                    .live
                    .iter()
                    .filter_map(|other| Some(self.slots[other]? as usize))
                    .collect();
                let slot = taken.first_absent() as u32;
                self.slots[number] = Some(slot);
                self.slot_count = self.slot_count.max(slot + 1);
            }
        }
    }

    /// Any choice is correct, since edges load and store whatever is missing. This one leaves that work to
    /// cold edges and to the entries of loops.
    fn choose_homes(
        &mut self,
        graph: &Graph,
        flow: &Flow,
        crossing: &Bits,
        on_exit: &mut SecondaryMap<Block, Option<Homes>>,
    ) {
        for &id in &flow.order {
            let live = self.before[id].live.and(crossing);
            let mut homes = Homes { registers: self.before[id].wanted.and(&live), slots: live.clone() };
            if flow.is_handler(id) {
                homes.registers.clear();
            } else {
                let is_header = flow.is_loop_header(id);
                for &from in &flow.predecessors[id] {
                    let Some(arriving) = &on_exit[from] else { continue };
                    let is_back_edge = flow.is_back_edge(from, id);
                    if !is_back_edge {
                        homes.slots = homes.slots.and(&arriving.slots);
                    }
                    if is_back_edge == is_header && (flow.is_cold(id) || !flow.is_cold(from)) {
                        homes.registers = homes.registers.and(&arriving.registers);
                    }
                }
                homes.registers.add_all(&live.without(&homes.slots));
            }
            self.on_entry[id] = homes.clone();
            self.run_through(graph, id, flow.calls_allocator(id), &mut homes);
            on_exit[id] = Some(homes);
        }
    }

    /// What lowering the block does to `homes`.
    fn run_through(&self, graph: &Graph, block: Block, calls_allocator: bool, homes: &mut Homes) {
        let block = &graph.blocks[block];
        for &value in block.params.iter().chain(&block.body) {
            let node = &graph.nodes[value];
            if node.op != Op::KeepAlive {
                homes.registers.extend(self.numbers_of(&node.args));
            }
            match Safepoint::of(node, calls_allocator) {
                Safepoint::Never => {}
                Safepoint::Rarely => homes.registers = homes.restored(&self.after[value]),
                Safepoint::Always => {
                    *homes = Homes { registers: Bits::default(), slots: self.after[value].live.clone() }
                }
            }
            if let Some(number) = self.number(value) {
                homes.registers.insert(number);
                if self.stored_early.contains(number) {
                    homes.slots.insert(number);
                }
            }
        }
        if let Exit::Jump(edge) = &block.exit {
            homes.registers.extend(self.numbers_of(&edge.args));
        }
    }
}

impl Homes {
    /// The references that a slow path must load again before it rejoins the inline code.
    pub fn restored(&self, after: &Liveness) -> Bits {
        let mut needed = after.live.without(&self.slots);
        needed.add_all(&after.wanted);
        needed.and(&self.registers)
    }
}
