//! Polishing for Arm. All instructions have one size and reach far enough, so it only changes operands and deletes.

mod instruction;

use super::{CallKind, Notes, Polish};
use crate::cpu::aarch64::STORE_FENCE;
use crate::immediates::completes_placeholder;
use crate::template::{Call, Site, Template};
use crate::{Landing, source_map};
use abi::code_map::FAULT_DISTANCE;
use abi::memory::NULL_PAGE_SIZE;
use instruction::{Effects, Flow, Instruction, Registers, SP};

const PINNED: u32 = 21;
/// Of a Java method, and also its result.
const FIRST_ARGUMENT: u32 = 2;
const ARGUMENTS: Registers = 0xff;
const CLOBBERED: Registers = (1 << 19) - 1;
/// How far apart a null check and its access may be.
const WINDOW: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Unreached,
    Code,
    /// Control passes through, but it has been found needless.
    Removed,
    Constant,
    /// It holds a label's distance from the word with this index.
    TableEntry(u32),
}

#[derive(Clone, Copy)]
struct Word {
    instruction: Instruction,
    role: Role,
    is_label: bool,
    /// An index into the template's sites.
    site: Option<u32>,
}

struct Listing<'a> {
    original: &'a Template,
    notes: &'a Notes,
    words: Vec<Word>,
}

pub fn polish(mut code: Template, notes: &Notes, extent: Polish) -> Template {
    for &offset in &notes.store_fences {
        code.bytes[offset as usize..][..4].copy_from_slice(&STORE_FENCE);
    }
    if extent > Polish::Jumps {
        let mut listing = Listing::read(&code, notes);
        listing.trace();
        listing.use_pinned_register();
        listing.fault_on_null();
        listing.trace();
        listing.remove_dead_copies();
        code = listing.assemble();
    }
    if notes.has_placeholders {
        let find = |(offset, &word)| completes_placeholder(u32::from_le_bytes(word)).then_some(offset);
        code.placeholders = (0..).step_by(4).zip(code.bytes.as_chunks().0).filter_map(find).collect();
    }
    code
}

impl<'a> Listing<'a> {
    fn read(original: &'a Template, notes: &'a Notes) -> Listing<'a> {
        let word = |&bytes| Word {
            instruction: Instruction(u32::from_le_bytes(bytes)),
            role: Role::Unreached,
            is_label: false,
            site: None,
        };
        let mut words: Vec<_> = original.bytes.as_chunks().0.iter().map(word).collect();
        for (index, site) in (0..).zip(&original.sites) {
            words[site.return_offset as usize / 4 - 1].site = Some(index);
        }
        Listing { original, notes, words }
    }

    fn target(&self, at: usize) -> Option<usize> {
        let Word { instruction, role, .. } = self.words[at];
        match role {
            Role::TableEntry(table) => Some(table.wrapping_add_signed(instruction.0 as i32 / 4) as usize),
            Role::Code => instruction.distance().map(|distance| at.wrapping_add_signed(distance)),
            _ => None,
        }
    }

    fn call(&self, at: usize) -> Option<CallKind> {
        let word = self.words[at];
        word.site
            .filter(|_| word.instruction.flow() == Flow::Call)
            .map(|site| self.notes.calls[site as usize])
    }

    fn falls_through(&self, at: usize) -> bool {
        match self.words[at].instruction.flow() {
            Flow::Next | Flow::Conditional => true,
            Flow::Call => self.call(at).is_none_or(|call| call.returns),
            Flow::Jump | Flow::Table | Flow::Return | Flow::Trap => false,
        }
    }

    /// The entries that follow the jump at `at`.
    fn table(&self, at: usize) -> std::ops::Range<usize> {
        let ends = &self.notes.switch_ends;
        at + 1..ends[ends.partition_point(|&end| end as usize <= 4 * at)] as usize / 4
    }

    /// Finds the labels, and tells code from data, by following all paths from the entry.
    fn trace(&mut self) {
        for word in self.words.iter_mut().filter(|word| word.role != Role::Removed) {
            word.role = Role::Unreached;
        }
        let mut labels = vec![0];
        while let Some(mut at) = labels.pop() {
            self.words[at].is_label = true;
            while matches!(self.words[at].role, Role::Unreached | Role::Removed) {
                let Word { instruction, role, site, .. } = self.words[at];
                if role == Role::Unreached {
                    self.words[at].role = Role::Code;
                }
                match (self.target(at), instruction.literal_size()) {
                    (Some(start), Some(size)) => {
                        self.words[start..start + size].iter_mut().for_each(|word| word.role = Role::Constant)
                    }
                    (target, _) => labels.extend(target),
                }
                let handler = site.and_then(|site| self.original.sites[site as usize].handler);
                labels.extend(handler.map(|landing| landing.offset as usize / 4));
                if instruction.flow() == Flow::Table {
                    for entry in self.table(at) {
                        self.words[entry].role = Role::TableEntry(at as u32 + 1);
                        labels.extend(self.target(entry));
                    }
                }
                if !self.falls_through(at) {
                    break;
                }
                at += 1;
            }
        }
    }

    /// The instructions after `at` that can be reached only through it.
    fn following(&self, at: usize) -> impl Iterator<Item = usize> {
        (at + 1..self.words.len())
            .take_while(|&next| self.falls_through(next - 1) && !self.words[next].is_label)
    }

    fn code(&self, at: usize) -> Option<Instruction> {
        Some(self.words[at]).filter(|word| word.role == Role::Code).map(|word| word.instruction)
    }

    /// Cranelift copies it at each use.
    fn use_pinned_register(&mut self) {
        for at in 0..self.words.len() {
            let Some((copy, PINNED)) = self.code(at).and_then(Instruction::copy) else { continue };
            let changes_copy = |&next: &usize| {
                let instruction = self.words[next].instruction;
                instruction.flow() == Flow::Call || instruction.effects().may_write & 1 << copy != 0
            };
            let last = self.following(at).take(2 * WINDOW).find(changes_copy);
            let last = last.or_else(|| self.following(at).take(2 * WINDOW).last()).unwrap_or(at);
            for Word { instruction, .. } in &mut self.words[at + 1..=last] {
                if instruction.access().is_some_and(|access| access.base == copy) {
                    *instruction = instruction.with_base(PINNED);
                }
            }
        }
    }

    /// Leaves a null check to the first access to the object. Since a throw needs nothing but the frame's slots,
    /// instructions that only change registers may lie between.
    fn fault_on_null(&mut self) {
        for check in 0..self.words.len() {
            if let Some((access, failure)) = self.access_for(check) {
                self.words[access].site = self.words[failure].site;
                self.words[check].role = Role::Removed;
            }
        }
    }

    /// With the call that reports the failure.
    fn access_for(&self, check: usize) -> Option<(usize, usize)> {
        let object = self.code(check)?.tested_for_zero()?;
        let failure = self.target(check).filter(|&it| self.call(it).is_some_and(|call| call.reports_null))?;
        let is_harmless = |instruction: Instruction| {
            let reloads = instruction.access().is_some_and(|access| access.base == SP && access.only_loads);
            (instruction.is_pure() || reloads) && instruction.effects().may_write & 1 << object == 0
        };
        let at = self.following(check).take(WINDOW).find(|&at| !is_harmless(self.words[at].instruction))?;
        let access = self.words[at].instruction.access()?;
        (access.base == object && (access.offset as u64) < NULL_PAGE_SIZE).then_some((at, failure))
    }

    fn effects(&self, at: usize) -> Effects {
        let Some(instruction) = self.code(at) else { return Effects::default() };
        let effects = instruction.effects();
        match (instruction.flow(), self.call(at)) {
            (Flow::Return, _) => Effects { reads: !CLOBBERED | 1 << FIRST_ARGUMENT, ..effects },
            (Flow::Call, call) => {
                let arguments = call.map_or(ARGUMENTS, |call| {
                    let first = if call.is_java { FIRST_ARGUMENT } else { 0 };
                    ((1 << call.integer_arguments.min(8)) - 1) << first & ARGUMENTS
                });
                let writes = if call.is_some_and(|call| call.preserves_all) { 0 } else { CLOBBERED };
                Effects { reads: effects.reads | arguments, writes, may_write: writes }
            }
            _ => effects,
        }
    }

    /// A handler needs no register of the code that it follows.
    fn remove_dead_copies(&mut self) {
        let effects: Vec<_> = (0..self.words.len()).map(|at| self.effects(at)).collect();
        let live_after = |live: &[Registers], at: usize| match self.words[at].role {
            Role::Code if self.words[at].instruction.flow() == Flow::Table => {
                self.table(at).filter_map(|entry| self.target(entry)).fold(0, |set, label| set | live[label])
            }
            Role::Code | Role::Removed => {
                let next = if self.falls_through(at) { live[at + 1] } else { 0 };
                next | self.target(at).map_or(0, |label| live[label])
            }
            _ => 0,
        };
        let (mut live, mut has_grown) = (vec![0; self.words.len() + 1], true);
        while std::mem::take(&mut has_grown) {
            for (at, effects) in effects.iter().enumerate().rev() {
                let before = live_after(&live, at) & !effects.writes | effects.reads;
                has_grown |= std::mem::replace(&mut live[at], before) != before;
            }
        }
        for at in 0..self.words.len() {
            if matches!(self.code(at).and_then(Instruction::copy), Some((copy, PINNED)) if live[at + 1] & 1 << copy == 0)
            {
                self.words[at].role = Role::Removed;
            }
        }
    }

    fn assemble(&self) -> Template {
        let is_kept = |at: &usize| !matches!(self.words[*at].role, Role::Unreached | Role::Removed);
        let mut size = 0;
        let place = |at| {
            let offset = size;
            size += if is_kept(&at) { 4 } else { 0 };
            offset
        };
        let offsets: Vec<u32> = (0..self.words.len()).map(place).collect();
        let original = self.original;
        let mut code = Template {
            alignment: original.alignment,
            first_slot: original.first_slot,
            ..Template::default()
        };
        for at in (0..self.words.len()).filter(is_kept) {
            let (Word { instruction, role, site, .. }, offset) = (self.words[at], offsets[at]);
            let bits = match (role, self.target(at).map(|label| offsets[label])) {
                (Role::TableEntry(table), Some(label)) => label.wrapping_sub(offsets[table as usize]),
                (_, Some(label)) => instruction.with_distance((label as isize - offset as isize) / 4).0,
                (_, None) => instruction.0,
            };
            code.bytes.extend(bits.to_le_bytes());
            if let Some(site) = site.map(|site| original.sites[site as usize]) {
                let length = if instruction.flow() == Flow::Call { 4 } else { FAULT_DISTANCE };
                let handler =
                    site.handler.map(|it| Landing { offset: offsets[it.offset as usize / 4], ..it });
                code.sites.push(Site { return_offset: offset + length, handler, ..site });
            }
            if !original.locations.is_empty() {
                let location = source_map::location_at(&original.locations, 4 * at as u32);
                source_map::append(&mut code.locations, offset..offset + 4, location);
            }
        }
        let calls = original.calls.iter().filter(|call| is_kept(&(call.offset as usize / 4)));
        code.calls = calls.map(|&call| Call { offset: offsets[call.offset as usize / 4], ..call }).collect();
        code
    }
}
