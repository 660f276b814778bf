use crate::options::spec::{Topic, refused, unneeded};

pub const TOPIC: Topic = Topic {
    title: "Obsolete options",
    is_for_jars: true,
    specs: &[
        unneeded("--no-fallback", "An executable never falls back on a JVM"),
        unneeded("--auto-fallback", "An executable never falls back on a JVM"),
        refused("--force-fallback", "An executable never falls back on a JVM"),
        unneeded("-H:±ReportUnsupportedElementsAtRuntime", "What is unsupported fails only where it is used"),
        unneeded("-H:±AllowIncompleteClasspath", "A missing class fails only where it is used"),
        unneeded("-H:±StrictImageHeap", "Only objects of initialized classes are ever in the image"),
        unneeded(
            "-H:±EnableAllSecurityServices",
            "A security service is included when the program can use it",
        ),
        unneeded(
            "-H:±UseServiceLoaderFeature",
            "A service's providers are included when the program loads them",
        ),
        unneeded("--no-server", "There is no build server"),
        unneeded("--allow-incomplete-classpath", "A missing class fails only where it is used"),
        unneeded(
            "--report-unsupported-elements-at-runtime",
            "What is unsupported fails only where it is used",
        ),
        unneeded("--install-exit-handlers", "Termination signals always run the shutdown hooks"),
        unneeded("--strict-image-heap", "Only objects of initialized classes are ever in the image"),
        unneeded(
            "--enable-all-security-services",
            "A security service is included when the program can use it",
        ),
    ],
};
