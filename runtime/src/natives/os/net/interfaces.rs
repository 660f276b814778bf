//! The machine's network interfaces.

use super::address_bytes;
use crate::api::{Bytes, Handle, Mutator, Result, natives};
use crate::natives::os::calls::{Errno, c_bytes, call};

/// For each address: the interface's name, its index and flags, and the `sockaddr`s of the address, the mask and
/// the broadcast address. Each of these five comes after a byte that gives its length.
fn describe_addresses() -> Result<Vec<u8>, Errno> {
    let (mut list, mut rows) = (std::ptr::null_mut::<libc::ifaddrs>(), Vec::new());
    call!(getifaddrs(&raw mut list))?;
    // SAFETY: the list is read only until it is freed.
    unsafe {
        for entry in std::iter::successors(list.as_ref(), |entry| entry.ifa_next.as_ref()) {
            let numbers =
                [libc::if_nametoindex(entry.ifa_name), entry.ifa_flags].map(u32::to_ne_bytes).concat();
            let [address, mask, broadcast] =
                [entry.ifa_addr, entry.ifa_netmask, entry.ifa_ifu].map(|at| address_bytes(at));
            if !address.is_empty() {
                for field in [c_bytes(entry.ifa_name), &numbers, address, mask, broadcast] {
                    rows.push(field.len() as u8);
                    rows.extend(field);
                }
            }
        }
        libc::freeifaddrs(list);
    }
    Ok(rows)
}

natives!(
    mod jkiln_net_Interfaces {
        fn describeAddresses(m: &mut Mutator) -> Result<Handle<Bytes>> {
            let rows = m.blocking(describe_addresses)?;
            m.new_bytes(&rows)
        }
    }
);
