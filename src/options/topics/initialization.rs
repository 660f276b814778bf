use crate::options::spec::{Topic, refused};

#[derive(Default)]
pub struct Initialization {}

const INFERRED: &str = "jkiln decides by itself when each class is initialized";

pub const TOPIC: Topic = Topic {
    title: "Initialization",
    is_for_jars: true,
    specs: &[
        refused("--initialize-at-build-time[=NAMES]", INFERRED),
        refused("--initialize-at-run-time[=NAMES]", INFERRED),
        refused("--link-at-build-time[=NAMES]", "A missing class fails where it is used"),
    ],
};
