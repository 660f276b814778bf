//! Running continuations. `stack::switch` defines the method that suspends one.

use crate::api::{Handle, Mutator, Result, natives};
use crate::stack;

natives!(
    mod jkiln_vm_Continuations {
        fn run(m: &mut Mutator, frames: Handle, is_virtual_thread: bool) -> Result<Option<Handle>> {
            // SAFETY: the Java support passes back what it last got, and never runs a continuation on two threads.
            let frames = unsafe { stack::run_continuation(m.carrier, m.object(frames), is_virtual_thread) }?;
            Ok(frames.map(|frames| m.handle(frames)))
        }

        fn setCurrentThread(m: &mut Mutator, thread: Handle) {
            m.carrier.current_thread().set(m.object(thread).address());
        }
    }
);
