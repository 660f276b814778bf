//! Links the variants that run-time compilation needs: to their callers, and each frame state to its target's entry.

use super::{FlowId, Solver};
use crate::causes::CallCause;
use crate::flows::{FlowGraph, FlowKind, Position, Transfer};
use crate::lattice::Filter;
use crate::variant::{Extent, Key, Variant, VariantId, linkages};
use ir::Entry;
use model::{ClassId, MethodId, OrderedMap};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

#[derive(Default)]
pub struct Variants {
    /// Those that are no stubs and no originals, each with what made it so, and with its entries if it is a target.
    pub full: OrderedMap<VariantId, (CallCause, FxHashSet<Entry>)>,
    /// What each entry restores. They outlast any one body of their target.
    slots: FxHashMap<(VariantId, Entry, u16), FlowId>,
    /// The other variants that take the receivers which a key's calls give to an original.
    pub(super) receivers: FxHashMap<(Key, VariantId), SmallVec<[VariantId; 2]>>,
}

impl Solver<'_> {
    /// Links a call, which has just been linked to `original`, to the method's other variants.
    pub(super) fn link_variants(
        &mut self,
        original: VariantId,
        caller: VariantId,
        position: Position,
        link: impl Fn(&mut Self, VariantId, bool),
    ) {
        let (key, method) = (self.variant(caller).key, self.variant(original).method);
        if key == Key::Original && !self.host.annotations().is_entrance(method) {
            return;
        }
        let mut receivers = SmallVec::new();
        for linkage in linkages(key, self.host.annotations().role(method)) {
            let variant = Variant { method, key: linkage.key };
            let callee = self.reach_extent(variant, linkage.extent, CallCause::Call { caller, position });
            receivers.extend(linkage.takes_arguments.then_some(callee));
            link(self, callee, linkage.takes_arguments);
        }
        self.variants.receivers.insert((key, original), receivers);
    }

    fn reach_extent(&mut self, variant: Variant, extent: Extent, cause: CallCause) -> VariantId {
        let id = self.reach_variant(variant, cause);
        if extent == Extent::Full && !self.variants.full.contains_key(&id) {
            self.variants.full.insert(id, (cause, FxHashSet::default()));
            self.prepare_again(id);
        }
        id
    }

    /// The full deoptimization target of a method that a frame state in `user` names.
    fn target(&mut self, method: MethodId, user: VariantId) -> VariantId {
        let cause =
            CallCause::Call { caller: user, position: Position::somewhere_in(self.variant(user).method) };
        // Explanations go from original to original, and this one may have been inlined everywhere.
        self.reach_variant(Variant::original(method), cause);
        self.reach_extent(Variant { method, key: Key::DeoptTarget }, Extent::Full, cause)
    }

    fn slot(&mut self, target: VariantId, entry: Entry, index: u16) -> FlowId {
        self.variants.slots.get(&(target, entry, index)).copied().unwrap_or_else(|| {
            let slot = self.new_merge(Filter::ALL);
            self.variants.slots.insert((target, entry, index), slot);
            slot
        })
    }

    pub(super) fn enable_transfer(&mut self, id: FlowId, transfer: Transfer, input: FlowId) {
        let owner = self.owner(id);
        let (source, sink) = match transfer {
            Transfer::Enter { method, entry } => {
                let target = self.target(method, owner);
                if self.variants.full[&target].1.insert(entry) {
                    self.prepare_again(target);
                }
                return;
            }
            Transfer::Save { method, entry, index } => {
                let target = self.target(method, owner);
                (input, self.slot(target, entry, index))
            }
            Transfer::Finish { method, entry, callee } => {
                let [target, callee] = [method, callee].map(|method| self.target(method, owner));
                (self.methods[callee].result, self.slot(target, entry, Transfer::RESULT))
            }
            Transfer::Restore { entry, index } => (self.slot(owner, entry, index), id),
        };
        self.connect(source, sink);
    }

    /// The variant's graph cannot be made until these classes are decided.
    pub fn postpone(&mut self, variant: VariantId, classes: Vec<ClassId>) {
        classes.into_iter().for_each(|class| self.decide(class));
        self.pending.push_back(variant);
    }

    /// A runtime-compiled graph keeps its loads of constant arrays, so those fields must stay too.
    pub fn keep_constant_arrays(&mut self, variant: VariantId, graph: &FlowGraph) {
        if self.variant(variant).key != Key::RuntimeCompiled {
            return;
        }
        for flow in graph.flows.values() {
            if let FlowKind::Load(field) = flow.kind
                && self.host.annotations().constant_dimensions(field) > Some(0)
            {
                self.overwrite(field);
            }
        }
    }
}
