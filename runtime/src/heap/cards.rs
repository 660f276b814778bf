//! The cards over old space and the image, which tell where references into the heap have been stored.

use super::scan;
use super::space::{Space, fill};
use crate::image;
use crate::object::{Object, Slot};
use abi::memory::{CARD_DIRTY, CARD_SHIFT, CARD_TABLE, REFERENCE_SHIFT, compress};
use std::ops::Range;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

pub const CARD_SIZE: u64 = 1 << CARD_SHIFT;
const CLEAN: u8 = 0;
/// A card of the image that refers to no young object, but was written once, so it may refer to old ones.
const WRITTEN: u8 = 2;
/// Hubs are aligned, so no header has this bit.
const GAP: u64 = 1;
const CACHE_LINE: u64 = 64;

#[inline]
fn card(address: u64) -> u64 {
    CARD_TABLE + (address >> CARD_SHIFT)
}

#[inline]
fn cell(address: u64) -> &'static AtomicU8 {
    // SAFETY: every address that an object can have has a card.
    unsafe { AtomicU8::from_ptr(card(address) as *mut u8) }
}

/// Marks the cards of a range of slots, which is not empty.
#[inline]
pub fn mark_range(slots: Range<u64>) {
    let (first, last) = (card(slots.start), card(slots.end - 1));
    cell(slots.start).store(CARD_DIRTY, Relaxed);
    if last > first {
        fill(first..last + 1, CARD_DIRTY);
    }
}

/// Objects and [gaps](Covering::record_gap), with a table of the one that covers each card's first byte.
#[derive(Clone)]
pub struct Region {
    objects: Range<u64>,
    covering: u64,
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
            covering: header.card_objects.start.0.into(),
            shift: 0,
            cleaned: WRITTEN,
        }
    }

    pub fn card_count(&self) -> u64 {
        (self.objects.end - self.objects.start).div_ceil(CARD_SIZE)
    }

    /// Cleans the first dirty card from index `next` on, and returns its index. Only one thread at a time may call this.
    pub fn take_dirty(&self, next: &mut u64) -> Option<u64> {
        let index = self.find(CARD_DIRTY, next)?;
        let Range { start, end } = self.extent(index);
        // Old space's last card stays dirty: objects are being promoted onto it, which are not of this region.
        if self.cleaned != CLEAN || end - start == CARD_SIZE {
            cell(start).store(self.cleaned, Relaxed);
        }
        Some(index)
    }

    /// Visits every slot on the image's cards that were ever written, once none is dirty. Its own `Reference`s were
    /// made at build time, so their referents are never in the heap.
    #[inline(never)]
    pub fn visit_written(&self, visit: &mut dyn FnMut(Slot)) {
        let mut next = 0;
        while let Some(index) = self.find(WRITTEN, &mut next) {
            let card = self.extent(index);
            self.visit_card(index, card.clone(), |object| {
                scan::strong_slots_within(object, card.clone(), &mut *visit)
            });
        }
    }

    #[inline(never)]
    fn find(&self, state: u8, next: &mut u64) -> Option<u64> {
        let (first, count) = (std::mem::replace(next, u64::MAX), self.card_count());
        let last = count.checked_sub(1).filter(|&last| first <= last)?;
        let cards = (card(self.objects.start) + first) as *const u8;
        // SAFETY: these are the region's cards. Of those not yet taken, other threads mark only the last.
        let quiet = unsafe { std::slice::from_raw_parts(cards, (last - first) as usize) };
        let is_last = || cell(self.objects.start + last * CARD_SIZE).load(Relaxed) == state;
        let index = crate::natives::vectors::find_byte(quiet, state)
            .map(|gap| first + gap as u64)
            .or_else(|| is_last().then_some(last))?;
        *next = index + 1;
        Some(index)
    }

    fn entry(&self, index: u64) -> *const u32 {
        (self.covering as *const u32).wrapping_add(index as usize)
    }

    /// The address of the object or gap that covers the first byte of one of the cards.
    pub fn covering(&self, index: u64) -> u64 {
        // SAFETY: the table has an entry for each card.
        u64::from(unsafe { *self.entry(index) }) << self.shift
    }

    pub fn prefetch_card(&self, index: u64) {
        scan::prefetch(self.entry(index) as u64);
        let start = self.objects.start + index * CARD_SIZE;
        (0..=CARD_SIZE / CACHE_LINE).for_each(|line| scan::prefetch(start + line * CACHE_LINE - CACHE_LINE));
    }

    fn extent(&self, index: u64) -> Range<u64> {
        let start = self.objects.start + index * CARD_SIZE;
        start..self.objects.end.min(start + CARD_SIZE)
    }

    /// The part of a card outside which no word looks like a reference into `targets`. Finding it with vector
    /// instructions is much quicker than asking each object for its slots.
    #[inline(never)]
    pub fn suspects(&self, index: u64, targets: Range<u64>) -> Range<u64> {
        const WORDS: usize = CACHE_LINE as usize / 4;
        let card = self.extent(index);
        if !card.end.is_multiple_of(CARD_SIZE) {
            return card;
        }
        let (first, count, mut lines) =
            (compress(targets.start), compress(targets.end - targets.start), 0_u8);
        for line in card.clone().step_by(CACHE_LINE as usize) {
            // SAFETY: the line is in the region, and no other thread has a task on this card yet.
            let words = unsafe { &*(line as *const [u32; WORDS]) };
            let mut is_suspect = false;
            for word in words {
                is_suspect |= word.wrapping_sub(first) < count;
            }
            lines = lines >> 1 | u8::from(is_suspect) << 7;
        }
        card.start + u64::from(lines.trailing_zeros()) * CACHE_LINE
            ..card.end - u64::from(lines.leading_zeros()) * CACHE_LINE
    }

    /// Visits each object on a part of a card.
    #[inline(always)]
    pub fn visit_card(&self, index: u64, part: Range<u64>, mut visit: impl FnMut(Object)) {
        let (mut address, end) = (self.covering(index), part.end);
        while address < end {
            // SAFETY: an object or a gap starts here.
            let (word, object) = unsafe { (*(address as *const u64), Object::at(address)) };
            if word & GAP != 0 {
                address = word - GAP;
            } else {
                address += object.size();
                if address > part.start {
                    visit(object);
                }
            }
        }
    }
}

/// The table that [`Region`] describes, for old space. It holds compressed references.
#[derive(Clone, Copy)]
pub struct Covering {
    /// Where the entry for address zero would be.
    origin: u64,
}

impl Covering {
    /// Notes where an object has been put.
    #[inline(always)]
    pub fn record(self, address: u64, size: u64) {
        let mut boundary = address.next_multiple_of(CARD_SIZE);
        while boundary < address + size {
            // SAFETY: the table has an entry for each card of the space, and no other object covers this one's start.
            unsafe {
                *(self.origin as *mut u32).wrapping_add((boundary >> CARD_SHIFT) as usize) = compress(address)
            };
            boundary += CARD_SIZE;
        }
    }

    /// Lets walks skip unused memory, which is not empty: its first word then tells where it ends.
    pub fn record_gap(self, gap: Range<u64>) {
        // SAFETY: the caller owns the range.
        unsafe { *(gap.start as *mut u64) = gap.end | GAP };
        self.record(gap.start, gap.end - gap.start);
    }
}

/// The space of long-lived objects and large arrays.
pub struct OldSpace {
    pub space: Space,
}

impl OldSpace {
    /// The address space that this capacity takes, with the table that follows it.
    pub fn footprint(capacity: u64) -> u64 {
        capacity + capacity / CARD_SIZE * 4
    }

    pub fn covering(&self) -> Covering {
        Covering { origin: self.space.end - self.space.start / CARD_SIZE * 4 }
    }

    pub fn region(&self) -> Region {
        let objects = self.space.start..self.space.top;
        Region { objects, covering: self.space.end, shift: REFERENCE_SHIFT, cleaned: CLEAN }
    }
}
