//! Continuations run on their carrier's stack, and are copied to [the heap](super::frozen) when they suspend.
//!
//! Resuming thaws only the innermost frames, at the depths that they had, and leaves a gap for the others. A return
//! or an exception that reaches the gap thaws more. So a switch costs no more for a deep stack than for a shallow one.

use super::cpu::{self, SAVED_REGISTERS};
use super::frames::{Frame, Frames, entry_point};
use super::frozen::{Extent, Frozen, FrozenFrames, LINK_SIZE};
use super::{OVERFLOW_ZONE, pointer};
use crate::api::{Exception, Failure, KnownClass, Result};
use crate::heap::{self, Root};
use crate::image::Class;
use crate::object::Object;
use crate::threads::Carrier;
use abi::known::EntryPoint;
use smallvec::SmallVec;
use std::cell::Cell;
use std::ptr::copy_nonoverlapping;

/// Frames are thawed until they exceed this many bytes.
const THAW_BUDGET: u64 = 512;
/// An array is replaced when it has this many elements more than four times those in use.
const IDLE_ELEMENTS: usize = 256;

/// A continuation that is running. It lies on the carrier's stack, between the carrier's frames and its own.
#[repr(C)]
pub struct Mount {
    /// First, for [`cpu::enter_continuation`] to set.
    base: Cell<u64>,
    /// The `Object[]` of its frozen frames.
    array: Cell<u64>,
    /// The depth of the link to the frames that are still frozen, or zero. On the stack, it returns to the barrier.
    frozen_link: Cell<u64>,
    frozen_references: Cell<u32>,
    has_suspended: Cell<bool>,
    is_virtual_thread: bool,
    /// The pointer of the Java frame that runs it, and the return address.
    anchor: [u64; 2],
    outer: Option<&'static Mount>,
    /// Through this, only executables with continuations have the code.
    thaw: fn(&Mount, &Carrier, u64),
}

/// Starts or resumes a continuation. Returns its frames if it suspends, and nothing if it ends.
///
/// # Safety
/// The array must be an empty `Object[]`, or what this last returned for the continuation.
pub unsafe fn run(carrier: &Carrier, array: Object, is_virtual_thread: bool) -> Result<Option<Object>> {
    // SAFETY: the caller's promise.
    let Extent { size, references } =
        unsafe { Frozen::of(array).map_or(Extent::default(), |frozen| *frozen.extent()) };
    if pointer().saturating_sub(size.into()) < carrier.usual_limit.get() - OVERFLOW_ZONE {
        return Err(Failure::new(
            Exception::Internal,
            "the continuation does not fit on this thread's stack",
        ));
    }
    let mount = Mount {
        base: Cell::new(0),
        array: Cell::new(array.address()),
        frozen_link: Cell::new(u64::from(size).saturating_sub(SAVED_REGISTERS)),
        frozen_references: Cell::new(references),
        has_suspended: Cell::new(false),
        is_virtual_thread,
        anchor: [carrier.anchor_fp().get(), carrier.anchor_pc().get()],
        outer: carrier.mount.get(),
        thaw: Mount::thaw_gap,
    };
    // SAFETY: the carrier forgets the mount before that is dropped, and there is room for the frames.
    unsafe {
        carrier.mount.set(Some(&*std::ptr::from_ref(&mount)));
        cpu::enter_continuation(&mount, carrier, size.into(), entry_point(EntryPoint::Continuation));
    }
    carrier.mount.set(mount.outer);
    carrier.anchor_fp().set(mount.anchor[0]);
    carrier.anchor_pc().set(mount.anchor[1]);
    Ok(mount.has_suspended.get().then(|| mount.array()))
}

/// Puts the saved registers and the innermost frames in their place.
pub(super) extern "C" fn thaw_first(mount: &Mount, carrier: &Carrier) {
    let link = mount.frozen_link.get();
    let depth = mount.frozen_frames().depth();
    mount.copy_to_stack(link + SAVED_REGISTERS, depth);
    mount.thaw_gap(carrier, THAW_BUDGET);
}

/// Returns where the frame that has reached the barrier should have returned to.
pub(super) extern "C" fn thaw_next(carrier: &Carrier) -> u64 {
    let mount = carrier.mount.get().expect("only a continuation has a barrier");
    let return_address = mount.frozen_return_address();
    mount.thaw_callers(carrier, THAW_BUDGET);
    return_address
}

/// Freezes the innermost continuation, whose saved registers are at `top`. Returns its base, or zero on failure.
pub(super) extern "C" fn freeze(carrier: &Carrier, top: u64) -> u64 {
    let mount = carrier.mount.get().expect("only a continuation suspends");
    mount.freeze(carrier, top).map_or_else(
        |failure| {
            carrier.set_pending(failure);
            0
        },
        |()| mount.base.get(),
    )
}

impl Mount {
    #[inline]
    fn array(&self) -> Object {
        // SAFETY: the word is a root.
        unsafe { Object::at(self.array.get()) }
    }

    #[inline]
    fn frozen(&self) -> Option<Frozen> {
        // SAFETY: `run` was promised so, and `reserve` keeps to it.
        unsafe { Frozen::of(self.array()) }
    }

    #[inline]
    fn frozen_frames(&self) -> FrozenFrames {
        self.frozen().map(|frozen| frozen.frames_from(self.frozen_link.get())).unwrap_or_default()
    }

    #[inline]
    fn frozen_return_address(&self) -> u64 {
        // SAFETY: a link lies there.
        self.frozen().map_or(0, |it| unsafe { *((it.base() - self.frozen_link.get()) as *const u64).add(1) })
    }

    #[inline]
    fn link_on_stack(&self, depth: u64) -> *mut [u64; 2] {
        (self.base.get() - depth) as *mut _
    }

    #[inline]
    fn copy_to_stack(&self, from_depth: u64, to_depth: u64) {
        let Some(frozen) = self.frozen() else { return };
        let (source, target) = (frozen.base() - from_depth, self.base.get() - from_depth);
        // SAFETY: the range is the continuation's own in both places, and lies above the stack pointer.
        unsafe {
            copy_nonoverlapping(source as *const u8, target as *mut u8, (from_depth - to_depth) as usize)
        };
    }

    /// For an exception that has passed the thawed frames. Returns whether there were more.
    pub(super) fn thaw_more(&self, carrier: &Carrier, attempt: u32) -> bool {
        let has_more = self.frozen_link.get() != 0;
        if has_more {
            (self.thaw)(self, carrier, THAW_BUDGET << attempt);
        }
        has_more
    }

    /// Also mends the link to those frames, which is still in use.
    fn thaw_gap(&self, carrier: &Carrier, budget: u64) {
        let link = [self.base.get() - self.frozen_frames().depth(), self.frozen_return_address()];
        // SAFETY: the link is on the stack.
        unsafe { *self.link_on_stack(self.frozen_link.get()) = link };
        self.thaw_callers(carrier, budget);
    }

    /// The slots of the first frozen frame are always on the stack already, since its callee's arguments are among them.
    #[inline]
    fn thaw_callers(&self, carrier: &Carrier, budget: u64) {
        let Some(frozen) = self.frozen() else { return };
        let (base, first) = (self.base.get(), self.frozen_link.get());
        let mut ahead = self.frozen_frames();
        let from_depth = ahead.depth();
        while first - ahead.link <= budget && ahead.depth() != 0 {
            ahead.link = ahead.depth();
        }
        self.copy_to_stack(from_depth, ahead.depth());

        let (mut frames, mut count) = (self.frozen_frames(), self.frozen_references.get());
        let mut sites = carrier.sites.borrow_mut();
        while frames.link != ahead.link
            && let Some(frame) = frames.next()
        {
            let frame = Frame { pointer: base - frames.link, ..frame };
            // SAFETY: the frame has just been copied, and `freeze` stored its references in this order.
            unsafe {
                for slot in frame.reference_slots(&sites.find(frame.return_offset)) {
                    count -= 1;
                    *slot = frozen.reference(count).load().map_or(0, Object::address);
                    frozen.reference(count).store_unmarked(None);
                }
                (*self.link_on_stack(frames.link))[0] = base - frames.depth();
            }
        }
        self.frozen_references.set(count);
        self.frozen_link.set(if ahead.depth() == 0 { 0 } else { ahead.link });
        if ahead.depth() != 0 {
            // SAFETY: that is the outermost thawed frame's own link.
            unsafe { (*self.link_on_stack(ahead.link))[1] = cpu::barrier as *const () as u64 };
        }
    }

    fn freeze(&self, carrier: &Carrier, top: u64) -> Result<()> {
        let mut slots = SmallVec::<[*mut u64; 128]>::new();
        let mut sites = carrier.sites.borrow_mut();
        for frame in carrier.frames() {
            frame.reference_slots(&sites.find(frame.return_offset)).for_each(|slot| slots.push(slot));
        }
        drop(sites);
        let (base, kept) = (self.base.get(), self.frozen_references.get());
        let extent = Extent { size: (base - top) as u32, references: kept + slots.len() as u32 };
        let frozen = self.reserve(carrier, extent)?;

        let (size, gap) = (u64::from(extent.size), self.frozen_frames().depth());
        // SAFETY: the arrays have room, and the frames do not run on this stack again.
        unsafe {
            if gap != 0 {
                (*self.link_on_stack(self.frozen_link.get()))[1] = self.frozen_return_address();
            }
            let mut link = size - SAVED_REGISTERS;
            while link > gap {
                let pointer = &mut (*self.link_on_stack(link))[0];
                *pointer = base.saturating_sub(*pointer);
                link = *pointer;
            }
            copy_nonoverlapping(top as *const u8, (frozen.base() - size) as *mut u8, (size - gap) as usize);
            for (index, &slot) in (kept..extent.references).zip(slots.iter().rev()) {
                frozen.reference(index).store(Object::nullable(*slot));
            }
            *frozen.extent() = extent;
        }
        self.has_suspended.set(true);
        Ok(())
    }

    /// Arrays with room for `extent`, which hold the frames that are still frozen. This is a safepoint.
    #[inline]
    fn reserve(&self, carrier: &Carrier, extent: Extent) -> Result<Frozen> {
        let suits = |(have, need): (usize, usize)| (need..=4 * need + IDLE_ELEMENTS).contains(&have);
        match self.frozen() {
            Some(frozen) if frozen.lengths().into_iter().zip(extent.lengths()).all(suits) => Ok(frozen),
            _ => self.reallocate(carrier, extent),
        }
    }

    fn reallocate(&self, carrier: &Carrier, extent: Extent) -> Result<Frozen> {
        // Many threads only ever wait in one place, so the first arrays have no room to spare.
        let has_grown = self.frozen().is_some();
        let [references, words] = extent.lengths().map(|need| need + if has_grown { need / 4 } else { 0 });
        let words = heap::new_array(carrier, Class::known(KnownClass::LongArray), words)?;
        let (references, words) =
            carrier.keeping(words, || heap::new_array(carrier, self.array().class(), references));
        let references = references?;
        // SAFETY: the new arrays are no shorter than the part of the old ones that is in use.
        unsafe {
            let new = Frozen::new(references, words);
            if let Some(old) = self.frozen().filter(|_| self.frozen_link.get() != 0) {
                let size = self.frozen_link.get();
                let (source, target) = (old.base() - size, new.base() - size);
                copy_nonoverlapping(source as *const u8, target as *mut u8, size as usize);
                (0..self.frozen_references.get())
                    .for_each(|it| new.reference(it).store(old.reference(it).load()));
            }
            self.array.set(references.address());
            Ok(new)
        }
    }

    /// The frames on the stack beyond this mount, up to the next.
    fn outer_frames(&self) -> Frames {
        // SAFETY: that frame stays in its call as long as the mount exists.
        unsafe { Frames::from_anchor(self.anchor[0], self.anchor[1]) }
    }
}

const _: () = assert!((SAVED_REGISTERS + LINK_SIZE).is_multiple_of(16), "frames keep their alignment");

impl Carrier {
    fn mounts(&self) -> impl Iterator<Item = &Mount> {
        std::iter::successors(self.mount.get(), |mount| mount.outer)
    }

    /// Adds the arrays of the mounted continuations, and returns each run of Java frames on the stack.
    pub fn list_mounts(&self, roots: &mut Vec<Root>) -> impl Iterator<Item = Frames> + use<'_> {
        // SAFETY: the word holds an object's address, and each mount is listed once.
        self.mounts().for_each(|mount| roots.extend(unsafe { Root::at(mount.array.as_ptr()) }));
        std::iter::once(self.frames()).chain(self.mounts().map(Mount::outer_frames))
    }

    /// The frames of the innermost thread, which may be a virtual one.
    pub fn thread_frames(&self) -> ThreadFrames<'_> {
        self.frames_beyond(self.frames())
    }

    /// Goes on from the innermost run of frames on the stack.
    pub fn frames_beyond(&self, thawed: Frames) -> ThreadFrames<'_> {
        ThreadFrames::new(thawed, self.mount.get())
    }

    /// The frames of a thread, if that is this platform thread or the virtual one that it is running.
    #[inline(never)]
    pub fn frames_of(&self, thread: Object) -> Option<ThreadFrames<'_>> {
        let is_platform = self.carrier_thread().get() == thread.address();
        let (frames, mount) = match self.mounts().find(|mount| mount.is_virtual_thread) {
            Some(mount) if is_platform => (mount.outer_frames(), mount.outer),
            Some(_) if self.current_thread().get() == thread.address() => (self.frames(), self.mount.get()),
            None if is_platform => (self.frames(), self.mount.get()),
            _ => return None,
        };
        Some(ThreadFrames::new(frames, mount))
    }
}

/// All frames of one thread, thawed or not, innermost first. Only their return addresses are of use.
pub struct ThreadFrames<'c> {
    thawed: Frames,
    frozen: FrozenFrames,
    mount: Option<&'c Mount>,
}

impl<'c> ThreadFrames<'c> {
    fn new(thawed: Frames, mount: Option<&'c Mount>) -> Self {
        ThreadFrames { thawed, frozen: mount.map(Mount::frozen_frames).unwrap_or_default(), mount }
    }

    #[inline(never)]
    fn next_beyond_stack(&mut self) -> Option<Frame> {
        self.frozen.next().or_else(|| {
            let mount = self.mount.filter(|mount| !mount.is_virtual_thread)?;
            *self = ThreadFrames::new(mount.outer_frames(), mount.outer);
            self.thawed.next()
        })
    }
}

impl Iterator for ThreadFrames<'_> {
    type Item = Frame;

    #[inline]
    fn next(&mut self) -> Option<Frame> {
        self.thawed.next().or_else(|| self.next_beyond_stack())
    }
}
