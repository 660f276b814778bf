//! What is known about each call site in generated code, found by its return address.
//!
//! Sites are stored in address order as variable-length differences, in runs that an index finds.

use crate::memory::{CodeOffset, ImageAddress};

/// An instruction that checks for null by faulting has a site this far from its start. The runtime then goes on as
/// if a call of [`NullPointer`](crate::known::EntryPoint::NullPointer) would return there.
pub const FAULT_DISTANCE: u32 = 1;

const LOCK_BITS: u32 = 4;
const SITES_PER_RUN: usize = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Site {
    pub return_offset: CodeOffset,
    /// The innermost frame's index among the positions.
    pub position: PositionIndex,
    /// The slots that hold references, or none: a `u16` count, then that many `u16`s. Each is a distance below
    /// the frame pointer, in 8-byte words. A slot holds a full address, or null.
    pub stack_map: ImageAddress,
    pub handler: Option<Handler>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handler {
    pub landing: CodeOffset,
    /// The frame pointer minus the stack pointer at the landing, in bytes.
    pub frame_size: u32,
}

/// Where a position starts among the bytes of the image's positions; zero stands for none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct PositionIndex(pub u32);

/// A source line in one Java frame. Most take three to five bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// An index into the image's methods.
    pub method: u32,
    /// The frame that this one was inlined into, which is stored before it.
    pub caller: PositionIndex,
    /// From the method's `base_line`.
    pub line_offset: i32,
    /// An index into the image's null messages, if a null check fails here.
    pub null_message: Option<u32>,
    /// How many `synchronized` blocks and methods of this frame are open.
    pub locks: u32,
    /// Only where the program asks frames for theirs.
    pub bytecode_index: Option<u16>,
}

const HAS_NULL_MESSAGE: u32 = 1;
const HAS_DETAILS: u32 = 2;
/// In place of its method and caller, it has the distance to a position with the same.
const HAS_MODEL: u32 = 4;
const POSITION_FLAG_BITS: u32 = 3;

impl Position {
    /// A position that is this far from its model takes no more room without one.
    pub const MODEL_REACH: u32 = 1 << (14 - POSITION_FLAG_BITS);

    /// `model` has the same method and caller, and was itself written without a model.
    pub fn append_to(self, bytes: &mut Vec<u8>, model: Option<PositionIndex>) -> PositionIndex {
        bytes.resize(bytes.len().max(1), 0);
        let index = bytes.len() as u32;
        let details = self.bytecode_index.map_or(0, |index| u32::from(index) + 1) << LOCK_BITS
            | self.locks.min((1 << LOCK_BITS) - 1);
        let flags = (u32::from(self.null_message.is_some()) * HAS_NULL_MESSAGE)
            | (u32::from(details != 0) * HAS_DETAILS);
        match model {
            Some(model) => write(bytes, (index - model.0) << POSITION_FLAG_BITS | flags | HAS_MODEL),
            None => {
                write(bytes, self.method << POSITION_FLAG_BITS | flags);
                write(bytes, if self.caller.0 == 0 { 0 } else { index - self.caller.0 });
            }
        }
        write_difference(bytes, self.line_offset as u32, 0);
        for value in [self.null_message, Some(details).filter(|&it| it != 0)].into_iter().flatten() {
            write(bytes, value);
        }
        PositionIndex(index)
    }

    pub fn at(all: &[u8], index: PositionIndex) -> Option<Position> {
        let bytes = &mut all.get(index.0 as usize..).filter(|_| index.0 != 0)?.iter();
        let head = read(bytes)?;
        let (method, caller) = if head & HAS_MODEL != 0 {
            let model = Position::at(all, PositionIndex(index.0 - (head >> POSITION_FLAG_BITS)))?;
            (model.method, model.caller)
        } else {
            let distance = read(bytes)?;
            (head >> POSITION_FLAG_BITS, PositionIndex(if distance == 0 { 0 } else { index.0 - distance }))
        };
        let line_offset = read_difference(bytes, 0)? as i32;
        let null_message = if head & HAS_NULL_MESSAGE != 0 { read(bytes) } else { None };
        let details = if head & HAS_DETAILS != 0 { read(bytes)? } else { 0 };
        let (locks, bytecode_index) = (details % (1 << LOCK_BITS), (details >> LOCK_BITS).checked_sub(1));
        let bytecode_index = bytecode_index.map(|index| index as u16);
        Some(Position { method, caller, line_offset, null_message, locks, bytecode_index })
    }
}

/// The texts of `Cannot ACTION because CAUSE is null`. There may be no cause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct NullMessage {
    pub action: ImageAddress,
    pub cause: ImageAddress,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct MethodRecord {
    pub hub: ImageAddress,
    /// Text. Where the program asks frames for their descriptors, a `;` and the descriptor follow the name.
    pub name: ImageAddress,
    pub flags: u16,
    /// Any of its lines. A line of zero is unknown.
    pub base_line: u16,
}

impl MethodRecord {
    /// Left out of stack traces.
    pub const HIDDEN: u16 = 1;
    /// Shown as a native method.
    pub const NATIVE: u16 = 2;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct IndexEntry {
    /// Of the run's first site.
    pub return_offset: CodeOffset,
    /// Where the run starts among the bytes.
    pub start: u32,
}

const NEW_STACK_MAP: u32 = 1;
const HAS_HANDLER: u32 = 2;
const FLAG_BITS: u32 = 2;

/// Encodes sites, which must be in address order. Their stack maps lie from `maps` on, and the nearest cost least.
pub fn encode(sites: &[Site], maps: ImageAddress) -> (Vec<IndexEntry>, Vec<u8>) {
    let (mut index, mut bytes) = (Vec::new(), Vec::new());
    for run in sites.chunks(SITES_PER_RUN) {
        index.push(IndexEntry { return_offset: run[0].return_offset, start: bytes.len() as u32 });
        let mut last = Site { return_offset: run[0].return_offset, ..Site::default() };
        let mut position_base = 0;
        for site in run {
            let new_map = site.stack_map != last.stack_map;
            let flags =
                (u32::from(new_map) * NEW_STACK_MAP) | (u32::from(site.handler.is_some()) * HAS_HANDLER);
            write(&mut bytes, (site.return_offset.0 - last.return_offset.0) << FLAG_BITS | flags);
            write_optional(&mut bytes, site.position.0, &mut position_base);
            if new_map {
                write(
                    &mut bytes,
                    site.stack_map.0.checked_sub(maps.0).map_or(0, |distance| distance / 2 + 1),
                );
            }
            if let Some(handler) = site.handler {
                write_difference(&mut bytes, handler.landing.0, site.return_offset.0);
                write(&mut bytes, handler.frame_size);
            }
            last = *site;
        }
    }
    (index, bytes)
}

/// The site with exactly this return address.
pub fn find(
    index: &[IndexEntry],
    bytes: &[u8],
    maps: ImageAddress,
    return_offset: CodeOffset,
) -> Option<Site> {
    let run = index.partition_point(|entry| entry.return_offset <= return_offset).checked_sub(1)?;
    let end = index.get(run + 1).map_or(bytes.len(), |next| next.start as usize);
    let mut bytes = bytes[index[run].start as usize..end].iter();
    let mut site = Site { return_offset: index[run].return_offset, ..Site::default() };
    let mut position_base = 0;
    loop {
        let head = read(&mut bytes)?;
        site.return_offset.0 += head >> FLAG_BITS;
        site.position.0 = read_optional(&mut bytes, &mut position_base)?;
        if head & NEW_STACK_MAP != 0 {
            site.stack_map.0 = read(&mut bytes)?.checked_sub(1).map_or(0, |words| maps.0 + 2 * words);
        }
        site.handler = None;
        if head & HAS_HANDLER != 0 {
            let landing = CodeOffset(read_difference(&mut bytes, site.return_offset.0)?);
            site.handler = Some(Handler { landing, frame_size: read(&mut bytes)? });
        }
        if site.return_offset >= return_offset {
            return (site.return_offset == return_offset).then_some(site);
        }
    }
}

pub(crate) fn write(bytes: &mut Vec<u8>, mut value: u32) {
    while value >= 0x80 {
        bytes.push(value as u8 | 0x80);
        value >>= 7;
    }
    bytes.push(value as u8);
}

pub(crate) fn read(bytes: &mut std::slice::Iter<u8>) -> Option<u32> {
    let (mut value, mut shift) = (0, 0);
    loop {
        let byte = *bytes.next()?;
        value |= u32::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(value);
        }
        shift += 7;
    }
}

fn write_difference(bytes: &mut Vec<u8>, value: u32, base: u32) {
    write(bytes, zigzag(value, base));
}

fn read_difference(bytes: &mut std::slice::Iter<u8>, base: u32) -> Option<u32> {
    Some(unzigzag(read(bytes)?, base))
}

/// Zero is frequent, and far from all other values. So it has the first code, the codes below its own move up, and
/// it never becomes the base.
fn write_optional(bytes: &mut Vec<u8>, value: u32, base: &mut u32) {
    if value == 0 {
        return write(bytes, 0);
    }
    let code = zigzag(value, *base);
    write(bytes, code + u32::from(code < zigzag(0, *base)));
    *base = value;
}

fn read_optional(bytes: &mut std::slice::Iter<u8>, base: &mut u32) -> Option<u32> {
    let code = read(bytes)?;
    if code == 0 {
        return Some(0);
    }
    *base = unzigzag(code - u32::from(code <= zigzag(0, *base)), *base);
    Some(*base)
}

/// Small if `value` is near `base`, on either side.
fn zigzag(value: u32, base: u32) -> u32 {
    let difference = value.wrapping_sub(base) as i32;
    ((difference << 1) ^ (difference >> 31)) as u32
}

fn unzigzag(code: u32, base: u32) -> u32 {
    base.wrapping_add((code >> 1) ^ (code & 1).wrapping_neg())
}
