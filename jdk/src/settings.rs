//! What a build's options say about the platform that the program runs on.

use crate::Modules;
use frontend::Assertions;

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub assertions: Assertions,
    pub modules: Modules,
    /// `--enable-preview`
    pub previews: bool,
    /// The only languages whose locale data is wanted.
    pub languages: Option<Vec<String>>,
    pub charsets: Charsets,
    /// Whether URLs can be opened over the network, even if the application shows no sign of doing so.
    pub opens_urls: bool,
    /// The only time zones that are wanted. A name that ends with a slash stands for all that start so.
    pub time_zones: Option<Vec<String>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Charsets {
    /// Those that the program can name.
    #[default]
    AsNeeded,
    All,
    /// The standard ones, those that the program names with constants, and these.
    Only(Vec<String>),
}
