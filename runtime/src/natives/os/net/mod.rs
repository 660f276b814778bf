//! Sockets, selectors and name lookup.
//!
//! The socket functions return minus `errno` on failure, and take addresses as the bytes of a `sockaddr`:
//! `jkiln.net.Sockets` makes the JDK's addresses and exceptions from those.

mod constants;
mod interfaces;
mod names;
mod selectors;
mod sockets;

use super::calls::Errno;

fn status<T: TryInto<i64>>(result: Result<T, Errno>) -> i64 {
    result.map_or_else(|errno| -i64::from(errno.0), |value| value.try_into().unwrap_or(i64::MAX))
}

/// # Safety
/// `address` is null, or leads to a whole `sockaddr` of its family.
unsafe fn address_bytes<'a>(address: *const libc::sockaddr) -> &'a [u8] {
    // SAFETY: the function's contract.
    unsafe {
        let size = match address.as_ref().map(|address| i32::from(address.sa_family)) {
            Some(libc::AF_INET) => size_of::<libc::sockaddr_in>(),
            Some(libc::AF_INET6) => size_of::<libc::sockaddr_in6>(),
            _ => return &[],
        };
        std::slice::from_raw_parts(address.cast(), size)
    }
}
