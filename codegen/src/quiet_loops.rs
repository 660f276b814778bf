//! Gives a *quiet* loop, one without calls, copies of its own of the values that live across calls elsewhere.
//!
//! The register allocator treats all values that flow into one another as one *web*, and gives up splitting a web after
//! two tries. One that crosses a few calls therefore lives on the stack, even in a loop that leaves registers unused.
//! This runs after Cranelift's optimizer, which would remove the copies.

use cranelift_codegen::Context;
use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::flowgraph::ControlFlowGraph;
use cranelift_codegen::ir::{Block, BlockArg, Function, Inst, InstBuilder, Opcode, Value, ValueDef, types};
use cranelift_codegen::isa::CallConv;
use cranelift_codegen::loop_analysis::Loop;
use cranelift_entity::{EntitySet, SecondaryMap};
use model::OrderedMap;
use rustc_hash::{FxHashMap, FxHashSet};

/// Copies of more invariants than this would only push each other out of the registers.
const MOST_INVARIANTS: usize = 10;

/// For each block, the outermost quiet loop that it is in.
type Owners = SecondaryMap<Block, Option<Loop>>;

pub fn isolate(context: &mut Context) {
    if context.loop_analysis.loops().len() == 0 {
        return;
    }
    let Some(calls) = Calls::count(&context.func) else { return };
    context.compute_loop_analysis();
    let owners = find_owners(context, &calls);
    if owners.values().all(Option::is_none) {
        return;
    }
    let crossing = find_crossing(&context.func, &context.cfg, &calls, &owners);
    let function = &mut context.func;
    let mut invariants = OrderedMap::<Loop, OrderedMap<Value, Value>>::default();
    let mut inside = Vec::new();
    for block in function.layout.blocks() {
        let Some(owner) = owners[block] else { continue };
        let wanted = invariants.entry(owner).or_default();
        for inst in function.layout.block_insts(block) {
            inside.push((inst, owner));
            let values = function.dfg.inst_values(inst).filter(|&value| crossing.contains(value));
            let is_frequent = !function.layout.is_cold(block);
            wanted.extend(
                values
                    .filter(|&it| is_frequent && owners[home(function, it)] != Some(owner))
                    .map(|it| (it, it)),
            );
        }
    }
    for (&owner, copies) in &mut invariants {
        let header = context.loop_analysis.loop_header(owner);
        let mut entries = context.cfg.pred_iter(header).filter(|from| owners[from.block] != Some(owner));
        let jump = entries
            .next()
            .filter(|_| entries.next().is_none())
            .and_then(|from| jump_to(function, from.inst, header));
        if jump.is_none() || copies.len() > MOST_INVARIANTS {
            copies.clear();
        }
        let Some(jump) = jump else { continue };
        let parameters = function.dfg.block_params(header).to_vec();
        let mut arguments = Vec::from_iter(function.dfg.inst_values(jump));
        for (argument, parameter) in arguments.iter_mut().zip(parameters) {
            if crossing.contains(parameter) && !is_constant(function, *argument) {
                *argument = copy(function, jump, *argument);
            }
        }
        function.dfg.overwrite_inst_values(jump, arguments.into_iter());
        copies.values_mut().for_each(|value| *value = copy(function, jump, *value));
    }
    for &(inst, owner) in &inside {
        function.dfg.map_inst_values(inst, |value| invariants[&owner].get(&value).copied().unwrap_or(value));
    }
    let exits = make_exits(function, &context.cfg, &inside, &owners, &crossing);
    context.flowgraph();
    copy_results(context, &exits, &owners, &crossing);
}

/// The calls that overwrite registers, and return.
#[derive(Default)]
struct Calls {
    /// In the instruction's own block.
    before: SecondaryMap<Inst, u32>,
    within: SecondaryMap<Block, u32>,
}

impl Calls {
    fn count(function: &Function) -> Option<Calls> {
        let (mut calls, mut any) = (Calls::default(), false);
        for block in function.layout.blocks() {
            for inst in function.layout.block_insts(block) {
                calls.before[inst] = calls.within[block];
                let is_trap = |next| function.dfg.insts[next].opcode() == Opcode::Trap;
                if let Some(signature) = function.dfg.call_signature(inst)
                    && function.dfg.signatures[signature].call_conv != CallConv::PreserveAll
                    && !function.layout.next_inst(inst).is_some_and(is_trap)
                {
                    calls.within[block] += 1;
                    any = true;
                }
            }
        }
        any.then_some(calls)
    }
}

fn find_owners(context: &Context, calls: &Calls) -> Owners {
    let (layout, loops) = (&context.func.layout, &context.loop_analysis);
    let around =
        |block| std::iter::successors(loops.innermost_loop(block), |&inner| loops.loop_parent(inner));
    let mut noisy = EntitySet::new();
    noisy.extend(layout.blocks().filter(|&block| calls.within[block] > 0).flat_map(around));
    let mut owners = Owners::new();
    for block in layout.blocks() {
        let outermost = around(block).take_while(|&it| !noisy.contains(it)).last();
        owners[block] = outermost.filter(|&it| !layout.is_cold(loops.loop_header(it)));
    }
    owners
}

/// The numbers that quiet loops use, and whose webs cross a call.
fn find_crossing(
    function: &Function,
    cfg: &ControlFlowGraph,
    calls: &Calls,
    owners: &Owners,
) -> EntitySet<Value> {
    let (dfg, mut webs, mut uses) = (&function.dfg, Webs::default(), Vec::new());
    for block in function.layout.blocks() {
        for inst in function.layout.block_insts(block) {
            uses.extend(
                dfg.inst_values(inst).filter(|&it| !is_constant(function, it)).map(|it| (it, inst, block)),
            );
            for edge in dfg.insts[inst].branch_destination(&dfg.jump_tables, &dfg.exception_tables) {
                for (argument, &parameter) in
                    edge.args(&dfg.value_lists).zip(dfg.block_params(edge.block(&dfg.value_lists)))
                {
                    argument.as_value().into_iter().for_each(|argument| webs.join(argument, parameter));
                }
            }
        }
    }
    let is_number =
        |value| matches!(dfg.value_type(value), types::I32 | types::I64 | types::F32 | types::F64);
    let in_loops =
        Vec::from_iter(uses.iter().filter(|it| owners[it.2].is_some() && is_number(it.0)).map(|it| it.0));
    let mut undecided = EntitySet::new();
    undecided.extend(in_loops.iter().map(|&value| webs.find(value)));
    let (mut live_out, mut open) = (FxHashSet::default(), Vec::new());
    for (value, inst, block) in uses {
        let (web, home) = (webs.find(value), home(function, value));
        let before_definition = dfg.value_def(value).inst().map_or(0, |definition| {
            function.layout.next_inst(definition).map_or(0, |next| calls.before[next])
        });
        // Each is a block, and how many of its calls come before a place where the value is live.
        open.push((block, calls.before[inst]));
        while let Some((block, count)) = open.pop().filter(|_| undecided.contains(web)) {
            if count > if block == home { before_definition } else { 0 } {
                undecided.remove(web);
            } else if block != home {
                let new = cfg.pred_iter(block).filter(|from| live_out.insert((value, from.block)));
                open.extend(new.map(|from| (from.block, calls.within[from.block])));
            }
        }
        open.clear();
    }
    let mut crossing = EntitySet::new();
    crossing.extend(in_loops.into_iter().filter(|&value| !undecided.contains(webs.find(value))));
    crossing
}

#[derive(Default)]
struct Webs(SecondaryMap<Value, Option<Value>>);

impl Webs {
    fn find(&mut self, mut value: Value) -> Value {
        while let Some(parent) = self.0[value] {
            self.0[value] = self.0[parent].or(Some(parent));
            value = parent;
        }
        value
    }

    fn join(&mut self, one: Value, other: Value) {
        let (one, other) = (self.find(one), self.find(other));
        self.0[one] = (one != other).then_some(other);
    }
}

/// The blocks that only one edge out of a quiet loop leads to. An edge that carries a crossing value gets a new one.
fn make_exits(
    function: &mut Function,
    cfg: &ControlFlowGraph,
    inside: &[(Inst, Loop)],
    owners: &Owners,
    crossing: &EntitySet<Value>,
) -> Owners {
    let mut exits = Owners::new();
    for &(inst, owner) in inside {
        let dfg = &function.dfg;
        let edges = dfg.insts[inst].branch_destination(&dfg.jump_tables, &dfg.exception_tables).iter();
        let carries = |argument: BlockArg| argument.as_value().is_some_and(|value| crossing.contains(value));
        let edges = Vec::from_iter(
            edges.map(|it| (it.block(&dfg.value_lists), it.args(&dfg.value_lists).any(carries))),
        );
        for (target, is_carrying) in edges.into_iter().filter(|&(target, _)| owners[target] != Some(owner)) {
            if is_carrying {
                let jump = jump_to(function, inst, target).filter(|&jump| jump != inst);
                jump.and_then(|jump| function.layout.inst_block(jump))
                    .into_iter()
                    .for_each(|new| exits[new] = Some(owner));
            } else if owners[target].is_none() && cfg.pred_iter(target).nth(1).is_none() {
                exits[target] = Some(owner);
            }
        }
    }
    exits
}

/// What a loop has computed is copied at an exit, for the uses that only this exit leads to.
fn copy_results(context: &mut Context, exits: &Owners, owners: &Owners, crossing: &EntitySet<Value>) {
    let (function, mut copies) = (&mut context.func, FxHashMap::default());
    // For each block, the nearest exit that dominates it.
    let mut nearest = SecondaryMap::<Block, Option<Block>>::new();
    let idom = |block| context.domtree.idom(block);
    for &block in context.domtree.cfg_rpo() {
        nearest[block] = exits[block].map(|_| block).or_else(|| nearest[idom(block)?]);
        let Some(first_exit) = nearest[block] else { continue };
        for inst in Vec::from_iter(function.layout.block_insts(block)) {
            let mut values = Vec::from_iter(function.dfg.inst_values(inst));
            for value in values.iter_mut().filter(|value| crossing.contains(**value)) {
                let owner = owners[home(function, *value)].filter(|&owner| owners[block] != Some(owner));
                let mut above = std::iter::successors(Some(first_exit), |&exit| nearest[idom(exit)?]);
                if owner.is_some()
                    && let Some(exit) = above.find(|&exit| exits[exit] == owner)
                {
                    let first = function.layout.first_inst(exit).expect("a block has its terminator");
                    *value = *copies.entry((exit, *value)).or_insert_with(|| copy(function, first, *value));
                }
            }
            function.dfg.overwrite_inst_values(inst, values.into_iter());
        }
    }
}

fn home(function: &Function, value: Value) -> Block {
    match function.dfg.value_def(value) {
        ValueDef::Param(block, _) => block,
        definition => {
            function.layout.inst_block(definition.unwrap_inst()).expect("its definition is in the layout")
        }
    }
}

/// The back end makes these anew wherever they are used.
fn is_constant(function: &Function, value: Value) -> bool {
    function.dfg.value_def(value).inst().is_some_and(|inst| {
        function.dfg.inst_args(inst).is_empty() && !function.dfg.insts[inst].opcode().is_call()
    })
}

/// The jump that takes a branch's edge to `target`, in a new block unless the branch is one.
fn jump_to(function: &mut Function, branch: Inst, target: Block) -> Option<Inst> {
    let dfg = &mut function.dfg;
    let edges = dfg.insts[branch].branch_destination(&dfg.jump_tables, &dfg.exception_tables);
    let leads_there = Vec::from_iter(edges.iter().map(|edge| edge.block(&dfg.value_lists) == target));
    let index = match (dfg.insts[branch].opcode(), &leads_there[..]) {
        (Opcode::Jump, _) => return Some(branch),
        (Opcode::Brif, [true, false]) => 0,
        (Opcode::Brif, [false, true]) => 1,
        _ => return None,
    };
    let (arguments, block) = (Vec::from_iter(edges[index].args(&dfg.value_lists)), dfg.make_block());
    let edge = dfg.block_call(block, &[]);
    dfg.insts[branch].branch_destination_mut(&mut dfg.jump_tables, &mut dfg.exception_tables)[index] = edge;
    let source = function.layout.inst_block(branch)?;
    function.layout.insert_block_after(block, source);
    if function.layout.is_cold(source) || function.layout.is_cold(target) {
        function.layout.set_cold(block);
    }
    Some(FuncCursor::new(function).at_bottom(block).ins().jump(target, &arguments))
}

/// An instruction that the back end neither folds into its users, nor ties to its operand's register.
fn copy(function: &mut Function, before: Inst, value: Value) -> Value {
    let ty = function.dfg.value_type(value);
    let mut cursor = FuncCursor::new(function).at_inst(before);
    if ty.is_float() || ty.is_vector() {
        cursor.ins().bor(value, value)
    } else {
        cursor.ins().imul_imm_s(value, 1)
    }
}
