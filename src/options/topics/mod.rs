//! The table, with a file for each of its sections.

pub mod analysis;
pub mod builder;
pub mod code;
pub mod content;
pub mod initialization;
pub mod input;
pub mod jdk_data;
mod obsolete;
pub mod output;
pub mod run_time;

use super::spec::Topic;

pub const TOPICS: &[Topic] = &[
    input::TOPIC,
    output::TOPIC,
    code::TOPIC,
    initialization::TOPIC,
    content::TOPIC,
    jdk_data::TOPIC,
    analysis::TOPIC,
    builder::TOPIC,
    run_time::TOPIC,
    obsolete::TOPIC,
];
