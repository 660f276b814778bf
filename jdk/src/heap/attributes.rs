//! Reads the class-file attributes that reflection shows.

use crate::World;
use classpath::{Entry, Owner};
use model::{ClassId, Classes};

/// One entry of `InnerClasses`.
pub(super) struct Nesting<'a> {
    pub inner: &'a str,
    pub outer: Option<&'a str>,
    pub simple_name: Option<&'a str>,
    pub flags: u16,
}

/// One entry of `Record`.
pub(super) struct Component<'a> {
    pub name: &'a str,
    pub descriptor: &'a str,
    pub signature: Option<&'a str>,
    pub annotations: Option<&'a [u8]>,
    pub type_annotations: Option<&'a [u8]>,
}

fn take_word(bytes: &mut &[u8]) -> Option<u16> {
    Some(u16::from_be_bytes(bytes.split_off(..2)?.try_into().ok()?))
}

impl World<'_> {
    /// An attribute as big-endian 16-bit words.
    pub(super) fn words(&self, owner: Owner, name: &str) -> Option<Vec<u16>> {
        Some(
            self.classes
                .attribute(owner, name)?
                .as_chunks()
                .0
                .iter()
                .map(|&pair| u16::from_be_bytes(pair))
                .collect(),
        )
    }

    /// The text of a UTF-8 entry of the class's pool, or the name in a class entry.
    pub(super) fn pool_text(&self, class: ClassId, index: u16) -> Option<&str> {
        match self.classes.pool(class)?.get(index).ok()? {
            Entry::Utf8(text) | Entry::Class(text) => Some(text),
            _ => None,
        }
    }

    /// The text that an attribute's first word refers to, as in `Signature` and `NestHost`.
    pub(super) fn attribute_text(&self, class: ClassId, owner: Owner, name: &str) -> Option<&str> {
        self.pool_text(class, *self.words(owner, name)?.first()?)
    }

    /// The names in an attribute that lists classes.
    pub(super) fn class_list(&self, class: ClassId, owner: Owner, name: &str) -> Option<Vec<&str>> {
        Some(
            self.words(owner, name)?
                .into_iter()
                .skip(1)
                .filter_map(|index| self.pool_text(class, index))
                .collect(),
        )
    }

    /// The class around a local one and, unless it is in an initializer, the name and descriptor of the method.
    pub(super) fn enclosing_method(&self, class: ClassId) -> Option<(ClassId, Option<(&str, &str)>)> {
        let [outer, method] = self.words(Owner::Class(class), "EnclosingMethod")?[..] else { return None };
        let outer = self.classes.find_class(self.pool_text(class, outer)?)?;
        Some((outer, self.classes.pool(class)?.name_and_type(method).ok()))
    }

    /// The names and flags in `MethodParameters`.
    pub(super) fn parameters(&self, class: ClassId, method: Owner) -> Option<Vec<(Option<&str>, u16)>> {
        let mut bytes = self.classes.attribute(method, "MethodParameters")?.get(1..)?;
        let next = || Some((self.pool_text(class, take_word(&mut bytes)?), take_word(&mut bytes)?));
        Some(std::iter::from_fn(next).collect())
    }

    pub(crate) fn is_record(&self, class: ClassId) -> bool {
        self.classes.attribute(Owner::Class(class), "Record").is_some()
    }

    /// The entries of `InnerClasses` whose word with this index names the class itself.
    fn nestings(&self, class: ClassId, index: usize) -> impl Iterator<Item = Nesting<'_>> {
        let bytes = self.classes.attribute(Owner::Class(class), "InnerClasses").and_then(|it| it.get(2..));
        let (text, name) = (move |index| self.pool_text(class, index), &*self.classes.class(class).name);
        bytes.unwrap_or_default().as_chunks::<8>().0.iter().filter_map(move |entry| {
            let words: [u16; 4] =
                std::array::from_fn(|it| u16::from_be_bytes([entry[2 * it], entry[2 * it + 1]]));
            let [inner, outer, simple_name, flags] =
                Some(words).filter(|words| text(words[index]) == Some(name))?;
            Some(Nesting { inner: text(inner)?, outer: text(outer), simple_name: text(simple_name), flags })
        })
    }

    pub(super) fn own_nesting(&self, class: ClassId) -> Option<Nesting<'_>> {
        self.nestings(class, 0).next()
    }

    pub(super) fn member_classes(&self, class: ClassId) -> impl Iterator<Item = &str> {
        self.nestings(class, 1).map(|nesting| nesting.inner)
    }

    pub(super) fn record_components(&self, class: ClassId) -> Vec<Component<'_>> {
        let mut bytes = self.classes.attribute(Owner::Class(class), "Record").unwrap_or_default();
        let text = |bytes: &mut &[u8]| self.pool_text(class, take_word(bytes)?);
        let count = take_word(&mut bytes).unwrap_or_default();
        let next = |_| {
            let (name, descriptor) = (text(&mut bytes)?, text(&mut bytes)?);
            let mut component =
                Component { name, descriptor, signature: None, annotations: None, type_annotations: None };
            for _ in 0..take_word(&mut bytes)? {
                let attribute = text(&mut bytes)?;
                let length = usize::from(take_word(&mut bytes)?) << 16 | usize::from(take_word(&mut bytes)?);
                let mut content = bytes.split_off(..length)?;
                match attribute {
                    "Signature" => component.signature = text(&mut content),
                    "RuntimeVisibleAnnotations" => component.annotations = Some(content),
                    "RuntimeVisibleTypeAnnotations" => component.type_annotations = Some(content),
                    _ => {}
                }
            }
            Some(component)
        };
        (0..count).map_while(next).collect()
    }
}
