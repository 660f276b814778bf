//! Signals. A handler only notes the number; a Java thread dispatches it.

use crate::api::{Handle, Mutator, Text, natives};
use crate::threads::Event;
use libc::c_int;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

/// How `Signal.handle0` numbers its handlers, after the system's default and ignoring.
const JAVA_HANDLER: i64 = 2;
const REFUSED: i64 = -1;

/// In the order of their numbers on Linux, from 1.
const NAMES: &str = "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP \
                     TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS";

static UNDISPATCHED: [AtomicU32; 32] = [const { AtomicU32::new(0) }; 32];
static ARRIVED: Event = Event::new();

extern "C" fn note(signal: c_int) {
    if let Some(count) = UNDISPATCHED.get(signal as usize) {
        count.fetch_add(1, SeqCst);
        ARRIVED.signal();
    }
}

/// Returns the previous disposition.
fn exchange(signal: c_int, new: Option<libc::sighandler_t>) -> Option<libc::sighandler_t> {
    // SAFETY: zero is a valid action, and a handler is `note` or one that was installed before.
    unsafe {
        let (mut action, mut old): (libc::sigaction, libc::sigaction) = std::mem::zeroed();
        action.sa_sigaction = new.unwrap_or_default();
        action.sa_flags = libc::SA_RESTART;
        let action = if new.is_some() { &raw const action } else { std::ptr::null() };
        (libc::sigaction(signal, action, &mut old) == 0).then_some(old.sa_sigaction)
    }
}

natives!(
    mod jdk_internal_misc_Signal {
        fn findSignal0(m: &mut Mutator, name: Handle<Text>) -> i32 {
            let name = m.string(name);
            NAMES.split(' ').position(|known| known == name).map_or(-1, |index| index as i32 + 1)
        }

        fn raise0(signal: i32) {
            // SAFETY: it has no preconditions.
            unsafe { libc::raise(signal) };
        }
    }

    mod jkiln_vm_SignalDispatcher {
        fn install(signal: i32, handler: i64) -> i64 {
            let java = note as *const () as libc::sighandler_t;
            match signal {
                libc::SIGFPE | libc::SIGILL | libc::SIGSEGV | libc::SIGQUIT => REFUSED,
                // Such as under `nohup`.
                libc::SIGHUP | libc::SIGINT | libc::SIGTERM
                    if exchange(signal, None) == Some(libc::SIG_IGN) =>
                {
                    libc::SIG_IGN as i64
                }
                _ => exchange(signal, Some(if handler == JAVA_HANDLER { java } else { handler as usize }))
                    .map_or(REFUSED, |old| if old == java { JAVA_HANDLER } else { old as i64 }),
            }
        }

        fn awaitSignal(m: &mut Mutator) -> i32 {
            let take =
                |count: &AtomicU32| count.fetch_update(SeqCst, SeqCst, |count| count.checked_sub(1)).is_ok();
            m.blocking(|| {
                loop {
                    match UNDISPATCHED.iter().position(take) {
                        Some(signal) => return signal as i32,
                        None => ARRIVED.wait(None),
                    }
                }
            })
        }
    }
);
