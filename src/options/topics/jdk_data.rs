use crate::options::spec::{Topic, refused};

const FOLLOWS_READER: &str = "The JDK's data is included when the program can read it";

pub const TOPIC: Topic = Topic {
    title: "The JDK's data and services",
    is_for_jars: true,
    specs: &[
        refused("-H:IncludeLocales=TAGS", FOLLOWS_READER),
        refused("-H:±IncludeAllLocales", FOLLOWS_READER),
        refused("-H:±AddAllCharsets", FOLLOWS_READER),
        refused("--enable-monitoring[=FEATURES]", "Executables have no monitoring"),
    ],
};
