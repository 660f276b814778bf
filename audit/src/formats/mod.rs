//! The ways to print a checklist.

mod sarif;
mod text;

pub use sarif::sarif;
pub use text::lines;

pub fn json(checklist: &crate::Checklist) -> String {
    serde_json::to_string_pretty(checklist).expect("a checklist has only strings for keys") + "\n"
}
