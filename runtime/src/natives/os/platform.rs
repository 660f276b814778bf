//! The process's arguments, environment and processors.

use super::calls::{Record, call, call_once};
use super::encoding::{new_optional_text, new_texts, text_bytes};
use crate::api::{Bytes, Exception, Failure, Handle, KnownClass, Mutator, Objects, Result, Text, natives};
use crate::process::{self, count_processors};
use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::os::unix::ffi::OsStrExt;

pub fn descriptor_limit() -> libc::rlimit {
    let mut limit = libc::rlimit::blank();
    // It fails only for an unknown resource.
    let _ = call_once!(getrlimit(libc::RLIMIT_NOFILE, &mut limit));
    limit
}

natives!(
    mod jkiln_vm_Platform {
        /// As in HotSpot, the program may open as many files as the system allows, and a file that grows beyond
        /// `ulimit -f` is an `IOException`.
        fn start() {
            let _ = call_once!(signal(libc::SIGXFSZ, libc::SIG_IGN));
            let limit = descriptor_limit();
            if limit.rlim_cur < limit.rlim_max {
                // The old limit stays if this fails.
                let _ = call_once!(setrlimit(
                    libc::RLIMIT_NOFILE,
                    &libc::rlimit { rlim_cur: limit.rlim_max, ..limit }
                ));
            }
        }

        fn arguments(m: &mut Mutator) -> Result<Handle<Objects<Text>>> {
            new_texts(m, process::program_arguments())
        }

        fn environmentVariable(m: &mut Mutator, name: Handle<Text>) -> Result<Option<Handle<Text>>> {
            let name = text_bytes(m, name);
            let value = if name.contains(&b'=') { None } else { std::env::var_os(OsStr::from_bytes(&name)) };
            new_optional_text(m, value.as_deref().map(OsStr::as_bytes))
        }

        fn randomBits(m: &mut Mutator) -> Result<i64> {
            let mut bytes = [0; size_of::<i64>()];
            // A sandbox may forbid the system call.
            if call!(m, getrandom(bytes.as_mut_ptr().cast(), bytes.len(), 0)).is_err() {
                m.blocking(|| File::open("/dev/urandom")?.read_exact(&mut bytes))
                    .map_err(|_| Failure::new(Exception::Internal, "the kernel gives no random numbers"))?;
            }
            Ok(i64::from_ne_bytes(bytes))
        }

        fn countProcessors(m: &mut Mutator) -> i32 {
            m.blocking(count_processors) as i32
        }
    }

    mod java_lang_ProcessEnvironment {
        /// Names and values, alternating.
        fn environ(m: &mut Mutator) -> Result<Handle<Objects<Bytes>>> {
            let words: Vec<_> = std::env::vars_os().flat_map(|(name, value)| [name, value]).collect();
            m.new_objects(KnownClass::ByteArrayArray, words, |m, word| m.new_bytes(word.as_bytes()))
        }
    }
);
