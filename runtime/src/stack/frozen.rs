//! The frames of a suspended continuation, as two ordinary arrays that the collector needs no knowledge of.
//!
//! A `long[]` ends with the bytes that lay below the continuation's base. An `Object[]` starts with that array, and
//! goes on with the frames' references, the outermost first. So frames come and go at one end of each, and a
//! continuation that stays suspended dirties no card.
//!
//! A *depth* is a distance below the base. A *link* is the saved frame pointer and the return address that lead to
//! a frame. Frozen, it holds that frame's depth, or zero where no frame is left.

use super::cpu::SAVED_REGISTERS;
use super::frames::{Frame, Frames};
use crate::object::{Object, Slot};
use abi::Kind;
use abi::object::elements_offset;

pub(super) const LINK_SIZE: u64 = 16;
const WORD: u64 = 8;

/// How much of the arrays is in use. It is the first element of the `long[]`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Extent {
    /// In bytes.
    pub size: u32,
    pub references: u32,
}

impl Extent {
    /// Of the `Object[]` and the `long[]` that just hold this much.
    #[inline]
    pub fn lengths(self) -> [usize; 2] {
        [self.references as usize + 1, self.size as usize / WORD as usize + 1]
    }
}

/// The `Object[]`, which is valid until the next safepoint.
#[derive(Clone, Copy)]
pub struct Frozen(Object);

impl Frozen {
    /// `None` for the empty array of a continuation that has not yet been suspended.
    ///
    /// # Safety
    /// Any other array must have been filled by this module.
    #[inline]
    pub unsafe fn of(array: Object) -> Option<Frozen> {
        // SAFETY: it is an array.
        (unsafe { array.length() } != 0).then_some(Frozen(array))
    }

    /// # Safety
    /// These must be an `Object[]` and a `long[]`, neither empty.
    pub(super) unsafe fn new(references: Object, words: Object) -> Frozen {
        // SAFETY: the caller's promise.
        unsafe { references.element(0) }.store(Some(words));
        Frozen(references)
    }

    #[inline]
    fn words(self) -> Object {
        // SAFETY: the type's invariant.
        unsafe { self.0.element(0).load().unwrap_unchecked() }
    }

    #[inline]
    pub(super) fn lengths(self) -> [usize; 2] {
        // SAFETY: both are arrays.
        unsafe { [self.0.length() as usize, self.words().length() as usize] }
    }

    #[inline]
    pub(super) fn extent(self) -> *mut Extent {
        self.words().pointer(const { elements_offset(Kind::Long) as u64 })
    }

    /// The address that stands for the base.
    #[inline]
    pub(super) fn base(self) -> u64 {
        self.extent() as u64 + self.lengths()[1] as u64 * WORD
    }

    /// # Safety
    /// The array must have room for more references than `index`.
    #[inline]
    pub(super) unsafe fn reference(self, index: u32) -> Slot {
        // SAFETY: the caller's promise.
        unsafe { self.0.element(index + 1) }
    }

    /// Of a continuation that is not mounted.
    pub fn frames(self) -> FrozenFrames {
        // SAFETY: the type's invariant.
        self.frames_from(u64::from(unsafe { *self.extent() }.size) - SAVED_REGISTERS)
    }

    #[inline]
    pub(super) fn frames_from(self, link: u64) -> FrozenFrames {
        FrozenFrames { base: self.base(), link }
    }
}

/// Frames whose pointers lead into the `long[]`, innermost first.
#[derive(Default)]
pub struct FrozenFrames {
    base: u64,
    /// The depth of the next frame's link, or zero.
    pub(super) link: u64,
}

impl FrozenFrames {
    /// The depth of the next frame, or zero.
    #[inline]
    pub(super) fn depth(&self) -> u64 {
        // SAFETY: a link lies there.
        if self.link == 0 { 0 } else { unsafe { *((self.base - self.link) as *const u64) } }
    }
}

impl Iterator for FrozenFrames {
    type Item = Frame;

    #[inline]
    fn next(&mut self) -> Option<Frame> {
        let depth = Some(self.depth()).filter(|&depth| depth != 0)?;
        let link = std::mem::replace(&mut self.link, depth);
        // SAFETY: a link lies there, and this would be the frame's pointer if the array were a stack.
        unsafe { Frames::from_anchor(self.base - depth, *((self.base - link) as *const u64).add(1)) }.next()
    }
}
