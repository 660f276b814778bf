//! Shortens the prologue, the epilogues and the addresses of stack slots. The frame's size and slots stay.

use super::effects::CALLEE_SAVED;
use super::instruction::{Address, Instruction, Operand, RBP, RSP, Register, opcode};
use super::listing::{Kind, Line, LineId, Listing};

/// `push rbp` and `mov rbp, rsp`.
const LINK_LINES: usize = 2;

pub fn adjust_stack(operation: u8, bytes: i64) -> Option<Instruction> {
    let opcode = if bytes < 128 { opcode::WITH_IMM8 } else { opcode::WITH_IMM32 };
    (bytes != 0).then_some(Instruction {
        immediate: bytes,
        ..Instruction::wide(opcode, operation, Operand::Register(RSP))
    })
}

pub fn on_stack(opcode: u16, register: Register) -> Option<Instruction> {
    Some(Instruction { opcode, rm: Operand::Register(register), ..Instruction::default() })
}

fn is_in_frame(line: &Line) -> bool {
    matches!(line.instruction.rm, Operand::Memory(Address { base: Some(RSP | RBP), .. }))
}

impl Listing {
    pub fn shorten_frame(&mut self) {
        let after_link = self.lines[LINK_LINES].instruction;
        let has_size = Some(after_link) == adjust_stack(opcode::SUB, after_link.immediate);
        let size = if has_size { after_link.immediate } else { 0 };
        let saved_by = |line: &Line| {
            let Instruction { opcode, reg, .. } = line.instruction;
            (opcode == opcode::MOV_TO && is_in_frame(line) && CALLEE_SAVED >> reg & 1 != 0).then_some(reg)
        };
        let saved: Vec<_> =
            self.lines.iter().skip(LINK_LINES + 1).map_while(saved_by).filter(|_| has_size).collect();
        let rest = size - 8 * saved.len() as i64;

        // Cranelift's epilogue is the loads, `add rsp`, `mov rsp, rbp`, `pop rbp` and `ret`.
        let epilogue_lines = saved.len() + usize::from(has_size) + 2;
        let returns: Vec<_> =
            (0..self.lines.len()).filter(|&id| self.lines[id].kind == Kind::Return).collect();
        let needs_link = has_size
            || self.lines.iter().any(|line| is_in_frame(line) || matches!(line.kind, Kind::Call { .. }));
        let epilogue: Vec<_> = match saved[..] {
            _ if !needs_link => Vec::new(),
            [] if has_size => vec![Some(Instruction { opcode: opcode::LEAVE, ..Instruction::default() })],
            _ => {
                let pops = saved.iter().rev().chain(&[RBP]).map(|&register| on_stack(opcode::POP, register));
                [adjust_stack(opcode::ADD, rest)].into_iter().chain(pops).collect()
            }
        };
        for id in returns {
            self.replace(id - epilogue_lines..id, &epilogue);
        }
        if !needs_link {
            self.replace(0..LINK_LINES, &[]);
        } else if has_size {
            let pushes = saved.iter().map(|&register| on_stack(opcode::PUSH, register));
            let prologue: Vec<_> = pushes.chain([adjust_stack(opcode::SUB, rest)]).collect();
            self.replace(LINK_LINES..LINK_LINES + prologue.len(), &prologue);
        }

        // Unlike `rsp`, `rbp` needs no byte for an index.
        for line in &mut self.lines {
            if let Operand::Memory(address @ Address { base: Some(RSP), index: None, .. }) =
                &mut line.instruction.rm
            {
                let displacement = address.displacement - size as i32;
                if displacement >= -128 || address.displacement >= 128 {
                    *address = Address { base: Some(RBP), index: None, displacement };
                }
            }
        }
    }

    fn replace(&mut self, lines: std::ops::Range<LineId>, instructions: &[Option<Instruction>]) {
        for (index, line) in self.lines[lines].iter_mut().enumerate() {
            match instructions.get(index) {
                Some(&Some(instruction)) => line.instruction = instruction,
                _ => line.kind = Kind::Removed,
            }
        }
    }
}
