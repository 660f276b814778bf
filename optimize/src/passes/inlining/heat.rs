//! Guesses from the call graph which methods run often, and finds those that are called from one place only.

use super::summary::Summary;
use model::{Classes, MethodId};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// What one call adds to its callee's score, and by how much a loop and the application's code multiply that.
const PER_CALL: u32 = 4;
const IN_LOOP: u32 = 8;
const IN_APPLICATION: u32 = 4;
const HOT: u32 = 128;
/// Each step hands half of a method's score on to its callees.
const STEPS: usize = 4;

#[derive(Default)]
pub(super) struct Heat(FxHashMap<MethodId, Callers>);

#[derive(Clone, Copy, Default)]
struct Callers {
    count: u32,
    score: u32,
}

impl Heat {
    /// Only sums and maxima are taken, so the order of the methods does not matter.
    pub fn new(callers: &[(MethodId, Arc<Summary>)], classes: &dyn Classes) -> Heat {
        let mut heat = Heat::default();
        for (caller, summary) in callers {
            let factor =
                if classes.class(classes.method(*caller).class).is_jdk() { 1 } else { IN_APPLICATION };
            for call in &summary.calls {
                let callee = heat.0.entry(call.callee).or_default();
                let score = PER_CALL * factor * if call.is_in_loop { IN_LOOP } else { 1 } / call.targets;
                callee.count += call.targets;
                callee.score = callee.score.saturating_add(if call.is_cold { 0 } else { score });
            }
        }
        for _ in 0..STEPS {
            let scores: Vec<_> = callers.iter().map(|&(caller, _)| heat.get(caller).score).collect();
            for ((_, summary), score) in callers.iter().zip(scores).filter(|&(_, score)| score >= HOT) {
                for call in summary.calls.iter().filter(|call| !call.is_cold) {
                    let share = score / call.targets / if call.is_in_loop { 1 } else { 2 };
                    heat.0.entry(call.callee).and_modify(|callee| callee.score = callee.score.max(share));
                }
            }
        }
        heat
    }

    fn get(&self, method: MethodId) -> Callers {
        self.0.get(&method).copied().unwrap_or_default()
    }

    pub fn is_hot(&self, method: MethodId) -> bool {
        self.get(method).score >= HOT
    }

    /// Inlining such a method moves its code rather than copying it.
    pub fn has_one_caller(&self, method: MethodId) -> bool {
        self.get(method).count == 1
    }
}
