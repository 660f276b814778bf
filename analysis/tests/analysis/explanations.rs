//! Properties of the modes that explain and verify the analysis, on random programs.

use crate::generate::program;
use crate::interpret::run;
use analysis::{Explainer, Limits, Mode, Step};
use model::MethodId;

fn limits(seed: u64) -> Limits {
    Limits { saturation: [1, 2, 20][seed as usize % 3], ..Limits::default() }
}

/// A failed test would show as one more call of a native method.
#[test]
fn verifying_programs_behave_as_the_originals() {
    for seed in 0..200 {
        let (mut world, main) = program(seed);
        let results = world.analyze_in(Mode::Verify, main, &limits(seed));
        for argument in 0..3 {
            let expected = run(&world, None, main, argument);
            assert_eq!(run(&world, Some(&results), main, argument), expected, "seed {seed}");
        }
    }
}

#[test]
fn chains_are_connected_and_no_call_offers_a_shorter_one() {
    let mut longest = 0;
    for seed in 0..200 {
        let (mut world, main) = program(seed);
        let results = world.analyze_in(Mode::Explain, main, &limits(seed));
        let explainer = Explainer::new(&results, &*world);
        let chain = |method| explainer.method(method).unwrap();
        for &method in results.methods() {
            assert_eq!(end_of(&chain(method), main), method, "seed {seed}");
            longest = longest.max(chain(method).len());
            // A chain that ends in an inlined copy of the method says nothing about this copy's calls.
            if matches!(chain(method).last(), Some(Step::Call { is_inlined: true, .. })) {
                continue;
            }
            for site in results.insight().unwrap().call_sites(method) {
                let most = chain(method).len() + site.frames.len();
                assert!(site.callees.iter().all(|callee| chain(callee.method).len() <= most), "seed {seed}");
            }
        }
    }
    assert!(longest >= 4, "the programs are too shallow to show anything");
}

/// Follows a chain, each of whose steps must lie in the method that the one before has entered.
fn end_of(chain: &[Step], main: MethodId) -> MethodId {
    assert!(matches!(chain[0], Step::EntryPoint(entry) if entry == main));
    chain[1..].iter().fold(main, |current, step| match *step {
        Step::Call { callee, at, .. }
        | Step::Dispatch { callee, at, .. }
        | Step::Helper { method: callee, at, .. } => {
            assert_eq!(at.method, current, "{chain:?}");
            callee
        }
        _ => panic!("generated programs have no {step:?}"),
    })
}
