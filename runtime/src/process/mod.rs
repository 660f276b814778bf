//! What the process was started with, and what it may use.

pub mod cgroup;
mod limits;
mod options;
mod processors;

pub use abi::options::parse_size;
pub(crate) use limits::{heap_limit, resource_limit};
pub use options::Options;
#[cfg(target_arch = "x86_64")]
pub(crate) use processors::has_x86_v3;
pub(crate) use processors::{count_processors, note_level};
use std::ffi::{CStr, c_char};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicPtr, AtomicU64, Ordering::Relaxed};

static ARGUMENTS: AtomicPtr<*const c_char> = AtomicPtr::new(std::ptr::null_mut());
static START: AtomicU64 = AtomicU64::new(0);
static BEFORE_EXIT: OnceLock<fn()> = OnceLock::new();

pub(crate) fn begin(arguments: *mut *const c_char) {
    ARGUMENTS.store(arguments, Relaxed);
    START.store(uptime_micros(), Relaxed);
}

pub(crate) fn uptime_micros() -> u64 {
    read_clock(libc::CLOCK_MONOTONIC).unwrap_or(0) / 1000 - START.load(Relaxed)
}

/// In nanoseconds.
#[inline(never)]
pub(crate) fn read_clock(clock: libc::clockid_t) -> Option<u64> {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the pointer is valid.
    (unsafe { libc::clock_gettime(clock, &mut time) } == 0)
        .then(|| (time.tv_sec * 1_000_000_000 + time.tv_nsec) as u64)
}

/// The command line, starting with the program's own name.
pub fn arguments() -> impl ExactSizeIterator<Item = &'static [u8]> {
    let vector = ARGUMENTS.load(Relaxed);
    // SAFETY: the vector is `main`'s, which ends with a null, and whose strings last as long as the process.
    unsafe {
        let count = (0..).take_while(|&index| !vector.is_null() && !(*vector.add(index)).is_null()).count();
        (0..count).map(move |index| CStr::from_ptr(*vector.add(index)).to_bytes())
    }
}

/// The arguments for `main`.
pub fn program_arguments() -> impl ExactSizeIterator<Item = &'static [u8]> {
    let taken = &options().taken_arguments;
    let kept = arguments().enumerate().skip(1).filter(|(position, _)| taken.binary_search(position).is_err());
    kept.map(|(_, argument)| argument).collect::<Vec<_>>().into_iter()
}

#[cfg(not(test))]
fn built_in_options() -> &'static [u8] {
    unsafe extern "C" {
        static jkiln_options: c_char;
    }
    // SAFETY: the image writer defines it, as text that ends with a zero.
    unsafe { CStr::from_ptr(&raw const jkiln_options).to_bytes() }
}

#[cfg(test)]
fn built_in_options() -> &'static [u8] {
    b""
}

/// Bad options end the process, as they stop a JVM from starting.
pub fn options() -> &'static Options {
    static OPTIONS: OnceLock<Options> = OnceLock::new();
    OPTIONS.get_or_init(|| {
        let text = std::env::var_os("JAVA_TOOL_OPTIONS").unwrap_or_default();
        Options::parse(built_in_options(), text.as_encoded_bytes(), arguments())
            .unwrap_or_else(|problem| fail(&[&problem]))
    })
}

/// The options as they were given, from all their sources.
pub fn option_words() -> Vec<Vec<u8>> {
    let variable = std::env::var_os("JAVA_TOOL_OPTIONS").unwrap_or_default();
    let listed = [built_in_options(), variable.as_encoded_bytes()]
        .map(|text| options::split(text).unwrap_or_default());
    let taken = arguments().enumerate().filter(|(position, _)| options().taken_arguments.contains(position));
    listed.into_iter().flatten().chain(taken.map(|(_, word)| word.to_vec())).collect()
}

/// Writes one line to standard error.
pub(crate) fn report(parts: &[&str]) {
    let line = parts.concat() + "\n";
    // SAFETY: the length is the line's.
    unsafe { libc::write(libc::STDERR_FILENO, line.as_ptr().cast(), line.len()) };
}

/// Ends a process that cannot go on.
#[cold]
pub(crate) fn fail(parts: &[&str]) -> ! {
    report(&["Error: ", &parts.concat()]);
    exit(1)
}

/// There is room for one such action.
pub(crate) fn before_exit(action: fn()) {
    BEFORE_EXIT.get_or_init(|| action);
}

/// Skips libc's exit handlers: nothing here registers one, and other threads may still be running.
pub(crate) fn exit(status: i32) -> ! {
    BEFORE_EXIT.get().inspect(|action| action());
    // SAFETY: it has no preconditions.
    unsafe { libc::_exit(status) }
}

/// The system's own, which divides [`abi::memory::PAGE_SIZE`].
pub fn page_size() -> u64 {
    // SAFETY: it has no preconditions.
    unsafe { libc::getauxval(libc::AT_PAGESZ) }
}
