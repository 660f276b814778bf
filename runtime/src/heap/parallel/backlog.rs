//! How workers share tasks. Each has a stack of its own, which costs no atomic instruction, and hands over its oldest
//! tasks when it sees that another has none.

use super::Worker;
use crate::heap::scan::Task;
use crate::threads::{await_change, lock_briefly, wake_all};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

/// A shorter stack is a path through a tree, whose first task holds half of the work.
const WIDE_STACK: usize = 32;
/// About as long as a sleep and a wake-up take.
const SPINS: u32 = 1000;

struct State {
    offered: Vec<Task>,
    busy: u32,
    idle: u32,
}

/// The lock orders all that a worker wrote before it gave a task before all that the taker reads.
pub struct Backlog {
    state: Mutex<State>,
    /// A worker is idle, and nothing is on offer.
    is_wanted: AtomicBool,
    /// Counts the changes that idle workers wait for.
    news: AtomicU32,
}

impl Backlog {
    /// The leader counts as busy from the start.
    pub fn new() -> Backlog {
        let state = Mutex::new(State { offered: Vec::new(), busy: 1, idle: 0 });
        Backlog { state, is_wanted: AtomicBool::new(false), news: AtomicU32::new(0) }
    }

    pub fn join(&self, helper: &mut dyn Worker) {
        lock_briefly(&self.state).busy += 1;
        self.work(helper);
    }

    /// Returns when no worker has a task left.
    #[inline(never)]
    pub fn work(&self, worker: &mut dyn Worker) {
        loop {
            while worker.work(true) {
                if self.is_wanted.load(Relaxed) && worker.stack().len() > 1 {
                    self.give(worker.stack());
                }
            }
            if !self.take(worker.stack()) {
                return;
            }
        }
    }

    fn give(&self, stack: &mut Vec<Task>) {
        let mut state = lock_briefly(&self.state);
        let count = if stack.len() < WIDE_STACK { 1 } else { stack.len() / 2 };
        state.offered.extend_from_slice(&stack[..count]);
        self.is_wanted.store(false, Relaxed);
        drop(state);
        self.announce();
        stack.drain(..count);
    }

    fn take(&self, stack: &mut Vec<Task>) -> bool {
        let mut state = lock_briefly(&self.state);
        state.busy -= 1;
        while state.offered.is_empty() {
            if state.busy == 0 {
                if state.idle > 0 {
                    self.announce();
                }
                return false;
            }
            state.idle += 1;
            self.is_wanted.store(true, Relaxed);
            let seen = self.news.load(Relaxed);
            drop(state);
            await_change(&self.news, seen, SPINS);
            state = lock_briefly(&self.state);
            state.idle -= 1;
        }
        std::mem::swap(stack, &mut state.offered);
        state.busy += 1;
        self.is_wanted.store(state.idle > 0, Relaxed);
        true
    }

    fn announce(&self) {
        self.news.fetch_add(1, Relaxed);
        wake_all(&self.news);
    }
}
