//! What the analysis found.

use crate::causes::{CallCause, Cause, Causes};
use crate::coverage::Coverage;
use crate::flows::Position;
use crate::insight::{Insight, Recording};
use crate::solver::{FieldUse, Solver};
use crate::statistics::Statistics;
use crate::variant::{Key, Variant, VariantId};
use cranelift_entity::{PrimaryMap, SecondaryMap};
use ir::{Encoded, Graph};
use model::{ClassId, FieldId, MethodId, OrderedMap};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Every list is in the order of discovery, which does not depend on the number of threads.
pub struct Results {
    methods: Vec<MethodId>,
    classes: Vec<ClassId>,
    instantiated: Vec<ClassId>,
    subtypes: FxHashMap<ClassId, Vec<ClassId>>,
    graphs: PrimaryMap<VariantId, Encoded>,
    fields: SecondaryMap<FieldId, FieldUse>,
    pub(crate) causes: Causes,
    /// The variants that are neither originals nor stubs, with the calls that made them so.
    full: OrderedMap<VariantId, CallCause>,
    insight: Option<Insight>,
    /// If [`Limits::keep_statistics`](crate::Limits) asks for them.
    pub statistics: Option<Statistics>,
    /// In [`Mode::Audit`](crate::Mode).
    pub coverage: Option<Coverage>,
}

impl Results {
    pub(crate) fn new(
        solver: Solver,
        graphs: Vec<Encoded>,
        recording: Option<Recording>,
        statistics: Option<Statistics>,
        coverage: Option<Coverage>,
    ) -> Results {
        let fields = solver.field_uses();
        let Solver { causes, reached, lattice, variants, .. } = solver;
        let instantiated: Vec<ClassId> = causes.instances.keys().copied().collect();
        let mut subtypes = FxHashMap::<ClassId, Vec<ClassId>>::default();
        let hierarchy = &lattice.hierarchy;
        for ty in instantiated.iter().filter_map(|&class| hierarchy.find(class)) {
            for &supertype in &hierarchy[ty].supertypes {
                subtypes.entry(hierarchy[supertype].class).or_default().push(hierarchy[ty].class);
            }
        }
        let originals = causes.variants.keys().filter(|variant| variant.key == Key::Original);
        Results {
            methods: originals.map(|variant| variant.method).collect(),
            classes: reached.into_iter().collect(),
            instantiated,
            subtypes,
            graphs: graphs.into_iter().collect(),
            fields,
            causes,
            full: variants.full.into_iter().map(|(variant, (cause, _))| (variant, cause)).collect(),
            statistics,
            coverage,
            insight: recording.map(|recording| recording.finish(lattice)),
        }
    }

    /// The reachable methods. One that was inlined into all its callers is not among them.
    pub fn methods(&self) -> &[MethodId] {
        &self.methods
    }

    /// The classes that need a hub and a mirror. Their superclasses, interfaces and components are among them.
    pub fn classes(&self) -> &[ClassId] {
        &self.classes
    }

    pub fn instantiated(&self) -> &[ClassId] {
        &self.instantiated
    }

    /// The image's values of such a field have been scanned, and those of no other.
    pub fn is_read(&self, field: FieldId) -> bool {
        self.causes.reads.contains_key(&field)
    }

    pub fn field_use(&self, field: FieldId) -> FieldUse {
        self.fields[field]
    }

    /// What first made the method reachable. Following these causes always ends at a root.
    pub fn first_cause(&self, method: MethodId) -> Option<Cause> {
        let variants = &self.causes.variants;
        Some(variants.get(&Variant::original(method))?.map(|source| source.entry(variants).0.method))
    }

    /// The final graphs of the full variants with this key, which is not `Original`.
    pub fn graphs_of(&self, key: Key) -> impl Iterator<Item = Graph> {
        let has_key = move |id: &&VariantId| id.entry(&self.causes.variants).0.key == key;
        self.full.keys().filter(has_key).filter_map(|&id| Some(self.graphs.get(id)?.decode()))
    }

    /// The calls through which a full variant is first needed, from the innermost to that of a root.
    pub fn calls_to(&self, variant: Variant) -> Vec<Position> {
        let (mut calls, mut next) = (Vec::new(), VariantId::find(variant, &self.causes.variants));
        while let Some(&Cause::Call { caller, position }) = next.and_then(|id| self.full.get(&id)) {
            let outermost = caller.entry(&self.causes.variants).0;
            if outermost.key == Key::Original {
                break;
            }
            calls.push(position);
            calls.extend(
                (position.method != outermost.method).then(|| Position::somewhere_in(outermost.method)),
            );
            next = Some(caller);
        }
        calls
    }

    /// The call graph and the flows, if the [`Mode`](crate::Mode) keeps them.
    pub fn insight(&self) -> Option<&Insight> {
        self.insight.as_ref()
    }

    fn original(&self, method: MethodId) -> Option<VariantId> {
        VariantId::find(Variant::original(method), &self.causes.variants)
    }
}

impl optimize::Facts for Results {
    fn methods(&self) -> &[MethodId] {
        Results::methods(self)
    }

    fn graph(&self, method: MethodId) -> Option<Arc<Graph>> {
        Some(Arc::new(self.graphs.get(self.original(method)?)?.decode()))
    }

    fn instantiated_subtypes(&self, class: ClassId) -> &[ClassId] {
        self.subtypes.get(&class).map_or(&[], Vec::as_slice)
    }
}
