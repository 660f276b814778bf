//! The report of a fatal signal, with the Java frames of the thread that got it.

use super::threads::Inspector;
use super::{Output, thread_dump};
use crate::stack::{self, Frame, Frames, Interrupted};
use crate::threads::Carrier;

/// HotSpot's limit for a stack trace.
const MOST_FRAMES: usize = 1024;

/// Ends the process with the same signal, once the handler returns. The script for gdb stops here.
#[unsafe(export_name = "jkiln_crash")]
pub extern "C" fn on_crash(signal: i32, cause: &libc::siginfo_t, context: &mut libc::ucontext_t) {
    // SAFETY: it only restores the default. The signal is blocked until the handler returns.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
    let (interrupted, mut buffer) = (Interrupted::new(context), [0; 1024]);
    let out = &mut Output::new(libc::STDERR_FILENO, &mut buffer);
    out.text("A fatal error has been detected: SIG");
    out.text(match signal {
        libc::SIGSEGV => "SEGV",
        libc::SIGBUS => "BUS",
        libc::SIGILL => "ILL",
        libc::SIGFPE => "FPE",
        _ => "ABRT",
    });
    // SAFETY: a positive code means that the processor raised it, and then it has an address.
    let address = if cause.si_code > 0 { (unsafe { cause.si_addr() }) as u64 } else { 0 };
    let code = stack::code_address(Default::default());
    out.format(" at pc=&, address=&, with generated code at &\n", &[interrupted.instruction, address, code]);
    // The damage may keep the rest from being written.
    out.flush();

    let Some(carrier) = Carrier::current() else { return };
    let inspector = &Inspector::new();
    out.text("Current thread: ");
    thread_dump::name(out, inspector, carrier);
    let mut show = |label, frames: &mut dyn Iterator<Item = Frame>| {
        out.text(label);
        stack::visit_source_frames(frames, &mut |frame| thread_dump::frame(out, inspector, frame));
        out.flush();
    };
    if let Some(site) = interrupted.next_site() {
        // Stands for a frame pointer's link, so that the frame can be read like any other.
        let link = [0u64; 2];
        // SAFETY: the walk ends at this first frame.
        let mut frame = unsafe { Frames::from_anchor(link.as_ptr() as u64, site) }.take(1);
        show("\nThe failed code is near:\n", &mut frame);
    }
    let callers = interrupted.callers().unwrap_or_else(|| carrier.frames());
    show("\nJava frames:\n", &mut carrier.frames_beyond(callers).take(MOST_FRAMES));
}
