//! The executable's `main`.

use crate::threads::{self, Carrier};
use crate::{diagnostics, heap, process, stack};
use abi::header::Header;
use abi::known::EntryPoint;
use abi::memory::IMAGE_BASE;
use abi::platform::Linkage;
use std::ffi::{c_char, c_int};

/// How much of the process's own stack Java uses at most, for that may be unlimited.
const MAIN_STACK: u64 = 8 << 20;
/// With less than HotSpot's default left, the main thread gets a stack of its own.
const SMALLEST_MAIN_STACK: u64 = 1 << 20;

#[cfg(not(test))]
#[unsafe(no_mangle)]
extern "C" fn main(_count: c_int, arguments: *mut *const c_char) -> c_int {
    unsafe extern "C" {
        static jkiln_code: u8;
        static jkiln_image: Header;
    }
    // SAFETY: these are the image writer's symbols, and the C runtime's arguments.
    unsafe { start(&raw const jkiln_code, &raw const jkiln_image, arguments) }
}

/// # Safety
/// It runs once, with the generated code, its page-aligned image and a null-terminated argument vector.
#[cfg_attr(test, expect(dead_code, reason = "a test executable has no image to start"))]
unsafe fn start(code: *const u8, image: *const Header, arguments: *mut *const c_char) -> c_int {
    // SAFETY: the caller's promise.
    let level = unsafe { (*image).cpu_level };
    if !level.is_supported() {
        process::fail(&[
            "this program needs a processor with the instructions of ",
            level.name(),
            "; run it on a newer one, or build it with -march=compatibility",
        ]);
    }
    process::note_level(level);
    process::begin(arguments);
    if process::options().properties.iter().any(|(name, _)| name == b"com.sun.management.jmxremote.port") {
        process::report(&["Error: remote JMX is not supported in a jkiln executable; its port stays closed"]);
    }
    stack::set_code(code as u64);
    // SAFETY: the image moves into a range that was just reserved for it, and nothing refers to its old place.
    // Nothing writes the hubs and tables that follow its objects.
    let is_mapped = unsafe {
        let (size, objects) = ((*image).size as usize, (*image).ordinary_objects);
        let metadata = u64::from(objects.start.0 + objects.length).next_multiple_of(abi::memory::PAGE_SIZE);
        let flags = libc::MREMAP_MAYMOVE | libc::MREMAP_FIXED;
        heap::map(size as u64)
            && libc::mremap(image as *mut _, size, size, flags, IMAGE_BASE) != libc::MAP_FAILED
            && libc::mprotect(metadata as *mut _, size - (metadata - IMAGE_BASE) as usize, libc::PROT_READ)
                == 0
    };
    if !is_mapped {
        let cause = crate::api::describe_errno(crate::api::errno());
        process::fail(&["cannot map the heap (", &cause, "); raise the limit of `ulimit -v`"]);
    }
    // SAFETY: it installs no handler. A write to a closed pipe then fails with an IOException.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };

    if crate::image::header().linkage == Linkage::Static {
        use_built_in_name_services();
    }

    let carrier = Carrier::new();
    // SAFETY: this function never returns, so the carrier lasts as long as the process.
    let carrier: &'static Carrier = unsafe { &*std::ptr::from_ref(&carrier) };
    threads::register(carrier, None);
    carrier.become_current(0);
    diagnostics::install();
    stack::catch_faults();
    let (bottom, top) = main_stack();
    stack::run_java(carrier, EntryPoint::Main, bottom, top);
    process::exit(0)
}

/// The others are libraries of the system's own glibc, which a static executable cannot safely load.
fn use_built_in_name_services() {
    unsafe extern "C" {
        fn __nss_configure_lookup(database: *const c_char, sources: *const c_char) -> c_int;
    }
    for (database, sources) in [(c"passwd", c"files"), (c"group", c"files"), (c"hosts", c"files dns")] {
        // SAFETY: both end with a zero, and no other thread exists.
        unsafe { __nss_configure_lookup(database.as_ptr(), sources.as_ptr()) };
    }
}

/// The bottom of the main thread's stack, and its top unless it is the current one.
fn main_stack() -> (u64, Option<u64>) {
    let wanted = process::options().stack_size;
    if wanted.is_none() {
        // The limit counts from the stack's top, where the kernel puts the executable's path.
        // SAFETY: it has no preconditions.
        let top = unsafe { libc::getauxval(libc::AT_EXECFN) } + 2 * libc::PATH_MAX as u64;
        let bottom = top.saturating_sub(process::resource_limit(libc::RLIMIT_STACK).min(MAIN_STACK));
        if (bottom + SMALLEST_MAIN_STACK..top).contains(&stack::pointer()) {
            return (bottom, None);
        }
    }
    let size = stack::size_for(wanted.unwrap_or(SMALLEST_MAIN_STACK));
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE | libc::MAP_STACK;
    // SAFETY: the mapping is new, and its lowest page becomes a guard.
    unsafe {
        let bottom =
            libc::mmap(std::ptr::null_mut(), size as usize, libc::PROT_READ | libc::PROT_WRITE, flags, -1, 0);
        if bottom == libc::MAP_FAILED {
            process::fail(&["cannot map the main thread's stack; lower -Xss in JAVA_TOOL_OPTIONS"]);
        }
        libc::mprotect(bottom, 1, libc::PROT_NONE);
        (bottom as u64, Some(bottom as u64 + size))
    }
}
