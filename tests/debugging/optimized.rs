//! Optimized code, with its debug information in a separate file.

use crate::executables::{OPTIMIZED, from_classes, output_of, section, verify};
use crate::gdb::session;
use crate::perf;
use object::elf::{PF_X, PT_GNU_STACK};
use object::read::elf::{ElfFile64, ProgramHeader};
use object::{LittleEndian, Object};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The trap and the padding with which the generated code starts.
const CODE_START: [u8; 4] = [0x0f, 0x0b, 0xcc, 0xcc];

fn debug_file() -> PathBuf {
    OPTIMIZED.with_extension("debug")
}

fn build_id(file: &Path) -> Vec<u8> {
    object::File::parse(&*fs::read(file).unwrap()).unwrap().build_id().unwrap().unwrap().to_vec()
}

#[test]
fn the_separate_file_has_it_all_and_llvm_accepts_it() {
    verify(&debug_file());
    assert_eq!(build_id(&debug_file()), build_id(&OPTIMIZED));
    assert_eq!(section(&debug_file(), ".text"), Some(Vec::new()));
    assert_eq!([".debug_info", ".symtab"].map(|name| section(&OPTIMIZED, name)), [None, None]);
}

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "it knows only the calls of x86-64")]
fn the_code_is_the_same_without_it() {
    let plain = from_classes("plain", &[]);
    let [image, text] =
        [".jkiln_image", ".text"].map(|name| [&plain, &*OPTIMIZED].map(|it| section(it, name).unwrap()));
    assert!(image[0] == image[1]);

    // The runtime keeps its unwind tables, so the distances of calls to it differ.
    let at = std::mem::offset_of!(abi::header::Header, code_size);
    let size = u32::from_le_bytes(image[0][at..][..4].try_into().unwrap()) as usize;
    let [without, with] = text.each_ref().map(|text| {
        let start = text.windows(CODE_START.len()).position(|bytes| bytes == CODE_START).unwrap();
        &text[start..][..size]
    });
    let leaves_code = |at: usize| {
        let distance = i32::from_le_bytes(with[at + 1..][..4].try_into().unwrap());
        matches!(with[at], 0xe8 | 0xe9) && (at + 5).wrapping_add_signed(distance as isize) >= size
    };
    assert_eq!((4..size).find(|&at| with[at] != without[at] && !(at - 4..at).any(leaves_code)), None);

    assert_ne!(build_id(&plain), build_id(&OPTIMIZED));
    let bytes = fs::read(&plain).unwrap();
    let elf = ElfFile64::<LittleEndian>::parse(&*bytes).unwrap();
    let stack = elf.elf_program_headers().iter().find(|it| it.p_type(LittleEndian) == PT_GNU_STACK);
    assert_eq!(stack.unwrap().p_flags(LittleEndian) & PF_X, 0);
}

#[test]
fn shows_inlined_frames_and_arguments() {
    session(
        &OPTIMIZED,
        &[
            ("tbreak Spin$Outer.take", "breakpoint 1"),
            ("run spin", "Spin$Outer.take (this=Spin$Outer@0x…, text=\"text\", depth=1)"),
            ("break «Spin.java mix»", "Breakpoint 2"),
            ("continue", "«Spin.java mix»"),
            (
                "bt",
                "#0  Spin.mix () at «Spin.java mix»\n#1 …Spin$Inner.take (…) at «Spin.java calls mix»…Spin$Outer.take (…text=\"text\", …) at «Spin.java calls inner»…Main.main (…jkiln.vm.Launcher.run",
            ),
            ("info frame", "inlined into frame"),
        ],
    );
}

#[test]
fn a_null_check_does_not_stop_it() {
    session(
        &OPTIMIZED,
        &[
            ("info signals SIGSEGV", "No\tNo\tYes"),
            ("break jkiln_throw", "Breakpoint 1"),
            ("run word", "Breakpoint 1"),
            ("bt", "Main.guarded (…) at «Main.java may fail»"),
            ("continue", "exited normally"),
        ],
    );
}

/// Prologues, epilogues, thunks and the runtime's stubs are where unwinding goes wrong.
#[test]
fn the_stack_is_whole_at_every_instruction() {
    let check = "python steps = 600; exec(open('whole_stacks.py').read())";
    session(
        &OPTIMIZED,
        &[("break Main.values", "Breakpoint 1"), ("run word", "Main.values"), (check, "broken: []")],
    );
}

#[test]
fn perf_shows_java_names_and_whole_stacks() {
    for unwinding in ["fp", "dwarf"] {
        let callers = ["Spin$Outer.take", "jkiln.vm.Launcher.run"];
        perf::check_stacks(&OPTIMIZED, unwinding, "Spin$Inner.take", &callers);
    }
}

#[test]
fn locals_keep_an_object_until_its_last_use_or_fence() {
    let output = output_of(Command::new(&*OPTIMIZED).arg("lifetimes"));
    assert_eq!(
        Vec::from_iter(output.lines().filter(|it| it.ends_with("kept"))),
        ["fenced kept", "usedLater kept"]
    );
    assert_eq!(output.lines().count(), 13);
}
