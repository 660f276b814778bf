//! The files of `java.util.prefs`.

use super::calls::{Errno, Record, call};
use super::descriptors;
use super::encoding::c_path;
use crate::api::{Handle, Mutator, Text, natives};

fn lock(m: &mut Mutator, name: Handle<Text>, permissions: i32, shared: bool) -> Result<i32, Errno> {
    let (flags, kind) = if shared {
        (libc::O_RDONLY, libc::F_RDLCK)
    } else {
        (libc::O_WRONLY | libc::O_CREAT, libc::F_WRLCK)
    };
    let path = c_path(m, name)?;
    let fd = call!(m, open(path.as_ptr(), flags | libc::O_CLOEXEC, permissions))?;
    if !shared {
        // The umask may have taken some away. Only the owner can put them back, and another user need not.
        let _ = call!(m, fchmod(fd, permissions as libc::mode_t));
    }
    let whole_file = libc::flock { l_type: kind as i16, ..libc::flock::blank() };
    match call!(m, fcntl(fd, libc::F_SETLK, &raw const whole_file)) {
        Ok(_) => Ok(fd),
        Err(errno) => descriptors::close(m, fd).and(Err(errno)),
    }
}

natives!(
    mod java_util_prefs_FileSystemPreferences {
        fn tryLock(m: &mut Mutator, name: Handle<Text>, permissions: i32, shared: bool) -> i32 {
            lock(m, name, permissions, shared).unwrap_or_else(|errno| -errno.0)
        }

        /// Closing a file releases its locks.
        fn unlockFile0(m: &mut Mutator, fd: i32) -> i32 {
            descriptors::close(m, fd).map_or_else(|errno| errno.0, |()| 0)
        }

        fn chmod(m: &mut Mutator, name: Handle<Text>, permissions: i32) -> i32 {
            let changed = c_path(m, name).and_then(|path| call!(m, chmod(path.as_ptr(), permissions as _)));
            changed.unwrap_or_else(|errno| errno.0)
        }
    }
);
