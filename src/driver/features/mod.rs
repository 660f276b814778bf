//! GraalVM's features: Java code that would run inside the builder, which jkiln cannot do.

mod junit;

use classpath::ClassPath;
use metadata::Metadata;

use crate::options::{Error, Options, Value};

fn wanted(options: &Options) -> impl Iterator<Item = &(String, Value)> {
    let skipped = &options.graalvm.skipped_features;
    options.graalvm.features.iter().filter(|(name, _)| !skipped.iter().any(|it| it.is_empty() || it == name))
}

/// Does the work of the features that jkiln knows.
pub fn register(options: &Options, classes: &ClassPath, metadata: &mut Metadata) -> Result<(), Error> {
    if wanted(options).any(|(name, _)| name == junit::FEATURE) {
        junit::register(options, classes, metadata)?;
    }
    Ok(())
}

/// Refuses every other feature that is not skipped.
pub fn check(options: &Options) -> Result<(), Error> {
    let mut unknown: Vec<_> = wanted(options).filter(|(name, _)| name != junit::FEATURE).collect();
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
