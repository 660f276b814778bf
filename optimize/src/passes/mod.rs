//! The passes that run after the analysis.

pub(crate) mod polls;
