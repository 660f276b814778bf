//! Files mapped into memory.

use crate::api::{Exception, Failure, Handle, Mutator, Result, errno, natives};
use crate::natives::os::calls::{Errno, call};
use crate::natives::os::descriptors::number;
use crate::page_size;

// The constants of `FileChannelImpl`.
const READ_ONLY: i32 = 0;
const PRIVATE: i32 = 2;

natives!(
    mod sun_nio_ch_UnixFileDispatcherImpl {
        fn allocationGranularity0() -> i64 {
            page_size() as i64
        }

        fn map0(
            m: &mut Mutator,
            file: Handle,
            mode: i32,
            position: i64,
            length: i64,
            synchronous: bool,
        ) -> Result<i64> {
            let access = libc::PROT_READ | if mode == READ_ONLY { 0 } else { libc::PROT_WRITE };
            let sharing = match mode {
                PRIVATE => libc::MAP_PRIVATE,
                _ if synchronous => libc::MAP_SHARED_VALIDATE | libc::MAP_SYNC,
                _ => libc::MAP_SHARED,
            };
            let fd = number(m, file);
            // SAFETY: the kernel chooses an unused address.
            let map = || unsafe {
                libc::mmap(std::ptr::null_mut(), length as usize, access, sharing, fd, position)
            };
            match (m.blocking(map), errno()) {
                // The JDK collects, to unmap what is no longer used, and tries again.
                (libc::MAP_FAILED, libc::ENOMEM) => Err(Failure::new(Exception::OutOfMemory, "Map failed")),
                (libc::MAP_FAILED, errno) => Err(Errno(errno).into()),
                (address, _) => Ok(address as i64),
            }
        }

        fn unmap0(m: &mut Mutator, address: i64, length: i64) -> Result<i32> {
            Ok(call!(m, munmap(address as _, length as usize))?)
        }
    }

    mod jkiln_vm_Pages {
        fn size() -> i32 {
            page_size() as i32
        }
    }

    mod java_nio_MappedMemoryUtils {
        fn isLoaded0(m: &mut Mutator, address: i64, length: i64, _page_count: i64) -> Result<bool> {
            let mut pages = vec![0u8; (length as u64).div_ceil(page_size()) as usize];
            call!(m, mincore(address as _, length as usize, pages.as_mut_ptr()))?;
            Ok(pages.iter().all(|page| page & 1 != 0))
        }

        fn load0(m: &mut Mutator, address: i64, length: i64) -> Result<()> {
            Ok(call!(m, madvise(address as _, length as usize, libc::MADV_WILLNEED)).map(drop)?)
        }

        fn unload0(m: &mut Mutator, address: i64, length: i64) -> Result<()> {
            Ok(call!(m, madvise(address as _, length as usize, libc::MADV_DONTNEED)).map(drop)?)
        }

        fn force0(m: &mut Mutator, _file: Option<Handle>, address: i64, length: i64) -> Result<()> {
            Ok(call!(m, msync(address as _, length as usize, libc::MS_SYNC)).map(drop)?)
        }
    }
);
