//! Opening, making, moving and removing files.

use super::OrUnixException;
use crate::api::{Bytes, Handle, Mutator, Result, describe_errno, natives};
use crate::natives::os::calls::{Errno, call};
use crate::natives::os::descriptors;

const PATH_LIMIT: usize = libc::PATH_MAX as usize + 1;

/// The JDK's classes hold the flags of the processor that the JDK is for, which may be the other one. Of the flags that
/// they use, two differ, and none of those four bits has a second meaning.
fn own_flags(flags: i32) -> i32 {
    const EITHER_WAY: [(i32, i32); 2] =
        [(libc::O_DIRECT, 0o40_000 | 0o200_000), (libc::O_NOFOLLOW, 0o400_000 | 0o100_000)];
    let translate =
        |own: i32, (flag, bits): (i32, i32)| own & !bits | if flags & bits != 0 { flag } else { 0 };
    EITHER_WAY.into_iter().fold(flags, translate)
}

/// The path that `fill` writes into a buffer of zeros.
fn new_path<T>(
    m: &mut Mutator,
    fill: impl FnOnce(&mut Mutator, *mut libc::c_char) -> Result<T, Errno>,
) -> Result<Handle<Bytes>> {
    let mut path = [0u8; PATH_LIMIT + 1];
    fill(m, path.as_mut_ptr().cast()).or_throw()?;
    m.new_bytes(&path[..crate::natives::vectors::find_byte(&path, 0).unwrap_or(PATH_LIMIT)])
}

natives!(
    mod sun_nio_fs_UnixNativeDispatcher {
        fn strerror(m: &mut Mutator, errno: i32) -> Result<Handle<Bytes>> {
            m.new_bytes(describe_errno(errno).as_bytes())
        }

        fn getcwd(m: &mut Mutator) -> Result<Handle<Bytes>> {
            new_path(m, |m, path| call!(m, getcwd(path, PATH_LIMIT)))
        }

        fn readlink0(m: &mut Mutator, link: i64) -> Result<Handle<Bytes>> {
            new_path(m, |m, path| call!(m, readlink(link as _, path, PATH_LIMIT)))
        }

        fn realpath0(m: &mut Mutator, given: i64) -> Result<Handle<Bytes>> {
            new_path(m, |m, path| call!(m, realpath(given as _, path)))
        }

        fn open0(m: &mut Mutator, path: i64, flags: i32, mode: i32) -> Result<i32> {
            openat0(m, libc::AT_FDCWD, path, flags, mode)
        }

        fn openat0(m: &mut Mutator, folder: i32, path: i64, flags: i32, mode: i32) -> Result<i32> {
            call!(m, openat(folder, path as _, own_flags(flags) | libc::O_CLOEXEC, mode)).or_throw()
        }

        fn dup(m: &mut Mutator, fd: i32) -> Result<i32> {
            call!(m, fcntl(fd, libc::F_DUPFD_CLOEXEC, 0)).or_throw()
        }

        fn close0(m: &mut Mutator, fd: i32) -> Result<()> {
            descriptors::close(m, fd).done()
        }

        fn read0(m: &mut Mutator, fd: i32, address: i64, count: i32) -> Result<i32> {
            Ok(call!(m, read(fd, address as _, count as usize)).or_throw()? as i32)
        }

        fn write0(m: &mut Mutator, fd: i32, address: i64, count: i32) -> Result<i32> {
            Ok(call!(m, write(fd, address as _, count as usize)).or_throw()? as i32)
        }

        fn link0(m: &mut Mutator, existing: i64, new: i64) -> Result<()> {
            call!(m, link(existing as _, new as _)).done()
        }

        fn symlink0(m: &mut Mutator, target: i64, link: i64) -> Result<()> {
            call!(m, symlink(target as _, link as _)).done()
        }

        fn unlink0(m: &mut Mutator, path: i64) -> Result<()> {
            call!(m, unlink(path as _)).done()
        }

        fn unlinkat0(m: &mut Mutator, folder: i32, path: i64, flags: i32) -> Result<()> {
            call!(m, unlinkat(folder, path as _, flags)).done()
        }

        fn mknod0(m: &mut Mutator, path: i64, mode: i32, device: i64) -> Result<()> {
            call!(m, mknod(path as _, mode as _, device as _)).done()
        }

        fn rename0(m: &mut Mutator, from: i64, to: i64) -> Result<()> {
            call!(m, rename(from as _, to as _)).done()
        }

        fn renameat0(m: &mut Mutator, from_folder: i32, from: i64, to_folder: i32, to: i64) -> Result<()> {
            call!(m, renameat(from_folder, from as _, to_folder, to as _)).done()
        }

        /// Zero, or `errno`.
        fn access0(m: &mut Mutator, path: i64, mode: i32) -> i32 {
            call!(m, access(path as _, mode)).unwrap_or_else(|errno| errno.0)
        }
    }
);
