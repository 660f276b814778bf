//! The options that act on the first `OutOfMemoryError` of the heap.

use super::{Output, dump_heap};
use crate::api::{Exception, Failure, describe_errno};
use crate::threads::Carrier;
use crate::{heap, process};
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
        let (options, mut buffer) = (process::options(), [0; 256]);
        let out = &mut Output::new(libc::STDOUT_FILENO, &mut buffer);
        let announce = |out: &mut Output, prefix| {
            for part in [prefix, "java.lang.OutOfMemoryError: ", message, "\n"] {
                out.text(part);
            }
        };
        if options.is_enabled("HeapDumpOnOutOfMemoryError") {
            announce(out, "");
            let path = dump_path(options.value("HeapDumpPath").unwrap_or_default());
            out.text("Dumping heap to ");
            out.bytes(&path);
            out.text(" ...\n");
            out.flush();
            let start = process::uptime_micros();
            match dump_heap(&mut heap, carrier, &path) {
                Ok(size) => out.format(
                    "Heap dump file created [# bytes in ^ secs]\n",
                    &[size, (process::uptime_micros() - start) / 1000],
                ),
                Err(errno) => {
                    for part in [b"Unable to create ", &*path, b": ", describe_errno(errno).as_bytes(), b"\n"]
                    {
                        out.bytes(part);
                    }
                }
            }
        }
        if options.is_enabled("CrashOnOutOfMemoryError") {
            announce(out, "Aborting due to ");
            out.flush();
            std::process::abort();
        }
        if options.is_enabled("ExitOnOutOfMemoryError") {
            announce(out, "Terminating due to ");
            out.flush();
            process::exit(EXIT_STATUS);
        }
    }
    Failure::new(Exception::OutOfMemory, message)
}

/// `option` is empty, a folder or a file, and `%p` in it stands for the process's id.
fn dump_path(option: &str) -> Vec<u8> {
    let id = std::process::id().to_string();
    let expand = |mut rest: &[u8]| {
        let mut path = Vec::new();
        while !rest.is_empty() {
            let (part, length) = if rest.starts_with(b"%p") { (id.as_bytes(), 2) } else { (&rest[..1], 1) };
            path.extend_from_slice(part);
            rest = &rest[length..];
        }
        path
    };
    let path = expand(option.as_bytes());
    // SAFETY: the text is terminated.
    let is_folder = || unsafe { libc::access([&path[..], b"/\0"].concat().as_ptr().cast(), libc::F_OK) } == 0;
    let separator: &[u8] = match path.last() {
        Some(_) if !is_folder() => return path,
        None | Some(b'/') => b"",
        Some(_) => b"/",
    };
    [&path, separator, &expand(b"java_pid%p.hprof")].concat()
}
