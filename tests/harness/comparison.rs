//! Comparing an executable's run with HotSpot's.

use crate::harness::Outcome;
use std::path::Path;

pub const LEVELS: [&str; 2] = ["O0", "O2"];
pub const TOOL_OPTIONS: &str = "JAVA_TOOL_OPTIONS";
pub const COLLECT_ALWAYS: &str = "-XX:+CollectAtEveryAllocation";

pub fn compare(hotspot: &Outcome, ours: &Outcome, executable: &Path, options: &str) -> Result<(), String> {
    let Some(difference) = difference(hotspot, ours) else { return Ok(()) };
    Err(format!("{} {options}\n{difference}\nits standard error:\n{}", executable.display(), ours.stderr))
}

/// Describes how the exit status and the first few lines differ.
fn difference(hotspot: &Outcome, ours: &Outcome) -> Option<String> {
    const MOST_LINES: usize = 8;
    if (hotspot.status, &hotspot.stdout) == (ours.status, &ours.stdout) {
        return None;
    }
    let [expected, actual] =
        [hotspot, ours].map(|run| run.stdout.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>());
    let show = |line: Option<&&[u8]>| {
        line.map_or("nothing".to_owned(), |line| format!("{:?}", String::from_utf8_lossy(line)))
    };
    let lines: String = (0..expected.len().max(actual.len()).min(actual.len() + 1))
        .filter(|&index| expected.get(index) != actual.get(index))
        .take(MOST_LINES)
        .map(|index| {
            format!(
                "\nline {}\n  HotSpot: {}\n  jkiln:   {}",
                index + 1,
                show(expected.get(index)),
                show(actual.get(index))
            )
        })
        .collect();
    Some(format!("HotSpot ended with {}, and the executable with {}{lines}", hotspot.status, ours.status))
}
