//! Writes a vector loop as a routine with AVX2's vectors of 256 bits, which Cranelift does not have.
//!
//! The routine follows its method's code, and preserves all registers. Its arguments are integers: the count, then the
//! pointers, and then the bits of the scalars. It leaves a result in the thread's block.

mod operations;
mod writer;

use crate::lower::thread_field;
use crate::polish::effects::{ARGUMENTS, THREAD};
use crate::polish::frame::{adjust_stack, on_stack};
use crate::polish::instruction::{Address, Instruction, Operand, RAX, RSP, Register, at, opcode};
use ir::vector::{LaneOp, VectorLoop};
use operations::Distance;
use writer::{Vector, Writer};

const BYTES: u32 = VectorLoop::MOST_BYTES;
/// All but the count's register.
pub const MAX_POINTERS: usize = ARGUMENTS.len() - 1;
const POSITION: Register = RAX;
const END: Register = 10;
/// The low halves of all vector registers fit here. Nobody keeps anything in the upper halves.
const SAVE_AREA: i32 = 16 * 16;
/// Above the save area are two registers and the return address.
const STACK_ARGUMENTS: i32 = SAVE_AREA + 3 * 8;

/// Where a step finds its input.
#[derive(Clone, Copy)]
pub enum Input {
    None,
    /// The first element is so many bytes after the argument with this index.
    Elements {
        pointer: usize,
        offset: i32,
    },
    Argument(usize),
    /// Of a shift, within the lanes' width.
    Distance(u8),
}

/// `inputs` has one for each step, and a reduction's is its identity. `None` if the registers do not suffice.
pub fn routine(vector: &VectorLoop, inputs: &[Input]) -> Option<Vec<u8>> {
    let copies = crate::lower::copies(vector);
    let mut it = Routine {
        vector,
        inputs,
        writer: Writer::default(),
        kept: Vec::new(),
        partials: Vec::new(),
        strides: Vec::new(),
    };
    it.prepare(copies)?;
    it.writer.emit(Instruction {
        opcode: opcode::XOR_TO,
        reg: POSITION,
        rm: Operand::Register(POSITION),
        ..Default::default()
    });
    if copies > 1 {
        it.rounds(copies, BYTES)?;
    }
    it.merge_partials()?;
    it.rounds(1, BYTES)?;
    it.fold(vector.lanes(BYTES))?;
    it.rounds(1, BYTES / 2)?;
    (1..=vector.granule().ilog2()).rev().try_for_each(|power| it.fold(1 << power))?;
    if let Some(&result) = it.partials.first() {
        it.writer.store(result, at(THREAD, thread_field!(result)), 8);
    }
    Some(it.wrapped())
}

struct Routine<'a> {
    vector: &'a VectorLoop,
    inputs: &'a [Input],
    writer: Writer,
    /// For each step, what stays in a register: a broadcast, a distance, or the current positions.
    kept: Vec<Option<Vector>>,
    /// Each step that counts positions, with what a whole vector adds to them.
    strides: Vec<(usize, Vector)>,
    /// Of the reduction, one for each copy of the steps.
    partials: Vec<Vector>,
}

fn argument(index: usize) -> Operand {
    match ARGUMENTS.get(index) {
        Some(&register) => Operand::Register(register),
        None => at(RSP, STACK_ARGUMENTS + 8 * (index - ARGUMENTS.len()) as i32),
    }
}

impl Routine<'_> {
    fn prepare(&mut self, copies: u32) -> Option<()> {
        let lanes = self.vector.lanes(BYTES);
        for (index, (step, &input)) in self.vector.steps.iter().zip(self.inputs).enumerate() {
            let kept = match (step.op, input) {
                (LaneOp::Reduce(_), Input::Argument(identity)) => {
                    for _ in 0..copies {
                        self.partials.push(self.writer.broadcast(argument(identity), step.kind)?);
                    }
                    None
                }
                (LaneOp::Broadcast, Input::Argument(value)) => {
                    Some(self.writer.broadcast(argument(value), step.kind)?)
                }
                (_, Input::Argument(distance)) => Some(self.writer.scalar(argument(distance))?),
                (LaneOp::Position, _) => {
                    self.writer.emit(Instruction {
                        immediate: lanes.into(),
                        ..Instruction::wide(opcode::MOV_IMM, 0, Operand::Register(END))
                    });
                    self.strides.push((index, self.writer.broadcast(Operand::Register(END), step.kind)?));
                    Some(self.writer.positions(END, step.kind, lanes)?)
                }
                _ => None,
            };
            self.kept.push(kept);
            self.keep_only(&[]);
        }
        Some(())
    }

    fn keep_only(&mut self, live: &[Vector]) {
        let lasting =
            self.kept.iter().flatten().chain(&self.partials).chain(self.strides.iter().map(|it| &it.1));
        self.writer.keep_only(lasting.chain(live).copied());
    }

    /// Goes on while there are iterations for all copies.
    fn rounds(&mut self, copies: u32, bytes: u32) -> Option<()> {
        let lanes = self.vector.lanes(bytes);
        let with = |operation, register, immediate: i64| Instruction {
            immediate,
            ..Instruction::wide(opcode::WITH_IMM32, operation, Operand::Register(register))
        };
        let compare = Instruction::wide(opcode::CMP_TO, END, Operand::Register(POSITION));
        self.writer.emit(Instruction::wide(opcode::MOV_FROM, END, argument(0)));
        self.writer.emit(with(opcode::AND, END, -i64::from(copies * lanes)));
        self.writer.emit(compare);
        let start = self.writer.start_loop();
        (0..copies).try_for_each(|copy| self.steps(copy, lanes))?;
        self.writer.emit(with(opcode::ADD, POSITION, (copies * lanes).into()));
        self.writer.emit(compare);
        self.writer.end_loop(start);
        Some(())
    }

    fn steps(&mut self, copy: u32, lanes: u32) -> Option<()> {
        let (steps, mut values) = (&self.vector.steps, Vec::<Vector>::new());
        for (index, step) in steps.iter().enumerate() {
            let (kind, size) = (step.kind, lanes * step.kind.size());
            let arg = |index: usize| values[usize::from(step.args[index])];
            let operand_kind = || steps[usize::from(step.args[0])].kind;
            let writer = self.writer.at_size(size);
            let value = match (step.op, self.inputs[index]) {
                (_, Input::Elements { pointer, offset }) => {
                    let (base, index) = (Some(ARGUMENTS[pointer]), Some((POSITION, kind.shift() as u8)));
                    let place =
                        Operand::Memory(Address { base, index, displacement: offset + (copy * size) as i32 });
                    if step.op == LaneOp::Load {
                        writer.load(place, size)?
                    } else {
                        writer.store(arg(0), place, size)
                    }
                }
                (LaneOp::Reduce(op), _) => {
                    let partial = self.partials[copy as usize];
                    writer.accumulate(op, kind, partial, arg(0))?
                }
                (LaneOp::Binary(op), Input::Distance(bits)) => {
                    writer.shift(op, kind, arg(0), Distance::Bits(bits))?
                }
                (LaneOp::Binary(op), Input::Argument(_)) => {
                    writer.shift(op, kind, arg(0), Distance::In(self.kept[index]?))?
                }
                (LaneOp::Binary(op), _) => writer.binary(op, kind, arg(0), arg(1))?,
                (LaneOp::Unary(op), _) => writer.unary(op, kind, arg(0))?,
                (LaneOp::Compare(condition), _) => {
                    writer.compare(condition, operand_kind(), arg(0), arg(1))?
                }
                (LaneOp::Convert, _) => writer.convert(arg(0), operand_kind(), kind, lanes)?,
                (LaneOp::Select, _) => writer.select(arg(0), arg(1), arg(2))?,
                _ => self.kept[index]?,
            };
            values.push(value);
            let needed = steps[index + 1..].iter().flat_map(|later| &later.args);
            self.keep_only(&Vec::from_iter(needed.filter_map(|&arg| values.get(usize::from(arg)).copied())));
        }
        for &(index, stride) in &self.strides {
            self.writer.at_size(BYTES).accumulate(
                ir::BinaryOp::Add,
                steps[index].kind,
                self.kept[index]?,
                stride,
            )?;
        }
        Some(())
    }

    fn merge_partials(&mut self) -> Option<()> {
        while let ([.., total, part], Some((op, kind))) = (&self.partials[..], self.vector.reduction()) {
            self.writer.at_size(BYTES).accumulate(op, kind, *total, *part)?;
            self.partials.pop();
            self.keep_only(&[]);
        }
        Some(())
    }

    /// Combines the upper half of so many lanes of the result with the lower.
    fn fold(&mut self, lanes: u32) -> Option<()> {
        if let Some((op, kind)) = self.vector.reduction() {
            let upper = self.writer.upper_half(self.partials[0], lanes * kind.size())?;
            self.writer.accumulate(op, kind, self.partials[0], upper)?;
            self.keep_only(&[]);
        }
        Some(())
    }

    /// With the code that saves and restores registers.
    fn wrapped(self) -> Vec<u8> {
        const VZEROUPPER: [u8; 3] = [0xc5, 0xf8, 0x77];
        const RET: u8 = 0xc3;
        let (mut before, mut after) = (Writer::default(), Writer::default());
        let pushes = [POSITION, END].map(|register| on_stack(opcode::PUSH, register));
        pushes
            .into_iter()
            .chain([adjust_stack(opcode::SUB, SAVE_AREA.into())])
            .flatten()
            .for_each(|it| before.emit(it));
        for register in self.writer.used() {
            before.store(register, at(RSP, 16 * i32::from(register.0)), 16);
            after.load_into(register, at(RSP, 16 * i32::from(register.0)), 16);
        }
        let pops = [END, POSITION].map(|register| on_stack(opcode::POP, register));
        [adjust_stack(opcode::ADD, SAVE_AREA.into())]
            .into_iter()
            .chain(pops)
            .flatten()
            .for_each(|it| after.emit(it));
        [&before.code[..], &self.writer.code, &VZEROUPPER, &after.code, &[RET]].concat()
    }
}
