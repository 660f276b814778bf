//! Waking a thread that is blocked on a channel which another thread closes.

use crate::api::{Handle, Mutator, Result, natives};
use crate::natives::os::calls::{Errno, Record, call, call_once};
use crate::natives::os::descriptors::{self, CLOSED, number};
use std::sync::Once;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// Made ahead, since a process that has run out of descriptors must still be able to close a socket.
static DEAD_SOCKET: AtomicI32 = AtomicI32::new(CLOSED);

fn wake_signal() -> i32 {
    static HANDLER: Once = Once::new();
    extern "C" fn ignore(_: i32) {}
    let signal = libc::SIGRTMAX() - 2;
    HANDLER.call_once(|| {
        // Without SA_RESTART, the blocked call fails with EINTR.
        let action =
            libc::sigaction { sa_sigaction: ignore as *const () as usize, ..libc::sigaction::blank() };
        // It fails only for an unknown signal.
        let _ = call_once!(sigaction(signal, &action, std::ptr::null_mut()));
    });
    signal
}

natives!(
    mod sun_nio_ch_NativeThread {
        fn init() {}

        fn supportPendingSignals0() -> bool {
            false
        }

        fn current0() -> i64 {
            // SAFETY: it has no preconditions.
            unsafe { libc::pthread_self() as i64 }
        }

        fn signal0(m: &mut Mutator, thread: i64) -> Result<()> {
            let signal = wake_signal();
            match call_once!(m, pthread_kill(thread as _, signal))? {
                0 => Ok(()),
                errno => Err(Errno(errno).into()),
            }
        }
    }

    mod sun_nio_ch_UnixDispatcher {
        fn init(m: &mut Mutator) -> Result<()> {
            let mut ends = [CLOSED; 2];
            call!(socketpair(libc::AF_UNIX, libc::SOCK_STREAM | libc::SOCK_CLOEXEC, 0, ends.as_mut_ptr()))?;
            DEAD_SOCKET.store(ends[0], Relaxed);
            Ok(descriptors::close(m, ends[1])?)
        }

        fn close0(m: &mut Mutator, file: Handle) -> Result<()> {
            Ok(match number(m, file) {
                CLOSED => Ok(()),
                fd => descriptors::close(m, fd),
            }?)
        }

        /// Puts a dead socket in the file's place, so that its number is not reused while a thread may still
        /// use it.
        fn preClose0(m: &mut Mutator, file: Handle) -> Result<()> {
            let fd = number(m, file);
            Ok(call!(m, dup3(DEAD_SOCKET.load(Relaxed), fd, libc::O_CLOEXEC)).map(drop)?)
        }
    }
);
