//! The counters of each method, apart for each frequent chain of calls that leads to it.
//!
//! Threads count without locking, so they may lose some counts to each other.

use crate::image::Class;
use abi::profile::{CONTEXT_DEPTH, EdgeCounter};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

/// A call gets a context of its own for its callee once it has been made this often, and once more for each so many
/// contexts that there are. So their number grows with the root of the run's length, up to the last limit.
const CALLS_FOR_CONTEXT: u64 = 16;
const CONTEXTS_FOR_ONE_MORE_CALL: usize = 4;
const MAX_CONTEXTS: usize = 200_000;
/// Of one call in one context. All further ones are counted together.
const MAX_RECEIVERS: usize = 24;

thread_local! {
    /// The call whose callee has not yet started.
    static PENDING: Cell<Option<&'static Call>> = const { Cell::new(None) };
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    pub method: u32,
    pub key: u32,
}

#[repr(C)]
pub struct Context {
    /// Generated code reads this.
    first_edge: &'static EdgeCounter,
    pub edges: &'static [EdgeCounter],
    pub method: u32,
    /// The nearest first.
    pub callers: Vec<Site>,
    pub entries: AtomicU64,
    /// For each call in the method, a list with an element for each class of receivers.
    calls: Box<[OnceLock<&'static Call>]>,
}

pub struct Call {
    pub key: u32,
    pub receiver: Option<Class>,
    pub count: AtomicU64,
    caller: &'static Context,
    callee: OnceLock<&'static Context>,
    next: OnceLock<&'static Call>,
}

pub struct Recording {
    /// For each method, the context that has no callers.
    general: Box<[OnceLock<&'static Context>]>,
    all: Mutex<BTreeMap<(u32, Vec<Site>), &'static Context>>,
    count: AtomicUsize,
}

fn increment(counter: &AtomicU64) {
    counter.store(counter.load(Relaxed) + 1, Relaxed);
}

impl Recording {
    pub fn new(methods: usize) -> Recording {
        let general = (0..methods).map(|_| OnceLock::new()).collect();
        Recording { general, all: Mutex::default(), count: AtomicUsize::new(0) }
    }

    pub fn enter(&self, method: u32, edges: usize, calls: usize) -> &'static Context {
        let find = |callers| self.find(method, callers, edges, calls);
        let own = PENDING.take().and_then(|call| {
            let is_due = || {
                let contexts = self.count.load(Relaxed);
                let needed = CALLS_FOR_CONTEXT + (contexts / CONTEXTS_FOR_ONE_MORE_CALL) as u64;
                contexts < MAX_CONTEXTS && call.count.load(Relaxed) >= needed
            };
            call.callee.get().or_else(|| is_due().then(|| call.callee.get_or_init(|| find(call.chain()))))
        });
        // A callee that is not instrumented leaves its call pending, and the last receivers share a list element.
        let own = own.filter(|context| context.method == method);
        let context = *own.unwrap_or_else(|| self.general[method as usize].get_or_init(|| find(Vec::new())));
        increment(&context.entries);
        context
    }

    /// Sorted by method.
    pub fn contexts(&self) -> Vec<&'static Context> {
        self.all.lock().unwrap_or_else(PoisonError::into_inner).values().copied().collect()
    }

    #[cold]
    fn find(&self, method: u32, callers: Vec<Site>, edges: usize, calls: usize) -> &'static Context {
        let mut all = self.all.lock().unwrap_or_else(PoisonError::into_inner);
        all.entry((method, callers.clone())).or_insert_with(|| {
            self.count.fetch_add(1, Relaxed);
            let edges = &*Vec::from_iter((0..edges.max(1)).map(|_| EdgeCounter::default())).leak();
            let (entries, calls) = (AtomicU64::new(0), (0..calls).map(|_| OnceLock::new()).collect());
            Box::leak(Box::new(Context { first_edge: &edges[0], edges, method, callers, entries, calls }))
        })
    }
}

impl Context {
    pub fn call(&'static self, index: usize, key: u32, receiver: Option<Class>) {
        let mut link = &self.calls[index];
        for position in 0.. {
            let receiver = receiver.filter(|_| position < MAX_RECEIVERS);
            let call = *link.get_or_init(|| {
                let (count, callee, next) = Default::default();
                Box::leak(Box::new(Call { key, receiver, count, caller: self, callee, next }))
            });
            if call.receiver == receiver {
                increment(&call.count);
                return PENDING.set(Some(call));
            }
            link = &call.next;
        }
    }

    pub fn calls(&self) -> impl Iterator<Item = &'static Call> {
        let list = |first: &OnceLock<&'static Call>| {
            std::iter::successors(first.get().copied(), |call| call.next.get().copied())
        };
        self.calls.iter().flat_map(list)
    }
}

impl Call {
    /// This call and those before it. It ends where a recursion would repeat.
    fn chain(&self) -> Vec<Site> {
        let own = Site { method: self.caller.method, key: self.key };
        let earlier = self.caller.callers.iter().copied().take_while(|&site| site != own);
        [own].into_iter().chain(earlier).take(CONTEXT_DEPTH).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frequent_calls_get_contexts_and_no_entry_is_lost() {
        let recording = Recording::new(2);
        let main = recording.enter(0, 0, 2);
        for (index, key, count) in [(0, 7, 100), (1, 8, 3)] {
            for _ in 0..count {
                main.call(index, key, None);
                recording.enter(1, 0, 0);
            }
        }
        let entries =
            |context: &&Context| (context.callers.first().map(|it| it.key), context.entries.load(Relaxed));
        let found: Vec<_> = recording.contexts()[1..].iter().map(entries).collect();
        assert_eq!(found, [(None, 18), (Some(7), 85)]);
    }

    #[test]
    fn recursion_makes_few_contexts() {
        let recording = Recording::new(1);
        let mut context = recording.enter(0, 0, 2);
        for step in 0..100_000u32 {
            let side = step.count_ones() % 2;
            context.call(side as usize, side, None);
            context = recording.enter(0, 0, 2);
        }
        assert_eq!(recording.contexts().len(), 5);
    }
}
