//! Class files (JVMS chapter 4), read in place. No input makes this code panic.

mod annotations;
mod assemble;
mod check;
mod code;
mod pool;
mod reader;
pub(crate) mod text;

use std::ops::Range;

use model::Flags;

pub(crate) use annotations::Annotation;
pub(crate) use assemble::calling_initializer;
pub use code::{Code, Handler, LocalVariable};
pub use pool::{Bootstrap, Entry, MemberRef, Pool};
use reader::Reader;

use crate::error::malformed;
use crate::source::Bytes;
use crate::{LinkError, LinkErrorKind, RELEASE};

const MAGIC: u32 = 0xCAFE_BABE;
const OLDEST_VERSION: u16 = 45;
const NEWEST_VERSION: u16 = RELEASE + 44;
/// From this version on, a minor version marks preview features.
const FIRST_WITH_PREVIEWS: u16 = 56;
const PREVIEW_MINOR: u16 = u16::MAX;

pub(crate) struct ClassFile {
    pub pool: Pool,
    pub version: u16,
    pub uses_previews: bool,
    pub flags: Flags,
    this_class: u16,
    superclass: u16,
    interfaces: Vec<u16>,
    pub fields: Vec<Member>,
    pub methods: Vec<Member>,
    pub attributes: Attributes,
}

#[derive(Clone, Copy)]
pub(crate) struct Member {
    pub flags: Flags,
    pub name: u16,
    pub descriptor: u16,
    pub attributes: Attributes,
}

/// Where a table of attributes starts. Its lengths were found to be within the file.
#[derive(Clone, Copy)]
pub(crate) struct Attributes(u32);

impl Attributes {
    fn skip(reader: &mut Reader) -> Result<Attributes, LinkError> {
        let start = Attributes(reader.position as u32);
        reader.list(|reader| Attributes::next(reader).map(drop))?;
        Ok(start)
    }

    fn next(reader: &mut Reader) -> Result<(u16, Range<usize>), LinkError> {
        let (name, length) = (reader.u16()?, reader.u32()?);
        Ok((name, reader.skip(length as usize)?))
    }
}

impl ClassFile {
    pub fn parse(bytes: Bytes) -> Result<ClassFile, LinkError> {
        if u32::try_from(bytes.len()).is_err() {
            return Err(malformed("Class file too large"));
        }
        let mut reader = Reader::new(&bytes, 0);
        let (version, uses_previews) = parse_header(&mut reader)?;
        let pool_start = reader.position;
        let (pool, pool_end) = Pool::parse(bytes, pool_start)?;
        let mut reader = Reader::new(&pool.bytes, pool_end);
        let flags = Flags::from_bits_retain(reader.u16()?);
        let (this_class, superclass) = (reader.u16()?, reader.u16()?);
        let interfaces = reader.list(Reader::u16)?;
        let (fields, methods) = (reader.list(parse_member)?, reader.list(parse_member)?);
        let attributes = Attributes::skip(&mut reader)?;
        if !reader.is_at_end() {
            return Err(malformed("Extra bytes at the end"));
        }
        let mut file = ClassFile {
            pool,
            version,
            uses_previews,
            flags,
            this_class,
            superclass,
            interfaces,
            fields,
            methods,
            attributes,
        };
        if let Some(mut reader) = file.reader(attributes, "BootstrapMethods") {
            file.pool.bootstraps = reader.list(|reader| {
                Ok(Bootstrap { handle: reader.u16()?, arguments: reader.list(Reader::u16)? })
            })?;
        }
        Ok(file)
    }

    pub fn name(&self) -> Result<&str, LinkError> {
        self.pool.class(self.this_class)
    }

    pub fn superclass(&self) -> Result<Option<&str>, LinkError> {
        (self.superclass != 0).then(|| self.pool.class(self.superclass)).transpose()
    }

    pub fn interfaces(&self) -> Result<Vec<&str>, LinkError> {
        self.interfaces.iter().map(|&index| self.pool.class(index)).collect()
    }

    pub fn attribute(&self, attributes: Attributes, name: &str) -> Option<&[u8]> {
        self.find(attributes, name).next().map(|range| &self.pool.bytes[range])
    }

    pub fn source_file(&self) -> Option<&str> {
        self.pool.utf8(self.index(self.attributes, "SourceFile")?).ok()
    }

    pub fn nest_host(&self) -> Option<&str> {
        self.pool.class(self.index(self.attributes, "NestHost")?).ok()
    }

    /// Whether an attribute that is a list of classes has this one. `None` if the attribute is absent.
    pub fn lists_class(&self, attribute: &str, class_name: &str) -> Option<bool> {
        let indices = self.reader(self.attributes, attribute)?.list(Reader::u16).unwrap_or_default();
        Some(indices.into_iter().any(|index| self.pool.class(index) == Ok(class_name)))
    }

    pub fn constant_value(&self, field: Attributes) -> Option<Result<Entry<'_>, LinkError>> {
        self.index(field, "ConstantValue").map(|index| self.pool.get(index))
    }

    /// The pool index that is an attribute's whole content.
    fn index(&self, attributes: Attributes, name: &str) -> Option<u16> {
        self.reader(attributes, name)?.u16().ok()
    }

    fn reader(&self, attributes: Attributes, name: &str) -> Option<Reader<'_>> {
        self.find(attributes, name).next().map(|range| self.pool.reader(range))
    }

    fn find(&self, attributes: Attributes, name: &str) -> impl Iterator<Item = Range<usize>> {
        let mut reader = Reader::new(&self.pool.bytes, attributes.0 as usize);
        (0..reader.u16().unwrap_or(0))
            .map_while(move |_| Attributes::next(&mut reader).ok())
            .filter_map(move |(index, range)| (self.pool.utf8(index) == Ok(name)).then_some(range))
    }
}

/// Returns the major version, and whether the class uses this release's preview features.
fn parse_header(reader: &mut Reader) -> Result<(u16, bool), LinkError> {
    let magic = reader.u32()?;
    if magic != MAGIC {
        return Err(malformed(format!("Incompatible magic value {magic}")));
    }
    let (minor, major) = (reader.u16()?, reader.u16()?);
    if (major, minor) == (NEWEST_VERSION, PREVIEW_MINOR) {
        return Ok((major, true));
    }
    if !(OLDEST_VERSION..=NEWEST_VERSION).contains(&major) || (major >= FIRST_WITH_PREVIEWS && minor != 0) {
        return Err(LinkErrorKind::UnsupportedClassVersion.error(format!(
            "Class file version {major}.{minor} is not among {OLDEST_VERSION}.0 to {NEWEST_VERSION}.0"
        )));
    }
    Ok((major, false))
}

fn parse_member(reader: &mut Reader) -> Result<Member, LinkError> {
    Ok(Member {
        flags: Flags::from_bits_truncate(reader.u16()?),
        name: reader.u16()?,
        descriptor: reader.u16()?,
        attributes: Attributes::skip(reader)?,
    })
}
