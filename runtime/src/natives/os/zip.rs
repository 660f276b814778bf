//! `Inflater`, `Deflater` and the checksums. The JDK has checked each range, and holds a lock on each stream.
//!
//! Compression is zlib's own, as in the JDK, since any other gives other bytes. The rest is zlib-rs, which is faster.
//! The two libraries lay a stream out alike.

use super::calls::c_bytes;
use super::memory::place;
use crate::api::{Bytes, Exception, Failure, Handle, Mutator, Result, Text, natives};
use crate::object::Object;
use abi::Kind;
use abi::object::elements_offset;
use libz_rs_sys as zlib;
use libz_sys as stock;
use zlib::z_stream;

const WINDOW_BITS: i32 = 15;
const MEMORY_LEVEL: i32 = 8;
const STREAM_SIZE: i32 = size_of::<z_stream>() as i32;

// A step's result has the count of bytes read in its low 31 bits, the count written in the next 31, and then
// these.
const FINISHED: i64 = 1 << 62;
/// An inflater needs a dictionary, or a deflater has yet to apply its new level.
const PENDING: i64 = 1 << 63;
const CORRUPT: i64 = FINISHED | PENDING;

/// An offset among an array's elements, or without an array an address.
fn bytes_at(array: Option<Object>, offset: i64) -> *mut u8 {
    place(array, offset + array.map_or(0, |_| elements_offset(Kind::Byte).into()))
}

fn stream_at<'a>(address: i64) -> &'a mut z_stream {
    // SAFETY: the address comes from `new_stream`, and the JDK lets one thread use it, and none after `end`.
    unsafe { &mut *(address as *mut z_stream) }
}

fn new_stream(raw: bool, initialize: impl FnOnce(*mut z_stream, i32) -> i32) -> Result<i64> {
    let mut stream = Box::<z_stream>::default();
    match initialize(&mut *stream, if raw { -WINDOW_BITS } else { WINDOW_BITS }) {
        zlib::Z_OK => Ok(Box::into_raw(stream) as i64),
        zlib::Z_MEM_ERROR => Err(Exception::OutOfMemory.into()),
        _ => Err(Exception::IllegalArgument.into()),
    }
}

fn new_deflater(level: i32, strategy: i32, raw: bool) -> Result<i64> {
    // SAFETY: the stream is new, and without allocators zlib takes its own.
    new_stream(raw, |stream, bits| unsafe {
        ((*stream).zalloc, (*stream).zfree) = (None, None);
        let (method, version) = (zlib::Z_DEFLATED, stock::zlibVersion());
        stock::deflateInit2_(stream.cast(), level, method, bits, MEMORY_LEVEL, strategy, version, STREAM_SIZE)
    })
}

fn end_stream<Stream>(address: i64, end: unsafe extern "C" fn(*mut Stream) -> i32) {
    // SAFETY: the address comes from `new_stream`, and the JDK forgets it.
    unsafe {
        end(address as *mut Stream);
        drop(Box::from_raw(address as *mut z_stream));
    }
}

fn message(stream: &z_stream) -> Option<String> {
    // SAFETY: zlib's messages are static.
    (!stream.msg.is_null()).then(|| String::from_utf8_lossy(unsafe { c_bytes(stream.msg) }).into_owned())
}

type SetDictionary<Stream> = unsafe extern "C" fn(*mut Stream, *const u8, u32) -> i32;

fn set_dictionary<Stream>(
    set: SetDictionary<Stream>,
    address: i64,
    dictionary: *const u8,
    length: i32,
) -> Result<()> {
    // SAFETY: the caller holds the mutator, so an array stays in place.
    match unsafe { set(address as *mut Stream, dictionary, length as u32) } {
        zlib::Z_OK => Ok(()),
        _ => Err(Failure {
            exception: Exception::IllegalArgument,
            message: message(stream_at(address)).map(Into::into),
            errno: 0,
        }),
    }
}

/// `run` returns the result's flags.
fn step(
    address: i64,
    input: (*mut u8, i32),
    output: (*mut u8, i32),
    run: impl FnOnce(&mut z_stream) -> i64,
) -> i64 {
    let stream = stream_at(address);
    (stream.next_in, stream.avail_in) = (input.0, input.1 as u32);
    (stream.next_out, stream.avail_out) = (output.0, output.1 as u32);
    let flags = run(stream);
    flags | i64::from(input.1 as u32 - stream.avail_in) | i64::from(output.1 as u32 - stream.avail_out) << 31
}

fn checksum(update: fn(u32, &[u8]) -> u32, sum: i32, start: *const u8, length: i32) -> i32 {
    if length == 0 {
        return sum;
    }
    // SAFETY: the JDK has checked the range, and a leaf has no safepoint.
    update(sum as u32, unsafe { std::slice::from_raw_parts(start, length as usize) }) as i32
}

/// Defines a class's natives: those that `Inflater` and `Deflater` share, and then its own.
macro_rules! stream_natives {
    ($class:ident, $library:ident, $set_dictionary:ident, $reset:ident, $end:ident, $($own:tt)*) => {
        natives!(
            mod $class {
                fn setDictionary(
                    m: &mut Mutator, stream: i64, array: Handle<Bytes>, offset: i32, length: i32,
                ) -> Result<()> {
                    let dictionary = &m.slice(array)[m.range(array, offset, length)?];
                    set_dictionary($library::$set_dictionary, stream, dictionary.as_ptr(), length)
                }

                fn setDictionaryBuffer(_m: &mut Mutator, stream: i64, address: i64, length: i32) -> Result<()> {
                    set_dictionary($library::$set_dictionary, stream, address as _, length)
                }

                fn getAdler(stream: i64) -> i32 {
                    stream_at(stream).adler as i32
                }

                fn reset(stream: i64) {
                    // SAFETY: the stream is initialized.
                    unsafe { $library::$reset(stream as _) };
                }

                fn end(stream: i64) {
                    end_stream(stream, $library::$end)
                }

                $($own)*
            }
        );
    };
}

stream_natives! {
    java_util_zip_Inflater, zlib, inflateSetDictionary, inflateReset, inflateEnd,

    fn init(_m: &mut Mutator, raw: bool) -> Result<i64> {
        // SAFETY: the stream is new.
        new_stream(raw, |stream, bits| unsafe {
            zlib::inflateInit2_(stream, bits, zlib::zlibVersion(), STREAM_SIZE)
        })
    }

    fn inflateStep(
        stream: i64,
        input: Option<Object>, input_offset: i64, input_length: i32,
        output: Option<Object>, output_offset: i64, output_length: i32,
    ) -> i64 {
        let input = (bytes_at(input, input_offset), input_length);
        step(stream, input, (bytes_at(output, output_offset), output_length), |stream| {
            // SAFETY: a leaf has no safepoint, so the arrays stay in place.
            match unsafe { zlib::inflate(stream, zlib::Z_SYNC_FLUSH) } {
                zlib::Z_STREAM_END => FINISHED,
                zlib::Z_NEED_DICT => PENDING,
                zlib::Z_DATA_ERROR | zlib::Z_MEM_ERROR => CORRUPT,
                _ => 0,
            }
        })
    }

    fn describeCorruption(m: &mut Mutator, stream: i64) -> Result<Option<Handle<Text>>> {
        message(stream_at(stream)).map(|text| m.new_string(&text)).transpose()
    }
}

stream_natives! {
    java_util_zip_Deflater, stock, deflateSetDictionary, deflateReset, deflateEnd,

    fn init(_m: &mut Mutator, level: i32, strategy: i32, raw: bool) -> Result<i64> {
        new_deflater(level, strategy, raw)
    }

    /// If bit 0 of `change` is set, this step switches to the strategy in its next two bits and the level in
    /// the rest.
    fn deflateStep(
        stream: i64,
        input: Option<Object>, input_offset: i64, input_length: i32,
        output: Option<Object>, output_offset: i64, output_length: i32,
        flush: i32, change: i32,
    ) -> i64 {
        let input = (bytes_at(input, input_offset), input_length);
        step(stream, input, (bytes_at(output, output_offset), output_length), |stream| {
            let (stream, changes) = (std::ptr::from_mut(stream).cast(), change & 1 != 0);
            // SAFETY: a leaf has no safepoint, so the arrays stay in place.
            let status = unsafe {
                match changes {
                    true => stock::deflateParams(stream, change >> 3, change >> 1 & 3),
                    false => stock::deflate(stream, flush),
                }
            };
            match status {
                zlib::Z_STREAM_END => FINISHED,
                zlib::Z_BUF_ERROR if changes => PENDING,
                _ => 0,
            }
        })
    }
}

macro_rules! checksum_natives {
    ($class:ident, $update:path, $of_array:ident, $of_buffer:ident) => {
        natives!(
            mod $class {
                fn update(sum: i32, byte: i32) -> i32 {
                    $update(sum as u32, &[byte as u8]) as i32
                }

                fn $of_array(sum: i32, array: Option<Object>, offset: i32, length: i32) -> i32 {
                    checksum($update, sum, bytes_at(array, offset.into()), length)
                }

                fn $of_buffer(sum: i32, address: i64, offset: i32, length: i32) -> i32 {
                    checksum($update, sum, bytes_at(None, address + i64::from(offset)), length)
                }
            }
        );
    };
}

checksum_natives!(java_util_zip_CRC32, crate::natives::crypto::crc::crc32, updateBytes0, updateByteBuffer0);
checksum_natives!(java_util_zip_Adler32, zlib_rs::adler32::adler32, updateBytes, updateByteBuffer);

#[cfg(test)]
mod tests {
    use super::java_util_zip_Deflater::deflateStep;
    use super::java_util_zip_Inflater::inflateStep;
    use super::*;

    const COUNT: i64 = (1 << 31) - 1;

    fn inflate(input: &[u8], output: &mut [u8]) -> (i64, Option<String>) {
        // SAFETY: the stream is new.
        let start =
            |stream, bits| unsafe { zlib::inflateInit2_(stream, bits, zlib::zlibVersion(), STREAM_SIZE) };
        let stream = new_stream(false, start).unwrap();
        let (from, to) = (input.as_ptr() as i64, output.as_mut_ptr() as i64);
        let result = inflateStep(stream, None, from, input.len() as i32, None, to, output.len() as i32);
        let message = message(stream_at(stream));
        java_util_zip_Inflater::end(stream);
        (result, message)
    }

    #[test]
    fn inflates_what_it_deflated() {
        let text = b"kiln ".repeat(200);
        let (mut packed, mut unpacked) = ([0; 100], [0; 2000]);
        let stream = new_deflater(6, 0, false).unwrap();
        let (from, to) = (text.as_ptr() as i64, packed.as_mut_ptr() as i64);
        let result = deflateStep(stream, None, from, 1000, None, to, 100, zlib::Z_FINISH, 0);
        java_util_zip_Deflater::end(stream);
        assert_eq!((result & CORRUPT, result & COUNT), (FINISHED, 1000));
        let size = result >> 31 & COUNT;
        assert_eq!(inflate(&packed[..size as usize], &mut unpacked), (FINISHED | 1000 << 31 | size, None));
        assert_eq!(unpacked[..1000], text);
    }

    #[test]
    fn says_why_data_is_corrupt() {
        let (result, message) = inflate(b"not zlib", &mut [0; 10]);
        assert_eq!((result & CORRUPT, message.as_deref()), (CORRUPT, Some("incorrect header check")));
    }
}
