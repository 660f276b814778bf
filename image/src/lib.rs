//! Lays out and links the executable.
