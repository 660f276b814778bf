//! What a build says about itself: its statistics, the call tree, and a page for exploring the executable.
//!
//! Everything here reads finished results, and runs only for a report that was asked for.

mod build_output;
mod call_tree;
mod findings_page;
mod machine;
pub mod page;
mod trace;

pub use call_tree::Table;
pub use findings_page::findings_page;
pub use machine::peak_memory;
pub use trace::Trace;

use analysis::{Insight, Results};
use classpath::ClassPath;
use ir::Constants;
use model::{ClassId, MethodId, ObjectId};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Instant;

const BUILDER: &str = concat!("jkiln ", env!("CARGO_PKG_VERSION"));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    BuildOutput,
    CallTree,
    CallTable(Table),
    Page,
    /// It needs [`Trace::start`].
    Trace,
}

/// What is known after the analysis.
pub struct Analyzed<'a> {
    /// The executable's file name.
    pub name: &'a str,
    pub classes: &'a ClassPath,
    pub constants: &'a dyn Constants,
    pub results: &'a Results,
    pub entry_points: &'a [MethodId],
    /// Why a class is initialized at run time.
    pub reason: &'a dyn Fn(ClassId) -> Option<String>,
    pub dynamic_sites: &'a dyn Fn() -> Vec<page::DynamicSite>,
    /// What to call one of the class path's entries.
    pub entry_name: &'a dyn Fn(usize) -> String,
}

/// What is known once there is an executable.
pub struct Linked<'a> {
    pub heap: &'a snapshot::Heap<'a>,
    pub statistics: image::Statistics,
    pub inventory: &'a image::Inventory,
    /// The contents of every resource that the build has read.
    pub resources: &'a [ObjectId],
    /// The members that reflection can use.
    pub reflected: Vec<classpath::Owner>,
    pub file_bytes: u64,
    pub is_optimized: bool,
    pub march: &'static str,
    pub java_version: &'a str,
    /// Of the build.
    pub start: Instant,
}

impl Kind {
    pub fn needs_insight(self) -> bool {
        !matches!(self, Kind::BuildOutput | Kind::Trace)
    }

    /// Whether it needs a [`Linked`].
    pub fn needs_image(self) -> bool {
        matches!(self, Kind::BuildOutput | Kind::Page)
    }

    pub fn write(self, analyzed: &Analyzed, linked: Option<&Linked>, file: &Path) -> io::Result<()> {
        let mut out = BufWriter::new(File::create(file)?);
        let linked = || linked.expect("the caller heeds needs_image");
        match self {
            Kind::BuildOutput => writeln!(out, "{:#}", build_output::statistics(analyzed, linked()))?,
            Kind::CallTree => call_tree::CallTree::new(analyzed).write_text(&mut out)?,
            Kind::CallTable(table) => call_tree::CallTree::new(analyzed).write_table(table, &mut out)?,
            Kind::Page => page::gather(analyzed, linked()).write(&mut out)?,
            Kind::Trace => Trace::write(&mut out)?,
        }
        out.flush()
    }
}

impl Analyzed<'_> {
    fn insight(&self) -> &Insight {
        self.results.insight().expect("the caller heeds needs_insight")
    }
}
