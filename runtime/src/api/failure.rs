use std::borrow::Cow;
use std::ffi::CStr;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// What a native method can throw. `Faults.throwPending` builds each by its number, so every class here is in
/// every executable: for a rare one, return a status and let Java code throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Exception {
    OutOfMemory = 1,
    NullPointer = 2,
    IndexOutOfBounds = 3,
    IllegalArgument = 4,
    Internal = 5,
    Io = 6,
    /// NIO's `UnixException`, of which only the error number counts.
    Unix = 7,
}

/// An exception for the caller of a native method to throw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub exception: Exception,
    pub message: Option<Cow<'static, str>>,
    /// Zero, or the system's error number. Its description stands in for a missing message.
    pub errno: i32,
}

impl Failure {
    pub fn new(exception: Exception, message: impl Into<Cow<'static, str>>) -> Failure {
        Failure { exception, message: Some(message.into()), errno: 0 }
    }

    pub fn os(exception: Exception, errno: i32) -> Failure {
        Failure { exception, message: None, errno }
    }
}

impl From<Exception> for Failure {
    fn from(exception: Exception) -> Failure {
        Failure::os(exception, 0)
    }
}

/// The calling thread's `errno`. [`Mutator::blocking`](super::Mutator::blocking) preserves it.
pub fn errno() -> i32 {
    // SAFETY: libc returns this thread's own variable.
    unsafe { *libc::__errno_location() }
}

/// What `strerror` says.
pub fn describe_errno(errno: i32) -> String {
    let mut buffer = [0u8; 256];
    // SAFETY: the length is the buffer's.
    unsafe { libc::strerror_r(errno, buffer.as_mut_ptr().cast(), buffer.len()) };
    CStr::from_bytes_until_nul(&buffer).map(|text| text.to_string_lossy().into_owned()).unwrap_or_default()
}
