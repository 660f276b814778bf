//! The wall clock and the monotonic one.

use super::calls::{Record, call_once};
use crate::api::natives;

pub const NANOSECONDS_PER_SECOND: i64 = 1_000_000_000;
pub const NANOSECONDS_PER_MILLISECOND: i64 = 1_000_000;
/// How far from the offset, in seconds, `VM.getNanoTimeAdjustment` must answer.
const ADJUSTMENT_RANGE: u64 = 1 << 32;

pub fn now(clock: libc::clockid_t) -> libc::timespec {
    let mut time = libc::timespec::blank();
    // It fails only for an unknown clock.
    let _ = call_once!(clock_gettime(clock, &mut time));
    time
}

fn nanoseconds(clock: libc::clockid_t) -> i64 {
    let time = now(clock);
    time.tv_sec * NANOSECONDS_PER_SECOND + time.tv_nsec
}

natives!(
    mod jkiln_vm_Platform {
        fn nanoTime() -> i64 {
            nanoseconds(libc::CLOCK_MONOTONIC)
        }

        fn currentTimeMillis() -> i64 {
            nanoseconds(libc::CLOCK_REALTIME) / NANOSECONDS_PER_MILLISECOND
        }
    }

    mod jdk_internal_misc_VM {
        fn getNanoTimeAdjustment(offset_seconds: i64) -> i64 {
            let time = now(libc::CLOCK_REALTIME);
            match time.tv_sec.checked_sub(offset_seconds) {
                Some(seconds) if seconds.unsigned_abs() < ADJUSTMENT_RANGE => {
                    seconds * NANOSECONDS_PER_SECOND + time.tv_nsec
                }
                _ => -1,
            }
        }
    }
);
