//! `Unsafe`'s memory outside the heap, and its bulk operations. Its Java half has checked the arguments.

use crate::api::natives;
use crate::object::Object;

/// A place as `Unsafe` names it: an offset in an array, or without an array an address. It is valid until the
/// next safepoint, and a leaf has none.
pub fn place(base: Option<Object>, offset: i64) -> *mut u8 {
    base.map_or(0, Object::address).wrapping_add_signed(offset) as *mut u8
}

natives!(
    mod jdk_internal_misc_Unsafe {
        fn allocateMemory0(_this: Option<Object>, size: i64) -> i64 {
            // SAFETY: it has no preconditions.
            unsafe { libc::malloc(size as usize) as i64 }
        }

        fn reallocateMemory0(_this: Option<Object>, address: i64, size: i64) -> i64 {
            // SAFETY: the caller of `Unsafe` vouches for the address.
            unsafe { libc::realloc(address as _, size as usize) as i64 }
        }

        fn freeMemory0(_this: Option<Object>, address: i64) {
            // SAFETY: the caller of `Unsafe` vouches for the address.
            unsafe { libc::free(address as _) }
        }

        fn setMemory0(_this: Option<Object>, base: Option<Object>, offset: i64, size: i64, value: i8) {
            // SAFETY: the caller of `Unsafe` vouches for the range.
            unsafe { place(base, offset).write_bytes(value as u8, size as usize) }
        }

        fn copyMemory0(
            _this: Option<Object>,
            source: Option<Object>,
            source_offset: i64,
            target: Option<Object>,
            target_offset: i64,
            size: i64,
        ) {
            // SAFETY: the caller of `Unsafe` vouches for both ranges.
            unsafe { place(source, source_offset).copy_to(place(target, target_offset), size as usize) }
        }

        fn copySwapMemory0(
            this: Option<Object>,
            source: Option<Object>,
            source_offset: i64,
            target: Option<Object>,
            target_offset: i64,
            size: i64,
            element_size: i64,
        ) {
            copyMemory0(this, source, source_offset, target, target_offset, size);
            // SAFETY: the caller of `Unsafe` vouches for the range.
            let bytes =
                unsafe { std::slice::from_raw_parts_mut(place(target, target_offset), size as usize) };
            match element_size {
                2 => bytes.as_chunks_mut::<2>().0.iter_mut().for_each(|element| element.reverse()),
                4 => bytes.as_chunks_mut::<4>().0.iter_mut().for_each(|element| element.reverse()),
                _ => bytes.as_chunks_mut::<8>().0.iter_mut().for_each(|element| element.reverse()),
            }
        }
    }
);
