//! Keeps the locals that frame states list, which they do only at `-O0`.
//!
//! Each such value is stored in the frame where it is defined. A reference has a root slot, which keeps its object
//! alive. The slots of numbers follow those, and only a debugger reads them.

use super::Lowering;
use crate::bits::Bits;
use crate::flow::Flow;
use crate::roots::Roots;
use crate::source_map::Location;
use cranelift_codegen::ir::{self as clif, InstBuilder, types};
use cranelift_entity::EntitySet;
use ir::{Graph, Op, State, Type, Value};

pub(super) struct Locals {
    /// Numbers share slots in the way that references do.
    numbers: Roots,
    /// There is one more slot, for statements to write.
    has_statements: bool,
}

impl Locals {
    pub fn plan(graph: &Graph, flow: &Flow) -> Locals {
        let has_statements = graph.nodes.values().any(|node| node.op == Op::Statement);
        if graph.states.values().all(|state| state.locals == 0) {
            return Locals { numbers: Roots::default(), has_statements };
        }
        let nodes =
            flow.order.iter().flat_map(|&block| &graph.blocks[block].body).map(|&it| &graph.nodes[it]);
        let mut listed = EntitySet::new();
        nodes.flat_map(|node| graph.locals(node.state)).for_each(|value| _ = listed.insert(value));
        let is_number = |value| listed.contains(value) && graph.nodes[value].ty != Some(Type::Ref);
        Locals { numbers: Roots::plan_for(graph, flow, is_number), has_statements }
    }

    pub fn slot_count(&self) -> u32 {
        self.numbers.slot_count + u32::from(self.has_statements)
    }
}

impl Lowering<'_> {
    /// For a number that some local holds.
    pub(super) fn number_slot(&self, value: Value) -> Option<u32> {
        let numbers = &self.locals.numbers;
        Some(self.roots.slot_count + numbers.slots[numbers.number(value)?]?)
    }

    pub(super) fn keep_number(&mut self, value: Value, result: clif::Value) {
        if let Some(slot) = self.number_slot(value) {
            self.store_in_slot(result, slot);
        }
    }

    /// The references in the locals of a state and of its callers.
    pub(super) fn kept_references(&self, state: Option<State>) -> Bits {
        self.graph.locals(state).filter_map(|value| self.roots.number(value)).collect()
    }

    /// One instruction that nothing moves across, so that every line has an address for a breakpoint.
    pub(super) fn statement(&mut self) {
        self.start_statement();
        let (zero, slot) =
            (self.ins().iconst(types::I8, 0), self.roots.slot_count + self.locals.numbers.slot_count);
        self.store_in_slot(zero, slot);
        self.restore_location();
    }

    fn store_in_slot(&mut self, value: clif::Value, slot: u32) {
        let area = self.out.root_area;
        self.ins().stack_store(types::I64, value, area, 8 * slot as i32);
    }

    pub(super) fn location_of(&self, value: Value) -> Option<Location> {
        if let Some(constant) = self.graph.constant(value) {
            return Location::bits_of(constant, |object| Some(self.layout.object(object)))
                .map(Location::Constant);
        }
        let of_root = self.roots.number(value).and_then(|number| self.roots.slots[number]);
        of_root.or_else(|| self.number_slot(value)).map(Location::Slot)
    }
}
