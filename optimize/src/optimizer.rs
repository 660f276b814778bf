//! The list of passes.

use crate::context::{Context, Facts, World};
use crate::edit::prune_states;
use crate::passes::polls;
use crate::simplify;
use ir::Graph;
use model::MethodId;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    None,
    Full,
}

pub struct Optimizer<'a> {
    world: World<'a>,
    facts: &'a dyn Facts,
    level: Level,
}

impl<'a> Optimizer<'a> {
    pub fn new(context: Context<'a>, facts: &'a dyn Facts, level: Level) -> Optimizer<'a> {
        Optimizer { world: World::new(context, Some(facts)), facts, level }
    }

    /// The method's graph, ready for code generation. `None` if it is never called.
    pub fn optimize(&self, method: MethodId) -> Option<Graph> {
        let mut graph = Arc::unwrap_or_clone(self.facts.graph(method)?);
        if self.level == Level::Full {
            prune_states(&mut graph);
            simplify::run(&mut graph, self.world);
        }
        polls::run(&mut graph, self.world);
        Some(graph)
    }
}
