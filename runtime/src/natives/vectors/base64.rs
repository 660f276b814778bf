//! Whole groups of Base64. The JDK's code does the padding, the line breaks and the errors.

use super::search::first_pair;
use super::vectorized;
use base64::Engine;
use base64::engine::Simd;
use base64::engine::general_purpose::NO_PAD;
use std::sync::LazyLock;

/// The standard one, and that for URLs.
static ENGINES: LazyLock<[Simd; 2]> = LazyLock::new(|| [Simd::standard(NO_PAD), Simd::url_safe(NO_PAD)]);

pub fn encode(source: &[u8], target: &mut [u8], is_url: bool) {
    ENGINES[usize::from(is_url)].encode_slice(source, target).expect("the target has four bytes for three");
}

/// Stops before the first group with a foreign byte, and leaves the rest of the target alone. Returns what it wrote.
pub fn decode(source: &[u8], target: &mut [u8], is_url: bool) -> usize {
    let [plus, slash] = if is_url { *b"-_" } else { *b"+/" };
    let is_foreign = |byte: u8, _| {
        ((byte | 0x20).wrapping_sub(b'a') >= 26)
            & (byte.wrapping_sub(b'0') >= 10)
            & (byte != plus)
            & (byte != slash)
    };
    let groups = vectorized!(|it| first_pair(source, source, it, is_foreign)) / 4;
    // It fails only if another thread has just changed the source. The JDK's code then takes over.
    ENGINES[usize::from(is_url)].decode_slice(&source[..4 * groups], &mut target[..3 * groups]).unwrap_or(0)
}
