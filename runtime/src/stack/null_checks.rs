//! Turns an access through null into a call of the method that throws `NullPointerException`.

use super::cpu;
use super::frames::{self, entry_point};
use crate::diagnostics;
use abi::code_map::FAULT_DISTANCE;
use abi::known::EntryPoint;
use abi::memory::NULL_PAGE_SIZE;

/// Call it before Java code runs, and before any thread starts.
pub fn catch_faults() {
    diagnostics::catch(libc::SIGSEGV, on_fault);
    // The parent may have blocked these, as HotSpot does with the second.
    // SAFETY: zero is an empty set.
    unsafe {
        let mut signals: libc::sigset_t = std::mem::zeroed();
        libc::sigaddset(&mut signals, libc::SIGSEGV);
        libc::sigaddset(&mut signals, libc::SIGQUIT);
        libc::sigprocmask(libc::SIG_UNBLOCK, &signals, std::ptr::null_mut());
    }
}

extern "C" fn on_fault(signal: i32, cause: &libc::siginfo_t, context: &mut libc::ucontext_t) {
    let return_address = cpu::interrupted(context).instruction + u64::from(FAULT_DISTANCE);
    // SAFETY: a positive code means that the processor raised it, and then it has an address.
    let is_null = cause.si_code > 0 && (unsafe { cause.si_addr() } as u64) < NULL_PAGE_SIZE;
    if is_null && frames::has_site(return_address) {
        cpu::call_from(context, return_address, entry_point(EntryPoint::NullPointer));
    } else {
        diagnostics::on_crash(signal, cause, context);
    }
}
