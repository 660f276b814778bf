//! The whole runtime, together with the run-time compiler. Only an executable that has a call target links this.
#![allow(unsafe_code)]

mod heap;
mod memory;
mod natives;
mod unit;
mod unpack;
