use crate::options::spec::{Topic, refused};

#[derive(Default)]
pub struct RunTime {}

const AT_RUN_TIME: &str = "Executables take their options from `JAVA_TOOL_OPTIONS`";

pub const TOPIC: Topic = Topic {
    title: "Run-time defaults",
    is_for_jars: true,
    specs: &[refused("-R:<OPTION>", AT_RUN_TIME), refused("-H:±ParseRuntimeOptions", AT_RUN_TIME)],
};
