//! Stack traces: captured as bare return offsets, and turned into source frames only when they are read.

use super::SiteCache;
use super::frames::{Frame, find_site};
use crate::image::{self, Class};
use abi::code_map::{MethodRecord, NullMessage, Position, PositionIndex};
use abi::memory::CodeOffset;
use smallvec::SmallVec;

/// The return offsets of up to `limit` machine frames, as Java's `int`s.
pub fn capture(frames: impl Iterator<Item = Frame>, limit: usize) -> SmallVec<[i32; 128]> {
    frames.flat_map(|frame| frame.positions()).take(limit).map(|offset| offset.0 as i32).collect()
}

/// The Java frames behind some machine frames, innermost first, without the hidden ones.
pub fn source_frames(
    return_offsets: impl Iterator<Item = CodeOffset>,
    sites: &mut SiteCache,
) -> impl Iterator<Item = SourceFrame> {
    return_offsets.flat_map(|offset| inlined_at(sites.find(offset).position))
}

/// Likewise, but it never allocates, so that a signal handler can use it.
#[inline(never)]
pub fn visit_source_frames(frames: &mut dyn Iterator<Item = Frame>, visit: &mut dyn FnMut(SourceFrame)) {
    for site in frames.flat_map(Frame::positions).filter_map(find_site) {
        inlined_at(site.position).for_each(&mut *visit);
    }
}

fn inlined_at(position: PositionIndex) -> impl Iterator<Item = SourceFrame> {
    std::iter::successors(SourceFrame::at(position), |frame| SourceFrame::at(frame.position.caller))
        .filter(|frame| frame.method.flags & MethodRecord::HIDDEN == 0)
}

/// The message of the failed null check that made an exception with this trace, if one did.
pub fn null_message(
    return_offsets: impl Iterator<Item = CodeOffset>,
    sites: &mut SiteCache,
) -> Option<String> {
    /// Only the frames that construct the exception lie above the check's.
    const MOST_FRAMES: usize = 16;
    // SAFETY: this is the table's type.
    let messages = unsafe { image::table::<NullMessage>(image::header().null_messages) };
    let message = return_offsets.take(MOST_FRAMES).find_map(|offset| {
        messages.get(SourceFrame::at(sites.find(offset).position)?.position.null_message? as usize)
    })?;
    // SAFETY: the fields point to text, or are null.
    let (action, cause) = unsafe { (image::text(message.action)?, image::text(message.cause)) };
    Some(match cause {
        Some(cause) => ["Cannot ", action, " because ", cause, " is null"].concat(),
        None => ["Cannot ", action].concat(),
    })
}

#[derive(Clone, Copy)]
pub struct SourceFrame {
    pub index: PositionIndex,
    pub position: Position,
    method: &'static MethodRecord,
}

impl SourceFrame {
    pub fn at(index: PositionIndex) -> Option<SourceFrame> {
        let header = image::header();
        // SAFETY: these are the tables' types.
        let (positions, methods) =
            unsafe { (image::table::<u8>(header.positions), image::table::<MethodRecord>(header.methods)) };
        let position = Position::at(positions, index)?;
        Some(SourceFrame { index, position, method: methods.get(position.method as usize)? })
    }

    pub fn class(self) -> Class {
        // SAFETY: the field holds a hub's address.
        unsafe { Class::at(self.method.hub.0) }
    }

    pub fn method_name(self) -> &'static str {
        self.name_and_descriptor().0
    }

    /// The descriptor is empty unless the program asks for descriptors.
    pub fn name_and_descriptor(self) -> (&'static str, &'static str) {
        // SAFETY: the field points to text.
        let text = unsafe { image::text(self.method.name) }.unwrap_or_default();
        let end = text.bytes().position(|byte| byte == b';').unwrap_or(text.len());
        (text.get(..end).unwrap_or_default(), text.get(end + 1..).unwrap_or_default())
    }

    /// As `StackTraceElement` has it: -2 for a native method, and -1 if unknown.
    pub fn line(self) -> i32 {
        match i32::from(self.method.base_line) + self.position.line_offset {
            _ if self.method.flags & MethodRecord::NATIVE != 0 => -2,
            0 => -1,
            line => line,
        }
    }
}
