use std::path::PathBuf;

use crate::options::spec::{Topic, switch, value};
use crate::options::{Error, Options, Value};

#[derive(Default)]
pub struct Companions {
    pub sbom: bool,
    /// The notices, and their file if that was named.
    pub notices: Option<Option<PathBuf>>,
    pub artifacts: bool,
    pub resources: bool,
}

pub const TOPIC: Topic = Topic {
    title: "Files beside the executable",
    is_for_jars: false,
    specs: &[
        value(
            "--enable-sbom[=export|false]",
            "Write `OUTPUT.sbom.json`, a CycloneDX list of the jars that contribute code",
            sbom,
        ),
        value(
            "--notices[=FILE]",
            "Write the licences and notices of the code in the executable, by default to `OUTPUT-notices.txt`",
            |options, value| {
                options.companions.notices =
                    Some((!value.words.is_empty()).then(|| value.path()).transpose()?);
                Ok(())
            },
        ),
        switch(
            "-H:±GenerateBuildArtifactsFile",
            "List the build's files in `build-artifacts.json`",
            |options, is_on| options.companions.artifacts = is_on,
        ),
        switch(
            "-H:±GenerateEmbeddedResourcesFile",
            "List the class path's resources that are included in `embedded-resources.json`",
            |options, is_on| options.companions.resources = is_on,
        ),
    ],
};

fn sbom(options: &mut Options, value: &Value) -> Result<(), Error> {
    let words = value.list()?;
    let is_met = |word: &&String| ["export", "cyclonedx", "hashes", "true", "false"].contains(&word.as_str());
    if let Some(word) = words.iter().find(|word| !is_met(word)) {
        return Err(value
            .invalid(format!("jkiln writes a CycloneDX file beside the executable, and has no `{word}`")));
    }
    options.companions.sbom = !words.iter().any(|word| word == "false");
    Ok(())
}
