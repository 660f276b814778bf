//! Embeds what an installed jkiln needs besides a JDK and `cc`: the runtime's archive, the Java support and the API.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const JAVA_SUPPORT: &str = "jdk/java";
const JAVA_API: &str = "api";
const RUNTIME_INPUTS: [&str; 5] =
    ["runtime/src", "runtime/Cargo.toml", "abi/src", "abi/Cargo.toml", "Cargo.lock"];
/// All that decides the machine code for a given input to Cranelift.
const GENERATOR_SOURCES: [&str; 2] = ["codegen/src", "abi/src"];
/// What the run-time compiler is made of, besides the runtime.
const COMPILER_INPUTS: [&str; 6] = ["jit", "deopt/src", "optimize/src", "codegen/src", "ir/src", "model/src"];
/// Leaves out the run-time compiler, whose archive takes minutes to build.
const WITHOUT_JIT: &str = "JKILN_WITHOUT_JIT";

fn main() -> io::Result<()> {
    let (root, out) = (path_in("CARGO_MANIFEST_DIR"), path_in("OUT_DIR"));
    for input in RUNTIME_INPUTS.into_iter().chain([JAVA_SUPPORT, JAVA_API]).chain(GENERATOR_SOURCES) {
        println!("cargo::rerun-if-changed={input}");
    }
    println!("cargo::rustc-env=CODE_GENERATOR_HASH={:x}", generator_hash(&root)?);
    build_archive("runtime", &root, &out)?;
    println!("cargo::rerun-if-env-changed={WITHOUT_JIT}");
    if env::var_os(WITHOUT_JIT).is_some() {
        fs::write(out.join("libjit_runtime.a"), [])?;
    } else {
        COMPILER_INPUTS.iter().for_each(|input| println!("cargo::rerun-if-changed={input}"));
        build_archive("jit-runtime", &root, &out)?;
    }
    fs::write(out.join("java_api.rs"), source_table(&root.join(JAVA_API))?)?;
    fs::write(out.join("java_support.rs"), source_table(&root.join(JAVA_SUPPORT))?)
}

fn path_in(variable: &str) -> PathBuf {
    env::var_os(variable).unwrap_or_else(|| panic!("Cargo sets {variable}")).into()
}

/// The runtime is always optimized, so all of the builder's profiles share one build of it.
fn build_archive(package: &str, root: &Path, out: &Path) -> io::Result<()> {
    // OUT_DIR is TARGET/PROFILE/build/PACKAGE/out.
    let target = out.ancestors().nth(4).unwrap_or(out).join("runtime-archive");
    // The unwinder and the collector walk through the runtime's frames.
    let flags = ["-Cforce-frame-pointers=yes".to_owned(), format!("--remap-path-prefix={}=", root.display())];
    let status = Command::new(path_in("CARGO"))
        .args(["rustc", "--locked", "--package", package, "--crate-type=staticlib", "--profile=runtime"])
        .arg("--target-dir")
        .arg(&target)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .env_remove("CARGO_BUILD_TARGET")
        .env("CARGO_BUILD_BUILD_DIR", &target)
        .status()?;
    if !status.success() {
        return Err(io::Error::other("the runtime does not build"));
    }
    let name = format!("lib{}.a", package.replace('-', "_"));
    fs::copy(target.join("runtime").join(&name), out.join(name)).map(drop)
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
