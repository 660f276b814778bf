//! Turns the numbers that depend on the rest of the executable into [parameters](crate::immediates).

use super::Lowering;
use abi::memory::ImageAddress;
use cranelift_codegen::ir::{self as clif, InstBuilder, ValueDef, types};
use ir::Graph;
use rustc_hash::FxHashMap;

pub(super) type Immediates = FxHashMap<(clif::Type, u32), clif::Value>;

impl Lowering<'_> {
    pub(super) fn address(&mut self, address: ImageAddress) -> clif::Value {
        self.immediate(types::I64, address.0)
    }

    /// In a 64-bit type, the value must be below 2^31.
    pub(super) fn immediate(&mut self, ty: clif::Type, value: u32) -> clif::Value {
        if (value as i32).unsigned_abs() < crate::immediates::SMALLEST {
            return self.ins().iconst(ty, i64::from(value));
        }
        let (function, entry) = (&mut *self.builder.func, self.blocks[Graph::ENTRY].unwrap());
        *self.immediates.entry((ty, value)).or_insert_with(|| {
            self.out.immediates.push(value);
            function.signature.params.push(clif::AbiParam::new(ty));
            function.dfg.append_block_param(entry, ty)
        })
    }

    /// Cranelift cannot compute with an immediate, so its users do that themselves.
    pub(super) fn immediate_value(&self, value: clif::Value) -> Option<u32> {
        match self.builder.func.dfg.value_def(value) {
            ValueDef::Param(block, index) if block == self.blocks[Graph::ENTRY].unwrap() => {
                Some(self.out.immediates[index.checked_sub(self.graph.parameters().len())?])
            }
            _ => None,
        }
    }

    /// The low half of a 64-bit value.
    pub(super) fn low_word(&mut self, value: clif::Value) -> clif::Value {
        match self.immediate_value(value) {
            Some(known) => self.immediate(types::I32, known),
            None => self.ins().ireduce(types::I32, value),
        }
    }
}
