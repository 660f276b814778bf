//! The native methods of the JDK and of the Java support.

mod hubs;
pub mod os;
mod vectors;
