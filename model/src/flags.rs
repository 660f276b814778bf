bitflags::bitflags! {
    /// Access flags, as in class files.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u16 {
        const PUBLIC = 0x1;
        const PRIVATE = 0x2;
        const PROTECTED = 0x4;
        const STATIC = 0x8;
        const FINAL = 0x10;
        const SYNCHRONIZED = 0x20;
        /// Of a class. It is no modifier, and has no effect.
        const SUPER = 0x20;
        const VOLATILE = 0x40;
        const BRIDGE = 0x40;
        const TRANSIENT = 0x80;
        const VARARGS = 0x80;
        const NATIVE = 0x100;
        const INTERFACE = 0x200;
        const ABSTRACT = 0x400;
        const STRICT = 0x800;
        const SYNTHETIC = 0x1000;
        const ANNOTATION = 0x2000;
        const ENUM = 0x4000;
    }
}

bitflags::bitflags! {
    /// What the annotations of the JDK, and of jkiln's Java support, say about a class or member.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Hints: u32 {
        /// `@Hidden`: a method that stack traces omit. On a class: a hidden class, such as a lambda's.
        const HIDDEN = 1 << 0;
        /// `@ForceInline`
        const FORCE_INLINE = 1 << 1;
        /// `@DontInline`
        const DONT_INLINE = 1 << 2;
        /// `@CallerSensitive`
        const CALLER_SENSITIVE = 1 << 3;
        /// `@Stable`: a field, and the elements of its arrays, never change once they are not zero.
        const STABLE = 1 << 4;
        /// A member that a patch adds. Reflection does not show it.
        const ADDED = 1 << 5;
        /// A method whose code comes from the Java support.
        const SUPPORT = 1 << 6;
        /// `@Unchecked`: a method that does not test for stack overflow.
        const UNCHECKED = 1 << 7;
        /// `@Mutable`: a field that changes although it is final or stable, so it is never folded.
        const MUTABLE = 1 << 8;
        /// `@RunTimeState`: a field that is never folded, and that no initializer may touch at build time
        /// once the JDK has booted.
        const RUN_TIME_STATE = 1 << 9;
        /// `@Reset`: a field that is never folded, and is zero or null when the executable starts.
        const RESET = 1 << 10;
        /// `@Computed`: a field that the builder fills in when it is first read.
        const COMPUTED = 1 << 11;
        /// `@Benign`: a method, or a class's methods, whose effects at build time nobody can observe, such
        /// as filling a cache. On a field: such a cache.
        const BENIGN = 1 << 12;
    }
}
