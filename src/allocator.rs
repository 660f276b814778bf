//! The builder's allocator: mimalloc, behind a stack of freed blocks for each thread and size.
//!
//! Every pass frees what it has just allocated. mimalloc hands such a block out again only once it has been through the
//! rest of its page, by when the block has left the processor's caches. A stack hands it out first.

#![allow(unsafe_code)]

use mimalloc::MiMalloc;
use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::ptr::{self, null_mut};

const ALIGNMENT: usize = 8;
/// Larger blocks come from mimalloc directly.
const LARGEST: usize = 32 << 10;
/// The most bytes that one stack keeps.
const CAPACITY: usize = 64 << 10;

pub struct Allocator;

/// Like mimalloc's, sizes go up in words to 64 bytes, and then in four steps for each doubling.
#[derive(Clone, Copy, PartialEq, Eq)]
struct SizeClass {
    index: usize,
    size: usize,
}

/// Each block starts with the address of the next.
struct Stack {
    top: Cell<*mut u8>,
    bytes: Cell<usize>,
}

thread_local! {
    /// It has no destructor, so it serves a thread to its very end. What it holds then is lost.
    static STACKS: [Stack; SizeClass::of_size(LARGEST).index + 1] =
        const { [const { Stack { top: Cell::new(null_mut()), bytes: Cell::new(0) } }; _] };
}

impl SizeClass {
    #[inline]
    fn of(layout: Layout) -> Option<SizeClass> {
        (layout.size() <= LARGEST && layout.align() <= ALIGNMENT).then(|| SizeClass::of_size(layout.size()))
    }

    #[inline]
    const fn of_size(size: usize) -> SizeClass {
        let last_word = size.saturating_sub(1) / ALIGNMENT;
        let shift = (last_word | 4).ilog2() as usize - 2;
        let steps = last_word >> shift;
        SizeClass { index: 4 * shift + steps, size: ((steps + 1) << shift) * ALIGNMENT }
    }

    #[inline]
    fn layout(self) -> Layout {
        // SAFETY: the alignment is a power of two, and the size is small.
        unsafe { Layout::from_size_align_unchecked(self.size, ALIGNMENT) }
    }
}

// SAFETY: a block of a size class is always allocated and freed with the class's layout, which covers that of any request
// in the class. While it is on a stack, nothing else refers to it.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: see above.
        unsafe {
            let Some(class) = SizeClass::of(layout) else { return MiMalloc.alloc(layout) };
            STACKS.with(|stacks| {
                let (stack, block) = (&stacks[class.index], stacks[class.index].top.get());
                if block.is_null() {
                    return MiMalloc.alloc(class.layout());
                }
                stack.top.set(block.cast::<*mut u8>().read());
                stack.bytes.update(|bytes| bytes - class.size);
                block
            })
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: see above.
        unsafe {
            let Some(class) = SizeClass::of(layout) else { return MiMalloc.dealloc(block, layout) };
            STACKS.with(|stacks| {
                let stack = &stacks[class.index];
                if stack.bytes.get() >= CAPACITY {
                    return MiMalloc.dealloc(block, class.layout());
                }
                block.cast::<*mut u8>().write(stack.top.replace(block));
                stack.bytes.update(|bytes| bytes + class.size);
            });
        }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: see above; and the block has room for the request.
        unsafe {
            if SizeClass::of(layout).is_none() {
                return MiMalloc.alloc_zeroed(layout);
            }
            let block = self.alloc(layout);
            if !block.is_null() {
                block.write_bytes(0, layout.size());
            }
            block
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller promises that the new layout is valid, and both blocks have the bytes that are copied.
        unsafe {
            let wanted = Layout::from_size_align_unchecked(size, layout.align());
            match (SizeClass::of(layout), SizeClass::of(wanted)) {
                (None, None) => MiMalloc.realloc(block, layout, size),
                (old, new) if old == new => block,
                _ => {
                    let moved = self.alloc(wanted);
                    if !moved.is_null() {
                        ptr::copy_nonoverlapping(block, moved, size.min(layout.size()));
                        self.dealloc(block, layout);
                    }
                    moved
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_size_has_the_smallest_class_that_holds_it() {
        for size in 2..=LARGEST {
            let (before, class) = (SizeClass::of_size(size - 1), SizeClass::of_size(size));
            assert!(class.size >= size);
            assert!(class == before || (class.index, size) == (before.index + 1, before.size + 1), "{size}");
        }
    }

    #[test]
    fn growing_and_shrinking_keeps_the_contents() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut buffers = vec![Vec::<u8>::new(); 50];
        for _ in 0..5_000 {
            let index = random.usize(..buffers.len());
            assert!(buffers[index].iter().all(|&byte| usize::from(byte) == index));
            let longest = 1 << random.u32(..=LARGEST.ilog2() + 1);
            buffers[index].resize(random.usize(..longest), index as u8);
            buffers[index].shrink_to_fit();
            assert!(vec![0u8; longest].iter().all(|&byte| byte == 0));
        }
    }
}
