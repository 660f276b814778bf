//! What methods, with all that they call, have changed when they return.

use super::Writes;
use crate::context::World;
use crate::edit::tried_node;
use crate::passes::boxes::boxed_field;
use crate::passes::inlining::Targets;
use cranelift_entity::EntitySet;
use ir::{Access, Exit, Graph, Op, Order, Place};
use model::MethodId;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// A method whose calls go deeper, or that writes more places, may change anything.
const MAX_DEPTH: usize = 5;
const MAX_PLACES: usize = 12;

/// What one method's own nodes change, on the ways to a return.
pub(crate) struct OwnWrites {
    writes: Writes,
    /// Without itself.
    callees: Vec<MethodId>,
}

/// Of the methods that change few places, and do not synchronize.
#[derive(Default)]
pub(crate) struct Effects(FxHashMap<MethodId, Writes>);

/// The methods that the node may call, if it is a call that has few.
pub(super) fn of(op: &Op, world: World) -> Option<SmallVec<[MethodId; 1]>> {
    match op {
        &Op::Call(method) if boxed_field(op, world.classes).is_none() => Some([method].into()),
        Op::CallVirtual { method, receivers } => {
            Some(Targets::few(world, *method, receivers.as_deref())?.methods().collect())
        }
        _ => None,
    }
}

fn is_narrow(writes: &Writes) -> bool {
    !writes.all && !writes.all_mutable && writes.places.len() <= MAX_PLACES
}

impl OwnWrites {
    /// The graph must be compact. `None` if it may change anything.
    pub fn of(graph: &Graph, world: World) -> Option<OwnWrites> {
        let mut own = OwnWrites { writes: Writes::default(), callees: Vec::new() };
        let mut returning = EntitySet::new();
        for (block, data) in graph.blocks.iter().rev() {
            let leads_on = |edge: &ir::Edge| edge.target <= block || returning.contains(edge.target);
            if !matches!(data.exit, Exit::Return(_) | Exit::Deoptimize(_))
                && !data.exit.edges().iter().any(leads_on)
            {
                continue;
            }
            returning.insert(block);
            for &value in &data.body {
                let node = &graph.nodes[value];
                let is_new = || {
                    matches!(graph.nodes[node.args[0]].op, Op::New(_) | Op::NewArray(_) | Op::NewArrayLike)
                };
                match (&node.op, of(&node.op, world).filter(|_| tried_node(data) != Some(value))) {
                    (_, Some(callees)) => {
                        own.callees.extend(callees.into_iter().filter(|&it| it != graph.method))
                    }
                    (Op::Memory(Place::Field(_) | Place::Element(_), Access::Store(Order::Plain)), _)
                        if is_new() => {}
                    (op, None) => own.writes.add(op, world.classes),
                }
                if !is_narrow(&own.writes) {
                    return None;
                }
            }
        }
        Some(own)
    }
}

impl Effects {
    pub fn new(methods: &[(MethodId, &OwnWrites)]) -> Effects {
        let (mut effects, mut pending) = (Effects::default(), methods.to_vec());
        for _ in 0..MAX_DEPTH {
            let sum = |own: &OwnWrites| {
                let mut writes = own.writes.clone();
                own.callees
                    .iter()
                    .try_for_each(|&callee| effects.get(callee).map(|it| writes.add_all(it)))?;
                Some(writes)
            };
            let mut found = Vec::new();
            pending.retain(|&(method, own)| sum(own).map(|writes| found.push((method, writes))).is_none());
            effects.0.extend(found.into_iter().filter(|(_, writes)| is_narrow(writes)));
        }
        effects
    }

    pub(super) fn get(&self, method: MethodId) -> Option<&Writes> {
        self.0.get(&method)
    }
}
