//! Marking what is reachable in old space. No object changes meanwhile, so threads race only for bits.

use super::bitmap::Bitmap;
use crate::heap::Root;
use crate::heap::cards::Region;
use crate::heap::parallel::{BATCH, Crew, Worker};
use crate::heap::references::{self, Reference, Tracer};
use crate::heap::scan::{self, Task};
use crate::object::{Object, Slot};
use crate::threads::lock_briefly;
use std::sync::Mutex;

/// How many tasks wait for their prefetch while others are done.
const PREFETCH_DEPTH: usize = 16;

/// Returns whether it kept the referent of any soft reference.
pub fn mark(
    bitmap: &Bitmap,
    keeps_soft: bool,
    roots: &[Root],
    pending: &mut Vec<Object>,
    crew: &mut Crew,
) -> bool {
    let marking = Marking { bitmap, keeps_soft, found: Mutex::default() };
    let mut leader = Leader { marker: Marker::new(&marking), crew };
    roots.iter().for_each(|root| leader.marker.keep(Some(root.get())));
    pending.iter().for_each(|&reference| leader.marker.keep(Some(reference)));
    Region::image().visit_written(&mut |slot| leader.marker.keep(slot.load()));
    leader.revive(&[]);
    references::process(&mut leader, pending);
    lock_briefly(&marking.found).has_kept_soft
}

/// What the threads have in common.
struct Marking<'b> {
    bitmap: &'b Bitmap,
    keeps_soft: bool,
    found: Mutex<Findings>,
}

#[derive(Default)]
struct Findings {
    weak: Vec<Reference>,
    has_kept_soft: bool,
}

struct Marker<'m> {
    marking: &'m Marking<'m>,
    /// Pieces of arrays, and objects that were unmarked when they were found.
    stack: Vec<Task>,
    found: Findings,
}

#[inline(always)]
fn push(bitmap: &Bitmap, object: Option<Object>, stack: &mut Vec<Task>) {
    if let Some(object) = object.filter(|&object| bitmap.is_dead(object)) {
        stack.push(Task::at(object.address()));
    }
}

impl<'m> Marker<'m> {
    fn new(marking: &'m Marking<'m>) -> Self {
        Marker { marking, stack: Vec::new(), found: Findings::default() }
    }

    #[inline(never)]
    fn keep(&mut self, object: Option<Object>) {
        push(self.marking.bitmap, object, &mut self.stack);
    }

    #[inline(always)]
    fn run(&mut self, task: Task, bitmap: &Bitmap, is_shared: bool) {
        if task.is_piece() {
            return task.visit_slots(|slot| push(bitmap, slot.load(), &mut self.stack));
        }
        // SAFETY: its other tasks are objects.
        let object = unsafe { Object::at(task.address()) };
        if bitmap.mark(object, is_shared) {
            scan::expand(object, object.class(), &mut self.stack, |slot, stack| {
                push(bitmap, slot.load(), stack)
            });
            if let Some(reference) = Reference::of(object) {
                self.discover(reference);
            }
        }
    }

    #[inline(never)]
    fn discover(&mut self, reference: Reference) {
        let start = self.marking.bitmap.start;
        let Some(referent) = reference.referent().load().filter(|referent| referent.address() >= start)
        else {
            return;
        };
        let is_kept_soft = reference.is_soft() && self.marking.keeps_soft;
        self.found.has_kept_soft |= is_kept_soft;
        if is_kept_soft || reference.awaits_finalizer() {
            self.keep(Some(referent));
        } else if self.marking.bitmap.is_dead(referent) {
            self.found.weak.push(reference);
        }
    }

    #[inline(never)]
    fn report(&mut self) {
        let mut all = lock_briefly(&self.marking.found);
        all.weak.append(&mut self.found.weak);
        all.has_kept_soft |= self.found.has_kept_soft;
    }
}

impl Worker for Marker<'_> {
    fn stack(&mut self) -> &mut Vec<Task> {
        &mut self.stack
    }

    fn work(&mut self, is_shared: bool) -> bool {
        let bitmap = self.marking.bitmap;
        let (mut waiting, mut head, mut tail) = ([Task::default(); PREFETCH_DEPTH], 0, 0);
        loop {
            while tail < BATCH as usize
                && tail - head < PREFETCH_DEPTH
                && let Some(task) = self.stack.pop()
            {
                scan::prefetch(task.address());
                waiting[tail % PREFETCH_DEPTH] = task;
                tail += 1;
            }
            if head == tail {
                return tail > 0;
            }
            self.run(waiting[head % PREFETCH_DEPTH], bitmap, is_shared);
            head += 1;
        }
    }
}

struct Leader<'m> {
    marker: Marker<'m>,
    crew: &'m mut Crew,
}

impl Tracer for Leader<'_> {
    fn take_discovered(&mut self) -> Vec<Reference> {
        std::mem::take(&mut lock_briefly(&self.marker.marking.found).weak)
    }

    fn settle(&mut self, referent: Slot) -> bool {
        !referent.load().is_some_and(|referent| self.marker.marking.bitmap.is_dead(referent))
    }

    fn revive(&mut self, referents: &[Slot]) {
        let marking = self.marker.marking;
        referents.iter().for_each(|slot| self.marker.keep(slot.load()));
        self.crew.trace(&mut self.marker, &|join| {
            let mut helper = Marker::new(marking);
            join(&mut helper);
            helper.report();
        });
        self.marker.report();
    }
}
