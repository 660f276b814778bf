//! What polishing must know about an Arm instruction. One that it does not know may do anything to its registers.

/// A bit for each of x0 to x30.
pub type Registers = u32;

/// The stack pointer or zero, by the instruction.
pub const SP: u32 = 31;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Instruction(pub u32);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Next,
    Call,
    Jump,
    Conditional,
    /// Through the table that follows it.
    Table,
    Return,
    Trap,
}

#[derive(Clone, Copy, Default)]
pub struct Effects {
    pub reads: Registers,
    pub writes: Registers,
    /// Includes `writes`.
    pub may_write: Registers,
}

/// A load, a store or an atomic update at a register plus a constant.
#[derive(Clone, Copy)]
pub struct Access {
    pub base: u32,
    pub offset: i32,
    pub only_loads: bool,
}

/// The lowest bits of the fields that name registers.
const D: u32 = 0;
const N: u32 = 5;
const A: u32 = 10;
const M: u32 = 16;

impl Instruction {
    fn is(self, mask: u32, pattern: u32) -> bool {
        self.0 & mask == pattern
    }

    fn bits(self, lowest: u32, count: u32) -> u32 {
        self.0 >> lowest & ((1 << count) - 1)
    }

    fn signed_bits(self, lowest: u32, count: u32) -> i32 {
        (self.0 << (32 - lowest - count)) as i32 >> (32 - count)
    }

    fn with_bits(self, lowest: u32, count: u32, value: u32) -> Instruction {
        let mask = ((1 << count) - 1) << lowest;
        Instruction(self.0 & !mask | value << lowest & mask)
    }

    fn registers(self, fields: &[u32]) -> Registers {
        fields.iter().fold(0, |set, &field| set | 1 << self.bits(field, 5)) & !(1 << SP)
    }

    pub fn flow(self) -> Flow {
        match self.0 >> 24 {
            0x00 => Flow::Trap,
            0x14..=0x17 => Flow::Jump,
            0x94..=0x97 => Flow::Call,
            0x54 | 0x34..=0x37 | 0xb4..=0xb7 => Flow::Conditional,
            0xd6 => [Flow::Table, Flow::Call, Flow::Return, Flow::Trap][self.bits(21, 2) as usize],
            _ => Flow::Next,
        }
    }

    /// How many words it loads from among the code.
    pub fn literal_size(self) -> Option<usize> {
        self.is(0x3b00_0000, 0x1800_0000).then(|| 1 << self.bits(30, 2))
    }

    /// The lowest bit and the width of its distance from a label.
    fn distance_field(self) -> Option<(u32, u32)> {
        match self.flow() {
            Flow::Jump => Some((0, 26)),
            Flow::Conditional if self.is(0x7e00_0000, 0x3600_0000) => Some((5, 14)),
            Flow::Conditional => Some((5, 19)),
            _ => self.literal_size().map(|_| (5, 19)),
        }
    }

    /// To the label or the constant that it names, in words.
    pub fn distance(self) -> Option<isize> {
        self.distance_field().map(|(lowest, count)| self.signed_bits(lowest, count) as isize)
    }

    pub fn with_distance(self, distance: isize) -> Instruction {
        self.distance_field().map_or(self, |(lowest, count)| self.with_bits(lowest, count, distance as u32))
    }

    /// The register of a 64-bit `cbz`.
    pub fn tested_for_zero(self) -> Option<u32> {
        self.is(0xff00_0000, 0xb400_0000).then(|| self.bits(D, 5))
    }

    /// The target and the source of a 64-bit `mov`.
    pub fn copy(self) -> Option<(u32, u32)> {
        self.is(0xffe0_ffe0, 0xaa00_03e0).then(|| (self.bits(D, 5), self.bits(M, 5)))
    }

    fn has_immediate_operand(self) -> bool {
        self.is(0x1c00_0000, 0x1000_0000)
    }

    fn has_register_operands(self) -> bool {
        self.is(0x0e00_0000, 0x0a00_0000)
    }

    fn is_for_vectors(self) -> bool {
        self.is(0x0e00_0000, 0x0e00_0000)
    }

    /// It changes only registers and flags, and not the stack pointer.
    pub fn is_pure(self) -> bool {
        let sets_flags = self.bits(29, 1) == 1;
        let is_integer = self.has_immediate_operand() || self.has_register_operands();
        self.is_for_vectors() || is_integer && (sets_flags || self.bits(D, 5) != SP)
    }

    /// `ldr` or `str`, with any address that it leaves unchanged.
    fn is_plain_transfer(self) -> bool {
        self.is(0x3b00_0000, 0x3900_0000) || self.is(0x3b20_0c00, 0x3800_0000) || self.is_indexed()
    }

    fn is_indexed(self) -> bool {
        self.is(0x3b20_0c00, 0x3820_0800)
    }

    /// Of a plain transfer.
    fn is_load(self) -> bool {
        self.bits(22, if self.transfers_vector() { 1 } else { 2 }) != 0
    }

    fn transfers_vector(self) -> bool {
        self.bits(26, 1) == 1
    }

    pub fn access(self) -> Option<Access> {
        let (offset, only_loads) = if self.is(0x3b00_0000, 0x3900_0000) {
            let is_whole_vector = self.transfers_vector() && self.bits(23, 1) == 1;
            ((self.bits(10, 12) << if is_whole_vector { 4 } else { self.bits(30, 2) }) as i32, self.is_load())
        } else if self.is(0x3b20_0c00, 0x3800_0000) {
            (self.signed_bits(12, 9), self.is_load())
        } else if self.is(0x3f80_0000, 0x0880_0000) || self.is(0x3f20_0c00, 0x3820_0000) {
            // `ldar`, `stlr` and `cas`; `swp` and `ldadd`.
            (0, false)
        } else {
            return None;
        };
        Some(Access { base: self.bits(N, 5), offset, only_loads })
    }

    pub fn with_base(self, base: u32) -> Instruction {
        self.with_bits(N, 5, base)
    }

    /// Without a call's arguments, and what its callee changes.
    pub fn effects(self) -> Effects {
        let computes = |read: &[u32], written: &[u32]| {
            let writes = self.registers(written);
            Effects { reads: self.registers(read), writes, may_write: writes }
        };
        match self.flow() {
            Flow::Conditional if self.0 >> 24 != 0x54 => computes(&[D], &[]),
            Flow::Table | Flow::Call | Flow::Return if self.0 >> 24 == 0xd6 => computes(&[N], &[]),
            Flow::Next if self.has_immediate_operand() => match (self.bits(23, 3), self.bits(29, 2)) {
                (0b101, 0b11) => computes(&[D], &[D]),    // movk
                (0b110, 0b01) => computes(&[D, N], &[D]), // bfm
                (0b000 | 0b001 | 0b101, _) => computes(&[], &[D]),
                (0b111, _) => computes(&[N, M], &[D]),
                _ => computes(&[N], &[D]),
            },
            Flow::Next if self.has_register_operands() => match self.bits(21, 8) {
                0b1101_0010 => computes(&[N, M], &[]), // ccmp
                0b1101_1000.. => computes(&[N, M, A], &[D]),
                _ => computes(&[N, M], &[D]),
            },
            Flow::Next if self.is_for_vectors() => Effects { writes: 0, ..computes(&[N], &[D]) },
            Flow::Next if self.is_plain_transfer() => {
                let address: &[u32] = if self.is_indexed() { &[N, M] } else { &[N] };
                let data = if self.transfers_vector() { 0 } else { self.registers(&[D]) };
                let (stored, writes) = if self.is_load() { (0, data) } else { (data, 0) };
                Effects { reads: self.registers(address) | stored, writes, may_write: writes }
            }
            // `ldp` from the stack.
            Flow::Next if self.is(0x3e40_03e0, 0x2840_03e0) => computes(&[], &[D, A]),
            // A barrier or a hint.
            Flow::Next if self.is(0xffff_e01f, 0xd503_201f) => Effects::default(),
            Flow::Next => Effects { writes: 0, ..computes(&[D, N, A, M], &[D, N, A, M]) },
            _ => Effects::default(),
        }
    }
}
