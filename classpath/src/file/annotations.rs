//! Just enough of annotations to read those that direct the builder.

use super::{Attributes, ClassFile, Reader};
use crate::LinkError;

pub(crate) struct Annotation<'a> {
    pub descriptor: &'a str,
    /// The last of its elements that is a string.
    pub text: Option<&'a str>,
}

impl ClassFile {
    /// Only for the JDK's and the support's classes: nesting is not limited.
    pub fn annotations(&self, attributes: Attributes) -> Vec<Annotation<'_>> {
        let reader = self.reader(attributes, "RuntimeVisibleAnnotations");
        reader.and_then(|mut reader| reader.list(|reader| self.annotation(reader)).ok()).unwrap_or_default()
    }

    fn annotation(&self, reader: &mut Reader) -> Result<Annotation<'_>, LinkError> {
        let descriptor = self.pool.utf8(reader.u16()?)?;
        let mut text = None;
        for _ in 0..reader.u16()? {
            let _name = reader.u16()?;
            text = self.element(reader)?.or(text);
        }
        Ok(Annotation { descriptor, text })
    }

    fn element(&self, reader: &mut Reader) -> Result<Option<&str>, LinkError> {
        match reader.u8()? {
            b's' => return self.pool.utf8(reader.u16()?).map(Some),
            b'e' => _ = reader.u32()?,
            b'@' => _ = self.annotation(reader)?,
            b'[' => _ = reader.list(|reader| self.element(reader))?,
            _ => _ = reader.u16()?,
        }
        Ok(None)
    }
}
