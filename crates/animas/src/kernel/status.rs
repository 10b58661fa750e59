//! What a task outputs.

use Status::{Done, Running};

/// The output of a task: what it shows while it runs, or its result once it has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Status<Y, R> {
    /// Still going, with this output.
    Running(Y),
    /// Ended, with this result. The step on which a task ends belongs to its successor.
    Done(R),
}

impl<Y, R> Status<Y, R> {
    /// The output, if the task is running.
    #[inline]
    pub fn running(self) -> Option<Y> {
        match self {
            Running(output) => Some(output),
            Done(_) => None,
        }
    }

    /// The result, if the task has ended.
    #[inline]
    pub fn done(self) -> Option<R> {
        match self {
            Running(_) => None,
            Done(result) => Some(result),
        }
    }

    /// Changes the output of a running task.
    #[inline]
    pub fn map_output<Z>(self, f: impl FnOnce(Y) -> Z) -> Status<Z, R> {
        match self {
            Running(output) => Running(f(output)),
            Done(result) => Done(result),
        }
    }

    /// Changes the result of a task that has ended.
    #[inline]
    pub fn map_result<S>(self, f: impl FnOnce(R) -> S) -> Status<Y, S> {
        match self {
            Running(output) => Running(output),
            Done(result) => Done(f(result)),
        }
    }
}

impl<Y> Status<Y, Never> {
    /// The output of a task that never ends.
    #[inline]
    pub fn output(self) -> Y {
        let Running(output) = self;
        output
    }
}

/// The result of a task that never ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Never {}
