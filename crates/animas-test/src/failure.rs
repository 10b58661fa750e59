//! What a check gives when it fails.

use std::fmt;

/// A failed check. It prints as a report under `Debug` too, so `unwrap` and `?` show it as it is.
#[derive(Clone, PartialEq, Eq)]
pub struct Failure {
    pub(crate) tick: usize,
    pub(crate) report: String,
}

impl Failure {
    /// A failure of your own check, for [`falsify`](crate::falsify).
    pub fn new(tick: usize, report: impl Into<String>) -> Self {
        Self { tick, report: report.into() }
    }

    /// The tick at which the fault shows.
    pub fn tick(&self) -> usize {
        self.tick
    }

    pub(crate) fn because(self, context: impl fmt::Display) -> Self {
        Self { report: format!("{context}\n{}", self.report), ..self }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report)
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{}", self.report)
    }
}

impl std::error::Error for Failure {}
