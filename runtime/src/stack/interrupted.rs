//! Finding the Java frames of a thread that a signal has stopped at any instruction.

use super::{Frames, has_site};

/// How many frames of the runtime, and of generated code that is not at a safepoint, may precede the first site.
const MOST_FOREIGN_FRAMES: usize = 64;
/// A link that leads further than this is taken for garbage.
const LARGEST_FRAME: u64 = 1 << 17;
/// How far beyond the instruction a call is still likely to be in the same method.
const NEAR: u64 = 256;

pub struct Interrupted {
    pub instruction: u64,
    stack_pointer: u64,
    frame_pointer: u64,
}

impl Interrupted {
    pub fn new(context: &libc::ucontext_t) -> Interrupted {
        let [instruction, stack_pointer, frame_pointer] = [libc::REG_RIP, libc::REG_RSP, libc::REG_RBP]
            .map(|it| context.uc_mcontext.gregs[it as usize] as u64);
        Interrupted { instruction, stack_pointer, frame_pointer }
    }

    /// The return address of the next call, if the instruction is in generated code. Only calls have positions.
    pub fn next_site(&self) -> Option<u64> {
        (self.instruction..self.instruction.saturating_add(NEAR)).find(|&address| has_site(address))
    }

    /// From the innermost frame that is in a call of Java code or of a native method. `None` if code without frame
    /// pointers hides that.
    pub fn callers(&self) -> Option<Frames> {
        let (mut below, mut link) = (self.stack_pointer, self.frame_pointer);
        for _ in 0..MOST_FOREIGN_FRAMES {
            if link.wrapping_sub(below) > LARGEST_FRAME || !link.is_multiple_of(8) {
                break;
            }
            // SAFETY: it lies on the stack. If not, the fault ends a process that was about to end.
            let [caller, return_address] = unsafe { *(link as *const [u64; 2]) };
            if has_site(return_address) {
                // SAFETY: that call is under way.
                return Some(unsafe { Frames::from_anchor(caller, link + 16) });
            }
            (below, link) = (link + 16, caller);
        }
        None
    }
}
