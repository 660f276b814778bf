//! Walking machine frames by their frame pointers.

use super::installed;
use crate::{image, process};
use abi::code_map::{self, Site};
use abi::known::EntryPoint;
use abi::memory::CodeOffset;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const CACHED_SITES: usize = 512;

static CODE: AtomicU64 = AtomicU64::new(0);

/// Start-up tells where the loader has put the generated code.
pub fn set_code(address: u64) {
    CODE.store(address, Relaxed);
}

pub fn code_address(offset: CodeOffset) -> u64 {
    CODE.load(Relaxed) + u64::from(offset.0)
}

pub(super) fn entry_point(entry: EntryPoint) -> u64 {
    code_address(image::header().entry_points[entry as usize])
}

pub(super) fn find_site(return_offset: CodeOffset) -> Option<Site> {
    let header = image::header();
    // SAFETY: these are the tables' types.
    let (runs, bytes) = unsafe { (image::table(header.site_index), image::table(header.site_bytes)) };
    code_map::find(runs, bytes, header.stack_maps.start, return_offset)
}

pub fn has_site(return_address: u64) -> bool {
    let offset = u32::try_from(return_address.wrapping_sub(CODE.load(Relaxed)));
    offset.is_ok_and(|offset| find_site(CodeOffset(offset)).is_some())
}

/// A frame of generated code that is in the middle of a call.
#[derive(Clone, Copy)]
pub struct Frame {
    pub pointer: u64,
    pub return_offset: CodeOffset,
}

impl Frame {
    /// The executable's own sites whose positions are this frame's.
    pub fn positions(self) -> impl Iterator<Item = CodeOffset> {
        let installed = installed::find(self.return_offset).map(|found| found.1);
        installed.into_iter().flatten().copied().chain(installed.is_none().then_some(self.return_offset))
    }

    pub fn reference_slots(self, site: &Site) -> impl Iterator<Item = *mut u64> + use<> {
        let is_installed = self.return_offset.0 > image::header().code_size;
        let map =
            if is_installed { code_address(CodeOffset(site.stack_map.0)) } else { site.stack_map.0.into() };
        let map = map as *const u16;
        // SAFETY: a stack map is a count, then that many distances.
        let read = move |index: usize| unsafe { map.add(index).read_unaligned() };
        let count = if map.is_null() { 0 } else { usize::from(read(0)) };
        (1..count + 1).map(move |index| (self.pointer - 8 * u64::from(read(index))) as *mut u64)
    }
}

/// Ends at the first return address outside generated code.
pub struct Frames {
    pointer: u64,
    return_address: u64,
    code: u64,
    code_size: u64,
}

impl Frames {
    /// # Safety
    /// The Java frame must stay in that call, or else `return_address` is zero.
    pub unsafe fn from_anchor(pointer: u64, return_address: u64) -> Frames {
        Frames {
            pointer,
            return_address,
            code: CODE.load(Relaxed),
            code_size: image::header().code_size.into(),
        }
    }
}

impl Iterator for Frames {
    type Item = Frame;

    #[inline]
    fn next(&mut self) -> Option<Frame> {
        // A call may be the last instruction, but never ends at the first.
        let offset = self.return_address.wrapping_sub(self.code);
        if offset.wrapping_sub(1) >= self.code_size && !installed::contains(offset) {
            return None;
        }
        let frame = Frame { pointer: self.pointer, return_offset: CodeOffset(offset as u32) };
        // SAFETY: generated code keeps its caller's frame pointer and its return address there.
        [self.pointer, self.return_address] = unsafe { *(self.pointer as *const [u64; 2]) };
        Some(frame)
    }
}

/// The sites that one thread has looked up lately. The same few come up in walk after walk.
#[derive(Default)]
pub struct SiteCache(Vec<Site>);

impl SiteCache {
    #[inline]
    pub fn find(&mut self, return_offset: CodeOffset) -> Site {
        let index = (return_offset.0 ^ return_offset.0 >> 9) as usize % CACHED_SITES;
        match self.0.get(index) {
            Some(site) if site.return_offset == return_offset => *site,
            _ => self.load(index, return_offset),
        }
    }

    #[cold]
    fn load(&mut self, index: usize, return_offset: CodeOffset) -> Site {
        // Such a site is not kept, since its code may be freed.
        if let Some((site, _)) = installed::find(return_offset) {
            return site;
        }
        let site = find_site(return_offset).unwrap_or_else(|| {
            process::fail(&[
                "the code map lacks the call at offset ",
                &return_offset.0.to_string(),
                "; this is a bug in jkiln",
            ])
        });
        self.0.resize(CACHED_SITES, Site::default());
        self.0[index] = site;
        site
    }
}
