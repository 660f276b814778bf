//! The pages of code that was compiled at run time. A page is writable, executable or neither, and never both.

use abi::memory::CodeOffset;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{LazyLock, Mutex};

pub const SIZE: usize = 96 << 20;
const LARGEST_PAGE: usize = 64 << 10;

/// As part of the executable, it lies behind its code, where a code offset can name it. Untouched, it costs nothing.
/// The debug information finds it by this name.
#[unsafe(export_name = "jkiln_installed_code")]
static mut SPACE: [u8; SIZE + LARGEST_PAGE] = [0; SIZE + LARGEST_PAGE];

/// The length of each free run of pages, by its start.
static FREE: LazyLock<Mutex<BTreeMap<u32, u32>>> =
    LazyLock::new(|| Mutex::new([(range().start.0, SIZE as u32)].into()));

pub fn range() -> Range<CodeOffset> {
    let start = (&raw const SPACE as u64).next_multiple_of(LARGEST_PAGE as u64)
        - runtime::code_address(CodeOffset(0));
    CodeOffset(start as u32)..CodeOffset(start as u32 + SIZE as u32)
}

/// Dropping them gives their memory back to the system.
pub struct Pages {
    pub start: CodeOffset,
    pub size: u32,
}

impl Pages {
    pub fn take(size: usize) -> Option<Pages> {
        let size = u32::try_from(size.next_multiple_of(runtime::page_size() as usize)).ok()?;
        let mut free = FREE.lock().ok()?;
        let (&start, &length) = free.iter().find(|&(_, &length)| length >= size)?;
        free.remove(&start);
        free.extend((length > size).then_some((start + size, length - size)));
        Some(Pages { start: CodeOffset(start), size })
    }

    fn pointer(&self) -> *mut libc::c_void {
        runtime::code_address(self.start) as *mut _
    }

    /// Returns whether the system lets them run. From then on they cannot be written.
    pub fn fill(&mut self, bytes: &[u8]) -> bool {
        assert!(bytes.len() <= self.size as usize);
        // SAFETY: these pages are ours alone, and no thread runs them yet.
        let is_filled = unsafe {
            libc::mprotect(self.pointer(), self.size as usize, libc::PROT_READ | libc::PROT_WRITE) == 0 && {
                self.pointer().cast::<u8>().copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
                libc::mprotect(self.pointer(), self.size as usize, libc::PROT_READ | libc::PROT_EXEC) == 0
            }
        };
        is_filled && self.reach_all_cores(bytes.len())
    }

    /// Its instruction caches follow its stores.
    #[cfg(target_arch = "x86_64")]
    fn reach_all_cores(&self, _size: usize) -> bool {
        true
    }

    /// Cleans the caches, and makes each core drop what it has already fetched from these addresses.
    #[cfg(target_arch = "aarch64")]
    fn reach_all_cores(&self, size: usize) -> bool {
        unsafe extern "C" {
            fn __clear_cache(start: *mut libc::c_void, end: *mut libc::c_void);
        }
        // SAFETY: the range is mapped.
        unsafe { __clear_cache(self.pointer(), self.pointer().byte_add(size)) };
        // SAFETY: these commands take no pointers.
        let membarrier = |command: i32| unsafe { libc::syscall(libc::SYS_membarrier, command, 0, 0) } == 0;
        // Before Linux 4.16, the last command waits until each core has passed through the kernel.
        membarrier(libc::MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED_SYNC_CORE)
            && membarrier(libc::MEMBARRIER_CMD_PRIVATE_EXPEDITED_SYNC_CORE)
            || membarrier(libc::MEMBARRIER_CMD_GLOBAL)
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        // SAFETY: these pages are ours alone, and no frame of their code is left.
        unsafe {
            libc::mprotect(self.pointer(), self.size as usize, libc::PROT_NONE);
            libc::madvise(self.pointer(), self.size as usize, libc::MADV_DONTNEED);
        }
        let Ok(mut free) = FREE.lock() else { return };
        let size = self.size + free.remove(&(self.start.0 + self.size)).unwrap_or(0);
        match free.range_mut(..self.start.0).next_back() {
            Some((&start, length)) if start + *length == self.start.0 => *length += size,
            _ => _ = free.insert(self.start.0, size),
        }
    }
}
