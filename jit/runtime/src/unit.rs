//! One compilation's code and tables, and how a stack walk finds them.

use crate::memory::{self, Pages};
use abi::code_map::Site;
use abi::memory::CodeOffset;
use jit::catalog::Catalog;
use jit::{Compiled, InstalledSite, Recipe};
use std::sync::atomic::{AtomicPtr, AtomicU32, Ordering};

/// Compiled code knows its address, as that of `is_valid`.
#[derive(Default)]
#[repr(C)]
pub struct Unit {
    pub is_valid: AtomicU32,
    pub pages: Option<Pages>,
    pub code_size: usize,
    sites: Vec<InstalledSite>,
    pub exits: Vec<Recipe>,
    /// Their places among the constants.
    pub assumptions: std::ops::Range<usize>,
    /// Under stress, how often each guard has been reached.
    pub visits: Box<[AtomicU32]>,
}

const SMALLEST_PAGE: usize = 4 << 10;

/// The unit of each page. Stack walks take no lock.
static OWNERS: [AtomicPtr<Unit>; memory::SIZE / SMALLEST_PAGE] =
    [const { AtomicPtr::new(std::ptr::null_mut()) }; memory::SIZE / SMALLEST_PAGE];

fn page_of(offset: CodeOffset) -> usize {
    (offset.0 - memory::range().start.0) as usize / SMALLEST_PAGE
}

impl Unit {
    /// # Safety
    /// The address must be that of a unit which has not been released.
    pub unsafe fn at<'a>(address: i64) -> &'a Unit {
        // SAFETY: the caller's promise.
        unsafe { &*(address as *const Unit) }
    }

    /// Returns false if there is no room. The unit must stay where it is.
    pub fn install(&mut self, compiled: Compiled, catalog: &Catalog) -> bool {
        let Some(mut pages) = Pages::take(jit::linked_size(&compiled.code)) else { return false };
        self.code_size = compiled.code.bytes.len();
        let linked = jit::link(compiled.code, catalog, pages.start);
        if !pages.fill(&linked.bytes) {
            return false;
        }
        let owners = &OWNERS[page_of(pages.start)..page_of(CodeOffset(pages.start.0 + pages.size))];
        let first_assumption = jit::FIRST_CONSTANT + compiled.constants.len();
        self.assumptions = first_assumption..first_assumption + compiled.assumptions.len();
        self.visits = (0..compiled.guards).map(|_| AtomicU32::new(0)).collect();
        (self.pages, self.sites, self.exits) = (Some(pages), linked.sites, compiled.exits);
        self.is_valid.store(1, Ordering::Relaxed);
        owners.iter().for_each(|owner| owner.store(self, Ordering::Release));
        runtime::installed::register(memory::range(), find_site);
        true
    }
}

/// # Safety
/// A frame of installed code must return to the offset. That keeps its unit alive.
unsafe fn find_site(return_offset: CodeOffset) -> Option<(Site, &'static [CodeOffset])> {
    // SAFETY: the caller's promise.
    let unit = unsafe { OWNERS[page_of(return_offset)].load(Ordering::Acquire).as_ref() }?;
    let found =
        &unit.sites[unit.sites.binary_search_by_key(&return_offset, |it| it.site.return_offset).ok()?];
    Some((found.site, &found.positions))
}
