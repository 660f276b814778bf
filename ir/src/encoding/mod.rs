//! Graphs as bytes, at about a tenth of their size in memory, for keeping them between phases.

mod ops;
mod wire;

use crate::{BlockData, Edge, Exit, FrameState, Graph, Node, Stamp};
use wire::{Reader, Wire, record, variants};

/// It holds ids, so it means nothing without the classes that they number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Encoded(Box<[u8]>);

impl Encoded {
    /// Keeps the graph exactly, so compact it first.
    pub fn new(graph: &Graph) -> Encoded {
        let mut bytes = Vec::with_capacity(16 * (graph.nodes.len() + graph.blocks.len()));
        graph.write(&mut bytes);
        Encoded(bytes.into())
    }

    pub fn decode(&self) -> Graph {
        Encoded::decode_bytes(&self.0)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// Reads what [`Encoded::bytes`] gave.
    pub fn decode_bytes(bytes: &[u8]) -> Graph {
        Graph::read(&mut Reader::new(bytes))
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        self.0.len()
    }
}

record!(Graph { method, nodes, blocks, states });
record!(Node { op, args, ty, stamp, state } without tag);
record!(BlockData { params, body, exit, cold });
record!(Edge { target, args, chance });
record!(FrameState { method, bci, line, caller, values, locals, stack, entry });

variants!(Exit {
    0 => Jump(edge),
    1 => Branch { condition, edges },
    2 => Switch { value, keys, edges },
    3 => Try { edges },
    4 => Return(value),
    5 => Throw(value),
    6 => Deoptimize(state),
    7 => Unreachable,
});

impl Wire for Stamp {
    fn write(&self, bytes: &mut Vec<u8>) {
        let class = self.class.map_or(0, |class| u64::from(class.as_u32()) + 1);
        (class << 2 | u64::from(self.exact) << 1 | u64::from(self.non_null)).write(bytes);
    }

    fn read(reader: &mut Reader) -> Stamp {
        let bits = u64::read(reader);
        let class = (bits >> 2).checked_sub(1).map(|index| model::ClassId::from_u32(index as u32));
        Stamp { class, exact: bits & 2 != 0, non_null: bits & 1 != 0 }
    }
}
