use crate::options::Value;
use crate::options::spec::{Topic, switch, value};

#[derive(Default)]
pub struct GraalVm {
    /// Each class, and the option that names it.
    pub features: Vec<(String, Value)>,
    /// An empty name stands for all.
    pub skipped_features: Vec<String>,
    pub ignores_substitutions: bool,
}

pub const TOPIC: Topic = Topic {
    title: "Code written for GraalVM",
    is_for_jars: false,
    specs: &[
        value(
            "--features, -H:Features=CLASSES",
            "jkiln does the work of JUnit's `Feature` itself. Any other ends the build, unless it is skipped",
            |options, value| {
                options.graalvm.features.extend(value.list()?.into_iter().map(|name| (name, value.clone())));
                Ok(())
            },
        )
        .also_for_jars(),
        value(
            "--skip-features[=CLASSES]",
            "Build without these features, or without any",
            |options, value| {
                let names = Some(value.list()?).filter(|names| !names.is_empty());
                options.graalvm.skipped_features.extend(names.unwrap_or(vec![String::new()]));
                Ok(())
            },
        ),
        switch(
            "-H:±ApplySubstitutions",
            "Apply the class path's `@TargetClass` classes. This is the default",
            |options, is_on| options.graalvm.ignores_substitutions = !is_on,
        ),
    ],
};
