//! Keeps the numbers that change from build to build, such as the addresses of objects, out of Cranelift's input.
//!
//! Lowering makes each one an extra parameter, of which Cranelift's optimizer can know nothing. Afterwards every use
//! becomes a constant again: a *placeholder*, which the back end encodes as it would the number, and which is then
//! found in the code by its value.

use crate::cpu::aarch64;
use abi::memory::CARD_TABLE;
use abi::platform::Cpu;
use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::{self as clif, Function, InstBuilder, InstructionData, Opcode, ValueDef};
use smallvec::SmallVec;
use std::ops::Range;

/// Neither the back end's own masks and limits lie here, nor the usual multipliers of hashes and divisions.
const PLACEHOLDERS: Range<u32> = 0x6200_0000..0x6600_0000;
/// The back end may add up to this much to a placeholder, or subtract it, as it forms an address.
const REACH: u32 = 1 << 14;

/// Smaller numbers have shorter encodings, and so stay in the input.
pub const SMALLEST: u32 = 128;

fn placeholder(index: usize) -> u32 {
    PLACEHOLDERS.start + (2 * index as u32 + 1) * REACH
}

/// The index of the immediate that 32 bits of code stand for, and what has been added to it.
pub fn recognize(word: u32) -> Option<(u32, i32)> {
    let index = PLACEHOLDERS.contains(&word).then(|| (word - PLACEHOLDERS.start) / (2 * REACH))?;
    Some((index, word.wrapping_sub(placeholder(index as usize)) as i32))
}

/// Whether this Arm instruction completes a placeholder.
pub fn completes_placeholder(word: u32) -> bool {
    aarch64::high_half(word).is_some_and(|half| PLACEHOLDERS.contains(&half))
}

/// Puts one of the real values in place of the placeholder at `offset`.
pub fn fill_in(code: &mut [u8], offset: usize, values: &[u32], cpu: Cpu) {
    let real = |number| {
        let (index, addend) = recognize(number).expect("it is a placeholder");
        values[index as usize].wrapping_add_signed(addend)
    };
    match cpu {
        Cpu::X86_64 => {
            let word = code[offset..].first_chunk_mut().expect("a placeholder lies within the code");
            *word = real(u32::from_le_bytes(*word)).to_le_bytes();
        }
        Cpu::Aarch64 => aarch64::change_number(code, offset, real),
    }
}

/// Whether, with `count` placeholders in it, the function's code can have no other number that [`recognize`] accepts.
pub fn can_defer(function: &Function, count: usize) -> bool {
    let dfg = &function.dfg;
    let near = PLACEHOLDERS.start - REACH..PLACEHOLDERS.end + REACH;
    let is_near = |bits: u32| near.contains(&bits) || near.contains(&bits.wrapping_neg());
    // Such constants may lie among the instructions.
    let misleads = |bytes: &[u8]| {
        let mut words = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
        words.any(|word| is_near(word) || completes_placeholder(word))
    };
    let mut vectors = dfg.constants.iter().map(|(_, vector)| vector).chain(dfg.immediates.values());
    if vectors.any(|vector| misleads(vector.as_slice())) {
        return false;
    }
    let magnitude = |&value: &clif::Value| match dfg.insts[dfg.value_def(value).inst()?] {
        InstructionData::UnaryImm { imm, .. } => {
            Some(imm.sign_extend_from_width(dfg.value_type(value).bits()).bits().unsigned_abs())
        }
        _ => None,
    };
    // The back end folds sums of constants into one offset. None can exceed the sum of them all.
    let (mut addends, mut largest_offset) = (0u64, 0);
    for inst in function.layout.blocks().flat_map(|block| function.layout.block_insts(block)) {
        match dfg.insts[inst] {
            InstructionData::UnaryImm { imm, .. } if is_near(imm.bits() as u32) => return false,
            InstructionData::UnaryIeee32 { imm, .. } if is_near(imm.bits()) => return false,
            InstructionData::UnaryIeee64 { imm, .. } if misleads(&imm.bits().to_le_bytes()) => return false,
            InstructionData::Binary { opcode: Opcode::Iadd | Opcode::Isub, args } => {
                addends = args.iter().filter_map(magnitude).fold(addends, u64::saturating_add);
            }
            // A card's address comes from a shift, which the back end does not look through.
            ref data => {
                let offset = data.load_store_offset().filter(|&offset| offset != CARD_TABLE as i32);
                largest_offset = largest_offset.max(offset.map_or(0, i32::unsigned_abs));
            }
        }
    }
    count <= PLACEHOLDERS.len() / (2 * REACH as usize)
        && addends.saturating_add(largest_offset.into()) < u64::from(REACH) - 1
}

/// Takes the last parameters off the function, and gives each of their uses a placeholder or else the real value.
pub fn substitute(function: &mut Function, values: &[u32], is_deferred: bool) {
    if values.is_empty() {
        return;
    }
    let entry = function.layout.entry_block().expect("a function has code");
    let first = function.signature.params.len() - values.len();
    let mut cursor = FuncCursor::new(function);
    while cursor.next_block().is_some() {
        while let Some(inst) = cursor.next_inst() {
            let index_of = |function: &Function, value| match function.dfg.value_def(value) {
                ValueDef::Param(block, index) if block == entry => index.checked_sub(first),
                _ => None,
            };
            if cursor.func.dfg.inst_values(inst).all(|value| index_of(cursor.func, value).is_none()) {
                continue;
            }
            let mut operands: SmallVec<[_; 8]> = cursor.func.dfg.inst_values(inst).collect();
            for operand in &mut operands {
                let Some(index) = index_of(cursor.func, *operand) else { continue };
                let bits = if is_deferred { placeholder(index) } else { values[index] };
                let ty = cursor.func.dfg.value_type(*operand);
                *operand = cursor.ins().iconst(ty, i64::from(bits));
            }
            cursor.func.dfg.overwrite_inst_values(inst, operands.into_iter());
        }
    }
    function.signature.params.truncate(first);
    while let Some(&parameter) = function.dfg.block_params(entry)[first..].last() {
        function.dfg.remove_block_param(parameter);
    }
}
