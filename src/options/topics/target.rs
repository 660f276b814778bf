use abi::platform::{Cpu, CpuLevel, Linkage, Platform};

use crate::options::spec::{Topic, flag, unneeded, value};
use crate::options::{Error, Value};

#[derive(Default)]
pub struct Target {
    cpu: Option<Cpu>,
    /// What it means depends on the processor, which may be named later.
    march: Option<Value>,
    is_static: bool,
    /// The option that asks for it.
    musl: Option<Value>,
}

pub const TOPIC: Topic = Topic {
    title: "Target",
    is_for_jars: false,
    specs: &[
        value(
            "--target=linux-amd64|linux-aarch64",
            "The system and processor to build for. The default is this machine's",
            |options, value| {
                let names = [
                    ("linux-amd64", Cpu::X86_64),
                    ("linux-x86_64", Cpu::X86_64),
                    ("linux-aarch64", Cpu::Aarch64),
                    ("linux-arm64", Cpu::Aarch64),
                ];
                value.choice(&names).map(|cpu| options.target.cpu = Some(cpu))
            },
        ),
        value(
            "-march=MACHINE",
            "The oldest processor to run on: `compatibility`, `native` or a level. The default is `x86-64-v3` or \
             `armv8.1-a`",
            |options, value| {
                options.target.march = Some(value.clone());
                Ok(())
            },
        )
        .also_for_jars(),
        flag("--static", "Link the C library too, so that the executable runs in an empty root", |options| {
            options.target.is_static = true
        })
        .also_for_jars(),
        value(
            "--libc=glibc|musl",
            "The C library is always glibc. `musl` needs `--static`, whose executable runs on musl systems too",
            |options, value| {
                let is_musl = value.choice(&[("glibc", false), ("musl", true)])?;
                options.target.musl = is_musl.then(|| value.clone());
                Ok(())
            },
        )
        .also_for_jars(),
        unneeded(
            "--static-nolibc, -H:±StaticExecutableWithDynamicLibC",
            "By default, all but the C library is linked statically",
        ),
    ],
};

impl Target {
    pub fn platform(&self) -> Result<Platform, Error> {
        if let Some(musl) = self.musl.as_ref().filter(|_| !self.is_static) {
            return Err(musl.refusal(
                "jkiln does not link with musl",
                "add --static, whose executable runs on musl systems too",
            ));
        }
        let cpu = self.cpu.unwrap_or(Cpu::HOST);
        Ok(Platform {
            level: self.march.as_ref().map_or(Ok(cpu.default_level()), |march| level(march, cpu))?,
            linkage: if self.is_static { Linkage::Static } else { Linkage::Dynamic },
        })
    }

    pub fn remark(&self) -> Option<String> {
        let remark = |musl| format!("{musl}: the executable has glibc inside, and runs on musl systems too");
        self.musl.as_ref().map(remark)
    }
}

fn level(march: &Value, cpu: Cpu) -> Result<CpuLevel, Error> {
    let levels = cpu.levels();
    let mut names = vec![("compatibility", levels[0])];
    match levels.iter().rfind(|level| level.is_supported()) {
        Some(&level) => names.push(("native", level)),
        None if march.text()? == "native" => {
            let cause = "this machine has another kind of processor than the target";
            return Err(march.refusal(cause, format!("name a level, such as {}", cpu.default_level().name())));
        }
        None => {}
    }
    names.extend(levels.iter().map(|&level| (level.name(), level)));
    // GraalVM's other names. The code generator has no use for what the newer ones add.
    names.extend(match cpu {
        Cpu::X86_64 => &[
            ("x86-64-v1", CpuLevel::X86V1),
            ("x86-64-v4", CpuLevel::X86V3),
            ("haswell", CpuLevel::X86V3),
            ("skylake", CpuLevel::X86V3),
            ("skylake-avx512", CpuLevel::X86V3),
        ][..],
        Cpu::Aarch64 => &[("armv8-a+lse", CpuLevel::Armv8_1)],
    });
    march.choice(&names)
}
