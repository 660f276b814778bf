//! Modified UTF-8, and the grammar of names.

use model::Kind;

pub(crate) const MOST_DIMENSIONS: usize = 255;

/// `None` if the bytes are not modified UTF-8.
pub(super) fn decode(bytes: &[u8]) -> Option<Vec<u16>> {
    let mut units = Vec::with_capacity(bytes.len());
    let mut bytes = bytes.iter().map(|&byte| u16::from(byte));
    while let Some(first) = bytes.next() {
        let mut next = || bytes.next().filter(|byte| byte & 0xC0 == 0x80).map(|byte| byte & 0x3F);
        units.push(match first {
            0x01..=0x7F => first,
            0xC0..=0xDF => (first & 0x1F) << 6 | next()?,
            0xE0..=0xEF => (first & 0x0F) << 12 | next()? << 6 | next()?,
            _ => return None,
        });
    }
    Some(units)
}

/// Such as `java/lang/String`; not an array's name.
pub(crate) fn is_class_name(name: &str) -> bool {
    name.split('/').all(is_simple_name)
}

pub(super) fn is_simple_name(name: &str) -> bool {
    !name.is_empty() && !name.bytes().any(|byte| matches!(byte, b'.' | b';' | b'[' | b'/'))
}

pub(super) fn is_field_descriptor(descriptor: &str) -> bool {
    let element = descriptor.trim_start_matches('[');
    descriptor.len() - element.len() <= MOST_DIMENSIONS
        && match element.strip_prefix('L') {
            Some(name) => name.strip_suffix(';').is_some_and(is_class_name),
            None => matches!(element.as_bytes(), &[letter] if Kind::from_letter(letter).is_some()),
        }
}

pub(super) fn is_method_descriptor(descriptor: &str) -> bool {
    model::split_descriptor(descriptor).is_some_and(|(parameters, result)| {
        parameters.into_iter().all(is_field_descriptor) && (result == "V" || is_field_descriptor(result))
    })
}

pub(crate) fn package_of(class_name: &str) -> &str {
    class_name.rsplit_once('/').map_or("", |(package, _)| package)
}
