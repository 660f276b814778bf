//! Dominators and loops of random graphs, against their definitions.

use cranelift_entity::EntityRef;
use ir::{Block, BlockData, Dominators, Edge, Exit, Graph, Loops, Value};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn graph_with(successors: &[Vec<usize>]) -> Graph {
    let block = |targets: &Vec<usize>| {
        let edge = |target| Edge::new(Block::new(1 + target % (successors.len() - 1)), &[]);
        let edges = targets.iter().map(edge).collect();
        BlockData {
            exit: Exit::Switch { value: Value::new(0), keys: [].into(), edges },
            ..BlockData::default()
        }
    };
    let (nodes, states) = Default::default();
    Graph { method: model::MethodId::new(0), nodes, blocks: successors.iter().map(block).collect(), states }
}

fn reaches(graph: &Graph, from: Block, to: Block, avoided: Option<Block>) -> bool {
    let mut seen = vec![false; graph.blocks.len()];
    let mut pending = vec![from];
    while let Some(block) = pending.pop() {
        if Some(block) != avoided && !std::mem::replace(&mut seen[block.index()], true) {
            pending.extend(graph.blocks[block].exit.edges().iter().map(|edge| edge.target));
        }
    }
    seen[to.index()]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 1000, ..Default::default() })]

    #[test]
    fn agree_with_their_definitions(successors in prop::collection::vec(prop::collection::vec(0..99usize, 0..4), 2..14)) {
        let graph = graph_with(&successors);
        let dominators = Dominators::new(&graph);
        let loops = Loops::new(&dominators);
        for block in graph.blocks.keys() {
            prop_assert_eq!(dominators.is_reachable(block), reaches(&graph, Graph::ENTRY, block, None));
        }
        for &above in dominators.reverse_postorder() {
            let latches = dominators.predecessors(above).iter().filter(|&&from| dominators.dominates(above, from));
            let mut members = Vec::new();
            for &block in dominators.reverse_postorder() {
                prop_assert_eq!(dominators.dominates(above, block), !reaches(&graph, Graph::ENTRY, block, Some(above)));
                prop_assert_eq!(dominators.children(above).contains(&block), dominators.idom(block) == Some(above));
                if latches.clone().any(|&latch| block == above || reaches(&graph, block, latch, Some(above))) {
                    members.push(block);
                }
            }
            let found = loops.iter().find(|(_, found)| found.header == above);
            prop_assert_eq!(found.map_or(&[][..], |(_, found)| &found.blocks), members);
        }
    }
}
