//! Stopping every thread where its references are known.
//!
//! A thread announces that it is running and then looks for a stop; the stopper announces the stop and then
//! looks for running threads. Both are sequentially consistent, so at least one sees the other.

use super::event::{sleep_while, wake_all};
use super::{Carrier, lock_briefly};
use crate::heap::Root;
use smallvec::SmallVec;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

/// How often a thread looks again before it sleeps: most stops and collections are over sooner than a sleep.
const SPINS: u32 = 200;

/// How long a thread dump waits for a thread to stop.
const PATIENCE: Duration = Duration::from_secs(2);

type Carriers = SmallVec<[&'static Carrier; 2]>;

/// Whoever stops the world holds this lock throughout.
static CARRIERS: Mutex<Carriers> = Mutex::new(SmallVec::new_const());
static ALLOCATED_BY_ENDED: AtomicU64 = AtomicU64::new(0);
static IS_STOPPED: AtomicU32 = AtomicU32::new(0);
static PAUSES: AtomicU64 = AtomicU64::new(0);

/// How often the world has been stopped. Objects stay where they are for as long as this does.
pub fn pauses() -> u64 {
    PAUSES.load(Relaxed)
}

/// Makes the roots of a carrier that is not running yet known. `caller` is the current thread's, if it is running.
pub fn register(carrier: &'static Carrier, caller: Option<&Carrier>) {
    let mut carriers = caller.map_or_else(|| lock_briefly(&CARRIERS), |caller| caller.lock(&CARRIERS));
    carrier.index.set(carriers.len());
    carriers.push(carrier);
}

/// The calling thread must not be running.
pub fn unregister(carrier: &Carrier) {
    let mut carriers = lock_briefly(&CARRIERS);
    ALLOCATED_BY_ENDED.fetch_add(carrier.allocated(), Relaxed);
    let index = carrier.index.get();
    carriers.swap_remove(index);
    if let Some(moved) = carriers.get(index) {
        moved.index.set(index);
    }
}

impl Carrier {
    /// Lets collections go ahead during the call, and preserves the `errno` that it leaves.
    #[inline]
    pub fn blocking<R>(&self, call: impl FnOnce() -> R) -> R {
        self.leave_heap();
        let result = call();
        self.enter_heap();
        result
    }

    /// Takes a lock whose holder may be collecting. This is a safepoint.
    pub fn lock<'a, T>(&self, mutex: &'a Mutex<T>) -> MutexGuard<'a, T> {
        mutex.try_lock().unwrap_or_else(|_| {
            let guard = self.blocking(|| {
                self.is_locking.store(true, SeqCst);
                lock_briefly(mutex)
            });
            self.is_locking.store(false, SeqCst);
            guard
        })
    }

    /// For a signal handler on this carrier's thread. Unless that is blocked, it dumps at its next safepoint.
    pub fn request_dump(&self) {
        self.wants_dump.store(true, SeqCst);
        self.poll().store(1, Relaxed);
        if !self.is_running() {
            self.leave_heap();
        }
    }

    #[cold]
    fn dump_threads(&self) {
        if self.is_locking.swap(true, SeqCst) {
            return;
        }
        while self.wants_dump.swap(false, SeqCst) {
            let carriers = lock_briefly(&CARRIERS);
            // Another thread may be waiting for a lock of libc's that the signal caught this one with.
            crate::diagnostics::dump_threads(&StoppedWorld::stop(self, carriers, Some(PATIENCE)));
        }
        self.is_locking.store(false, SeqCst);
    }

    pub fn leave_heap(&self) {
        self.is_running.store(0, SeqCst);
        if IS_STOPPED.load(SeqCst) != 0 {
            wake_all(&self.is_running);
        }
        if self.wants_dump.load(Relaxed) {
            self.dump_threads();
        }
    }

    pub fn enter_heap(&self) {
        self.is_running.store(1, SeqCst);
        if IS_STOPPED.load(SeqCst) != 0 {
            self.await_restart();
        }
    }

    #[cold]
    fn await_restart(&self) {
        let errno = crate::api::errno();
        while IS_STOPPED.load(SeqCst) != 0 {
            self.leave_heap();
            await_zero(&IS_STOPPED, None);
            self.is_running.store(1, SeqCst);
        }
        // SAFETY: libc returns this thread's own variable.
        unsafe { *libc::__errno_location() = errno };
    }
}

fn await_zero(word: &AtomicU32, patience: Option<Duration>) {
    let mut spins = 0..SPINS;
    while word.load(SeqCst) != 0 {
        match spins.next() {
            Some(_) => std::hint::spin_loop(),
            None if patience.is_some() => return sleep_while(word, 1, patience),
            None => sleep_while(word, 1, None),
        }
    }
}

/// While this exists, no thread but its maker touches the heap.
pub struct StoppedWorld<'c> {
    stopper: &'c Carrier,
    carriers: MutexGuard<'static, Carriers>,
}

impl<'c> StoppedWorld<'c> {
    pub fn new(stopper: &'c Carrier) -> Self {
        StoppedWorld::stop(stopper, stopper.lock(&CARRIERS), None)
    }

    #[inline(never)]
    fn stop(
        stopper: &'c Carrier,
        carriers: MutexGuard<'static, Carriers>,
        patience: Option<Duration>,
    ) -> Self {
        IS_STOPPED.store(1, SeqCst);
        carriers.iter().for_each(|carrier| carrier.poll().store(1, Relaxed));
        for carrier in carriers.iter().filter(|&&carrier| !std::ptr::eq(carrier, stopper)) {
            await_zero(&carrier.is_running, patience);
        }
        PAUSES.fetch_add(1, Relaxed);
        StoppedWorld { stopper, carriers }
    }

    pub fn carriers(&self) -> impl Iterator<Item = &Carrier> {
        self.carriers.iter().copied()
    }

    /// By all threads, since the process started.
    pub fn allocated(&self) -> u64 {
        ALLOCATED_BY_ENDED.load(Relaxed) + self.carriers().map(Carrier::allocated).sum::<u64>()
    }

    pub fn roots_of(&self, carrier: &Carrier) -> Vec<Root> {
        let mut roots = Vec::new();
        carrier.list_roots(&mut self.stopper.sites.borrow_mut(), &mut roots);
        roots
    }

    /// Lists all roots, and takes away the threads' allocation buffers.
    pub fn take_roots(&self) -> Vec<Root> {
        let (mut roots, mut sites) = (Vec::new(), self.stopper.sites.borrow_mut());
        for carrier in self.carriers() {
            carrier.set_buffer(0..0);
            carrier.list_roots(&mut sites, &mut roots);
        }
        roots
    }
}

impl Drop for StoppedWorld<'_> {
    fn drop(&mut self) {
        self.carriers().for_each(|carrier| {
            carrier.poll().store(0, SeqCst);
            if carrier.wants_dump.load(SeqCst) {
                carrier.poll().store(1, Relaxed);
            }
        });
        IS_STOPPED.store(0, SeqCst);
        if self.carriers.len() > 1 {
            wake_all(&IS_STOPPED);
        }
    }
}
