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
    /// The name of an element, and one of its strings, classes or enum constants.
    named_texts: Vec<(&'a str, &'a str)>,
}

impl<'a> Annotation<'a> {
    /// An element's strings, descriptors of classes, or names of enum constants.
    pub fn texts(&self, element: &str) -> impl Iterator<Item = &'a str> {
        self.named_texts.iter().filter(move |(name, _)| *name == element).map(|&(_, text)| text)
    }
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
        let mut annotation = Annotation {
            descriptor: self.pool.utf8(reader.u16()?)?,
            text: None,
            number: None,
            named_texts: Vec::new(),
        };
        for _ in 0..reader.u16()? {
            let name = self.pool.utf8(reader.u16()?)?;
            self.element(reader, name, &mut annotation, depth)?;
        }
        Ok(annotation)
    }

    fn element<'a>(
        &'a self,
        reader: &mut Reader,
        name: &'a str,
        into: &mut Annotation<'a>,
        depth: usize,
    ) -> Result<(), LinkError> {
        match reader.u8()? {
            _ if depth > MAX_DEPTH => return Err(malformed("annotations are nested too deeply")),
            b's' => into.named_texts.push((name, *into.text.insert(self.pool.utf8(reader.u16()?)?))),
            b'c' => into.named_texts.push((name, self.pool.utf8(reader.u16()?)?)),
            b'I' | b'Z' => {
                if let Entry::Int(number) = self.pool.get(reader.u16()?)? {
                    into.number = Some(number);
                }
            }
            b'e' => {
                into.named_texts.push((name, self.pool.utf8(reader.skip(2).and_then(|_| reader.u16())?)?))
            }
            b'@' => _ = self.annotation(reader, depth + 1)?,
            b'[' => _ = reader.list(|reader| self.element(reader, name, into, depth + 1))?,
            _ => _ = reader.u16()?,
        }
        Ok(())
    }
}
