//! Where copies go. Each thread fills buffers of its own in both target spaces; one that works alone leaves no gaps.

use crate::heap::cards::{Covering, OldSpace};
use crate::heap::space::{KB, MB, OVERRUN, Space};
use crate::threads::lock_briefly;
use std::sync::Mutex;

const BUFFER_SIZE: u64 = if cfg!(test) { 4 * KB } else { 32 * KB };
/// A larger object that does not fit goes between the buffers, so this is the most that a full one wastes.
const LARGEST_BUFFERED: u64 = BUFFER_SIZE / 32;

/// How much more room than their size the copies of that many bytes may take, with the most threads.
pub fn waste(bytes: u64) -> u64 {
    bytes / 16 + 2 * MB
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Old,
    Survivors,
}

#[derive(Clone, Copy, Default)]
pub struct Buffer {
    pub top: u64,
    end: u64,
}

impl Buffer {
    #[inline(always)]
    pub fn fits(&self, size: u64) -> bool {
        self.top + size + OVERRUN <= self.end
    }

    /// Returns the rest to the space, unless something lies after it.
    fn give_back(&mut self, space: &mut Space) {
        if self.end == space.top {
            space.top = std::mem::take(self).top;
        }
    }
}

/// By [`Target`].
pub type Buffers = [Buffer; 2];

pub struct Targets<'h> {
    /// By [`Target`]. Old space is reserved for the worst case.
    spaces: Mutex<[&'h mut Space; 2]>,
    pub covering: Covering,
}

impl<'h> Targets<'h> {
    pub fn new(survivors: &'h mut Space, old: &'h mut OldSpace) -> Self {
        Targets { covering: old.covering(), spaces: Mutex::new([&mut old.space, survivors]) }
    }

    /// Finds a place for an object that does not fit its buffer, and takes it if `claim` agrees.
    pub fn place<E>(
        &self,
        buffers: &mut Buffers,
        mut target: Target,
        size: u64,
        claim: impl FnOnce(u64) -> Result<(), E>,
    ) -> Result<u64, E> {
        let mut spaces = lock_briefly(&self.spaces);
        let is_alone = size > LARGEST_BUFFERED;
        buffers[target as usize].give_back(spaces[target as usize]);
        if spaces[target as usize].room() < if is_alone { size } else { BUFFER_SIZE } {
            target = Target::Old;
        }
        let (buffer, space) = (&mut buffers[target as usize], &mut *spaces[target as usize]);
        if !buffer.fits(size) {
            if is_alone {
                buffer.give_back(space);
            } else {
                self.retire(buffer, space, target);
                *buffer = Buffer { top: space.top, end: space.top + BUFFER_SIZE };
                space.top = buffer.end;
            }
        }
        let top = if buffer.fits(size) { &mut buffer.top } else { &mut space.top };
        claim(*top)?;
        Ok(std::mem::replace(top, *top + size))
    }

    pub fn is_small(size: u64) -> bool {
        size <= LARGEST_BUFFERED
    }

    pub fn retire_all(&self, buffers: &mut Buffers) {
        let mut spaces = lock_briefly(&self.spaces);
        for target in [Target::Old, Target::Survivors] {
            self.retire(&mut buffers[target as usize], spaces[target as usize], target);
        }
    }

    #[inline(never)]
    fn retire(&self, buffer: &mut Buffer, space: &mut Space, target: Target) {
        buffer.give_back(space);
        let Buffer { top, end } = std::mem::take(buffer);
        // Nothing walks through a survivor space.
        if target == Target::Old && top < end {
            self.covering.record_gap(top..end);
        }
    }
}
