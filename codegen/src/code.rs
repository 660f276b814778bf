//! A compiled method.

use crate::cpu::Thunk;
use crate::lower::Lowered;
use crate::template::{Call, Site, Template};
use crate::{Encodings, Relocation, SourceMap, Target, immediates};
use abi::platform::Cpu;
use cranelift_entity::{PrimaryMap, entity_impl};
use model::MethodId;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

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
    pub(crate) fn new(template: Template, lowered: Lowered, cpu: Cpu) -> Code {
        let Template { mut bytes, alignment, calls, sites, placeholders, first_slot, locations } = template;
        let encodings = Encodings::of(cpu);
        for offset in placeholders {
            immediates::fill_in(&mut bytes, offset as usize, &lowered.immediates, cpu);
        }
        let source_map =
            lowered.points.map(|it| it.resolve(locations, &sites, first_slot, bytes.len() as u32).into());
        let relocate = |Call { offset, target }| Relocation {
            offset,
            target: lowered.targets[target as usize].clone(),
            form: encodings.call,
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
        let mut code = Code { bytes, alignment, relocations, sites, frames: lowered.frames, source_map };
        // Cranelift would read the frame pointer once and keep it across calls, during which the frame may be
        // copied elsewhere. So each native method is called through a thunk that reads it.
        code.call_through(&encodings.anchor, |target| lowered.anchored.contains(target));
        for (target, routine) in &lowered.routines {
            let start = code.bytes.len();
            code.bytes.extend(routine);
            if let Some((map, call)) =
                code.source_map.as_mut().zip(code.relocations.iter().find(|it| it.target == *target))
            {
                map.append(start, call.offset);
            }
            for call in code.relocations.extract_if(.., |call| call.target == *target) {
                call.patch(&mut code.bytes, start as i64);
            }
        }
        code
    }

    /// Lets the calls of these targets reach any code.
    pub fn lengthen_calls(&mut self, cpu: Cpu, is_far: impl Fn(&Target) -> bool) {
        let encodings = Encodings::of(cpu);
        if encodings.call.reach() <= i32::MAX as u32 {
            self.call_through(&encodings.far_jump, is_far);
        }
    }

    /// The most bytes that it has after [`Code::lengthen_calls`].
    pub fn largest_size(&self, cpu: Cpu) -> usize {
        self.bytes.len() + self.relocations.len() * Encodings::of(cpu).far_jump.size()
    }

    /// Appends a thunk for each chosen target, and leads its calls there.
    fn call_through(&mut self, thunk: &Thunk, is_chosen: impl Fn(&Target) -> bool) {
        let calls: Vec<_> = self.relocations.extract_if(.., |call| is_chosen(&call.target)).collect();
        let mut starts = FxHashMap::default();
        for call in &calls {
            let start = *starts.entry(&call.target).or_insert_with(|| {
                let start = self.bytes.len();
                self.relocations.push(thunk.append_to(&mut self.bytes, call.target.clone()));
                self.source_map.iter_mut().for_each(|map| map.append(start, call.offset));
                start
            });
            call.patch(&mut self.bytes, start as i64);
        }
    }
}
