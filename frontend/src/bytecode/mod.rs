//! A method's bytecode as instructions and a control-flow graph, before any of it is linked or typed.

mod decode;
mod flow;
mod instruction;
mod locals;
mod retention;
mod subroutines;

pub use decode::decode;
pub use flow::{Flow, Node, NodeId, NodeKind};
pub use instruction::{Comparand, FieldAccess, Instruction, InvokeKind, Relation};
pub use locals::{LocalSet, Loops, live_locals};
pub use retention::add_retained_locals;

/// Why the JVM's verifier would reject a method.
#[derive(Debug)]
pub struct Invalid(pub String);

impl From<&str> for Invalid {
    fn from(reason: &str) -> Invalid {
        Invalid(reason.to_owned())
    }
}
