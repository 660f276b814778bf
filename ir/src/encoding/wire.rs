//! The encoding of numbers, ids and collections. Only bytes that were written here are ever read.

use crate::{Block, Chance, Edge, Entry, State, Value};
use cranelift_entity::{EntityRef, PrimaryMap};
use model::{ClassId, FieldId, MethodId, ObjectId, StringId};
use smallvec::SmallVec;
use std::sync::Arc;

pub(super) trait Wire: Sized {
    fn write(&self, bytes: &mut Vec<u8>);
    fn read(reader: &mut Reader) -> Self;
}

pub(super) struct Reader<'a>(std::slice::Iter<'a, u8>);

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Reader<'a> {
        Reader(bytes.iter())
    }

    #[inline]
    pub fn byte(&mut self) -> u8 {
        *self.0.next().expect("an encoded graph is whole")
    }

    pub fn read<T: Wire>(&mut self) -> T {
        T::read(self)
    }

    fn sequence<T: Wire, C: FromIterator<T>>(&mut self) -> C {
        (0..u64::read(self)).map(|_| self.read()).collect()
    }
}

fn write_sequence<T: Wire>(items: &[T], bytes: &mut Vec<u8>) {
    (items.len() as u64).write(bytes);
    items.iter().for_each(|item| item.write(bytes));
}

/// A struct is its fields.
macro_rules! record {
    ($type:ident { $($field:ident),* } $(without $omitted:ident)?) => {
        impl Wire for $type {
            fn write(&self, bytes: &mut Vec<u8>) {
                $(self.$field.write(bytes);)*
            }

            fn read(reader: &mut Reader) -> $type {
                $type { $($field: reader.read(),)* $($omitted: None)? }
            }
        }
    };
}

/// An enum is a tag, and then that variant's fields.
macro_rules! variants {
    ($type:ident { $($tag:literal => $variant:ident $(($item:ident))? $({ $($field:ident),* })?,)* }) => {
        impl Wire for $type {
            fn write(&self, bytes: &mut Vec<u8>) {
                match self {$(
                    $type::$variant $(($item))? $({ $($field),* })? => {
                        bytes.push($tag);
                        $($item.write(bytes);)?
                        $($($field.write(bytes);)*)?
                    }
                )*}
            }

            fn read(reader: &mut Reader) -> $type {
                match reader.byte() {
                    $($tag => {
                        $(let $item = reader.read();)?
                        $type::$variant $(($item))? $({ $($field: reader.read()),* })?
                    })*
                    tag => unreachable!("{} has no tag {tag}", stringify!($type)),
                }
            }
        }
    };
}
pub(super) use {record, variants};

/// Seven bits a byte, lowest first.
impl Wire for u64 {
    #[inline]
    fn write(&self, bytes: &mut Vec<u8>) {
        let mut rest = *self;
        while rest >= 0x80 {
            bytes.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        bytes.push(rest as u8);
    }

    #[inline]
    fn read(reader: &mut Reader) -> u64 {
        let mut byte = reader.byte();
        let (mut value, mut shift) = (u64::from(byte & 0x7f), 0);
        while byte >= 0x80 {
            (byte, shift) = (reader.byte(), shift + 7);
            value |= u64::from(byte & 0x7f) << shift;
        }
        value
    }
}

/// Encodes a type as another, given the conversions there and back.
macro_rules! converted {
    ($($type:ty as $wire:ty: |$value:ident| $there:expr, $back:expr;)*) => {$(
        impl Wire for $type {
            #[inline]
            fn write(&self, bytes: &mut Vec<u8>) {
                let $value = self;
                <$wire>::write(&$there, bytes);
            }

            #[inline]
            fn read(reader: &mut Reader) -> $type {
                let $value = <$wire>::read(reader);
                $back
            }
        }
    )*};
}

converted! {
    bool as u64: |it| (*it).into(), it != 0;
    u16 as u64: |it| (*it).into(), it as u16;
    Chance as u16: |it| it.0, Chance(it);
    u32 as u64: |it| (*it).into(), it as u32;
    i32 as i64: |it| (*it).into(), it as i32;
    // The sign goes into the lowest bit, so that small negative numbers are short too.
    i64 as u64: |it| (it << 1 ^ it >> 63) as u64, (it >> 1) as i64 ^ -(it as i64 & 1);
    Box<str> as Vec<u16>: |it| it.encode_utf16().collect(), String::from_utf16_lossy(&it).into();
    Option<Arc<[ClassId]>> as Vec<Option<ClassId>>:
        |it| it.as_ref().map_or(vec![None], |all| all.iter().copied().map(Some).collect()), it.into_iter().collect();
}

macro_rules! ids {
    ($($type:ty),*) => {
        converted! {$(
            $type as u32: |it| it.as_u32(), <$type>::from_u32(it);
            Option<$type> as u64:
                |it| it.map_or(0, |id| id.index() as u64 + 1), (it as usize).checked_sub(1).map(<$type>::new);
        )*}
    };
}

ids!(Value, Block, State, Entry, ClassId, MethodId, FieldId, StringId, ObjectId);

macro_rules! sequences {
    ($([$($generics:tt)*] $type:ty: |$value:ident| $slice:expr;)*) => {$(
        impl<$($generics)*> Wire for $type {
            fn write(&self, bytes: &mut Vec<u8>) {
                let $value = self;
                write_sequence($slice, bytes);
            }

            fn read(reader: &mut Reader) -> $type {
                reader.sequence()
            }
        }
    )*};
}

sequences! {
    [T: Wire] Vec<T>: |it| it;
    [T: Wire] Box<[T]>: |it| it;
    [K: EntityRef, V: Wire] PrimaryMap<K, V>: |it| it.values().as_slice();
}

impl Wire for SmallVec<[Value; 4]> {
    fn write(&self, bytes: &mut Vec<u8>) {
        write_sequence(self, bytes);
    }

    #[inline]
    fn read(reader: &mut Reader) -> Self {
        let mut values = SmallVec::new();
        (0..u64::read(reader)).for_each(|_| values.push(reader.read()));
        values
    }
}

impl Wire for [Edge; 2] {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.iter().for_each(|edge| edge.write(bytes));
    }

    fn read(reader: &mut Reader) -> [Edge; 2] {
        [reader.read(), reader.read()]
    }
}
