//! SSA graphs with frame states: the one form in which jkiln evaluates, analyzes and compiles a method.

mod builder;
mod constant;
mod dominators;
mod encoding;
mod frequencies;
mod graph;
mod loops;
mod names;
mod op;
mod program;
mod sample;
pub mod semantics;
mod text;
pub mod vector;
mod verify;

pub use builder::Builder;
pub use constant::{Constant, Type};
pub use dominators::Dominators;
pub use encoding::Encoded;
pub use frequencies::{Chance, Frequencies};
pub use graph::{Block, BlockData, Edge, Entry, Exit, FrameState, Graph, Node, Stamp, State, Tag, Value};
pub use loops::{Loop, LoopId, Loops};
pub use op::{Access, BinaryOp, Check, Condition, Native, Op, Order, Place, ThreadSlot, Transfer, UnaryOp};
pub use program::{Constants, Helper, Initialization, NullMessage, Program};
pub use sample::Sample;
pub use text::{ParseError, parse, print};
pub use verify::{Fault, verify};
