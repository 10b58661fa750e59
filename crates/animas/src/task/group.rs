//! Tuples, arrays and vectors of tasks, stepped side by side.

use alloc::vec::Vec;

use super::Status::{self, Done, Running};
use crate::kernel::child::Ended;
use crate::{At, Data, Input, Task, Tick, Time, Visitor};

/// What [`join_all`](crate::join_all) takes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a group of tasks",
    note = "give a tuple of two to six tasks that read the same input, an array or a `Vec`"
)]
pub trait Group: Data {
    type In: Input;
    type Statuses: Data;
    type Results: Data;

    fn step(&mut self, tick: Tick<'_>, input: At<'_, Self::In>) -> Self::Statuses;
    fn count_running(statuses: &Self::Statuses) -> usize;
    /// Call it only when no task runs.
    fn results(statuses: Self::Statuses) -> Self::Results;
    fn overshoots(&self) -> impl Iterator<Item = Option<Time>>;
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>);
}

/// What [`race_all`](crate::race_all) takes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a group of tasks with one type of result",
    note = "give a tuple of two to six tasks, an array or a `Vec`; `.map_result(..)` makes results agree"
)]
pub trait Rivals: Group {
    type Yield: Data;
    type Result: Data;

    /// Steps every task, hands each that ends to `ended` with its index, and gives the first
    /// task's output.
    fn race(
        &mut self,
        tick: Tick<'_>,
        input: At<'_, Self::In>,
        ended: impl FnMut(Ended<(usize, Self::Result)>),
    ) -> Option<Self::Yield>;
}

fn result_of<Y, R>(status: Status<Y, R>) -> R {
    status.done().expect("every task has ended")
}

fn is_running<Y, R>(status: &Status<Y, R>) -> bool {
    matches!(status, Running(_))
}

/// Steps one task of a race, and gives its output.
#[inline]
fn run_one<T: Task>(
    (index, task): (usize, &mut T),
    tick: Tick<'_>,
    input: At<'_, T::In>,
    mut ended: impl FnMut(Ended<(usize, T::Result)>),
) -> Option<T::Yield> {
    match task.step(tick, input) {
        Running(output) => return Some(output),
        Done(result) => ended(Ended::of(task, (index, result))),
    }
    None
}

macro_rules! tuples {
    ($(($($task:ident $index:tt),*))*) => {$(
        impl<A: Task, $($task: Task<In = A::In>),*> Group for (A, $($task),*) {
            type In = A::In;
            type Statuses = (A::Out, $($task::Out),*);
            type Results = (A::Result, $($task::Result),*);

            #[inline]
            fn step(&mut self, tick: Tick<'_>, input: At<'_, A::In>) -> Self::Statuses {
                (self.0.step(tick, input.clone()), $(self.$index.step(tick, input.clone())),*)
            }

            #[inline]
            fn count_running(statuses: &Self::Statuses) -> usize {
                usize::from(is_running(&statuses.0)) $(+ usize::from(is_running(&statuses.$index)))*
            }

            fn results(statuses: Self::Statuses) -> Self::Results {
                (result_of(statuses.0), $(result_of(statuses.$index)),*)
            }

            fn overshoots(&self) -> impl Iterator<Item = Option<Time>> {
                [self.0.overshoot(), $(self.$index.overshoot()),*].into_iter()
            }

            forward_parts!(0, $($index),*);
        }

        impl<A: Task, $($task: Task<In = A::In, Result = A::Result>),*> Rivals for (A, $($task),*) {
            type Yield = A::Yield;
            type Result = A::Result;

            #[inline]
            fn race(
                &mut self,
                tick: Tick<'_>,
                input: At<'_, A::In>,
                mut ended: impl FnMut(Ended<(usize, A::Result)>),
            ) -> Option<A::Yield> {
                let output = run_one((0, &mut self.0), tick, input.clone(), &mut ended);
                $(run_one(($index, &mut self.$index), tick, input.clone(), &mut ended);)*
                output
            }
        }
    )*};
}

tuples! { (B 1) (B 1, C 2) (B 1, C 2, D 3) (B 1, C 2, D 3, E 4) (B 1, C 2, D 3, E 4, F 5) }

/// Implements both traits for a list of `T`. `$map` makes a list of the same kind, item by item.
macro_rules! list {
    ([$($generics:tt)*] $list:ty, $statuses:ty, $results:ty, $each_mut:ident, $map:ident) => {
        impl<T: Task, $($generics)*> Group for $list {
            type In = T::In;
            type Statuses = $statuses;
            type Results = $results;

            #[inline]
            fn step(&mut self, tick: Tick<'_>, input: At<'_, T::In>) -> $statuses {
                $map(self.$each_mut(), |task: &mut T| task.step(tick, input.clone()))
            }

            #[inline]
            fn count_running(statuses: &$statuses) -> usize {
                statuses.iter().filter(|status| is_running(status)).count()
            }

            fn results(statuses: $statuses) -> $results {
                $map(statuses, result_of)
            }

            fn overshoots(&self) -> impl Iterator<Item = Option<Time>> {
                self.iter().map(T::overshoot)
            }

            fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
                for task in self {
                    task.visit_parts(visitor);
                }
            }
        }

        impl<T: Task, $($generics)*> Rivals for $list {
            type Yield = T::Yield;
            type Result = T::Result;

            #[inline]
            fn race(
                &mut self,
                tick: Tick<'_>,
                input: At<'_, T::In>,
                mut ended: impl FnMut(Ended<(usize, T::Result)>),
            ) -> Option<T::Yield> {
                let mut tasks = self.iter_mut().enumerate();
                let output = run_one(tasks.next()?, tick, input.clone(), &mut ended);
                for task in tasks {
                    run_one(task, tick, input.clone(), &mut ended);
                }
                output
            }
        }
    };
}

fn map_array<T, U, const N: usize>(items: [T; N], f: impl FnMut(T) -> U) -> [U; N] {
    items.map(f)
}

fn map_vec<T, U>(items: impl IntoIterator<Item = T>, f: impl FnMut(T) -> U) -> Vec<U> {
    items.into_iter().map(f).collect()
}

list!([const N: usize] [T; N], [T::Out; N], [T::Result; N], each_mut, map_array);
list!([] Vec<T>, Vec<T::Out>, Vec<T::Result>, iter_mut, map_vec);
