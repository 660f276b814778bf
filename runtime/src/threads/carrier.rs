//! The state of one thread that runs Java code.

use crate::api::Failure;
use crate::heap::Root;
use crate::object::Object;
use crate::stack::{Frames, Mount, Relocation, SiteCache};
use abi::thread::ThreadBlock;
use smallvec::SmallVec;
use std::cell::{Cell, RefCell, UnsafeCell};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU32, Ordering::Relaxed};

/// The system's id of a carrier that has no thread yet.
const UNSTARTED: i32 = -1;

thread_local! {
    /// For signal handlers, which cannot rely on the pinned register.
    static CURRENT: Cell<Option<&'static Carrier>> = const { Cell::new(None) };
}

pub type Handles = SmallVec<[Object; 16]>;

/// Only its own thread uses it, except for the atomic words, and except while the world is stopped.
#[repr(C)]
pub struct Carrier {
    /// First, so that the pinned register points to both.
    block: UnsafeCell<ThreadBlock>,
    /// Zero while the thread keeps away from the heap.
    pub(super) is_running: AtomicU32,
    /// Set by a signal handler that could not dump the threads itself.
    pub(super) wants_dump: AtomicBool,
    /// It is not running, but may hold the list of carriers.
    pub(super) is_locking: AtomicBool,
    /// Zero stands for the main thread's.
    system_id: AtomicI32,
    /// The search for deadlocks that has visited it.
    pub search: Cell<u32>,
    /// Its place in the list of all carriers, whose lock guards it.
    pub(super) index: Cell<usize>,
    /// The block's stack limit, except while a stack overflow is being reported.
    pub usual_limit: Cell<u64>,
    /// The bytes that it has allocated, and those left in its buffer.
    taken: Cell<u64>,
    pub sites: RefCell<SiteCache>,
    pub failure: RefCell<Option<Failure>>,
    pub relocation: RefCell<Option<Relocation>>,
    /// The innermost continuation that it runs.
    pub mount: Cell<Option<&'static Mount>>,
    handles: UnsafeCell<Handles>,
}

// SAFETY: safepoints hand the other fields from thread to thread, as described above.
unsafe impl Sync for Carrier {}

/// Reads or writes one field of the thread block without borrowing the rest, which other threads may touch.
macro_rules! block_field {
    ($($field:ident: $type:ty),*) => {$(
        pub fn $field(&self) -> &Cell<$type> {
            // SAFETY: a cell has its content's layout, and the block is in an `UnsafeCell`.
            unsafe { &*(&raw const (*self.block.get()).$field).cast() }
        }
    )*};
}

impl Carrier {
    pub fn new() -> Carrier {
        let moves_frames = crate::process::options().is_enabled("MoveFramesAtEveryAllocation");
        Carrier {
            block: UnsafeCell::new(ThreadBlock {
                code: crate::stack::code_address(Default::default()),
                ..Default::default()
            }),
            is_running: AtomicU32::new(0),
            wants_dump: AtomicBool::new(false),
            is_locking: AtomicBool::new(false),
            system_id: AtomicI32::new(UNSTARTED),
            search: Cell::new(0),
            index: Cell::new(0),
            usual_limit: Cell::new(0),
            taken: Cell::new(0),
            sites: RefCell::default(),
            failure: RefCell::default(),
            relocation: RefCell::new(moves_frames.then(Relocation::default)),
            mount: Cell::new(None),
            handles: UnsafeCell::default(),
        }
    }

    block_field!(allocation_top: u64, allocation_end: u64, stack_limit: u64, pending: u32, result: u64);
    block_field!(anchor_fp: u64, anchor_pc: u64, current_thread: u64, carrier_thread: u64);

    pub(super) fn poll(&self) -> &AtomicU32 {
        // SAFETY: the word lives as long as `self`, and Rust uses it only through this.
        unsafe { AtomicU32::from_ptr(&raw mut (*self.block.get()).poll) }
    }

    pub fn current() -> Option<&'static Carrier> {
        CURRENT.get()
    }

    pub fn become_current(&'static self, system_id: i32) {
        self.system_id.store(system_id, Relaxed);
        CURRENT.set(Some(self));
    }

    pub fn forget_current() {
        CURRENT.set(None);
    }

    /// Zero if it has no thread yet.
    pub fn system_id(&self) -> i32 {
        match self.system_id.load(Relaxed) {
            0 => std::process::id() as i32,
            id => id.max(0),
        }
    }

    /// How long its thread has run.
    pub fn processor_nanos(&self, counts_kernel: bool) -> Option<u64> {
        // Linux makes a thread's clocks from its id.
        let clock = |id: i32| !id << 3 | if counts_kernel { 6 } else { 5 };
        Some(self.system_id())
            .filter(|&id| id != 0)
            .map_or(Some(0), |id| crate::process::read_clock(clock(id)))
    }

    /// The platform thread, and the current one, which differs if it is virtual.
    pub fn threads(&self) -> [Option<Object>; 2] {
        // SAFETY: both words are roots.
        [self.carrier_thread(), self.current_thread()].map(|thread| unsafe { Object::nullable(thread.get()) })
    }

    pub fn is_running(&self) -> bool {
        self.is_running.load(Relaxed) != 0
    }

    pub fn set_thread(&self, thread: Object) {
        self.current_thread().set(thread.address());
        self.carrier_thread().set(thread.address());
    }

    #[inline]
    pub fn take_from_buffer(&self, size: u64) -> Option<u64> {
        let top = self.allocation_top().get();
        (top + size <= self.allocation_end().get()).then(|| self.allocation_top().replace(top + size))
    }

    /// Counts an object that lies in no buffer.
    pub fn count_allocation(&self, size: u64) {
        self.taken.set(self.taken.get() + size);
    }

    /// The bytes of all objects that it has made.
    pub fn allocated(&self) -> u64 {
        self.taken.get() - (self.allocation_end().get() - self.allocation_top().get())
    }

    pub fn set_buffer(&self, buffer: Range<u64>) {
        self.taken.set(self.allocated() + (buffer.end - buffer.start));
        self.allocation_top().set(buffer.start);
        self.allocation_end().set(buffer.end);
    }

    /// `access` must not reach a safepoint, or come here again.
    #[inline]
    pub fn with_handles<R>(&self, access: impl FnOnce(&mut Handles) -> R) -> R {
        // SAFETY: no other borrow exists, as the callers keep to the above.
        access(unsafe { &mut *self.handles.get() })
    }

    /// Follows an object through a call that may collect.
    pub fn keeping<R>(&self, object: Object, call: impl FnOnce() -> R) -> (R, Object) {
        self.with_handles(|handles| handles.push(object));
        let result = call();
        (result, self.with_handles(|handles| handles.pop()).unwrap_or(object))
    }

    pub fn set_pending(&self, failure: Failure) {
        self.pending().set(failure.exception as u32);
        self.failure.replace(Some(failure));
    }

    /// The Java frames of a thread that is inside the runtime, innermost first, as far as they are contiguous.
    pub fn frames(&self) -> Frames {
        // SAFETY: every way into the runtime that can come here sets the anchor.
        unsafe { Frames::from_anchor(self.anchor_fp().get(), self.anchor_pc().get()) }
    }

    /// The world must be stopped.
    #[inline(never)]
    pub(super) fn list_roots(&self, sites: &mut SiteCache, roots: &mut Vec<Root>) {
        // SAFETY: each of these words holds an object's address or zero, and is listed once.
        unsafe {
            for thread in [self.current_thread(), self.carrier_thread()] {
                roots.extend(Root::at(thread.as_ptr()));
            }
            self.with_handles(|handles| {
                roots.extend(
                    handles.iter_mut().filter_map(|object| Root::at(std::ptr::from_mut(object).cast())),
                );
            });
            for frame in self.list_mounts(roots).flatten() {
                roots.extend(
                    frame.reference_slots(&sites.find(frame.return_offset)).filter_map(|slot| Root::at(slot)),
                );
            }
        }
    }
}
