//! A compiled method, and how it is read from Cranelift's output.

use crate::Error;
use crate::lower::{Lowered, SWITCH_LOCATION, thread_field};
use crate::polish::{Notes, polish};
use cranelift_codegen::binemit::Reloc;
use cranelift_codegen::ir::ExternalName;
use cranelift_codegen::{CompiledCode, FinalizedMachExceptionHandler, FinalizedRelocTarget};
use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};
use model::MethodId;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use std::borrow::Cow;

const ANCHOR_THUNK: [&[u8]; 4] = [
    &[0x49, 0x89, 0x6f, thread_field!(anchor_fp) as u8], // mov [r15 + anchor_fp], rbp
    &[0x48, 0x8d, 0x44, 0x24, 0x08],                     // lea rax, [rsp + 8]
    &[0x49, 0x89, 0x47, thread_field!(anchor_sp) as u8], // mov [r15 + anchor_sp], rax
    &[0xe9, 0, 0, 0, 0],                                 // jmp
];
const _: () = assert!(size_of::<abi::thread::ThreadBlock>() <= 128, "the thunk has 8-bit displacements");

/// Position-independent code. All offsets count from its first byte.
#[derive(Debug)]
pub struct Code {
    pub bytes: Vec<u8>,
    pub alignment: u32,
    pub relocations: Vec<Relocation>,
    /// The calls during which the stack may be walked, and the accesses that may fault on null, in address order.
    pub sites: Vec<CallSite>,
    /// Callers come before the frames that were inlined into them.
    pub frames: PrimaryMap<FrameId, Frame>,
}

/// The 32 bits at `offset` must hold the target's address, plus `addend`, minus their own address.
#[derive(Clone, Debug)]
pub struct Relocation {
    pub offset: u32,
    pub target: Target,
    pub addend: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Method(MethodId),
    /// A symbol of the runtime.
    Runtime(Cow<'static, str>),
}

#[derive(Clone, Debug)]
pub struct CallSite {
    pub return_offset: u32,
    /// The innermost one. `None` stands for the compiled method itself, hidden from stack traces.
    pub frame: Option<FrameId>,
    /// The slots that hold references, as ascending distances below the frame pointer, in words.
    pub stack_map: SmallVec<[u16; 8]>,
    pub handler: Option<Landing>,
}

#[derive(Clone, Copy, Debug)]
pub struct Landing {
    pub offset: u32,
    /// The frame pointer minus the stack pointer there, in bytes.
    pub frame_size: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FrameId(u32);
entity_impl!(FrameId, "frame");

/// The source position of a frame state.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Frame {
    pub method: MethodId,
    pub bci: u16,
    pub line: u16,
    pub caller: Option<FrameId>,
    /// At a failed null check.
    pub null_message: Option<ir::NullMessage>,
}

impl Code {
    pub(crate) fn read(compiled: &CompiledCode, lowered: Lowered, is_polished: bool) -> Result<Code, Error> {
        let buffer = &compiled.buffer;
        let mut relocations = Vec::with_capacity(buffer.relocs().len());
        for relocation in buffer.relocs() {
            let (Reloc::X86CallPCRel4, FinalizedRelocTarget::ExternalName(ExternalName::User(name))) =
                (relocation.kind, &relocation.target)
            else {
                return Err(Error::Cranelift(format!("it needs the relocation {relocation:?}")));
            };
            let target = lowered.targets[name.index()].clone();
            relocations.push(Relocation {
                offset: relocation.offset,
                target,
                addend: relocation.addend as i32,
            });
        }

        let frame = buffer.frame_layout().expect("Cranelift records every frame's layout");
        let first_slot = (frame.frame_to_fp_offset - frame.stackslots[lowered.root_area].offset) / 8;
        let first_slot = u16::try_from(first_slot).map_err(|_| Error::FrameTooLarge)?;

        // A call's source location is its number among the lowered safepoints.
        let locations = buffer.get_srclocs_sorted();
        let mut sites = Vec::with_capacity(lowered.safepoints.len());
        let switch_ends = locations.iter().filter(|range| range.loc.bits() == SWITCH_LOCATION);
        let mut notes =
            Notes { calls: Vec::new(), switch_ends: switch_ends.map(|range| range.end).collect() };
        for call in buffer.call_sites() {
            let location = locations.get(locations.partition_point(|range| range.end < call.ret_addr));
            let Some(location) =
                location.filter(|range| range.start < call.ret_addr && !range.loc.is_default())
            else {
                continue;
            };
            let safepoint = &lowered.safepoints[location.loc.bits() as usize];
            let mut stack_map: SmallVec<_> =
                safepoint.slots.iter().map(|slot| first_slot - slot as u16).collect();
            stack_map.reverse();
            let handler = match (call.exception_handlers, call.frame_offset) {
                (&[FinalizedMachExceptionHandler::Default(offset)], Some(frame_size)) => {
                    Some(Landing { offset, frame_size })
                }
                _ => None,
            };
            notes.calls.push(safepoint.call);
            sites.push(CallSite { return_offset: call.ret_addr, frame: safepoint.frame, stack_map, handler });
        }
        let (bytes, frames) = (buffer.data().to_vec(), lowered.frames);
        let mut code = Code { bytes, alignment: buffer.alignment, relocations, sites, frames };
        if is_polished {
            code = polish(code, &notes).ok_or(Error::UnknownInstruction)?;
        }
        code.add_anchor_thunks(&lowered.anchored);
        Ok(code)
    }

    /// Cranelift would read the frame and stack pointers once and keep them across calls, during which the
    /// frame may be copied elsewhere. So each native method is called through a thunk that reads them.
    fn add_anchor_thunks(&mut self, anchored: &FxHashSet<Target>) {
        let thunk_code = ANCHOR_THUNK.concat();
        for relocation in self.relocations.iter_mut().filter(|call| anchored.contains(&call.target)) {
            let (call, thunk) = (relocation.offset, self.bytes.len() as u32);
            self.bytes.extend(&thunk_code);
            let distance = thunk.wrapping_add_signed(relocation.addend).wrapping_sub(call);
            self.bytes[call as usize..][..4].copy_from_slice(&distance.to_le_bytes());
            relocation.offset = self.bytes.len() as u32 - 4;
        }
    }
}
