//! Which frames hold locks, for thread dumps.

use classpath::{Body, ClassPath};
use model::{Classes, Flags, MethodId};
use std::ops::Range;

const MONITOR_EXIT: u8 = 0xc3;
const THROW: u8 = 0xbf;
/// A compiler's handler stores the exception and loads the lock, each in at most two bytes, before it unlocks.
const BYTES_BEFORE_EXIT: usize = 4;

/// Ranges of bytecode indices. The method holds as many locks at an index as there are ranges that contain it.
pub fn locked_ranges(classes: &ClassPath, method: MethodId) -> Vec<Range<u16>> {
    let is_synchronized = classes.method(method).flags.contains(Flags::SYNCHRONIZED);
    let mut ranges = Vec::from_iter(is_synchronized.then_some(0..u16::MAX));
    if let Body::Code(code) = classes.body(method) {
        let unlocks = |target: u16| {
            let start = code.bytes.iter().skip(target.into()).take(BYTES_BEFORE_EXIT + 1);
            start.take_while(|&&byte| byte != THROW).any(|&byte| byte == MONITOR_EXIT)
        };
        let handlers = code.handlers.iter().filter(|handler| handler.class == 0 && unlocks(handler.target));
        ranges.extend(handlers.map(|handler| handler.start..handler.end));
    }
    ranges
}
