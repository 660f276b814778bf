//! What the collections have done, for the log and the management beans.

use super::Depth;
use super::space::KB;
use crate::diagnostics::Output;
use crate::threads::Event;

/// A listener that falls further behind misses collections.
const MOST_UNREPORTED: usize = 4096;

/// Signalled when there are collections to report.
pub static COLLECTED: Event = Event::new();

/// In bytes.
#[derive(Clone, Copy)]
pub struct Usage {
    pub used: u64,
    pub committed: u64,
}

/// Of eden, the survivors and old space.
pub type Usages = [Usage; 3];

#[derive(Clone, Copy)]
pub enum Cause {
    Allocation,
    Request,
    Inspection,
}

impl Cause {
    /// HotSpot's words.
    pub fn name(self) -> &'static str {
        match self {
            Cause::Allocation => "Allocation Failure",
            Cause::Request => "System.gc()",
            Cause::Inspection => "Heap Inspection Initiated GC",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Collection {
    pub depth: Depth,
    /// Among those of its depth, from 1.
    pub number: u64,
    pub cause: Cause,
    /// In microseconds since the process started.
    pub start: u64,
    pub end: u64,
    pub before: Usages,
    pub after: Usages,
}

/// The collections of one depth.
#[derive(Clone, Copy)]
pub struct Series {
    pub count: u64,
    pub micros: u64,
    pub last: Option<Collection>,
}

pub struct History {
    /// By [`Depth`].
    pub series: [Series; 2],
    /// The most that each space has been seen to hold.
    pub peaks: [u64; 3],
    pub is_logged: bool,
    /// What the beans' listeners have yet to hear of, once there are any.
    pub unreported: Option<Vec<Collection>>,
}

impl History {
    pub const fn new() -> History {
        let series = [Series { count: 0, micros: 0, last: None }; 2];
        History { series, peaks: [0; 3], is_logged: false, unreported: None }
    }

    pub fn count(&self) -> u64 {
        self.series[0].count + self.series[1].count
    }

    pub(super) fn add(&mut self, collection: Collection) {
        if self.is_logged {
            self.log(&collection);
        }
        for (peak, space) in self.peaks.iter_mut().zip(collection.before) {
            *peak = space.used.max(*peak);
        }
        let series = &mut self.series[collection.depth as usize];
        let micros = series.micros + collection.end - collection.start;
        *series = Series { count: collection.number, micros, last: Some(collection) };
        if let Some(unreported) = self.unreported.as_mut().filter(|it| it.len() < MOST_UNREPORTED) {
            unreported.push(collection);
            COLLECTED.signal();
        }
    }

    #[cold]
    fn log(&self, Collection { depth, cause, start, end, before, after, .. }: &Collection) {
        let mut buffer = [0; 256];
        let mut out = Output::new(libc::STDERR_FILENO, &mut buffer);
        out.format("[^s][info][gc] GC(#) Pause ", &[end / 1000, self.count()]);
        out.text(if *depth == Depth::Young { "Young (" } else { "Full (" });
        out.text(cause.name());
        let sizes = [before.map(|it| it.used), after.map(|it| it.used), after.map(|it| it.committed)];
        let [before, after, committed] = sizes.map(|spaces| spaces.iter().sum::<u64>() / KB);
        out.format(") #K->#K(#K) ^ms\n", &[before, after, committed, end - start]);
    }
}
