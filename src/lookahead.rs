//! Keeps the other cores busy while the analysis propagates and evaluates on one: they parse what its next waves
//! will ask for. Parsing does not look at the heap, so its results do not depend on when it happens.

use jdk::World;
use model::MethodId;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

/// More would only wait for the one thread that finds their work.
const MOST_HELPERS: usize = 3;
/// Loading a class loads its supertypes, to any depth.
const STACK_SIZE: usize = 64 << 20;

pub struct Lookahead {
    /// `None` ends one thread's work.
    sender: Sender<Option<MethodId>>,
    receiver: Mutex<Receiver<Option<MethodId>>>,
}

/// Dismisses this many threads, even if the analysis panics.
struct Dismissal<'a>(&'a Lookahead, usize);

impl Lookahead {
    pub fn new() -> Lookahead {
        let (sender, receiver) = channel();
        Lookahead { sender, receiver: receiver.into() }
    }

    pub fn expect(&self, method: MethodId) {
        self.send(Some(method));
    }

    /// Returns once all that `work` expected is parsed. So the same classes get loaded, and the same damaged ones are
    /// noticed, with any number of threads.
    pub fn during<T>(&self, world: &World, work: impl FnOnce() -> T) -> T {
        let helpers = MOST_HELPERS.min(rayon::current_num_threads() - 1);
        thread::scope(|scope| {
            let dismissal = Dismissal(self, helpers + 1);
            for _ in 0..helpers {
                // If a thread cannot start, its work is done below.
                _ = thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, || self.parse(world));
            }
            let result = work();
            drop(dismissal);
            self.parse(world);
            result
        })
    }

    fn send(&self, task: Option<MethodId>) {
        self.sender.send(task).expect("the receiver lives as long as the sender");
    }

    fn parse(&self, world: &World) {
        let next = || self.receiver.lock().expect("nothing panics while it waits").recv().ok().flatten();
        while let Some(method) = next() {
            tracing::info_span!("parse ahead").in_scope(|| world.parse_ahead(method));
        }
    }
}

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        (0..self.1).for_each(|_| self.0.send(None));
    }
}
