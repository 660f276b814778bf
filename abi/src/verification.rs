//! How an executable that was built with `--verify-analysis` reports that the analysis was wrong.

/// The exit code of such an executable: `EX_SOFTWARE`.
pub const EXIT_CODE: i32 = 70;

/// What the analysis had ruled out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Receiver,
    Argument,
    Field,
    Element,
    Result,
    Value,
    Check,
    DeadCode,
}

impl Claim {
    /// By discriminant.
    pub const DESCRIPTIONS: [&str; 8] = [
        "this receiver",
        "this argument",
        "this value of a field",
        "this element",
        "this result",
        "this value",
        "that this check could fail",
        "that this code could run",
    ];
}

/// Which of the report's other arguments tells the value that was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Found {
    Nothing,
    Reference,
    Integer,
    FloatBits,
}
