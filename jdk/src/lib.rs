//! All that jkiln knows about the JDK.
//!
//! [`World`] supplies the code of every method, with intrinsics and generated methods among it. [`BootedHeap`]
//! boots the JDK in the evaluator, and gives that heap what the JVM would. The patches are in `jdk/java`.

mod code;
mod compilation;
mod graphs;
mod heap;
mod initialization;
mod locks;
mod modules;
mod names;
mod settings;
mod tables;
mod world;

pub use compilation::{CALL_TARGET, MACHINE};
pub use frontend::{AssertionScope, Assertions};
pub use heap::{BootedHeap, Cause, Changes, Ground, LinkedSite, Request, Unforced, Way};
pub use initialization::{InitializationRules, Scope};
pub use locks::locked_ranges;
pub use modules::{ModuleError, Modules};
pub use settings::{Charsets, Settings};
pub use tables::{TableError, Tables};
pub use world::{Launch, World};

#[derive(Debug, thiserror::Error)]
#[error(
    "the JDK's class library failed to start: it {cause}\n{trace}  \
     fix: build with a standard JDK 25 (--jdk), and report this if it is one"
)]
pub struct BootError {
    cause: String,
    trace: String,
}
