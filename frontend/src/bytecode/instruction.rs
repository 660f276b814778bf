use ir::{BinaryOp, Constant, Type};
use model::Kind;

/// One variant for each family of opcodes. Pool indices, locals and branch targets are as in the class file.
#[derive(Clone, Debug, PartialEq)]
pub enum Instruction {
    Nop,
    Const(Constant),
    Ldc {
        index: u16,
        is_wide: bool,
    },
    Load(Type, u16),
    Store(Type, u16),
    Increment(u16, i16),
    ArrayLoad(Kind),
    ArrayStore(Kind),
    /// Drops this many slots.
    Pop(u8),
    /// Copies the top `count` slots to below the `under` slots that follow them.
    Dup {
        count: u8,
        under: u8,
    },
    Swap,
    Binary(BinaryOp, Type),
    Negate(Type),
    Convert(Type, Kind),
    /// `lcmp` and its kin, which yield -1, 0 or 1.
    Order {
        ty: Type,
        nan_is_greater: bool,
    },
    If(Relation, Comparand, u16),
    Goto(u16),
    Jsr(u16),
    Ret(u16),
    Switch(Box<Switch>),
    Return(Option<Type>),
    Field(FieldAccess, u16),
    Invoke(InvokeKind, u16),
    InvokeDynamic(u16),
    New(u16),
    NewPrimitiveArray(Kind),
    NewReferenceArray(u16),
    NewMultiArray(u16, u8),
    ArrayLength,
    Throw,
    CheckCast(u16),
    InstanceOf(u16),
    MonitorEnter,
    MonitorExit,
    /// Stands after the last instruction, where control must never arrive.
    End,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Switch {
    pub keys: Vec<i32>,
    /// One for each key, and then the default.
    pub targets: Vec<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Eq,
    Ne,
    Lt,
    Ge,
    Gt,
    Le,
}

/// What a conditional branch compares its operand with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparand {
    Zero,
    Int,
    Null,
    Reference,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldAccess {
    pub is_static: bool,
    pub is_write: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InvokeKind {
    Virtual,
    Special,
    Static,
    Interface,
}

impl Instruction {
    /// `monitorexit` is left out: it fails only if locking is unbalanced, and javac covers it with the very
    /// handler that contains it, which would make a loop of every `synchronized` block.
    pub fn may_throw(&self) -> bool {
        use Instruction::*;
        matches!(
            self,
            Ldc { .. }
                | ArrayLoad(_)
                | ArrayStore(_)
                | Binary(BinaryOp::Div | BinaryOp::Rem, Type::I32 | Type::I64)
                | Field(..)
                | Invoke(..)
                | InvokeDynamic(_)
                | New(_)
                | NewPrimitiveArray(_)
                | NewReferenceArray(_)
                | NewMultiArray(..)
                | ArrayLength
                | Throw
                | CheckCast(_)
                | InstanceOf(_)
                | MonitorEnter
        )
    }

    pub fn targets(&self) -> &[u16] {
        match self {
            Instruction::If(_, _, target) | Instruction::Goto(target) | Instruction::Jsr(target) => {
                std::slice::from_ref(target)
            }
            Instruction::Switch(switch) => &switch.targets,
            _ => &[],
        }
    }

    /// Whether the next instruction can follow this one: after `jsr` it does, once the subroutine returns.
    pub fn continues(&self) -> bool {
        use Instruction::*;
        !matches!(self, Goto(_) | Ret(_) | Switch(_) | Return(_) | Throw | End)
    }

    pub fn local_read(&self) -> Option<u16> {
        match *self {
            Instruction::Load(_, local) | Instruction::Increment(local, _) | Instruction::Ret(local) => {
                Some(local)
            }
            _ => None,
        }
    }

    pub fn local_written(&self) -> Option<u16> {
        match *self {
            Instruction::Store(_, local) | Instruction::Increment(local, _) => Some(local),
            _ => None,
        }
    }
}
