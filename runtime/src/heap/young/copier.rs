//! One thread's part in a young collection.
//!
//! Threads race to replace an object's header with the address of its copy. The winner then makes the copy, which no
//! other thread reads until it is given a task there, so the race itself needs no ordering.

use super::buffers::{Buffers, Target, Targets};
use super::{Findings, Scavenge};
use crate::heap::parallel::{BATCH, Worker};
use crate::heap::references::Reference;
use crate::heap::scan::{self, Task};
use crate::heap::space::OVERRUN;
use crate::image::Class;
use crate::object::{Object, Slot};
use crate::threads::lock_briefly;
use abi::hub::Shape;
use abi::object::status::{AGE_MASK, AGE_SHIFT};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Hubs are aligned, so this bit of a header is free to say that the rest is the address of the copy.
const FORWARDED: u64 = 1;
/// How many dirty cards a thread takes at once, so that it waits for memory once for all of them.
const CARDS_AT_ONCE: usize = if cfg!(test) { 4 } else { 32 };
/// What a card that refers to young objects costs, in bytes that could be copied in that time.
const CARD_COST: u64 = 256;

/// The addresses of young objects.
#[derive(Clone, Copy)]
struct Young {
    start: u64,
    size: u64,
}

impl Young {
    #[inline(always)]
    fn contains(self, address: u64) -> bool {
        address.wrapping_sub(self.start) < self.size
    }

    #[inline(always)]
    fn push(self, slot: Slot, stack: &mut Vec<Task>) {
        let target = slot.load().map_or(0, Object::address);
        if self.contains(target) {
            scan::prefetch(target);
            stack.push(Task::at(slot.address()));
        }
    }

    #[inline(always)]
    fn update(self, slot: Slot, copy: Object) {
        slot.store_unmarked(Some(copy));
        if self.contains(copy.address()) && !self.contains(slot.address()) {
            slot.mark_card();
        }
    }
}

pub struct Copier<'s, 'h> {
    scavenge: &'s Scavenge<'h>,
    young: Young,
    /// Zero once the survivor space is full.
    tenure_age: u32,
    buffers: Buffers,
    /// Pieces of arrays, and slots that still refer to a space that is being emptied.
    stack: Vec<Task>,
    found: Findings,
}

impl<'s, 'h> Copier<'s, 'h> {
    pub fn new(scavenge: &'s Scavenge<'h>) -> Self {
        Copier {
            scavenge,
            young: Young { start: scavenge.young.start, size: scavenge.young.end - scavenge.young.start },
            tenure_age: scavenge.tenure_age,
            buffers: Buffers::default(),
            stack: Vec::new(),
            found: Findings::default(),
        }
    }

    /// Returns where a root's object now is. No other thread may be at work.
    #[inline(never)]
    pub fn keep(&mut self, object: Object) -> Object {
        if self.young.contains(object.address()) { self.evacuate(object, false) } else { object }
    }

    #[inline(never)]
    pub fn push(&mut self, slot: Slot) {
        self.young.push(slot, &mut self.stack);
    }

    /// Whether the young object in a slot has been copied. If so, the slot is now right.
    pub fn settle(&self, slot: Slot) -> bool {
        let copy = slot.load().and_then(|object| forwarded(header(object).load(Relaxed)));
        copy.map(|copy| self.young.update(slot, copy)).is_some()
    }

    /// Gives up its buffers, and hands in what it has found.
    #[inline(never)]
    pub fn report(&mut self) {
        self.scavenge.targets.retire_all(&mut self.buffers);
        let (mut all, mut own) = (lock_briefly(&self.scavenge.found), std::mem::take(&mut self.found));
        all.weak.append(&mut own.weak);
        all.survival.effort += own.survival.effort;
        all.survival.again += own.survival.again;
    }

    /// Returns false if no dirty card is left.
    #[inline(never)]
    fn take_cards(&mut self) -> bool {
        let (mut cards, mut count) = ([0; CARDS_AT_ONCE], 0);
        let mut next_cards = lock_briefly(&self.scavenge.next_cards);
        let Some((region, next)) =
            self.scavenge.regions.iter().zip(&mut *next_cards).find(|(_, next)| **next != u64::MAX)
        else {
            return false;
        };
        while count < CARDS_AT_ONCE
            && let Some(card) = region.take_dirty(next)
        {
            cards[count] = card;
            count += 1;
        }
        drop(next_cards);
        cards[..count].iter().for_each(|&card| region.prefetch_card(card));
        for &card in cards[..count].iter().rev() {
            let dirty = region.suspects(card, self.scavenge.young.clone());
            self.found.survival.effort += if dirty.is_empty() { CARD_COST / 4 } else { CARD_COST };
            if dirty.is_empty() {
                continue;
            }
            region.visit_card(card, dirty.clone(), |object| {
                if let Some(reference) = Reference::of(object)
                    && dirty.contains(&reference.referent().address())
                {
                    self.discover(reference);
                }
                scan::strong_slots_within(object, dirty.clone(), |slot| {
                    self.young.push(slot, &mut self.stack)
                });
            });
        }
        true
    }

    #[inline(never)]
    fn discover(&mut self, reference: Reference) {
        if reference.is_soft() || reference.awaits_finalizer() {
            self.push(reference.referent());
        } else if reference.referent().load().is_some_and(|referent| self.young.contains(referent.address()))
        {
            self.found.weak.push(reference);
        }
    }

    #[inline(always)]
    fn evacuate(&mut self, object: Object, is_shared: bool) -> Object {
        let word = header(object).load(Relaxed);
        if let Some(copy) = forwarded(word) {
            return copy;
        }
        // SAFETY: a header starts with the object's class.
        let (class, size) = unsafe {
            let class = Class::at(word as u32);
            (class, object.size_as(class))
        };
        let age = ((word >> 32) as u32 & AGE_MASK) >> AGE_SHIFT;
        let target = if age < self.tenure_age { Target::Survivors } else { Target::Old };
        let buffer = &mut self.buffers[target as usize];
        let placed = if buffer.fits(size) {
            let top = buffer.top;
            forward(object, word, top, is_shared).map(|()| std::mem::replace(&mut buffer.top, top + size))
        } else {
            self.place_slowly(object, word, target, size)
        };
        let address = match placed {
            Ok(address) => address,
            Err(copy) => return copy,
        };
        let is_young = self.young.contains(address);
        // SAFETY: the place is this thread's, and an object that is copied in blocks lies in a buffer.
        let copy = unsafe {
            copy_body(object.pointer(0), address as *mut _, size);
            *(address as *mut u64) = word + (u64::from(is_young) << (32 + AGE_SHIFT));
            Object::at(address)
        };
        if !is_young {
            self.scavenge.targets.covering.record(address, size);
        }
        self.found.survival.again += if age == 0 { 0 } else { size };
        let young = self.young;
        scan::expand(copy, class, &mut self.stack, |slot, stack| young.push(slot, stack));
        if !matches!(class.hub().shape, Shape::Instance | Shape::Array) {
            Reference::of(copy).into_iter().for_each(|reference| self.discover(reference));
        }
        copy
    }

    #[cold]
    #[inline(never)]
    fn place_slowly(&mut self, object: Object, word: u64, target: Target, size: u64) -> Result<u64, Object> {
        let claim = |address| forward(object, word, address, true);
        let address = self.scavenge.targets.place(&mut self.buffers, target, size, claim)?;
        if target == Target::Survivors && Targets::is_small(size) && !self.young.contains(address) {
            self.tenure_age = 0;
        }
        Ok(address)
    }
}

impl Worker for Copier<'_, '_> {
    fn stack(&mut self) -> &mut Vec<Task> {
        &mut self.stack
    }

    fn work(&mut self, is_shared: bool) -> bool {
        if self.stack.is_empty() && !self.take_cards() {
            return false;
        }
        let young = self.young;
        for _ in 0..BATCH {
            let Some(task) = self.stack.pop() else { break };
            if task.is_piece() {
                task.visit_slots(|slot| young.push(slot, &mut self.stack));
                continue;
            }
            // SAFETY: its other tasks are slots.
            let slot = unsafe { Slot::at(task.address()) };
            if let Some(object) = slot.load() {
                young.update(slot, self.evacuate(object, is_shared));
            }
        }
        true
    }
}

#[inline(always)]
fn header(object: Object) -> &'static AtomicU64 {
    // SAFETY: every object has one.
    unsafe { AtomicU64::from_ptr(object.pointer(0)) }
}

#[inline(always)]
fn forwarded(header: u64) -> Option<Object> {
    // SAFETY: a header with the bit holds a copy's address.
    (header & FORWARDED != 0).then(|| unsafe { Object::at(header - FORWARDED) })
}

/// Fails with the copy of a thread that came first.
#[inline(always)]
fn forward(object: Object, word: u64, address: u64, is_shared: bool) -> Result<(), Object> {
    if !is_shared {
        header(object).store(address | FORWARDED, Relaxed);
        return Ok(());
    }
    let exchange = header(object).compare_exchange(word, address | FORWARDED, Relaxed, Relaxed);
    // SAFETY: nothing else changes a header while the world is stopped.
    exchange.map(drop).map_err(|other| unsafe { Object::at(other - FORWARDED) })
}

/// Copies all but the header. Most objects fit in one or two blocks, which need no call and no loop.
///
/// # Safety
/// An object of up to two blocks must have room for the overrun at both ends.
#[inline(always)]
unsafe fn copy_body(from: *mut u64, to: *mut u64, size: u64) {
    const BLOCK: usize = OVERRUN as usize / size_of::<u64>();
    // The overrun may cover a header that is being replaced. A wider load would also wait for that store.
    // SAFETY: the caller's promise.
    let copy = |index| unsafe { *to.add(index) = AtomicU64::from_ptr(from.add(index)).load(Relaxed) };
    if size > 2 * OVERRUN {
        // SAFETY: both have this size.
        return unsafe {
            from.add(1).copy_to_nonoverlapping(to.add(1), size as usize / size_of::<u64>() - 1)
        };
    }
    (1..BLOCK).for_each(copy);
    if size > OVERRUN {
        (BLOCK..2 * BLOCK).for_each(copy);
    }
}
