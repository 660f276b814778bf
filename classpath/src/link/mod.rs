//! Linking (JVMS 5.4): resolution, access control and method selection.

mod access;
mod messages;
mod resolve;
mod select;

pub(crate) use access::{is_visible, same_package};
pub(crate) use messages::whereabouts;
pub use messages::{external_method, external_type};
pub(crate) use select::is_overridable;
