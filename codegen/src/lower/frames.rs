//! Reduces frame states to source positions, each listed once.

use super::Lowering;
use crate::{Frame, FrameId};
use cranelift_entity::{SecondaryMap, packed_option::PackedOption};
use ir::State;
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
            let state = &self.graph.states[id];
            let frame = Frame { method: state.method, line: state.line, caller: self.frame_of(state.caller) };
            let frame = *self.frames.ids.entry(frame).or_insert_with(|| self.out.frames.push(frame));
            self.frames.of_state[id] = frame.into();
        }
        self.frames.of_state[id].expand()
    }

    /// The method's own frame, at the first line that has a state.
    pub(super) fn entry_frame(&mut self) -> Option<FrameId> {
        let graph = self.graph;
        let mut nodes = self.flow.order.iter().flat_map(|&block| &graph.blocks[block].body);
        let first = nodes.find_map(|&value| graph.nodes[value].state);
        self.frame_of(std::iter::successors(first, |&state| graph.states[state].caller).last())
    }
}
