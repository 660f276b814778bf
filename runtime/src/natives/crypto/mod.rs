//! The inner loops of digests, ciphers and checksums. Each picks its instructions by the processor that runs it.
//!
//! Places are named as `Unsafe` names them, and the Java side has checked all ranges.

mod aes;
mod chacha;
pub(super) mod crc;
mod ghash;
mod lanes;
mod poly;

use super::os::memory::place;
use super::vectors::{elements, elements_mut};
use crate::api::natives;
use crate::object::Object;
use abi::Kind;
use abi::object::elements_offset;
use poly::Poly1305;

type Array = Option<Object>;

/// All of an array of numbers.
fn whole<'a, E>(array: Array) -> &'a mut [E] {
    let kind = if size_of::<E>() == 8 { Kind::Long } else { Kind::Int };
    // SAFETY: the Java side passes an array of such elements.
    elements_mut(
        array,
        elements_offset(kind).into(),
        array.map_or(0, |array| unsafe { array.length() } as i32),
    )
}

fn state<'a, E, const N: usize>(array: Array) -> &'a mut [E; N] {
    whole(array).first_chunk_mut().expect("the JDK's own state")
}

fn aes_blocks((source, from): (Array, i64), (target, to): (Array, i64), count: i32) -> aes::Blocks {
    aes::Blocks { source: place(source, from), target: place(target, to), count: count as usize }
}

/// A `byte[]` keeps this between calls, without alignment. It has no pointers.
fn authenticator(state: Array) -> *mut Poly1305 {
    whole::<u8>(state)[..size_of::<Poly1305>()].as_mut_ptr().cast()
}

natives!(
    mod jkiln_vm_Crypto {
        fn hasAes() -> bool {
            lanes::are_available()
        }

        fn encryptBlocks(
            keys: Array,
            source: Array,
            from: i64,
            target: Array,
            to: i64,
            blocks: i32,
            chain: Array,
        ) {
            let blocks = aes_blocks((source, from), (target, to), blocks);
            // SAFETY: the ranges are checked, and so is `hasAes`.
            unsafe { aes::encrypt(whole(keys), blocks, chain.map(|_| state(chain))) }
        }

        fn decryptBlocks(
            keys: Array,
            source: Array,
            from: i64,
            target: Array,
            to: i64,
            blocks: i32,
            chain: Array,
        ) {
            let blocks = aes_blocks((source, from), (target, to), blocks);
            // SAFETY: likewise.
            unsafe { aes::decrypt(whole(keys), blocks, chain.map(|_| state(chain))) }
        }

        fn cryptWithCounter(
            keys: Array,
            source: Array,
            from: i64,
            target: Array,
            to: i64,
            blocks: i32,
            counter: Array,
        ) {
            let blocks = aes_blocks((source, from), (target, to), blocks);
            // SAFETY: likewise.
            unsafe { aes::count(whole(keys), blocks, state(counter)) }
        }

        fn ghash(hash: Array, key: Array, data: Array, from: i64, blocks: i32) {
            // SAFETY: `hasAes` is checked.
            unsafe { ghash::update(state(hash), state(key), elements(data, from, blocks)) }
        }

        fn md5(hash: Array, data: Array, from: i64, blocks: i32) {
            md5::block_api::compress(state(hash), elements(data, from, blocks));
        }

        fn sha1(hash: Array, data: Array, from: i64, blocks: i32) {
            sha1::block_api::compress(state(hash), elements(data, from, blocks));
        }

        fn sha256(hash: Array, data: Array, from: i64, blocks: i32) {
            sha2::block_api::compress256(state(hash), elements(data, from, blocks));
        }

        fn sha512(hash: Array, data: Array, from: i64, blocks: i32) {
            sha2::block_api::compress512(state(hash), elements(data, from, blocks));
        }

        fn chaCha20(start: Array, stream: Array) -> bool {
            chacha::fill(state(start), state(stream))
        }

        fn poly1305Size() -> i32 {
            size_of::<Poly1305>() as i32
        }

        fn startPoly1305(storage: Array, key: Array) {
            // SAFETY: the place has that size.
            unsafe { authenticator(storage).write_unaligned(Poly1305::new(state(key))) }
        }

        fn updatePoly1305(storage: Array, data: Array, from: i64, size: i32) {
            // SAFETY: `startPoly1305` has filled the place.
            let mut mac = unsafe { authenticator(storage).read_unaligned() };
            mac.update(elements(data, from, size));
            // SAFETY: the place has that size.
            unsafe { authenticator(storage).write_unaligned(mac) }
        }

        fn finishPoly1305(storage: Array, rest: Array, size: i32, tag: Array) {
            // SAFETY: `startPoly1305` has filled the place.
            let mac = unsafe { authenticator(storage).read_unaligned() };
            whole(tag).copy_from_slice(&mac.finish(&whole(rest)[..size as usize]));
        }

        fn crc32c(inverted: i32, data: Array, from: i64, size: i32) -> i32 {
            !crc::crc32c(!inverted as u32, elements(data, from, size)) as i32
        }
    }
);
