//! The points-to analysis over type-flow graphs.

mod host;
mod limits;

pub use host::{Changes, Host, Roots};
pub use limits::{Budget, Limits};
