//! Sharing a collection between threads.
//!
//! The thread that collects starts alone, without atomic instructions, and calls for help only once the work has
//! proved long. It never waits for a helper to arrive.

mod backlog;
mod helpers;

use super::scan::Task;
use crate::process;
use backlog::Backlog;

/// How many tasks a worker does between looks at the others: a few microseconds' worth.
pub const BATCH: u32 = if cfg!(test) { 16 } else { 256 };
/// The batches that take several times as long as waking a helper.
const PATIENCE: u32 = 128;
/// More threads than this would wait for memory, and for the lock of the backlog.
const MOST_BY_DEFAULT: u32 = 8;
const MOST_THREADS: u32 = 64;

/// One thread's part in tracing the objects.
pub trait Worker {
    fn stack(&mut self) -> &mut Vec<Task>;
    /// Does a [`BATCH`]. Returns false if it found nothing to do; its stack is then empty.
    fn work(&mut self, is_shared: bool) -> bool;
}

/// Runs a helper's own worker until all work is done.
pub type Join<'j> = &'j dyn Fn(&mut dyn Worker);

/// Who takes part in collections.
#[derive(Default)]
pub struct Crew {
    /// With the collecting thread. Counting the processors reads files, so it waits until it matters.
    pub threads: Option<u32>,
    /// For testing: all helpers take part in every collection, from its start.
    pub is_eager: bool,
}

impl Crew {
    pub fn new(options: &process::Options) -> Crew {
        Crew {
            threads: options
                .number("ParallelGCThreads")
                .filter(|&count| count > 0)
                .map(|count| count.min(MOST_THREADS)),
            is_eager: options.is_enabled("ShareEveryCollection"),
        }
    }

    #[inline(never)]
    pub fn threads(&mut self) -> u32 {
        *self.threads.get_or_insert_with(|| process::count_processors().min(MOST_BY_DEFAULT))
    }

    /// Does the leader's tasks, and all that they lead to. Each helper that arrives in time runs `help`.
    pub fn trace(&mut self, leader: &mut dyn Worker, help: &(dyn Fn(Join) + Sync)) {
        let mut batches = 0;
        while !self.is_eager && batches < PATIENCE || self.threads() == 1 {
            if !leader.work(false) {
                return;
            }
            batches = PATIENCE.min(batches + 1);
        }
        let backlog = Backlog::new();
        self.share(&mut || backlog.work(leader), &|| help(&|helper| backlog.join(helper)));
    }

    /// Runs `lead`, and meanwhile `help` on each helper that arrives before that ends.
    #[inline(never)]
    pub fn share(&mut self, lead: &mut dyn FnMut(), help: &(dyn Fn() + Sync)) {
        helpers::run(self.threads() - 1, self.is_eager, lead, help);
    }
}
