//! What a check gives when it fails.

use std::fmt;
use std::path::{Path, absolute};

use crate::files::write_whole;
use crate::page::{self, PageData};
use crate::trial;

/// A failed check. It prints as a report under `Debug` too, so `unwrap` and `?` show it as it is.
#[derive(Clone)]
pub struct Failure {
    pub(crate) tick: usize,
    pub(crate) report: String,
    /// The trace that failed, and then the one that was expected, as far as there are any.
    traces: Vec<PageData>,
}

impl Failure {
    /// A failure of your own check, for [`falsify`](crate::falsify).
    pub fn new(tick: usize, report: impl Into<String>) -> Self {
        Self { tick, report: report.into(), traces: Vec::new() }
    }

    /// The tick at which the fault shows.
    pub fn tick(&self) -> usize {
        self.tick
    }

    /// The failing trace's [page](crate::Trace::to_html), with this report on it, open at the tick that
    /// broke. A comparison draws the expected outputs too.
    pub fn to_html(&self) -> String {
        page::html(&self.traces, Some(self))
    }

    /// Writes [the page](Self::to_html) to `path`, making its folder if need be, and adds a line to the
    /// report that says where it is, or why it could not be written.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// # use animas_test::{Rule, Timeline, Trace};
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("fires.html");
    /// let trace = Trace::record(edge(), &Timeline::from_marbles("..#"));
    /// let rule = Rule::output("fires", |event: &Event| event.is_fired()).never();
    /// let checked = trace.check(&rule).map_err(|failure| failure.with_page(&path));
    /// assert!(checked.unwrap_err().to_string().ends_with("fires.html\n"));
    /// ```
    #[must_use]
    pub fn with_page(mut self, path: impl AsRef<Path>) -> Self {
        if trial::is_searching() {
            return self;
        }
        let path = absolute(&path).unwrap_or_else(|_| path.as_ref().into());
        self.report += &match write_whole(&path, &self.to_html()) {
            Ok(()) => format!("\nto step through it, open {}\n", path.display()),
            Err(error) => format!("\ncannot write {}: {error}\n", path.display()),
        };
        self
    }

    /// Keeps `traces` for the page, unless this is one of the failures that a search throws away.
    pub(crate) fn showing(self, traces: impl FnOnce() -> Vec<PageData>) -> Self {
        if trial::is_searching() { self } else { Self { traces: traces(), ..self } }
    }

    pub(crate) fn because(self, context: impl fmt::Display) -> Self {
        Self { report: format!("{context}\n{}", self.report), ..self }
    }
}

impl PartialEq for Failure {
    fn eq(&self, other: &Self) -> bool {
        self.tick == other.tick && self.report == other.report
    }
}

impl Eq for Failure {}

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
