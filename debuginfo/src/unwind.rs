//! Tells how to find a frame's caller at every instruction. The runtime follows frame pointers, and needs none of this.

use crate::cpu::Cpu;
use crate::sections::{Section, Target};
use crate::{Compiled, Program};
use gimli::write::{
    Address, CallFrameInstruction as Rule, CommonInformationEntry, DebugFrame, EhFrame,
    FrameDescriptionEntry, FrameTable,
};
use gimli::{DW_EH_PE_pcrel, DW_EH_PE_sdata4, Encoding, Format, Register};
use std::ops::Range;

/// The contents of `.eh_frame`.
pub struct UnwindTable {
    pub bytes: Vec<u8>,
    /// The 32 bits at the first offset must hold the distance from there to the second, which is in the code.
    pub relocations: Vec<(u32, u32)>,
}

pub fn unwind_table(program: &Program) -> UnwindTable {
    let (cpu, mut table) = (Cpu::of(program.architecture), FrameTable::default());
    let mut common = common_entry(cpu);
    common.fde_address_encoding = DW_EH_PE_pcrel | DW_EH_PE_sdata4;
    let common = table.add_cie(common);
    program.methods.iter().for_each(|method| table.add_fde(common, entry(cpu, program, method)));
    let mut section = EhFrame(Section::default());
    table.write_eh_frame(&mut section).expect("the rules are valid");
    let in_code = |&(at, target)| if let Target::Code(offset) = target { Some((at, offset)) } else { None };
    UnwindTable { relocations: section.0.fixups.iter().filter_map(in_code).collect(), bytes: section.0.bytes }
}

/// The contents of `.debug_frame`, for addresses at which any code has made its frame.
pub fn for_linked_frames(cpu: &Cpu, addresses: Range<u64>) -> Vec<u8> {
    let mut table = FrameTable::default();
    let common = table.add_cie(common_entry(cpu));
    let mut entry = FrameDescriptionEntry::new(
        Address::Constant(addresses.start),
        (addresses.end - addresses.start) as u32,
    );
    cpu.link_rules().for_each(|(_, rule)| entry.add_instruction(0, rule));
    table.add_fde(common, entry);
    let mut section = DebugFrame(Section::default());
    table.write_debug_frame(&mut section).expect("the rules are valid");
    section.0.bytes
}

fn common_entry(cpu: &Cpu) -> CommonInformationEntry {
    let encoding = Encoding { address_size: 8, format: Format::Dwarf32, version: 1 };
    let mut entry = CommonInformationEntry::new(encoding, 1, -8, cpu.return_address);
    let lost = cpu.callee_saved.iter().map(|&number| Rule::Undefined(Register(number)));
    cpu.on_entry.iter().cloned().chain(lost).for_each(|rule| entry.add_instruction(rule));
    entry
}

fn entry(cpu: &Cpu, program: &Program, method: &Compiled) -> FrameDescriptionEntry {
    let (code, map) = (program.code_of(method), method.map);
    let mut entry = FrameDescriptionEntry::new(Section::code_address(method.range.start), code.len() as u32);
    if cpu.link_size(code) == 0 {
        return entry;
    }
    cpu.link_rules().for_each(|(offset, rule)| entry.add_instruction(offset, rule));
    if let Some(frameless) = map.epilogue.clone().and_then(|epilogue| cpu.unlinked_part(code, epilogue)) {
        entry.add_instruction(frameless.start, Rule::RememberState);
        cpu.unlinked.iter().for_each(|rule| entry.add_instruction(frameless.start, rule.clone()));
        if frameless.end < code.len() as u32 {
            entry.add_instruction(frameless.end, Rule::RestoreState);
        }
    }
    entry
}
