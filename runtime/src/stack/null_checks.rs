//! Turns an access through null into a call of the method that throws `NullPointerException`.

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
    let (rip, rsp) = (libc::REG_RIP as usize, libc::REG_RSP as usize);
    let registers = &mut context.uc_mcontext.gregs;
    let return_address = registers[rip] as u64 + u64::from(FAULT_DISTANCE);
    // SAFETY: a positive code means that the processor raised it, and then it has an address.
    let is_null = cause.si_code > 0 && (unsafe { cause.si_addr() } as u64) < NULL_PAGE_SIZE;
    if is_null && frames::has_site(return_address) {
        registers[rsp] -= 8;
        // SAFETY: that word is on the thread's stack, in the red zone that the signal's frame leaves free.
        unsafe { *(registers[rsp] as *mut u64) = return_address };
        registers[rip] = entry_point(EntryPoint::NullPointer) as i64;
    } else {
        diagnostics::on_crash(signal, cause, context);
    }
}
