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
    pub(super) stack_pointer: u64,
    pub(super) frame_pointer: u64,
    pub(super) link_register: Option<u64>,
}

impl Interrupted {
    pub fn new(context: &libc::ucontext_t) -> Interrupted {
        super::cpu::interrupted(context)
    }

    /// Only calls at safepoints have positions. So this is the return address of the next such call after the
    /// instruction, or after the call of a leaf function that led to it.
    pub fn next_site(&self) -> Option<u64> {
        // SAFETY: it is the top of the stack, where a function without a frame has its return address.
        let top = self.link_register.unwrap_or_else(|| unsafe { *(self.stack_pointer as *const u64) });
        let callers = self.links().map(|(_, [_, address])| address).take_while(|&address| !has_site(address));
        let near = |address: u64| (address..address.saturating_add(NEAR)).find(|&address| has_site(address));
        [self.instruction, top].into_iter().chain(callers).find_map(near)
    }

    /// From the innermost frame that is at a safepoint. `None` if code without frame pointers hides that.
    pub fn callers(&self) -> Option<Frames> {
        let (_, [caller, address]) = self.links().find(|&(_, [_, address])| has_site(address))?;
        // SAFETY: that call is under way.
        Some(unsafe { Frames::from_anchor(caller, address) })
    }

    /// The address of each link in the chain of frame pointers, with its contents.
    fn links(&self) -> impl Iterator<Item = (u64, [u64; 2])> {
        let read = |below: u64, link: u64| {
            let is_plausible = link.wrapping_sub(below) <= LARGEST_FRAME && link.is_multiple_of(8);
            // SAFETY: it lies on the stack. If not, the fault ends a process that was about to end.
            is_plausible.then(|| (link, unsafe { *(link as *const [u64; 2]) }))
        };
        let first = read(self.stack_pointer, self.frame_pointer);
        std::iter::successors(first, move |&(link, [caller, _])| read(link + 16, caller))
            .take(MOST_FOREIGN_FRAMES)
    }
}
