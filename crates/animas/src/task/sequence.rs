//! One task after another, and maps over a task.

use super::Status::{self, Done, Running};
use crate::kernel::child::{Ended, build_child, step_child};
use crate::{At, Data, SignalFn, Task, Tick, Time, Visitor};

adapter! {
    custom_save
    /// See [`Task::and_then`].
    pub struct AndThen<A, R, B, F> {
        first: A,
        second: Option<(R, B)>,
        next: F,
        passed_on: Option<Time>,
    }
}

impl<A, R, B, F> AndThen<A, R, B, F> {
    #[inline]
    pub(super) fn new(first: A, next: F) -> Self {
        Self { first, second: None, next, passed_on: None }
    }
}

impl<A, R: Data, B, F> SignalFn for AndThen<A, R, B, F>
where
    A: Task<Result = R>,
    B: Task<In = A::In, Yield = A::Yield>,
    F: Data + Fn(R) -> B,
{
    type In = A::In;
    type Out = Status<B::Yield, B::Result>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, A::In>) -> Self::Out {
        if let Some((_, second)) = &mut self.second {
            self.passed_on = None;
            return second.step(tick, input);
        }
        let Ended { result, overshoot } = match step_child(&mut self.first, tick, input.clone()) {
            Running(output) => return Running(output),
            Done(ended) => ended,
        };
        let second = build_child(&mut self.second, result, &self.next);
        let status = second.step(tick.successor(overshoot), input);
        // A second task that takes no time hands the first one's overshoot on.
        self.passed_on = overshoot.filter(|_| matches!(status, Done(_)));
        status
    }

    #[inline]
    fn overshoot(&self) -> Option<Time> {
        let (_, second) = self.second.as_ref()?;
        second.overshoot().or(self.passed_on)
    }

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        match &mut self.second {
            Some((_, second)) => second.visit_parts(visitor),
            None => self.first.visit_parts(visitor),
        }
    }
}

#[cfg(feature = "serde")]
impl<A, R, B, F> crate::Save for AndThen<A, R, B, F>
where
    A: crate::Save,
    R: crate::SaveData,
    B: crate::Save,
    F: Clone + Fn(R) -> B,
{
    const SHAPE: crate::Shape = crate::Shape::chain(A::SHAPE, B::SHAPE);

    save_fields! {
        record(self, archive) {
            archive.chain(&self.first, self.second.as_ref())
        }
        load {
            archive.chain(&mut self.first, &mut self.second, &self.next)
        }
    }
}

macro_rules! task_with {
    ($(#[$meta:meta])* $name:ident) => {
        adapter! { $(#[$meta])* pub struct $name<T, F> { part task: T, code with: F } }

        impl<T, F> $name<T, F> {
            #[inline]
            pub(super) fn new(task: T, with: F) -> Self {
                Self { task, with }
            }
        }
    };
}

task_with! {
    /// See [`Task::map_output`].
    MapOutput
}

impl<T: Task, Y: Data, F: Data + Fn(T::Yield) -> Y> SignalFn for MapOutput<T, F> {
    type In = T::In;
    type Out = Status<Y, T::Result>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, T::In>) -> Self::Out {
        self.task.step(tick, input).map_output(&self.with)
    }

    forward_overshoot!(task);
    forward_parts!(task);
}

task_with! {
    /// See [`Task::map_result`].
    MapResult
}

impl<T: Task, R: Data, F: Data + Fn(T::Result) -> R> SignalFn for MapResult<T, F> {
    type In = T::In;
    type Out = Status<T::Yield, R>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, T::In>) -> Self::Out {
        self.task.step(tick, input).map_result(&self.with)
    }

    forward_overshoot!(task);
    forward_parts!(task);
}

task_with! {
    /// See [`Task::showing`].
    Showing
}

impl<T: Task, Y: Data> SignalFn for Showing<T, Y> {
    type In = T::In;
    type Out = Status<Y, T::Result>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, T::In>) -> Self::Out {
        self.task.step(tick, input).map_output(|_| self.with.clone())
    }

    forward_overshoot!(task);
    forward_parts!(task);
}
