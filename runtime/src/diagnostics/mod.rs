//! What an executable says when things go wrong. Every executable has all of it, so it is written for size.
//!
//! The reports run inside signal handlers, or with the heap full. So they allocate nothing and run no Java code.

mod crash;
mod fields;
mod heap_dump;
mod out_of_memory;
mod output;
mod thread_dump;
pub mod threads;

pub use crash::on_crash;
pub use heap_dump::dump_heap;
pub use out_of_memory::on_out_of_memory;
pub use output::Output;
pub use thread_dump::dump_threads;

type Handler = extern "C" fn(i32, &libc::siginfo_t, &mut libc::ucontext_t);

/// Call it on the main thread, once that has its carrier.
pub fn install() {
    for signal in [libc::SIGILL, libc::SIGABRT, libc::SIGBUS, libc::SIGFPE] {
        catch(signal, on_crash);
    }
    catch(libc::SIGQUIT, thread_dump::on_quit);
}

#[inline(never)]
pub fn catch(signal: i32, handler: Handler) {
    // SAFETY: zero is valid for the record, and the handler has the signature that the flag announces.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        (action.sa_sigaction, action.sa_flags) = (handler as usize, libc::SA_SIGINFO | libc::SA_RESTART);
        libc::sigaction(signal, &action, std::ptr::null_mut());
    }
}
