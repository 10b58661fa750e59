//! The end of a task that is made of other tasks.

use super::Status::{self, Done};
use crate::kernel::child::{Ended, Outcome, report_while_running};
use crate::kernel::survey::Awaiting;
use crate::{Tick, Time, Visitor};

/// Remembers a task's result, so that it repeats its `Done` without running again.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ending<R> {
    result: Option<R>,
    #[cfg_attr(feature = "serde", serde(skip))]
    overshoot: Option<Time>,
}

impl<R: Clone> Ending<R> {
    pub(crate) const NOT_YET: Self = Self { result: None, overshoot: None };

    /// Calls `run`, unless an earlier call ended the task.
    #[inline]
    pub(crate) fn step<Y>(
        &mut self,
        tick: Tick<'_>,
        run: impl FnOnce() -> Outcome<Y, R>,
    ) -> Status<Y, R> {
        if let Some(result) = &self.result {
            self.overshoot = None;
            return Done(result.clone());
        }
        report_while_running(tick, run).map_result(|Ended { result, overshoot }| {
            self.set(result.clone(), overshoot);
            result
        })
    }

    /// Ends the task on this step.
    #[inline]
    pub(crate) fn set(&mut self, result: R, overshoot: Option<Time>) {
        *self = Self { result: Some(result), overshoot };
    }

    /// Calls `visit`, unless the task has ended, which cancelled its parts.
    #[inline]
    pub(crate) fn visit(&self, visitor: &mut Visitor<'_>, visit: impl FnOnce(&mut Visitor<'_>)) {
        if self.result.is_none() {
            visitor.note(Awaiting::Parts);
            visit(visitor);
        }
    }

    #[inline]
    pub(crate) fn overshoot(&self) -> Option<Time> {
        self.overshoot
    }
}
