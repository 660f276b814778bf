//! Type-checked bytecode to IR, with bootstraps linked offline.
