//! What the build has cost, as Linux accounts for it.

use std::fs;

/// The unit of the times in `/proc`, which is the same on every Linux system.
const TICKS_PER_SECOND: f64 = 100.0;

/// The most resident memory that this process has had, in bytes.
pub fn peak_memory() -> Option<u64> {
    bytes("/proc/self/status", "VmHWM:")
}

pub fn system_memory() -> Option<u64> {
    bytes("/proc/meminfo", "MemTotal:")
}

/// In user and system mode, of this process and the children that it has waited for.
pub fn cpu_seconds() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/stat").ok()?;
    let times = status.rsplit_once(')')?.1.split_whitespace().skip(11).take(4);
    Some(times.map(|ticks| ticks.parse::<f64>().ok()).sum::<Option<f64>>()? / TICKS_PER_SECOND)
}

fn bytes(file: &str, key: &str) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    let kibibytes = text.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? * 1024)
}
