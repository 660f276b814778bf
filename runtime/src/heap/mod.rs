//! The precise, generational collector.
//!
//! ```text
//! card table | image | eden | survivors | spare survivors | old space | its tables
//! ```
//!
//! Start-up maps up to the first part of eden. The rest, and the heap's limit, wait until they are needed.

mod allocate;
mod cards;
mod collector;
mod copy;
mod full;
pub mod history;
mod nursery;
mod parallel;
mod references;
mod scan;
mod sizing;
mod space;
mod tenuring;
#[cfg(test)]
mod tests;
mod young;

pub use allocate::{clone, new_array, new_instance};

use crate::object::Object;
use crate::process;
use crate::threads::{self, Carrier, Event, StoppedWorld};
use abi::memory::{CARD_TABLE, IMAGE_BASE};
pub use collector::Depth;
use collector::{Collector, Request};
use history::{Cause, Collection, History, Usages};
use sizing::INITIAL_EDEN;
use space::{Chunk, HUGE_PAGE, KB, Space};
use std::ops::Range;
use std::sync::{Mutex, MutexGuard};

/// Small enough that clearing a thread's buffer leaves it in the fastest cache.
const BUFFER_SIZE: u64 = 32 * KB;
/// Under `-XX:+CollectAtEveryAllocation`, one collection in this many is full.
const STRESS_PERIOD: u64 = 64;

/// After this many collections, it pays to copy the start of eden to a huge page.
const HUGE_EDEN_AFTER: u64 = 32;

static HEAP: Mutex<Heap> = Mutex::new(Heap::new(0));

/// Signalled when a collection leaves references to enqueue.
pub static REFERENCES_PENDING: Event = Event::new();

/// A word outside the heap that holds an object's address.
#[derive(Clone, Copy)]
pub struct Root(*mut Object);

impl Root {
    /// # Safety
    /// The word must hold zero or an object's address, stay in place while the world is stopped, and be listed
    /// only once.
    pub unsafe fn at(word: *mut u64) -> Option<Root> {
        // SAFETY: the caller's promise.
        (unsafe { *word } != 0).then_some(Root(word.cast()))
    }

    pub fn get(&self) -> Object {
        // SAFETY: the constructor's promise.
        unsafe { *self.0 }
    }

    fn set(&self, object: Object) {
        // SAFETY: the constructor's promise.
        unsafe { *self.0 = object }
    }
}

/// The objects in some ranges that have no gaps.
pub struct Objects([Range<u64>; 2]);

impl Iterator for Objects {
    type Item = Object;

    fn next(&mut self) -> Option<Object> {
        let range = self.0.iter_mut().find(|range| !range.is_empty())?;
        // SAFETY: the world stays stopped while this exists.
        let object = unsafe { Object::at(range.start) };
        range.start += object.size();
        Some(object)
    }
}

pub struct Heap {
    eden: Space,
    collector: Option<Collector>,
    pub history: History,
    is_stressed: bool,
    /// The thread that enqueues references, until it has its first one.
    pub dormant_handler: Option<threads::Unstarted>,
}

/// Maps the card table, the image's place and the start of eden, with one system call.
pub fn map(image_size: u64) -> bool {
    let eden = (IMAGE_BASE + image_size).next_multiple_of(HUGE_PAGE);
    let mut heap = threads::lock_briefly(&HEAP);
    *heap = Heap::new(eden);
    let mapped = space::reserve(CARD_TABLE..eden + INITIAL_EDEN);
    let options = process::options();
    heap.history.is_logged = options.log_collections;
    heap.is_stressed = options.is_enabled("CollectAtEveryAllocation");
    if mapped && (options.maximum_heap.is_some() || options.young_size.is_some()) {
        heap.spaces();
    }
    mapped
}

/// Replaces the image and the heap of an earlier test.
#[cfg(test)]
pub fn map_afresh(image_size: u64, limit: u64) {
    // SAFETY: nothing else of a position-independent executable lies this low.
    unsafe { libc::munmap(CARD_TABLE as *mut _, (abi::memory::ADDRESS_LIMIT - CARD_TABLE) as usize) };
    assert!(map(image_size));
    let heap = &mut *threads::lock_briefly(&HEAP);
    heap.collector = Collector::reserve(&mut heap.eden, limit, process::options());
    heap.spaces().1.poisons = true;
}

/// This is a safepoint.
pub fn lock(carrier: &Carrier) -> MutexGuard<'static, Heap> {
    carrier.lock(&HEAP)
}

impl Heap {
    const fn new(eden: u64) -> Heap {
        let eden = Space::new(eden, INITIAL_EDEN);
        Heap { eden, collector: None, history: History::new(), is_stressed: false, dormant_handler: None }
    }

    pub fn limit(&mut self) -> u64 {
        self.spaces().1.sizing.limit
    }

    /// How much the heap may hold before it next grows.
    pub fn committed(&mut self) -> u64 {
        self.usage().iter().map(|space| space.committed).sum::<u64>().min(self.limit())
    }

    pub fn used(&self) -> u64 {
        self.eden.used() + self.collector.as_ref().map_or(0, Collector::used)
    }

    /// `System.gc()`
    pub fn collect_fully(&mut self, carrier: &Carrier) {
        self.collect_in(
            &StoppedWorld::new(carrier),
            Request { depth: Depth::Full, cause: Cause::Request, incoming: 0 },
        );
        let (eden, collector) = self.spaces();
        collector.trim(eden);
    }

    /// Shows every live object but the `Class` objects and the cells of static fields, while no other thread runs.
    pub fn inspect(&mut self, carrier: &Carrier, visit: &mut dyn FnMut(&StoppedWorld, &mut Objects)) {
        let world = StoppedWorld::new(carrier);
        self.collect_in(&world, Request { depth: Depth::Full, cause: Cause::Inspection, incoming: 0 });
        let image = crate::image::header().ordinary_objects;
        let image = u64::from(image.start.0)..u64::from(image.start.0 + image.length);
        visit(&world, &mut Objects([image, self.spaces().1.old_objects()]));
    }

    pub fn usage(&mut self) -> Usages {
        let (eden, collector) = self.spaces();
        collector.usage(eden)
    }

    pub fn pending_references(&mut self) -> &mut Vec<Object> {
        &mut self.spaces().1.pending
    }

    fn spaces(&mut self) -> (&mut Space, &mut Collector) {
        let collector = self.collector.get_or_insert_with(|| {
            let reserved = Collector::reserve(&mut self.eden, process::heap_limit(), process::options());
            let mut collector = reserved.unwrap_or_else(|| {
                process::fail(&["cannot reserve address space for the heap; raise the limit of `ulimit -v`"])
            });
            collector.poisons = self.is_stressed;
            collector
        });
        (&mut self.eden, collector)
    }

    /// At least `size` bytes. Any more become the thread's buffer.
    fn take(&mut self, carrier: &Carrier, size: u64, may_be_old: bool) -> Option<Chunk> {
        if self.is_stressed {
            let depth =
                if self.history.count().is_multiple_of(STRESS_PERIOD) { Depth::Full } else { Depth::Young };
            self.collect(carrier, depth, 0).then_some(())?;
            // Without a varying gap, a stale reference would find the next object where its own was.
            self.eden.top += (self.history.count() % STRESS_PERIOD * 64).min(self.eden.room());
        }
        if may_be_old && size > BUFFER_SIZE && !self.admits_array(size) {
            if self.spaces().1.is_due(size) {
                self.collect(carrier, Depth::Full, size).then_some(())?;
            }
            return Some(self.spaces().1.take_old(size));
        }
        if size > self.eden.room() {
            self.collect(carrier, Depth::Young, 0).then_some(())?;
            if size > self.eden.room() {
                // Eden has shrunk, because the heap is nearly full.
                let fits = may_be_old && self.collect(carrier, Depth::Full, size);
                return fits.then(|| self.spaces().1.take_old(size));
            }
        }
        // A middling object gets memory of its own, so that the thread keeps what is left of its buffer.
        let is_alone = self.is_stressed || size > BUFFER_SIZE / 4;
        let start = self.eden.top;
        let chunk = self.eden.take(if is_alone { size } else { BUFFER_SIZE.min(self.eden.room()) });
        if chunk.is_fresh() && (1..INITIAL_EDEN).contains(&(start - self.eden.start)) && !is_alone {
            // The program is past its first buffer, and one call is cheaper than a fault for each page.
            space::advise(start..self.eden.top, libc::MADV_POPULATE_WRITE);
        }
        Some(chunk)
    }

    fn admits_array(&mut self, size: u64) -> bool {
        let eden = self.eden.capacity();
        self.collector
            .as_mut()
            .map_or(size <= eden / 2, |collector| collector.sizing.admits_array(size, eden))
    }

    /// Returns whether the heap has room to go on, with `incoming` more bytes in old space.
    fn collect(&mut self, carrier: &Carrier, depth: Depth, incoming: u64) -> bool {
        self.collect_in(&StoppedWorld::new(carrier), Request { depth, cause: Cause::Allocation, incoming })
    }

    fn collect_in(&mut self, world: &StoppedWorld, request: Request) -> bool {
        let (start, before) = (process::uptime_micros(), self.usage());
        let (eden, collector) = self.spaces();
        let allocating = world.carriers().filter(|carrier| carrier.allocation_end().get() != 0).count();
        let (depth, fits) = collector.collect(eden, &world.take_roots(), allocating as u32, request);
        let has_pending = !collector.pending.is_empty();
        if self.history.count() == HUGE_EDEN_AFTER {
            space::advise(self.eden.start..self.eden.start + INITIAL_EDEN, space::MADV_COLLAPSE);
        }
        if has_pending {
            self.dormant_handler = self.dormant_handler.take().and_then(|handler| handler.start().err());
            REFERENCES_PENDING.signal();
        }
        let (number, end) = (self.history.series[depth as usize].count + 1, process::uptime_micros());
        let after = self.usage();
        self.history.add(Collection { depth, number, cause: request.cause, start, end, before, after });
        fits
    }
}
