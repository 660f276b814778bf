//! One method's type-flow graph. It is built from that method alone, so all can be built in parallel.
//!
//! Each flow has a *predicate*: another flow, which must hold a value before this one does anything. The
//! predicate of a branch's code is the filter that lets values into the branch, and that of the code after a
//! call is the call's result.

mod builder;
mod control;
mod operations;
mod transfers;

pub use transfers::Transfer;

use crate::lattice::Filter;
use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use ir::{BinaryOp, Block, Check, Condition, Constant, FrameState, Helper, State, UnaryOp, Value};
use model::{ClassId, FieldId, MethodId, OrderedSet};
use smallvec::SmallVec;

/// A flow, numbered within its method.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Local(u32);
entity_impl!(Local, "local");

impl Local {
    /// Holds any primitive, and so is the predicate that always holds.
    pub const ALWAYS: Local = Local(0);
    /// Stays empty.
    pub const NEVER: Local = Local(1);
    /// The flows above are shared by all methods.
    pub const SHARED: usize = 2;
}

impl Default for Local {
    fn default() -> Local {
        Local::ALWAYS
    }
}

/// What a flow does once it is enabled. Each comment starts with its inputs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FlowKind {
    /// Collects what other flows send to it.
    Merge,
    /// `[x]`: as much of `x` as passes the filter.
    Copy,
    /// `[x, merge]`: sends `x` to the merge.
    Forward,
    Parameter(u16),
    /// `[x]`
    Return,
    Constant(Constant),
    New(ClassId),
    /// Any reference that passes the filter.
    Unknown,
    /// `[x]`: new objects of the same classes.
    Duplicate,
    /// `[x]`
    Unary(UnaryOp),
    /// `[x, y]`
    Binary(BinaryOp),
    /// `[x, y]`
    Compare(Condition),
    /// `[passing, failing]`: the result of a test, which needs the class's hub unless it is decided.
    Test(Option<ClassId>),
    /// `[x]`
    ClassOf,
    /// `[class, supertype]`
    IsSubtype,
    /// `[array]`
    Length,
    /// `[x]`, or `[array, x]` for a store check: stays empty unless the check can fail.
    Failure(Check),
    /// `[object]`, or nothing for a static field.
    Load(FieldId),
    /// `[x]`
    Store(FieldId),
    /// `[object]` for a load, and `[object, x]` for a store.
    Slots(SlotAccess),
    /// The result of the call with this index in [`FlowGraph::calls`].
    Call(u32),
    /// `[object]`, if the helper takes one.
    Helper(Helper),
    /// Holds back the code after it until the class is decided, and for good if that makes the graph stale.
    Decide(ClassId),
    Initialize(ClassId),
    Transfer(Transfer),
}

/// An access of a reference that names no field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SlotAccess {
    pub direction: Direction,
    /// It reaches exposed fields as well as elements.
    pub is_raw: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Load,
    Store,
}

impl SlotAccess {
    pub const fn element(direction: Direction) -> SlotAccess {
        SlotAccess { direction, is_raw: false }
    }

    pub fn raw(direction: Direction) -> SlotAccess {
        SlotAccess { direction, is_raw: true }
    }
}

#[derive(Clone, Copy)]
pub struct LocalFlow {
    pub kind: FlowKind,
    pub filter: Filter,
    pub inputs: [Local; 2],
    pub predicate: Local,
    /// Where in the source it comes from.
    pub frame: PackedOption<State>,
}

#[derive(Clone)]
pub struct LocalCall {
    pub method: MethodId,
    pub is_virtual: bool,
    pub arguments: SmallVec<[Local; 4]>,
    pub position: Position,
}

/// The innermost frame of an operation.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub method: MethodId,
    pub bci: u16,
    /// Zero if unknown.
    pub line: u16,
}

impl Position {
    pub fn of(frame: &FrameState) -> Position {
        Position { method: frame.method, bci: frame.bci, line: frame.line }
    }

    pub(crate) fn somewhere_in(method: MethodId) -> Position {
        Position { method, bci: 0, line: 0 }
    }
}

#[derive(Default)]
pub struct FlowGraph {
    pub flows: PrimaryMap<Local, LocalFlow>,
    pub calls: Vec<LocalCall>,
    /// The classes of the method and of all that were inlined into it: stack traces name them.
    pub frame_classes: OrderedSet<ClassId>,
    pub undecided: Undecided,
    pub map: FlowMap,
}

impl FlowGraph {
    /// Lets each flow wait for nothing but the decisions on classes that come before it.
    pub fn drop_predicates(&mut self) {
        let mut decided = Local::ALWAYS;
        for (id, flow) in self.flows.iter_mut() {
            flow.predicate = decided;
            if matches!(flow.kind, FlowKind::Decide(_)) {
                decided = id;
            }
        }
    }
}

/// What a graph uses of classes whose initialization had not been decided when it was prepared.
#[derive(Default)]
pub struct Undecided {
    pub classes: OrderedSet<ClassId>,
    pub loaded_statics: OrderedSet<FieldId>,
}

/// Which flows tell about which parts of the IR graph.
#[derive(Default)]
pub struct FlowMap {
    pub nodes: SecondaryMap<Value, NodeFlows>,
    /// Where a block's edges start in `edges`.
    first_edge: SecondaryMap<Block, u32>,
    edges: Vec<Local>,
}

#[derive(Clone, Copy, Default)]
pub struct NodeFlows {
    /// The node's values. For a check, its failure.
    pub result: Local,
    /// Holds if control gets past the node.
    pub after: Local,
}

impl FlowMap {
    /// Holds if the block's edge with this index can be taken.
    pub fn edge(&self, block: Block, index: usize) -> Local {
        self.edges[self.first_edge[block] as usize + index]
    }
}
