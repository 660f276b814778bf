//! Copying from one descriptor to another, inside the kernel where it can.

use super::{INTERRUPTED, OrUnixException, UNAVAILABLE, UNSUPPORTED, UNSUPPORTED_CASE, io_status};
use crate::api::{Handle, Mutator, Result, natives};
use crate::natives::os::calls::{Errno, call, call_once};
use crate::natives::os::descriptors::number;
use std::ptr::null_mut;

/// The most that Linux moves in one call.
const LARGEST_STEP: usize = 0x7fff_f000;
/// Small enough that a cancellation is soon noticed.
const CANCELLABLE_STEP: usize = 1 << 20;

/// The address is zero, or that of an `int` which another thread sets.
fn check_cancellation(address: i64) -> Result<(), Errno> {
    // SAFETY: the JDK keeps the word for the call.
    let cancelled = address != 0 && unsafe { (address as *const i32).read_volatile() } != 0;
    if cancelled { Err(Errno(libc::ECANCELED)) } else { Ok(()) }
}

/// Takes steps until one moves nothing.
fn copy_all(cancel: i64, mut step: impl FnMut() -> Result<isize, Errno>) -> Result<(), Errno> {
    while step()? > 0 {
        check_cancellation(cancel)?;
    }
    Ok(())
}

/// Whether the failure only says that this kind of call cannot copy between these two files.
fn needs_another_way(errno: Errno) -> bool {
    matches!(errno.0, libc::EINVAL | libc::EXDEV | libc::ENOSYS | libc::EOPNOTSUPP | libc::EPERM)
}

natives!(
    mod sun_nio_fs_UnixFileSystem {
        fn bufferedCopy0(
            m: &mut Mutator,
            target: i32,
            source: i32,
            buffer: i64,
            size: i32,
            cancel: i64,
        ) -> Result<()> {
            let step = || {
                let (count, mut written) = (call!(m, read(source, buffer as _, size as usize))?, 0);
                while written < count {
                    written += call!(
                        m,
                        write(target, (buffer as isize + written) as _, (count - written) as usize)
                    )?;
                }
                Ok(count)
            };
            copy_all(cancel, step).done()
        }
    }

    mod sun_nio_fs_LinuxNativeDispatcher {
        fn init() {}

        fn posix_fadvise(m: &mut Mutator, fd: i32, offset: i64, length: i64, advice: i32) -> Result<i32> {
            call!(m, posix_fadvise(fd, offset, length, advice)).or_throw()
        }

        fn directCopy0(m: &mut Mutator, target: i32, source: i32, cancel: i64) -> Result<i32> {
            let size = if cancel == 0 { LARGEST_STEP } else { CANCELLABLE_STEP };
            match copy_all(cancel, || {
                call!(m, copy_file_range(source, null_mut(), target, null_mut(), size, 0))
            }) {
                Err(errno) if !needs_another_way(errno) => return Err(errno).or_throw(),
                // Even a success may have copied nothing, from a file of /proc.
                _ => {}
            }
            match copy_all(cancel, || call!(m, sendfile(target, source, null_mut(), size))) {
                Err(Errno::WOULD_BLOCK) => Ok(UNAVAILABLE),
                Err(Errno(libc::ENOSYS)) => Ok(UNSUPPORTED),
                Err(errno) if needs_another_way(errno) => Ok(UNSUPPORTED_CASE),
                result => result.or_throw().map(|()| 0),
            }
        }
    }

    mod sun_nio_ch_FileDispatcherImpl {
        fn init0() {}

        fn transferTo0(
            m: &mut Mutator,
            source: Handle,
            position: i64,
            count: i64,
            target: Handle,
            append: bool,
        ) -> Result<i64> {
            if append {
                return Ok(UNSUPPORTED_CASE.into());
            }
            let (source, target, mut position) = (number(m, source), number(m, target), position);
            let mut result =
                call_once!(m, copy_file_range(source, &mut position, target, null_mut(), count as usize, 0));
            if result.is_err_and(needs_another_way) {
                result = call_once!(m, sendfile(target, source, &mut position, count as usize));
            }
            if result.is_err_and(needs_another_way) { Ok(UNSUPPORTED_CASE.into()) } else { io_status(result) }
        }

        fn transferFrom0(
            m: &mut Mutator,
            source: Handle,
            target: Handle,
            position: i64,
            count: i64,
            append: bool,
        ) -> Result<i64> {
            if append {
                return Ok(UNSUPPORTED_CASE.into());
            }
            let (source, target, mut position) = (number(m, source), number(m, target), position);
            match call_once!(m, copy_file_range(source, null_mut(), target, &mut position, count as usize, 0))
            {
                Err(Errno::INTERRUPTED) => Ok(INTERRUPTED.into()),
                Err(errno) if needs_another_way(errno) => Ok(UNSUPPORTED_CASE.into()),
                result => io_status(result),
            }
        }
    }
);
