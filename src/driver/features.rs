//! GraalVM's features: Java code that would run inside the builder, which jkiln cannot do.

use crate::options::{Error, Options};

/// Refuses every feature that is not skipped.
pub fn check(options: &Options) -> Result<(), Error> {
    let settings = &options.graalvm;
    let is_skipped = |name: &String| settings.skipped_features.iter().any(|it| it.is_empty() || it == name);
    let mut unknown: Vec<_> = settings.features.iter().filter(|(name, _)| !is_skipped(name)).collect();
    unknown.sort_by_key(|(name, _)| name);
    unknown.dedup_by_key(|(name, _)| name);
    if unknown.is_empty() {
        return Ok(());
    }
    let names: Vec<_> = unknown.iter().map(|(name, _)| name.as_str()).collect();
    let sources: String =
        unknown.iter().map(|(name, value)| format!("\n    {name} is named in {}", value.origin)).collect();
    Err(Error::new(
        format!("cannot run the feature {}", names.join(" and ")),
        format!("a Feature is Java code that runs inside GraalVM's builder, and jkiln's has no JVM{sources}"),
        format!("add --skip-features={}; most features only register what jkiln infers", names.join(",")),
    ))
}
