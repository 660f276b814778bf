//! What an executable is built for.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Platform {
    pub level: CpuLevel,
    pub linkage: Linkage,
}

impl Platform {
    pub const HOST: Platform = Platform { level: Cpu::HOST.default_level(), linkage: Linkage::Dynamic };

    pub const fn cpu(self) -> Cpu {
        self.level.cpu()
    }
}

/// How an executable gets the C library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
pub enum Linkage {
    Dynamic,
    Static,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cpu {
    X86_64,
    Aarch64,
}

impl Cpu {
    pub const ALL: [Cpu; 2] = [Cpu::X86_64, Cpu::Aarch64];
    /// The one that this code runs on.
    pub const HOST: Cpu = if cfg!(target_arch = "aarch64") { Cpu::Aarch64 } else { Cpu::X86_64 };

    /// As toolchains spell it.
    pub const fn name(self) -> &'static str {
        match self {
            Cpu::X86_64 => "x86_64",
            Cpu::Aarch64 => "aarch64",
        }
    }

    /// The value of `os.arch`.
    pub const fn java_name(self) -> &'static str {
        match self {
            Cpu::X86_64 => "amd64",
            Cpu::Aarch64 => "aarch64",
        }
    }

    pub fn triple(self) -> String {
        format!("{}-unknown-linux-gnu", self.name())
    }

    /// A multiple of every page size that Linux may have on it.
    pub const fn largest_page(self) -> u64 {
        match self {
            Cpu::X86_64 => 4 << 10,
            Cpu::Aarch64 => 64 << 10,
        }
    }

    pub const fn default_level(self) -> CpuLevel {
        match self {
            Cpu::X86_64 => CpuLevel::X86V3,
            Cpu::Aarch64 => CpuLevel::Armv8_1,
        }
    }

    /// The oldest first.
    pub const fn levels(self) -> &'static [CpuLevel] {
        match self {
            Cpu::X86_64 => &[CpuLevel::X86V1, CpuLevel::X86V2, CpuLevel::X86V3],
            Cpu::Aarch64 => &[CpuLevel::Armv8, CpuLevel::Armv8_1],
        }
    }
}

/// The instructions that generated code may use. The runtime itself needs only the oldest level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
pub enum CpuLevel {
    X86V1,
    X86V2,
    X86V3,
    Armv8,
    Armv8_1,
}

impl CpuLevel {
    pub const fn cpu(self) -> Cpu {
        match self {
            CpuLevel::X86V1 | CpuLevel::X86V2 | CpuLevel::X86V3 => Cpu::X86_64,
            CpuLevel::Armv8 | CpuLevel::Armv8_1 => Cpu::Aarch64,
        }
    }

    /// As `-march` spells it.
    pub const fn name(self) -> &'static str {
        match self {
            CpuLevel::X86V1 => "x86-64",
            CpuLevel::X86V2 => "x86-64-v2",
            CpuLevel::X86V3 => "x86-64-v3",
            CpuLevel::Armv8 => "armv8-a",
            CpuLevel::Armv8_1 => "armv8.1-a",
        }
    }

    /// Whether the processor that runs this has these instructions.
    #[cfg(target_arch = "x86_64")]
    pub fn is_supported(self) -> bool {
        use std::arch::x86_64::{__cpuid, __cpuid_count};
        const SSE3_SSSE3_CX16_SSE4_POPCNT: u32 = 1 | 1 << 9 | 1 << 13 | 3 << 19 | 1 << 23;
        const FMA_MOVBE_OSXSAVE_AVX: u32 = 1 << 12 | 1 << 22 | 1 << 27 | 1 << 28;
        const BMI1_AVX2_BMI2: u32 = 1 << 3 | 1 << 5 | 1 << 8;
        let has = |bits: u32, wanted: u32| bits & wanted == wanted;
        match self {
            CpuLevel::X86V1 => true,
            CpuLevel::X86V2 => has(__cpuid(1).ecx, SSE3_SSSE3_CX16_SSE4_POPCNT),
            // Two leaves suffice, as no processor has these without the rest; each is slow in a virtual machine.
            CpuLevel::X86V3 => {
                has(__cpuid(1).ecx, SSE3_SSSE3_CX16_SSE4_POPCNT | FMA_MOVBE_OSXSAVE_AVX)
                    && has(__cpuid_count(7, 0).ebx, BMI1_AVX2_BMI2)
            }
            _ => false,
        }
    }

    /// Whether the processor that runs this has these instructions.
    #[cfg(target_arch = "aarch64")]
    pub fn is_supported(self) -> bool {
        self == CpuLevel::Armv8 || self == CpuLevel::Armv8_1 && std::arch::is_aarch64_feature_detected!("lse")
    }
}
