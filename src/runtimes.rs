//! The runtime's archives, which the build script has embedded for each target.

use abi::platform::Cpu;

#[derive(Clone, Copy)]
pub struct Runtime {
    pub plain: &'static [u8],
    /// It is empty if jkiln was built with `JKILN_WITHOUT_JIT`.
    pub with_compiler: &'static [u8],
}

#[derive(Debug, thiserror::Error)]
#[error(
    "cannot build for linux-{}\n  cause: this jkiln has no runtime for it\n  \
     fix: use a release archive, or run `rustup target add {}` and `{}`, and install jkiln again",
    .0.java_name(), .0.triple(), image::Linker::of(*.0).installation
)]
pub struct Missing(Cpu);

macro_rules! embedded {
    ($cpu:literal) => {
        Runtime {
            plain: include_bytes!(concat!(env!("OUT_DIR"), "/runtime-", $cpu, ".a")),
            with_compiler: include_bytes!(concat!(env!("OUT_DIR"), "/jit-runtime-", $cpu, ".a")),
        }
    };
}

/// In the order of [`Cpu::ALL`].
static EMBEDDED: [Runtime; Cpu::ALL.len()] = [embedded!("x86_64"), embedded!("aarch64")];

impl Runtime {
    pub fn of(cpu: Cpu) -> Result<Runtime, Missing> {
        Some(EMBEDDED[cpu as usize]).filter(|runtime| !runtime.plain.is_empty()).ok_or(Missing(cpu))
    }

    /// The one that defines the most symbols.
    pub fn widest(self) -> &'static [u8] {
        if self.with_compiler.is_empty() { self.plain } else { self.with_compiler }
    }
}
