//! What an instrumented executable's code, its runtime and the reader of its profile agree on.

/// The first line of a profile, before its version.
pub const TITLE: &str = "jkiln profile";
pub const VERSION: u32 = 1;
pub const DEFAULT_FILE: &str = "default.iprof";
/// How many calls a calling context has at most.
pub const CONTEXT_DEPTH: usize = 6;

/// The profile's line for each method, in the order of their numbers, and then a zero. The image defines it.
pub const METHODS: &str = "jkiln_profiled_methods";

// These use the C convention, and never collect, block or throw.

/// `(method: i32, edges: i32, calls: i32) -> i64`: counts an entry. The result stands for the method in its calling
/// context, and points to the address of an [`EdgeCounter`] for each edge.
pub const ENTER: &str = "jkiln_leaf_jkiln_vm_Profile_enter";
/// `(context: i64, call: i32, key: i32, receiver or null)`: counts a call that is about to be made.
pub const CALL: &str = "jkiln_leaf_jkiln_vm_Profile_call";

/// Generated code writes both fields.
#[derive(Default)]
#[repr(C)]
pub struct EdgeCounter {
    pub count: std::sync::atomic::AtomicU64,
    pub key: std::sync::atomic::AtomicU32,
}

/// A name as one word of a profile.
pub fn word(name: &str) -> String {
    name.replace(|c: char| c.is_whitespace() || c.is_control(), "?")
}
