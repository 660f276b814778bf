//! The process's arguments, environment and processors.

use super::calls::{Record, call, call_once};
use super::encoding::{new_optional_text, new_texts, text_bytes};
use crate::api::{Bytes, Exception, Failure, Handle, KnownClass, Mutator, Objects, Result, Text, natives};
use crate::process::{self, cgroup};
use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::os::unix::ffi::OsStrExt;

/// Room for 8192 processors, the most that Linux supports.
const AFFINITY_WORDS: usize = 128;

pub fn descriptor_limit() -> libc::rlimit {
    let mut limit = libc::rlimit::blank();
    // It fails only for an unknown resource.
    let _ = call_once!(getrlimit(libc::RLIMIT_NOFILE, &mut limit));
    limit
}

fn allowed_processors() -> u32 {
    let mut mask = [0u64; AFFINITY_WORDS];
    match call_once!(sched_getaffinity(0, size_of_val(&mask), mask.as_mut_ptr().cast())) {
        Ok(_) => mask.iter().map(|word| word.count_ones()).sum(),
        Err(_) => 1,
    }
}

/// Version 2 of control groups has the period after the quota, and version 1 has it in a file of its own.
fn quota_in_processors(quota: &str, legacy_period: Option<&str>) -> Option<u32> {
    let (quota, period) = quota.split_once(' ').or(legacy_period.map(|period| (quota, period)))?;
    let (quota, period) =
        (quota.parse::<u64>().ok()?, period.parse::<u64>().ok().filter(|&period| period > 0)?);
    u32::try_from(quota.div_ceil(period)).ok()
}

fn count_processors() -> u32 {
    let requested = process::options().value("ActiveProcessorCount").and_then(|count| count.parse().ok());
    requested.filter(|&count| count > 0).unwrap_or_else(|| {
        let quotas = cgroup::read("cpu", "cpu.max", "cpu.cfs_quota_us");
        let periods = match quotas.iter().all(|quota| quota.contains(' ')) {
            true => Vec::new(),
            false => cgroup::read("cpu", "cpu.max", "cpu.cfs_period_us"),
        };
        let limits = quotas.iter().enumerate();
        limits
            .filter_map(|(index, quota)| quota_in_processors(quota, periods.get(index).map(String::as_str)))
            .fold(allowed_processors(), u32::min)
            .max(1)
    })
}

natives!(
    mod jkiln_vm_Platform {
        /// Allows as many open files as the system does, as HotSpot would.
        fn start() {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quota_rounds_up_to_whole_processors() {
        assert_eq!(quota_in_processors("150000 100000", None), Some(2));
        assert_eq!(quota_in_processors("50000", Some("100000")), Some(1));
    }

    #[test]
    fn no_quota_sets_no_limit() {
        assert_eq!(quota_in_processors("max 100000", None), None);
        assert_eq!(quota_in_processors("-1", Some("100000")), None);
        assert_eq!(quota_in_processors("1 0", None), None);
    }
}
