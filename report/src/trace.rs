//! Records the build's `tracing` spans in the Trace Event Format, which Perfetto and `chrome://tracing` open.

use rustix::time::{ClockId, clock_gettime};
use serde::Serialize;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard};
use std::time::Instant;
use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};
use tracing::{Metadata, Subscriber};

static THREADS: AtomicU32 = AtomicU32::new(1);

thread_local! {
    static THREAD: u32 = THREADS.fetch_add(1, Ordering::Relaxed);
    /// When each span that this thread is in was entered.
    static ENTERED: RefCell<Vec<Moment>> = const { RefCell::new(Vec::new()) };
}

pub struct Trace {
    start: Instant,
    /// A span's id is its index plus one.
    spans: Mutex<Vec<Span>>,
}

/// A complete event, with the format's names. Times are in microseconds.
#[derive(Default, Serialize)]
struct Span {
    name: &'static str,
    /// None until the span has ended.
    ph: Option<char>,
    pid: u32,
    tid: u32,
    ts: f64,
    dur: f64,
    /// These two are by the thread's CPU clock, which other load on the machine does not advance.
    tts: f64,
    tdur: f64,
    args: BTreeMap<&'static str, String>,
}

struct Moment {
    wall: f64,
    cpu: f64,
}

impl Trace {
    /// Records the spans of all threads from now on.
    pub fn start() {
        let trace = Trace { start: Instant::now(), spans: Mutex::default() };
        tracing::subscriber::set_global_default(trace).expect("a process makes one trace");
    }

    /// The spans that have ended.
    pub(crate) fn write(out: impl Write) -> io::Result<()> {
        let dispatch = tracing::Dispatch::default();
        let spans = dispatch.downcast_ref::<Trace>().expect("the trace has been started").spans();
        let events = Vec::from_iter(spans.iter().filter(|span| span.ph.is_some()));
        Ok(serde_json::to_writer(out, &BTreeMap::from([("traceEvents", events)]))?)
    }

    fn spans(&self) -> MutexGuard<'_, Vec<Span>> {
        self.spans.lock().expect("a panic ends the build")
    }

    fn now(&self) -> Moment {
        let cpu = clock_gettime(ClockId::ThreadCPUTime);
        let cpu_nanoseconds = cpu.tv_sec * 1_000_000_000 + cpu.tv_nsec;
        Moment { wall: self.start.elapsed().as_nanos() as f64 / 1e3, cpu: cpu_nanoseconds as f64 / 1e3 }
    }
}

impl Subscriber for Trace {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.is_span()
    }

    fn new_span(&self, attributes: &Attributes) -> Id {
        let mut span = Span { name: attributes.metadata().name(), pid: 1, ..Span::default() };
        attributes.record(&mut |field: &Field, value: &dyn Debug| {
            span.args.insert(field.name(), format!("{value:?}").trim_matches('"').to_owned());
        });
        let mut spans = self.spans();
        spans.push(span);
        Id::from_u64(spans.len() as u64)
    }

    fn enter(&self, _: &Id) {
        ENTERED.with_borrow_mut(|entered| entered.push(self.now()));
    }

    fn exit(&self, id: &Id) {
        let (start, end) = (ENTERED.with_borrow_mut(Vec::pop).expect("spans nest"), self.now());
        let span = &mut self.spans()[id.into_u64() as usize - 1];
        (span.ph, span.tid) = (Some('X'), THREAD.with(|&thread| thread));
        (span.ts, span.dur) = (start.wall, end.wall - start.wall);
        (span.tts, span.tdur) = (start.cpu, end.cpu - start.cpu);
    }

    fn record(&self, _: &Id, _: &Record) {}

    fn record_follows_from(&self, _: &Id, _: &Id) {}

    fn event(&self, _: &tracing::Event) {}
}
