//! Loads compiled graphs into memory, and stands in for the runtime's stubs.

use crate::heap::{self, Heap, read, write};
use crate::world::World;
use abi::platform::CpuLevel;
use abi::symbols;
use abi::thread::ThreadBlock;
use codegen::{CallSite, Compiler, Goal, Layout, Target, Workspace};
use ir::Graph;
use model::{ClassId, Classes, MethodId};
use std::arch::naked_asm;
use std::collections::HashMap;

/// Room for two nodes, so that both paths of an allocation run often.
const BUFFER_SIZE: u64 = 32;
/// The value of the node that a stack overflow throws.
pub const OVERFLOW: i32 = 99;
/// A full native method `(Node, int) -> int` that collects, and fails if the integer is zero.
pub const NATIVE: &str = "native";
const CODE_SIZE: u64 = 1 << 22;

/// The stubs, by the number that each passes to [`serve`].
const STUBS: [&str; 5] = [
    symbols::ALLOCATE_INSTANCE,
    symbols::ALLOCATE_ARRAY,
    symbols::POLL,
    symbols::STACK_OVERFLOW,
    symbols::THROW,
];

#[repr(C)]
pub struct Machine<'a> {
    pub thread: ThreadBlock,
    pub heap: Heap<'a>,
    world: &'a World,
    code: u64,
    methods: HashMap<MethodId, u64>,
    /// By return address, with the address of their method.
    sites: HashMap<u64, (u64, CallSite)>,
    uncaught: Option<i32>,
}

/// What [`stub`] has saved. It resumes from the last three.
#[repr(C)]
struct Saved {
    rax: u64,
    rdi: u64,
    rsi: u64,
    others: [u64; 6],
    stack_pointer: u64,
    frame_pointer: u64,
    stub: u64,
    return_address: u64,
}

impl<'a> Machine<'a> {
    pub const DEFAULT: (CpuLevel, Goal) = (CpuLevel::X86V3, Goal::Speed);
    pub const GOALS: [(CpuLevel, Goal); 6] = [
        (CpuLevel::X86V3, Goal::Plainness),
        (CpuLevel::X86V3, Goal::BuildTime),
        (CpuLevel::X86V3, Goal::Size),
        Self::DEFAULT,
        (CpuLevel::X86V2, Goal::Speed),
        (CpuLevel::X86V1, Goal::Speed),
    ];

    pub fn load(world: &'a World, graphs: &[Graph], (level, goal): (CpuLevel, Goal)) -> Machine<'a> {
        let code = heap::map(0, CODE_SIZE, libc::PROT_READ | libc::PROT_WRITE | libc::PROT_EXEC);
        let mut end = code;
        let mut append = |bytes: &[u8]| {
            let start = end.next_multiple_of(64);
            end = start + bytes.len() as u64;
            assert!(end <= code + CODE_SIZE);
            (start..).zip(bytes).for_each(|(address, &byte)| write(address, byte));
            start
        };
        // `jmp [rip]`, after `push number` for a stub.
        let jump = |to: *const ()| [&[0xff, 0x25, 0, 0, 0, 0][..], &(to as u64).to_le_bytes()].concat();
        let mut runtime = HashMap::from([
            (symbols::FLOAT_REMAINDER, append(&jump(float_remainder as _))),
            (symbols::DOUBLE_REMAINDER, append(&jump(double_remainder as _))),
            (symbols::FLOOR, append(&jump(floor as _))),
            (symbols::CEIL, append(&jump(ceil as _))),
            (symbols::RINT, append(&jump(rint as _))),
            (NATIVE, append(&jump(native as _))),
        ]);
        for (number, symbol) in (0..).zip(STUBS) {
            runtime.insert(symbol, append(&[vec![0x6a, number], jump(stub as _)].concat()));
        }

        let (compiler, mut workspace) = (Compiler::new(level, goal), Workspace::default());
        let (mut methods, mut sites, mut relocations) = (HashMap::new(), HashMap::new(), Vec::new());
        for graph in graphs {
            let compiled =
                compiler.compile(graph, world, &mut workspace).unwrap_or_else(|error| panic!("{error}"));
            let start = append(&compiled.bytes);
            methods.insert(graph.method, start);
            sites.extend(
                compiled.sites.into_iter().map(|site| (start + u64::from(site.return_offset), (start, site))),
            );
            relocations.extend(compiled.relocations.into_iter().map(|relocation| (start, relocation)));
        }
        for (start, relocation) in relocations {
            let target = match &relocation.target {
                Target::Method(method) => methods[method],
                Target::Runtime(symbol) => runtime[&**symbol],
            };
            // SAFETY: the method's code lies there, and is not running.
            let bytes =
                unsafe { std::slice::from_raw_parts_mut(start as *mut u8, relocation.offset as usize + 4) };
            relocation.patch(bytes, target.wrapping_sub(start) as i64);
        }
        // SAFETY: the handler has the signature that the flag announces.
        unsafe {
            let (sa_sigaction, sa_flags) = (on_fault as *const () as usize, libc::SA_SIGINFO);
            libc::sigaction(
                libc::SIGSEGV,
                &libc::sigaction { sa_sigaction, sa_flags, ..std::mem::zeroed() },
                std::ptr::null_mut(),
            );
        }
        let thread = ThreadBlock { poll: 1, code, ..ThreadBlock::default() };
        Machine { thread, heap: Heap::new(world), world, code, methods, sites, uncaught: None }
    }

    pub fn set_dispatch(&mut self, receiver: ClassId, method: MethodId, target: MethodId) {
        let entry = self.world.hub(receiver).0 + abi::hub::dispatch_offset(self.world.dispatch_index(method));
        write(entry.into(), (self.methods[&target] - self.code) as u32);
    }

    /// Passes each argument in both kinds of register. Gives the bits of rax and xmm0, or else the value of
    /// the node that was thrown.
    pub fn run(&mut self, method: MethodId, [x, y]: [u64; 2]) -> Result<[u64; 2], i32> {
        let (code, mut registers) = (self.methods[&method], [0; 6]);
        // SAFETY: the machine starts with its thread block, and the code is a method.
        unsafe { enter(x, y, code, std::ptr::from_mut(self).cast(), &mut registers) };
        if let Some(value) = self.uncaught.take() {
            return Err(value);
        }
        assert_eq!(registers[2..], [1, 2, 3, 4], "the method changed a register that it must preserve");
        Ok([registers[0], registers[1]])
    }

    /// The frame pointers and return addresses of the Java frames, and last of their caller.
    fn frames(&self, innermost: (u64, u64)) -> Vec<(u64, u64)> {
        let caller = |&(frame, address): &(u64, u64)| {
            (self.code..self.code + CODE_SIZE).contains(&address).then(|| (read(frame), read(frame + 8)))
        };
        std::iter::successors(Some(innermost), caller).collect()
    }

    fn collect(&mut self, innermost: (u64, u64)) {
        let mut frames = self.frames(innermost);
        frames.pop();
        let slots = |&(frame, address): &(u64, u64)| {
            self.sites[&address].1.stack_map.iter().map(move |&words| frame - 8 * u64::from(words))
        };
        self.heap.collect(&Vec::from_iter(frames.iter().flat_map(slots)));
    }

    fn refill(&mut self) {
        let buffer = self.heap.take_zeroed(BUFFER_SIZE);
        (self.thread.allocation_top, self.thread.allocation_end) = (buffer.start, buffer.end);
    }

    fn throw(&mut self, exception: u64, saved: &mut Saved) {
        saved.rax = exception;
        for (frame, address) in self.frames((saved.frame_pointer, saved.return_address)) {
            (saved.frame_pointer, saved.return_address) = (frame, address);
            match self.sites.get(&address) {
                Some(&(start, CallSite { handler: Some(landing), .. })) => {
                    saved.return_address = start + u64::from(landing.offset);
                    saved.stack_pointer = frame - u64::from(landing.frame_size);
                    return;
                }
                Some(_) => {}
                None => self.uncaught = Some(read(self.value_field(exception))),
            }
        }
    }

    fn value_field(&self, node: u64) -> u64 {
        node + u64::from(self.world.classes.field(self.world.value).offset)
    }
}

impl Drop for Machine<'_> {
    fn drop(&mut self) {
        // SAFETY: the machine's code is no longer running.
        unsafe { libc::munmap(self.code as *mut _, CODE_SIZE as usize) };
    }
}

extern "C" fn serve(machine: &mut Machine, saved: &mut Saved) {
    let symbol = STUBS[saved.stub as usize];
    if symbol == symbols::THROW {
        return machine.throw(saved.rdi, saved);
    }
    machine.collect((saved.frame_pointer, saved.return_address));
    if symbol == symbols::STACK_OVERFLOW {
        let exception = machine.heap.allocate(machine.world.node, 0);
        write(machine.value_field(exception), OVERFLOW);
        machine.throw(exception, saved);
    } else if symbol != symbols::POLL {
        machine.thread.result =
            machine.heap.allocate(machine.world.class_at(saved.rdi as u32), saved.rsi as u32);
    }
    machine.refill();
}

extern "C" fn native(machine: &mut Machine, node: u64, number: i32) -> i32 {
    let value: i32 = read(machine.value_field(node));
    machine.collect((machine.thread.anchor_fp, machine.thread.anchor_pc));
    machine.refill();
    machine.thread.pending = (number == 0).into();
    value.wrapping_add(number)
}

extern "C" fn on_fault(_: i32, _: &libc::siginfo_t, context: &mut libc::ucontext_t) {
    let [rip, rsp, r15] = [libc::REG_RIP, libc::REG_RSP, libc::REG_R15].map(|register| register as usize);
    let registers = &mut context.uc_mcontext.gregs;
    // SAFETY: only generated code may fault, and its pinned register holds the machine.
    let machine = unsafe { &*(registers[r15] as *const Machine) };
    let site = registers[rip] as u64 + u64::from(abi::code_map::FAULT_DISTANCE);
    assert!(machine.sites.contains_key(&site), "a fault that is no null check");
    registers[rsp] -= 8;
    write(registers[rsp] as u64, site);
    registers[rip] = machine.methods[&machine.world.helper(ir::Helper::NullPointer)] as i64;
}

unsafe extern "C" {
    fn floor(x: f64) -> f64;
    fn ceil(x: f64) -> f64;
    fn rint(x: f64) -> f64;
}

extern "C" fn float_remainder(x: f32, y: f32) -> f32 {
    x % y
}

extern "C" fn double_remainder(x: f64, y: f64) -> f64 {
    x % y
}

/// Entered with a stub's number above the return address. The pinned register holds the machine.
#[unsafe(naked)]
unsafe extern "C" fn stub() {
    naked_asm!(
        "push rbp",
        "lea rbp, [rsp + 24]",
        ".irp r, rbp, r11, r10, r9, r8, rdx, rcx, rsi, rdi, rax; push \\r; .endr",
        "mov rdi, r15",
        "mov rsi, rsp",
        "sub rsp, 264",
        ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15; movaps [rsp + 16 * \\n], xmm\\n; .endr",
        "call {serve}",
        ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15; movaps xmm\\n, [rsp + 16 * \\n]; .endr",
        "add rsp, 264",
        // Put the address at which to resume just below the stack pointer to resume with.
        "mov rax, [rsp + 72]",
        "mov rbp, [rsp + 80]",
        "mov rcx, [rsp + 96]",
        "mov [rax - 8], rcx",
        ".irp r, rax, rdi, rsi, rcx, rdx, r8, r9, r10, r11, rsp; pop \\r; .endr",
        "jmp [rsp - 8]",
        serve = sym serve,
    )
}

#[unsafe(naked)]
unsafe extern "C" fn enter(x: u64, y: u64, code: u64, machine: *mut u8, registers: &mut [u64; 6]) {
    naked_asm!(
        "push rbp; mov rbp, rsp",
        ".irp r, r8, rbx, r12, r13, r14, r15; push \\r; .endr",
        "mov ebx, 1; mov r12d, 2; mov r13d, 3; mov r14d, 4; mov r15, rcx",
        "movq xmm0, rdi; movq xmm1, rsi",
        "call rdx",
        "lea rsp, [rbp - 48]",
        "mov rcx, [rbp - 8]",
        "mov [rcx], rax; movq [rcx + 8], xmm0",
        "mov [rcx + 16], rbx; mov [rcx + 24], r12; mov [rcx + 32], r13; mov [rcx + 40], r14",
        ".irp r, r15, r14, r13, r12, rbx, r8, rbp; pop \\r; .endr",
        "ret",
    )
}
