//! The young collection: copies what is reachable out of eden and the survivor space.
//!
//! It goes depth first, so an object ends up beside what it refers to.

use super::Root;
use super::cards::{OldSpace, Region};
use super::references::{self, Reference, Tracer};
use super::scan;
use super::space::{OVERRUN, Space};
use crate::object::{Object, Slot};
use abi::object::status::{AGE_MASK, AGE_SHIFT};
use std::ops::Range;

/// Hubs are aligned, so this bit of a header is free to say that the rest is the address of the copy.
const FORWARDED: u64 = 1;
/// What a root, or an object on a dirty card, costs, in bytes that could be copied in that time.
const VISIT_COST: u64 = 32;

pub struct Scavenge<'h> {
    /// Eden and both survivor spaces. Only old objects lie above.
    young: Range<u64>,
    survivors: &'h mut Space,
    old: &'h mut OldSpace,
    /// An object that has survived this many collections is promoted.
    tenure_age: u32,
    /// Slots that still refer to a space that is being emptied.
    slots: Vec<Slot>,
    weak: Vec<Reference>,
    visits: u64,
}

impl<'h> Scavenge<'h> {
    pub fn new(young: Range<u64>, survivors: &'h mut Space, old: &'h mut OldSpace, tenure_age: u32) -> Self {
        Scavenge { young, survivors, old, tenure_age, slots: Vec::new(), weak: Vec::new(), visits: 0 }
    }

    /// Returns the effort that it took, in bytes copied or their equivalent.
    pub fn run(mut self, roots: &[Root], pending: &mut Vec<Object>) -> u64 {
        let old_before = self.old.space.used();
        // Cards come first, and with the old extent: each slot must be visited once, as it was before.
        let regions = [self.old.region(), Region::image()];
        for region in &regions {
            region.take_dirty(|object, dirty| self.scan_dirty(object, dirty));
            self.visits += region.card_count() / 1024;
        }
        for root in roots {
            root.set(self.trace(root.get()));
        }
        for reference in pending.iter_mut() {
            *reference = self.trace(*reference);
        }
        references::process(&mut self, pending);
        let copied = self.survivors.used() + self.old.space.used() - old_before;
        copied + (self.visits + roots.len() as u64) * VISIT_COST
    }

    #[inline(always)]
    fn is_young(&self, object: Object) -> bool {
        self.young.contains(&object.address())
    }

    fn trace(&mut self, object: Object) -> Object {
        if !self.is_young(object) {
            return object;
        }
        let copy = self.evacuate(object);
        self.drain();
        copy
    }

    fn scan_dirty(&mut self, object: Object, dirty: Range<u64>) {
        self.visits += 1;
        if let Some(reference) = Reference::of(object)
            && dirty.contains(&reference.referent().address())
        {
            self.discover(reference);
        }
        let first = self.slots.len();
        scan::strong_slots_within(object, dirty, |slot| self.push(slot));
        self.slots[first..].reverse();
        self.drain();
    }

    #[inline(always)]
    fn push(&mut self, slot: Slot) {
        if let Some(target) = slot.load().filter(|&target| self.is_young(target)) {
            scan::prefetch(target.address());
            self.slots.push(slot);
        }
    }

    #[inline(never)]
    fn discover(&mut self, reference: Reference) {
        if reference.is_soft() || reference.awaits_finalizer() {
            self.push(reference.referent());
        } else if reference.referent().load().is_some_and(|referent| self.is_young(referent)) {
            self.weak.push(reference);
        }
    }

    fn drain(&mut self) {
        while let Some(slot) = self.slots.pop() {
            if let Some(object) = slot.load() {
                let copy = self.evacuate(object);
                self.update(slot, copy);
            }
        }
    }

    #[inline(always)]
    fn update(&self, slot: Slot, copy: Object) {
        slot.store_unmarked(Some(copy));
        if copy.address() < self.young.end && !self.young.contains(&slot.address()) {
            slot.mark_card();
        }
    }

    #[inline(always)]
    fn evacuate(&mut self, object: Object) -> Object {
        if let Some(copy) = forwarded(object) {
            return copy;
        }
        let size = object.size();
        // SAFETY: the world is stopped, the target has room for the object and the overrun, and old space is
        // reserved for the worst case.
        let copy = unsafe {
            let mut header = *object.pointer::<u64>(0);
            let age = ((header >> 32) as u32 & AGE_MASK) >> AGE_SHIFT;
            let address;
            if age < self.tenure_age && self.survivors.top + size <= self.survivors.end {
                address = self.survivors.top;
                self.survivors.top += size;
                header += 1 << (32 + AGE_SHIFT);
            } else {
                address = self.old.space.top;
                self.old.space.top += size;
                self.old.record(address, size);
            }
            copy_with_overrun(object.pointer(0), address as *mut _, size);
            *(address as *mut u64) = header;
            *object.pointer::<u64>(0) = address | FORWARDED;
            Object::at(address)
        };
        let first = self.slots.len();
        scan::strong_slots(copy, |slot| self.push(slot));
        if self.slots.len() > first + 2 {
            self.slots[first..].reverse();
        } else if self.slots.len() == first + 2 {
            self.slots.swap(first, first + 1);
        }
        if let Some(reference) = Reference::of(copy) {
            self.discover(reference);
        }
        copy
    }
}

impl Tracer for Scavenge<'_> {
    fn take_discovered(&mut self) -> Vec<Reference> {
        std::mem::take(&mut self.weak)
    }

    fn settle(&mut self, referent: Slot) -> bool {
        referent.load().and_then(forwarded).map(|copy| self.update(referent, copy)).is_some()
    }

    fn revive(&mut self, referents: &[Slot]) {
        self.slots.extend(referents);
        self.drain();
    }
}

#[inline(always)]
fn forwarded(object: Object) -> Option<Object> {
    // SAFETY: every object has a header, and one with the bit holds a copy's address.
    unsafe {
        let header = *object.pointer::<u64>(0);
        (header & FORWARDED != 0).then(|| Object::at(header - FORWARDED))
    }
}

type Block = [u8; OVERRUN as usize];

/// Most objects fit in one or two blocks, which need no call and no loop.
#[inline(always)]
unsafe fn copy_with_overrun(from: *const Block, to: *mut Block, size: u64) {
    // SAFETY: the caller leaves room for the overrun at both ends.
    unsafe {
        if size > 2 * OVERRUN {
            return std::ptr::copy_nonoverlapping(from.cast::<u8>(), to.cast(), size as usize);
        }
        *to = *from;
        if size > OVERRUN {
            *to.add(1) = *from.add(1);
        }
    }
}
