//! The locals that HotSpot's interpreter retains: those that hold the same type on every path to a place, whether or
//! not they are read again.

use super::{Flow, Instruction, LocalSet, NodeId};
use cranelift_entity::SecondaryMap;
use ir::Type;
use model::Kind;
use std::collections::BTreeSet;

/// By local. `None` is nothing, or different types on different paths.
#[derive(Clone, Default)]
struct Types(Vec<Option<Type>>);

impl Types {
    /// Returns how many locals the value takes.
    fn store(&mut self, local: usize, ty: Type) -> usize {
        let is_wide = |ty| matches!(ty, Some(Type::I64 | Type::F64));
        let width = 1 + usize::from(is_wide(Some(ty)));
        self.0.resize(self.0.len().max(local + width), None);
        self.0[local + width - 1] = None;
        self.0[local] = Some(ty);
        if local > 0 && is_wide(self.0[local - 1]) {
            self.0[local - 1] = None;
        }
        width
    }

    /// Returns whether any local has lost its type.
    fn meet(&mut self, other: &Types) -> bool {
        let mut has_changed = false;
        for (local, ty) in self.0.iter_mut().enumerate() {
            has_changed |= ty.take_if(|ty| other.0.get(local) != Some(&Some(*ty))).is_some();
        }
        has_changed
    }
}

/// Adds them to each node's set. `parameters` starts with any receiver.
pub fn add_retained_locals(flow: &Flow, parameters: &[Kind], sets: &mut SecondaryMap<NodeId, LocalSet>) {
    let mut first = Types::default();
    parameters.iter().fold(0, |local, &kind| local + first.store(local, kind.into()));
    let mut on_entry = SecondaryMap::new();
    on_entry[Flow::ENTRY] = Some(first);
    let mut pending = BTreeSet::from([Flow::ENTRY]);
    while let Some(id) = pending.pop_first() {
        let (node, mut types) = (&flow.nodes[id], on_entry[id].clone().unwrap_or_default());
        let mut arrive = |target: NodeId, types: &Types| {
            let is_new = on_entry[target].is_none();
            if on_entry[target].get_or_insert_with(|| types.clone()).meet(types) || is_new {
                pending.insert(target);
            }
        };
        for (_, instruction) in flow.code(node) {
            match (instruction, node.landing) {
                (&Instruction::Store(ty, local), _) => _ = types.store(local.into(), ty),
                (_, Some(landing)) if instruction.may_throw() => arrive(landing, &types),
                _ => {}
            }
        }
        node.successors.iter().for_each(|&successor| arrive(successor, &types));
    }
    for (id, types) in on_entry.iter() {
        let locals = (0..=u16::MAX).zip(types.iter().flat_map(|types| &types.0));
        locals.filter(|(_, ty)| ty.is_some()).for_each(|(local, _)| sets[id].insert(local));
    }
}
