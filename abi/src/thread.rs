//! The block that the pinned register (r15 or x21) points to while Java code runs.

/// The part of a carrier thread's state that generated code touches.
#[derive(Debug, Default)]
#[repr(C)]
pub struct ThreadBlock {
    /// The next free address of the thread's allocation buffer, whose memory is already zero.
    pub allocation_top: u64,
    pub allocation_end: u64,
    /// A method that calls others starts by comparing the stack pointer with this, and calls
    /// [`STACK_OVERFLOW`](crate::symbols::STACK_OVERFLOW) if it is lower.
    pub stack_limit: u64,
    /// Nonzero asks the thread to call [`POLL`](crate::symbols::POLL).
    pub poll: u32,
    /// Nonzero after a native method has failed: its caller then calls Java code that throws.
    pub pending: u32,
    /// The pointer of the Java frame that is calling the runtime, and the call's return address.
    pub anchor_fp: u64,
    pub anchor_pc: u64,
    /// The object that an allocation stub returns, since those preserve every register.
    pub result: u64,
    /// The address of `Thread.currentThread()`.
    pub current_thread: u64,
    /// The address of the platform thread, which differs while it carries a virtual one.
    pub carrier_thread: u64,
    /// The address of [`CODE`](crate::symbols::CODE), from which dispatch tables count.
    pub code: u64,
}
