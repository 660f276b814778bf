//! File tests of each pass, and random programs that must run the same before and after optimization.

mod array_loops;
mod files;
mod generator;
mod interpreter;
mod random;

use ir::{Graph, Program, Sample};
use model::{ClassId, Classes, Flags, MethodId, OrderedMap};
use optimize::{Context, Facts};
use std::sync::Arc;

fn context(sample: &Sample) -> Context<'_> {
    Context { program: sample, constants: sample }
}

/// Counts every concrete class as instantiated, and every method that has a graph as called.
struct Everything<'a> {
    sample: &'a Sample,
    methods: Vec<MethodId>,
    subtypes: OrderedMap<ClassId, Vec<ClassId>>,
}

impl<'a> Everything<'a> {
    fn new(sample: &'a Sample) -> Everything<'a> {
        let concrete =
            || sample.all_classes().filter(|&class| !sample.class(class).flags.contains(Flags::ABSTRACT));
        let subtypes = |class| (class, concrete().filter(|&below| sample.is_subtype(below, class)).collect());
        let methods = sample.graphs().map(|graph| graph.method).collect();
        Everything { sample, methods, subtypes: sample.all_classes().map(subtypes).collect() }
    }
}

impl Facts for Everything<'_> {
    fn methods(&self) -> &[MethodId] {
        &self.methods
    }

    fn graph(&self, method: MethodId) -> Option<Arc<Graph>> {
        self.methods.contains(&method).then(|| self.sample.graph(method))
    }

    fn instantiated_subtypes(&self, class: ClassId) -> &[ClassId] {
        self.subtypes.get(&class).map_or(&[], Vec::as_slice)
    }
}
