//! Gathers the invokers that the image needs, so that many share one class.

use super::BootedHeap;
use crate::code::{Invocation, Recipe};
use ir::Constant;
use model::{Classes, OrderedMap, OrderedSet};
use rustc_hash::FxHashMap;

/// One method switches over a batch, and the optimizer inlines the targets into it.
const LARGEST_BATCH: usize = 32;

#[derive(Default)]
pub(crate) struct Batches {
    /// The targets of each class, by the numbers of its instances.
    pub targets: Vec<Vec<Invocation>>,
    invokers: FxHashMap<Invocation, Constant>,
    waiting: OrderedSet<Invocation>,
}

impl Batches {
    /// `None` until the analysis next runs out of work. Then the target's class counts as changed.
    pub(super) fn invoker(&mut self, invocation: Invocation) -> Option<Constant> {
        let invoker = self.invokers.get(&invocation).copied();
        self.waiting.extend(invoker.is_none().then_some(invocation));
        invoker
    }
}

impl BootedHeap<'_> {
    /// Returns the invocations that have got an invoker.
    pub(super) fn close_batches(&mut self) -> OrderedSet<Invocation> {
        let world = self.world;
        let waiting = std::mem::take(&mut world.knowledge().batches.waiting);
        // A batch's results mix, so those of different kinds stay apart.
        let mut kinds: OrderedMap<_, Vec<_>> = OrderedMap::default();
        for &invocation in &waiting {
            let is_constructor = invocation.method().is_some_and(|method| world.names(method).1 == "<init>");
            kinds.entry((std::mem::discriminant(&invocation), is_constructor)).or_default().push(invocation);
        }
        for batch in kinds.values().flat_map(|kind| kind.chunks(LARGEST_BATCH)) {
            let number = world.knowledge().batches.targets.len();
            world.knowledge().batches.targets.push(batch.to_vec());
            let class = world.classes.method(world.method_for(Recipe::Batch(number))).class;
            for (index, &invocation) in (0..).zip(batch) {
                let invoker = self.evaluator.evaluate(|evaluator| {
                    let invoker = evaluator.new_instance(class)?;
                    evaluator.set(invoker, world.field("jkiln/vm/Invoker", "index"), Constant::Int(index))?;
                    Ok(invoker)
                });
                world
                    .knowledge()
                    .batches
                    .invokers
                    .insert(invocation, invoker.expect("nothing limits the builder"));
            }
        }
        waiting
    }
}
