use crate::{Chance, Constant, Op, Type};
use cranelift_entity::{PrimaryMap, entity_impl};
use model::{ClassId, MethodId};
use smallvec::SmallVec;

/// A node, and its result if it has one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(u32);
entity_impl!(Value, "v");

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Block(u32);
entity_impl!(Block, "block");

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State(u32);
entity_impl!(State, "state");

/// A place where a method's deoptimization target can start.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entry(u32);
entity_impl!(Entry, "entry");

/// One method's code. Blocks that the entry does not reach, and nodes and states that those do not list, are
/// garbage: they mean nothing, and may be malformed.
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    pub method: MethodId,
    pub nodes: PrimaryMap<Value, Node>,
    pub blocks: PrimaryMap<Block, BlockData>,
    pub states: PrimaryMap<State, FrameState>,
}

#[derive(Debug, PartialEq)]
pub struct Node {
    pub op: Op,
    pub args: SmallVec<[Value; 4]>,
    /// Of the result.
    pub ty: Option<Type>,
    pub stamp: Stamp,
    /// The frame before this node's bytecode. A node that can throw has one, unless the graph is frameless:
    /// then it counts as part of its caller, and takes the call's state when it is inlined. Any other node
    /// may have one to tell its line to the analysis or a debugger: see [`Node::traced_state`].
    pub state: Option<State>,
    pub tag: Option<Tag>,
}

/// A pass's own mark, which stays with a node and its copies while they are renumbered. It is neither encoded nor printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag(pub std::num::NonZeroU16);

/// What is known about a reference wherever it is defined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stamp {
    /// Unless it is null, it is an instance of this class or interface.
    pub class: Option<ClassId>,
    /// And not of a subtype.
    pub exact: bool,
    pub non_null: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BlockData {
    pub params: Vec<Value>,
    pub body: Vec<Value>,
    pub exit: Exit,
    /// Expected to run rarely.
    pub cold: bool,
}

#[derive(Debug, PartialEq)]
pub struct Edge {
    pub target: Block,
    /// One for each of the target's parameters.
    pub args: SmallVec<[Value; 4]>,
    /// It means something in a branch or a switch only.
    pub chance: Chance,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Exit {
    Jump(Edge),
    /// Takes the first edge if the `I32` condition is not zero.
    Branch {
        condition: Value,
        edges: [Edge; 2],
    },
    /// `keys` ascend. There is an edge for each, and then the default.
    Switch {
        value: Value,
        keys: Box<[i32]>,
        edges: Box<[Edge]>,
    },
    /// Takes the second edge if the block's last node throws, and otherwise the first. The handler's first
    /// parameter is the exception, which has no argument on the edge; only such edges lead to that block. The
    /// last node's result exists on the first edge alone.
    Try {
        edges: [Edge; 2],
    },
    Return(Option<Value>),
    /// Throws an exception, not null, to the caller. Within a graph, a throw is a jump.
    Throw(Value),
    /// Abandons this code, and goes on from the state in deoptimization targets.
    Deoptimize(State),
    #[default]
    Unreachable,
}

/// A JVM frame, as it is before one bytecode. Once its values are pruned, it is just a source position.
#[derive(Clone, Debug, PartialEq)]
pub struct FrameState {
    pub method: MethodId,
    pub bci: u16,
    /// Zero if unknown.
    pub line: u16,
    /// The call that this frame was inlined into.
    pub caller: Option<State>,
    /// Locals, then the operand stack, then locked objects, in JVM slots: the second slot of a long or a
    /// double is `None`, as is one that holds nothing.
    pub values: Vec<Option<Value>>,
    pub locals: u16,
    pub stack: u16,
    /// If the frame can be resumed. Its values are then those that this entry restores, and not the JVM's slots.
    pub entry: Option<Entry>,
}

impl Graph {
    /// Its parameters are the method's, and no edge leads to it.
    pub const ENTRY: Block = Block(0);

    /// Without even an entry.
    pub fn empty(method: MethodId) -> Graph {
        Graph { method, nodes: PrimaryMap::new(), blocks: PrimaryMap::new(), states: PrimaryMap::new() }
    }

    /// Leaves an empty graph behind.
    pub fn take(&mut self) -> Graph {
        std::mem::replace(self, Graph::empty(self.method))
    }

    #[inline]
    pub fn parameters(&self) -> &[Value] {
        &self.blocks[Graph::ENTRY].params
    }

    #[inline]
    pub fn constant(&self, value: Value) -> Option<Constant> {
        match self.nodes[value].op {
            Op::Const(constant) => Some(constant),
            _ => None,
        }
    }

    /// What the locals of a frame and of its callers hold, unless they have been pruned.
    pub fn locals(&self, innermost: Option<State>) -> impl Iterator<Item = Value> + '_ {
        let frames = std::iter::successors(innermost, |&state| self.states[state].caller);
        frames.flat_map(|state| self.states[state].locals().iter().flatten().copied())
    }

    /// The reachable blocks, each before its successors except along back edges.
    pub fn reverse_postorder(&self) -> Vec<Block> {
        let mut order = Vec::new();
        self.write_reverse_postorder(&mut order);
        order
    }

    pub(crate) fn write_reverse_postorder(&self, order: &mut Vec<Block>) {
        order.clear();
        order.reserve(self.blocks.len());
        let mut seen = SmallVec::<[bool; 256]>::from_elem(false, self.blocks.len());
        let mut path = SmallVec::<[_; 64]>::new();
        path.push((Graph::ENTRY, self.blocks[Graph::ENTRY].exit.edges()));
        while let Some((block, edges)) = path.last_mut() {
            // Visiting the last edge first puts the first edge's target first in the result.
            if let Some((edge, rest)) = edges.split_last() {
                *edges = rest;
                if !std::mem::replace(&mut seen[edge.target.0 as usize], true) {
                    path.push((edge.target, self.blocks[edge.target].exit.edges()));
                }
            } else {
                order.push(*block);
                path.pop();
            }
        }
        order.reverse();
    }
}

// A `SmallVec` clones itself element by element, which is several times slower than `from_slice`.
impl Clone for Node {
    #[inline]
    fn clone(&self) -> Node {
        Node { op: self.op.clone(), args: SmallVec::from_slice(&self.args), ..*self }
    }
}

impl Clone for Edge {
    #[inline]
    fn clone(&self) -> Edge {
        Edge { args: SmallVec::from_slice(&self.args), ..*self }
    }
}

impl Node {
    #[inline]
    pub fn new(op: Op, args: &[Value], ty: Option<Type>) -> Node {
        Node { op, args: SmallVec::from_slice(args), ty, stamp: Stamp::default(), state: None, tag: None }
    }

    /// Its state, if that is there whether or not all lines are kept. Only such a state may affect the executable.
    #[inline]
    pub fn traced_state(&self) -> Option<State> {
        use crate::{Access::Load, Order::Volatile};
        let is_traced = |op: &Op| matches!(op, Op::Statement | Op::Poll | Op::Memory(_, Load(Volatile)));
        self.state.filter(|_| self.op.can_throw() || is_traced(&self.op))
    }
}

impl FrameState {
    pub fn locals(&self) -> &[Option<Value>] {
        &self.values[..self.locals.into()]
    }

    /// Without values or a line.
    pub fn somewhere_in(method: MethodId) -> FrameState {
        FrameState {
            method,
            bci: 0,
            line: 0,
            caller: None,
            values: Vec::new(),
            locals: 0,
            stack: 0,
            entry: None,
        }
    }
}

impl Stamp {
    pub fn declared(class: Option<ClassId>) -> Stamp {
        Stamp { class, exact: false, non_null: false }
    }

    pub fn exactly(class: ClassId) -> Stamp {
        Stamp { class: Some(class), exact: true, non_null: true }
    }
}

impl Edge {
    #[inline]
    pub fn new(target: Block, args: &[Value]) -> Edge {
        Edge::passing(target, SmallVec::from_slice(args))
    }

    #[inline]
    pub fn passing(target: Block, args: SmallVec<[Value; 4]>) -> Edge {
        Edge { target, args, chance: Chance::default() }
    }

    /// Whether both lead to one block with the same arguments.
    pub fn is_like(&self, other: &Edge) -> bool {
        self.target == other.target && self.args == other.args
    }

    /// Leads it where `other` leads, as often as before.
    pub fn redirect(&mut self, other: Edge) {
        (self.target, self.args) = (other.target, other.args);
    }
}

impl Exit {
    #[inline]
    pub fn edges(&self) -> &[Edge] {
        match self {
            Exit::Jump(edge) => std::slice::from_ref(edge),
            Exit::Branch { edges, .. } | Exit::Try { edges } => edges,
            Exit::Switch { edges, .. } => edges,
            Exit::Return(_) | Exit::Throw(_) | Exit::Deoptimize(_) | Exit::Unreachable => &[],
        }
    }

    #[inline]
    pub fn edges_mut(&mut self) -> &mut [Edge] {
        match self {
            Exit::Jump(edge) => std::slice::from_mut(edge),
            Exit::Branch { edges, .. } | Exit::Try { edges } => edges,
            Exit::Switch { edges, .. } => edges,
            Exit::Return(_) | Exit::Throw(_) | Exit::Deoptimize(_) | Exit::Unreachable => &mut [],
        }
    }

    /// Whether the edge with this index carries an exception, which has no argument on it.
    #[inline]
    pub fn is_exceptional(&self, edge: usize) -> bool {
        edge == 1 && matches!(self, Exit::Try { .. })
    }

    /// The value that the exit itself uses, beside its edges' arguments.
    #[inline]
    pub fn operand(&self) -> Option<Value> {
        match *self {
            Exit::Branch { condition: value, .. } | Exit::Switch { value, .. } | Exit::Throw(value) => {
                Some(value)
            }
            Exit::Return(value) => value,
            _ => None,
        }
    }

    #[inline]
    pub fn operand_mut(&mut self) -> Option<&mut Value> {
        match self {
            Exit::Branch { condition: value, .. } | Exit::Switch { value, .. } | Exit::Throw(value) => {
                Some(value)
            }
            Exit::Return(value) => value.as_mut(),
            _ => None,
        }
    }
}
