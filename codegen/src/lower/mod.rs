//! Writes a graph as Cranelift's IR.
//!
//! To Cranelift a reference is an integer, and a call is something that may change any memory, root slots
//! included. No value that was computed from a reference before a safepoint is used as an address after it,
//! and no load is marked as movable. So whatever Cranelift merges or moves, it cannot revive a stale pointer.

mod allocation;
mod arithmetic;
mod calls;
mod checks;
mod control;
mod frames;
mod immediates;
mod locals;
mod memory;
mod ordering;
mod points;
mod routines;
mod switches;
mod values;
mod vectors;

pub(crate) use memory::thread_field;
pub(crate) use vectors::copies;

use crate::bits::Bits;
use crate::flow::{Flow, handler_of};
use crate::non_null::NonNull;
use crate::polish::CallKind;
use crate::roots::{Homes, Roots, Safepoint};
use crate::source_map::Points;
use crate::{Compiler, Frame, FrameId, Layout, Target};
use abi::platform::CpuLevel;
use cranelift_codegen::ir::{self as clif, InstBuilder, types};
use cranelift_codegen::isa::CallConv;
use cranelift_entity::{PrimaryMap, SecondaryMap, packed_option::PackedOption};
use cranelift_frontend::{FunctionBuilder, Variable};
use ir::{Block, Edge, Exit, Graph, Helper, Op, Type, Value};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use std::cell::OnceCell;

/// What is needed to make sense of Cranelift's output.
pub struct Lowered {
    /// By the number of Cranelift's external name.
    pub targets: Vec<Target>,
    /// The targets whose calls must go through a thunk that sets the anchor.
    pub anchored: FxHashSet<Target>,
    /// The targets that are no more than this code, which is to follow the method's.
    pub routines: Vec<(Target, Vec<u8>)>,
    /// By the source location of the call.
    pub safepoints: Vec<LoweredSafepoint>,
    pub frames: PrimaryMap<FrameId, Frame>,
    /// The values of the function's last parameters: see [`immediates`](crate::immediates).
    pub immediates: Vec<u32>,
    /// Holds the root slots, a word each.
    pub root_area: clif::StackSlot,
    pub points: Option<Points>,
}

pub struct LoweredSafepoint {
    pub frame: Option<FrameId>,
    pub slots: Bits,
    pub call: CallKind,
}

/// The source location of switches' code, which is no safepoint's number.
pub const SWITCH_LOCATION: u32 = u32::MAX - 1;
/// That of a fence which need only order stores.
pub const STORE_FENCE_LOCATION: u32 = u32::MAX - 3;

type Arguments = SmallVec<[clif::Value; 8]>;

struct Lowering<'a> {
    graph: &'a Graph,
    flow: &'a Flow,
    roots: &'a Roots,
    layout: &'a dyn Layout,
    builder: FunctionBuilder<'a>,
    out: Lowered,
    level: CpuLevel,
    is_polished: bool,
    /// Shared by the `Spill` nodes.
    spill_area: Option<clif::StackSlot>,

    blocks: SecondaryMap<Block, PackedOption<clif::Block>>,
    /// All but the constants, and the references that have slots.
    values: SecondaryMap<Value, PackedOption<clif::Value>>,
    /// For each reference that has a slot, by its number: the copy in a register.
    variables: Vec<Option<Variable>>,
    homes: Homes,
    /// An instance that was allocated after the last safepoint, and so is young.
    fresh: Option<Value>,
    is_cold: bool,
    /// The current block, and how many of its nodes are done.
    position: (Block, usize),
    /// Found on demand.
    non_null: OnceCell<NonNull>,
    /// For each `ClassOf`.
    hubs: rustc_hash::FxHashMap<Value, clif::Value>,

    locals: locals::Locals,
    recorder: Option<points::Recorder>,
    regions: memory::Regions,
    publication: ordering::Publication,
    imports: calls::Imports,
    frames: frames::Frames,
    immediates: immediates::Immediates,
    exits: control::SharedExits<'a>,
}

/// The node being lowered.
#[derive(Clone, Copy)]
struct Site<'a> {
    value: Value,
    node: &'a ir::Node,
    handler: Option<&'a Edge>,
}

pub fn lower(
    graph: &Graph,
    flow: &Flow,
    layout: &dyn Layout,
    mut builder: FunctionBuilder,
    compiler: &Compiler,
    is_polished: bool,
) -> Lowered {
    let (roots, locals) = (Roots::plan(graph, flow), locals::Locals::plan(graph, flow));
    let slot_count = roots.slot_count + locals.slot_count();
    let area = clif::StackSlotData::new(clif::StackSlotKind::ExplicitSlot, slot_count * 8, 3);
    let root_area = builder.create_sized_stack_slot(area);
    let variables = roots.slots.iter().map(|slot| slot.map(|_| builder.declare_var(types::I64))).collect();
    let mut lowering = Lowering {
        graph,
        flow,
        roots: &roots,
        layout,
        builder,
        level: compiler.level,
        is_polished,
        spill_area: None,
        out: Lowered {
            targets: Vec::new(),
            anchored: FxHashSet::default(),
            routines: Vec::new(),
            safepoints: Vec::new(),
            frames: PrimaryMap::new(),
            immediates: Vec::new(),
            root_area,
            points: None,
        },
        blocks: SecondaryMap::with_capacity(graph.blocks.len()),
        values: SecondaryMap::with_capacity(graph.nodes.len()),
        variables,
        homes: Homes::default(),
        fresh: None,
        is_cold: false,
        position: (Graph::ENTRY, 0),
        non_null: OnceCell::new(),
        hubs: Default::default(),
        locals,
        recorder: None,
        regions: Default::default(),
        publication: Default::default(),
        imports: Default::default(),
        frames: Default::default(),
        immediates: Default::default(),
        exits: Default::default(),
    };
    if compiler.maps_source {
        lowering.start_points();
    }
    lowering.function();
    lowering.builder.seal_all_blocks();
    lowering.builder.finalize(compiler.isa.frontend_config());
    Lowered { points: lowering.recorder.map(|recorder| recorder.out), ..lowering.out }
}

fn machine_type(ty: Type) -> clif::Type {
    match ty {
        Type::I32 => types::I32,
        Type::I64 | Type::Ref => types::I64,
        Type::F32 => types::F32,
        Type::F64 => types::F64,
    }
}

impl<'a> Lowering<'a> {
    fn ins(&mut self) -> impl InstBuilder<'_> {
        self.builder.ins()
    }

    fn type_of(&self, value: Value) -> clif::Type {
        machine_type(self.graph.nodes[value].ty.expect("a value that is used has a type"))
    }

    fn function(&mut self) {
        let graph = self.graph;
        let result = self.flow.order.iter().find_map(|&block| match graph.blocks[block].exit {
            Exit::Return(value) => value.map(|value| self.type_of(value)),
            _ => None,
        });
        let parameters = graph.parameters().iter().map(|&value| self.type_of(value));
        self.builder.func.signature = calls::signature(CallConv::Tail, parameters, result);

        for &block in &self.flow.order {
            let lowered = self.new_block(block != Graph::ENTRY && self.flow.is_cold(block));
            for &parameter in &graph.blocks[block].params {
                let ty = self.type_of(parameter);
                self.builder.append_block_param(lowered, ty);
            }
            self.blocks[block] = lowered.into();
        }
        let mut fresh_on_exit = SecondaryMap::new();
        for &block in &self.flow.order {
            self.fresh = match self.flow.predecessors[block][..] {
                [only] if !self.flow.is_handler(block) => fresh_on_exit[only],
                _ => None,
            };
            self.block(block);
            fresh_on_exit[block] = self.fresh;
        }
        self.finish_shared_exits();
    }

    fn block(&mut self, id: Block) {
        let (block, lowered) = (&self.graph.blocks[id], self.blocks[id].unwrap());
        self.builder.switch_to_block(lowered);
        if !self.flow.is_loop_header(id) && !self.flow.is_handler(id) {
            self.builder.seal_block(lowered);
        }
        self.is_cold = self.flow.is_cold(id);
        self.homes = self.roots.on_entry[id].clone();
        self.locate_block(id);
        if id == Graph::ENTRY {
            self.test_stack();
        }
        for (index, &parameter) in block.params.iter().enumerate() {
            self.define(parameter, self.builder.block_params(lowered)[index]);
        }
        for (index, &value) in block.body.iter().enumerate() {
            self.position = (id, index);
            let site = Site { value, node: &self.graph.nodes[value], handler: handler_of(block, value) };
            self.locate_at(site.node.state.filter(|_| site.node.op != Op::Poll));
            if self.is_fused_with_branch(block, value)
                || self.zeroes_new_field(site.node, &block.body[..index])
            {
                continue;
            }
            if Safepoint::of(site.node, self.calls_allocator()) != Safepoint::Never {
                self.fresh = None;
            }
            if let Some(result) = self.in_order(site, |this| this.node(site)) {
                self.define(value, result);
            }
        }
        self.publish();
        self.exit(block);
        self.leave_block(id);
    }

    fn node(&mut self, site: Site<'a>) -> Option<clif::Value> {
        let args = &site.node.args[..];
        match site.node.op {
            Op::Param | Op::Const(_) | Op::KeepAlive => return None,
            Op::Unary(op) => return Some(self.unary(op, args[0])),
            Op::Binary(op) => return Some(self.binary(op, args[0], args[1])),
            Op::Compare(condition) => {
                let of_hubs = self.compare_classes(condition, [args[0], args[1]]);
                return of_hubs.or_else(|| Some(self.compare(condition, args[0], args[1])));
            }
            Op::Select => {
                let [condition, x, y] = [0, 1, 2].map(|index| self.value(args[index]));
                return Some(self.ins().select(condition, x, y));
            }
            Op::IsBuildTime => return Some(self.ins().iconst(types::I32, 0)),
            Op::InstanceOf(class) => return Some(self.instance_of(args[0], class)),
            Op::IsSubtype => return Some(self.is_subtype(args[0], args[1])),
            Op::ClassOf => {
                self.note_hub(site.value, args[0]);
                return Some(self.class_of(args[0]));
            }
            Op::Length => return Some(self.length(args[0])),
            Op::Thread(slot) => return Some(self.thread_object(slot)),
            Op::Memory(place, access) => return self.access(place, access, args),
            Op::New(class) => return Some(self.new_instance(site, class)),
            Op::NewArray(class) => return Some(self.new_array(site, class)),
            Op::NewArrayLike => return Some(self.new_array_like(site)),
            Op::Clone => return Some(self.clone_object(site)),
            Op::ArrayCopy => return self.call_leaf(abi::symbols::ARRAY_COPY.into(), args, Some(types::I32)),
            Op::Vector(ref vector) => return self.vector_loop(vector, args),
            Op::Call(method) => return self.call_method(site, method),
            Op::CallVirtual { method, .. } => return self.call_virtual(site, method),
            Op::CallAddress => return self.call_address(site),
            Op::Spill => return Some(self.spill_words(args)),
            Op::Transfer(_) => unreachable!("the deopt crate lowers these"),
            Op::CallNative(ref native) => return self.call_native(site, native),
            Op::MonitorEnter => return self.call_method(site, self.layout.helper(Helper::MonitorEnter)),
            Op::MonitorExit => return self.call_method(site, self.layout.helper(Helper::MonitorExit)),
            Op::Check(check) => self.check(site, check),
            Op::Fence(order) => self.fence(order),
            Op::Initialize(class) => self.initialize(site, class),
            Op::Statement => self.statement(),
            Op::Poll => self.poll(site),
        }
        None
    }
}
