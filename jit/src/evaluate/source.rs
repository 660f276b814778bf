//! An embedded graph, with what the evaluator must know about its control flow.

use cranelift_entity::{EntitySet, SecondaryMap};
use deopt::{Explosion, Liveness};
use ir::{Block, Dominators, Graph, Loops, Value};

pub(crate) struct Source {
    pub graph: Graph,
    pub explosion: Option<Explosion>,
    pub dominators: Dominators,
    pub loops: Loops,
    /// The values that a block gets on each way in: its parameters, and then any that are live there and are
    /// defined in a block that may be repeated.
    pub incoming: SecondaryMap<Block, Vec<Value>>,
    /// The position of the first exploded loop.
    first_repeated: Option<usize>,
}

impl Source {
    pub fn new(graph: Graph, explosion: Option<Explosion>) -> Source {
        let dominators = Dominators::new(&graph);
        let loops = Loops::new(&dominators);
        let mut incoming = SecondaryMap::<_, Vec<_>>::new();
        graph.blocks.iter().for_each(|(block, data)| incoming[block].clone_from(&data.params));
        let headers = loops.iter().map(|(_, found)| dominators.position(found.header));
        let first_repeated = explosion.and(headers.min());
        if let Some(first) = first_repeated {
            let (liveness, mut repeated) = (Liveness::of(&graph, &dominators), EntitySet::new());
            for data in dominators.reverse_postorder()[first..].iter().map(|&block| &graph.blocks[block]) {
                data.params.iter().chain(&data.body).for_each(|&value| _ = repeated.insert(value));
            }
            for block in graph.blocks.keys() {
                incoming[block]
                    .extend(liveness.before(block).iter().filter(|&&value| repeated.contains(value)));
            }
        }
        Source { graph, explosion, dominators, loops, incoming, first_repeated }
    }

    /// Whether one inlining may visit the block more than once.
    pub fn may_repeat(&self, block: Block) -> bool {
        self.first_repeated.is_some_and(|first| self.dominators.position(block) >= first)
    }

    pub fn is_loop_header(&self, block: Block) -> bool {
        self.loops.innermost(block).is_some_and(|id| self.loops[id].header == block)
    }

    /// Whether the loop that starts here is still one in the result.
    pub fn keeps_loop(&self, header: Block) -> bool {
        self.is_loop_header(header)
            && self.explosion.is_none_or(|it| it == Explosion::Merge && self.loops.depth(header) == 1)
    }
}
