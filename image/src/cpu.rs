//! What the object file and the linker need to know about each processor.

use abi::platform::Cpu;
use codegen::Form;
use object::{Architecture, RelocationFlags, elf};

pub fn architecture(cpu: Cpu) -> Architecture {
    match cpu {
        Cpu::X86_64 => Architecture::X86_64,
        Cpu::Aarch64 => Architecture::Aarch64,
    }
}

/// Its type and its addend.
pub fn relocation(form: Form) -> (RelocationFlags, i64) {
    let (r_type, addend) = match form {
        Form::FromEnd => (elf::R_X86_64_PLT32, -4),
        Form::FromStart => (elf::R_AARCH64_PREL32, 0),
        Form::Branch => (elf::R_AARCH64_CALL26, 0),
    };
    (RelocationFlags::Elf { r_type }, addend)
}

/// A function that returns zero.
pub fn return_zero(cpu: Cpu) -> &'static [u8] {
    match cpu {
        Cpu::X86_64 => &[0x31, 0xc0, 0xc3], // xor eax, eax; ret
        Cpu::Aarch64 => &[0, 0, 0x80, 0x52, 0xc0, 3, 0x5f, 0xd6], // mov w0, 0; ret
    }
}

/// The C compiler that links for a processor.
#[derive(Debug)]
pub struct Linker {
    pub program: String,
    /// The command that installs it on Debian and Ubuntu, with the C library's development files.
    pub installation: String,
}

impl Linker {
    pub fn of(cpu: Cpu) -> Linker {
        let (gnu, debian) = match cpu {
            _ if cpu == Cpu::HOST => {
                return Linker { program: "cc".into(), installation: "apt install gcc libc6-dev".into() };
            }
            Cpu::X86_64 => ("x86-64", "amd64"),
            Cpu::Aarch64 => ("aarch64", "arm64"),
        };
        Linker {
            program: format!("{}-linux-gnu-gcc", cpu.name()),
            installation: format!("apt install gcc-{gnu}-linux-gnu libc6-dev-{debian}-cross"),
        }
    }
}
