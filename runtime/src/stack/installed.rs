//! Code that was compiled at run time. It lies behind the executable's own, so code offsets name it too.

use abi::code_map::Site;
use abi::memory::CodeOffset;
use std::ops::Range;
use std::sync::OnceLock;

/// Given where one of its frames returns to: the site, whose stack map is a code offset, and the executable's own sites
/// that stand for its Java frames. Those outlast the code, so a stack trace keeps them instead.
pub type Finder = unsafe fn(CodeOffset) -> Option<(Site, &'static [CodeOffset])>;

static INSTALLED: OnceLock<(Range<CodeOffset>, Finder)> = OnceLock::new();

pub fn register(range: Range<CodeOffset>, finder: Finder) {
    INSTALLED.get_or_init(|| (range, finder));
}

pub(super) fn contains(offset: u64) -> bool {
    INSTALLED.get().is_some_and(|(range, _)| (range.start.0.into()..range.end.0.into()).contains(&offset))
}

/// `return_offset` is that of a frame on some stack.
pub(super) fn find(return_offset: CodeOffset) -> Option<(Site, &'static [CodeOffset])> {
    // SAFETY: the frame keeps its code alive.
    INSTALLED.get().filter(|it| it.0.contains(&return_offset)).and_then(|it| unsafe { it.1(return_offset) })
}
