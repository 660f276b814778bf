//! Blocks' exits, and the cold code that several of them share.

use super::calls::{Callee, Continuation};
use super::{Lowering, Site};
use crate::bits::Bits;
use crate::roots::Homes;
use crate::{Frame, FrameId, Target};
use cranelift_codegen::ir::{self as clif, BlockArg, InstBuilder, types};
use cranelift_entity::SecondaryMap;
use ir::{Block, BlockData, Check, Constant, Edge, Exit, Helper, Op, Place, State, Value};
use model::{ClassId, OrderedMap};
use smallvec::SmallVec;

pub(super) const UNREACHABLE: clif::TrapCode = clif::TrapCode::unwrap_user(1);

const UNLIKELY: f64 = 0.2;

type BlockArgs = SmallVec<[BlockArg; 4]>;
type EdgeKey<'a> = (Block, &'a [Value]);
/// Failed checks share a call if they agree in its helper, the class of a cast, its line, its handler and any locals.
type FailureKey<'a> = (Helper, Option<ClassId>, Option<Frame>, Option<EdgeKey<'a>>, Option<State>);

/// Blocks that are written last, once all their predecessors are.
#[derive(Default)]
pub(super) struct SharedExits<'a> {
    failures: OrderedMap<FailureKey<'a>, (clif::Block, Option<FrameId>, Site<'a>)>,
    landings: OrderedMap<EdgeKey<'a>, (clif::Block, &'a Edge)>,
    /// Cranelift repeats the whole epilogue at each return, so there is only one.
    epilogue: Option<clif::Block>,
    /// Counted on demand.
    uses: Option<SecondaryMap<Value, Uses>>,
}

/// How often a value is used, up to 255.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Uses {
    pub as_index: u8,
    pub others: u8,
}

fn key(edge: &Edge) -> EdgeKey<'_> {
    (edge.target, &edge.args)
}

fn is_unlikely(edge: &Edge) -> bool {
    edge.chance.get().is_some_and(|chance| chance < UNLIKELY)
}

fn is_first_likelier([first, second]: &[Edge; 2]) -> bool {
    first.chance.get().zip(second.chance.get()).is_some_and(|(first, second)| first > second)
}

impl<'a> Lowering<'a> {
    pub(super) fn new_block(&mut self, is_cold: bool) -> clif::Block {
        let block = self.builder.create_block();
        if is_cold {
            self.builder.set_cold_block(block);
        }
        block
    }

    /// Goes on in a block whose predecessors have all been written.
    pub(super) fn enter(&mut self, block: clif::Block) {
        self.builder.switch_to_block(block);
        self.builder.seal_block(block);
    }

    pub(super) fn uses(&mut self, value: Value) -> Uses {
        let (graph, flow) = (self.graph, self.flow);
        self.exits.uses.get_or_insert_with(|| {
            let mut uses = SecondaryMap::<Value, Uses>::with_capacity(graph.nodes.len());
            let mut count = |used: Value, is_index: bool| {
                let count = if is_index { &mut uses[used].as_index } else { &mut uses[used].others };
                *count = count.saturating_add(1);
            };
            for block in flow.order.iter().map(|&block| &graph.blocks[block]) {
                for node in block.body.iter().map(|&value| &graph.nodes[value]) {
                    let is_element = matches!(node.op, Op::Memory(Place::Element(_), _));
                    node.args
                        .iter()
                        .enumerate()
                        .for_each(|(index, &arg)| count(arg, is_element && index == 1));
                }
                let on_edges = block.exit.edges().iter().flat_map(|edge| &edge.args);
                on_edges.copied().chain(block.exit.operand()).for_each(|used| count(used, false));
            }
            uses
        })[value]
    }

    /// Whether `value` is a type test that only the block's exit uses, and so needs no result.
    pub(super) fn is_fused_with_branch(&mut self, block: &BlockData, value: Value) -> bool {
        let graph = self.graph;
        matches!(graph.nodes[value].op, Op::InstanceOf(_))
            && matches!(block.exit, Exit::Branch { condition, .. } if condition == value)
            && block.body.iter().rfind(|&&node| graph.constant(node).is_none()) == Some(&value)
            && self.number_slot(value).is_none()
            && self.uses(value) == Uses { as_index: 0, others: 1 }
    }

    pub(super) fn exit(&mut self, block: &'a BlockData) {
        match &block.exit {
            Exit::Jump(edge) | Exit::Try { edges: [edge, _] } => self.jump(edge, None),
            &Exit::Branch { condition, ref edges } => {
                let node = &self.graph.nodes[condition];
                match node.op {
                    Op::InstanceOf(class) if self.is_fused_with_branch(block, condition) => {
                        let [yes, no] = edges.each_ref().map(|edge| self.detour_for(edge, is_unlikely(edge)));
                        self.branch_on_instance(node.args[0], class, [yes, no], is_first_likelier(edges));
                        self.write_detours([(yes, &edges[0]), (no, &edges[1])]);
                    }
                    _ => self.branch(condition, edges),
                }
            }
            Exit::Switch { value, keys, edges } => self.switch(*value, keys, edges),
            Exit::Return(value) => {
                let result = value.map(|value| BlockArg::Value(self.value(value)));
                let epilogue = *self.exits.epilogue.get_or_insert_with(|| self.builder.create_block());
                self.ins().jump(epilogue, result.as_slice());
            }
            &Exit::Throw(exception) => {
                let exception = self.value(exception);
                self.call_forever(
                    Callee::stub(abi::symbols::THROW),
                    &[exception],
                    None,
                    None,
                    Bits::default(),
                );
            }
            Exit::Deoptimize(_) | Exit::Unreachable => {
                self.ins().trap(UNREACHABLE);
            }
        }
    }

    fn edge_arguments(&mut self, edge: &Edge) -> BlockArgs {
        edge.args.iter().map(|&value| BlockArg::Value(self.value(value))).collect()
    }

    fn jump(&mut self, edge: &Edge, exception: Option<clif::Value>) {
        let mut args = self.edge_arguments(edge);
        args.insert_many(0, exception.map(BlockArg::Value));
        self.establish(&self.roots.on_entry[edge.target]);
        let target = self.blocks[edge.target].unwrap();
        self.ins().jump(target, &args);
    }

    /// Whether taking the edge loads or stores some reference.
    fn moves_references(&self, edge: &Edge) -> bool {
        let (wanted, homes) = (&self.roots.on_entry[edge.target], &self.homes);
        !wanted.registers.without(&homes.registers).is_empty()
            || !wanted.slots.without(&homes.slots).is_empty()
            || edge.args.iter().filter_map(|&value| self.slotted(value)).any(|n| !homes.registers.contains(n))
    }

    /// A block of its own for the work on an edge.
    fn detour_for(&mut self, edge: &Edge, is_aside: bool) -> clif::Block {
        self.new_block(self.is_cold || self.flow.is_cold(edge.target) || is_aside)
    }

    fn write_detours(&mut self, detours: impl IntoIterator<Item = (clif::Block, &'a Edge)>) {
        let homes = self.homes.clone();
        for (block, edge) in detours {
            self.enter(block);
            self.jump(edge, None);
            self.homes.clone_from(&homes);
        }
    }

    fn branch(&mut self, condition: Value, edges: &'a [Edge; 2]) {
        let is_float = |&arg: &Value| matches!(self.graph.nodes[arg].ty, Some(ir::Type::F32 | ir::Type::F64));
        let inverts = is_first_likelier(edges) && !self.graph.nodes[condition].args.iter().any(is_float);
        let condition = self.value(condition);
        let mut detours = SmallVec::<[_; 2]>::new();
        let [(yes, yes_args), (no, no_args)] = edges.each_ref().map(|edge| {
            // The register allocator's moves for an unlikely edge would otherwise lie in the likely one's way.
            let is_aside = is_unlikely(edge) && self.flow.predecessors[edge.target].len() > 1;
            if !self.moves_references(edge) && !is_aside {
                return (self.blocks[edge.target].unwrap(), self.edge_arguments(edge));
            }
            let detour = self.detour_for(edge, is_aside);
            detours.push((detour, edge));
            (detour, BlockArgs::new())
        });
        self.branch_either_way(condition, [(yes, &yes_args), (no, &no_args)], inverts);
        self.write_detours(detours);
    }

    /// Cranelift places a branch's second target right behind it.
    pub(super) fn branch_either_way(
        &mut self,
        condition: clif::Value,
        [yes, no]: [(clif::Block, &[BlockArg]); 2],
        falls_into_first: bool,
    ) {
        if falls_into_first {
            let fails = self.ins().icmp_imm_u(clif::condcodes::IntCC::Equal, condition, 0);
            self.ins().brif(fails, no.0, no.1, yes.0, yes.1);
        } else {
            self.ins().brif(condition, yes.0, yes.1, no.0, no.1);
        }
    }

    fn switch(&mut self, value: Value, keys: &[i32], edges: &'a [Edge]) {
        let value = self.value(value);
        let mut detours = OrderedMap::default();
        let targets: Vec<_> = edges
            .iter()
            .map(|edge| detours.entry(key(edge)).or_insert_with(|| (self.detour_for(edge, false), edge)).0)
            .collect();
        self.select_case(value, keys, edges, &targets);
        self.write_detours(detours.into_values());
    }

    /// Goes on if `holds` is not zero, and otherwise calls `helper`, which throws.
    pub(super) fn require(
        &mut self,
        site: Site<'a>,
        holds: clif::Value,
        helper: Helper,
        args: &[clif::Value],
    ) {
        let frame = match helper {
            Helper::NullPointer => self.frame_of_null_check(site.node.state),
            _ => self.frame_of(site.node.state),
        };
        let cast = if let Op::Check(Check::Cast(class)) = site.node.op { Some(class) } else { None };
        let line = frame.map(|frame| Frame { bci: 0, ..self.out.frames[frame].clone() });
        let locals = site.node.state.filter(|_| self.graph.locals(site.node.state).next().is_some());
        let failure_key = (helper, cast, line, site.handler.map(key), locals);
        let failure = match self.exits.failures.get(&failure_key) {
            Some(&(block, ..)) => block,
            None => {
                let block = self.new_block(true);
                for &argument in args {
                    self.builder.append_block_param(block, self.builder.func.dfg.value_type(argument));
                }
                self.exits.failures.insert(failure_key, (block, frame, site));
                block
            }
        };
        let args: BlockArgs = args.iter().copied().map(BlockArg::Value).collect();
        let next = self.new_block(self.is_cold);
        let unspilled = self.live_in_handler(site.handler).without(&self.homes.slots);
        if unspilled.is_empty() {
            self.ins().brif(holds, next, &[], failure, &args);
        } else {
            let (detour, homes) = (self.new_block(true), self.homes.clone());
            self.ins().brif(holds, next, &[], detour, &[]);
            self.enter(detour);
            self.spill_all(&unspilled);
            self.ins().jump(failure, &args);
            self.homes = homes;
        }
        self.enter(next);
    }

    pub(super) fn live_in_handler(&self, handler: Option<&Edge>) -> Bits {
        handler.map(|edge| self.roots.live_on(edge)).unwrap_or_default()
    }

    /// The block that receives an exception for this edge.
    pub(super) fn landing(&mut self, edge: &'a Edge) -> clif::Block {
        if let Some(&(block, _)) = self.exits.landings.get(&key(edge)) {
            return block;
        }
        let block = self.new_block(true);
        self.builder.append_block_param(block, types::I64);
        self.exits.landings.insert(key(edge), (block, edge));
        block
    }

    /// Ends the block with a call that can only throw. The references that are `kept` must be in their slots.
    pub(super) fn call_forever(
        &mut self,
        callee: Callee,
        args: &[clif::Value],
        frame: Option<FrameId>,
        handler: Option<&'a Edge>,
        kept: Bits,
    ) {
        let mut live = self.live_in_handler(handler);
        live.add_all(&kept);
        self.homes.slots.add_all(&kept);
        self.call_at_safepoint(
            callee,
            args,
            None,
            Continuation { frame, live: &live, handler, is_cold: true, returns: false },
        );
        self.ins().trap(UNREACHABLE);
    }

    pub(super) fn finish_shared_exits(&mut self) {
        if let Some(block) = self.exits.epilogue {
            self.builder.append_block_params_for_function_returns(block);
            self.enter(block);
            let results = self.builder.block_params(block).to_vec();
            self.start_epilogue();
            self.ins().return_(&results);
            self.restore_location();
        }
        for ((helper, cast, ..), (block, frame, site)) in std::mem::take(&mut self.exits.failures) {
            self.enter_with_spilled(block, site.handler);
            self.locate_at(site.node.state);
            let mut args = self.builder.block_params(block).to_vec();
            args.extend(cast.map(|class| self.constant(Constant::Class(class))));
            let target = Target::Method(self.layout.helper(helper));
            let callee = if helper == Helper::NullPointer {
                Callee::NullPointer(target)
            } else {
                Callee::Java(target)
            };
            self.call_forever(callee, &args, frame, site.handler, self.kept_references(site.node.state));
        }
        for (block, edge) in std::mem::take(&mut self.exits.landings).into_values() {
            self.enter_with_spilled(block, Some(edge));
            self.locate_block(edge.target);
            self.jump(edge, Some(self.builder.block_params(block)[0]));
        }
    }

    fn enter_with_spilled(&mut self, block: clif::Block, handler: Option<&Edge>) {
        self.enter(block);
        self.homes = Homes { registers: Bits::default(), slots: self.live_in_handler(handler) };
    }
}
