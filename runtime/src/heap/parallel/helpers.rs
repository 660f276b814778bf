//! The collector's own threads. They start when they are first called, run no Java code, and sleep between calls.

use crate::threads::{await_change, start_detached, wake_all};
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicPtr, AtomicU32};

type Job<'j> = &'j (dyn Fn() + Sync);

const STACK_SIZE: usize = 256 << 10;
/// A helper that has just run out of work leaves sooner than the leader could sleep.
const SPINS: u32 = 1000;
/// The bit of [`PRESENT`] that lets helpers in.
const OPEN: u32 = 1 << 31;

static STARTED: AtomicU32 = AtomicU32::new(0);
static CALLS: AtomicU32 = AtomicU32::new(0);
/// How many helpers are inside the job, which is valid until this is zero.
static PRESENT: AtomicU32 = AtomicU32::new(0);
/// How many have been inside it.
static ARRIVED: AtomicU32 = AtomicU32::new(0);
static JOB: AtomicPtr<Job> = AtomicPtr::new(std::ptr::null_mut());

/// Only the thread that has stopped the world calls this. It sees all that the helpers wrote once this returns.
pub fn run(helpers: u32, awaits_all: bool, lead: &mut dyn FnMut(), help: Job) {
    // If the system refuses a thread, the others do its share.
    while STARTED.load(Relaxed) < helpers && start() {
        STARTED.fetch_add(1, Relaxed);
    }
    if helpers == 0 {
        return lead();
    }
    JOB.store((&raw const help).cast_mut().cast(), Relaxed);
    ARRIVED.store(0, Relaxed);
    PRESENT.store(OPEN, Release);
    CALLS.fetch_add(1, Release);
    wake_all(&CALLS);
    while awaits_all && ARRIVED.load(Relaxed) < STARTED.load(Relaxed) {
        std::thread::yield_now();
    }
    lead();
    let mut present = PRESENT.fetch_and(!OPEN, AcqRel) & !OPEN;
    while present != 0 {
        present = await_change(&PRESENT, present, SPINS);
    }
}

/// The thread inherits a mask that leaves it only the signals of its own faults.
fn start() -> bool {
    let (mut blocked, mut before) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    // SAFETY: each set is filled before it is read.
    unsafe {
        libc::sigfillset(blocked.as_mut_ptr());
        libc::sigdelset(blocked.as_mut_ptr(), libc::SIGSEGV);
        libc::pthread_sigmask(libc::SIG_SETMASK, blocked.as_ptr(), before.as_mut_ptr());
        let has_started = start_detached(STACK_SIZE, serve, std::ptr::null_mut());
        libc::pthread_sigmask(libc::SIG_SETMASK, before.as_ptr(), std::ptr::null_mut());
        has_started
    }
}

extern "C" fn serve(_: *mut c_void) -> *mut c_void {
    let mut answered = 0;
    loop {
        answered = await_change(&CALLS, answered, 0);
        if PRESENT
            .fetch_update(Acquire, Relaxed, |present| (present & OPEN != 0).then(|| present + 1))
            .is_ok()
        {
            ARRIVED.fetch_add(1, Relaxed);
            // SAFETY: `run` stored the job before it let helpers in, and does not return while one is present.
            unsafe { (*JOB.load(Relaxed))() };
            if PRESENT.fetch_sub(1, Release) == 1 {
                wake_all(&PRESENT);
            }
        }
    }
}
