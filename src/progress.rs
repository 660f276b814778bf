//! What `--verbose` prints about each stage.

use crate::host::Host;
use analysis::Results;
use ir::Program;
use std::time::Instant;

pub struct Progress {
    verbose: bool,
    stage_start: Instant,
}

impl Progress {
    pub fn new(verbose: bool) -> Progress {
        Progress { verbose, stage_start: Instant::now() }
    }

    pub fn finished(&mut self, stage: &str, summary: &str) {
        if self.verbose {
            eprintln!("{stage:<8} {:6.2} s  {summary}", self.stage_start.elapsed().as_secs_f64());
        }
        self.stage_start = Instant::now();
    }

    pub fn analyzed(&mut self, host: &Host, results: &Results) {
        self.finished(
            "analyze",
            &format!("{} methods, {} classes", results.methods().len(), results.classes().len()),
        );
        if let Ok(pattern) = std::env::var("JKILN_EXPLAIN") {
            explain(host, results, &pattern);
        }
    }

    pub fn compiled(&mut self, image: &image::Statistics) {
        let summary = format!(
            "{} methods in {} KiB, {} objects in {} KiB, {} KiB of metadata",
            image.methods,
            image.code_bytes / 1024,
            image.objects,
            image.object_bytes / 1024,
            image.metadata_bytes / 1024
        );
        self.finished("compile", &summary);
    }
}

/// Says why the matching methods are reachable, and why the matching classes are initialized at run time.
fn explain(host: &Host, results: &Results, pattern: &str) {
    let classes = host.world.classes();
    let explainer = analysis::Explainer::new(results, classes);
    for &method in
        results.methods().iter().filter(|&&method| classes.describe_method(method).contains(pattern))
    {
        println!("{}", classes.describe_method(method));
        explainer
            .lines(&explainer.method(method).unwrap_or_default())
            .iter()
            .rev()
            .for_each(|cause| println!("    {cause}"));
    }
    host.heap.describe_needs().filter(|line| line.contains(pattern)).for_each(|line| println!("{line}"));
    for &class in results.classes() {
        let name = classes.class(class).java_name();
        if let Some(reason) = host.heap.reason(class).filter(|_| name.contains(pattern)) {
            print!("{name} is initialized at run time: its initializer {reason}");
        }
    }
}
