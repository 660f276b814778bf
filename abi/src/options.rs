//! The options that an executable is built with.

/// The symbol of their text, which ends with a zero and has the syntax of `JAVA_TOOL_OPTIONS`.
pub const SYMBOL: &str = "jkiln_options";

/// A number of bytes, with an optional suffix of `k`, `m`, `g` or `t`.
pub fn parse_size(text: &str) -> Option<u64> {
    let suffix = text.bytes().last()?.to_ascii_lowercase();
    match b"kmgt".iter().position(|&letter| letter == suffix) {
        Some(rank) => text.get(..text.len() - 1)?.parse::<u64>().ok()?.checked_mul(1024 << (10 * rank)),
        None => text.parse().ok(),
    }
}
