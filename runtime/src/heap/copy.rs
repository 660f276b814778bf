//! `System.arraycopy`.

use super::cards;
use crate::object::Object;
use abi::Kind;
use abi::hub::Shape;
use abi::object::elements_offset;

const DONE: i32 = -1;

/// See [`abi::symbols::ARRAY_COPY`].
#[unsafe(export_name = "jkiln_array_copy")]
pub(super) extern "C" fn array_copy(
    source: Option<Object>,
    source_index: i32,
    target: Option<Object>,
    target_index: i32,
    length: i32,
) -> i32 {
    let (Some(source), Some(target)) = (source, target) else { return 0 };
    let (from, to) = (source.class(), target.class());
    let kind = from.hub().element;
    let alike = from == to || (to.hub().shape == Shape::Array && to.hub().element == kind);
    if from.hub().shape != Shape::Array || !alike || (source_index | target_index | length) < 0 {
        return 0;
    }
    let (source_index, target_index, length) = (source_index as u32, target_index as u32, length as u32);
    // SAFETY: both are arrays of one kind, and the ranges are checked first.
    unsafe {
        if source_index + length > source.length() || target_index + length > target.length() {
            return 0;
        }
        if kind == Kind::Reference {
            return copy_references(source, source_index, target, target_index, length);
        }
        // For an array, the hub's size is the offset of the first element.
        let offset = |index: u32| u64::from(from.hub().size) + (u64::from(index) << kind.shift());
        let size = (length as usize) << kind.shift();
        move_bytes(source.pointer(offset(source_index)), target.pointer(offset(target_index)), size);
    }
    DONE
}

/// # Safety
/// Both are arrays of references that have the ranges.
#[inline(never)]
unsafe fn copy_references(
    source: Object,
    source_index: u32,
    target: Object,
    target_index: u32,
    length: u32,
) -> i32 {
    if length == 0 {
        return DONE;
    }
    let (from, to) = (source.class(), target.class());
    if from != to
        && !from.is_subtype_of(to)
        && let Some(component) = to.component()
    {
        for index in 0..length {
            // SAFETY: the caller's promise.
            let (from, to) =
                unsafe { (source.element(source_index + index), target.element(target_index + index)) };
            match from.load() {
                Some(element) if !element.class().is_subtype_of(component) => return index as i32,
                element => to.store(element),
            }
        }
        return DONE;
    }
    let offset = |index: u32| u64::from(elements_offset(Kind::Reference)) + 4 * u64::from(index);
    let (first, size) = (target.pointer::<u8>(offset(target_index)), 4 * length as usize);
    // SAFETY: the caller's promise.
    unsafe { move_references(source.pointer(offset(source_index)), first, size) };
    cards::mark_range(first as u64..first as u64 + size as u64);
    DONE
}

/// As `memmove`, but a racing thread never sees half of a reference.
///
/// # Safety
/// Both ranges must be valid.
#[inline(always)]
pub(super) unsafe fn move_references(from: *const u8, to: *mut u8, size: usize) {
    // For more than this, libc may use a string instruction that promises only whole bytes.
    const PIECE: usize = 2048;
    // SAFETY: the pieces cover the range, in an order that overwrites nothing before it is read.
    unsafe {
        if size <= PIECE {
            return move_bytes(from, to, size);
        }
        let last = (size - 1) / PIECE;
        for step in 0..=last {
            let start = PIECE * if to.cast_const() <= from { step } else { last - step };
            std::ptr::copy(from.add(start), to.add(start), PIECE.min(size - start));
        }
    }
}

/// As `memmove`, without a call for the short copies that are most of them.
#[inline(always)]
unsafe fn move_bytes(from: *const u8, to: *mut u8, size: usize) {
    /// Copies between one and two `T`s, as a first and a last that may overlap.
    #[inline(always)]
    unsafe fn ends<T>(from: *const u8, to: *mut u8, size: usize) {
        let last = size - size_of::<T>();
        // SAFETY: both lie in the range, and both are read before either is written.
        unsafe {
            let (head, tail) =
                (from.cast::<T>().read_unaligned(), from.add(last).cast::<T>().read_unaligned());
            to.cast::<T>().write_unaligned(head);
            to.add(last).cast::<T>().write_unaligned(tail);
        }
    }
    // SAFETY: the caller's ranges are valid.
    unsafe {
        if size >= 8 {
            match size {
                ..=16 => ends::<u64>(from, to, size),
                17..=32 => ends::<u128>(from, to, size),
                _ => std::ptr::copy(from, to, size),
            }
        } else if size >= 4 {
            ends::<u32>(from, to, size);
        } else if size >= 2 {
            ends::<u16>(from, to, size);
        } else if size == 1 {
            *to = *from;
        }
    }
}
