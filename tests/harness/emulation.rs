//! Running executables under QEMU.

use abi::platform::Cpu;
use std::process::Command;

/// The processor that this machine does not have.
pub const OTHER: Cpu = if cfg!(target_arch = "x86_64") { Cpu::Aarch64 } else { Cpu::X86_64 };

pub fn target_option(cpu: Cpu) -> String {
    format!("--target=linux-{}", cpu.java_name())
}

/// Its own options come next, and then the executable.
pub fn emulator(cpu: Cpu) -> Command {
    let mut qemu = Command::new(format!("qemu-{}", cpu.name()));
    if cpu != Cpu::HOST {
        qemu.args(["-L", &format!("/usr/{}-linux-gnu", cpu.name())]);
    }
    // Without pointer authentication, which is slow to emulate.
    qemu.args(["-cpu", if cpu == Cpu::Aarch64 { "max,pauth=off" } else { "max" }]);
    qemu
}
