//! Ends an executable that has found the analysis wrong. It runs no Java code, which would be suspect too.

use crate::api::{Handle, Mutator, natives};
use crate::{process, stack};
use abi::verification::{Claim, EXIT_CODE, Found};

const MOST_FRAMES: usize = 32;

natives!(
    mod jkiln_Verification {
        fn fail(m: &mut Mutator, claim: i32, found: i32, object: Option<Handle>, bits: i64) {
            let value = match object {
                Some(object) => format!(": an instance of {}", m.object(object).class().name()),
                None if found == Found::Reference as i32 => ": null".to_owned(),
                None if found == Found::Integer as i32 => format!(": {bits}"),
                None if found == Found::FloatBits as i32 => format!(": the bits {bits:#x}"),
                None => String::new(),
            };
            process::report(&["Error: the analysis ruled out ", Claim::DESCRIPTIONS[claim as usize], &value]);
            let offsets = m.carrier.frames().flat_map(|frame| frame.positions());
            for frame in stack::source_frames(offsets, &mut m.carrier.sites.borrow_mut()).take(MOST_FRAMES) {
                let line = if frame.line() > 0 { format!(":{}", frame.line()) } else { String::new() };
                let (class, file) = (frame.class(), frame.class().source_file().unwrap_or("Unknown Source"));
                process::report(&["\tat ", class.name(), ".", frame.method_name(), "(", file, &line, ")"]);
            }
            process::exit(EXIT_CODE)
        }
    }
);
