//! `jkiln audit`: what the runs of a program share, what it leaks, and what it lets go too early.
//!
//! The type flows tell classes apart, but not two lists of one class, and they see code only after folding and
//! inlining. So `objects` follows each allocation through the application's methods as they were parsed (`body`),
//! along the branches that the type flows found live. It never enters the JDK, for which `library` stands in.
//! The `rules` query the result, and `checklist` holds their findings against a `baseline`, for `formats` to print.

mod baseline;
mod body;
mod capture;
mod checklist;
mod finding;
pub mod formats;
mod library;
mod objects;
mod rules;
mod shared;
mod source;

pub use baseline::{Baseline, BaselineError};
pub use capture::{Capture, path_to_capture};
pub use checklist::{Checklist, Scope};
pub use finding::{Finding, Key, Position, Rank, Rule, Step};

use analysis::{Coverage, Results};
use classpath::ClassPath;
use ir::Program;
use model::{ClassId, MethodId};

/// A program, and what the analysis has found in it.
pub struct Subject<'a> {
    pub classes: &'a ClassPath,
    pub program: &'a dyn Program,
    pub results: &'a Results,
    pub coverage: &'a Coverage,
    pub entries: &'a [Entry],
    /// The entries have callers that the analysis has not seen, so it cannot rule out any code.
    pub is_library: bool,
    /// The members that the program or its metadata names for reflection, as opposed to guesses.
    pub reflected: &'a [MethodId],
    pub identity_of: &'a [ClassId],
    /// A method of the JDK whose result is followed even if it is a mere value.
    pub traced: Option<MethodId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// It declares or inherits the method.
    pub class: ClassId,
    pub method: MethodId,
}

/// One finding for each key, the highest ranks first.
pub fn audit(subject: &Subject, scope: &Scope) -> Vec<Finding> {
    let heap = tracing::info_span!("follow objects").in_scope(|| objects::Heap::of(subject));
    let _span = tracing::info_span!("apply rules").entered();
    let mut findings = rules::apply(&heap, scope);
    findings.retain(|finding| scope.has(&finding.key));
    // The process is about to end, and freeing all this would only delay that.
    std::mem::forget(heap);
    finding::merged(findings)
}
