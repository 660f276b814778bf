//! Embeds what an installed jkiln needs besides a JDK and `cc`: the runtime's archive, the Java support and the API.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io, thread};

const JAVA_SUPPORT: &str = "jdk/java";
const JAVA_API: &str = "api";
const RUNTIME_INPUTS: [&str; 5] =
    ["runtime/src", "runtime/Cargo.toml", "abi/src", "abi/Cargo.toml", "Cargo.lock"];
/// All that decides the machine code for a given input to Cranelift.
const GENERATOR_SOURCES: [&str; 2] = ["codegen/src", "abi/src"];
/// What the run-time compiler is made of, besides the runtime.
const COMPILER_INPUTS: [&str; 7] =
    ["jit", "deopt/src", "optimize/src", "codegen/src", "ir/src", "model/src", "profile/src"];
/// Leaves out the run-time compiler, whose archive takes minutes to build.
const WITHOUT_JIT: &str = "JKILN_WITHOUT_JIT";
/// The processors to embed the runtime for, or `host`, with commas. By default, all whose Rust library and C
/// compiler are installed.
const TARGETS: &str = "JKILN_TARGETS";
/// As Rust names each, and as Java does.
const CPUS: [(&str, &str); 2] = [("x86_64", "amd64"), ("aarch64", "aarch64")];

fn main() -> io::Result<()> {
    let (root, out) = (path_in("CARGO_MANIFEST_DIR"), path_in("OUT_DIR"));
    for input in RUNTIME_INPUTS.into_iter().chain([JAVA_SUPPORT, JAVA_API]).chain(GENERATOR_SOURCES) {
        println!("cargo::rerun-if-changed={input}");
    }
    println!("cargo::rustc-env=CODE_GENERATOR_HASH={:x}", generator_hash(&root)?);
    println!("cargo::rerun-if-env-changed={WITHOUT_JIT}");
    let has_jit = env::var_os(WITHOUT_JIT).is_none();
    if has_jit {
        COMPILER_INPUTS.iter().for_each(|input| println!("cargo::rerun-if-changed={input}"));
    }
    let chosen = chosen_cpus()?;
    // For the tests, which otherwise say that they are skipped.
    println!("cargo::rustc-check-cfg=cfg(has_both_targets)");
    if CPUS.iter().all(|(cpu, _)| chosen.contains(cpu)) {
        println!("cargo::rustc-cfg=has_both_targets");
    }
    let embed = |cpu| {
        [("runtime", true), ("jit-runtime", has_jit)].into_iter().try_for_each(|(package, is_wanted)| {
            let archive = out.join(format!("{package}-{cpu}.a"));
            if is_wanted && chosen.contains(&cpu) {
                fs::copy(build_archive(package, cpu, &root, &out)?, archive).map(drop)
            } else {
                fs::write(archive, [])
            }
        })
    };
    // Side by side, since each spends much of its time on one core.
    thread::scope(|scope| {
        let builds = CPUS.map(|(cpu, _)| scope.spawn(move || embed(cpu)));
        builds.into_iter().try_for_each(|build| build.join().expect("it does not panic"))
    })?;
    fs::write(out.join("java_api.rs"), source_table(&root.join(JAVA_API))?)?;
    fs::write(out.join("java_support.rs"), source_table(&root.join(JAVA_SUPPORT))?)
}

fn path_in(variable: &str) -> PathBuf {
    env::var_os(variable).unwrap_or_else(|| panic!("Cargo sets {variable}")).into()
}

fn triple(cpu: &str) -> String {
    format!("{cpu}-unknown-linux-gnu")
}

fn is_host(cpu: &str) -> bool {
    env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|host| host == cpu)
}

fn chosen_cpus() -> io::Result<Vec<&'static str>> {
    println!("cargo::rerun-if-env-changed={TARGETS}");
    let Ok(list) = env::var(TARGETS) else {
        let sysroot = Command::new(path_in("RUSTC")).arg("--print=sysroot").output()?.stdout;
        let libraries = Path::new(String::from_utf8_lossy(&sysroot).trim_end()).join("lib/rustlib");
        // rustup rewrites this file when it adds a target.
        if libraries.join("components").exists() {
            println!("cargo::rerun-if-changed={}", libraries.join("components").display());
        }
        // The runtime has zlib's C in it.
        let has_compiler =
            |cpu| Command::new(format!("{cpu}-linux-gnu-gcc")).arg("--version").output().is_ok();
        let is_installed = |&cpu: &&'static str| {
            is_host(cpu) || libraries.join(triple(cpu)).join("lib").exists() && has_compiler(cpu)
        };
        return Ok(CPUS.into_iter().map(|(cpu, _)| cpu).filter(is_installed).collect());
    };
    let find = |name: &str| {
        let bare = name.trim().trim_start_matches("linux-");
        let found = CPUS
            .into_iter()
            .find(|&(cpu, java)| [cpu, java].contains(&bare) || bare == "host" && is_host(cpu));
        let unknown =
            || format!("{TARGETS} has {name:?}; the choices are host, linux-amd64 and linux-aarch64");
        found.map(|(cpu, _)| cpu).ok_or_else(|| io::Error::other(unknown()))
    };
    list.split(',').map(find).collect()
}

/// The host's runtime is always optimized, so all of the builder's profiles share one build of it. Outside a
/// release build, the other processor's is made quickly, for tests under an emulator.
fn build_archive(package: &str, cpu: &str, root: &Path, out: &Path) -> io::Result<PathBuf> {
    let is_native = env::var("HOST").is_ok_and(|host| host == triple(cpu));
    let is_release = env::var("PROFILE").is_ok_and(|profile| profile == "release");
    let profile = if is_native || is_release { "runtime" } else { "quick-runtime" };
    // OUT_DIR is TARGET/PROFILE/build/PACKAGE/out.
    let folder = if is_native { "runtime-archive".into() } else { format!("runtime-archive-{cpu}") };
    let target = out.ancestors().nth(4).unwrap_or(out).join(folder);
    // The unwinder and the collector walk through the runtime's frames.
    let flags = ["-Cforce-frame-pointers=yes".to_owned(), format!("--remap-path-prefix={}=", root.display())];
    let status = Command::new(path_in("CARGO"))
        .args(["rustc", "--locked", "--package", package, "--crate-type=staticlib", "--profile", profile])
        .args((!is_native).then(|| format!("--target={}", triple(cpu))))
        .arg("--target-dir")
        .arg(&target)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .env_remove("CARGO_BUILD_TARGET")
        .env("CARGO_BUILD_BUILD_DIR", &target)
        .status()?;
    if !status.success() {
        let hint = format!("it needs `rustup target add {}` and {cpu}-linux-gnu-gcc", triple(cpu));
        return Err(io::Error::other(format!("the runtime for {cpu} does not build; {hint}")));
    }
    let built = if is_native { target } else { target.join(triple(cpu)) };
    Ok(built.join(profile).join(format!("lib{}.a", package.replace('-', "_"))))
}

fn generator_hash(root: &Path) -> io::Result<u64> {
    let mut hasher = DefaultHasher::new();
    fs::read(root.join("Cargo.lock"))?.hash(&mut hasher);
    for folder in GENERATOR_SOURCES.map(|folder| root.join(folder)) {
        for name in sources(&folder, "rs")? {
            fs::read(folder.join(name))?.hash(&mut hasher);
        }
    }
    Ok(hasher.finish())
}

/// A Rust slice of each source's relative name and text.
fn source_table(folder: &Path) -> io::Result<String> {
    let row = |name: &PathBuf| format!("({name:?}, include_str!({:?})),\n", folder.join(name));
    Ok(format!("&[\n{}]", sources(folder, "java")?.iter().map(row).collect::<String>()))
}

/// Their relative names, sorted.
fn sources(folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
    let mut sources = Vec::new();
    let mut pending = vec![PathBuf::new()];
    while let Some(parent) = pending.pop() {
        for child in fs::read_dir(folder.join(&parent))? {
            let name = parent.join(child?.file_name());
            if folder.join(&name).is_dir() {
                pending.push(name);
            } else if name.extension().is_some_and(|actual| actual == extension) {
                sources.push(name);
            }
        }
    }
    sources.sort();
    Ok(sources)
}
