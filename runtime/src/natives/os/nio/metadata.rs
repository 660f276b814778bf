//! The attributes, owners, permissions, times and extended attributes of files.

use super::OrUnixException;
use crate::api::{Array, Bytes, Handle, Mutator, Result, natives};
use crate::natives::os::calls::{Errno, Record, call};
use crate::natives::os::clock::NANOSECONDS_PER_SECOND;
use crate::natives::os::users::{self, Entry};
use std::ffi::CStr;

/// In the order that `UnixFileAttributes_Fill` expects.
fn attribute_words(file: &libc::statx) -> [i64; 17] {
    let times = [file.stx_atime, file.stx_mtime, file.stx_ctime, file.stx_btime];
    let [accessed, modified, changed, born] = times.map(|time| (time.tv_sec, i64::from(time.tv_nsec)));
    [
        file.stx_mode.into(),
        file.stx_ino as i64,
        libc::makedev(file.stx_dev_major, file.stx_dev_minor) as i64,
        libc::makedev(file.stx_rdev_major, file.stx_rdev_minor) as i64,
        file.stx_nlink.into(),
        file.stx_uid.into(),
        file.stx_gid.into(),
        file.stx_size as i64,
        accessed.0,
        accessed.1,
        modified.0,
        modified.1,
        changed.0,
        changed.1,
        born.0,
        born.1,
        (file.stx_mask & libc::STATX_BTIME != 0).into(),
    ]
}

fn timestamps(accessed: i64, modified: i64) -> [libc::timespec; 2] {
    [accessed, modified].map(|nanoseconds| libc::timespec {
        tv_sec: nanoseconds.div_euclid(NANOSECONDS_PER_SECOND),
        tv_nsec: nanoseconds.rem_euclid(NANOSECONDS_PER_SECOND),
    })
}

fn name_of(m: &mut Mutator, find: fn(u32) -> Result<Entry, Errno>, id: i32) -> Result<Handle<Bytes>> {
    let entry = m.blocking(|| find(id as u32)).or_throw()?;
    m.new_bytes(&entry.name)
}

/// -1 if there is no such name.
fn id_of(m: &mut Mutator, find: fn(&CStr) -> Result<Entry, Errno>, name: i64) -> Result<i32> {
    // SAFETY: the JDK keeps the name for the call.
    let name = unsafe { CStr::from_ptr(name as _) };
    match m.blocking(|| find(name)) {
        Err(Errno(libc::ENOENT | libc::ESRCH | libc::EBADF | libc::EPERM)) => Ok(-1),
        result => Ok(result.or_throw()?.id as i32),
    }
}

natives!(
    mod sun_nio_fs_UnixNativeDispatcher {
        /// Zero, or `errno`. Without a path, it describes the descriptor itself.
        fn readAttributes(m: &mut Mutator, fd: i32, path: i64, flags: i32, into: Handle<Array<i64>>) -> i32 {
            let (path, flags) =
                if path == 0 { (c"".as_ptr(), libc::AT_EMPTY_PATH) } else { (path as _, flags) };
            let mut file = libc::statx::blank();
            if let Err(errno) =
                call!(m, statx(fd, path, flags, libc::STATX_BASIC_STATS | libc::STATX_BTIME, &mut file))
            {
                return errno.0;
            }
            m.slice_mut(into).copy_from_slice(&attribute_words(&file));
            0
        }

        fn chown0(m: &mut Mutator, path: i64, user: i32, group: i32) -> Result<()> {
            call!(m, chown(path as _, user as _, group as _)).done()
        }

        fn lchown0(m: &mut Mutator, path: i64, user: i32, group: i32) -> Result<()> {
            call!(m, lchown(path as _, user as _, group as _)).done()
        }

        fn fchown0(m: &mut Mutator, fd: i32, user: i32, group: i32) -> Result<()> {
            call!(m, fchown(fd, user as _, group as _)).done()
        }

        fn chmod0(m: &mut Mutator, path: i64, mode: i32) -> Result<()> {
            call!(m, chmod(path as _, mode as _)).done()
        }

        fn fchmod0(m: &mut Mutator, fd: i32, mode: i32) -> Result<()> {
            call!(m, fchmod(fd, mode as _)).done()
        }

        fn fchmodat0(m: &mut Mutator, folder: i32, path: i64, mode: i32, flags: i32) -> Result<()> {
            call!(m, fchmodat(folder, path as _, mode as _, flags)).done()
        }

        fn futimens0(m: &mut Mutator, fd: i32, accessed: i64, modified: i64) -> Result<()> {
            let times = timestamps(accessed, modified);
            call!(m, futimens(fd, times.as_ptr())).done()
        }

        fn utimensat0(
            m: &mut Mutator,
            folder: i32,
            path: i64,
            accessed: i64,
            modified: i64,
            flags: i32,
        ) -> Result<()> {
            let times = timestamps(accessed, modified);
            call!(m, utimensat(folder, path as _, times.as_ptr(), flags)).done()
        }

        fn getpwuid(m: &mut Mutator, id: i32) -> Result<Handle<Bytes>> {
            name_of(m, users::user, id)
        }

        fn getgrgid(m: &mut Mutator, id: i32) -> Result<Handle<Bytes>> {
            name_of(m, users::group, id)
        }

        fn getpwnam0(m: &mut Mutator, name: i64) -> Result<i32> {
            id_of(m, users::user_named, name)
        }

        fn getgrnam0(m: &mut Mutator, name: i64) -> Result<i32> {
            id_of(m, users::group_named, name)
        }

        fn fgetxattr0(m: &mut Mutator, fd: i32, name: i64, value: i64, length: i32) -> Result<i32> {
            Ok(call!(m, fgetxattr(fd, name as _, value as _, length as usize)).or_throw()? as i32)
        }

        fn fsetxattr0(m: &mut Mutator, fd: i32, name: i64, value: i64, length: i32) -> Result<()> {
            call!(m, fsetxattr(fd, name as _, value as _, length as usize, 0)).done()
        }

        fn fremovexattr0(m: &mut Mutator, fd: i32, name: i64) -> Result<()> {
            call!(m, fremovexattr(fd, name as _)).done()
        }

        fn flistxattr(m: &mut Mutator, fd: i32, list: i64, size: i32) -> Result<i32> {
            Ok(call!(m, flistxattr(fd, list as _, size as usize)).or_throw()? as i32)
        }
    }
);
