//! The cards over old space and the image, which tell where references into the heap have been stored.

use super::space::{Space, fill};
use crate::image;
use crate::object::Object;
use abi::memory::{CARD_DIRTY, CARD_SHIFT, CARD_TABLE, REFERENCE_SHIFT, compress};
use std::ops::Range;

pub const CARD_SIZE: u64 = 1 << CARD_SHIFT;
const CLEAN: u8 = 0;
/// A card of the image that refers to no young object, but was written once, so it may refer to old ones.
const WRITTEN: u8 = 2;

fn card(address: u64) -> u64 {
    CARD_TABLE + (address >> CARD_SHIFT)
}

/// Marks the cards of a range of slots, which is not empty.
#[inline]
pub fn mark_range(slots: Range<u64>) {
    let (first, last) = (card(slots.start), card(slots.end - 1));
    // SAFETY: every address that an object can have has a card.
    unsafe { (first as *mut u8).write_volatile(CARD_DIRTY) };
    if last > first {
        fill(first..last + 1, CARD_DIRTY);
    }
}

/// Objects without gaps between them, with a table of the object that covers each card's first byte.
#[derive(Clone)]
pub struct Region {
    objects: Range<u64>,
    covering: *const u32,
    /// Turns an entry of the table into an address.
    shift: u32,
    cleaned: u8,
}

impl Region {
    pub fn image() -> Region {
        let header = image::header();
        let start = u64::from(header.scanned_objects.start.0);
        Region {
            objects: start..start + u64::from(header.scanned_objects.length),
            covering: header.card_objects.start.0 as usize as *const u32,
            shift: 0,
            cleaned: WRITTEN,
        }
    }

    pub fn card_count(&self) -> u64 {
        (self.objects.end - self.objects.start).div_ceil(CARD_SIZE)
    }

    /// Cleans the dirty cards, and visits each object on them with the addresses that were dirty. The visitor
    /// may mark those cards again.
    pub fn take_dirty(&self, mut visit: impl FnMut(Object, Range<u64>)) {
        self.runs(CARD_DIRTY, |run| {
            // Old space's last card stays dirty: objects are being promoted onto it, and are not visited here.
            let end = if self.cleaned == CLEAN { run.end } else { run.end.next_multiple_of(CARD_SIZE) };
            fill(card(run.start)..card(end), self.cleaned);
            self.visit_run(run, &mut visit);
        });
    }

    /// Likewise for every card of the image that was ever written, once none is dirty.
    pub fn visit_written(&self, mut visit: impl FnMut(Object, Range<u64>)) {
        self.runs(WRITTEN, |run| self.visit_run(run, &mut visit));
    }

    fn runs(&self, state: u8, mut visit: impl FnMut(Range<u64>)) {
        let (first, count) = (card(self.objects.start) as *const u8, self.card_count() as usize);
        let address = |index: usize| (self.objects.start + index as u64 * CARD_SIZE).min(self.objects.end);
        let mut next = 0;
        loop {
            // SAFETY: these are the region's cards, and the slice is dropped before the visitor writes any.
            let rest = unsafe { std::slice::from_raw_parts(first.add(next), count - next) };
            let Some(gap) = memchr::memchr(state, rest) else { return };
            let start = next + gap;
            next = start + rest[gap..].iter().take_while(|&&card| card == state).count();
            visit(address(start)..address(next));
        }
    }

    fn visit_run(&self, run: Range<u64>, visit: &mut impl FnMut(Object, Range<u64>)) {
        let index = (run.start - self.objects.start) >> CARD_SHIFT;
        // SAFETY: the table has an entry for each card.
        let mut address = u64::from(unsafe { *self.covering.add(index as usize) }) << self.shift;
        while address < run.end {
            // SAFETY: the region has no gaps.
            let object = unsafe { Object::at(address) };
            address += object.size();
            visit(object, run.clone());
        }
    }
}

/// The space of long-lived objects and large arrays.
pub struct OldSpace {
    pub space: Space,
    /// The address of the table that [`Region`] describes, which holds compressed references.
    covering: u64,
}

impl OldSpace {
    /// The address space that this capacity takes, with its table.
    pub fn footprint(capacity: u64) -> u64 {
        capacity + capacity / CARD_SIZE * 4
    }

    pub fn new(start: u64, capacity: u64) -> OldSpace {
        OldSpace { space: Space::new(start, capacity), covering: start + capacity }
    }

    pub fn region(&self) -> Region {
        let objects = self.space.start..self.space.top;
        Region { objects, covering: self.covering as *const u32, shift: REFERENCE_SHIFT, cleaned: CLEAN }
    }

    /// Notes where an object has been put.
    #[inline(always)]
    pub fn record(&mut self, address: u64, size: u64) {
        let mut boundary = address.next_multiple_of(CARD_SIZE);
        while boundary < address + size {
            let index = (boundary - self.space.start) >> CARD_SHIFT;
            // SAFETY: the table has an entry for each card of the space's capacity.
            unsafe { *(self.covering as *mut u32).add(index as usize) = compress(address) };
            boundary += CARD_SIZE;
        }
    }
}
