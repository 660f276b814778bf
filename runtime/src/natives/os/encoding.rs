//! The encodings that the run's locale and options choose, for paths, arguments and the standard streams.

use super::calls::{Errno, call_once};
use super::{locale, properties};
use crate::api::{Handle, KnownClass, Mutator, Objects, Result, Text, natives};
use std::borrow::Cow;
use std::ffi::{CString, OsString};
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock, PoisonError};

/// No encoding that a locale can have takes more for one character.
const MOST_BYTES: usize = 4;

/// What an encoding is used for, numbered as in `SystemCharset`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Output,
    Errors,
    FileContents,
    FileNames,
}

impl Use {
    const ALL: [Use; 4] = [Use::Output, Use::Errors, Use::FileContents, Use::FileNames];

    /// The name that an option asks for.
    fn requested(self) -> Option<&'static [u8]> {
        let option = properties::option;
        match self {
            Use::Output => option(b"stdout.encoding").or_else(|| option(b"sun.stdout.encoding")),
            Use::Errors => option(b"stderr.encoding").or_else(|| option(b"sun.stderr.encoding")),
            Use::FileContents => option(b"file.encoding"),
            Use::FileNames => None,
        }
    }

    /// As the system properties give it.
    pub fn name(self) -> &'static [u8] {
        match (self, self.requested()) {
            (Use::FileContents, None) => b"UTF-8",
            (Use::FileContents, Some(b"COMPAT")) | (_, None) => &locale::current().encoding,
            (_, Some(name)) => name,
        }
    }

    fn encoding(self) -> &'static Encoding {
        static ENCODINGS: [OnceLock<Encoding>; Use::ALL.len()] = [const { OnceLock::new() }; Use::ALL.len()];
        ENCODINGS[self as usize].get_or_init(|| Encoding::named(self.name()))
    }
}

/// Decodes a path, an argument or the like. ASCII does not load the locale.
pub fn new_text(m: &mut Mutator, bytes: &[u8]) -> Result<Handle<Text>> {
    if bytes.is_ascii() {
        m.new_latin1(bytes)
    } else {
        m.new_string(&Use::FileNames.encoding().decode(bytes))
    }
}

pub fn new_optional_text(m: &mut Mutator, bytes: Option<impl AsRef<[u8]>>) -> Result<Option<Handle<Text>>> {
    bytes.map(|bytes| new_text(m, bytes.as_ref())).transpose()
}

pub fn new_texts(
    m: &mut Mutator,
    items: impl IntoIterator<Item: AsRef<[u8]>, IntoIter: ExactSizeIterator>,
) -> Result<Handle<Objects<Text>>> {
    m.new_objects(KnownClass::StringArray, items, |m, bytes| new_text(m, bytes.as_ref()))
}

/// The inverse of [`new_text`].
pub fn text_bytes(m: &Mutator, text: Handle<Text>) -> Vec<u8> {
    let text = m.string(text);
    if text.is_ascii() { text.into_bytes() } else { Use::FileNames.encoding().encode(&text) }
}

pub fn path(m: &Mutator, text: Handle<Text>) -> PathBuf {
    OsString::from_vec(text_bytes(m, text)).into()
}

pub fn c_path(m: &Mutator, text: Handle<Text>) -> Result<CString, Errno> {
    CString::new(text_bytes(m, text)).map_err(|_| Errno(libc::EINVAL))
}

enum Encoding {
    Utf8,
    Ascii,
    Latin1,
    Other { name: String, encoder: Converter, decoder: Converter },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fault {
    Invalid = -1,
    Incomplete = -2,
}

/// The bytes of one character.
#[derive(Default)]
struct Sequence {
    bytes: [u8; MOST_BYTES],
    length: usize,
}

impl Encoding {
    /// An unknown name gives UTF-8, as in the JDK.
    fn named(name: &[u8]) -> Encoding {
        let name: String = name.iter().map(|byte| char::from(byte.to_ascii_uppercase())).collect();
        let compact: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
        let windows_page = compact.strip_prefix("CP125").or_else(|| compact.strip_prefix("WINDOWS125"));
        let name = match (compact.as_str(), windows_page, compact.strip_prefix("ISO8859")) {
            ("UTF8", ..) => return Encoding::Utf8,
            ("USASCII" | "ASCII" | "ANSIX341968" | "ISO646US" | "646", ..) => return Encoding::Ascii,
            ("ISO88591" | "88591" | "LATIN1" | "L1", ..) => return Encoding::Latin1,
            ("SJIS" | "SHIFTJIS", ..) => "Shift_JIS".to_owned(),
            // The JDK writes these big-endian, where the C library would use the machine's order.
            ("UTF16", ..) => "UTF-16BE".to_owned(),
            ("UTF32", ..) => "UTF-32BE".to_owned(),
            (_, Some(digit), _) => ["windows-125", digit].concat(),
            (_, _, Some(part)) => ["ISO-8859-", part].concat(),
            _ => name,
        };
        match (Converter::open(&name, "UTF-32LE"), Converter::open("UTF-32LE", &name)) {
            (Some(encoder), Some(decoder)) if !compact.is_empty() => {
                Encoding::Other { name, encoder, decoder }
            }
            _ => Encoding::Utf8,
        }
    }

    fn encode_one(&self, character: char) -> Option<Sequence> {
        let mut bytes = u32::from(character).to_le_bytes();
        let length = match self {
            Encoding::Utf8 => character.encode_utf8(&mut bytes).len(),
            Encoding::Ascii => character.is_ascii().then_some(1)?,
            Encoding::Latin1 => u8::try_from(character).is_ok().then_some(1)?,
            Encoding::Other { encoder, .. } => return encoder.convert(&bytes).ok(),
        };
        Some(Sequence { bytes, length })
    }

    /// The bytes must not go on past the first character.
    fn decode_one(&self, bytes: &[u8]) -> Result<char, Fault> {
        match self {
            Encoding::Utf8 => match str::from_utf8(bytes) {
                Ok(text) => text.chars().next().ok_or(Fault::Incomplete),
                Err(error) => Err(error.error_len().map_or(Fault::Incomplete, |_| Fault::Invalid)),
            },
            Encoding::Ascii if !bytes.is_ascii() => Err(Fault::Invalid),
            Encoding::Ascii | Encoding::Latin1 => Ok(bytes[0].into()),
            Encoding::Other { decoder, .. } => {
                char::from_u32(u32::from_le_bytes(decoder.convert(bytes)?.bytes)).ok_or(Fault::Invalid)
            }
        }
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(text.len());
        for character in text.chars() {
            match self.encode_one(character) {
                Some(sequence) => bytes.extend(&sequence.bytes[..sequence.length]),
                None => bytes.push(b'?'),
            }
        }
        bytes
    }

    fn decode<'b>(&self, mut bytes: &'b [u8]) -> Cow<'b, str> {
        if let Encoding::Utf8 = self {
            return String::from_utf8_lossy(bytes);
        }
        let mut text = String::with_capacity(bytes.len());
        while !bytes.is_empty() {
            let mut attempts =
                (1..=bytes.len().min(MOST_BYTES)).map(|count| (self.decode_one(&bytes[..count]), count));
            let (character, count) = match attempts.find(|(result, _)| *result != Err(Fault::Incomplete)) {
                Some((Ok(character), count)) => (character, count),
                _ => (char::REPLACEMENT_CHARACTER, 1),
            };
            text.push(character);
            bytes = &bytes[count..];
        }
        text.into()
    }
}

/// One direction of `iconv`, used for one character at a time. It is never closed.
struct Converter(Mutex<usize>);

impl Converter {
    fn open(to: &str, from: &str) -> Option<Converter> {
        let (to, from) = (CString::new(to).ok()?, CString::new(from).ok()?);
        // SAFETY: both names end with a zero.
        let descriptor = unsafe { libc::iconv_open(to.as_ptr(), from.as_ptr()) } as usize;
        (descriptor != usize::MAX).then(|| Converter(Mutex::new(descriptor)))
    }

    fn convert(&self, input: &[u8]) -> Result<Sequence, Fault> {
        let guard = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let descriptor = *guard as libc::iconv_t;
        let mut output = Sequence::default();
        let (mut source, mut unread) = (input.as_ptr().cast_mut().cast(), input.len());
        let (mut target, mut room) = (output.bytes.as_mut_ptr().cast(), MOST_BYTES);
        let converted = call_once!(iconv(descriptor, &mut source, &mut unread, &mut target, &mut room));
        // Some converters hold a character back in case a combining mark follows.
        let flushed =
            call_once!(iconv(descriptor, std::ptr::null_mut(), std::ptr::null_mut(), &mut target, &mut room));
        output.length = MOST_BYTES - room;
        match converted.and(flushed) {
            Ok(_) if output.length > 0 => Ok(output),
            Err(Errno(libc::EINVAL)) => Err(Fault::Incomplete),
            _ => Err(Fault::Invalid),
        }
    }
}

fn encoding_for(number: i32) -> &'static Encoding {
    Use::ALL[number as usize].encoding()
}

natives!(
    mod jkiln_vm_SystemCharset {
        fn family(usage: i32) -> i32 {
            match encoding_for(usage) {
                Encoding::Utf8 => 0,
                Encoding::Ascii => 1,
                Encoding::Latin1 => 2,
                Encoding::Other { .. } => 3,
            }
        }

        fn canonicalName(m: &mut Mutator, usage: i32) -> Result<Handle<Text>> {
            m.new_string(match encoding_for(usage) {
                Encoding::Utf8 => "UTF-8",
                Encoding::Ascii => "US-ASCII",
                Encoding::Latin1 => "ISO-8859-1",
                Encoding::Other { name, .. } => name,
            })
        }

        /// A locale's encoding always does, so printing ASCII need not load the locale.
        fn extendsAscii(usage: i32) -> bool {
            Use::ALL[usage as usize].requested().is_none()
                || !matches!(encoding_for(usage), Encoding::Other { .. })
        }

        fn encodeOne(usage: i32, code_point: i32) -> i64 {
            match char::from_u32(code_point as u32)
                .and_then(|character| encoding_for(usage).encode_one(character))
            {
                Some(Sequence { bytes, length }) => {
                    (length as i64) << 32 | i64::from(u32::from_le_bytes(bytes))
                }
                None => Fault::Invalid as i64,
            }
        }

        fn decodeOne(usage: i32, bytes: i32, count: i32) -> i64 {
            match encoding_for(usage).decode_one(&bytes.to_le_bytes()[..count as usize]) {
                Ok(character) => u32::from(character).into(),
                Err(fault) => fault as i64,
            }
        }
    }
);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ascii_replaces_what_it_lacks() {
        let ascii = Encoding::named(b"ANSI_X3.4-1968");
        assert_eq!(ascii.encode("aé😀"), b"a??");
        assert_eq!(ascii.decode(b"a\xc3\xa9"), "a\u{fffd}\u{fffd}");
    }

    #[test]
    fn latin1_maps_every_byte_to_itself() {
        let (latin1, bytes) = (Encoding::named(b"iso8859_1"), (0..=u8::MAX).collect::<Vec<_>>());
        assert_eq!(latin1.decode(&bytes), bytes.iter().copied().map(char::from).collect::<String>());
        assert_eq!(latin1.encode(&latin1.decode(&bytes)), bytes);
    }

    #[test]
    fn other_encodings_go_through_the_c_library() {
        let windows = Encoding::named(b"Cp1252");
        assert!(matches!(&windows, Encoding::Other { name, .. } if name == "windows-1252"));
        assert_eq!(windows.encode("€5 я"), b"\x805 ?");
        let japanese = Encoding::named(b"EUC-JP");
        assert_eq!(japanese.decode(b"a\xc6\xfc\xcb\xdc\xc6"), "a日本\u{fffd}");
    }

    #[test]
    fn an_unknown_name_gives_utf8() {
        assert!(matches!(Encoding::named(b"no-such-encoding"), Encoding::Utf8));
        assert!(matches!(Encoding::named(b""), Encoding::Utf8));
    }
}
