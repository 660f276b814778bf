//! The stubs and the walker, under frames that are written by hand as the compiler would write them.

use super::*;
use crate::mock::{self, Image, MB, Type};
use crate::object::Object;
use abi::code_map::{self, Handler, Site};
use abi::memory::{CodeOffset, ImageAddress};
use abi::thread::ThreadBlock;
use std::mem::offset_of;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// `mock_main` calls `mock_recurse(DEPTH)` under a handler, `ROUNDS` times. Each frame of the recursion keeps a
/// new array of `LENGTH` bytes, and the innermost throws its own. The handler counts what it catches.
static DEPTH: AtomicU64 = AtomicU64::new(0);
static LENGTH: AtomicU64 = AtomicU64::new(0);
static ROUNDS: AtomicU64 = AtomicU64::new(0);
static HUB: AtomicU64 = AtomicU64::new(0);
static CAUGHT_SUM: AtomicU64 = AtomicU64::new(0);
static LAST_CAUGHT: AtomicU64 = AtomicU64::new(0);
/// Counts registers that a stub changed, and frames whose array was not the one that their callee had seen.
static DAMAGE: AtomicU64 = AtomicU64::new(0);

const OVERFLOWED: u64 = 1;
const EXHAUSTED: u64 = 1000;

std::arch::global_asm!(
    ".irp label, code, main, main_call, main_landing, overflow_call, allocate_call, recurse_call, throw_call, on_overflow, on_exhaustion, fault_call, end; .globl mock_\\label; .endr",
    "mock_code: nop",
    "mock_main:",
    "  push rbp; mov rbp, rsp; sub rsp, 16",
    "2: mov rdi, [rip + {depth}]; xor esi, esi",
    "  call 3f",
    "mock_main_call: ud2",
    "mock_main_landing:",
    "  mov [rip + {last_caught}], rax; add [rip + {caught_sum}], rax",
    "  lea rax, [rbp - 16]; cmp rax, rsp; je 7f; inc qword ptr [rip + {damage}]",
    "7: dec qword ptr [rip + {rounds}]; jnz 2b",
    "  leave; ret",
    // rdi: the depth that remains. rsi: the caller's array. Slots: its array, the caller's, the depth.
    "3: push rbp; mov rbp, rsp; sub rsp, 32",
    "  cmp rsp, [r15 + {stack_limit}]; jae 4f",
    "  call jkiln_stack_overflow",
    "mock_overflow_call: ud2",
    "4: mov qword ptr [rbp - 8], 0; mov [rbp - 16], rsi; mov [rbp - 24], rdi",
    "  .irp register, rax, rcx, rdx, r8, r9, r10, r11; mov \\register, rdi; .endr",
    "  .irp n, 0, 1, 7, 15; movq xmm\\n, rdi; .endr",
    "  mov rdi, [rip + {hub}]; mov rsi, [rip + {length}]",
    "  call jkiln_allocate_array",
    "mock_allocate_call:",
    "  mov rdi, [rbp - 24]; xor esi, esi",
    "  .irp register, rax, rcx, rdx, r8, r9, r10, r11; xor \\register, rdi; or rsi, \\register; .endr",
    "  .irp n, 0, 1, 7, 15; movq rax, xmm\\n; xor rax, rdi; or rsi, rax; .endr",
    // The caller's array must still be the one in the caller's frame, and hold the caller's depth.
    "  mov rax, [rbp - 16]; test rax, rax; jz 5f",
    "  mov rcx, [rbp]; mov rcx, [rcx - 8]; xor rcx, rax; or rsi, rcx",
    "  lea rcx, [rdi + 1]; xor rcx, [rax + 16]; or rsi, rcx",
    "5: test rsi, rsi; jz 6f; inc qword ptr [rip + {damage}]",
    "6: mov rsi, [r15 + {result}]; mov [rbp - 8], rsi; mov [rsi + 16], rdi",
    "  dec rdi; jz 8f",
    "  call 3b",
    "mock_recurse_call: ud2",
    "8: mov rdi, rsi",
    "  call jkiln_throw",
    "mock_throw_call: ud2",
    "mock_on_overflow: mov edi, {overflowed}; jmp 9f",
    "mock_on_exhaustion: mov edi, {exhausted}",
    "9: push rbp; mov rbp, rsp",
    "  call jkiln_throw",
    "mock_fault_call:",
    "mock_end:",
    depth = sym DEPTH,
    length = sym LENGTH,
    rounds = sym ROUNDS,
    hub = sym HUB,
    caught_sum = sym CAUGHT_SUM,
    last_caught = sym LAST_CAUGHT,
    damage = sym DAMAGE,
    stack_limit = const offset_of!(ThreadBlock, stack_limit),
    result = const offset_of!(ThreadBlock, result),
    overflowed = const OVERFLOWED,
    exhausted = const EXHAUSTED,
);

macro_rules! address {
    ($label:ident) => {{
        unsafe extern "C" {
            static $label: u8;
        }
        &raw const $label as u64
    }};
}

macro_rules! offset {
    ($label:ident) => {
        CodeOffset((address!($label) - address!(mock_code)) as u32)
    };
}

fn describe_code(image: &mut Image) {
    let stack_maps = image.table(&[2u16, 1, 2]);
    let (none, both_arrays) = (ImageAddress::default(), stack_maps.start);
    let site = |return_offset, stack_map| Site { return_offset, stack_map, ..Site::default() };
    let handler = Some(Handler { landing: offset!(mock_main_landing), frame_size: 16 });
    let sites = [
        Site { handler, ..site(offset!(mock_main_call), none) },
        site(offset!(mock_overflow_call), none),
        site(offset!(mock_allocate_call), both_arrays),
        site(offset!(mock_recurse_call), both_arrays),
        site(offset!(mock_throw_call), none),
        site(offset!(mock_fault_call), none),
    ];
    let (index, bytes) = code_map::encode(&sites, stack_maps.start);
    let (index, bytes) = (image.table(&index), image.table(&bytes));
    image.edit(|header| {
        (header.site_index, header.site_bytes, header.stack_maps) = (index, bytes, stack_maps);
        header.code_size = offset!(mock_end).0;
        header.entry_points[EntryPoint::Main as usize] = offset!(mock_main);
        header.entry_points[EntryPoint::StackOverflow as usize] = offset!(mock_on_overflow);
        header.entry_points[EntryPoint::OutOfMemory as usize] = offset!(mock_on_exhaustion);
    });
    set_code(address!(mock_code));
}

/// Runs the mock program, and keeps the image for the caller to look at.
fn run(depth: u64, length: u64, rounds: u64, moves_frames: bool) -> Image {
    let mut image = Image::new(16 * MB);
    describe_code(&mut image);
    let hub = Type::Bytes.class().address().into();
    for (word, value) in
        [(&DEPTH, depth), (&LENGTH, length), (&ROUNDS, rounds), (&HUB, hub), (&CAUGHT_SUM, 0), (&DAMAGE, 0)]
    {
        word.store(value, Relaxed);
    }
    let mut stack = vec![0u128; size_for(0) as usize / 16];
    let stack = stack.as_mut_ptr_range();
    mock::with_carrier(|carrier| {
        *carrier.relocation.borrow_mut() = moves_frames.then(Relocation::default);
        run_java(carrier, EntryPoint::Main, stack.start as u64, Some(stack.end as u64));
        assert_eq!(carrier.stack_limit().get(), carrier.usual_limit.get());
    });
    assert_eq!((DAMAGE.load(Relaxed), ROUNDS.load(Relaxed)), (0, 0));
    image
}

fn caught_size() -> u64 {
    // SAFETY: the program has just thrown this array, and nothing has been collected since.
    unsafe { Object::at(LAST_CAUGHT.load(Relaxed)) }.size()
}

#[test]
fn frames_keep_their_references_and_registers_through_collections() {
    let _image = run(1000, 4084, 20, false);
    assert_eq!(caught_size(), 4096);
}

#[test]
fn frames_resume_on_another_stack() {
    let _image = run(301, 4084, 5, true);
    assert_eq!(caught_size(), 4096);
}

#[test]
fn every_overflow_is_caught() {
    for moves_frames in [false, true] {
        let _image = run(1_000_000, 12, 3, moves_frames);
        assert_eq!(CAUGHT_SUM.load(Relaxed), 3 * OVERFLOWED);
    }
}

#[test]
fn a_failed_allocation_throws_from_its_site() {
    let _image = run(1000, MB, 3, false);
    assert_eq!(CAUGHT_SUM.load(Relaxed), 3 * EXHAUSTED);
}
