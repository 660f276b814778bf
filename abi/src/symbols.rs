//! The linker symbols through which generated code and the runtime find each other.
//!
//! Java methods use Cranelift's `Tail` convention with frame pointers, and keep r15 or x21 pinned. An
//! exception reaches its handler in rax or x0.

/// The first byte of generated code. The image defines it.
pub const CODE: &str = "jkiln_code";
/// The page-aligned, writable bytes that start-up moves to [`IMAGE_BASE`](crate::memory::IMAGE_BASE). The
/// image defines it; the runtime defines `main` and all that follows.
pub const IMAGE: &str = "jkiln_image";
/// A `u32` count of bytes, and then the run-time compiler's catalog. Only an image that has one defines it.
pub const CATALOG: &str = "jkiln_catalog";

// These stubs use `PreserveAll`, take arguments as C does, and find the caller's frame themselves. Their
// call sites have stack maps. One that must throw jumps to an `EntryPoint`, as if the site had called that.

/// `(hub)`: leaves a new instance in the thread's `result`.
pub const ALLOCATE_INSTANCE: &str = "jkiln_allocate_instance";
/// `(hub, length)`: leaves a new array in the thread's `result`. The length is not negative.
pub const ALLOCATE_ARRAY: &str = "jkiln_allocate_array";
/// `(object)`: leaves a shallow copy in the thread's `result`.
pub const CLONE: &str = "jkiln_clone";
/// `()`: a safepoint. It never throws.
pub const POLL: &str = "jkiln_poll";
/// `()`: never returns.
pub const STACK_OVERFLOW: &str = "jkiln_stack_overflow";
/// `(exception)`: unwinds, starting with this call site's own handler.
pub const THROW: &str = "jkiln_throw";

// These use the C convention, and never collect, block or throw.

/// `(source, source index, target, target index, length) -> i32`: the whole of `System.arraycopy`. Returns
/// -1 on success, or else how many elements it copied before it found a fault.
pub const ARRAY_COPY: &str = "jkiln_array_copy";
/// `(f32, f32) -> f32`
pub const FLOAT_REMAINDER: &str = "jkiln_float_remainder";
/// `(f64, f64) -> f64`
pub const DOUBLE_REMAINDER: &str = "jkiln_double_remainder";
/// `(f64) -> f64`, for processors without rounding instructions.
pub const FLOOR: &str = "jkiln_floor";
/// Likewise.
pub const CEIL: &str = "jkiln_ceil";
/// Likewise.
pub const RINT: &str = "jkiln_rint";

/// How a native method is called. Both use the C convention, with references as addresses and small integers
/// widened to 32 bits. A static method gets no class argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NativeStyle {
    /// Takes the thread block first. The caller sets the anchor before, and tests `pending` after.
    Full,
    /// Takes the Java arguments alone, and never collects, blocks, walks the stack or throws.
    Leaf,
}

/// The symbol of a native method, such as `jkiln_native_java_lang_Thread_start0`. Where a class overloads a
/// native method, the symbol ends in `__` and the parameters' letters, with `L` for every reference.
pub fn native(style: NativeStyle, class: &str, method: &str, overload: Option<&str>) -> String {
    let prefix = match style {
        NativeStyle::Full => "jkiln_native",
        NativeStyle::Leaf => "jkiln_leaf",
    };
    let symbol = format!("{prefix}_{class}_{method}").replace(['/', '$'], "_");
    match overload {
        Some(letters) => format!("{symbol}__{letters}"),
        None => symbol,
    }
}
