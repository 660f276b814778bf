//! Records the profile of an executable that was built with `--pgo-instrument`. The linker drops this from all others.

mod contexts;
mod file;

use crate::api::natives;
use crate::object::Object;
use crate::process;
use crate::threads::Event;
use contexts::{Context, Recording};
use libc::c_int;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};

static RECORDING: LazyLock<Recording> = LazyLock::new(|| {
    process::before_exit(save);
    save_before_signals_kill();
    Recording::new(method_lines().lines().count())
});

static FATAL_SIGNAL: AtomicI32 = AtomicI32::new(0);
static SIGNAL_ARRIVED: Event = Event::new();

natives!(
    mod jkiln_vm_Profile {
        fn enter(method: i32, edges: i32, calls: i32) -> i64 {
            std::ptr::from_ref(RECORDING.enter(method as u32, edges as usize, calls as usize)) as i64
        }

        fn call(context: i64, index: i32, key: i32, receiver: Option<Object>) {
            // SAFETY: it is a result of `enter`, and contexts are never freed.
            let context = unsafe { &*(context as *const Context) };
            context.call(index as usize, key as u32, receiver.map(Object::class));
        }
    }
);

#[cfg(not(test))]
fn method_lines() -> &'static str {
    unsafe extern "C" {
        static jkiln_profiled_methods: libc::c_char;
    }
    // SAFETY: the image writer defines it, as text that ends with a zero.
    unsafe { std::ffi::CStr::from_ptr(&raw const jkiln_profiled_methods) }.to_str().unwrap_or_default()
}

#[cfg(test)]
fn method_lines() -> &'static str {
    ""
}

fn save() {
    file::save(&file::text(method_lines(), &RECORDING));
}

/// A server is stopped by a signal. If the program has shutdown hooks, their handlers replace these.
fn save_before_signals_kill() {
    extern "C" fn note(signal: c_int) {
        FATAL_SIGNAL.store(signal, SeqCst);
        SIGNAL_ARRIVED.signal();
    }
    // Saving allocates, which a handler must not.
    std::thread::spawn(|| {
        while FATAL_SIGNAL.load(SeqCst) == 0 {
            SIGNAL_ARRIVED.wait(None);
        }
        save();
        // SAFETY: these have no preconditions.
        unsafe {
            libc::signal(FATAL_SIGNAL.load(SeqCst), libc::SIG_DFL);
            libc::raise(FATAL_SIGNAL.load(SeqCst));
        }
    });
    for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGTERM] {
        // SAFETY: the handler does only what handlers may.
        unsafe {
            if libc::signal(signal, note as *const () as libc::sighandler_t) == libc::SIG_IGN {
                libc::signal(signal, libc::SIG_IGN);
            }
        }
    }
}
