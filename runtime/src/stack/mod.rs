//! Java stacks: entering them, walking them, and the stubs through which they call the runtime.
//!
//! A native method never calls Java, so only the start of a continuation interrupts a thread's Java frames. Below
//! them lie two zones:
//!
//! ```text
//! bottom | for the runtime and libc | for reporting an overflow | limit | Java frames | top
//! ```

mod continuation;
#[cfg_attr(target_arch = "x86_64", path = "x86_64.rs")]
#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
mod cpu;
mod frames;
mod frozen;
pub mod installed;
mod interrupted;
mod null_checks;
mod relocation;
mod stubs;
#[cfg(all(test, target_arch = "x86_64"))]
mod tests;
mod trace;

pub use continuation::{Mount, run as run_continuation};
pub use cpu::pointer;
pub use frames::{Frame, Frames, SiteCache, code_address, has_site, set_code};
pub use frozen::Frozen;
pub use interrupted::Interrupted;
pub use null_checks::catch_faults;
pub use relocation::Relocation;
pub use trace::{SourceFrame, capture, null_message, source_frames, visit_source_frames};

use crate::threads::Carrier;
use abi::known::EntryPoint;

const NATIVE_ZONE: u64 = 128 << 10;
const OVERFLOW_ZONE: u64 = 32 << 10;
const SMALLEST_STACK: u64 = 64 << 10;

/// The size of a stack with this much room for Java frames.
pub fn size_for(java_size: u64) -> u64 {
    java_size.clamp(SMALLEST_STACK, 1 << 40).next_multiple_of(abi::memory::PAGE_SIZE)
        + NATIVE_ZONE
        + OVERFLOW_ZONE
}

/// Runs an entry point on the stack that ends at `bottom`: the current one, or another that starts at `top`.
pub fn run_java(carrier: &Carrier, entry: EntryPoint, bottom: u64, top: Option<u64>) {
    carrier.usual_limit.set(bottom + NATIVE_ZONE + OVERFLOW_ZONE);
    carrier.stack_limit().set(carrier.usual_limit.get());
    carrier.enter_heap();
    // SAFETY: an entry point takes no arguments and does not throw, and the callers pass a valid stack.
    unsafe { cpu::enter(carrier, frames::entry_point(entry), top.unwrap_or(0)) };
    carrier.anchor_pc().set(0);
    carrier.leave_heap();
}
