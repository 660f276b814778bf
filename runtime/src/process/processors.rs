//! How many processors the process may use, and which instructions they have.

use super::{cgroup, options, parse_size};
use abi::platform::CpuLevel;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// Room for 8192 processors, the most that Linux supports.
const AFFINITY_WORDS: usize = 128;

const UNKNOWN: u8 = 2;
static HAS_X86_V3: AtomicU8 = AtomicU8::new(UNKNOWN);

/// Start-up has checked for this level, and asking the processor again is slow in a virtual machine.
pub(crate) fn note_level(level: CpuLevel) {
    if level == CpuLevel::X86V3 {
        HAS_X86_V3.store(1, Relaxed);
    }
}

/// AVX2, BMI2, FMA and `popcnt`.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn has_x86_v3() -> bool {
    #[cold]
    #[inline(never)]
    fn ask() -> bool {
        if HAS_X86_V3.load(Relaxed) == UNKNOWN {
            HAS_X86_V3.store(CpuLevel::X86V3.is_supported().into(), Relaxed);
        }
        HAS_X86_V3.load(Relaxed) == 1
    }
    HAS_X86_V3.load(Relaxed) == 1 || ask()
}

fn allowed_processors() -> u32 {
    let mut mask = [0u64; AFFINITY_WORDS];
    // SAFETY: the size is the mask's, which stays empty if the call fails.
    unsafe { libc::sched_getaffinity(0, size_of_val(&mask), mask.as_mut_ptr().cast()) };
    // Every executable has this, and would be larger with a vectorized loop.
    mask.iter().map(|word| std::hint::black_box(word).count_ones()).sum()
}

/// Version 2 of control groups has the period after the quota, and version 1 has it in a file of its own.
fn quota_in_processors(quota: &str, legacy_period: Option<&str>) -> Option<u32> {
    let (quota, period) = match quota.bytes().position(|byte| byte == b' ') {
        Some(space) => (quota.get(..space)?, quota.get(space + 1..)?),
        None => (quota, legacy_period?),
    };
    u32::try_from(parse_size(quota)?.div_ceil(parse_size(period).filter(|&period| period > 0)?)).ok()
}

#[inline(never)]
pub(crate) fn count_processors() -> u32 {
    if let Some(requested @ 1..) = options().number("ActiveProcessorCount") {
        return requested;
    }
    let quotas = cgroup::read("cpu", "cpu.max", "cpu.cfs_quota_us");
    let is_unified = quotas.iter().all(|quota| quota.bytes().any(|byte| byte == b' '));
    let periods = if is_unified { Vec::new() } else { cgroup::read("cpu", "cpu.max", "cpu.cfs_period_us") };
    let limits = quotas.iter().enumerate();
    limits
        .filter_map(|(index, quota)| quota_in_processors(quota, periods.get(index).map(String::as_str)))
        .fold(allowed_processors(), u32::min)
        .max(1)
}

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
