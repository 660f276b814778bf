//! The passes over IR.
