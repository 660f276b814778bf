//! Where bytes come from: the JDK's jimage, and the application's jars and folders.

mod application;
mod bytes;
pub(crate) mod folder;
mod jar;
mod jimage;
mod manifest;

pub(crate) use application::Application;
pub use application::{Resource, Text, texts_in};
pub(crate) use bytes::Bytes;
pub(crate) use jimage::Jimage;
pub use manifest::Manifest;
