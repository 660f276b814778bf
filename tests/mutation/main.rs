//! Damaged classes never crash the builder: it names each one, or builds code that throws in its place.
//!
//! One build takes many mutants of one class. `MUTATION_SEED` chooses other ones.

#[path = "../harness/mod.rs"]
mod harness;

use std::ops::Range;
use std::{env, fs};

const ORIGINAL: &str = "Mutant0000";
const MUTANTS: Range<usize> = 1..1000;

fn name_of(mutant: usize) -> String {
    format!("Mutant{mutant:04}")
}

/// The names have the same length, so the rest of the class file stays valid.
fn renamed(original: &[u8], name: &str) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for start in (0..original.len()).filter(|&start| original[start..].starts_with(ORIGINAL.as_bytes())) {
        bytes[start..][..name.len()].copy_from_slice(name.as_bytes());
    }
    bytes
}

fn mutate(bytes: &mut [u8], random: &mut fastrand::Rng) {
    for _ in 0..random.usize(1..=2) {
        let byte = &mut bytes[random.usize(..bytes.len())];
        // Nearby and small values are more often valid, and so get further.
        *byte = match random.u8(..4) {
            0 => random.u8(..),
            1 => random.u8(..32),
            2 => byte.wrapping_add_signed(random.i8(-3..=3)),
            _ => *byte ^ 1 << random.u8(..8),
        };
    }
}

#[test]
fn mutated_classes_are_reported_or_built() {
    let seed = env::var("MUTATION_SEED").map_or(1, |seed| seed.parse().unwrap());
    let folder = harness::fresh_folder(&format!("mutation/{seed}"));
    // Each call has a method of its own, or one that is sure to throw would make the rest unreachable.
    let call = |mutant| format!("static void start{mutant}() {{ {}.start(); }}\n", name_of(mutant));
    let case = |mutant| format!("case {mutant} -> start{mutant}();\n");
    let main = format!(
        "class Main {{ {} public static void main(String[] arguments) {{ switch (arguments.length) {{ {} }} }} }}",
        MUTANTS.map(call).collect::<String>(),
        MUTANTS.map(case).collect::<String>(),
    );
    fs::write(folder.join("Main.java"), main).unwrap();
    fs::write(folder.join("Mutant0000.java"), include_str!("Mutant0000.java")).unwrap();
    let compile = |source| harness::succeed(harness::tool("javac").current_dir(&folder).arg(source));
    compile("Mutant0000.java");

    let file_of = |name: &str| folder.join(name).with_extension("class");
    let original = fs::read(file_of(ORIGINAL)).unwrap();
    let write_mutants = |change: &mut dyn FnMut(&mut [u8])| {
        for name in MUTANTS.map(name_of) {
            let mut bytes = renamed(&original, &name);
            change(&mut bytes);
            fs::write(file_of(&name), bytes).unwrap();
        }
    };
    write_mutants(&mut |_| {});
    compile("Main.java");
    let mut random = fastrand::Rng::with_seed(seed);
    write_mutants(&mut |bytes| mutate(bytes, &mut random));

    let build = || {
        let mut jkiln = harness::jkiln();
        jkiln.current_dir(&folder).arg("Main");
        jkiln
    };
    let refusal = harness::run(build().arg("-O0"));
    assert_eq!(refusal.status.code(), Some(1), "{}", refusal.stderr);
    let damaged: Vec<_> = MUTANTS
        .map(name_of)
        .filter(|name| refusal.stderr.contains(&format!("error: {name}.class")))
        .collect();
    assert!((1..MUTANTS.len() * 3 / 4).contains(&damaged.len()), "{}", refusal.stderr);
    for name in damaged {
        fs::remove_file(file_of(&name)).unwrap();
    }
    let refusal = harness::run(build().arg("-H:+ReturnAfterAnalysis"));
    assert!(
        refusal.status.code() == Some(1) && refusal.stderr.contains(" is ill-typed"),
        "{}",
        refusal.stderr
    );
    harness::succeed(build().arg("--allow-ill-typed-classes"));
    assert!(harness::succeed(&mut std::process::Command::new(folder.join("main"))).stdout.is_empty());
}
