use crate::options::spec::{Topic, unneeded};

const PROTOCOLS: &str = "A URL protocol is included when the program can use it";

pub const TOPIC: Topic = Topic {
    title: "Obsolete options",
    is_for_jars: true,
    specs: &[
        unneeded("--no-fallback", "An executable never falls back on a JVM"),
        unneeded("--no-server", "There is no build server"),
        unneeded("--allow-incomplete-classpath", "A missing class fails only where it is used"),
        unneeded(
            "--report-unsupported-elements-at-runtime",
            "What is unsupported fails only where it is used",
        ),
        unneeded("--install-exit-handlers", "Termination signals always run the shutdown hooks"),
        unneeded("--strict-image-heap", "Only objects of initialized classes are ever in the image"),
        unneeded("--enable-http", PROTOCOLS),
        unneeded("--enable-https", PROTOCOLS),
        unneeded("--enable-url-protocols=NAMES", PROTOCOLS),
        unneeded(
            "--enable-all-security-services",
            "A security service is included when the program can use it",
        ),
    ],
};
