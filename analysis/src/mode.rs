//! What the results are for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Build,
    /// The same graphs as `Build`, and an [`Insight`](crate::Insight).
    Report,
    /// An [`Insight`](crate::Insight) that also tells which inlined calls are live, and no graphs.
    Explain,
}

impl Mode {
    pub(crate) fn keeps_insight(self) -> bool {
        matches!(self, Mode::Report | Mode::Explain)
    }
}
