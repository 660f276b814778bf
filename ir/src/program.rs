//! What the compiler asks about the world around a graph.

use crate::{Check, Constant, Graph, Value};
use model::{ClassId, Classes, FieldId, MethodId};
use std::sync::Arc;

/// The code of a program.
pub trait Program: Sync {
    fn classes(&self) -> &dyn Classes;

    /// Every method has a graph: one that cannot run, such as an abstract one, throws.
    fn graph(&self, method: MethodId) -> Arc<Graph>;

    /// What a virtual call of `method` runs on an instance of `receiver`; `None` if that is no subtype of the
    /// method's class.
    fn dispatch(&self, receiver: ClassId, method: MethodId) -> Option<MethodId>;

    fn helper(&self, helper: Helper) -> MethodId;

    /// A frameless graph to inline in place of the direct `call`, where its constant arguments, its stamps
    /// or its frame state allow something better than the callee's own code.
    fn specialize(&self, _graph: &Graph, _call: Value, _constants: &dyn Constants) -> Option<Graph> {
        None
    }

    /// What the exception says when this bytecode fails on a null.
    fn null_message(&self, _method: MethodId, _bci: u16) -> Option<NullMessage> {
        None
    }
}

/// The variable parts of `Cannot ACTION because CAUSE is null`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NullMessage {
    pub action: Arc<str>,
    pub cause: Option<Arc<str>>,
}

/// The values that are settled before the program starts.
pub trait Constants: Sync {
    /// The class of a constant that is an object.
    fn class_of(&self, object: Constant) -> ClassId;

    fn initialization(&self, class: ClassId) -> Initialization;

    /// These three answer only for a value that can never change.
    fn static_value(&self, field: FieldId) -> Option<Constant>;
    fn field_value(&self, object: Constant, field: FieldId) -> Option<Constant>;
    fn element_value(&self, array: Constant, index: i32) -> Option<Constant>;

    fn length(&self, array: Constant) -> Option<i32>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Initialization {
    /// Nobody has tried to evaluate the initializer yet.
    Undecided,
    Done,
    /// [`Op::Initialize`](crate::Op::Initialize) calls this static method unless the class's
    /// [`ClassInitialized`](abi::known::KnownField::ClassInitialized) field is set.
    AtRunTime(MethodId),
}

/// The static Java methods that operations call. Each comment gives the parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Helper {
    /// `()`
    NullPointer,
    /// `(int index, int length)`
    IndexOutOfBounds,
    /// `()`
    DivisionByZero,
    /// `(int length)`
    NegativeArraySize,
    /// `(Object object, Class target)`
    ClassCast,
    /// `(Object object)`
    ArrayStore,
    /// `()`: throws what a native method has left pending.
    ThrowPending,
    /// `(Object object)`. Only this helper and the next return.
    MonitorEnter,
    /// `(Object object)`
    MonitorExit,
}

impl Check {
    /// What a failed check calls.
    pub fn helper(self) -> Helper {
        match self {
            Check::NotNull => Helper::NullPointer,
            Check::Bounds => Helper::IndexOutOfBounds,
            Check::NotZero => Helper::DivisionByZero,
            Check::ArraySize => Helper::NegativeArraySize,
            Check::Cast(_) => Helper::ClassCast,
            Check::Store => Helper::ArrayStore,
        }
    }
}
