//! What stopped threads hold and wait for. Thread dumps and `ThreadMXBean` both show this.

use super::fields::{NamedField, element};
use crate::object::Object;
use crate::stack::{self, SourceFrame};
use crate::threads::{Carrier, StoppedWorld};

/// `MonitorQueues.WAITERS`
const WAITERS: u64 = 2;
/// The bit of a thread's status that says that it is parked.
const PARKED: u64 = 0x200;

#[derive(Clone, Copy)]
pub enum Field {
    Name,
    Id,
    Holder,
    Locks,
    TopLock,
    Monitor,
    Queue,
    ParkBlocker,
    Priority,
    Daemon,
    Status,
    ExclusiveOwner,
    Module,
    ModuleName,
}

/// Each class, and then its fields, in the order of [`Field`].
const NAMES: &str = "java.lang.Thread name tid holder locks topLock monitor queue parkBlocker \
                     java.lang.Thread$FieldHolder priority daemon threadStatus \
                     java.util.concurrent.locks.AbstractOwnableSynchronizer exclusiveOwnerThread \
                     java.lang.Class module java.lang.Module name";

/// In the order of the JDK's `ThreadSnapshot`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wait {
    Park,
    Lock,
    Notification,
}

pub struct Inspector([NamedField; Field::ModuleName as usize + 1]);

impl Inspector {
    #[inline(never)]
    pub fn new() -> Inspector {
        let mut fields = [NamedField::find("", ""); _];
        let (mut class, mut next) = ("", fields.iter_mut());
        for word in NAMES.split_ascii_whitespace() {
            if word.starts_with("java.") {
                class = word;
            } else if let Some(field) = next.next() {
                *field = NamedField::find(class, word);
            }
        }
        Inspector(fields)
    }

    pub fn value(&self, object: Option<Object>, field: Field) -> u64 {
        self.0[field as usize].value(object)
    }

    pub fn object(&self, object: Option<Object>, field: Field) -> Option<Object> {
        self.0[field as usize].object(object)
    }

    /// A field of the thread's holder.
    #[inline(never)]
    pub fn state(&self, thread: Option<Object>, field: Field) -> u64 {
        self.value(self.object(thread, Field::Holder), field)
    }

    #[inline(never)]
    pub fn awaited(&self, thread: Option<Object>) -> Option<(Object, Wait)> {
        match self.object(thread, Field::Monitor) {
            Some(monitor) if self.value(thread, Field::Queue) == WAITERS => {
                Some((monitor, Wait::Notification))
            }
            Some(monitor) => Some((monitor, Wait::Lock)),
            None if self.state(thread, Field::Status) & PARKED == 0 => None,
            None => Some((self.object(thread, Field::ParkBlocker)?, Wait::Park)),
        }
    }

    /// The monitors that the thread has entered, the latest first. It has given up one that it waits on.
    pub fn entered(&self, thread: Option<Object>) -> Entered {
        Entered { stack: self.object(thread, Field::Locks), top: self.value(thread, Field::TopLock) as u32 }
    }

    /// The thread that holds what this one waits for, unless that is a virtual thread that is not mounted.
    #[inline(never)]
    pub fn holder(&self, world: &StoppedWorld, thread: Option<Object>) -> Option<Object> {
        let (lock, wait) = self.awaited(thread)?;
        if wait == Wait::Park {
            return self.object(Some(lock), Field::ExclusiveOwner);
        }
        let holds = |thread: &Option<Object>| {
            self.object(*thread, Field::Monitor) != Some(lock) && self.entered(*thread).any(|it| it == lock)
        };
        world.carriers().find_map(|carrier| carrier.threads().into_iter().find(holds))?
    }

    /// The platform thread that keeps this one from going on.
    #[inline(never)]
    pub fn obstacle<'w>(
        &self,
        world: &'w StoppedWorld,
        carrier: &Carrier,
        counts_parking: bool,
    ) -> Option<&'w Carrier> {
        let thread = carrier.threads()[0];
        let (_, wait) = self.awaited(thread)?;
        let counts = wait == Wait::Lock || wait == Wait::Park && counts_parking;
        let holder = self.holder(world, thread.filter(|_| counts))?;
        world.carriers().find(|carrier| carrier.threads()[0] == Some(holder))
    }

    /// Visits each cycle of platform threads that wait for each other's locks, by one of its members.
    pub fn deadlocks(&self, world: &StoppedWorld, counts_parking: bool, visit: &mut dyn FnMut(&Carrier)) {
        world.carriers().for_each(|carrier| carrier.search.set(0));
        for (search, start) in (1..).zip(world.carriers()) {
            let mut next = Some(start);
            while let Some(carrier) = next.filter(|carrier| carrier.search.get() == 0) {
                carrier.search.set(search);
                next = self.obstacle(world, carrier, counts_parking);
            }
            next.filter(|carrier| carrier.search.get() == search).into_iter().for_each(&mut *visit);
        }
    }

    /// Visits the members of a cycle that [`Inspector::deadlocks`] found, each with the next.
    #[inline(never)]
    pub fn cycle(&self, world: &StoppedWorld, first: &Carrier, visit: &mut dyn FnMut(&Carrier, &Carrier)) {
        let mut member = first;
        while let Some(next) = self.obstacle(world, member, true) {
            visit(member, next);
            if std::ptr::eq(next, first) {
                break;
            }
            member = next;
        }
    }

    /// Visits a thread's frames, each with the monitors that it has entered. Returns those that no visible frame has.
    #[inline(never)]
    pub fn frames(
        &self,
        carrier: &Carrier,
        thread: Option<Object>,
        visit: &mut dyn FnMut(SourceFrame, &mut dyn Iterator<Item = Object>),
    ) -> Entered {
        let walk = |visit: &mut dyn FnMut(SourceFrame)| {
            if let Some(mut frames) = thread.and_then(|thread| carrier.frames_of(thread)) {
                stack::visit_source_frames(&mut frames, visit);
            }
        };
        // The innermost frames may be about to lock, or have had their locks optimized away.
        let mut open = 0;
        walk(&mut |frame| open += frame.position.locks as usize);
        let (mut monitors, mut left) = (self.entered(thread), self.entered(thread).count());
        walk(&mut |frame| {
            open -= frame.position.locks as usize;
            let own = left.saturating_sub(open).min(frame.position.locks as usize);
            left -= own;
            visit(frame, &mut monitors.by_ref().take(own));
        });
        monitors
    }
}

/// Reads the stack of `jkiln.vm.Monitors`, in which a null follows each reentry.
pub struct Entered {
    stack: Option<Object>,
    top: u32,
}

impl Iterator for Entered {
    type Item = Object;

    #[inline(never)]
    fn next(&mut self) -> Option<Object> {
        loop {
            let index = self.top;
            self.top = index.checked_sub(1)?;
            // SAFETY: it is an array of references.
            if let Some(monitor) = unsafe { Object::nullable(element(self.stack?, index)) } {
                return Some(monitor);
            }
        }
    }
}
