//! Writes a listing back as code, with the shortest jumps that reach, and with small loops aligned.

use super::effects::Registers;
use super::instruction::{Instruction, Operand};
use super::listing::{Kind, Line, Listing};
use super::saves::around_call;
use super::{CallKind, Notes};
use crate::template::{Call, Site, Template};
use crate::{Landing, immediates, source_map};
use std::collections::BTreeSet;

const SHORT_JUMP: u32 = 2;
/// The unit in which processors fetch and cache instructions.
const FETCH_SIZE: u32 = 64;
const MAX_PADDING: u32 = 24;
const CONSTANT_ALIGNMENT: u32 = 16;

/// By size, less one.
const NOPS: [&[u8]; 8] = [
    &[0x90],
    &[0x66, 0x90],
    &[0x0f, 0x1f, 0],
    &[0x0f, 0x1f, 0x40, 0],
    &[0x0f, 0x1f, 0x44, 0, 0],
    &[0x66, 0x0f, 0x1f, 0x44, 0, 0],
    &[0x0f, 0x1f, 0x80, 0, 0, 0, 0],
    &[0x0f, 0x1f, 0x84, 0, 0, 0, 0, 0],
];

struct Placement {
    /// These have an element for each line. The offsets also have one for the end.
    sizes: Vec<u32>,
    offsets: Vec<u32>,
    /// The size of the loop that starts at a line, if it fits in one fetch. Otherwise zero.
    loops: Vec<u32>,
}

impl Listing {
    /// `original` has the sites, calls and constants that the lines refer to.
    pub fn assemble(
        &self,
        original: &Template,
        notes: &Notes,
        live: &[Registers],
        aligns_loops: bool,
    ) -> Template {
        let Placement { sizes, offsets, loops } = self.place(live, aligns_loops);
        let end = offsets[self.lines.len()];
        let mut code = Template {
            bytes: Vec::with_capacity(end as usize),
            alignment: 1,
            first_slot: original.first_slot,
            ..Template::default()
        };
        if loops.iter().any(|&size| size != 0) {
            code.alignment = FETCH_SIZE;
        }
        let old_constants = self.constants.start as u32;
        let constants = end + old_constants.wrapping_sub(end) % CONSTANT_ALIGNMENT;
        let mut used_constants = BTreeSet::new();
        let mut table_offsets = vec![0; self.tables.len()];
        for (id, line) in self.lines.iter().enumerate() {
            if let Kind::Switch(table) = line.kind {
                table_offsets[table] = offsets[id] + sizes[id] - 4 * self.tables[table].targets.len() as u32;
            }
        }

        for (id, line @ &Line { kind, mut instruction, site, .. }) in self.lines.iter().enumerate() {
            while let padding @ 1.. = offsets[id] as usize - code.bytes.len() {
                code.bytes.extend(NOPS[padding.min(NOPS.len()) - 1]);
            }
            let [before, after] = line.saves(live[id]);
            before.into_iter().for_each(|instruction| instruction.encode(&mut code.bytes));
            match (kind, &mut instruction.rm) {
                (Kind::Removed, _) => continue,
                (Kind::Jump { condition, target }, _) => {
                    let immediate = i64::from(offsets[target]) - i64::from(offsets[id] + sizes[id]);
                    instruction = Instruction { immediate, ..jump(condition, sizes[id] == SHORT_JUMP) };
                }
                (Kind::Call { relocation: Some(index), .. }, _) => {
                    code.calls
                        .push(Call { offset: code.bytes.len() as u32 + 1, ..original.calls[index as usize] });
                }
                (_, Operand::InCode(offset)) => {
                    if let Some(table) = self.table_at(*offset) {
                        *offset = table_offsets[table];
                    } else {
                        *offset = *offset - old_constants + constants;
                        used_constants.insert(*offset);
                    }
                }
                _ => {}
            }
            instruction.encode(&mut code.bytes);
            if !original.locations.is_empty() {
                let location = source_map::location_at(&original.locations, line.origin);
                source_map::append(&mut code.locations, offsets[id]..offsets[id] + sizes[id], location);
            }
            let end = code.bytes.len() as u32;
            if notes.has_placeholders && kind == Kind::Plain {
                code.placeholders.extend(instruction.placeholders().map(|distance| end - distance));
            }
            after.into_iter().for_each(|instruction| instruction.encode(&mut code.bytes));
            if let Kind::Switch(table) = kind {
                let entries = self.tables[table]
                    .targets
                    .iter()
                    .map(|&target| offsets[target].wrapping_sub(table_offsets[table]));
                code.bytes.extend(entries.flat_map(u32::to_le_bytes));
            }
            if let Some(index) = site.map(|site| site as usize) {
                let site = original.sites[index];
                let handler = site
                    .handler
                    .zip(self.landings[index])
                    .map(|(it, line)| Landing { offset: offsets[line], ..it });
                let return_offset =
                    if kind == Kind::Plain { offsets[id] + abi::code_map::FAULT_DISTANCE } else { end };
                code.sites.push(Site { return_offset, handler, ..site });
            }
        }
        if !self.constants.is_empty() {
            code.alignment = code.alignment.max(CONSTANT_ALIGNMENT);
            code.bytes.resize(constants as usize, 0);
            code.bytes.extend(&original.bytes[self.constants.clone()]);
            // An instruction without an immediate form, such as `cmov`, reads its constant from here.
            let is_placeholder = |&offset: &u32| {
                let word = code.bytes[offset as usize..].first_chunk().map(|&word| u32::from_le_bytes(word));
                notes.has_placeholders && word.and_then(immediates::recognize).is_some()
            };
            code.placeholders.extend(used_constants.into_iter().filter(is_placeholder));
        }
        code
    }

    /// Starts with short jumps, and lengthens those that do not reach until all do.
    fn place(&self, live: &[Registers], aligns_loops: bool) -> Placement {
        let mut scratch = Vec::new();
        let mut size_of = |instruction: Instruction| {
            scratch.clear();
            instruction.encode(&mut scratch);
            scratch.len() as u32
        };
        let size = |(line, &live): (&Line, _)| match line.kind {
            Kind::Removed => 0,
            Kind::Jump { .. } => SHORT_JUMP,
            Kind::Switch(table) => size_of(line.instruction) + 4 * self.tables[table].targets.len() as u32,
            _ => line.saves(live).into_iter().flatten().chain([line.instruction]).map(&mut size_of).sum(),
        };
        let count = self.lines.len();
        let mut it = Placement {
            sizes: self.lines.iter().zip(live).map(size).collect(),
            offsets: vec![0; count + 1],
            loops: vec![0; count],
        };
        let jumps = self.lines.iter().enumerate().filter_map(|(id, line)| match line.kind {
            Kind::Jump { condition, target } => Some((id, condition, target)),
            _ => None,
        });
        let jumps: Vec<_> = jumps.collect();
        let mut lengthen = |it: &mut Placement| loop {
            it.find_offsets();
            let mut has_changed = false;
            for &(id, condition, target) in &jumps {
                let distance = it.offsets[target].wrapping_sub(it.offsets[id] + SHORT_JUMP) as i32;
                if it.sizes[id] == SHORT_JUMP && i8::try_from(distance).is_err() {
                    (it.sizes[id], has_changed) = (size_of(jump(condition, false)), true);
                }
            }
            if !has_changed {
                break;
            }
        };
        lengthen(&mut it);
        for &(id, _, head) in jumps.iter().filter(|&&(id, _, head)| head <= id && aligns_loops) {
            let size = it.offsets[id + 1] - it.offsets[head];
            let is_simple =
                |line: &Line| matches!(line.kind, Kind::Removed | Kind::Plain | Kind::Jump { .. });
            if size <= FETCH_SIZE && self.lines[head..id].iter().all(is_simple) {
                it.loops[head] = size;
            }
        }
        lengthen(&mut it);
        it
    }
}

impl Line {
    fn saves(&self, live: Registers) -> [Vec<Instruction>; 2] {
        match self.kind {
            Kind::Call { call: CallKind { saves: Some(saves), .. }, .. } => around_call(saves, live),
            _ => Default::default(),
        }
    }
}

impl Placement {
    fn find_offsets(&mut self) {
        let mut offset = 0u32;
        for (id, (&size, &loop_size)) in self.sizes.iter().zip(&self.loops).enumerate() {
            let room = offset.wrapping_neg() % FETCH_SIZE;
            if loop_size > room && room <= MAX_PADDING {
                offset += room;
            }
            self.offsets[id] = offset;
            offset += size;
        }
        self.offsets[self.sizes.len()] = offset;
    }
}

fn jump(condition: Option<u8>, is_short: bool) -> Instruction {
    let [always, if_condition] = if is_short { [0xeb, 0x70] } else { [0xe9, 0x180] };
    Instruction {
        opcode: condition.map_or(always, |code| if_condition | u16::from(code)),
        ..Instruction::default()
    }
}
