//! Calls into the C library, and their failures.

use crate::api::{Exception, Failure, errno};
use std::mem::MaybeUninit;

/// Why a call failed. `?` turns it into an `IOException` with the system's description.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Errno(pub i32);

impl Errno {
    pub const INTERRUPTED: Errno = Errno(libc::EINTR);
    pub const WOULD_BLOCK: Errno = Errno(libc::EAGAIN);
}

impl From<Errno> for Failure {
    fn from(errno: Errno) -> Failure {
        Failure::os(Exception::Io, errno.0)
    }
}

impl From<std::io::Error> for Errno {
    fn from(error: std::io::Error) -> Errno {
        Errno(error.raw_os_error().unwrap_or(libc::EINVAL))
    }
}

/// What a C function returns: -1 or null stands for failure.
pub trait Returned: Sized {
    fn is_failure(&self) -> bool;

    fn checked(self) -> Result<Self, Errno> {
        if self.is_failure() { Err(Errno(errno())) } else { Ok(self) }
    }
}

macro_rules! integer_results {
    ($($type:ty),*) => {$(
        impl Returned for $type {
            fn is_failure(&self) -> bool {
                *self == -1
            }
        }
    )*};
}

integer_results!(i32, i64, isize);

impl Returned for usize {
    fn is_failure(&self) -> bool {
        *self == usize::MAX
    }
}

impl<T> Returned for *mut T {
    fn is_failure(&self) -> bool {
        self.is_null()
    }
}

/// Calls a function of the C library once, and checks its result. With the mutator first, other threads may
/// collect meanwhile.
///
/// Each pointer must lead to a local of the caller, or be one that the JDK passed to a native method, which
/// keeps it valid for the call as it would for its own C code. None may lead into the Java heap.
macro_rules! call_once {
    ($function:ident $arguments:tt) => {
        // SAFETY: the macro's contract.
        $crate::natives::os::calls::Returned::checked(unsafe { libc::$function $arguments })
    };
    ($mutator:ident, $function:ident $arguments:tt) => {
        $mutator.blocking(|| $crate::natives::os::calls::call_once!($function $arguments))
    };
}

/// As [`call_once!`], but calls again if a signal interrupts it.
macro_rules! call {
    ($($words:tt)*) => {
        loop {
            match $crate::natives::os::calls::call_once!($($words)*) {
                Err($crate::natives::os::calls::Errno::INTERRUPTED) => {}
                result => break result,
            }
        }
    };
}

pub(super) use {call, call_once};

/// A C structure for a call to fill in.
///
/// # Safety
/// All zeros must be a valid value.
pub unsafe trait Record: Sized {
    fn blank() -> Self {
        // SAFETY: the trait's contract.
        unsafe { MaybeUninit::zeroed().assume_init() }
    }
}

macro_rules! records {
    ($($name:ident),*) => {$(
        // SAFETY: it holds only integers and raw or optional pointers.
        unsafe impl Record for libc::$name {}
    )*};
}

records!(stat, statx, statvfs, timespec, tm, utsname, termios, rlimit, flock, passwd, group, mntent);
records!(addrinfo, sigaction, siginfo_t, sigset_t, posix_spawnattr_t, posix_spawn_file_actions_t);

/// The bytes of a C string, without its terminator.
///
/// # Safety
/// The string must outlive the result.
pub unsafe fn c_bytes<'a>(string: *const libc::c_char) -> &'a [u8] {
    // SAFETY: the function's contract.
    unsafe { std::ffi::CStr::from_ptr(string) }.to_bytes()
}
