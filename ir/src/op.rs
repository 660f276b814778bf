//! The operations. Only a [`Check`] tests its arguments: every other operation relies on the checks and
//! branches that dominate it, and must not move above them.

use crate::vector::VectorLoop;
use crate::{Constant, Entry};
use abi::symbols::NativeStyle;
use model::{ClassId, FieldId, Kind, MethodId};
use std::sync::Arc;

/// Each comment starts with the operation's arguments.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// A block's parameter. It is listed in the block's `params`, not in its `body`.
    Param,
    Const(Constant),
    /// `[x]`
    Unary(UnaryOp),
    /// `[x, y]`
    Binary(BinaryOp),
    /// `[x, y]`, of one type: 1 if the condition holds, else 0.
    Compare(Condition),
    /// `[condition, x, y]`: `x` if the `I32` condition is not zero, else `y`.
    Select,
    /// Throws unless the check holds. It has no result.
    Check(Check),
    /// `[object]`: 1 or 0; 0 for null.
    InstanceOf(ClassId),
    /// `[object]`, not null: its `Class`.
    ClassOf,
    /// `[class, supertype]`, two `Class` objects: 1 or 0.
    IsSubtype,
    /// `[array]`
    Length,
    /// The place's arguments, then the access's.
    Memory(Place, Access),
    /// `Plain` keeps stores in order, which is all that publishing a new object needs. No access moves across
    /// the others, and `Volatile` also orders earlier stores before later loads.
    Fence(Order),
    /// `[]`: an instance, without initializing its class.
    New(ClassId),
    /// `[length]`, not negative: an instance of this array class.
    NewArray(ClassId),
    /// `[array, length]`: a new array of the same class as `array`.
    NewArrayLike,
    /// `[object]`: a shallow copy of an instance or an array.
    Clone,
    /// `[source, index, target, index, length]`: see [`abi::symbols::ARRAY_COPY`]. It tests its own arguments.
    ArrayCopy,
    /// `[count, inputs...]`. Only the optimizer's last passes make these.
    Vector(Arc<VectorLoop>),
    /// `[]`: initializes the class, unless that has been done or this thread is doing it.
    Initialize(ClassId),
    /// `[object]`, not null.
    MonitorEnter,
    /// `[object]`, not null.
    MonitorExit,
    /// The method's arguments, with any receiver first and not null.
    Call(MethodId),
    /// Calls what [`Program::dispatch`](crate::Program::dispatch) selects for the first argument, which is
    /// not null. If the analysis has listed `receivers`, the argument's class is one of them.
    CallVirtual {
        method: MethodId,
        receivers: Option<Arc<[ClassId]>>,
    },
    /// Calls the runtime. The result is any instance of the class in the node's stamp.
    CallNative(Arc<Native>),
    /// `[]`: a `Thread` object.
    Thread(ThreadSlot),
    /// `[]`: 1 while the builder evaluates the graph, and 0 in the executable.
    IsBuildTime,
    /// `[object]`: keeps it reachable up to here.
    KeepAlive,
    /// `[]`: a line of source starts here, with the locals that the node's state lists. Only `-O0` has these.
    Statement,
    /// `[]`: a safepoint.
    Poll,
    /// `[I64 address, arguments...]`: calls code that was compiled at run time.
    CallAddress,
    /// `[values...]`: the `I64` address of a word with each one's bits, which lasts until the next safepoint.
    Spill,
    /// `[]`. The `deopt` crate lowers these before code is generated.
    Transfer(Transfer),
}

/// The two ends of a deoptimization.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Transfer {
    /// Speculative code may leave here, through the node's state.
    Checkpoint,
    /// In a deoptimization target: the number of the [`Entry`] at which it is to start.
    WhichEntry,
    /// The value with this index in the abandoned frame's state.
    Restore { entry: Entry, index: u16 },
    /// Stands in for the call that the frame was making: it finishes the callee's frame.
    Resume(Entry),
}

/// A function of the runtime that implements a native method.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Native {
    pub symbol: Box<str>,
    pub style: NativeStyle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Negate,
    /// Java's cast to this primitive kind from any numeric type. Only an `I32` is cast to a kind below
    /// `Int`; for `Boolean`, that keeps the lowest bit.
    Convert(Kind),
    /// The same bits: between `I32` and `F32`, or `I64` and `F64`.
    Reinterpret,
    /// These three count the bits of an `I32` or an `I64`, as an `I32`.
    LeadingZeros,
    TrailingZeros,
    BitCount,
    ReverseBytes,
    /// The remaining ones are for floating point.
    Abs,
    Sqrt,
    Floor,
    Ceil,
    Rint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    /// An integer divisor is not zero. The minimum divided by -1 wraps.
    Div,
    Rem,
    And,
    Or,
    Xor,
    /// The distance of a shift or a rotation is an `I32`, taken modulo the width.
    Shl,
    Shr,
    UnsignedShr,
    RotateLeft,
    /// As `Math.min` and `Math.max`, for every numeric type.
    Min,
    Max,
    /// The upper half of the product of two `I64`s.
    MulHigh,
    UnsignedMulHigh,
}

/// With a NaN, only `Ne` holds. References have only `Eq` and `Ne`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Eq,
    Ne,
    Lt,
    Le,
    /// Unsigned, for integers.
    Below,
    BelowOrEqual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Check {
    /// `[object]` is not null.
    NotNull,
    /// `[index, length]`: the index is not negative, and below the length.
    Bounds,
    /// `[divisor]`, an `I32` or an `I64`, is not zero.
    NotZero,
    /// `[length]` is not negative.
    ArraySize,
    /// `[object]` is null or an instance of the class.
    Cast(ClassId),
    /// `[array, object]`: the object is null or an instance of the array's component type.
    Store,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// `[object]`
    Field(FieldId),
    /// `[]`
    Static(FieldId),
    /// `[array, index]`. `Byte` also serves arrays of booleans.
    Element(Kind),
    /// `[object or null, I64 offset]`, as for `Unsafe`: it may be any field or element, a header, or
    /// memory outside the heap.
    Raw(Kind),
}

/// A value that is stored is cut to the place's size. The last three are volatile, and return the old value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    /// `[]`
    Load(Order),
    /// `[value]`
    Store(Order),
    /// `[expected, value]`, for ints, longs and references.
    CompareExchange,
    /// `[value]`, for ints, longs and references.
    Exchange,
    /// `[addend]`, for ints and longs.
    Add,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    Plain,
    /// A load acquires, and a store releases.
    Ordered,
    Volatile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ThreadSlot {
    Current,
    Carrier,
}

impl Op {
    /// Such a node has a frame state, and may stand last in a block that ends in [`Exit::Try`](crate::Exit).
    pub fn can_throw(&self) -> bool {
        match self {
            Op::CallNative(native) => native.style == NativeStyle::Full,
            Op::Check(_)
            | Op::New(_)
            | Op::NewArray(_)
            | Op::NewArrayLike
            | Op::Clone
            | Op::Initialize(_)
            | Op::MonitorEnter
            | Op::MonitorExit
            | Op::Call(_)
            | Op::CallVirtual { .. }
            | Op::CallAddress
            | Op::Transfer(Transfer::Resume(_)) => true,
            _ => false,
        }
    }

    /// The result depends on the arguments alone, and computing it has no effect.
    pub fn is_pure(&self) -> bool {
        matches!(
            self,
            Op::Const(_)
                | Op::Unary(_)
                | Op::Binary(_)
                | Op::Compare(_)
                | Op::Select
                | Op::InstanceOf(_)
                | Op::ClassOf
                | Op::IsSubtype
                | Op::Length
        )
    }
}

impl BinaryOp {
    /// Its second argument is an `I32` distance, whatever the type of the first.
    pub fn is_shift(self) -> bool {
        matches!(self, BinaryOp::Shl | BinaryOp::Shr | BinaryOp::UnsignedShr | BinaryOp::RotateLeft)
    }
}

impl Place {
    /// How many of a node's arguments name the place.
    pub fn argument_count(self) -> usize {
        match self {
            Place::Static(_) => 0,
            Place::Field(_) => 1,
            Place::Element(_) | Place::Raw(_) => 2,
        }
    }

    pub fn kind(self, classes: &dyn model::Classes) -> Kind {
        match self {
            Place::Field(field) | Place::Static(field) => classes.field(field).kind,
            Place::Element(kind) | Place::Raw(kind) => kind,
        }
    }
}
