//! Tells gdb where an exception lands, so that `next` over a call that throws stops in the handler.
//!
//! gdb learns that for C++ from a SystemTap probe in libgcc's unwinder. This is such a probe, for the runtime's.

use crate::cpu::Cpu;
use std::ops::Range;

pub const PROBES: &str = ".note.stapsdt";
/// Probes give addresses relative to this section, which must exist.
pub const BASE: &str = ".stapsdt.base";

const OWNER: &[u8; 8] = b"stapsdt\0";
const NT_STAPSDT: u32 = 3;

/// The note for the last instruction of the `throw` stub, which jumps to the handler.
pub fn probe(cpu: &Cpu, throw: Range<u64>, base: u64) -> Vec<u8> {
    let (size, arguments) = cpu.jump_to_handler;
    let semaphore = 0;
    let mut description = [throw.end - size, base, semaphore].map(u64::to_le_bytes).concat();
    description.extend(format!("libgcc\0unwind\0{arguments}\0").bytes());
    let header = [OWNER.len() as u32, description.len() as u32, NT_STAPSDT].map(u32::to_le_bytes).concat();
    description.resize(description.len().next_multiple_of(4), 0);
    [&header[..], OWNER, &description].concat()
}
