//! The full collection: marks old space in a bitmap, then slides what is live to its start.
//!
//! The bitmap covers every word of each live object, so counting its bits gives any object's new address. One
//! pass therefore both moves objects and corrects their references. The young spaces must be empty.

use super::Root;
use super::cards::{OldSpace, Region};
use super::references::{self, Reference, Tracer};
use super::scan;
use crate::object::{Object, Slot};
use abi::memory::{OBJECT_ALIGNMENT as WORD, compress, expand};

/// How many objects wait for their prefetch while others are scanned.
const PREFETCH_DEPTH: usize = 8;

/// The tables of a full collection. They are kept for the next, as each thread that made and freed its own would
/// leave that memory with libc.
#[derive(Default)]
pub struct Compactor {
    bitmap: Bitmap,
    /// For each word of the bitmap, how many bits are set before it.
    live_before: Vec<u32>,
    stack: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SoftReferences {
    Keep,
    Clear,
}

impl Compactor {
    /// Returns whether it kept the referent of any soft reference.
    pub fn collect(
        &mut self,
        old: &mut OldSpace,
        roots: &[Root],
        pending: &mut Vec<Object>,
        soft: SoftReferences,
    ) -> bool {
        let Compactor { bitmap, live_before, stack } = self;
        bitmap.start = old.space.start;
        bitmap.bits.clear();
        bitmap.bits.resize((old.space.used() / WORD / 64 + 2) as usize, 0);

        let mut marker = Marker { bitmap, stack, soft, has_kept_soft: false, weak: Vec::new() };
        roots.iter().map(Root::get).chain(pending.iter().copied()).for_each(|object| marker.mark(object));
        image_slots(|slot| marker.mark_slot(slot));
        marker.drain();
        references::process(&mut marker, pending);
        // SAFETY: the runtime is built for any x86-64, but start-up has checked for this instruction.
        unsafe { slide(marker.bitmap, live_before, old, roots, pending) };
        marker.has_kept_soft
    }
}

/// The image's own `Reference`s were made at build time, so their referents are never in the heap.
fn image_slots(mut visit: impl FnMut(Slot)) {
    Region::image().visit_written(|object, cards| scan::strong_slots_within(object, cards, &mut visit));
}

#[target_feature(enable = "popcnt")]
fn slide(
    bitmap: &Bitmap,
    live_before: &mut Vec<u32>,
    old: &mut OldSpace,
    roots: &[Root],
    pending: &mut [Object],
) {
    live_before.clear();
    live_before.reserve(bitmap.bits.len());
    let mut live_words = 0;
    for bits in &bitmap.bits {
        live_before.push(live_words);
        live_words += bits.count_ones();
    }
    let first_gap = bitmap.next(bitmap.start, false).unwrap_or(old.space.top);
    let plan = Plan { bitmap, live_before, first_gap };
    if first_gap == old.space.top {
        return;
    }
    roots.iter().for_each(|root| root.set(plan.destination(root.get())));
    pending.iter_mut().for_each(|reference| *reference = plan.destination(*reference));
    image_slots(|slot| plan.correct(slot));

    let (mut from, mut to) = (old.space.start, old.space.start);
    while let Some(run) = plan.bitmap.next(from, true) {
        let end = plan.bitmap.next(run, false).unwrap_or(old.space.top);
        from = run;
        // A long run moves in pieces, while they are still in the cache.
        while from < end {
            let (piece, piece_end) = (from, end.min(from + 8192));
            while from < piece_end {
                // SAFETY: a run of marked words consists of whole objects.
                let object = unsafe { Object::at(from) };
                scan::strong_slots(object, |slot| plan.correct(slot));
                if let Some(reference) = Reference::of(object) {
                    plan.correct(reference.referent());
                }
                let size = object.size();
                old.record(to + (from - piece), size);
                from += size;
            }
            if to != piece {
                // SAFETY: the target is lower, where everything is dead or has moved already.
                unsafe { std::ptr::copy(piece as *const u8, to as *mut u8, (from - piece) as usize) };
            }
            to += from - piece;
        }
    }
    old.space.retreat(to);
}

/// One bit for each word of old space, and then at least one that is clear.
#[derive(Default)]
struct Bitmap {
    start: u64,
    bits: Vec<u64>,
}

impl Bitmap {
    #[inline(always)]
    fn locate(&self, address: u64) -> (usize, u64) {
        let word = (address - self.start) / WORD;
        ((word / 64) as usize, word % 64)
    }

    fn is_dead(&self, object: Object) -> bool {
        object.address() >= self.start && {
            let (index, bit) = self.locate(object.address());
            self.bits[index] >> bit & 1 == 0
        }
    }

    #[inline(always)]
    fn set(&mut self, address: u64, size: u64) {
        let ((first, low), (last, high)) = (self.locate(address), self.locate(address + size - WORD));
        let (from_low, to_high) = (!0 << low, !0 >> (63 - high));
        if first == last {
            self.bits[first] |= from_low & to_high;
        } else {
            self.bits[first] |= from_low;
            self.bits[first + 1..last].fill(!0);
            self.bits[last] |= to_high;
        }
    }

    /// The first address from this one on whose bit is as wanted.
    #[inline(always)]
    fn next(&self, address: u64, wanted: bool) -> Option<u64> {
        let flip = if wanted { 0 } else { !0 };
        let (mut index, bit) = self.locate(address);
        let mut bits = (self.bits[index] ^ flip) & (!0 << bit);
        while bits == 0 {
            index += 1;
            bits = self.bits.get(index)? ^ flip;
        }
        Some(self.start + (index as u64 * 64 + u64::from(bits.trailing_zeros())) * WORD)
    }
}

struct Marker<'c> {
    bitmap: &'c mut Bitmap,
    soft: SoftReferences,
    has_kept_soft: bool,
    /// Compressed references to objects of which only the first word is marked so far.
    stack: &'c mut Vec<u32>,
    weak: Vec<Reference>,
}

impl Marker<'_> {
    #[inline(always)]
    fn mark(&mut self, object: Object) {
        if self.bitmap.is_dead(object) {
            self.bitmap.set(object.address(), WORD);
            self.stack.push(compress(object.address()));
        }
    }

    #[inline(always)]
    fn mark_slot(&mut self, slot: Slot) {
        if let Some(object) = slot.load() {
            self.mark(object);
        }
    }

    fn drain(&mut self) {
        let (mut waiting, mut head, mut tail) = ([0; PREFETCH_DEPTH], 0, 0);
        loop {
            while tail - head < PREFETCH_DEPTH
                && let Some(reference) = self.stack.pop()
            {
                scan::prefetch(expand(reference));
                waiting[tail % PREFETCH_DEPTH] = reference;
                tail += 1;
            }
            if head == tail {
                return;
            }
            // SAFETY: only references to objects are pushed.
            self.scan(unsafe { Object::at(expand(waiting[head % PREFETCH_DEPTH])) });
            head += 1;
        }
    }

    #[inline(always)]
    fn scan(&mut self, object: Object) {
        self.bitmap.set(object.address(), object.size());
        scan::strong_slots(object, |slot| self.mark_slot(slot));
        match Reference::of(object) {
            Some(reference) if reference.is_soft() && self.soft == SoftReferences::Keep => {
                self.has_kept_soft |= reference
                    .referent()
                    .load()
                    .is_some_and(|referent| referent.address() >= self.bitmap.start);
                self.mark_slot(reference.referent())
            }
            Some(reference) if reference.awaits_finalizer() => self.mark_slot(reference.referent()),
            Some(reference) => self.weak.push(reference),
            None => {}
        }
    }
}

impl Tracer for Marker<'_> {
    fn take_discovered(&mut self) -> Vec<Reference> {
        std::mem::take(&mut self.weak)
    }

    fn settle(&mut self, referent: Slot) -> bool {
        !referent.load().is_some_and(|referent| self.bitmap.is_dead(referent))
    }

    fn revive(&mut self, referents: &[Slot]) {
        referents.iter().for_each(|&slot| self.mark_slot(slot));
        self.drain();
    }
}

/// Where each live object goes.
struct Plan<'c> {
    bitmap: &'c Bitmap,
    live_before: &'c [u32],
    /// Nothing below this address moves, and the image lies below it.
    first_gap: u64,
}

impl Plan<'_> {
    #[inline(always)]
    fn destination(&self, object: Object) -> Object {
        if object.address() < self.first_gap {
            return object;
        }
        let (index, bit) = self.bitmap.locate(object.address());
        let words = self.live_before[index] + (self.bitmap.bits[index] & !(!0 << bit)).count_ones();
        // SAFETY: the object is there when the collection ends.
        unsafe { Object::at(self.bitmap.start + u64::from(words) * WORD) }
    }

    #[inline(always)]
    fn correct(&self, slot: Slot) {
        if let Some(object) = slot.load().filter(|object| object.address() >= self.first_gap) {
            slot.store_unmarked(Some(self.destination(object)));
        }
    }
}
