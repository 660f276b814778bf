//! How much the process may use.

use super::{cgroup, options, parse_size};

/// With less than four times this much memory, the heap gets a larger share, as in HotSpot.
const SMALL_HEAP: u64 = 125 << 20;

/// `-Xmx`, or else a share of the memory that the machine or the container has.
pub(crate) fn heap_limit() -> u64 {
    let options = options();
    let wanted = options.maximum_heap.unwrap_or_else(|| {
        let percentage = |name| options.value(name).and_then(|text| text.split('.').next()?.parse().ok());
        let memory = options.value("MaxRAM").and_then(parse_size).unwrap_or_else(memory);
        share(memory, percentage("MaxRAMPercentage")).max(options.initial_heap.unwrap_or(0))
    });
    // The reservation is larger than the limit, and stacks and libc need address space too.
    wanted.min(resource_limit(libc::RLIMIT_AS) / 3)
}

fn share(memory: u64, percentage: Option<u64>) -> u64 {
    percentage
        .map_or((memory / 4).max(SMALL_HEAP.min(memory / 2)), |percentage| memory / 100 * percentage.min(100))
}

/// The machine's, or the container's if that is less.
fn memory() -> u64 {
    // SAFETY: it has no preconditions.
    let physical = unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) } as u64 * super::page_size();
    let groups = cgroup::read("memory", "memory.max", "memory.limit_in_bytes");
    groups.iter().filter_map(|text| text.parse().ok()).fold(physical, u64::min)
}

/// The soft limit, which is `u64::MAX` if there is none.
pub(crate) fn resource_limit(resource: libc::__rlimit_resource_t) -> u64 {
    let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: the pointer is valid.
    unsafe { libc::getrlimit(resource, &mut limit) };
    limit.rlim_cur
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_small_container_gives_the_heap_a_larger_share() {
        let shares = [128, 256, 400, 1024].map(|mebibytes| super::share(mebibytes << 20, None) >> 20);
        assert_eq!(shares, [64, 125, 125, 256]);
        assert_eq!(super::share(1000, Some(75)), 750);
    }
}
