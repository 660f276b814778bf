//! The build report: one HTML file that holds its data, its style and its code.
//!
//! The data is one graph of [`Item`]s. `gather` builds it, `retention` finds what each item keeps in the
//! executable, and `html` packs it with the scripts in `assets`, which draw it.

mod flows;
mod gather;
mod html;
mod retention;

pub use flows::{Flow, FlowGraph};
pub(crate) use gather::gather;
pub use html::Block;

use serde::Serialize;

/// An index into [`Page::items`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct ItemId(pub usize);

/// An index into [`Page::classes`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct ClassIndex(pub usize);

#[derive(Default, Serialize)]
pub struct Page {
    pub name: String,
    pub builder: String,
    pub file_bytes: u64,
    pub metadata_bytes: usize,
    pub origins: Vec<Origin>,
    pub classes: Vec<Class>,
    pub items: Vec<Item>,
    /// What the executable has whatever the program does.
    pub roots: Vec<ItemId>,
    pub dynamic_sites: Vec<DynamicSite>,
    /// Each holds pairs of a method's [`ItemId`] and its [`FlowGraph`]s, and is unpacked only to be shown.
    #[serde(skip)]
    pub flow_blocks: Vec<Block>,
}

/// An `invokedynamic`, or an instruction that loads a dynamic constant.
#[derive(Serialize)]
pub struct DynamicSite {
    pub place: String,
    pub bootstrap: String,
    /// `offline`, `evaluated` or `late`.
    pub way: &'static str,
    /// Why it is linked late.
    pub reason: String,
}

/// A jar, a folder or a module.
#[derive(Serialize)]
pub struct Origin {
    pub name: String,
    pub is_application: bool,
}

#[derive(Default, Serialize)]
pub struct Class {
    pub package: String,
    /// Without the package.
    pub name: String,
    /// An index into [`Page::origins`].
    pub origin: usize,
    /// Where its first instance comes from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instance: Option<Link>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub initialization: Option<Initialization>,
}

#[derive(Serialize)]
#[serde(tag = "time", rename_all = "lowercase")]
pub enum Initialization {
    Build,
    Run { reason: String, initializer: Option<ItemId> },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ItemKind {
    #[default]
    Method,
    /// All the saturated calls of one method on one type. It stands between their callers and their callees.
    Saturated,
    /// These three are objects in the image heap, by what holds them.
    Static,
    Mirror,
    Constants,
}

#[derive(Default, Serialize)]
pub struct Item {
    pub kind: ItemKind,
    pub class: ClassIndex,
    pub name: String,
    pub bytes: usize,
    pub cause: Link,
    /// What it calls or refers to.
    pub needs: Vec<ItemId>,
    /// Its immediate dominator: the nearest item through which every path from a root leads.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keeper: Option<ItemId>,
    /// Its own bytes, and those of all that it dominates.
    pub kept_bytes: usize,
    /// Which of [`Page::flow_blocks`] has its flow graphs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flow_block: Option<usize>,
    /// Where the calls of an [`ItemKind::Saturated`] are.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sites: Vec<Link>,
}

/// One step of a chain of causes.
#[derive(Clone, Default, Serialize)]
pub struct Link {
    /// Such as "is called".
    pub how: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<ItemId>,
    /// The source position.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub at: String,
    /// The class for which a virtual call selects the method.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub receiver: Option<ClassIndex>,
}

impl Link {
    pub fn new(how: &'static str, from: Option<ItemId>) -> Link {
        Link { how, from, ..Link::default() }
    }
}
