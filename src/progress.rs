//! Shows the stages of a build: one line for each when it ends, and on a terminal a live line before that.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use std::io::{self, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(100);
const SPINNER: &str = "{prefix:8.cyan.bold} {spinner} {elapsed:>4}";
const COUNTER: &str = "{prefix:8.cyan.bold} {spinner} {elapsed:>4}  {human_pos} {msg}";
const BAR: &str = "{prefix:8.cyan.bold} {spinner} {elapsed:>4}  [{bar:24}] {human_pos}/{human_len} {msg}";

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verbosity {
    Silent,
    #[default]
    Normal,
    Verbose,
}

pub struct Progress {
    pub verbosity: Verbosity,
    pub start: Instant,
    /// Hidden unless standard error is a terminal.
    line: ProgressBar,
    stage_start: Mutex<Instant>,
    warnings: AtomicUsize,
}

impl Progress {
    pub fn new(verbosity: Verbosity) -> Progress {
        let is_silent = verbosity == Verbosity::Silent;
        let target = if is_silent { ProgressDrawTarget::hidden() } else { ProgressDrawTarget::stderr() };
        let line = ProgressBar::with_draw_target(None, target).with_finish(ProgressFinish::AndClear);
        let line = line.with_style(style(SPINNER));
        if !line.is_hidden() {
            line.enable_steady_tick(TICK);
        }
        Progress {
            verbosity,
            start: Instant::now(),
            line,
            stage_start: Mutex::new(Instant::now()),
            warnings: 0.into(),
        }
    }

    pub fn begin(&self, stage: &'static str) {
        *self.stage_start.lock().unwrap() = Instant::now();
        self.line.set_style(style(SPINNER));
        self.line.set_prefix(stage);
        self.line.reset();
    }

    /// Says how much of the stage's work is done, and out of how much if that is known.
    pub fn count(&self, what: &'static str, done: usize, total: Option<usize>) {
        if self.line.is_hidden() {
            return;
        }
        if done <= 1 || self.line.position() == 0 || self.line.message() != what {
            total.inspect(|&total| self.line.set_length(total as u64));
            self.line.set_style(style(if total.is_some() { BAR } else { COUNTER }));
            self.line.set_message(what);
        }
        self.line.set_position(done as u64);
    }

    /// The memory is the process's peak so far.
    pub fn end(&self, summary: &str) {
        if self.verbosity > Verbosity::Silent {
            let (stage, seconds) =
                (self.line.prefix(), self.stage_start.lock().unwrap().elapsed().as_secs_f64());
            let memory =
                report::peak_memory().map_or(String::new(), |bytes| format!("{:5} MiB", bytes >> 20));
            self.say(format!("{stage:<8} {seconds:6.2} s {memory}  {summary}").trim_end());
        }
    }

    pub fn analyzed(&self, results: &analysis::Results) {
        let statistics = results.statistics.map(|it| format!(", {it}")).unwrap_or_default();
        self.end(&format!(
            "{} methods, {} classes{statistics}",
            results.methods().len(),
            results.classes().len()
        ));
    }

    pub fn compiled(&self, image: &image::Statistics, misses: usize) {
        let is_verbose = self.verbosity == Verbosity::Verbose;
        let misses = if is_verbose { format!(", {misses} methods not in the cache") } else { String::new() };
        self.end(&format!(
            "{} methods in {} KiB, {} objects in {} KiB, {} KiB of metadata{misses}",
            image.methods,
            image.code_bytes / 1024,
            image.objects,
            image.object_bytes / 1024,
            image.metadata_bytes / 1024
        ));
    }

    pub fn say(&self, text: &str) {
        if self.verbosity > Verbosity::Silent {
            self.line.suspend(|| tell(text));
        }
    }

    /// Even a silent build warns.
    pub fn warn(&self, text: &str) {
        self.warnings.fetch_add(1, Ordering::Relaxed);
        self.line.suspend(|| tell(&format!("warning: {text}")));
    }

    pub fn warnings(&self) -> usize {
        self.warnings.load(Ordering::Relaxed)
    }

    /// Removes the live line.
    pub fn close(&self) {
        self.line.finish_and_clear();
    }
}

/// If standard error is closed or full, there is nowhere left to say so.
pub fn tell(line: &str) {
    _ = writeln!(io::stderr(), "{line}");
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are constants").progress_chars("=> ")
}
