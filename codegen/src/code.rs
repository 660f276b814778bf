//! A compiled method.

use crate::lower::{Lowered, thread_field};
use crate::template::{Call, Site, Template};
use crate::{SourceMap, immediates};
use cranelift_entity::{PrimaryMap, entity_impl};
use model::MethodId;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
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
    pub source_map: Option<Box<SourceMap>>,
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

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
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
    pub(crate) fn new(template: Template, lowered: Lowered) -> Code {
        let Template { mut bytes, alignment, calls, sites, placeholders, first_slot, locations } = template;
        for offset in placeholders {
            let word =
                bytes[offset as usize..].first_chunk_mut().expect("a placeholder lies within the code");
            let (index, addend) =
                immediates::recognize(u32::from_le_bytes(*word)).expect("it is a placeholder");
            *word = lowered.immediates[index as usize].wrapping_add_signed(addend).to_le_bytes();
        }
        let relocate = |Call { offset, target, addend }| Relocation {
            offset,
            target: lowered.targets[target as usize].clone(),
            addend,
        };
        let describe = |Site { return_offset, safepoint, handler }| {
            let safepoint = &lowered.safepoints[safepoint as usize];
            let mut stack_map: SmallVec<_> =
                safepoint.slots.iter().map(|slot| first_slot - slot as u16).collect();
            stack_map.reverse();
            CallSite { return_offset, frame: safepoint.frame, stack_map, handler }
        };
        let (relocations, sites) =
            (calls.into_iter().map(relocate).collect(), sites.into_iter().map(describe).collect());
        let source_map =
            lowered.points.map(|it| it.resolve(&locations, first_slot, bytes.len() as u32).into());
        let mut code = Code { bytes, alignment, relocations, sites, frames: lowered.frames, source_map };
        code.add_anchor_thunks(&lowered.anchored);
        code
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
