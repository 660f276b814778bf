//! The names and places of a class's fields, for heap dumps and thread dumps.

use crate::Kind;
use crate::code_map::{read, write};
use crate::memory::{IMAGE_BASE, ImageAddress};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field<'a> {
    pub name: &'a [u8],
    pub kind: Kind,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// An offset in each instance.
    Instance(u32),
    /// Where a static field's value is.
    Static(ImageAddress),
    /// The object that a static field always holds. Code refers to it directly.
    Constant(ImageAddress),
}

const BASE: u32 = IMAGE_BASE as u32;
const KIND_BITS: u32 = 4;

/// The superclass's hub is zero for `Object`, and for a class that has none.
pub fn encode(superclass: ImageAddress, fields: &[Field]) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut bytes, superclass.0.saturating_sub(BASE));
    for field in fields.iter().filter(|field| !field.name.is_empty()) {
        let (tag, place) = match field.place {
            Place::Instance(offset) => (0, offset),
            Place::Static(address) => (1, address.0 - BASE),
            Place::Constant(address) => (2, address.0 - BASE),
        };
        for number in [field.name.len() as u32, tag << KIND_BITS | field.kind as u32, place] {
            write(&mut bytes, number);
        }
        bytes.extend(field.name);
    }
    bytes.push(0);
    bytes
}

/// Reads what [`encode`] wrote, from bytes that may go on beyond it.
#[derive(Clone)]
pub struct Fields<'a> {
    pub superclass: ImageAddress,
    bytes: std::slice::Iter<'a, u8>,
}

impl<'a> Fields<'a> {
    pub fn new(bytes: &'a [u8]) -> Fields<'a> {
        let mut bytes = bytes.iter();
        let superclass = read(&mut bytes).filter(|&hub| hub != 0).map_or(0, |hub| hub + BASE);
        Fields { superclass: ImageAddress(superclass), bytes }
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = Field<'a>;

    #[inline(never)]
    fn next(&mut self) -> Option<Field<'a>> {
        let mut bytes = self.bytes.clone();
        let length = read(&mut bytes).filter(|&length| length != 0)?;
        let (head, place) = (read(&mut bytes)?, read(&mut bytes)?);
        let (name, rest) = bytes.as_slice().split_at_checked(length as usize)?;
        self.bytes = rest.iter();
        let kind = Kind::PRIMITIVES.get(head as usize % (1 << KIND_BITS)).copied().unwrap_or(Kind::Reference);
        let place = match head >> KIND_BITS {
            0 => Place::Instance(place),
            1 => Place::Static(ImageAddress(BASE + place)),
            _ => Place::Constant(ImageAddress(BASE + place)),
        };
        Some(Field { name, kind, place })
    }
}
