//! Local improvements. None looks across a label, or moves an access to memory past a store or a call.

use super::effects::{FLAGS, Registers, Role, THREAD};
use super::instruction::{Address, Instruction, Operand, RBP, RSP, Register, opcode};
use super::listing::{EQUAL, Kind, Line, LineId, Listing, NOT_EQUAL};
use abi::memory::NULL_PAGE_SIZE;

/// How many instructions a pattern may span.
const WINDOW: usize = 6;

impl Listing {
    /// Makes instructions read a register instead of its copy, which often leaves the copy dead. Cranelift copies
    /// the thread register before each use.
    pub fn propagate_copies(&mut self) {
        const NO_COPIES: [Register; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        let mut origins = NO_COPIES;
        for line in &mut self.lines {
            if line.is_label {
                origins = NO_COPIES;
            }
            let is_plain = line.kind == Kind::Plain;
            if is_plain && origins != NO_COPIES {
                read_origins(&mut line.instruction, &origins);
            }
            let copy = line.instruction.as_copy().filter(|_| is_plain);
            if copy.is_some_and(|(target, source)| origins[usize::from(target)] == source) {
                line.kind = Kind::Removed;
                continue;
            }
            if origins != NO_COPIES {
                let written = line.effects().may_write;
                for (register, origin) in (0..).zip(&mut origins) {
                    if written & (1 << register | 1 << *origin) != 0 {
                        *origin = register;
                    }
                }
            }
            // Pushes and pops change `rsp` without naming it, but only next to the copies between it and `rbp`.
            if let Some((target, source)) = copy.filter(|copy| !matches!(copy.0, RSP | RBP)) {
                origins[usize::from(target)] = source;
            }
        }
    }

    /// Cranelift ends a loop with `jcc out; moves; jmp head; out:`. Moves that `out` does not mind go before the
    /// `jcc`, which can then be the only jump.
    pub fn hoist_moves(&mut self, live: &[Registers]) {
        for id in 0..self.lines.len() {
            let Kind::Jump { condition: Some(_), target } = self.lines[id].kind else { continue };
            let out = self.resolve(target);
            let needed = self.lines[out].effects();
            let needed = live[out] & !needed.overwrites | needed.reads | FLAGS;
            let is_harmless = |line: &Line| {
                line.effects().is_pure && line.effects().may_write & needed == 0 && !line.accesses_heap()
            };
            let jump = self.following(id).take(WINDOW).find(|(_, line)| !is_harmless(line));
            if let Some((jump, &Line { kind: Kind::Jump { condition: None, target: head }, .. })) = jump
                && head <= id
                && self.resolve(jump + 1) == out
                && !self.lines[id].is_label
            {
                self.lines[id..jump].rotate_left(1);
            }
        }
    }

    /// `live` is what is live after each line.
    pub fn combine(&mut self, live: &[Registers]) {
        // Fused loads come first, so that none moves after it has taken over a null check.
        for id in 0..self.lines.len() {
            if self.lines[id].kind == Kind::Plain {
                _ = (self.fuse_load(id, live).or_else(|| self.load_unsigned(id, live)))
                    .or_else(|| self.write_directly(id, live));
                let instruction = &mut self.lines[id].instruction;
                instruction.is_wide &= !instruction.is_zeroing();
                if instruction.opcode == opcode::WITH_IMM32 && i8::try_from(instruction.immediate).is_ok() {
                    instruction.opcode = opcode::WITH_IMM8;
                }
            }
        }
        for id in 0..self.lines.len() {
            _ = self.fault_on_null(id, live).or_else(|| self.reuse_flags(id, live));
        }
    }

    /// The first instruction after `id` that matches, if all before it are pure and keep `stable` as it is.
    fn find(&self, id: LineId, stable: Registers, matches: impl Fn(&Line) -> bool) -> Option<LineId> {
        let ends_search =
            |line: &Line| matches(line) || !line.effects().is_pure || line.effects().may_write & stable != 0;
        let (found, line) = self.following(id).take(WINDOW).find(|(_, line)| ends_search(line))?;
        (line.kind == Kind::Plain && matches(line)).then_some(found)
    }

    /// `mov a, [m]; cmp b, a` becomes `cmp b, [m]`, and likewise for arithmetic.
    fn fuse_load(&mut self, id: LineId, live: &[Registers]) -> Option<()> {
        let load = self.lines[id].instruction;
        if load.opcode != opcode::MOV_FROM
            || !matches!(load.rm, Operand::Memory(_))
            || load.roles()?.is_narrow
        {
            return None;
        }
        let (loaded, as_operand) = (1 << load.reg, Operand::Register(load.reg));
        let user_id =
            self.find(id, loaded | load.effects().reads, |line| line.effects().reads & loaded != 0)?;
        let user = self.lines[user_id].instruction;
        let (roles, Operand::Register(other)) = (user.roles()?, user.rm) else { return None };
        // Either load may be volatile, so their order must stay.
        let passes_load =
            self.following(id).take_while(|&(next, _)| next < user_id).any(|(_, line)| line.accesses_heap());
        if live[user_id] & loaded != 0 || user.is_wide != load.is_wide || roles.is_narrow || passes_load {
            return None;
        }
        let fused = match (roles.reg, roles.rm) {
            _ if user.opcode == opcode::TEST && user.reg == other => {
                Instruction { opcode: opcode::WITH_IMM8, reg: opcode::CMP, ..user }
            }
            _ if roles.reg != Role::Unused && user.reg == other => return None,
            (_, Role::Read) if user.rm == as_operand => user,
            // Arithmetic has a form for each order of its operands.
            (Role::Read, Role::Read | Role::Modify) if user.opcode < 0x40 && user.reg == load.reg => {
                Instruction { opcode: user.opcode ^ 2, reg: other, ..user }
            }
            _ => return None,
        };
        self.lines[user_id].instruction = Instruction { rm: load.rm, ..fused };
        self.lines[id].kind = Kind::Removed;
        Some(())
    }

    /// `movsx a, byte [m]; movzx a, al`, which is `bytes[i] & 255`, becomes `movzx a, byte [m]`. Likewise for 16 bits.
    fn load_unsigned(&mut self, id: LineId, live: &[Registers]) -> Option<()> {
        let load = self.lines[id].instruction;
        if !matches!((load.opcode, load.rm), (0x1be | 0x1bf, Operand::Memory(_))) {
            return None;
        }
        let (loaded, unsigned) = (1 << load.reg, load.opcode - 8);
        let mentions = |line: &Line| (line.effects().reads | line.effects().may_write) & loaded != 0;
        let (user_id, user) =
            self.following(id).take(4 * WINDOW).find(|(_, it)| it.kind != Kind::Plain || mentions(it))?;
        let Instruction { opcode, reg, rm, .. } = user.instruction;
        if (user.kind, opcode, rm) != (Kind::Plain, unsigned, Operand::Register(load.reg))
            || (reg != load.reg && live[user_id] & loaded != 0)
        {
            return None;
        }
        self.lines[id].instruction.opcode = unsigned;
        self.lines[user_id].instruction = Instruction::wide(opcode::MOV_FROM, reg, rm);
        if reg == load.reg {
            self.lines[user_id].kind = Kind::Removed;
        }
        Some(())
    }

    /// `lea a, [m]; mov b, a` becomes `lea b, [m]`, and likewise for whatever overwrites its result.
    fn write_directly(&mut self, id: LineId, live: &[Registers]) -> Option<()> {
        let (next, line) = self.following(id).next().filter(|(_, line)| line.kind == Kind::Plain)?;
        let (target, source) = line.instruction.as_copy().filter(|copy| live[next] >> copy.1 & 1 == 0)?;
        let instruction = &mut self.lines[id].instruction;
        let roles = instruction.roles()?;
        let (in_reg, in_rm) = (roles.reg == Role::Write, roles.rm == Role::Write);
        if !(in_reg && instruction.reg == source || in_rm && instruction.rm == Operand::Register(source)) {
            return None;
        }
        instruction.reg = if in_reg { target } else { instruction.reg };
        instruction.rm = if in_rm { Operand::Register(target) } else { instruction.rm };
        self.lines[next].kind = Kind::Removed;
        Some(())
    }

    /// The register that the line tests, and the jump on whether it is zero, which alone uses the flags.
    fn zero_test(&self, id: LineId, live: &[Registers]) -> Option<(Register, LineId)> {
        let Line { kind: Kind::Plain, instruction: test, .. } = self.lines[id] else { return None };
        if test.opcode != opcode::TEST || test.rm != Operand::Register(test.reg) || test.roles()?.is_narrow {
            return None;
        }
        let is_move = |line: &Line| {
            line.effects().is_pure
                && (line.effects().reads | line.effects().may_write) & (FLAGS | 1 << test.reg) == 0
        };
        let (jump, line) = self.following(id).take(WINDOW).find(|(_, line)| !is_move(line))?;
        let is_on_zero = matches!(line.kind, Kind::Jump { condition: Some(EQUAL | NOT_EQUAL), .. });
        (is_on_zero && live[jump] & FLAGS == 0).then_some((test.reg, jump))
    }

    /// Leaves a null check to the first access to the object. Since a throw needs nothing but the frame's slots,
    /// instructions that only change registers may lie between.
    fn fault_on_null(&mut self, id: LineId, live: &[Registers]) -> Option<()> {
        let (object, jump) = self.zero_test(id, live).filter(|_| self.lines[id].instruction.is_wide)?;
        let Kind::Jump { condition: Some(EQUAL), target } = self.lines[jump].kind else { return None };
        let failure = self.lines[self.resolve(target)];
        if !matches!(failure.kind, Kind::Call { call, .. } if call.reports_null) {
            return None;
        }
        let access = self.find(jump, 1 << object, Line::accesses_heap)?;
        let Operand::Memory(Address { base, index: None, displacement }) = self.lines[access].instruction.rm
        else {
            return None;
        };
        if base != Some(object) || displacement as u64 >= NULL_PAGE_SIZE || self.lines[access].site.is_some()
        {
            return None;
        }
        self.lines[access].site = failure.site;
        (self.lines[id].kind, self.lines[jump].kind) = (Kind::Removed, Kind::Removed);
        Some(())
    }

    /// Arithmetic has already said whether its result is zero, as when a reference has just been expanded.
    fn reuse_flags(&mut self, id: LineId, live: &[Registers]) -> Option<()> {
        let Line { kind: Kind::Plain, instruction, .. } = self.lines[id] else { return None };
        let roles = instruction.roles().filter(|roles| roles.flags == Role::Write && !roles.is_narrow)?;
        let result = match (instruction.opcode, instruction.rm) {
            (opcode::SHIFT, _) if instruction.immediate & 31 == 0 => return None,
            (_, Operand::Register(result)) if roles.rm == Role::Modify => result,
            (..0x40, _) if roles.reg == Role::Modify => instruction.reg,
            _ => return None,
        };
        let test = self.following(id).take(WINDOW).find(|(_, line)| {
            let effects = line.effects();
            line.kind != Kind::Plain || effects.may_write & (FLAGS | 1 << result) != 0
        });
        let (test, line) = test?;
        let is_same =
            self.zero_test(test, live)?.0 == result && line.instruction.is_wide == instruction.is_wide;
        // A null check that can be left to an access is better off with that.
        (is_same && self.fault_on_null(test, live).is_none()).then(|| self.lines[test].kind = Kind::Removed)
    }

    /// Removes the detours that removed moves have left.
    pub fn straighten_jumps(&mut self) {
        for id in 0..self.lines.len() {
            if let Kind::Jump { condition, target } = self.lines[id].kind
                && let Kind::Jump { condition: None, target } = self.lines[self.resolve(target)].kind
            {
                self.lines[id].kind = Kind::Jump { condition, target };
            }
        }
        self.find_labels();
        for id in (0..self.lines.len()).rev() {
            let Kind::Jump { condition, target } = self.lines[id].kind else { continue };
            let leads_past = |line: LineId| target > line && self.resolve(line + 1) == self.resolve(target);
            let next = self.following(id).next().map(|(next, line)| (next, line.kind));
            if leads_past(id) {
                self.lines[id].kind = Kind::Removed;
            } else if let (Some(condition), Some((next, Kind::Jump { condition: None, target }))) =
                (condition, next)
                && leads_past(next)
            {
                self.lines[id].kind = Kind::Jump { condition: Some(condition ^ 1), target };
                self.lines[next].kind = Kind::Removed;
            }
        }
    }
}

impl Line {
    /// Whether it accesses memory other than the stack and the thread's block.
    fn accesses_heap(&self) -> bool {
        let is_elsewhere = |address: Address| !matches!(address.base, Some(RSP | RBP | THREAD));
        self.instruction.opcode != opcode::LEA
            && matches!(self.instruction.rm, Operand::Memory(it) if is_elsewhere(it))
    }
}

fn read_origins(instruction: &mut Instruction, origins: &[Register; 16]) {
    let origin = |register: Register| origins[usize::from(register)];
    let roles = instruction.roles();
    if let Operand::Memory(address) = &mut instruction.rm {
        address.base = address.base.map(origin);
        if let Some((index, _)) = address.index.as_mut().filter(|index| origin(index.0) != RSP) {
            *index = origin(*index);
        }
    }
    let Some(roles) = roles.filter(|roles| !roles.is_narrow) else { return };
    if roles.reg == Role::Read {
        instruction.reg = origin(instruction.reg);
    }
    if let (Role::Read, Operand::Register(register)) = (roles.rm, instruction.rm) {
        instruction.rm = Operand::Register(origin(register));
    }
}
