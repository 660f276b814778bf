//! The table, with a file for each of its sections.

pub mod analysis;
pub mod builder;
pub mod code;
pub mod companions;
pub mod content;
pub mod debugging;
pub mod graalvm;
pub mod initialization;
pub mod input;
pub mod jdk_data;
mod obsolete;
pub mod output;
pub mod run_time;
pub mod target;

use super::spec::Topic;

pub const TOPICS: &[Topic] = &[
    input::TOPIC,
    output::TOPIC,
    target::TOPIC,
    companions::TOPIC,
    code::TOPIC,
    debugging::TOPIC,
    initialization::TOPIC,
    content::TOPIC,
    jdk_data::TOPIC,
    graalvm::TOPIC,
    analysis::TOPIC,
    builder::TOPIC,
    run_time::TOPIC,
    obsolete::TOPIC,
];
