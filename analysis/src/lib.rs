//! The points-to analysis over type-flow graphs.
