//! The constant pool. Parsing only notes where entries start; they are decoded when asked for.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Reader, text};
use crate::LinkError;
use crate::error::malformed;
use crate::source::Bytes;

mod tag {
    pub const UTF8: u8 = 1;
    pub const INT: u8 = 3;
    pub const FLOAT: u8 = 4;
    pub const LONG: u8 = 5;
    pub const DOUBLE: u8 = 6;
    pub const CLASS: u8 = 7;
    pub const STRING: u8 = 8;
    pub const FIELD: u8 = 9;
    pub const METHOD: u8 = 10;
    pub const INTERFACE_METHOD: u8 = 11;
    pub const NAME_AND_TYPE: u8 = 12;
    pub const METHOD_HANDLE: u8 = 15;
    pub const METHOD_TYPE: u8 = 16;
    pub const DYNAMIC: u8 = 17;
    pub const INVOKE_DYNAMIC: u8 = 18;
    pub const MODULE: u8 = 19;
    pub const PACKAGE: u8 = 20;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry<'a> {
    Int(i32),
    /// The bits, so that every NaN stays as it is.
    Float(u32),
    Long(i64),
    Double(u64),
    String(Vec<u16>),
    Utf8(&'a str),
    Class(&'a str),
    Member(MemberRef<'a>),
    MethodType(&'a str),
    MethodHandle {
        kind: u8,
        member: MemberRef<'a>,
    },
    Dynamic {
        bootstrap: u16,
        name: &'a str,
        descriptor: &'a str,
    },
    InvokeDynamic {
        bootstrap: u16,
        name: &'a str,
        descriptor: &'a str,
    },
}

/// A reference to a field or, if the descriptor starts with a parenthesis, to a method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemberRef<'a> {
    pub class: &'a str,
    pub name: &'a str,
    pub descriptor: &'a str,
    pub is_interface: bool,
}

/// A bootstrap method and its static arguments, as indices into the pool.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bootstrap {
    pub handle: u16,
    pub arguments: Vec<u16>,
}

pub struct Pool {
    /// The whole class file.
    pub(super) bytes: Bytes,
    /// Where each entry's tag is; zero for an index that has no entry.
    starts: Vec<u32>,
    /// The texts that are not ASCII, or that were rewritten.
    texts: FxHashMap<u16, Box<str>>,
    pub(super) bootstraps: Vec<Bootstrap>,
}

impl Pool {
    /// Also returns where the pool ends.
    pub(super) fn parse(bytes: Bytes, start: usize) -> Result<(Pool, usize), LinkError> {
        let mut reader = Reader::new(&bytes, start);
        let count = reader.u16()?;
        let mut starts = vec![0; count.into()];
        let mut texts = FxHashMap::default();
        let mut indices = 1..count;
        while let Some(index) = indices.next() {
            starts[usize::from(index)] = reader.position as u32;
            let size = match reader.u8()? {
                tag::UTF8 => {
                    let length = reader.u16()?;
                    let encoded = reader.take(length.into())?;
                    if !encoded.is_ascii() {
                        texts.insert(index, String::from_utf16_lossy(&decode(encoded)?).into());
                    }
                    0
                }
                tag::CLASS | tag::STRING | tag::METHOD_TYPE | tag::MODULE | tag::PACKAGE => 2,
                tag::METHOD_HANDLE => 3,
                tag::INT
                | tag::FLOAT
                | tag::FIELD..=tag::NAME_AND_TYPE
                | tag::DYNAMIC
                | tag::INVOKE_DYNAMIC => 4,
                tag::LONG | tag::DOUBLE => indices.next().map(|_| 8).ok_or_else(|| invalid_index(index))?,
                other => return Err(malformed(format!("Unknown constant tag {other}"))),
            };
            reader.skip(size)?;
        }
        let end = reader.position;
        Ok((Pool { bytes, starts, texts, bootstraps: Vec::new() }, end))
    }

    pub fn get(&self, index: u16) -> Result<Entry<'_>, LinkError> {
        let (tag, mut reader) = self.entry(index)?;
        Ok(match tag {
            tag::UTF8 => Entry::Utf8(self.utf8(index)?),
            tag::INT => Entry::Int(reader.u32()? as i32),
            tag::FLOAT => Entry::Float(reader.u32()?),
            tag::LONG => Entry::Long(reader.u64()? as i64),
            tag::DOUBLE => Entry::Double(reader.u64()?),
            tag::CLASS => Entry::Class(self.utf8(reader.u16()?)?),
            tag::STRING => Entry::String(decode(self.encoded(reader.u16()?)?)?),
            tag::FIELD | tag::METHOD | tag::INTERFACE_METHOD => Entry::Member(self.member(index)?),
            tag::METHOD_TYPE => Entry::MethodType(self.utf8(reader.u16()?)?),
            tag::METHOD_HANDLE => {
                Entry::MethodHandle { kind: reader.u8()?, member: self.member(reader.u16()?)? }
            }
            tag::DYNAMIC | tag::INVOKE_DYNAMIC => {
                let bootstrap = reader.u16()?;
                let (name, descriptor) = self.name_and_type(reader.u16()?)?;
                match tag {
                    tag::DYNAMIC => Entry::Dynamic { bootstrap, name, descriptor },
                    _ => Entry::InvokeDynamic { bootstrap, name, descriptor },
                }
            }
            _ => return Err(invalid_index(index)),
        })
    }

    pub fn bootstrap(&self, index: u16) -> Result<Bootstrap, LinkError> {
        let bootstrap = self.bootstraps.get(usize::from(index));
        bootstrap.cloned().ok_or_else(|| malformed(format!("Invalid bootstrap method index {index}")))
    }

    pub fn utf8(&self, index: u16) -> Result<&str, LinkError> {
        match self.texts.get(&index) {
            Some(text) => Ok(text),
            None => str::from_utf8(self.encoded(index)?).map_err(|_| invalid_index(index)),
        }
    }

    pub fn class(&self, index: u16) -> Result<&str, LinkError> {
        self.utf8(self.expect(index, tag::CLASS)?.u16()?)
    }

    pub fn member(&self, index: u16) -> Result<MemberRef<'_>, LinkError> {
        let (tag @ tag::FIELD..=tag::INTERFACE_METHOD, mut reader) = self.entry(index)? else {
            return Err(invalid_index(index));
        };
        let class = self.class(reader.u16()?)?;
        let (name, descriptor) = self.name_and_type(reader.u16()?)?;
        if (tag == tag::FIELD) == descriptor.starts_with('(') {
            return Err(malformed(format!("Member \"{name}\" has illegal signature \"{descriptor}\"")));
        }
        Ok(MemberRef { class, name, descriptor, is_interface: tag == tag::INTERFACE_METHOD })
    }

    pub fn name_and_type(&self, index: u16) -> Result<(&str, &str), LinkError> {
        let mut reader = self.expect(index, tag::NAME_AND_TYPE)?;
        Ok((self.utf8(reader.u16()?)?, self.utf8(reader.u16()?)?))
    }

    /// The indices for which [`Pool::get`] should succeed.
    pub fn indices(&self) -> impl Iterator<Item = u16> {
        (1..self.starts.len() as u16)
            .filter(|&index| self.entry(index).is_ok_and(|(tag, _)| tag != tag::NAME_AND_TYPE))
    }

    /// The names in its class entries.
    pub fn classes(&self) -> impl Iterator<Item = &str> {
        self.indices_of(tag::CLASS).filter_map(|index| self.class(index).ok())
    }

    /// Its string constants.
    pub fn strings(&self) -> impl Iterator<Item = Vec<u16>> {
        self.indices_of(tag::STRING).filter_map(|index| match self.get(index) {
            Ok(Entry::String(units)) => Some(units),
            _ => None,
        })
    }

    fn indices_of(&self, tag: u8) -> impl Iterator<Item = u16> {
        let bytes = &self.bytes[..];
        (0..=u16::MAX)
            .zip(&self.starts)
            .filter(move |&(_, &start)| start != 0 && bytes[start as usize] == tag)
            .map(|it| it.0)
    }

    /// Changes names and descriptors. String constants keep their text. Returns whether any has changed.
    pub(crate) fn rewrite(&mut self, rewrite: impl Fn(&str) -> Option<String>) -> bool {
        let texts = self.indices_of(tag::UTF8);
        let changes: Vec<_> =
            texts.filter_map(|index| Some((index, rewrite(self.utf8(index).ok()?)?.into()))).collect();
        let has_changed = !changes.is_empty();
        self.texts.extend(changes);
        has_changed
    }

    pub(super) fn reader(&self, range: Range<usize>) -> Reader<'_> {
        Reader::new(&self.bytes[..range.end], range.start)
    }

    fn encoded(&self, index: u16) -> Result<&[u8], LinkError> {
        let mut reader = self.expect(index, tag::UTF8)?;
        let length = reader.u16()?;
        reader.take(length.into())
    }

    fn expect(&self, index: u16, expected: u8) -> Result<Reader<'_>, LinkError> {
        let (tag, reader) = self.entry(index)?;
        if tag == expected { Ok(reader) } else { Err(invalid_index(index)) }
    }

    fn entry(&self, index: u16) -> Result<(u8, Reader<'_>), LinkError> {
        let start = self.starts.get(usize::from(index)).filter(|&&start| start != 0);
        let mut reader = Reader::new(&self.bytes, *start.ok_or_else(|| invalid_index(index))? as usize);
        Ok((reader.u8()?, reader))
    }
}

fn decode(encoded: &[u8]) -> Result<Vec<u16>, LinkError> {
    text::decode(encoded).ok_or_else(|| malformed("Illegal UTF8 string in constant pool"))
}

fn invalid_index(index: u16) -> LinkError {
    malformed(format!("Invalid constant pool index {index}"))
}
