//! Clean-up, however a task ends.

use core::mem::take;

use super::Ending;
use super::Status::{self, Running};
use crate::kernel::child::step_child;
use crate::{At, Data, SignalFn, Task, Tick, Visitor};

adapter! {
    /// See [`Task::finally`].
    pub struct Finally<T, E, R> { data owed: bool, part task: T, code event: E, data ending: Ending<R> }
    impl Acts;
}

#[cfg(feature = "serde")]
impl<T, E: Data + 'static, R> crate::save::Acts for Finally<T, E, R> {
    fn effect(&self) -> crate::save::Effect<'_> {
        crate::save::Effect::CleanUp { event: &self.event, is_owed: self.owed }
    }
}

impl<T, E, R: Clone> Finally<T, E, R> {
    #[inline]
    pub(super) fn new(task: T, event: E) -> Self {
        Self { task, event, owed: false, ending: Ending::NOT_YET }
    }
}

impl<T: Task<Result = R>, E: Data + 'static, R: Data> SignalFn for Finally<T, E, R> {
    type In = T::In;
    type Out = Status<T::Yield, R>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, T::In>) -> Self::Out {
        self.ending.step(tick, || {
            let outcome = step_child(&mut self.task, tick, input);
            self.owed = matches!(outcome, Running(_));
            if !self.owed {
                tick.clean_up(self.event.clone());
            }
            outcome
        })
    }

    forward_overshoot!(ending);

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        self.ending.visit(visitor, |visitor| self.task.visit_parts(visitor));
        if let Some(tick) = visitor.cancelling()
            && take(&mut self.owed)
        {
            tick.clean_up(self.event.clone());
        }
    }
}
