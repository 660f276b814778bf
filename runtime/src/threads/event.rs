//! Sleeping and waking, on futexes.

use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::time::Duration;

const EMPTY: u32 = 0;
const SIGNALLED: u32 = 1;
const SLEEPING: u32 = 2;

/// Wakes one particular thread. A signal is kept until it waits, and it may also wake for no reason.
#[derive(Default)]
pub struct Event(AtomicU32);

impl Event {
    pub const fn new() -> Event {
        Event(AtomicU32::new(EMPTY))
    }

    pub fn wait(&self, timeout: Option<Duration>) {
        if self.0.compare_exchange(EMPTY, SLEEPING, SeqCst, SeqCst).is_ok() {
            sleep_while(&self.0, SLEEPING, timeout);
        }
        self.0.swap(EMPTY, SeqCst);
    }

    /// A signal handler may call this.
    pub fn signal(&self) {
        if self.0.swap(SIGNALLED, SeqCst) == SLEEPING {
            wake_all(&self.0);
        }
    }
}

/// Returns the word's new value. It looks that many times before it sleeps.
#[inline(never)]
pub fn await_change(word: &AtomicU32, value: u32, mut spins: u32) -> u32 {
    loop {
        match word.load(SeqCst) {
            now if now != value => return now,
            _ if spins == 0 => sleep_while(word, value, None),
            _ => {
                spins -= 1;
                std::hint::spin_loop();
            }
        }
    }
}

/// It may return early.
pub(super) fn sleep_while(word: &AtomicU32, value: u32, timeout: Option<Duration>) {
    let timeout = timeout
        .map(|time| libc::timespec { tv_sec: time.as_secs() as i64, tv_nsec: time.subsec_nanos().into() });
    let timeout = timeout.as_ref().map_or(std::ptr::null(), std::ptr::from_ref);
    // SAFETY: both pointers outlive the call.
    unsafe {
        libc::syscall(
            libc::SYS_futex,
            word.as_ptr(),
            libc::FUTEX_WAIT | libc::FUTEX_PRIVATE_FLAG,
            value,
            timeout,
        )
    };
}

pub fn wake_all(word: &AtomicU32) {
    // SAFETY: the pointer outlives the call.
    unsafe {
        libc::syscall(libc::SYS_futex, word.as_ptr(), libc::FUTEX_WAKE | libc::FUTEX_PRIVATE_FLAG, i32::MAX)
    };
}
