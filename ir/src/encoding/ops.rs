//! The encoding of operations.

use super::wire::{Reader, Wire, record, variants};
use crate::names::{ACCESSES, KINDS, NATIVE_STYLES, PLAIN_OPS, TYPES};
use crate::vector::{Step, VectorLoop};
use crate::{Access, Check, Constant, Native, Op, Place, Transfer, Type};
use abi::symbols::NativeStyle;
use model::Kind;

macro_rules! by_position {
    ($($type:ty: $names:expr),*) => {$(
        impl Wire for $type {
            fn write(&self, bytes: &mut Vec<u8>) {
                bytes.push($names.position(self).expect("every member has a name"));
            }

            fn read(reader: &mut Reader) -> $type {
                $names.at(reader.byte())
            }
        }
    )*};
}

by_position!(Access: ACCESSES, Kind: KINDS, NativeStyle: NATIVE_STYLES);

impl Wire for Option<Type> {
    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.push(self.and_then(|ty| TYPES.position(&ty)).map_or(0, |position| position + 1));
    }

    fn read(reader: &mut Reader) -> Option<Type> {
        reader.byte().checked_sub(1).map(|position| TYPES.at(position))
    }
}

record!(Native { symbol, style });

variants!(Place { 0 => Field(field), 1 => Static(field), 2 => Element(kind), 3 => Raw(kind), });

variants!(Constant {
    0 => Int(value),
    1 => Long(value),
    2 => Float(bits),
    3 => Double(bits),
    4 => Null,
    5 => String(string),
    6 => Class(class),
    7 => Object(object),
});

/// The tags below this are those of operations with operands of their own.
const FIRST_PLAIN: u8 = 13;

impl Wire for Op {
    fn write(&self, bytes: &mut Vec<u8>) {
        macro_rules! tagged {
            ($tag:literal $(, $part:expr)*) => {{
                bytes.push($tag);
                $($part.write(bytes);)*
            }};
        }
        match self {
            Op::Const(constant) => tagged!(0, constant),
            Op::Check(Check::Cast(class)) => tagged!(1, class),
            Op::InstanceOf(class) => tagged!(2, class),
            Op::Memory(place, access) => tagged!(3, place, access),
            Op::New(class) => tagged!(4, class),
            Op::NewArray(class) => tagged!(5, class),
            Op::Initialize(class) => tagged!(6, class),
            Op::Call(method) => tagged!(7, method),
            Op::CallVirtual { method, receivers } => tagged!(8, method, receivers),
            Op::CallNative(native) => tagged!(9, native),
            Op::Transfer(Transfer::Restore { entry, index }) => tagged!(10, entry, index),
            Op::Transfer(Transfer::Resume(entry)) => tagged!(11, entry),
            Op::Vector(vector) => tagged!(12, vector.to_string().into_boxed_str()),
            plain => bytes.push(FIRST_PLAIN + PLAIN_OPS.position(plain).expect("every operation has a name")),
        }
    }

    fn read(reader: &mut Reader) -> Op {
        match reader.byte() {
            0 => Op::Const(reader.read()),
            1 => Op::Check(Check::Cast(reader.read())),
            2 => Op::InstanceOf(reader.read()),
            3 => Op::Memory(reader.read(), reader.read()),
            4 => Op::New(reader.read()),
            5 => Op::NewArray(reader.read()),
            6 => Op::Initialize(reader.read()),
            7 => Op::Call(reader.read()),
            8 => Op::CallVirtual { method: reader.read(), receivers: reader.read() },
            9 => Op::CallNative(reader.read::<Native>().into()),
            10 => Op::Transfer(Transfer::Restore { entry: reader.read(), index: reader.read() }),
            11 => Op::Transfer(Transfer::Resume(reader.read())),
            12 => {
                let steps = reader.read::<Box<str>>().split(' ').filter_map(Step::parse).collect();
                Op::Vector(VectorLoop { steps }.into())
            }
            tag => PLAIN_OPS.at(tag - FIRST_PLAIN),
        }
    }
}
