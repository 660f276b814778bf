//! SSA graphs with frame states: the one form in which jkiln evaluates, analyzes and compiles a method.

mod builder;
mod constant;
mod graph;
mod op;
mod program;
pub mod semantics;

pub use builder::Builder;
pub use constant::{Constant, Type};
pub use graph::{Block, BlockData, Edge, Exit, FrameState, Graph, Node, Stamp, State, Value};
pub use op::{Access, BinaryOp, Check, Condition, Native, Op, Order, Place, ThreadSlot, UnaryOp};
pub use program::{Constants, Helper, Initialization, Program};
