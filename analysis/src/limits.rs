//! Every heuristic limit of the analysis.

#[derive(Clone, Debug)]
pub struct Limits {
    /// A flow with more classes than this shares one set with all such flows of the same bound.
    pub saturation: usize,
    /// Keeps the locals and operands of frame states, and the application's unread fields, as `-O0` does.
    pub keep_frame_states: bool,
    pub keep_statistics: bool,
    /// Makes it a rapid type analysis, for comparison: all the code of a reachable method is live, and a virtual
    /// call reaches every instantiated subtype of the class that declares its method.
    pub rapid: bool,
    /// For inlining an ordinary method before the analysis.
    pub tiny: Budget,
    /// For inlining a `@ForceInline` method, which is how handles and `Unsafe` wrappers collapse.
    pub forced: Budget,
    /// For a runtime-compiled variant, a method that fits either. Beyond their depth it inlines as `tiny` allows.
    pub trivial_leaf: Budget,
    pub trivial_caller: Budget,
    /// Inlining adds no more operations than this to one method.
    pub growth: usize,
    /// A method is prepared again when a class that its live code names turns out to have constants. After
    /// this many preparations, all the classes that it names are decided at once, live or not.
    pub lazy_preparations: usize,
    /// A wave prepares no more methods than this, which bounds the memory that waits to be linked in.
    pub wave: usize,
}

/// What may be inlined before the analysis. Constants and checks are free.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// Operations and branches in the callee, calls included.
    pub nodes: usize,
    /// Calls in the callee.
    pub calls: usize,
    /// How many inlinings may enclose the call.
    pub depth: usize,
}

impl Budget {
    pub const NONE: Budget = Budget { nodes: 0, calls: 0, depth: 0 };
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            saturation: 20,
            keep_frame_states: false,
            keep_statistics: false,
            rapid: false,
            tiny: Budget { nodes: 14, calls: 2, depth: 4 },
            forced: Budget { nodes: 120, calls: 30, depth: 24 },
            trivial_leaf: Budget { nodes: 40, calls: 0, depth: 10 },
            trivial_caller: Budget { nodes: 21, calls: 1, depth: 10 },
            growth: 4000,
            lazy_preparations: 3,
            wave: 1024,
        }
    }
}
