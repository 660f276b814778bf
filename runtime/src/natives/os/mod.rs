//! Native methods that talk to the operating system.
//!
//! [`calls`] handles `errno` and [`encoding`] converts paths and other text, for all the rest.

mod calls;
mod child_processes;
mod clock;
mod descriptors;
mod embedded;
pub(super) mod encoding;
mod files;
mod locale;
pub(super) mod memory;
mod net;
mod nio;
mod platform;
mod preferences;
mod process_table;
mod properties;
mod terminal;
mod time_zone;
mod users;
mod zip;
