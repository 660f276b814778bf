//! Host names, through the system's resolver.

use super::address_bytes;
use crate::api::{Bytes, Exception, Failure, Handle, Mutator, Result, Text, natives};
use crate::natives::os::calls::{Record, c_bytes, call};
use crate::natives::os::encoding::{c_path, new_text};
use std::ffi::CStr;

const LONGEST_NAME: usize = 1025;

/// The `sockaddr`s in a row, or the resolver's error code.
fn resolve(name: &CStr, family: i32) -> Result<Vec<u8>, i32> {
    let hints = libc::addrinfo { ai_family: family, ai_socktype: libc::SOCK_STREAM, ..Record::blank() };
    let (mut list, mut addresses) = (std::ptr::null_mut(), Vec::new());
    // SAFETY: the pointers lead to locals, and the list is read only until it is freed.
    unsafe {
        match libc::getaddrinfo(name.as_ptr(), std::ptr::null(), &hints, &mut list) {
            0 => {}
            code => return Err(code),
        }
        for entry in std::iter::successors(list.as_ref(), |entry| entry.ai_next.as_ref()) {
            addresses.extend(address_bytes(entry.ai_addr));
        }
        libc::freeaddrinfo(list);
    }
    Ok(addresses)
}

fn name_in(m: &mut Mutator, buffer: &[u8]) -> Result<Handle<Text>> {
    new_text(m, CStr::from_bytes_until_nul(buffer).map_or(buffer, CStr::to_bytes))
}

natives!(
    mod jkiln_net_HostNames {
        fn resolve(m: &mut Mutator, name: Handle<Text>, family: i32) -> Result<Handle<Bytes>> {
            let name = c_path(m, name)?;
            match m.blocking(|| super::resolve(&name, family)) {
                Ok(addresses) => m.new_bytes(&addresses),
                Err(code) => {
                    // SAFETY: the descriptions are static.
                    let description = unsafe { c_bytes(libc::gai_strerror(code)) };
                    Err(Failure::new(Exception::Io, String::from_utf8_lossy(description)))
                }
            }
        }

        /// Empty if the address has no name.
        fn reverse(m: &mut Mutator, address: Handle<Bytes>) -> Result<Handle<Text>> {
            let (address, mut name) = (m.slice(address).to_vec(), [0u8; LONGEST_NAME]);
            // SAFETY: each pointer leads to a local of the size that is given with it.
            let code = m.blocking(|| unsafe {
                let (start, size) = (name.as_mut_ptr().cast(), LONGEST_NAME as _);
                libc::getnameinfo(
                    address.as_ptr().cast(),
                    address.len() as _,
                    start,
                    size,
                    std::ptr::null_mut(),
                    0,
                    libc::NI_NAMEREQD,
                )
            });
            name_in(m, if code == 0 { &name } else { &[] })
        }

        fn local(m: &mut Mutator) -> Result<Handle<Text>> {
            let mut name = [0u8; LONGEST_NAME];
            let is_known = call!(gethostname(name.as_mut_ptr().cast(), LONGEST_NAME - 1)).is_ok();
            name_in(m, if is_known { &name } else { b"localhost" })
        }
    }
);
