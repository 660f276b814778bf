//! Writes a profile, in the format that docs/profiles.md describes.

use super::contexts::{Context, Recording};
use crate::process;
use abi::profile::{DEFAULT_FILE, TITLE, VERSION, word};
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::sync::atomic::Ordering::Relaxed;

const FILE_OPTION: &[u8] = b"-XX:ProfilesDumpFile=";

pub fn text(method_lines: &str, recording: &Recording) -> String {
    let mut text = format!("{TITLE} {VERSION}\n");
    let mut contexts = recording.contexts().into_iter().peekable();
    for (line, method) in method_lines.lines().zip(0..) {
        text += line;
        text.push('\n');
        while let Some(context) = contexts.next_if(|context| context.method == method) {
            append(&mut text, context);
        }
    }
    let checksum = zlib_rs::crc32::crc32(0, text.as_bytes());
    text + &format!("end {checksum:x}\n")
}

fn append(text: &mut String, context: &Context) {
    *text += &format!("entries {}", context.entries.load(Relaxed));
    text.extend(context.callers.iter().map(|site| format!(" {}:{:x}", site.method, site.key)));
    text.push('\n');
    let taken = context.edges.iter().filter(|edge| edge.count.load(Relaxed) > 0);
    text.extend(
        taken.map(|edge| format!("edge {:x} {}\n", edge.key.load(Relaxed), edge.count.load(Relaxed))),
    );
    for call in context.calls() {
        let receiver = call.receiver.map(|class| format!(" {}", word(class.name()))).unwrap_or_default();
        *text += &format!("call {:x} {}{receiver}\n", call.key, call.count.load(Relaxed));
    }
}

/// An older profile stays unless the new one is whole.
pub fn save(text: &str) {
    let named =
        process::option_words().iter().rev().find_map(|it| Some(it.strip_prefix(FILE_OPTION)?.to_vec()));
    let path = named.map_or(DEFAULT_FILE.into(), OsString::from_vec);
    let mut draft = path.clone();
    draft.push(format!(".{}.part", std::process::id()));
    if let Err(cause) = std::fs::write(&draft, text).and_then(|()| std::fs::rename(&draft, &path)) {
        _ = std::fs::remove_file(&draft);
        process::report(&[&format!(
            "Error: cannot write the profile {}: {cause}; run in a folder that you can write to",
            path.display()
        )]);
    }
}
