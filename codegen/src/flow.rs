//! The order of a graph's blocks, and which of them run rarely.

use cranelift_entity::{EntitySet, SecondaryMap};
use ir::{Block, BlockData, Dominators, Edge, Exit, Graph, Loops, Op, Type, Value};
use smallvec::SmallVec;

/// A block with more allocations than this builds a table, which hardly happens often.
const TABLE_ALLOCATIONS: usize = 16;

pub struct Flow {
    /// Reverse postorder.
    pub order: Vec<Block>,
    pub predecessors: SecondaryMap<Block, SmallVec<[Block; 2]>>,
    pub has_loops: bool,
    pub uses_vector_registers: bool,
    pub is_for_size: bool,
    loops: Option<Loops>,
    rank: SecondaryMap<Block, usize>,
    handlers: EntitySet<Block>,
    cold: EntitySet<Block>,
    tables: EntitySet<Block>,
}

impl Flow {
    pub fn of(graph: &Graph, is_for_size: bool) -> Flow {
        let mut flow = Flow {
            order: graph.reverse_postorder(),
            predecessors: SecondaryMap::with_capacity(graph.blocks.len()),
            has_loops: false,
            uses_vector_registers: graph.nodes.values().any(|node| {
                matches!(node.ty, Some(Type::F32 | Type::F64)) || matches!(node.op, Op::Vector(_))
            }),
            is_for_size: is_for_size || graph.blocks[Graph::ENTRY].cold,
            loops: None,
            rank: SecondaryMap::with_capacity(graph.blocks.len()),
            handlers: EntitySet::new(),
            cold: EntitySet::new(),
            tables: EntitySet::new(),
        };
        for (rank, &block) in flow.order.iter().enumerate() {
            flow.rank[block] = rank;
            let allocates = |&&value: &&Value| matches!(graph.nodes[value].op, Op::New(_) | Op::NewArray(_));
            if graph.blocks[block].body.iter().filter(allocates).count() > TABLE_ALLOCATIONS {
                flow.tables.insert(block);
            }
        }
        for &block in flow.order.iter().rev() {
            let exit = &graph.blocks[block].exit;
            for edge in exit.edges() {
                flow.predecessors[edge.target].push(block);
                flow.has_loops |= flow.is_back_edge(block, edge.target);
            }
            if let Exit::Try { edges: [_, handler] } = exit {
                flow.handlers.insert(handler.target);
            }
            // So far, the cold blocks are those that can only end in a throw.
            let leads_to_cold = normal_edges(exit).iter().all(|edge| flow.cold.contains(edge.target));
            if leads_to_cold && !matches!(exit, Exit::Return(_)) {
                flow.cold.insert(block);
            }
        }
        for &block in flow.order.iter().skip(1) {
            let only_from_cold = flow.predecessors[block]
                .iter()
                .all(|&from| flow.is_cold(from) || flow.is_back_edge(from, block));
            if only_from_cold || graph.blocks[block].cold || flow.is_handler(block) {
                flow.cold.insert(block);
            }
        }
        flow.loops = flow.has_loops.then(|| Loops::new(&Dominators::new(graph)));
        flow
    }

    pub fn is_in_frequent_loop(&self, block: Block) -> bool {
        let header = |loops: &Loops| Some(loops[loops.innermost(block)?].header);
        self.loops.as_ref().and_then(header).is_some_and(|header| !self.is_cold(header))
    }

    /// Whether an allocation there is not worth the size of inline code.
    pub fn calls_allocator(&self, block: Block) -> bool {
        self.is_cold(block)
            || ((self.is_for_size || self.tables.contains(block)) && !self.is_in_frequent_loop(block))
    }

    pub fn is_cold(&self, block: Block) -> bool {
        self.cold.contains(block)
    }

    pub fn is_handler(&self, block: Block) -> bool {
        self.handlers.contains(block)
    }

    pub fn is_back_edge(&self, from: Block, to: Block) -> bool {
        self.rank[from] >= self.rank[to]
    }

    pub fn is_loop_header(&self, block: Block) -> bool {
        self.predecessors[block].iter().any(|&from| self.is_back_edge(from, block))
    }
}

/// All but the edge to a handler.
pub fn normal_edges(exit: &Exit) -> &[Edge] {
    match exit {
        Exit::Try { edges } => &edges[..1],
        _ => exit.edges(),
    }
}

/// Where `node`, which stands in `block`, throws to.
pub fn handler_of(block: &BlockData, node: Value) -> Option<&Edge> {
    match &block.exit {
        Exit::Try { edges: [_, handler] } if block.body.last() == Some(&node) => Some(handler),
        _ => None,
    }
}
