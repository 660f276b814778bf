//! Defines and uses values, moving references between registers and their slots.

use super::memory::Region;
use super::{Arguments, Lowering, Site};
use crate::bits::Bits;
use crate::roots::Homes;
use abi::platform::Cpu;
use cranelift_codegen::ir::immediates::{Ieee32, Ieee64};
use cranelift_codegen::ir::{self as clif, BlockArg, InstBuilder, types};
use ir::{Constant, Value};

impl Lowering<'_> {
    pub(super) fn define(&mut self, value: Value, result: clif::Value) {
        let Some(number) = self.slotted(value) else {
            self.values[value] = result.into();
            return self.keep_number(value, result);
        };
        self.set_register(number, result);
        self.homes.slots.remove(number);
        if self.roots.stored_early.contains(number) {
            self.spill(number);
        }
    }

    /// A reference is valid until the next safepoint.
    pub(super) fn value(&mut self, value: Value) -> clif::Value {
        if let Some(constant) = self.graph.constant(value) {
            return self.constant(constant);
        }
        match self.slotted(value) {
            Some(number) => self.register(number),
            None => self.values[value].expect("a definition comes before its uses"),
        }
    }

    pub(super) fn arguments(&mut self, values: &[Value]) -> Arguments {
        values.iter().map(|&value| self.value(value)).collect()
    }

    /// Stores the values in the frame, and returns their address.
    pub(super) fn spill_words(&mut self, values: &[Value]) -> clif::Value {
        let empty = clif::StackSlotData::new(clif::StackSlotKind::ExplicitSlot, 8, 3);
        let area = *self.spill_area.get_or_insert_with(|| self.builder.create_sized_stack_slot(empty));
        let size = &mut self.builder.func.sized_stack_slots[area].size;
        *size = (*size).max(8 * values.len() as u32);
        for (index, &value) in (0..).zip(values) {
            let value = self.value(value);
            self.ins().stack_store(types::I64, value, area, 8 * index);
        }
        self.ins().stack_addr(types::I64, area, 0)
    }

    pub(super) fn constant(&mut self, constant: Constant) -> clif::Value {
        match constant {
            Constant::Int(value) => self.ins().iconst(types::I32, i64::from(value as u32)),
            Constant::Long(value) => self.ins().iconst(types::I64, value),
            Constant::Float(bits) => self.ins().f32const(Ieee32::with_bits(bits)),
            Constant::Double(bits) => self.ins().f64const(Ieee64::with_bits(bits)),
            Constant::Null => self.ins().iconst(types::I64, 0),
            Constant::String(_) | Constant::Class(_) | Constant::Object(_) => {
                self.address(self.layout.object(constant))
            }
        }
    }

    /// The number of a reference that has a slot.
    pub(super) fn slotted(&self, value: Value) -> Option<usize> {
        self.roots.number(value).filter(|&number| self.roots.slots[number].is_some())
    }

    /// Makes sure that these references are in their slots.
    pub(super) fn spill_all(&mut self, references: &Bits) {
        references.without(&self.homes.slots).iter().for_each(|number| self.spill(number));
    }

    pub(super) fn establish(&mut self, homes: &Homes) {
        self.spill_all(&homes.slots);
        for number in homes.registers.without(&self.homes.registers).iter() {
            self.register(number);
        }
    }

    /// Runs `slow`, which has a safepoint, in a cold block if `is_slow` is not zero, and otherwise `fast`.
    /// Only the cold block stores and loads references. Both give a result, or neither does.
    pub(super) fn with_slow_path(
        &mut self,
        site: Site,
        is_slow: clif::Value,
        fast: impl FnOnce(&mut Self) -> Option<clif::Value>,
        slow: impl FnOnce(&mut Self) -> Option<clif::Value>,
    ) -> Option<clif::Value> {
        let (fast_block, slow_block) = (self.new_block(self.is_cold), self.new_block(true));
        let joined = self.new_block(self.is_cold);
        self.ins().brif(is_slow, slow_block, &[], fast_block, &[]);
        let registers = self.homes.restored(&self.roots.after[site.value]);
        let homes = Homes { registers, slots: self.homes.slots.clone() };

        self.enter(fast_block);
        let result = fast(self).map(BlockArg::Value);
        self.ins().jump(joined, result.as_slice());

        self.enter(slow_block);
        let result = slow(self).map(BlockArg::Value);
        for number in homes.registers.iter() {
            self.register(number);
        }
        self.ins().jump(joined, result.as_slice());

        let result = result.map(|_| self.builder.append_block_param(joined, types::I64));
        self.enter(joined);
        self.homes = homes;
        result
    }

    fn register(&mut self, number: usize) -> clif::Value {
        if self.homes.registers.contains(number) {
            return self.builder.use_var(self.variables[number].expect("it has a slot"));
        }
        debug_assert!(self.homes.slots.contains(number), "a live reference has no home");
        let (flags, slot) = (self.flags(Region::Roots), self.slot_address(number));
        let reference = match self.level.cpu() {
            // An ordinary load may be merged into its user, and Cranelift then holds the slot's address in a register,
            // even across calls. That would tie the frame to its stack. This is a plain `mov` that is never merged.
            Cpu::X86_64 => self.ins().atomic_load(types::I64, flags, slot),
            Cpu::Aarch64 => self.ins().load(types::I64, flags, slot, 0),
        };
        self.set_register(number, reference);
        reference
    }

    fn set_register(&mut self, number: usize, reference: clif::Value) {
        self.builder.def_var(self.variables[number].expect("it has a slot"), reference);
        self.homes.registers.insert(number);
    }

    fn spill(&mut self, number: usize) {
        let reference = self.register(number);
        let (flags, slot) = (self.flags(Region::Roots), self.slot_address(number));
        self.ins().store(flags, reference, slot, 0);
        self.homes.slots.insert(number);
    }

    fn slot_address(&mut self, number: usize) -> clif::Value {
        let (area, slot) = (self.out.root_area, self.roots.slots[number].expect("it has a slot"));
        self.ins().stack_addr(types::I64, area, slot as i32 * 8)
    }
}
