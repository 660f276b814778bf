use super::{Attributes, ClassFile, Pool};
use crate::LinkError;
use crate::error::malformed;
use std::ops::RangeInclusive;

/// A method's bytecode.
#[derive(Clone)]
pub struct Code<'a> {
    pub max_locals: u16,
    pub max_stack: u16,
    /// Between 1 and 65,535 of them.
    pub bytes: &'a [u8],
    pub handlers: Vec<Handler>,
    /// Bytecode indices and the lines that start there, sorted by index.
    pub lines: Vec<(u16, u16)>,
    /// The class file's major version.
    pub version: u16,
    /// The patch's, if the code comes from one.
    pub pool: &'a Pool,
    file: &'a ClassFile,
    attributes: Attributes,
}

pub struct LocalVariable<'a> {
    pub local: u16,
    pub name: &'a str,
    pub descriptor: &'a str,
    /// Bytecode indices. As on HotSpot, it takes in the one after the last.
    pub scope: RangeInclusive<u16>,
}

impl<'a> Code<'a> {
    /// The patch's, if the code comes from one.
    pub fn source_file(&self) -> Option<&'a str> {
        self.pool.utf8(self.file.reader(self.file.attributes, "SourceFile")?.u16().ok()?).ok()
    }

    /// From `javac -g`. A malformed table is left out.
    pub fn local_variables(&self) -> Vec<LocalVariable<'a>> {
        let read = |table| {
            self.pool.reader(table).list(|reader| {
                let (start, length, name) = (reader.u16()?, reader.u16()?, self.pool.utf8(reader.u16()?)?);
                let (descriptor, local) = (self.pool.utf8(reader.u16()?)?, reader.u16()?);
                Ok(LocalVariable { local, name, descriptor, scope: start..=start.saturating_add(length) })
            })
        };
        self.file.find(self.attributes, "LocalVariableTable").flat_map(read).flatten().collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handler {
    pub start: u16,
    pub end: u16,
    pub target: u16,
    /// An index into the pool, or zero to catch everything.
    pub class: u16,
}

impl ClassFile {
    pub fn code(&self, method: Attributes) -> Result<Code<'_>, LinkError> {
        let absent = || malformed("Absent Code attribute in method that is not native or abstract");
        let mut reader = self.reader(method, "Code").ok_or_else(absent)?;
        let (max_stack, max_locals, length) = (reader.u16()?, reader.u16()?, reader.u32()?);
        let Ok(length @ 1..) = u16::try_from(length) else {
            return Err(malformed(format!("Invalid method Code length {length}")));
        };
        let bytes = reader.take(length.into())?;
        let handlers = reader.list(|reader| {
            let (start, end, target, class) = (reader.u16()?, reader.u16()?, reader.u16()?, reader.u16()?);
            if start >= end || end > length || target >= length {
                return Err(malformed("Illegal exception table range"));
            }
            if class != 0 {
                self.pool.class(class)?;
            }
            Ok(Handler { start, end, target, class })
        })?;
        let mut lines = Vec::new();
        let attributes = Attributes::skip(&mut reader)?;
        for table in self.find(attributes, "LineNumberTable") {
            lines.append(&mut self.pool.reader(table).list(|reader| Ok((reader.u16()?, reader.u16()?)))?);
        }
        lines.sort_by_key(|&(start, _)| start);
        Ok(Code {
            max_locals,
            max_stack,
            bytes,
            handlers,
            lines,
            version: self.version,
            pool: &self.pool,
            file: self,
            attributes,
        })
    }
}
