//! The system calls on one socket.

use super::status;
use crate::api::{Bytes, Handle, Mutator, Result, natives};
use crate::natives::os::calls::{Errno, call, call_once};
use crate::natives::os::nio::io_status;
use libc::{sockaddr, socklen_t};

/// Lets `fill` write an address or an option outside the heap, and then copies that into the array.
fn filling(
    m: &mut Mutator,
    into: Handle<Bytes>,
    fill: impl FnOnce(&mut Mutator, *mut sockaddr, *mut socklen_t) -> Result<i32, Errno>,
) -> i32 {
    let mut bytes = m.slice(into).to_vec();
    let mut length = bytes.len() as socklen_t;
    let result = fill(m, bytes.as_mut_ptr().cast(), &raw mut length);
    m.slice_mut(into).copy_from_slice(&bytes);
    status(result) as i32
}

natives!(
    mod sun_nio_ch_PollSelectorImpl {
        fn poll(m: &mut Mutator, requests: i64, count: i32, milliseconds: i32) -> Result<i32> {
            let ready = call_once!(m, poll(requests as _, count as libc::nfds_t, milliseconds));
            Ok(io_status(ready.map(|ready| ready as isize))? as i32)
        }
    }

    mod jkiln_net_Sockets {
        fn openFor(family: i32, kind: i32, protocol: i32) -> i32 {
            status(call!(socket(family, kind | libc::SOCK_CLOEXEC, protocol))) as i32
        }

        fn duplicate(fd: i32) -> i32 {
            status(call!(fcntl(fd, libc::F_DUPFD_CLOEXEC, 0))) as i32
        }

        fn askAboutInterface(m: &mut Mutator, fd: i32, question: i32, request: Handle<Bytes>) -> i32 {
            assert!(m.length(request) == size_of::<libc::ifreq>(), "not a request about an interface");
            filling(m, request, |_, request, _| call!(ioctl(fd, question as libc::Ioctl, request)))
        }

        fn close(fd: i32) {
            // Nothing was sent, so nothing can be lost.
            let _ = call_once!(close(fd));
        }

        fn bind(m: &mut Mutator, fd: i32, address: Handle<Bytes>) -> i32 {
            let address = m.slice(address).to_vec();
            status(call!(m, bind(fd, address.as_ptr().cast(), address.len() as socklen_t))) as i32
        }

        fn connect(m: &mut Mutator, fd: i32, address: Handle<Bytes>) -> i32 {
            let address = m.slice(address).to_vec();
            status(call_once!(m, connect(fd, address.as_ptr().cast(), address.len() as socklen_t))) as i32
        }

        fn listen(fd: i32, backlog: i32) -> i32 {
            status(call!(listen(fd, backlog))) as i32
        }

        fn accept(m: &mut Mutator, fd: i32, peer: Handle<Bytes>) -> i32 {
            filling(m, peer, |m, address, length| {
                loop {
                    match call_once!(m, accept4(fd, address, length, libc::SOCK_CLOEXEC)) {
                        Err(Errno(libc::ECONNABORTED)) => {}
                        result => break result,
                    }
                }
            })
        }

        fn shutDown(fd: i32, directions: i32) -> i32 {
            status(call!(shutdown(fd, directions))) as i32
        }

        fn getAddress(m: &mut Mutator, fd: i32, of_peer: bool, into: Handle<Bytes>) -> i32 {
            filling(m, into, |_, address, length| {
                if of_peer {
                    call!(getpeername(fd, address, length))
                } else {
                    call!(getsockname(fd, address, length))
                }
            })
        }

        fn getOption(m: &mut Mutator, fd: i32, level: i32, name: i32, into: Handle<Bytes>) -> i32 {
            filling(m, into, |_, value, length| call!(getsockopt(fd, level, name, value.cast(), length)))
        }

        fn setOption(m: &mut Mutator, fd: i32, level: i32, name: i32, value: Handle<Bytes>) -> i32 {
            let value = m.slice(value).to_vec();
            status(call!(setsockopt(fd, level, name, value.as_ptr().cast(), value.len() as socklen_t))) as i32
        }

        /// The events that have happened: none if a signal comes first. A negative timeout never ends.
        fn poll(m: &mut Mutator, fd: i32, events: i32, milliseconds: i64) -> i32 {
            let mut request = libc::pollfd { fd, events: events as i16, revents: 0 };
            let timeout = milliseconds.clamp(-1, i32::MAX.into()) as i32;
            match call_once!(m, poll(&raw mut request, 1, timeout)) {
                Err(Errno::INTERRUPTED) => 0,
                result => status(result.map(|_| request.revents)) as i32,
            }
        }

        fn available(fd: i32) -> i32 {
            let mut count = 0i32;
            status(call!(ioctl(fd, libc::FIONREAD, &raw mut count)).map(|_| count)) as i32
        }

        /// `sender` is room for an IPv6 address, or zero for a connected socket or a pipe.
        fn receive(m: &mut Mutator, fd: i32, buffer: i64, count: i32, sender: i64) -> i32 {
            let mut length = size_of::<libc::sockaddr_in6>() as socklen_t;
            status(match sender {
                0 => call_once!(m, read(fd, buffer as _, count as usize)),
                _ => {
                    call_once!(m, recvfrom(fd, buffer as _, count as usize, 0, sender as _, &raw mut length))
                }
            }) as i32
        }

        /// `target` is zero for a connected socket or a pipe.
        fn send(m: &mut Mutator, fd: i32, buffer: i64, count: i32, target: i64, length: i32) -> i32 {
            status(match target {
                0 => call_once!(m, write(fd, buffer as _, count as usize)),
                _ => call_once!(
                    m,
                    sendto(fd, buffer as _, count as usize, 0, target as _, length as socklen_t)
                ),
            }) as i32
        }

        fn receiveScattered(m: &mut Mutator, fd: i32, vectors: i64, count: i32) -> i64 {
            status(call_once!(m, readv(fd, vectors as _, count)))
        }

        fn sendGathered(m: &mut Mutator, fd: i32, vectors: i64, count: i32) -> i64 {
            status(call_once!(m, writev(fd, vectors as _, count)))
        }

        fn sendUrgent(m: &mut Mutator, fd: i32, byte: i8) -> i32 {
            status(call_once!(m, send(fd, (&raw const byte).cast(), 1, libc::MSG_OOB))) as i32
        }

        fn discardUrgent(fd: i32) -> bool {
            let (mut byte, mut found) = (0u8, false);
            while matches!(
                call!(recv(fd, (&raw mut byte).cast(), 1, libc::MSG_OOB | libc::MSG_DONTWAIT)),
                Ok(1)
            ) {
                found = true;
            }
            found
        }

        fn replace(from: i32, to: i32) -> i32 {
            let is_standard = to <= libc::STDERR_FILENO;
            status(call!(dup3(from, to, if is_standard { 0 } else { libc::O_CLOEXEC }))) as i32
        }

        /// A kernel may know IPv6 and yet have it turned off on every interface.
        fn hasIpv6(_m: &mut Mutator) -> bool {
            let probe = call!(socket(libc::AF_INET6, libc::SOCK_STREAM | libc::SOCK_CLOEXEC, 0));
            probe.map(close).is_ok() && std::fs::read("/proc/net/if_inet6").is_ok_and(|list| !list.is_empty())
        }
    }
);
