//! The options that act on the first `OutOfMemoryError` of the heap.

use super::{Output, dump_heap};
use crate::api::{Exception, Failure, describe_errno};
use crate::heap::{self, Heap};
use crate::process;
use crate::threads::Carrier;
use std::ffi::CStr;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// HotSpot's.
const EXIT_STATUS: i32 = 3;

static HAS_HAPPENED: AtomicBool = AtomicBool::new(false);

/// Returns the failure to throw, unless an option ends the process. This is a safepoint.
#[cold]
pub fn on_out_of_memory(carrier: &Carrier, message: &'static str) -> Failure {
    // Other threads that find the heap full wait here, so that none ends the process during the dump.
    let mut heap = heap::lock(carrier);
    if !HAS_HAPPENED.swap(true, Relaxed) {
        let mut buffer = [0; 256];
        let out = &mut Output::new(libc::STDOUT_FILENO, &mut buffer);
        if announce(out, "HeapDumpOnOutOfMemoryError", "", message) {
            dump(out, &mut heap, carrier);
        }
        if announce(out, "CrashOnOutOfMemoryError", "Aborting due to ", message) {
            std::process::abort();
        }
        if announce(out, "ExitOnOutOfMemoryError", "Terminating due to ", message) {
            process::exit(EXIT_STATUS);
        }
    }
    Failure::new(Exception::OutOfMemory, message)
}

/// Returns whether the option is on.
#[inline(never)]
fn announce(out: &mut Output, option: &str, prefix: &str, message: &str) -> bool {
    let is_enabled = process::options().is_enabled(option);
    if is_enabled {
        out.texts(&[prefix, "java.lang.OutOfMemoryError: ", message, "\n"]);
        out.flush();
    }
    is_enabled
}

fn dump(out: &mut Output, heap: &mut Heap, carrier: &Carrier) {
    // One that fills this is too long for the system as well.
    let mut buffer = [0; 2 * libc::PATH_MAX as usize];
    let path = path(process::options().value("HeapDumpPath").unwrap_or_default(), &mut buffer);
    out.text("Dumping heap to ");
    out.bytes(path.to_bytes());
    out.text(" ...\n");
    out.flush();
    let start = process::uptime_micros();
    match dump_heap(heap, carrier, path) {
        Ok(size) => {
            let millis = (process::uptime_micros() - start) / 1000;
            out.format("Heap dump file created [# bytes in ^ secs]\n", &[size, millis]);
        }
        Err(errno) => {
            out.text("Unable to create ");
            out.bytes(path.to_bytes());
            out.texts(&[": ", &describe_errno(errno), "\n"]);
        }
    }
}

/// `option` is empty, a folder or a file, and `%p` in it stands for the process's id.
fn path<'b>(option: &str, buffer: &'b mut [u8]) -> &'b CStr {
    let id = &[std::process::id().into()];
    let mut path = Output::new(-1, buffer);
    let mut rest = option.as_bytes();
    while let [first, after @ ..] = rest {
        rest = match (first, after) {
            (b'%', [b'p', after @ ..]) => {
                path.format("#", id);
                after
            }
            _ => {
                path.byte(*first);
                after
            }
        };
    }
    let length = path.position() as usize;
    path.text(if option.is_empty() || option.ends_with('/') { "" } else { "/" });
    // SAFETY: it is terminated.
    let exists = |path: &CStr| unsafe { libc::access(path.as_ptr(), libc::F_OK) } == 0;
    let is_folder = option.is_empty() || CStr::from_bytes_until_nul(path.buffer).is_ok_and(exists);
    path.format("java_pid#.hprof", id);
    drop(path);
    if !is_folder && let Some(end) = buffer.get_mut(length) {
        *end = 0;
    }
    CStr::from_bytes_until_nul(buffer).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_path_may_be_a_folder_or_a_file() {
        for (option, expected) in [
            ("", "java_pid%p.hprof"),
            (".", "./java_pid%p.hprof"),
            ("/", "/java_pid%p.hprof"),
            ("a%%p.%", "a%%p.%"),
        ] {
            let expected = expected.replace("%p", &std::process::id().to_string());
            assert_eq!(super::path(option, &mut [0; 99]).to_str(), Ok(&*expected));
        }
    }
}
