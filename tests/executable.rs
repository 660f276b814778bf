//! What an executable needs from its machine.

mod harness;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use harness::JDK;

fn build(name: &str, arguments: &[PathBuf]) -> PathBuf {
    let executable = harness::fresh_folder(&format!("executable/{name}")).join(name);
    harness::succeed(harness::jkiln().args(arguments).arg("-o").arg(&executable));
    executable
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[test]
fn hello_world_needs_neither_the_jdk_nor_an_environment() {
    let classes = harness::fresh_folder("executable/classes");
    harness::succeed(
        harness::tool("javac").arg("-d").arg(&classes).arg(in_repository("examples/Hello.java")),
    );
    let hello = build("hello", &["-cp".into(), classes.clone(), "Hello".into()]);
    fs::remove_dir_all(classes).unwrap();
    assert_eq!(harness::succeed(Command::new(&hello).env_clear()).stdout, b"Hello, world!\n");
    let contents = String::from_utf8_lossy(&fs::read(&hello).unwrap()).into_owned();
    for trace in [JDK.home.to_str().unwrap(), "libjvm", "libjava"] {
        assert!(!contents.contains(trace), "the executable mentions {trace}");
    }
}

#[test]
fn a_full_heap_stays_near_its_limit_in_resident_memory() {
    const LIMIT_MIB: u64 = 256;
    let source = harness::fresh_folder("executable/peak-source").join("Peak.java");
    let peak = r#"void main() throws Exception {
        Main.main(new String[0]);
        for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
            if (line.startsWith("VmHWM:")) System.err.print(line.split("\\s+")[1]);
        }
    }"#;
    fs::write(&source, peak).unwrap();
    let program = build("peak", &[source, in_repository("tests/programs/heap-pressure/Main.java")]);
    let outcome =
        harness::succeed(Command::new(program).env("JAVA_TOOL_OPTIONS", format!("-Xmx{LIMIT_MIB}m")));
    let peak_mib = outcome.stderr.lines().last().unwrap().parse::<u64>().unwrap() / 1024;
    assert!((LIMIT_MIB * 3 / 4..=LIMIT_MIB * 5 / 4).contains(&peak_mib), "{peak_mib} MiB");
}

#[test]
fn metadata_is_read_only_and_objects_are_not() {
    let source = harness::fresh_folder("executable/pages-source").join("Pages.java");
    let program = r#"void main() throws Exception {
        synchronized ("a literal") { System.identityHashCode(String.class); }
        System.gc();
        System.out.write(new FileInputStream("/proc/self/maps").readAllBytes());
    }"#;
    fs::write(&source, program).unwrap();
    let executable = build("pages", &[source]);
    let maps = String::from_utf8(harness::succeed(&mut Command::new(&executable)).stdout).unwrap();
    let (file, number) = (fs::read(&executable).unwrap(), |hex| usize::from_str_radix(hex, 16).unwrap());
    let image = maps.lines().filter(|line| line.ends_with("/pages")).filter_map(|line| {
        let words: Vec<_> = line.split([' ', '-']).collect();
        let [start, end, offset] = [words[0], words[1], line.split(' ').nth(2)?].map(number);
        let bytes = (start < abi::memory::IMAGE_LIMIT as usize).then(|| &file[offset..][..end - start])?;
        let has = |text| String::from_utf8_lossy(bytes).contains(text);
        // A source file's name is in a hub, and nowhere else.
        Some((line.split(' ').nth(1)?, has("a literal"), has("Pages.java")))
    });
    assert_eq!(Vec::from_iter(image), [("rw-p", true, false), ("r--p", false, true)], "{maps}");
}

/// Each of these is one call away from a part of the JDK that would double its size or more.
#[test]
fn everyday_programs_stay_small() {
    let programs = [
        ("Greet", if cfg!(target_arch = "x86_64") { 350_000 } else { 600_000 }, r#"IO.println("Hello");"#),
        ("Format", 1_100_000, r#"System.out.printf("%5.2f%n", 1.5);"#),
        ("Read", 1_100_000, r#"IO.println(Files.readString(Path.of("a")).toLowerCase().split(",")[0]);"#),
        ("Address", 2_600_000, r#"IO.println(new URI("a://b/c").getPath());"#),
    ];
    for (name, limit, code) in programs {
        let source = harness::fresh_folder(&format!("executable/{name}-source")).join(format!("{name}.java"));
        fs::write(&source, format!("void main() throws Exception {{ {code} }}")).unwrap();
        let size = fs::metadata(build(name, &[source])).unwrap().len();
        assert!(size <= limit, "{name} has {size} bytes");
    }
}
