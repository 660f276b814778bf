//! `WatchService`, on inotify.

use super::OrUnixException;
use super::channels::set_flag;
use crate::api::{Array, Handle, Mutator, Result, natives};
use crate::natives::os::calls::{Errno, call, call_once};

natives!(
    mod sun_nio_fs_LinuxWatchService {
        fn eventSize() -> i32 {
            size_of::<libc::inotify_event>() as i32
        }

        fn inotifyInit(_m: &mut Mutator) -> Result<i32> {
            call!(inotify_init1(libc::IN_CLOEXEC)).or_throw()
        }

        fn inotifyAddWatch(m: &mut Mutator, fd: i32, path: i64, events: i32) -> Result<i32> {
            call!(m, inotify_add_watch(fd, path as _, events as u32)).or_throw()
        }

        fn inotifyRmWatch(m: &mut Mutator, fd: i32, watch: i32) -> Result<()> {
            call!(m, inotify_rm_watch(fd, watch)).done()
        }

        fn configureBlocking(_m: &mut Mutator, fd: i32, blocking: bool) -> Result<()> {
            set_flag(fd, libc::O_NONBLOCK, !blocking).done()
        }

        fn socketpair(m: &mut Mutator, into: Handle<Array<i32>>) -> Result<()> {
            let mut ends = [0; 2];
            call!(socketpair(libc::AF_UNIX, libc::SOCK_STREAM | libc::SOCK_CLOEXEC, 0, ends.as_mut_ptr()))
                .done()?;
            m.slice_mut(into).copy_from_slice(&ends);
            Ok(())
        }

        /// How many of the two can be read: none if a signal comes first.
        fn poll(m: &mut Mutator, first: i32, second: i32) -> Result<i32> {
            let mut requests =
                [first, second].map(|fd| libc::pollfd { fd, events: libc::POLLIN, revents: 0 });
            match call_once!(m, poll(requests.as_mut_ptr(), 2, -1)) {
                Err(Errno::INTERRUPTED) => Ok(0),
                result => result.or_throw(),
            }
        }
    }
);
