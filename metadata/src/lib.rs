//! What a program says that it looks up at run time: GraalVM's reachability metadata, as plain data.
//!
//! `sources` finds the files that jars and options name, and `formats` reads them.

mod error;
mod formats;
mod pattern;
mod sources;

pub use error::Error;
pub use formats::Format;
pub use pattern::Pattern;
pub use sources::{Exclusion, Source, Sources};

use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Metadata {
    pub entries: Vec<Entry>,
    /// Inference is off: the executable has what the entries and the lookups with constants name, and no more.
    pub is_exact: bool,
    /// What was read and makes no sense to jkiln, but does no harm.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The file or option that it comes from.
    pub origin: Arc<str>,
    /// The entry counts only if this class is reachable.
    pub condition: Option<String>,
    pub item: Item,
}

/// Classes have the names of Java source, with `$` before a nested one: `int[]`, `java.util.Map$Entry`.
#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Type(TypeItem),
    /// The interfaces of a proxy class, in order.
    Proxy(Vec<String>),
    /// The serializable lambdas that a class creates.
    Lambdas(String),
    /// Of the class path, or of one of the JDK's modules.
    Resources {
        module: Option<String>,
        pattern: Pattern,
    },
    /// No pattern of metadata includes these.
    ExcludedResources(Pattern),
    Bundle {
        module: Option<String>,
        name: String,
    },
    /// Every class there is [whole](TypeItem::whole), and every resource included.
    Preserve(Selection),
}

/// A class that can be found, initialized and listed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TypeItem {
    pub name: String,
    pub all_fields: Extent,
    pub all_methods: Extent,
    pub all_constructors: Extent,
    pub fields: Vec<String>,
    /// Constructors too, as `<init>`.
    pub methods: Vec<MethodName>,
    pub is_unsafe_allocated: bool,
    pub is_serializable: bool,
}

/// Which of a class's members of one sort can be used, whatever their names.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    pub declared: bool,
    /// With those that are inherited.
    pub public: bool,
}

#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object with the name of a method")]
pub struct MethodName {
    pub name: String,
    /// `None` for every overload.
    pub parameter_types: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Selection {
    /// The whole class path.
    All,
    Package {
        name: String,
        with_subpackages: bool,
    },
    /// A jar or folder of the class path.
    Path(std::path::PathBuf),
}

impl TypeItem {
    /// Every member can be used.
    pub fn whole(name: &str) -> TypeItem {
        let all = Extent { declared: true, public: true };
        TypeItem {
            name: name.into(),
            all_fields: all,
            all_methods: all,
            all_constructors: all,
            is_unsafe_allocated: true,
            ..TypeItem::default()
        }
    }
}

impl Metadata {
    /// Adds an entry without a condition.
    pub fn add(&mut self, origin: &str, item: Item) {
        self.entries.push(Entry { origin: origin.into(), condition: None, item });
    }
}
