//! How large the inputs may be. Each limit is far above real use, and is checked before the work that it bounds.

/// A file that is parsed: a class, a manifest, metadata or arguments.
pub const TEXT_SIZE: u64 = 64 << 20;
/// Any other file.
pub const FILE_SIZE: u64 = 1 << 30;
/// How many times its compressed size a jar's entry may have, if it is larger than [`SMALL_FILE`].
pub const EXPANSION: u64 = 200;
pub const SMALL_FILE: u64 = 16 << 20;
/// The entries of a jar together may have [`EXPANSION`] times its size, or else this much.
pub const SMALL_JAR: u64 = 256 << 20;
/// Jars and folders on the class path.
pub const ENTRIES: usize = 20_000;
/// Of one class, direct and indirect.
pub const SUPERTYPES: usize = 1_000;

/// Why a file of this name cannot be so large, if it cannot.
pub(crate) fn check_size(name: &str, size: u64) -> Result<(), String> {
    let is_parsed =
        name.ends_with(".class") || name.starts_with("META-INF/native-image/") || name.ends_with(".MF");
    let limit = if is_parsed { TEXT_SIZE } else { FILE_SIZE };
    if size > limit {
        return Err(format!("it has {size} bytes, and the limit is {} MiB", limit >> 20));
    }
    Ok(())
}
