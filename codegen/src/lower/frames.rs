//! Reduces frame states to source positions, each listed once.

use super::Lowering;
use crate::{Frame, FrameId};
use cranelift_entity::{SecondaryMap, packed_option::PackedOption};
use ir::{FrameState, NullMessage, State};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Frames {
    of_state: SecondaryMap<State, PackedOption<FrameId>>,
    ids: FxHashMap<Frame, FrameId>,
}

impl Lowering<'_> {
    pub(super) fn frame_of(&mut self, state: Option<State>) -> Option<FrameId> {
        let id = state?;
        if self.frames.of_state[id].is_none() {
            self.frames.of_state[id] = self.intern_frame(id, None).into();
        }
        self.frames.of_state[id].expand()
    }

    pub(super) fn frame_of_null_check(&mut self, state: Option<State>) -> Option<FrameId> {
        let &FrameState { method, bci, .. } = &self.graph.states[state?];
        Some(self.intern_frame(state?, self.layout.null_message(method, bci)))
    }

    fn intern_frame(&mut self, state: State, null_message: Option<NullMessage>) -> FrameId {
        let &FrameState { method, bci, line, caller, .. } = &self.graph.states[state];
        let frame = Frame { method, bci, line, caller: self.frame_of(caller), null_message };
        *self.frames.ids.entry(frame).or_insert_with_key(|frame| self.out.frames.push(frame.clone()))
    }

    /// The method's own frame, at the first line that has a state.
    pub(super) fn entry_frame(&mut self) -> Option<FrameId> {
        let graph = self.graph;
        let mut nodes = self.flow.order.iter().flat_map(|&block| &graph.blocks[block].body);
        let first = nodes.find_map(|&value| graph.nodes[value].traced_state());
        self.frame_of(std::iter::successors(first, |&state| graph.states[state].caller).last())
    }
}
