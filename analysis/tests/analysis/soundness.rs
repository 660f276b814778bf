//! Properties of the analysis on random programs.

use crate::generate::program;
use crate::interpret::run;
use analysis::Limits;
use optimize::Facts;

#[test]
fn strengthened_programs_behave_as_the_originals() {
    let mut events = 0;
    for seed in 0..600 {
        let (mut world, main) = program(seed);
        let limits = Limits { saturation: [1, 2, 20][seed as usize % 3], ..Limits::default() };
        let results = world.analyze_with(main, &limits);
        for argument in 0..3 {
            let expected = run(&world, None, main, argument);
            assert_eq!(run(&world, Some(&results), main, argument), expected, "seed {seed}");
            events += expected.0.len();
        }
    }
    assert!(events > 10_000, "the programs did too little to show anything: {events} events");
}

#[test]
fn results_do_not_depend_on_the_number_of_threads() {
    let pools = [1, 4].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    for seed in 0..20 {
        let [alone, together] = pools.each_ref().map(|pool| {
            let (mut world, main) = program(seed);
            let results = pool.install(|| world.analyze(main));
            let graphs: Vec<_> = results.methods().iter().map(|&method| results.graph(method)).collect();
            (graphs, results.classes().to_vec(), results.instantiated().to_vec())
        });
        assert!(alone == together, "seed {seed}");
    }
}
