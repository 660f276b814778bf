//! Reads Java fields by name. Unlike a `KnownField`, that adds nothing to a program that does not use the field.

use super::Output;
use crate::image::{self, Class};
use crate::object::Object;
use abi::Kind;
use abi::fields::Place;
use abi::known::KnownField;
use abi::memory::expand;
use abi::object::elements_offset;

/// A field that the program never reads has no class, and is zero in every object.
#[derive(Clone, Copy)]
pub struct NamedField {
    class: Option<Class>,
    offset: u32,
    kind: Kind,
}

impl NamedField {
    #[inline(never)]
    pub fn find(class: &str, name: &str) -> NamedField {
        let class = Class::find(class);
        let field = class.and_then(|class| class.fields().find(|field| field.name == name.as_bytes()));
        match field.map(|field| (field.place, field.kind)) {
            Some((Place::Instance(offset), kind)) => NamedField { class, offset, kind },
            _ => NamedField { class: None, offset: 0, kind: Kind::Byte },
        }
    }

    /// Zero unless there is an object and it has the field.
    #[inline(never)]
    pub fn value(&self, object: Option<Object>) -> u64 {
        let object = object.filter(|it| self.class.is_some_and(|class| it.class().is_subtype_of(class)));
        // SAFETY: the object has the field.
        object.map_or(0, |object| unsafe { load(object.address() + u64::from(self.offset), self.kind) })
    }

    pub fn object(&self, object: Option<Object>) -> Option<Object> {
        // SAFETY: the callers name fields that hold references.
        unsafe { Object::nullable(self.value(object)) }
    }
}

/// The bits of a primitive, or the address that a reference stands for.
///
/// # Safety
/// A value of that kind must lie at the address.
#[inline(never)]
pub unsafe fn load(address: u64, kind: Kind) -> u64 {
    // SAFETY: a value is aligned to its size, so it lies within this word of its object.
    let word = unsafe { *((address & !7) as *const u64) } >> (address % 8 * 8);
    let bits = word & u64::MAX >> (64 - 8 * kind.size());
    if kind == Kind::Reference { expand(bits as u32) } else { bits }
}

/// Zero beyond the array's end.
#[inline(never)]
pub fn element(array: Object, index: u32) -> u64 {
    let kind = array.class().hub().element;
    let address = array.address() + u64::from(elements_offset(kind)) + (u64::from(index) << kind.shift());
    // SAFETY: the callers pass arrays, and the index is checked.
    unsafe { if index < array.length() { load(address, kind) } else { 0 } }
}

impl Output<'_> {
    /// Writes a `String` in UTF-8.
    #[inline(never)]
    pub(super) fn string(&mut self, string: Option<Object>) {
        let Some(string) = string else { return };
        // SAFETY: every string has these fields, and its value is an array.
        let (value, length, width) = unsafe {
            let Some(value) = string.field(KnownField::StringValue).load() else { return };
            (
                value,
                value.length(),
                1 + u32::from(*string.pointer::<u8>(image::field_offset(KnownField::StringCoder))),
            )
        };
        let unit = |at: u32| {
            (element(value, at * width) | if width == 2 { element(value, at * 2 + 1) << 8 } else { 0 }) as u16
        };
        for character in char::decode_utf16((0..length >> (width - 1)).map(unit)) {
            self.text(character.unwrap_or('?').encode_utf8(&mut [0; 4]));
        }
    }
}
