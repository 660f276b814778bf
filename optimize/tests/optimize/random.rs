//! Random programs give the same results, effects and stack traces however they are optimized.
//!
//! `PROPTEST_CASES` widens the search.

use crate::generator::{CLASSES, METHODS, OBJECT_CLASSES, generate, method};
use crate::interpreter::{Abrupt, Machine};
use crate::{Everything, context};
use ir::{Constant, Encoded, Graph, Op, Program, Sample};
use model::{Classes, MethodId, OrderedMap};
use optimize::{Level, Optimizer};
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, RngSeed, TestRng};
use std::sync::Arc;

const INPUTS: usize = 10;
const FUEL: usize = 3000;

pub type Graphs = OrderedMap<MethodId, Arc<Graph>>;

fn program(rng: &mut TestRng) -> Sample {
    let mut sample = Sample::parse(CLASSES).unwrap();
    assert!(["[I", "[LA;", "[LB;"].iter().all(|name| sample.find_class(name).is_some()));
    for index in 0..METHODS {
        let graph = generate(&sample, rng, index);
        ir::verify(&graph, &sample).unwrap_or_else(|fault| panic!("{fault}"));
        sample.define(graph);
    }
    sample
}

/// All that running the first method on random arguments shows; `None` if it does not end.
fn observe(sample: &Sample, graphs: &Graphs, mut rng: TestRng, fuel: usize) -> Option<Vec<String>> {
    let mut machine = Machine::new(sample, graphs, fuel);
    let mut allocate = |names: &[&str], may_be_null: bool| {
        let class = sample.find_class(names[rng.random_range(0..names.len())]).unwrap();
        let length = if names[0].starts_with('[') { rng.random_range(0..8) } else { 0 };
        if may_be_null && rng.random_ratio(1, 10) { Constant::Null } else { machine.allocate(class, length) }
    };
    let (this, object) = (allocate(&OBJECT_CLASSES, false), allocate(&OBJECT_CLASSES, true));
    let (numbers, objects) = (allocate(&["[I"], true), allocate(&["[LA;", "[LB;"], true));
    let object = if rng.random_ratio(1, 3) { this } else { object };
    let ints = [0, 1, 2, 3, 4, 5, 6, -1, i32::MAX, i32::MAX - 2, i32::MIN, i32::MIN + 1];
    let [x, y] = [(); 2].map(|()| Constant::Int(ints[rng.random_range(0..ints.len())]));
    let mut roots = vec![this, x, y, object, numbers, objects];
    match machine.call(method(0), &roots) {
        Ok(result) => roots.extend(result),
        Err(Abrupt::Throws(exception)) => roots.push(exception),
        Err(Abrupt::OutOfFuel) => return None,
    }
    let heap = machine.describe(&roots);
    Some(machine.trace.into_iter().chain([heap]).collect())
}

fn assert_equivalent(sample: &Sample, rng: &mut TestRng, transform: impl Fn(MethodId) -> Graph) {
    let before: Graphs = sample.graphs().map(|graph| (graph.method, graph.clone())).collect();
    let after: Graphs = before.keys().map(|&method| (method, Arc::new(transform(method)))).collect();
    let print = |graphs: &Graphs| graphs.values().map(|graph| ir::print(graph, sample)).collect::<String>();
    for graph in after.values() {
        ir::verify(graph, sample).unwrap_or_else(|fault| panic!("{fault}\n{}", ir::print(graph, sample)));
    }
    for _ in 0..INPUTS {
        let input = rng_from(rng.random());
        if let Some(expected) = observe(sample, &before, input.clone(), FUEL) {
            let actual = observe(sample, &after, input, 20 * FUEL);
            assert_eq!(actual, Some(expected), "before:\n{}\nafter:\n{}", print(&before), print(&after));
        }
    }
}

pub fn rng_from(seed: u128) -> TestRng {
    TestRng::from_seed(RngAlgorithm::XorShift, &seed.to_le_bytes())
}

pub fn config() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        max_shrink_iters: 0,
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn inlining_and_simplifying_keep_behaviour(seed: u128) {
        let rng = &mut rng_from(seed);
        let sample = program(rng);
        assert_equivalent(&sample, rng, |method| {
            let mut graph = Graph::clone(&sample.graph(method));
            optimize::simplify(&mut graph, context(&sample));
            let callee = |(call, node): (_, &ir::Node)| match node.op {
                Op::Call(callee) => Some((call, sample.graph(callee))),
                _ => None,
            };
            let calls: Vec<_> = graph.nodes.iter().filter_map(callee).collect();
            optimize::inline(&mut graph, &calls);
            ir::verify(&graph, &sample).unwrap_or_else(|fault| panic!("{fault}"));
            optimize::simplify(&mut graph, context(&sample));
            graph
        });
    }

    #[test]
    fn optimizing_keeps_behaviour(seed: u128) {
        let rng = &mut rng_from(seed);
        let sample = program(rng);
        let facts = Everything::new(&sample);
        let optimizer = Optimizer::new(context(&sample), &facts, Level::Full).verifying();
        assert_equivalent(&sample, rng, |method| optimizer.optimize(method).unwrap());
    }

    #[test]
    fn results_do_not_depend_on_the_order_of_methods(seed: u128) {
        let sample = program(&mut rng_from(seed));
        let facts = Everything::new(&sample);
        let [forwards, backwards] = [(); 2].map(|()| Optimizer::new(context(&sample), &facts, Level::Full));
        let first: Vec<_> = (0..METHODS).map(|index| forwards.optimize(method(index))).collect();
        prop_assert!((0..METHODS).rev().all(|index| backwards.optimize(method(index)) == first[index]));
    }

    #[test]
    fn text_and_encoding_round_trip(seed: u128) {
        let sample = program(&mut rng_from(seed));
        let mut graph = Graph::clone(&sample.graph(method(0)));
        optimize::compact(&mut graph);
        prop_assert_eq!(&Encoded::new(&graph).decode(), &graph);
        prop_assert_eq!(ir::parse(&ir::print(&graph, &sample), &sample), Ok(graph));
    }
}
