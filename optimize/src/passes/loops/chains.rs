//! Shortens the chain of operations by which an unrolled loop's next round waits for the last.
//!
//! `((h * 31 + a) * 31 + b)` is `h * 961 + (a * 31 + b)`, whose second term need not wait for `h`.

use super::prelude::Prelude;
use super::{Heat, Nest, is_small};
use crate::context::World;
use crate::edit::Edit;
use crate::passes::size::Size;
use ir::{BinaryOp, Graph, Node, Op, Type, Value};

const MAX_LOOP_SIZE: Size = 60;
const MIN_LINKS: usize = 4;
const MAX_LINKS: usize = 12;
/// Bounds the search, which may try both operands of each sum.
const MAX_VISITS: usize = 64;

/// An operation on the value so far, with its second operand.
type Link = (BinaryOp, Value);

pub(crate) fn run(graph: &mut Graph, world: World) -> bool {
    let heat = Heat::of(graph, world);
    let nest = Nest::new(graph, |graph, found| {
        is_small(graph, found, MAX_LOOP_SIZE) && heat.expects(graph, found, 4.0)
    });
    let mut has_changed = false;
    for (found, preheader) in nest.entered(graph) {
        // It only serves to build nodes, which go to the end of the loop.
        let mut builder = Prelude::new(graph, &nest, found, preheader);
        let Some(back_edge) = builder.body.only_back_edge() else { continue };
        let graph = &*builder.graph;
        if !matches!(graph.blocks[back_edge.0].exit, ir::Exit::Jump(_)) {
            continue;
        }
        let variables: Vec<_> = graph.blocks[found.header]
            .params
            .iter()
            .copied()
            .zip(graph.edge(back_edge).args.clone())
            .collect();
        for (index, (variable, next)) in variables.into_iter().enumerate() {
            let is_integer = matches!(builder.type_of(variable), Type::I32 | Type::I64);
            let links = is_integer.then(|| links(builder.graph, next, variable, &mut 0)).flatten();
            if let Some(links) = links.filter(|it| (MIN_LINKS..=MAX_LINKS).contains(&it.len())) {
                builder.graph.edge_mut(back_edge).args[index] = shorten(&mut builder, variable, &links);
                has_changed = true;
            }
        }
        builder.append_to(back_edge.0);
    }
    has_changed
}

/// The additions, and multiplications by constants, that lead from `start` to `value`.
fn links(graph: &Graph, value: Value, start: Value, visits: &mut usize) -> Option<Vec<Link>> {
    *visits += 1;
    let Node { op: Op::Binary(op), args, .. } = &graph.nodes[value] else {
        return (value == start).then(Vec::new);
    };
    let sides = match op {
        _ if *visits > MAX_VISITS => 0,
        BinaryOp::Add => 2,
        BinaryOp::Sub => 1,
        BinaryOp::Mul | BinaryOp::Shl => graph.constant(args[1]).is_some().into(),
        _ => 0,
    };
    (0..sides).find_map(|side| {
        Some([links(graph, args[side], start, visits)?, vec![(*op, args[1 - side])]].concat())
    })
}

fn shorten(builder: &mut Prelude, start: Value, links: &[Link]) -> Value {
    let [mut factor, mut rest] = [1, 0].map(|number| builder.number(number, builder.type_of(start)));
    for &(op, operand) in links {
        rest = builder.binary(op, rest, operand);
        if matches!(op, BinaryOp::Mul | BinaryOp::Shl) {
            factor = builder.binary(op, factor, operand);
        }
    }
    let scaled = builder.binary(BinaryOp::Mul, start, factor);
    builder.binary(BinaryOp::Add, scaled, rest)
}
