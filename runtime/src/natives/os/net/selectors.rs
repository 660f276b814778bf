//! `epoll`, and the counters that wake it.

use crate::api::{Mutator, Result, natives};
use crate::natives::os::calls::{Errno, call, call_once};
use crate::natives::os::nio::io_status;
use std::mem::offset_of;

natives!(
    mod sun_nio_ch_EPoll {
        fn eventSize() -> i32 {
            size_of::<libc::epoll_event>() as i32
        }

        fn eventsOffset() -> i32 {
            offset_of!(libc::epoll_event, events) as i32
        }

        fn dataOffset() -> i32 {
            offset_of!(libc::epoll_event, u64) as i32
        }

        fn create(_m: &mut Mutator) -> Result<i32> {
            Ok(call!(epoll_create1(libc::EPOLL_CLOEXEC))?)
        }

        /// Zero, or `errno`.
        fn ctl(selector: i32, operation: i32, fd: i32, events: i32) -> i32 {
            let mut event = libc::epoll_event { events: events as u32, u64: fd as u64 };
            call!(epoll_ctl(selector, operation, fd, &raw mut event)).unwrap_or_else(|Errno(errno)| errno)
        }

        fn wait(
            m: &mut Mutator,
            selector: i32,
            events: i64,
            capacity: i32,
            milliseconds: i32,
        ) -> Result<i32> {
            let count = call_once!(m, epoll_wait(selector, events as _, capacity, milliseconds));
            Ok(io_status(count.map(|count| count as isize))? as i32)
        }
    }

    mod sun_nio_ch_EventFD {
        fn eventfd0(_m: &mut Mutator) -> Result<i32> {
            Ok(call!(eventfd(0, libc::EFD_CLOEXEC))?)
        }

        fn set0(m: &mut Mutator, fd: i32) -> Result<i32> {
            let one = 1u64;
            Ok(io_status(call!(m, write(fd, (&raw const one).cast(), size_of::<u64>())))? as i32)
        }
    }
);
