//! Graphs hold no more than they need.

use crate::assembler::opcode::*;
use crate::assembler::*;
use crate::operations;
use ir::{Check, Graph, Op};

fn count(graph: &Graph, matches: impl Fn(&Op) -> bool) -> usize {
    operations(graph).filter(|op| matches(op)).count()
}

fn parameters_after_entry(graph: &Graph) -> usize {
    graph.blocks.values().skip(1).map(|block| block.params.len()).sum()
}

#[test]
fn a_loop_has_a_parameter_only_for_what_changes_and_is_live() {
    // Local 0 counts, local 1 is written but never read, and local 2 is read but never written.
    let code = [ICONST_0, ISTORE, 1, ALOAD, 2, POP, IINC, 0, 1, ILOAD, 0, IFLT, 255, 245, ICONST_0, IRETURN];
    assert_eq!(parameters_after_entry(&parse(&code, &[]).graph), 1);
}

#[test]
fn a_state_keeps_dead_locals() {
    let graph = parse(&[ICONST_1, ILOAD, 0, IDIV, IRETURN], &[]).graph;
    let [state] = graph.states.values().as_slice() else { panic!("{:?}", graph.states) };
    assert_eq!((state.bci, state.locals, state.stack), (3, 6, 2));
    assert_eq!(state.values[..3].iter().flatten().copied().collect::<Vec<_>>(), graph.parameters());
}

#[test]
fn lcmp_and_a_branch_are_one_comparison() {
    let graph = parse(&[ILOAD, 0, I2L, LCONST_0, LCMP, IFLT, 0, 3, ICONST_0, IRETURN], &[]).graph;
    assert_eq!(count(&graph, |op| matches!(op, Op::Compare(_) | Op::Binary(_))), 1);
}

#[test]
fn a_synchronized_block_has_one_null_check_and_no_loop() {
    #[rustfmt::skip]
    let code = [
        ALOAD, 2, DUP, ASTORE, 3, MONITORENTER,
        ILOAD, 0, ILOAD, 1, IDIV, ALOAD, 3, MONITOREXIT, IRETURN,
        ASTORE, 4, ALOAD, 3, MONITOREXIT, ALOAD, 4, ATHROW,
    ];
    let graph = parse(&code, &[[6, 14, 15], [15, 20, 15]]).graph;
    assert_eq!(count(&graph, |op| *op == Op::Check(Check::NotNull)), 1);
    assert_eq!(count(&graph, |op| *op == Op::MonitorExit), 2);
    let order = graph.reverse_postorder();
    for (position, &block) in order.iter().enumerate() {
        assert!(
            graph.blocks[block].exit.edges().iter().all(|edge| order[position + 1..].contains(&edge.target))
        );
    }
}

#[test]
fn operations_with_the_same_handlers_share_a_cold_landing() {
    let graph =
        parse(&[ILOAD, 0, ILOAD, 1, IDIV, ILOAD, 0, IDIV, IRETURN, ICONST_0, IRETURN], &[[0, 8, 9]]).graph;
    let tries = graph.blocks.values().filter(|block| matches!(block.exit, ir::Exit::Try { .. }));
    let landings: Vec<_> = tries.map(|block| block.exit.edges()[1].target).collect();
    assert!(matches!(landings[..], [first, second] if first == second && graph.blocks[first].cold));
}

#[test]
fn a_subroutine_is_copied_for_each_caller() {
    let code = [JSR, 0, 9, JSR, 0, 6, ILOAD, 0, IRETURN, ASTORE, 3, IINC, 0, 1, RET, 3];
    let graph = parse(&code, &[]).graph;
    assert_eq!((graph.blocks.len(), count(&graph, |op| matches!(op, Op::Binary(_)))), (1, 2));
}

#[test]
fn a_nested_subroutine_returns_through_its_caller() {
    #[rustfmt::skip]
    let code = [
        JSR, 0, 6, ILOAD, 0, IRETURN,
        ASTORE, 3, JSR, 0, 5, RET, 3,
        ASTORE, 4, ILOAD, 0, IFEQ, 0, 6, IINC, 0, 1, RET, 4,
    ];
    assert_eq!(parse(&code, &[]).errors, [""; 0]);
}

#[test]
fn subroutines_that_are_left_by_a_jump_do_not_multiply() {
    // Each piece calls a subroutine from one of two places, and the subroutine never returns.
    let piece = [ILOAD, 0, IFEQ, 0, 6, JSR, 0, 6, JSR, 0, 3, ASTORE, 3];
    let parsed = parse(&[piece.repeat(40), vec![ICONST_0, IRETURN]].concat(), &[]);
    assert!(parsed.errors.is_empty() && parsed.graph.blocks.len() < 250, "{:?}", parsed.errors);
}

#[test]
fn only_a_doubtful_interface_receiver_is_tested() {
    let tests = |receiver: &[u8]| {
        let code = [receiver, &[INVOKEINTERFACE, 0, RUNNABLE_RUN, 1, 0, ICONST_0, IRETURN]].concat();
        count(&parse(&code, &[]).graph, |op| matches!(op, Op::InstanceOf(_)))
    };
    assert_eq!((tests(&[ALOAD, 2]), tests(&[ACONST_NULL])), (1, 0));
}
