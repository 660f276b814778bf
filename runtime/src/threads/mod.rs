//! The operating system's threads, and how they stop for a collection.

mod carrier;
mod event;
mod safepoint;
mod spawn;

pub use carrier::Carrier;
pub use event::{Event, await_change, wake_all};
#[cfg(test)]
pub use safepoint::unregister;
pub use safepoint::{StoppedWorld, pauses, register};
pub use spawn::{Unstarted, start_detached};

use std::sync::{Mutex, MutexGuard, PoisonError};

/// For a lock whose holders never wait for a safepoint, or a caller that no safepoint waits for. Otherwise use
/// [`Carrier::lock`].
#[inline(never)]
pub fn lock_briefly<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
