//! Machine code that names nothing outside itself, so that any method with the same Cranelift input can use it.

use crate::immediates::recognize;
use crate::lower::{Lowered, STORE_FENCE_LOCATION, SWITCH_LOCATION};
use crate::polish::{Notes, Polish, aarch64, polish};
use crate::source_map::{self, FIRST_POINT};
use crate::{Error, Landing};
use abi::platform::Cpu;
use cranelift_codegen::binemit::Reloc;
use cranelift_codegen::ir::ExternalName;
use cranelift_codegen::{CompiledCode, FinalizedMachExceptionHandler, FinalizedRelocTarget};
use cranelift_entity::EntityRef;
use serde::{Deserialize, Serialize};

/// All offsets count from its first byte, and all indices refer to a [`Lowered`].
#[derive(Default, Serialize, Deserialize)]
pub struct Template {
    pub bytes: Vec<u8>,
    pub alignment: u32,
    pub calls: Vec<Call>,
    /// In address order.
    pub sites: Vec<Site>,
    /// The offsets of the [placeholders](crate::immediates), ascending.
    pub placeholders: Vec<u32>,
    /// Where root slot 0 lies below the frame pointer, in words.
    pub first_slot: u16,
    /// For a source map: the offsets at which Cranelift's source location changes, each with the new one.
    pub locations: Vec<(u32, u32)>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Call {
    pub offset: u32,
    pub target: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Site {
    pub return_offset: u32,
    pub safepoint: u32,
    pub handler: Option<Landing>,
}

impl Template {
    pub fn read(
        compiled: &CompiledCode,
        lowered: &Lowered,
        extent: Polish,
        has_placeholders: bool,
        cpu: Cpu,
    ) -> Result<Template, Error> {
        let buffer = &compiled.buffer;
        let mut calls = Vec::with_capacity(buffer.relocs().len());
        for relocation in buffer.relocs() {
            let (
                Reloc::X86CallPCRel4 | Reloc::Arm64Call,
                FinalizedRelocTarget::ExternalName(ExternalName::User(name)),
            ) = (relocation.kind, &relocation.target)
            else {
                return Err(Error::Cranelift(format!("it needs the relocation {relocation:?}")));
            };
            calls.push(Call { offset: relocation.offset, target: name.index() as u32 });
        }

        let frame = buffer.frame_layout().expect("Cranelift records every frame's layout");
        let first_slot = (frame.frame_to_fp_offset - frame.stackslots[lowered.root_area].offset) / 8;
        let first_slot = u16::try_from(first_slot).map_err(|_| Error::FrameTooLarge)?;

        // A call's source location is its number among the lowered safepoints.
        let locations = buffer.get_srclocs_sorted();
        let mut sites = Vec::with_capacity(lowered.safepoints.len());
        let switch_ends = locations.iter().filter(|range| range.loc.bits() == SWITCH_LOCATION);
        let switch_ends = switch_ends.map(|range| range.end).collect();
        let store_fences = locations.iter().filter(|range| range.loc.bits() == STORE_FENCE_LOCATION);
        let store_fences = store_fences.map(|range| range.start).collect();
        let mut notes = Notes { calls: Vec::new(), switch_ends, store_fences, has_placeholders };
        for call in buffer.call_sites() {
            let location = locations.get(locations.partition_point(|range| range.end < call.ret_addr));
            let Some(location) =
                location.filter(|range| range.start < call.ret_addr && range.loc.bits() < FIRST_POINT)
            else {
                continue;
            };
            let handler = match (call.exception_handlers, call.frame_offset) {
                (&[FinalizedMachExceptionHandler::Default(offset)], Some(frame_size)) => {
                    Some(Landing { offset, frame_size })
                }
                _ => None,
            };
            let safepoint = location.loc.bits();
            notes.calls.push(lowered.safepoints[safepoint as usize].call);
            sites.push(Site { return_offset: call.ret_addr, safepoint, handler });
        }
        let (bytes, alignment) = (buffer.data().to_vec(), buffer.alignment);
        let mut template = Template { bytes, alignment, calls, sites, first_slot, ..Template::default() };
        for range in locations.iter().filter(|_| lowered.points.is_some()) {
            source_map::append(&mut template.locations, range.start..range.end, range.loc.bits());
        }
        if cpu == Cpu::Aarch64 {
            return Ok(aarch64::polish(template, &notes, extent));
        }
        let is_complete =
            |template: &Template| !has_placeholders || template.lists_all(lowered.immediates.len());
        polish(template, &notes, extent).filter(is_complete).ok_or(Error::UnknownInstruction)
    }

    /// Guards against a placeholder in some spot where polishing does not look for one.
    fn lists_all(&self, immediates: usize) -> bool {
        (0..).zip(self.bytes.array_windows()).all(|(offset, &word)| {
            !matches!(recognize(u32::from_le_bytes(word)), Some((index, 0)) if (index as usize) < immediates)
                || self.placeholders.binary_search(&offset).is_ok()
        })
    }
}
