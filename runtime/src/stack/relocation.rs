//! `-XX:+MoveFramesAtEveryAllocation`: moves a thread's Java frames back and forth between two stacks.
//!
//! Continuations need frames that work anywhere. This shows that generated code keeps no stack address
//! across a call, other than in the chain of frame pointers.

use super::cpu::STUB_FRAME;
use super::frozen::LINK_SIZE;
use super::{NATIVE_ZONE, OVERFLOW_ZONE};
use crate::threads::Carrier;

const POISON: u8 = 0xf8;

#[derive(Default)]
pub struct Relocation {
    /// Its elements have the stack's alignment.
    spare_stack: Vec<u128>,
    /// How far the frames are from their own stack.
    displacement: i64,
}

impl Relocation {
    /// Copies the frames at the anchor and that of the stub whose link is at `link`, and ruins the
    /// originals. Returns what the stub must add to its stack pointer.
    pub(super) fn move_frames(&mut self, carrier: &Carrier, link: u64) -> i64 {
        let mut pointers: Vec<u64> = carrier.frames().map(|frame| frame.pointer).collect();
        // The outermost frame's link to the runtime stays as it is, and so the runtime finds its stack again.
        let Some(top) = pointers.pop().map(|outermost| outermost + LINK_SIZE) else { return 0 };
        if self.spare_stack.is_empty() {
            let size = top - carrier.usual_limit.get() + NATIVE_ZONE + OVERFLOW_ZONE;
            self.spare_stack = vec![0; size as usize / size_of::<u128>()];
        }
        let shift = match self.displacement {
            0 => self.spare_stack.as_mut_ptr_range().end as i64 - top as i64,
            displacement => -displacement,
        };
        self.displacement += shift;

        let moved = |address: u64| address.wrapping_add_signed(shift);
        let (java, stub) = (link + LINK_SIZE, link - STUB_FRAME);
        // SAFETY: the other stack is unused and as large as this one, and only the stub's caller and the frames
        // above it are overwritten, none of which runs here again.
        unsafe {
            std::ptr::copy_nonoverlapping(stub as *const u8, moved(stub) as *mut u8, (top - stub) as usize);
            for link in pointers.into_iter().chain([link]).map(|pointer| moved(pointer) as *mut u64) {
                *link = moved(*link);
            }
            std::ptr::write_bytes(java as *mut u8, POISON, (top - java) as usize);
        }
        for limit in [&carrier.usual_limit, carrier.stack_limit()] {
            limit.set(moved(limit.get()));
        }
        shift
    }
}
