//! The classes, fields and methods that the runtime uses directly.

macro_rules! named {
    ($(#[$doc:meta])* $type:ident: $name:ty { $($(#[$note:meta])* $variant:ident = $value:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $type {
            $($(#[$note])* $variant,)*
        }

        impl $type {
            pub const ALL: &[$type] = &[$($type::$variant,)*];

            pub const fn name(self) -> $name {
                match self {
                    $($type::$variant => $value,)*
                }
            }
        }
    };
}

named! {
    /// Static methods without parameters or result that the runtime calls, by class and name.
    EntryPoint: (&'static str, &'static str) {
        /// Runs the program on the main thread, which it first makes current. It does not throw.
        Main = ("jkiln/vm/Launcher", "run"),
        /// The whole life of the current thread, which has just started. It does not throw.
        Thread = ("jkiln/vm/Threads", "run"),
        /// The whole life of the current continuation, which has just been mounted. It does not throw.
        Continuation = ("jkiln/vm/Continuations", "start"),
        NullPointer = ("jkiln/vm/Faults", "nullPointer"),
        OutOfMemory = ("jkiln/vm/Faults", "outOfMemory"),
        StackOverflow = ("jkiln/vm/Faults", "stackOverflow"),
    }
}

named! {
    /// Classes that native methods instantiate. The analysis counts them as instantiated, with any value in
    /// their [`KnownField`]s; an array of references holds any instance of its component type.
    KnownClass: &'static str {
        String = "java/lang/String",
        ByteArray = "[B",
        IntArray = "[I",
        LongArray = "[J",
        StringArray = "[Ljava/lang/String;",
        ByteArrayArray = "[[B",
    }
}

named! {
    /// Instance fields that native methods, the collector or the image writer use, by class and name. The
    /// analysis counts them as read and, but for the referent, as holding any value of their type.
    KnownField: (&'static str, &'static str) {
        StringValue = ("java/lang/String", "value"),
        StringCoder = ("java/lang/String", "coder"),
        /// An `int`: the address of the class's hub.
        ClassHub = ("java/lang/Class", "hub"),
        /// A `boolean`: the class's initialization has finished, and succeeded.
        ClassInitialized = ("java/lang/Class", "initialized"),
        /// An `int`.
        DescriptorNumber = ("java/io/FileDescriptor", "fd"),
        Referent = ("java/lang/ref/Reference", "referent"),
        Discovered = ("java/lang/ref/Reference", "discovered"),
    }
}
