//! Starting and ending threads.

use super::{Carrier, safepoint};
use crate::api::{Handle, Mutator};
use crate::{process, stack};
use abi::known::EntryPoint;
use std::ffi::c_void;
use std::mem::MaybeUninit;

/// Address space only: a page costs memory once it is touched.
const DEFAULT_STACK: u64 = 4 << 20;
/// What libc takes from the top of a thread's stack, for its own variables.
const LIBC_SHARE: u64 = 32 << 10;

/// A carrier whose `Thread` object is a root already, but that has no thread of the system's yet.
pub struct Unstarted(Box<Launch>);

struct Launch {
    carrier: &'static Carrier,
    stack_size: u64,
}

impl Unstarted {
    pub fn new(parent: &mut Mutator, thread: Handle, stack_size: Option<u64>) -> Unstarted {
        let carrier = &*Box::leak(Box::new(Carrier::new()));
        safepoint::register(carrier, Some(parent.carrier));
        carrier.set_thread(parent.object(thread));
        let stack_size =
            stack::size_for(stack_size.or(process::options().stack_size).unwrap_or(DEFAULT_STACK));
        Unstarted(Box::new(Launch { carrier, stack_size }))
    }

    /// Runs [`EntryPoint::Thread`] on a new thread, unless the system refuses one.
    pub fn start(self) -> Result<(), Unstarted> {
        let size = self.0.stack_size.saturating_add(LIBC_SHARE) as usize;
        let launch = Box::into_raw(self.0);
        if start_detached(size, run, launch.cast()) {
            return Ok(());
        }
        // SAFETY: the thread that would own the box does not exist.
        Err(Unstarted(unsafe { Box::from_raw(launch) }))
    }

    /// The calling thread must not be running.
    pub fn discard(self) {
        safepoint::unregister(self.0.carrier);
        // SAFETY: `new` leaked the box, and the list held the only other reference.
        drop(unsafe { Box::from_raw(std::ptr::from_ref(self.0.carrier).cast_mut()) });
    }
}

/// Returns false if the system refuses another thread.
#[inline(never)]
pub fn start_detached(
    stack_size: usize,
    body: extern "C" fn(*mut c_void) -> *mut c_void,
    argument: *mut c_void,
) -> bool {
    let (mut attributes, mut id) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    // SAFETY: the attributes are initialized first.
    unsafe {
        libc::pthread_attr_init(attributes.as_mut_ptr());
        libc::pthread_attr_setdetachstate(attributes.as_mut_ptr(), libc::PTHREAD_CREATE_DETACHED);
        libc::pthread_attr_setstacksize(attributes.as_mut_ptr(), stack_size);
        let error = libc::pthread_create(id.as_mut_ptr(), attributes.as_ptr(), body, argument);
        libc::pthread_attr_destroy(attributes.as_mut_ptr());
        error == 0
    }
}

extern "C" fn run(launch: *mut c_void) -> *mut c_void {
    // SAFETY: `start` passes its box.
    let launch = unsafe { Box::from_raw(launch.cast::<Launch>()) };
    let top = stack::pointer();
    // SAFETY: it has no preconditions.
    launch.carrier.become_current(unsafe { libc::syscall(libc::SYS_gettid) } as i32);
    stack::run_java(launch.carrier, EntryPoint::Thread, top - launch.stack_size, None);
    Carrier::forget_current();
    Unstarted(launch).discard();
    std::ptr::null_mut()
}
