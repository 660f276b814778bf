//! Just enough of annotations to read those that direct the builder.

use super::{Attributes, ClassFile, Entry, Reader};
use crate::LinkError;
use crate::error::malformed;

pub(crate) struct Annotation<'a> {
    pub descriptor: &'a str,
    /// The last of its elements that is a string.
    pub text: Option<&'a str>,
    /// The last of its elements that is an `int` or a `boolean`.
    pub number: Option<i32>,
}

/// Annotations that are nested more deeply are not read.
const MAX_DEPTH: usize = 32;

impl ClassFile {
    pub fn annotations(&self, attributes: Attributes) -> Vec<Annotation<'_>> {
        let reader = self.reader(attributes, "RuntimeVisibleAnnotations");
        reader
            .and_then(|mut reader| reader.list(|reader| self.annotation(reader, 0)).ok())
            .unwrap_or_default()
    }

    fn annotation(&self, reader: &mut Reader, depth: usize) -> Result<Annotation<'_>, LinkError> {
        let mut annotation =
            Annotation { descriptor: self.pool.utf8(reader.u16()?)?, text: None, number: None };
        for _ in 0..reader.u16()? {
            let _name = reader.u16()?;
            self.element(reader, &mut annotation, depth)?;
        }
        Ok(annotation)
    }

    fn element<'a>(
        &'a self,
        reader: &mut Reader,
        into: &mut Annotation<'a>,
        depth: usize,
    ) -> Result<(), LinkError> {
        match reader.u8()? {
            _ if depth > MAX_DEPTH => return Err(malformed("annotations are nested too deeply")),
            b's' => into.text = Some(self.pool.utf8(reader.u16()?)?),
            b'I' | b'Z' => {
                if let Entry::Int(number) = self.pool.get(reader.u16()?)? {
                    into.number = Some(number);
                }
            }
            b'e' => _ = reader.u32()?,
            b'@' => _ = self.annotation(reader, depth + 1)?,
            b'[' => _ = reader.list(|reader| self.element(reader, into, depth + 1))?,
            _ => _ = reader.u16()?,
        }
        Ok(())
    }
}
