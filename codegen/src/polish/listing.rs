//! A method's machine code as a list of lines, whose jumps name lines instead of addresses.

use super::effects::{ARGUMENTS, CALLEE_SAVED, Effects, RESERVED, Registers, set};
use super::instruction::{Instruction, Operand, RAX, opcode};
use super::{CallKind, Notes};
use crate::template::Template;
use std::ops::Range;

pub type LineId = usize;

pub struct Listing {
    pub lines: Vec<Line>,
    /// The lines where each call site's handler lands.
    pub landings: Vec<Option<LineId>>,
    pub tables: Vec<JumpTable>,
    /// Where the constants lie in the original code.
    pub constants: Range<usize>,
}

pub struct JumpTable {
    pub original_offset: u32,
    pub targets: Vec<LineId>,
}

#[derive(Clone, Copy)]
pub struct Line {
    pub kind: Kind,
    pub instruction: Instruction,
    /// An index among the code's sites: of a call, or of the null check that a plain instruction does by faulting.
    pub site: Option<u32>,
    /// Something other than the line before may lead to it.
    pub is_label: bool,
    /// Its offset in the original code.
    pub origin: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Removed,
    Plain,
    /// The condition is the processor's code for it.
    Jump {
        condition: Option<u8>,
        target: LineId,
    },
    /// With an index among the code's calls, unless it is indirect.
    Call {
        call: CallKind,
        relocation: Option<u32>,
    },
    /// An indirect jump, which the table with this index follows.
    Switch(usize),
    Return,
    Trap,
}

pub const EQUAL: u8 = 4;
pub const NOT_EQUAL: u8 = 5;

impl Line {
    pub fn falls_through(&self) -> bool {
        match self.kind {
            Kind::Removed | Kind::Plain => true,
            Kind::Jump { condition, .. } => condition.is_some(),
            Kind::Call { call, .. } => call.returns,
            Kind::Switch(_) | Kind::Return | Kind::Trap => false,
        }
    }

    pub fn effects(&self) -> Effects {
        let reading = |reads| Effects { reads, ..Effects::default() };
        let operand = if let Operand::Register(register) = self.instruction.rm { 1 << register } else { 0 };
        match self.kind {
            Kind::Removed => Effects { is_pure: true, ..Effects::default() },
            Kind::Plain => self.instruction.effects(),
            Kind::Jump { condition, .. } => reading(condition.map_or(0, |_| super::effects::FLAGS)),
            Kind::Call { call, .. } => {
                let arguments = set(&ARGUMENTS[..call.integer_arguments.min(6).into()]);
                let kept = if call.preserves_all { !super::effects::FLAGS } else { CALLEE_SAVED | RESERVED };
                Effects { may_write: !0, overwrites: !kept, ..reading(arguments | operand) }
            }
            Kind::Switch(_) => reading(operand),
            Kind::Return => reading(set(&[RAX]) | CALLEE_SAVED),
            Kind::Trap => reading(0),
        }
    }
}

impl Listing {
    /// Follows every path, which leaves out padding and the traps after calls that never return. `None` if it
    /// meets an unknown instruction.
    pub fn read(code: &Template, notes: &Notes) -> Option<Listing> {
        let landings = code.sites.iter().map(|site| site.handler.map(|landing| landing.offset as usize));
        let end = code.bytes.len();
        let mut listing = Listing {
            lines: Vec::new(),
            landings: landings.collect(),
            tables: Vec::new(),
            constants: end..end,
        };

        // Until all lines are found, offsets stand for them.
        let mut pending: Vec<_> = listing.landings.iter().flatten().copied().chain([0]).collect();
        let (mut found, mut is_found) = (Vec::with_capacity(end / 3), vec![false; end]);
        while let Some(offset) = pending.pop() {
            if !std::mem::replace(is_found.get_mut(offset)?, true) {
                let (line, next) = listing.read_line(code, notes, offset)?;
                pending.extend(listing.targets(&line));
                pending.extend(line.falls_through().then_some(next));
                found.push((offset, line));
            }
        }
        found.sort_by_key(|&(offset, _)| offset);

        let resolve = |target: &mut usize| *target = found.partition_point(|&(offset, _)| offset < *target);
        listing.landings.iter_mut().flatten().for_each(resolve);
        listing.tables.iter_mut().flat_map(|table| &mut table.targets).for_each(resolve);
        for &(_, mut line) in &found {
            if let Kind::Jump { target, .. } = &mut line.kind {
                resolve(target);
            }
            if let Operand::InCode(offset) = line.instruction.rm
                && listing.table_at(offset).is_none()
            {
                listing.constants.start = listing.constants.start.min(offset as usize);
            }
            listing.lines.push(line);
        }
        listing.find_labels();
        Some(listing)
    }

    fn read_line(&mut self, code: &Template, notes: &Notes, offset: usize) -> Option<(Line, usize)> {
        let (instruction, end) = Instruction::decode(&code.bytes, offset)?;
        let relative = |from: usize, distance: i64| from.wrapping_add_signed(distance as isize);
        let jump = |condition| Kind::Jump { condition, target: relative(end, instruction.immediate) };
        let mut site = None;
        let kind = match (instruction.opcode, instruction.reg) {
            (0xe9 | 0xeb, _) => jump(None),
            (0x70..=0x7f | 0x180..=0x18f, _) => jump(Some(instruction.opcode as u8 & 15)),
            (0xc2 | 0xc3, _) => Kind::Return,
            (0x10b, _) => Kind::Trap,
            (opcode::CALL, _) | (0xff, 2) if !matches!(instruction.rm, Operand::Memory(_)) => {
                site = code.sites.binary_search_by_key(&end, |site| site.return_offset as usize).ok();
                let relocation = match instruction.opcode {
                    opcode::CALL => {
                        Some(code.calls.binary_search_by_key(&end, |it| it.offset as usize + 4).ok()? as u32)
                    }
                    _ => None,
                };
                Kind::Call { call: site.map_or(CallKind::LEAF, |site| notes.calls[site]), relocation }
            }
            (0xff, 4) => {
                let table_end =
                    *notes.switch_ends.get(notes.switch_ends.partition_point(|&it| it as usize <= end))?;
                let (entries, _) = code.bytes[end..table_end as usize].as_chunks();
                let targets =
                    entries.iter().map(|&entry| relative(end, i32::from_le_bytes(entry).into())).collect();
                self.tables.push(JumpTable { original_offset: end as u32, targets });
                Kind::Switch(self.tables.len() - 1)
            }
            (0xff, 2..=5) => return None,
            _ => Kind::Plain,
        };
        Some((
            Line {
                kind,
                instruction,
                site: site.map(|site| site as u32),
                is_label: false,
                origin: offset as u32,
            },
            end,
        ))
    }

    pub fn table_at(&self, original_offset: u32) -> Option<usize> {
        self.tables.iter().position(|table| table.original_offset == original_offset)
    }

    /// Where the line jumps to.
    pub fn targets<'a>(&'a self, line: &'a Line) -> &'a [LineId] {
        match &line.kind {
            Kind::Jump { target, .. } => std::slice::from_ref(target),
            &Kind::Switch(table) => &self.tables[table].targets,
            _ => &[],
        }
    }

    /// Also removes the lines that nothing leads to.
    pub fn find_labels(&mut self) {
        let (mut is_reached, mut is_label) = (vec![false; self.lines.len()], vec![false; self.lines.len()]);
        let mut pending = vec![0];
        while let Some(start) = pending.pop() {
            is_label[start] = true;
            for (id, line) in self.lines.iter().enumerate().skip(start) {
                if std::mem::replace(&mut is_reached[id], true) {
                    break;
                }
                pending.extend(self.targets(line));
                pending.extend(line.site.and_then(|site| self.landings[site as usize]));
                if !line.falls_through() {
                    break;
                }
            }
        }
        for (id, line) in self.lines.iter_mut().enumerate() {
            line.is_label = is_label[id];
            if !is_reached[id] {
                (line.kind, line.site) = (Kind::Removed, None);
            }
        }
    }

    /// The first line from `id` on that is still there.
    pub fn resolve(&self, id: LineId) -> LineId {
        (id..self.lines.len()).find(|&id| self.lines[id].kind != Kind::Removed).unwrap_or(id)
    }

    /// The lines after `id` up to the next label, without the removed ones.
    pub fn following(&self, id: LineId) -> impl Iterator<Item = (LineId, &Line)> {
        let rest = (id + 1..).zip(&self.lines[id + 1..]);
        rest.take_while(|(_, line)| !line.is_label).filter(|(_, line)| line.kind != Kind::Removed)
    }

    /// Removes the instructions whose results nobody needs, and gives what is live after each line.
    pub fn remove_dead_code(&mut self) -> Vec<Registers> {
        let effects: Vec<_> = self.lines.iter().map(Line::effects).collect();
        let is_dead = |id: LineId, live: Registers| effects[id].is_pure && effects[id].may_write & live == 0;
        let (mut before, mut after) = (vec![0; self.lines.len() + 1], vec![0; self.lines.len()]);
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (id, line) in self.lines.iter().enumerate().rev() {
                // No register survives the way to a handler, so that is no successor here.
                let next = if line.falls_through() { before[id + 1] } else { 0 };
                let live =
                    self.targets(line).iter().fold(next | RESERVED, |live, &target| live | before[target]);
                let needed =
                    if is_dead(id, live) { live } else { live & !effects[id].overwrites | effects[id].reads };
                has_changed |= line.is_label && needed != before[id];
                (before[id], after[id]) = (needed, live);
            }
        }
        for (id, line) in self.lines.iter_mut().enumerate() {
            if is_dead(id, after[id]) {
                line.kind = Kind::Removed;
            }
        }
        after
    }
}
