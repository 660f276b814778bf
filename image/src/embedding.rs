//! The catalog from which an executable compiles more code.

use crate::dispatch::Selectors;
use crate::layout::ImageLayout;
use crate::text::Text;
use codegen::{Code, Layout, Need, Placement};
use model::MethodId;

pub trait Embedding: Sync {
    /// What the executable must have for that code, each with a method that needs it.
    fn needs(&self) -> Vec<(Need, MethodId)>;
    /// The [anchors](codegen::Anchors), and a method to name them by.
    fn code(&self) -> (MethodId, Code);
    fn write(&self, placement: &Placement) -> Vec<u8>;
}

/// The catalog's length, and then its bytes.
pub fn write(embedding: &dyn Embedding, layout: &ImageLayout, text: &Text, selectors: &Selectors) -> Vec<u8> {
    let can_test = |class| layout.hubs.find(class).is_some() || layout.hierarchy.instances(class).len() <= 1;
    let bytes = embedding.write(&Placement {
        layout,
        with_hubs: layout.hubs.classes(),
        code: &|method| text.methods.get(&method).map(|placed| placed.offset),
        selected: &|method| selectors.get(&method),
        instance_test: &|class| can_test(class).then(|| layout.instance_test(class)),
        anchors: text.offset(embedding.code().0),
    });
    [&(bytes.len() as u32).to_le_bytes(), &bytes[..]].concat()
}
