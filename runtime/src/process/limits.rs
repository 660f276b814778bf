//! How much the process may use.

use super::{cgroup, options};

/// `-Xmx`, or else a share of the memory that the machine or the container has.
pub(crate) fn heap_limit() -> u64 {
    let options = options();
    let wanted = options.maximum_heap.unwrap_or_else(|| {
        let percentage =
            options.value("MaxRAMPercentage").and_then(|text| text.split('.').next()?.parse().ok());
        (memory() / 100 * percentage.unwrap_or(25).min(100)).max(options.initial_heap.unwrap_or(0))
    });
    // The reservation is larger than the limit, and stacks and libc need address space too.
    wanted.min(resource_limit(libc::RLIMIT_AS) / 3)
}

fn memory() -> u64 {
    // SAFETY: it has no preconditions.
    let physical = unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) } as u64 * abi::memory::PAGE_SIZE;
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
