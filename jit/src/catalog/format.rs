//! The catalog as the executable holds it. Only the build that wrote one ever reads it, so it has no version.
//!
//! Classes, methods and fields are numbered by their places in these lists, also within the graphs.

use deopt::{Explosion, Role};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Stored<'a> {
    #[serde(borrow)]
    pub classes: Vec<StoredClass<'a>>,
    #[serde(borrow)]
    pub methods: Vec<StoredMethod<'a>>,
    #[serde(borrow)]
    pub fields: Vec<StoredField<'a>>,
    /// By the name of the [`Helper`](ir::Helper).
    pub helpers: Vec<(String, u32)>,
    /// The code offset of a jump to each function of the runtime.
    pub symbols: Vec<(&'a str, u32)>,
    /// A method, a bytecode index, and the code offset of a call site with that source position.
    pub positions: Vec<(u32, u16, u32)>,
    pub known: Known<u32, u32>,
    pub mirror_hub_offset: u32,
}

/// The members that the compiler uses by name.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Known<M, F> {
    /// The abstract root.
    pub execute: M,
    /// It has the signature of compiled code.
    pub compiled: M,
    /// Resumes frames whose outermost returns a reference.
    pub resume: M,
    /// Takes the owner of code that has given itself up.
    pub invalidate: M,
    /// An assumption's flag.
    pub is_valid: F,
}

#[derive(Serialize, Deserialize)]
pub struct StoredClass<'a> {
    pub name: &'a str,
    pub flags: u16,
    pub superclass: Option<u32>,
    pub interfaces: Vec<u32>,
    pub component: Option<u32>,
    /// These two are zero if it has none.
    pub hub: u32,
    pub mirror: u32,
    /// Of an instance.
    pub size: u32,
    pub test: StoredTest,
    /// The address of its flag, and its method, if it is initialized at run time.
    pub initializer: Option<(u32, u32)>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum StoredTest {
    Always,
    Never,
    Exact(u32),
    Range([u16; 3]),
}

#[derive(Serialize, Deserialize)]
pub struct StoredMethod<'a> {
    pub class: u32,
    pub name: &'a str,
    pub descriptor: &'a str,
    pub flags: u16,
    pub role: Role,
    pub explosion: Option<Explosion>,
    /// The code offset of the original.
    pub code: Option<u32>,
    /// The runtime-compiled variant.
    pub graph: Option<&'a [u8]>,
    /// The number of its deoptimization target.
    pub target: Option<i32>,
    /// If it is called virtually: the entry of the dispatch tables, and what each class selects, sorted by class.
    pub dispatch_index: Option<u32>,
    pub selected: Vec<(u32, u32)>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredField<'a> {
    pub class: u32,
    pub name: &'a str,
    pub descriptor: &'a str,
    pub flags: u16,
    /// For a static field, its address.
    pub offset: u32,
    pub folding: Folding,
}

/// Whether a field of a constant object is constant.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Folding {
    Never,
    /// So are the elements of this many levels of arrays.
    Always {
        dimensions: u8,
    },
    /// As the JDK's `@Stable`: it and the elements of its arrays, unless they are zero.
    UnlessZero,
}
