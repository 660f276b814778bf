//! Which instruction produced each operand, found as HotSpot finds it: in one pass in the order of the code, so
//! that what a loop does later has no bearing on what comes before.

use crate::bytecode::{Comparand, Instruction, InvokeKind};
use crate::emit::kind_of;
use classpath::{Code, Entry};
use ir::Type;
use smallvec::SmallVec;
use std::collections::BTreeSet;

/// An index among a method's instructions.
pub type Index = usize;

/// The frame before an instruction.
#[derive(Clone, Default)]
pub struct Sources {
    /// For each slot, unless several instructions can have produced it.
    stack: SmallVec<[Option<u16>; 8]>,
    /// A bit for each of the first locals.
    written: u64,
}

impl Sources {
    /// Of the slot that has `depth` others above it.
    pub fn producer(&self, depth: usize) -> Option<Index> {
        (*self.stack.iter().rev().nth(depth)?).map(Index::from)
    }

    pub fn is_written(&self, local: u16) -> bool {
        self.written.checked_shr(local.into()).is_none_or(|bits| bits & 1 != 0)
    }

    fn merge(&mut self, other: &Sources) {
        for (own, other) in self.stack.iter_mut().zip(&other.stack) {
            *own = own.filter(|_| own == other);
        }
        self.written |= other.written;
    }

    fn apply(&mut self, index: Index, instruction: &Instruction, code: &Code) -> Option<()> {
        let below = |stack: &[_], slots: usize| stack.len().checked_sub(slots);
        match *instruction {
            Instruction::Dup { count, under } => {
                let copied = SmallVec::<[_; 2]>::from(&self.stack[below(&self.stack, count.into())?..]);
                self.stack.insert_from_slice(below(&self.stack, (count + under).into())?, &copied);
            }
            Instruction::Swap => {
                let lower = below(&self.stack, 2)?;
                self.stack.swap(lower, lower + 1);
            }
            _ => {
                let (popped, pushed) = stack_effect(instruction, code)?;
                self.stack.truncate(below(&self.stack, popped)?);
                self.stack.extend(std::iter::repeat_n(Some(index as u16), pushed));
            }
        }
        if let Instruction::Store(ty, local) = *instruction {
            self.written |= ((1u64 << slots(ty)) - 1).checked_shl(local.into()).unwrap_or(0);
        }
        Some(())
    }
}

/// The frame before each instruction that is reachable. `None` if the code is invalid.
pub fn find(instructions: &[(u16, Instruction)], code: &Code) -> Option<Vec<Option<Sources>>> {
    let index_at = |bci| instructions.binary_search_by_key(&bci, |it| it.0).ok();
    let mut frames = vec![None::<Sources>; instructions.len()];
    let mut pending = BTreeSet::from([0]);
    frames[0] = Some(Sources::default());
    for handler in &code.handlers {
        let target = index_at(handler.target)?;
        frames[target] = Some(Sources { stack: [None].as_slice().into(), written: 0 });
        pending.insert(target);
    }
    while let Some(index) = pending.pop_first() {
        let (instruction, mut after) = (&instructions[index].1, frames[index].clone()?);
        after.apply(index, instruction, code)?;
        let has_next = instruction.continues() && !matches!(instruction, Instruction::Jsr(_));
        let targets = instruction.targets().iter().filter_map(|&bci| index_at(bci));
        for successor in targets.chain(has_next.then_some(index + 1)) {
            match &mut frames[successor] {
                Some(known) if pending.contains(&successor) => known.merge(&after),
                Some(_) => {}
                unknown => {
                    *unknown = Some(after.clone());
                    pending.insert(successor);
                }
            }
        }
    }
    Some(frames)
}

/// How many slots an instruction pops and pushes. A cast leaves its operand's source as it is.
pub fn stack_effect(instruction: &Instruction, code: &Code) -> Option<(usize, usize)> {
    use Instruction::*;
    let size = |descriptor: &str| kind_of(descriptor).map_or(0, |kind| slots(kind.into()));
    let call = |descriptor, receivers: usize| {
        let (parameters, result) = model::split_descriptor(descriptor)?;
        Some((receivers + parameters.into_iter().map(size).sum::<usize>(), size(result)))
    };
    Some(match *instruction {
        Nop | Increment(..) | Goto(_) | Ret(_) | CheckCast(_) | Return(_) | Dup { .. } | Swap | End => (0, 0),
        Const(constant) => (0, slots(constant.ty())),
        Ldc { is_wide, .. } => (0, 1 + usize::from(is_wide)),
        Load(ty, _) => (0, slots(ty)),
        Store(ty, _) => (slots(ty), 0),
        ArrayLoad(kind) => (2, slots(kind.into())),
        ArrayStore(kind) => (2 + slots(kind.into()), 0),
        Pop(count) => (count.into(), 0),
        Binary(op, ty) => (slots(ty) + if op.is_shift() { 1 } else { slots(ty) }, slots(ty)),
        Negate(ty) => (slots(ty), slots(ty)),
        Convert(from, to) => (slots(from), slots(to.into())),
        Order { ty, .. } => (2 * slots(ty), 1),
        If(_, Comparand::Int | Comparand::Reference, _) => (2, 0),
        If(..) | Switch(_) | Throw | MonitorEnter | MonitorExit => (1, 0),
        Jsr(_) | New(_) => (0, 1),
        Field(access, index) => {
            let (object, value) = (usize::from(!access.is_static), code.pool.member(index).ok()?.descriptor);
            if access.is_write { (object + size(value), 0) } else { (object, size(value)) }
        }
        Invoke(kind, index) => {
            call(code.pool.member(index).ok()?.descriptor, usize::from(kind != InvokeKind::Static))?
        }
        InvokeDynamic(index) => match code.pool.get(index).ok()? {
            Entry::InvokeDynamic { descriptor, .. } => call(descriptor, 0)?,
            _ => return None,
        },
        NewPrimitiveArray(_) | NewReferenceArray(_) | ArrayLength | InstanceOf(_) => (1, 1),
        NewMultiArray(_, dimensions) => (dimensions.into(), 1),
    })
}

fn slots(ty: Type) -> usize {
    1 + usize::from(matches!(ty, Type::I64 | Type::F64))
}
