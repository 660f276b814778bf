//! Calls whose code follows from the fields of a constant argument.

use super::{ProxyCode, Recipe};
use crate::World;
use ir::{Constant, Constants, Graph, Op, Value};
use model::{Classes, Flags};

impl World<'_> {
    pub(crate) fn lowered(&self, graph: &Graph, call: Value, constants: &dyn Constants) -> Option<Graph> {
        let node = &graph.nodes[call];
        let Op::Call(callee) = node.op else { return None };
        if self.classes.method(graph.method).flags.contains(Flags::SYNTHETIC)
            && let Some(Recipe::Proxy(ProxyCode::Handler { handler: Some(_), method })) =
                self.recipe_of(graph.method)
            && let Some(specialized) = self.specialized_for_proxy(graph, call, method)
        {
            return Some(specialized);
        }
        let receiver @ Constant::Object(_) = graph.constant(*node.args.first()?)? else { return None };
        match self.recipe_of(callee)? {
            Recipe::MethodHandleCall { .. } => self.lowered_handle(callee, receiver, constants),
            _ => None,
        }
    }
}
