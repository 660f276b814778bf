//! What passes may ask about the program around a graph.

use crate::passes::effects::Effects;
use ir::{Constants, Graph, Program};
use model::{ClassId, Classes, MethodId};
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub program: &'a dyn Program,
    pub constants: &'a dyn Constants,
}

/// The results of the whole-program analysis.
pub trait Facts: Sync {
    /// Those that have a graph.
    fn methods(&self) -> &[MethodId];

    /// The method's strengthened graph. `None` if it is never called, so that a call of it is unreachable.
    fn graph(&self, method: MethodId) -> Option<Arc<Graph>>;

    /// With the class itself, and in a reproducible order.
    fn instantiated_subtypes(&self, class: ClassId) -> &[ClassId];
}

/// A context, with the analysis's results once there are any.
#[derive(Clone, Copy)]
pub(crate) struct World<'a> {
    pub classes: &'a dyn Classes,
    pub program: &'a dyn Program,
    pub constants: &'a dyn Constants,
    pub facts: Option<&'a dyn Facts>,
    pub effects: Option<&'a Effects>,
    /// The method that is being optimized is worth larger code for fewer branches.
    pub is_hot: bool,
}

impl<'a> World<'a> {
    pub fn new(Context { program, constants }: Context<'a>, facts: Option<&'a dyn Facts>) -> World<'a> {
        World { classes: program.classes(), program, constants, facts, effects: None, is_hot: false }
    }

    /// The classes that an instance of `class` may have, if the analysis has found any.
    pub fn instances_of(&self, class: ClassId) -> Option<&'a [ClassId]> {
        self.facts.map(|facts| facts.instantiated_subtypes(class)).filter(|classes| !classes.is_empty())
    }
}
