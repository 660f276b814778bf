//! The native halves of `sun.nio.fs` and of file channels. The JDK passes paths and buffers as addresses.

mod channels;
mod copying;
mod folders;
mod interruption;
mod mapping;
mod metadata;
mod mounts;
mod paths;
mod watching;

use super::calls::Errno;
use crate::api::{Exception, Failure, Result};

// The constants of `sun.nio.ch.IOStatus`.
const END_OF_FILE: i32 = -1;
const UNAVAILABLE: i32 = -2;
const INTERRUPTED: i32 = -3;
const UNSUPPORTED: i32 = -4;
const UNSUPPORTED_CASE: i32 = -6;

trait OrUnixException<T>: Sized {
    fn or_throw(self) -> Result<T>;

    fn done(self) -> Result<()> {
        self.or_throw().map(drop)
    }
}

impl<T> OrUnixException<T> for Result<T, Errno> {
    fn or_throw(self) -> Result<T> {
        self.map_err(|errno| Failure::os(Exception::Unix, errno.0))
    }
}

/// A count, or the status that tells a channel to wait or to look for an interrupt.
pub(super) fn io_status(result: Result<isize, Errno>) -> Result<i64> {
    match result {
        Ok(count) => Ok(count as i64),
        Err(Errno::WOULD_BLOCK) => Ok(UNAVAILABLE.into()),
        Err(Errno::INTERRUPTED) => Ok(INTERRUPTED.into()),
        Err(errno) => Err(errno.into()),
    }
}
