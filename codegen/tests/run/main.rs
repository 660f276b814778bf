//! Compiles hand-built graphs and runs them, on a miniature runtime whose collector moves every object.

#![cfg(all(target_arch = "x86_64", target_os = "linux"))]
#![expect(unsafe_code, reason = "the tests run generated code")]

mod arithmetic;
#[cfg(feature = "all-cpus")]
mod arm;
mod heap;
mod machine;
mod memo;
mod operations;
mod polish;
mod programs;
mod source_maps;
mod vectors;
mod world;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(cases);
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
