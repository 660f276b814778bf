//! The JDK's `lib/modules`: a perfect hash table from `/module/path` to contents.

use std::ffi::CStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use flate2::bufread::ZlibDecoder;
use memmap2::Mmap;

use super::bytes::{self, Bytes};
use crate::Error;

const MAGIC: u32 = 0xCAFE_DADA;
const VERSION: u32 = 0x1_0000;
const HEADER_SIZE: usize = 28;
const HASH_MULTIPLIER: u32 = 0x0100_0193;
const COMPRESSED_HEADER_SIZE: usize = 29;

pub(crate) struct Jimage {
    path: PathBuf,
    map: Arc<Mmap>,
    table_length: usize,
    locations: usize,
    strings: usize,
    data: usize,
}

/// The first four are offsets into the strings.
struct Location {
    module: usize,
    parent: usize,
    base: usize,
    extension: usize,
    offset: usize,
    compressed_size: usize,
    size: usize,
}

impl Jimage {
    pub fn open(path: &Path) -> Result<Jimage, Error> {
        let map = bytes::map(path).map_err(|error| Error::unreadable(path, &error))?;
        let word = |index: usize| word(&map, index * 4).unwrap_or(0);
        let table_length = word(4) as usize;
        let locations = HEADER_SIZE + 8 * table_length;
        let strings = locations + word(5) as usize;
        let data = strings + word(6) as usize;
        let is_valid = word(0) == MAGIC && word(1) == VERSION && table_length > 0 && data <= map.len();
        let image =
            Jimage { path: path.to_owned(), map: Arc::new(map), table_length, locations, strings, data };
        if !is_valid {
            return Err(image.damaged("it is not a jimage of version 1.0"));
        }
        match image.read("java.base", "java/lang/Object.class")? {
            Some(_) => Ok(image),
            None => Err(image.damaged("it has no java.lang.Object")),
        }
    }

    /// The modules that have files in a package, such as `java/lang`.
    pub fn modules_of(&self, package: &str) -> impl Iterator<Item = &str> {
        let location = self.find(&format!("/packages/{}", package.replace('/', ".")));
        let pairs = location.and_then(|at| self.map[self.data..].get(at.offset..)?.get(..at.size));
        pairs.unwrap_or_default().chunks_exact(8).filter_map(|pair| {
            let has_only_subpackages = word(pair, 0)? != 0;
            if has_only_subpackages { None } else { self.string(word(pair, 4)? as usize) }
        })
    }

    pub fn read(&self, module: &str, name: &str) -> Result<Option<Bytes>, Error> {
        let Some(location) = self.find(&format!("/{module}/{name}")) else { return Ok(None) };
        let is_compressed = location.compressed_size != 0;
        let start = self.data.saturating_add(location.offset);
        let range =
            start..start.saturating_add(if is_compressed { location.compressed_size } else { location.size });
        let stored = self.map.get(range.clone()).ok_or_else(|| self.damaged("it is truncated"))?;
        if !is_compressed {
            return Ok(Some(Bytes::Mapped(self.map.clone(), range)));
        }
        let (header, payload) =
            stored.split_at_checked(COMPRESSED_HEADER_SIZE).ok_or_else(|| self.damaged("it is truncated"))?;
        match word(header, 20).and_then(|method| self.string(method as usize)) {
            Some("zip") => bytes::read_exactly(ZlibDecoder::new(payload), location.size as u64)
                .map(|bytes| Some(Bytes::Owned(bytes)))
                .map_err(|error| self.damaged(&format!("{name}: {error}"))),
            _ => Err(self.damaged("it is compressed by a method other than zip")),
        }
    }

    /// The path of every file within its module.
    pub fn paths(&self) -> impl Iterator<Item = String> {
        (0..self.table_length).filter_map(|index| {
            let location = self.location(word(&self.map, HEADER_SIZE + 4 * (self.table_length + index))?)?;
            let [parent, base, extension] =
                [location.parent, location.base, location.extension].map(|part| self.string(part));
            let separator = |part: &str, separator| if part.is_empty() { "" } else { separator };
            let is_file = !matches!(self.string(location.module)?, "" | "modules" | "packages");
            is_file.then_some(
                [parent?, separator(parent?, "/"), base?, separator(extension?, "."), extension?].concat(),
            )
        })
    }

    fn find(&self, name: &str) -> Option<Location> {
        let slot = |seed: u32| {
            let hash =
                name.bytes().fold(seed, |hash, byte| hash.wrapping_mul(HASH_MULTIPLIER) ^ u32::from(byte));
            (hash & 0x7FFF_FFFF) as usize % self.table_length
        };
        let index = match word(&self.map, HEADER_SIZE + 4 * slot(HASH_MULTIPLIER))? as i32 {
            0 => return None,
            direct @ ..0 => !direct as usize,
            seed => slot(seed as u32),
        };
        let location = self.location(word(&self.map, HEADER_SIZE + 4 * (self.table_length + index))?)?;
        // The hash is perfect only for names that are present.
        self.name_after(&location, name)?.is_empty().then_some(location)
    }

    /// What is left of `name` after the location's own name.
    fn name_after<'a>(&self, location: &Location, mut name: &'a str) -> Option<&'a str> {
        let parts = [
            ("/", location.module, "/"),
            ("", location.parent, "/"),
            ("", location.base, ""),
            (".", location.extension, ""),
        ];
        for (before, part, after) in parts {
            let part = self.string(part)?;
            if !part.is_empty() {
                name = name.strip_prefix(before)?.strip_prefix(part)?.strip_prefix(after)?;
            }
        }
        Some(name)
    }

    fn location(&self, offset: u32) -> Option<Location> {
        let mut rest = self.map.get(self.locations + offset as usize..self.strings)?;
        let mut values = [0; 8];
        while let Some((&head, tail)) = rest.split_first().filter(|(head, _)| *head >> 3 != 0) {
            let (value, tail) = tail.split_at_checked(usize::from(head & 7) + 1)?;
            *values.get_mut(usize::from(head >> 3))? =
                value.iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte));
            rest = tail;
        }
        let [_, module, parent, base, extension, offset, compressed_size, size] = values;
        Some(Location { module, parent, base, extension, offset, compressed_size, size })
    }

    fn string(&self, offset: usize) -> Option<&str> {
        CStr::from_bytes_until_nul(self.map[self.strings..self.data].get(offset..)?).ok()?.to_str().ok()
    }

    fn damaged(&self, cause: &str) -> Error {
        Error::DamagedJdk { path: self.path.clone(), cause: cause.to_owned() }
    }
}

fn word(bytes: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_ne_bytes(*bytes.get(offset..)?.first_chunk()?))
}
