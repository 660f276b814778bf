//! Objects that may be written as just their main value. Serde's untagged enums would lose the place and the cause
//! of a fault inside them.

use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{DeserializeOwned, Deserializer, Error, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use std::marker::PhantomData;

pub(super) trait Shorthand: DeserializeOwned {
    /// A string or a list.
    type Short: DeserializeOwned;
    const EXPECTED: &str;

    fn expand(short: Self::Short) -> Self;
}

pub(super) struct Shortened<T>(pub T);

impl<T: Default> Default for Shortened<T> {
    fn default() -> Self {
        Shortened(T::default())
    }
}

impl<'de, T: Shorthand> Deserialize<'de> for Shortened<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Either(PhantomData)).map(Shortened)
    }
}

struct Either<T>(PhantomData<T>);

impl<'de, T: Shorthand> Visitor<'de> for Either<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(T::EXPECTED)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        T::Short::deserialize(text.into_deserializer()).map(T::expand)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<T, A::Error> {
        T::Short::deserialize(SeqAccessDeserializer::new(list)).map(T::expand)
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(object))
    }
}
