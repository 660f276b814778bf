//! The little that Java's threads, monitors and parking need from the system.

use crate::api::{Exception, Failure, Handle, Mutator, Result, Text, natives};
use crate::process;
use crate::threads::{Event, Unstarted, lock_briefly};
use std::sync::Mutex;
use std::time::{Duration, Instant};

const FOREVER: i64 = i64::MAX;

/// An event is reused but never freed, so signalling a thread that has just ended is harmless.
static SPARE_EVENTS: Mutex<Vec<&'static Event>> = Mutex::new(Vec::new());
static MAIN_EVENT: Event = Event::new();

fn address(event: &'static Event) -> i64 {
    std::ptr::from_ref(event) as i64
}

fn event(address: i64) -> &'static Event {
    // SAFETY: the Java support passes back only what `address` gave it.
    unsafe { &*(address as *const Event) }
}

natives!(
    mod jkiln_vm_Events {
        fn create() -> i64 {
            address(lock_briefly(&SPARE_EVENTS).pop().unwrap_or_else(|| Box::leak(Box::default())))
        }

        fn recycle(address: i64) {
            lock_briefly(&SPARE_EVENTS).push(event(address));
        }

        fn signal(address: i64) {
            event(address).signal();
        }

        fn sleep(m: &mut Mutator, address: i64, nanos: i64) -> i64 {
            let start = (nanos != FOREVER).then(Instant::now);
            m.blocking(|| event(address).wait(start.map(|_| Duration::from_nanos(nanos as u64))));
            start.map_or(FOREVER, |start| nanos - start.elapsed().as_nanos() as i64)
        }

        fn yieldProcessor(m: &mut Mutator) {
            m.blocking(std::thread::yield_now);
        }

        fn pause() {
            std::hint::spin_loop();
        }
    }

    mod jkiln_vm_Threads {
        fn attach(m: &mut Mutator, thread: Handle) -> i64 {
            m.carrier.set_thread(m.object(thread));
            address(&MAIN_EVENT)
        }

        fn spawn(m: &mut Mutator, thread: Handle, stack_size: i64) -> Result<()> {
            let stack_size = u64::try_from(stack_size).ok().filter(|&size| size > 0);
            let thread = Unstarted::new(m, thread, stack_size);
            m.blocking(|| thread.start().map_err(Unstarted::discard)).map_err(|()| {
                let message = "unable to create native thread: possibly out of memory or process/resource limits reached";
                Failure::new(Exception::OutOfMemory, message)
            })
        }

        fn nameCurrent(m: &mut Mutator, name: Handle<Text>) {
            let mut bytes = [0u8; 16];
            for (byte, unit) in bytes[..15].iter_mut().zip(m.characters(name).units()) {
                *byte = if unit < 0x80 { unit as u8 } else { b'?' };
            }
            // SAFETY: the name is terminated, and within the kernel's limit.
            unsafe { libc::prctl(libc::PR_SET_NAME, bytes.as_ptr()) };
        }
    }

    mod java_lang_Shutdown {
        fn halt0(status: i32) {
            process::exit(status)
        }
    }
);
