//! Loads and stores, with the encoding of references and the collector's write barrier.

use super::{Lowering, machine_type};
use abi::hub::Hub;
use abi::memory::{CARD_DIRTY, CARD_SHIFT, CARD_TABLE, REFERENCE_SHIFT};
use abi::object::{HUB_OFFSET, LENGTH_OFFSET, elements_offset};
use cranelift_codegen::ir::{self as clif, AtomicRmwOp, InstBuilder, MemFlagsData, types};
use ir::{Access, BinaryOp, Constant, Op, Order, Place, ThreadSlot, Value};
use model::Kind;
use rustc_hash::FxHashMap;

/// The offset of a field of the thread block.
macro_rules! thread_field {
    ($field:ident) => {
        std::mem::offset_of!(abi::thread::ThreadBlock, $field) as i32
    };
}
pub(crate) use thread_field;

/// Accesses to different regions never overlap, which lets Cranelift reuse loaded values.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Region {
    Roots,
    Thread,
    Cards,
    Hubs,
    Headers,
    Statics,
    /// By a hash of the offset.
    Fields(u8),
    /// By [`Kind::shift`].
    Elements(u8),
}

/// Each region costs compile time in every block.
const FIELD_REGIONS: u32 = 8;

pub(super) type Regions = FxHashMap<Region, clif::AliasRegion>;

#[derive(Clone, Copy)]
struct Address {
    base: clif::Value,
    offset: i32,
    /// `None` may overlap anything.
    region: Option<Region>,
}

impl Lowering<'_> {
    pub(super) fn flags(&mut self, region: Region) -> MemFlagsData {
        let user_id = self.regions.len() as u32;
        let region = *self.regions.entry(region).or_insert_with(|| {
            self.builder
                .func
                .dfg
                .alias_regions
                .insert(clif::AliasRegionData { user_id, description: "".into() })
        });
        MemFlagsData::trusted().with_alias_region(Some(region))
    }

    /// Read anew for each use, so that no copy outlives a call.
    pub(super) fn thread(&mut self) -> clif::Value {
        self.ins().get_pinned_reg(types::I64)
    }

    pub(super) fn load_from_thread(&mut self, ty: clif::Type, offset: i32) -> clif::Value {
        let (thread, flags) = (self.thread(), self.flags(Region::Thread));
        self.ins().load(ty, flags, thread, offset)
    }

    pub(super) fn thread_object(&mut self, slot: ThreadSlot) -> clif::Value {
        let offset = match slot {
            ThreadSlot::Current => thread_field!(current_thread),
            ThreadSlot::Carrier => thread_field!(carrier_thread),
        };
        self.load_from_thread(types::I64, offset)
    }

    pub(super) fn hub_word(&mut self, object: clif::Value) -> clif::Value {
        let flags = self.flags(Region::Headers);
        self.ins().load(types::I32, flags, object, HUB_OFFSET as i32)
    }

    pub(super) fn hub_of(&mut self, object: clif::Value) -> clif::Value {
        let flags = self.flags(Region::Headers);
        self.ins().uload32(flags, object, HUB_OFFSET as i32)
    }

    /// Loads 32 bits, and widens them.
    pub(super) fn load_from_hub(&mut self, hub: clif::Value, offset: usize) -> clif::Value {
        let flags = self.flags(Region::Hubs);
        self.ins().uload32(flags, hub, offset as i32)
    }

    pub(super) fn class_of(&mut self, object: Value) -> clif::Value {
        let object = self.value(object);
        let hub = self.hub_of(object);
        self.load_from_hub(hub, std::mem::offset_of!(Hub, mirror))
    }

    pub(super) fn length(&mut self, array: Value) -> clif::Value {
        let (array, flags) = (self.value(array), self.flags(Region::Headers));
        self.ins().load(types::I32, flags, array, LENGTH_OFFSET as i32)
    }

    pub(super) fn access(&mut self, place: Place, access: Access, args: &[Value]) -> Option<clif::Value> {
        let kind = place.kind(self.layout.classes());
        let (place_args, operands) = args.split_at(place.argument_count());
        let address = self.locate(place, place_args);
        let result = match access {
            Access::Load(order) => Some(self.load(address, kind, order)),
            // On x86, this is much cheaper than a store and a fence.
            Access::Store(Order::Volatile) if !self.is_weakly_ordered() => {
                self.update(address, kind, Access::Exchange, operands);
                None
            }
            Access::Store(order) => {
                self.store(address, kind, order, operands[0]);
                None
            }
            Access::CompareExchange | Access::Exchange | Access::Add => {
                Some(self.update(address, kind, access, operands))
            }
        };
        // Null and the image's objects need no card, and a young object has none.
        let stores_movable = operands.last().is_some_and(|&value| self.graph.constant(value).is_none());
        let is_young = matches!(place, Place::Field(_)) && self.fresh == Some(place_args[0]);
        if kind == Kind::Reference && stores_movable && !is_young {
            self.mark_card(address);
        }
        result.map(|stored| self.unpack(stored, kind))
    }

    fn locate(&mut self, place: Place, args: &[Value]) -> Address {
        if let Place::Element(kind) = place {
            return self.locate_element(kind, args[0], args[1]);
        }
        let args = self.arguments(args);
        let (base, offset, region) = match place {
            Place::Field(field) => {
                let offset = self.layout.field_offset(field);
                (args[0], offset, Some(Region::Fields((offset / 4 % FIELD_REGIONS) as u8)))
            }
            Place::Static(field) => (self.address(self.layout.static_field(field)), 0, Some(Region::Statics)),
            Place::Raw(_) | Place::Element(_) => (self.ins().iadd(args[0], args[1]), 0, None),
        };
        Address { base, offset: offset as i32, region }
    }

    /// An index as another one plus a small constant, which may be zero.
    pub(super) fn split_index(&self, index: Value) -> (Value, i32) {
        let node = &self.graph.nodes[index];
        match (&node.op, node.args.last().and_then(|&last| self.graph.constant(last))) {
            (Op::Binary(BinaryOp::Add), Some(Constant::Int(addend @ -64..=64))) => (node.args[0], addend),
            _ => (index, 0),
        }
    }

    /// A constant that is added to the index becomes part of the offset, unless the sum is needed anyway.
    fn locate_element(&mut self, kind: Kind, array: Value, index: Value) -> Address {
        let (index, addend) = match self.split_index(index) {
            (base, addend) if addend != 0 && self.uses(index).others == 0 => (base, addend),
            _ => (index, 0),
        };
        // The sum is not negative, so what gets a positive addend may be, and what gets a negative one may have wrapped.
        let (array, index) = (self.value(array), self.value(index));
        let index = if addend > 0 {
            self.ins().sextend(types::I64, index)
        } else {
            self.ins().uextend(types::I64, index)
        };
        let offset = elements_offset(kind) as i32 + addend * kind.size() as i32;
        Address {
            base: self.scaled(array, index, kind),
            offset,
            region: Some(Region::Elements(kind.shift() as u8)),
        }
    }

    /// `base`, plus the size of `index` elements.
    pub(super) fn scaled(&mut self, base: clif::Value, index: clif::Value, kind: Kind) -> clif::Value {
        // With the same constant that expands references, Cranelift would factor the shift out of the
        // sum, and lose the scaled addressing mode.
        let shift = self.ins().iconst(types::I8, i64::from(kind.shift()));
        let bytes = self.ins().ishl(index, shift);
        self.ins().iadd(bytes, base)
    }

    /// Runs one load or store, kept apart from all others unless it is plain and has a region.
    fn ordered<T>(
        &mut self,
        address: Address,
        order: Order,
        access: impl FnOnce(&mut Self, MemFlagsData) -> T,
    ) -> T {
        if let (Some(region), Order::Plain) = (address.region, order) {
            let flags = self.flags(region);
            return access(self, flags);
        }
        self.ins().sequence_point();
        let result = access(self, MemFlagsData::new().with_notrap());
        self.ins().sequence_point();
        result
    }

    /// A reference is widened by its load, which saves an instruction.
    fn load(&mut self, address: Address, kind: Kind, order: Order) -> clif::Value {
        let is_element = matches!(address.region, Some(Region::Elements(_)));
        self.ordered(address, order, |this, flags| match kind {
            _ if order != Order::Plain && this.is_weakly_ordered() => {
                let (ty, pointer) = (stored_type(kind), this.pointer(address));
                let bits = this.ins().atomic_load(ty.as_int(), flags, pointer);
                if ty.is_float() { this.reinterpret(bits) } else { bits }
            }
            Kind::Reference => this.ins().uload32(flags, address.base, address.offset),
            // Cranelift extends a loaded value in a second instruction whenever another access comes before its use.
            Kind::Byte if is_element => this.ins().sload8(types::I32, flags, address.base, address.offset),
            Kind::Short if is_element => this.ins().sload16(types::I32, flags, address.base, address.offset),
            Kind::Char if is_element => this.ins().uload16(types::I32, flags, address.base, address.offset),
            _ => this.ins().load(stored_type(kind), flags, address.base, address.offset),
        })
    }

    fn store(&mut self, address: Address, kind: Kind, order: Order, value: Value) {
        let value = self.value(value);
        let value = self.pack(value, kind);
        self.ordered(address, order, |this, flags| {
            if order == Order::Plain || !this.is_weakly_ordered() {
                return this.ins().store(flags, value, address.base, address.offset);
            }
            let bits = if stored_type(kind).is_float() { this.reinterpret(value) } else { value };
            let pointer = this.pointer(address);
            this.ins().atomic_store(flags, bits, pointer)
        });
    }

    /// Gives the old value, as it was stored.
    fn update(&mut self, address: Address, kind: Kind, access: Access, operands: &[Value]) -> clif::Value {
        let (ty, flags) = (stored_type(kind), MemFlagsData::trusted());
        let mut operands = self.arguments(operands);
        for operand in &mut operands {
            *operand = if ty.is_float() { self.reinterpret(*operand) } else { self.pack(*operand, kind) };
        }
        let pointer = self.pointer(address);
        let old = match access {
            Access::CompareExchange => self.ins().atomic_cas(flags, pointer, operands[0], operands[1]),
            Access::Add => self.ins().atomic_rmw(ty.as_int(), flags, AtomicRmwOp::Add, pointer, operands[0]),
            _ => self.ins().atomic_rmw(ty.as_int(), flags, AtomicRmwOp::Xchg, pointer, operands[0]),
        };
        if ty.is_float() { self.reinterpret(old) } else { old }
    }

    fn pointer(&mut self, address: Address) -> clif::Value {
        match self.immediate_value(address.base) {
            Some(base) => self.immediate(types::I64, base.wrapping_add_signed(address.offset)),
            None => self.ins().iadd_imm_s(address.base, i64::from(address.offset)),
        }
    }

    fn mark_card(&mut self, address: Address) {
        let slot = self.pointer(address);
        let (card, table) = match self.immediate_value(slot) {
            Some(slot) => (self.immediate(types::I64, CARD_TABLE as u32 + (slot >> CARD_SHIFT)), 0),
            None => (self.ins().ushr_imm_u(slot, i64::from(CARD_SHIFT)), CARD_TABLE as i32),
        };
        let (dirty, flags) = (self.ins().iconst(types::I8, i64::from(CARD_DIRTY)), self.flags(Region::Cards));
        self.ins().store(flags, dirty, card, table);
    }

    /// From the form in registers to the form in memory.
    pub(super) fn pack(&mut self, value: clif::Value, kind: Kind) -> clif::Value {
        let value = match (kind, self.immediate_value(value)) {
            (Kind::Reference, Some(address)) => self.immediate(types::I32, address >> REFERENCE_SHIFT),
            (Kind::Reference, None) => self.ins().ushr_imm_u(value, i64::from(REFERENCE_SHIFT)),
            _ => value,
        };
        self.resize(value, stored_type(kind))
    }

    /// From the form in memory to the form in registers.
    pub(super) fn unpack(&mut self, stored: clif::Value, kind: Kind) -> clif::Value {
        match kind {
            Kind::Reference => {
                let is_wide = self.builder.func.dfg.value_type(stored) == types::I64;
                let wide = if is_wide { stored } else { self.ins().uextend(types::I64, stored) };
                self.ins().ishl_imm_u(wide, i64::from(REFERENCE_SHIFT))
            }
            _ if self.builder.func.dfg.value_type(stored) == types::I32 => stored,
            Kind::Boolean | Kind::Char => self.ins().uextend(types::I32, stored),
            _ => self.resize(stored, machine_type(kind.into())),
        }
    }
}

fn stored_type(kind: Kind) -> clif::Type {
    match kind {
        Kind::Boolean | Kind::Byte => types::I8,
        Kind::Char | Kind::Short => types::I16,
        Kind::Int | Kind::Reference => types::I32,
        Kind::Long | Kind::Float | Kind::Double => machine_type(kind.into()),
    }
}
