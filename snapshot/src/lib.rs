//! Evaluates IR at build time into the image heap.
//!
//! The JDK boots here. Any other static initializer runs here only if nobody could tell: [`Evaluator::decide`]
//! tries it, and takes everything back if it touches state that may differ when the program would have run it.

mod access;
mod evaluator;
mod folding;
mod heap;
mod initialization;
mod interpreter;
mod stop;

pub use evaluator::{BuildNative, Evaluator, Machine, STEP_BUDGET};
pub use heap::Heap;
pub use initialization::Timing;
pub use stop::{Outcome, Reason, Refusal, Stop};
