use super::{Bytes, Handle, KnownClass, KnownField, Mutator, Result, Text};

const LATIN1: u8 = 0;
const UTF16: u8 = 1;

/// The contents of a `String`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Characters<'m> {
    /// Latin-1, or UTF-16 in the machine's byte order.
    pub bytes: &'m [u8],
    pub is_utf16: bool,
}

impl Characters<'_> {
    pub fn units(self) -> impl Iterator<Item = u16> {
        self.bytes.chunks_exact(1 + usize::from(self.is_utf16)).map(|unit| match *unit {
            [low, high] => u16::from_ne_bytes([low, high]),
            _ => unit[0].into(),
        })
    }
}

impl Mutator {
    pub fn characters(&self, string: Handle<Text>) -> Characters<'_> {
        let value = self.reference::<Bytes>(string, KnownField::StringValue);
        Characters {
            bytes: value.map_or(&[], |value| self.slice(value)),
            is_utf16: self.field::<u8>(string, KnownField::StringCoder) == UTF16,
        }
    }

    /// A copy in UTF-8, with `?` for each unpaired surrogate, as Java's encoder writes.
    pub fn string(&self, string: Handle<Text>) -> String {
        char::decode_utf16(self.characters(string).units()).map(|unit| unit.unwrap_or('?')).collect()
    }

    pub fn new_string(&mut self, text: &str) -> Result<Handle<Text>> {
        if text.is_ascii() {
            return self.new_latin1(text.as_bytes());
        }
        self.new_utf16(&text.encode_utf16().collect::<Vec<_>>())
    }

    pub fn new_latin1(&mut self, bytes: &[u8]) -> Result<Handle<Text>> {
        self.new_coded(bytes, LATIN1)
    }

    pub fn new_utf16(&mut self, units: &[u16]) -> Result<Handle<Text>> {
        // `String.equals` relies on the compact form being used wherever it can be.
        match units.iter().map(|&unit| u8::try_from(unit)).collect::<Result<Vec<_>, _>>() {
            Ok(bytes) => self.new_latin1(&bytes),
            Err(_) => {
                self.new_coded(&units.iter().flat_map(|unit| unit.to_ne_bytes()).collect::<Vec<_>>(), UTF16)
            }
        }
    }

    fn new_coded(&mut self, bytes: &[u8], coder: u8) -> Result<Handle<Text>> {
        let value = self.new_bytes(bytes)?;
        let string = self.new_instance(KnownClass::String)?;
        self.set_reference(string, KnownField::StringValue, Some(value));
        self.set_field(string, KnownField::StringCoder, coder);
        Ok(string)
    }
}
