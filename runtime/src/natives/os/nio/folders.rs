//! Making, listing and removing folders.

use super::OrUnixException;
use crate::api::{Bytes, Handle, Mutator, Result, natives};
use crate::natives::os::calls::{Errno, c_bytes, call, call_once};

fn next_entry(stream: i64) -> Result<*mut libc::dirent, Errno> {
    // SAFETY: the variable is this thread's own. Only it tells the end of a folder from a failure.
    unsafe { *libc::__errno_location() = 0 };
    call_once!(readdir(stream as _))
}

natives!(
    mod sun_nio_fs_UnixNativeDispatcher {
        fn mkdir0(m: &mut Mutator, path: i64, mode: i32) -> Result<()> {
            call!(m, mkdir(path as _, mode as _)).done()
        }

        fn rmdir0(m: &mut Mutator, path: i64) -> Result<()> {
            call!(m, rmdir(path as _)).done()
        }

        fn opendir0(m: &mut Mutator, path: i64) -> Result<i64> {
            Ok(call!(m, opendir(path as _)).or_throw()? as i64)
        }

        fn fdopendir(m: &mut Mutator, fd: i32) -> Result<i64> {
            Ok(call!(m, fdopendir(fd)).or_throw()? as i64)
        }

        fn closedir(m: &mut Mutator, stream: i64) -> Result<()> {
            match call_once!(m, closedir(stream as _)) {
                Err(Errno::INTERRUPTED) => Ok(()),
                result => result.done(),
            }
        }

        fn readdir0(m: &mut Mutator, stream: i64) -> Result<Option<Handle<Bytes>>> {
            let entry = match m.blocking(|| next_entry(stream)) {
                Err(Errno(0)) => return Ok(None),
                result => result.or_throw()?,
            };
            // SAFETY: the entry lasts until the next call on this stream, which the JDK holds a lock for.
            m.new_bytes(unsafe { c_bytes((&raw const (*entry).d_name).cast()) }).map(Some)
        }
    }
);
