//! Sliding the live objects of old space to its start.
//!
//! Threads take stripes in address order. Each corrects the references in its stripe, which needs only the bitmap,
//! waits until the stripes under its destination have left, and then moves it while it is still in the cache.

use super::Thoroughness;
use super::bitmap::Bitmap;
use crate::heap::Root;
use crate::heap::cards::{CARD_SIZE, Covering, OldSpace, Region};
use crate::heap::parallel::Crew;
use crate::heap::references::Reference;
use crate::heap::scan;
use crate::heap::space::{KB, MB};
use crate::object::{Object, Slot};
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};

const STRIPE_SIZE: u64 = if cfg!(test) { 16 * KB } else { 256 * KB };
/// A quick collection leaves at most this fraction of what is live as garbage.
const GARBAGE_LEFT: u64 = 32;
/// One thread slides less than this before another could be of use.
const WORTH_SHARING: u64 = MB;

/// Whole objects, up to the start of the next stripe. One that lies inside a large array is empty.
struct Stripe {
    start: u64,
    has_left: AtomicBool,
}

/// Where each live object goes.
#[derive(Clone, Copy)]
struct Plan<'b> {
    bitmap: &'b Bitmap,
    /// Nothing below this address moves, and the image lies below it.
    fixed_end: u64,
    /// The start of old space, plus the garbage that stays. That is never traced, and refers to nothing young.
    base: u64,
}

impl Plan<'_> {
    #[inline(always)]
    fn destination(self, address: u64) -> u64 {
        if address < self.fixed_end { address } else { self.base + self.bitmap.live_below(address) }
    }

    #[inline(never)]
    fn moved(self, object: Object) -> Object {
        // SAFETY: the object is there when the collection ends.
        unsafe { Object::at(self.destination(object.address())) }
    }

    #[inline(always)]
    fn correct(self, slot: Slot) {
        if let Some(object) = slot.load().filter(|object| object.address() >= self.fixed_end) {
            // SAFETY: likewise.
            slot.store_unmarked(Some(unsafe { Object::at(self.destination(object.address())) }));
        }
    }

    #[inline(never)]
    fn correct_rarely(self, slot: Slot) {
        slot.store_unmarked(slot.load().map(|object| self.moved(object)));
    }

    fn runs(self, mut range: Range<u64>) -> impl Iterator<Item = Range<u64>> {
        std::iter::from_fn(move || {
            let run = self.bitmap.first_run(range.clone());
            range.start = run.end;
            (!run.is_empty()).then_some(run)
        })
    }
}

pub fn slide(
    bitmap: &Bitmap,
    old: &mut OldSpace,
    thoroughness: Thoroughness,
    (roots, pending): (&[Root], &mut [Object]),
    crew: &mut Crew,
) {
    let (region, top) = (old.region(), old.space.top);
    let live = bitmap.live_below(top);
    let allowed = if thoroughness == Thoroughness::Quick { live / GARBAGE_LEFT } else { 0 };
    let mut plan = Plan { bitmap, fixed_end: bitmap.start, base: bitmap.start };
    // The last one is only the end.
    let stripes = Vec::from_iter((0..old.space.used().div_ceil(STRIPE_SIZE) + 1).map(|index| {
        let card = index * (STRIPE_SIZE / CARD_SIZE);
        let start = if card < region.card_count() { region.covering(card) } else { top };
        let base = start - bitmap.live_below(start);
        if base - bitmap.start <= allowed {
            plan = Plan { bitmap, fixed_end: start, base };
        }
        Stripe { start, has_left: AtomicBool::new(false) }
    }));
    if plan.fixed_end == top {
        return;
    }
    roots.iter().for_each(|root| root.set(plan.moved(root.get())));
    pending.iter_mut().for_each(|reference| *reference = plan.moved(*reference));
    Region::image().visit_written(&mut |slot| plan.correct_rarely(slot));

    let (next, covering) = (AtomicUsize::new(0), old.covering());
    let work = || slide_stripes(plan, &stripes, &next, covering);
    if live < WORTH_SHARING && !crew.is_eager {
        work();
    } else {
        crew.share(&mut || work(), &work);
    }
    old.space.retreat(plan.destination(top));
}

#[inline(never)]
fn slide_stripes(plan: Plan, stripes: &[Stripe], next: &AtomicUsize, covering: Covering) {
    // This thread has seen all stripes before this one leave.
    let mut vacant = 0;
    while let index = next.fetch_add(1, Relaxed)
        && let Some([stripe, following, ..]) = stripes.get(index..)
    {
        let (range, moves) = (stripe.start..following.start, stripe.start >= plan.fixed_end);
        let start = plan.base + plan.bitmap.live_below(range.start);
        let mut to = start;
        for run in plan.runs(range.clone()) {
            let mut from = run.start;
            while from < run.end {
                // SAFETY: a run of marked words consists of whole objects.
                let object = unsafe { Object::at(from) };
                scan::strong_slots(object, |slot| plan.correct(slot));
                if let Some(reference) = Reference::of(object) {
                    plan.correct_rarely(reference.referent());
                }
                let size = object.size();
                if moves {
                    covering.record(to, size);
                }
                (from, to) = (from + size, to + size);
            }
        }
        if moves {
            while vacant < index && stripes[vacant].start < to {
                if stripes[vacant].has_left.load(Acquire) {
                    vacant += 1;
                } else {
                    std::thread::yield_now();
                }
            }
            to = start;
            for run in plan.runs(range) {
                // SAFETY: the target is no higher, and everything else there is dead or has left.
                unsafe {
                    std::ptr::copy(run.start as *const u8, to as *mut u8, (run.end - run.start) as usize)
                };
                to += run.end - run.start;
            }
        }
        stripe.has_left.store(true, Release);
    }
}
