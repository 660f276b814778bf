//! The JVM's locals and operand stack, holding values of the graph.

use super::references::ReferenceType;
use crate::bytecode::Invalid;
use ir::{Type, Value};
use smallvec::SmallVec;

#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    Empty,
    Operand(Operand),
    /// The second slot of a long or a double on the stack.
    Upper,
    ReturnAddress,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Operand {
    pub value: Value,
    pub ty: Type,
    /// What the verifier takes it for, which a cast changes although the value stays.
    pub reference: ReferenceType,
    /// On every path to here, so it needs no further check.
    pub non_null: bool,
}

#[derive(Clone, Default)]
pub struct Frame {
    /// The locals, and then the stack.
    pub slots: Vec<Slot>,
    pub locals: usize,
    pub locks: SmallVec<[Value; 2]>,
    /// In a constructor that may not have called another yet.
    pub is_this_uninitialized: bool,
    /// Reached only through exceptions.
    pub is_cold: bool,
}

pub fn is_wide(ty: Type) -> bool {
    matches!(ty, Type::I64 | Type::F64)
}

impl Slot {
    pub fn operand(self) -> Option<Operand> {
        match self {
            Slot::Operand(operand) => Some(operand),
            _ => None,
        }
    }

    /// Whether the two can be merged into a slot that is still usable.
    pub fn is_like(self, other: Slot) -> bool {
        match (self, other) {
            (Slot::Operand(a), Slot::Operand(b)) => a.ty == b.ty,
            _ => self == other,
        }
    }
}

impl Frame {
    /// Like `clone_from`, which the derived `Clone` implements by allocating.
    pub fn copy_from(&mut self, other: &Frame) {
        let mut slots = std::mem::take(&mut self.slots);
        slots.clone_from(&other.slots);
        *self = Frame { slots, locks: other.locks.clone(), ..*other };
    }

    pub fn stack_depth(&self) -> usize {
        self.slots.len() - self.locals
    }

    pub fn clear_stack(&mut self) {
        self.slots.truncate(self.locals);
    }

    pub fn push(&mut self, operand: Operand) {
        self.slots.push(Slot::Operand(operand));
        if is_wide(operand.ty) {
            self.slots.push(Slot::Upper);
        }
    }

    pub fn pop(&mut self, ty: Type) -> Result<Operand, Invalid> {
        let start = self.top(1 + usize::from(is_wide(ty)))?;
        let operand = self.slots[start].operand().filter(|operand| operand.ty == ty);
        self.slots.truncate(start);
        operand.ok_or_else(|| "Bad type on operand stack".into())
    }

    pub fn discard(&mut self, count: usize) -> Result<(), Invalid> {
        self.slots.truncate(self.top(count)?);
        Ok(())
    }

    pub fn duplicate(&mut self, count: usize, under: usize) -> Result<(), Invalid> {
        let (copied, target) = (self.top(count)?, self.top(count + under)?);
        self.slots.extend_from_within(copied..);
        self.slots[target..].rotate_right(count);
        Ok(())
    }

    pub fn swap(&mut self) -> Result<(), Invalid> {
        let (first, second) = (self.top(1)?, self.top(2)?);
        self.slots.swap(first, second);
        Ok(())
    }

    pub fn local(&self, local: u16) -> Result<Slot, Invalid> {
        self.slots[..self.locals].get(usize::from(local)).copied().ok_or_else(bad_local)
    }

    pub fn load(&self, ty: Type, local: u16) -> Result<Operand, Invalid> {
        let operand = self.local(local)?.operand().filter(|operand| operand.ty == ty);
        operand.ok_or_else(|| "Bad local variable type".into())
    }

    /// Pops into a local. Only `astore` takes a return address.
    pub fn store(&mut self, ty: Type, local: u16) -> Result<(), Invalid> {
        if ty == Type::Ref && self.slots[self.top(1)?] == Slot::ReturnAddress {
            self.slots.pop();
            return self.set_local(local.into(), Slot::ReturnAddress);
        }
        let operand = self.pop(ty)?;
        self.set_local(local.into(), Slot::Operand(operand))
    }

    pub fn set_local(&mut self, local: usize, slot: Slot) -> Result<(), Invalid> {
        let holds_wide = |slot: Slot| slot.operand().is_some_and(|operand| is_wide(operand.ty));
        let locals = &mut self.slots[..self.locals];
        *locals.get_mut(local).ok_or_else(bad_local)? = slot;
        if holds_wide(slot) {
            *locals.get_mut(local + 1).ok_or_else(bad_local)? = Slot::Empty;
        }
        if local > 0 && holds_wide(locals[local - 1]) {
            locals[local - 1] = Slot::Empty;
        }
        Ok(())
    }

    pub fn operands_mut(&mut self) -> impl Iterator<Item = &mut Operand> {
        self.slots.iter_mut().filter_map(|slot| match slot {
            Slot::Operand(operand) => Some(operand),
            _ => None,
        })
    }

    pub fn assume_non_null(&mut self, value: Value) {
        self.operands_mut()
            .filter(|operand| operand.value == value)
            .for_each(|operand| operand.non_null = true);
    }

    /// As a frame state lists them.
    pub fn values(&self) -> Vec<Option<Value>> {
        let slots = self.slots.iter().map(|slot| slot.operand().map(|operand| operand.value));
        slots.chain(self.locks.iter().copied().map(Some)).collect()
    }

    /// Where the top `count` slots of the stack start, which must not be inside a long or a double.
    fn top(&self, count: usize) -> Result<usize, Invalid> {
        if count > self.stack_depth() {
            return Err("Operand stack underflow".into());
        }
        let start = self.slots.len() - count;
        if self.slots[start] == Slot::Upper { Err("Bad type on operand stack".into()) } else { Ok(start) }
    }
}

fn bad_local() -> Invalid {
    "Illegal local variable number".into()
}
