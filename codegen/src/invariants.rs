//! Takes invariant arithmetic out of innermost loops again, after Cranelift's optimizer.
//!
//! That places each pure instruction where it is used, and then hoists it. But it forgets that it is in a loop once it
//! has visited one of the loop's exits, such as a failed check, and so undoes the work of our own optimizer.

use cranelift_codegen::Context;
use cranelift_codegen::ir::{Block, Function, Inst, Opcode, Value, ValueDef};
use cranelift_codegen::loop_analysis::{Loop, LoopAnalysis};
use cranelift_entity::EntitySet;
use smallvec::SmallVec;

pub fn hoist(context: &mut Context) {
    if context.loop_analysis.loops().len() == 0 {
        return;
    }
    context.compute_loop_analysis();
    let (function, loops, dominators) = (&mut context.func, &context.loop_analysis, &context.domtree);
    let frequent = dominators.cfg_rpo().filter(|&&block| !function.layout.is_cold(block));
    let frequent: Vec<_> =
        frequent.filter_map(|&block| Some((block, loops.innermost_loop(block)?))).collect();
    // Across an inner loop or a call, a value costs more to keep than to compute.
    let mut busy = EntitySet::<Loop>::new();
    for &(block, inner) in &frequent {
        let calls =
            function.layout.block_insts(block).any(|inst| function.dfg.insts[inst].opcode().is_call());
        busy.extend(loops.loop_parent(inner).into_iter().chain(calls.then_some(inner)));
    }
    for (block, inner) in frequent.into_iter().filter(|it| !busy.contains(it.1)) {
        let before = dominators.idom(loops.loop_header(inner));
        let before = before.filter(|&before| loops.innermost_loop(before) == loops.loop_parent(inner));
        if let Some(end) = before.and_then(|before| function.layout.last_inst(before)) {
            hoist_from(function, loops, (block, inner), end);
        }
    }
}

fn hoist_from(function: &mut Function, loops: &LoopAnalysis, (block, inner): (Block, Loop), end: Inst) {
    for inst in function.layout.block_insts(block).collect::<Vec<_>>() {
        let is_inside = |&value: &Value| {
            let home = match function.dfg.value_def(value) {
                ValueDef::Param(home, _) => Some(home),
                other => other.inst().and_then(|definition| function.layout.inst_block(definition)),
            };
            home.is_none_or(|home| loops.is_in_loop(home, inner))
        };
        // A constant moves along with its user. The back end makes it an immediate wherever it stands.
        let constant = |value| {
            function
                .dfg
                .value_def(value)
                .inst()
                .filter(|&it| function.dfg.insts[it].opcode() == Opcode::Iconst)
        };
        let constants: Option<SmallVec<[Inst; 2]>> =
            function.dfg.inst_values(inst).filter(is_inside).map(constant).collect();
        for moved in constants
            .filter(|_| is_worth_moving(function, inst))
            .into_iter()
            .flat_map(|it| it.into_iter().chain([inst]))
        {
            function.layout.remove_inst(moved);
            function.layout.insert_inst(moved, end);
        }
    }
}

/// A comparison is free where it is, as part of its branch.
fn is_worth_moving(function: &Function, inst: Inst) -> bool {
    let opcode = function.dfg.insts[inst].opcode();
    let is_pure = !(opcode.can_load()
        || opcode.can_store()
        || opcode.can_trap()
        || opcode.other_side_effects()
        || opcode.is_terminator());
    match opcode {
        Opcode::F32const | Opcode::F64const => true,
        Opcode::Icmp | Opcode::Fcmp => false,
        _ => is_pure && !function.dfg.inst_args(inst).is_empty(),
    }
}
