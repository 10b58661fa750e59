//! Two tasks at once.

use super::Ending;
use super::Status::{self, Done, Running};
use crate::Either::{self, Left, Right};
use crate::kernel::child::{Ended, join_overshoot};
use crate::kernel::visitor::is_running;
use crate::{At, Data, SignalFn, Task, Tick, Time, Visitor};

/// Runs two tasks until either ends, and says which with its result. Outputs what `a` does.
///
/// Both take the whole of the last step, so the loser may still emit on it; [`timeout`](crate::timeout)
/// stops a task on time. If both end on it, the timed task that was due earlier wins, and otherwise `a` does.
///
/// ```
/// # use animas::prelude::*;
/// let task = race(wait(secs(5.0)).showing('a'), wait(secs(2.0)));
/// assert_eq!(trace(task, [(); 3]), [Running('a'), Running('a'), Done(Either::Right(()))]);
/// ```
#[doc(alias = "select")]
#[inline]
pub fn race<A: Task, B: Task<In = A::In>>(
    a: A,
    b: B,
) -> Race<A, B, ShowFirst, Either<A::Result, B::Result>> {
    Race { a, b, blend: ShowFirst, ending: Ending::NOT_YET }
}

/// A [`race`] that outputs `blend(a's output, b's output)`.
///
/// ```
/// # use animas::prelude::*;
/// let task = race_with(one_step(1), endless(constant(2)), |a, b| a + b);
/// assert_eq!(trace(task, [(); 2]), [Running(3), Done(Either::Left(()))]);
/// ```
#[inline]
pub fn race_with<A: Task, B: Task<In = A::In>, Y, F: Fn(A::Yield, B::Yield) -> Y>(
    a: A,
    b: B,
    blend: F,
) -> Race<A, B, F, Either<A::Result, B::Result>> {
    Race { a, b, blend, ending: Ending::NOT_YET }
}

/// How a [`Race`] or a [`Join`] makes one output of two.
pub trait Blend<A, B>: Data {
    type Out: Data;
    fn blend(&self, a: A, b: B) -> Self::Out;
}

impl<A, B, Y: Data, F: Data + Fn(A, B) -> Y> Blend<A, B> for F {
    type Out = Y;

    #[inline]
    fn blend(&self, a: A, b: B) -> Y {
        self(a, b)
    }
}

/// The output rule of [`race`]: the first task's.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ShowFirst;

impl<A: Data, B> Blend<A, B> for ShowFirst {
    type Out = A;

    #[inline]
    fn blend(&self, a: A, _: B) -> A {
        a
    }
}

adapter! {
    custom_save
    /// See [`race`] and [`race_with`].
    pub struct Race<A, B, F, R> { a: A, b: B, blend: F, ending: Ending<R> }
}

impl<A, B, F, X: Data, Z: Data> SignalFn for Race<A, B, F, Either<X, Z>>
where
    A: Task<Result = X>,
    B: Task<In = A::In, Result = Z>,
    F: Blend<A::Yield, B::Yield>,
{
    type In = A::In;
    type Out = Status<F::Out, Either<X, Z>>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, A::In>) -> Self::Out {
        self.ending.step(tick, || {
            let a = self.a.step(tick, input.clone());
            let b = self.b.step(tick, input);
            let end_of_a = |result| Ended::of(&self.a, Left(result));
            let end_of_b = |result| Ended::of(&self.b, Right(result));
            let winner = match (a, b) {
                (Running(a), Running(b)) => return Running(self.blend.blend(a, b)),
                (Done(a), Running(_)) => end_of_a(a),
                (Running(_), Done(b)) => end_of_b(b),
                (Done(a), Done(b)) => end_of_a(a).winner(end_of_b(b)),
            };
            self.a.cancel(tick);
            self.b.cancel(tick);
            Done(winner)
        })
    }

    forward_overshoot!(ending);

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        self.ending.visit(visitor, |visitor| {
            self.a.visit_parts(visitor);
            self.b.visit_parts(visitor);
        });
    }
}

/// Runs two tasks until both have ended, and gives both results.
/// Outputs what `a` does while it runs, and then what `b` does.
///
/// ```
/// # use animas::prelude::*;
/// let task = join(wait(secs(1.0)).showing('a'), wait(secs(2.0)).showing('b'));
/// assert_eq!(trace(task, [(); 3]), [Running('a'), Running('b'), Done(((), ()))]);
/// ```
#[inline]
pub fn join<A: Task, B: Task<In = A::In, Yield = A::Yield>>(a: A, b: B) -> Join<A, B, ShowRunning> {
    Join { a, b, blend: ShowRunning, overshoot: None }
}

/// A [`join`] that outputs `blend(a's status, b's status)`.
///
/// ```
/// # use animas::prelude::*;
/// let walk = |to, t| tween(0.0, to, secs(t), Ease::Linear);
/// let at = |(Running(x) | Done(x)): Status<f32, f32>| x;
/// let both = join_with(walk(4.0, 1.0), walk(6.0, 2.0), move |a, b| (at(a), at(b)));
/// assert_eq!(trace(both, [(); 3]), [Running((0.0, 0.0)), Running((4.0, 3.0)), Done((4.0, 6.0))]);
/// ```
#[inline]
pub fn join_with<A: Task, B: Task<In = A::In>, Y, F>(a: A, b: B, blend: F) -> Join<A, B, F>
where
    F: Fn(A::Out, B::Out) -> Y,
{
    Join { a, b, blend, overshoot: None }
}

/// The output rule of [`join`]: that of the first task that still runs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ShowRunning;

impl<Y: Data, X, Z> Blend<Status<Y, X>, Status<Y, Z>> for ShowRunning {
    type Out = Y;

    #[inline]
    fn blend(&self, a: Status<Y, X>, b: Status<Y, Z>) -> Y {
        a.running().or(b.running()).expect("a join blends only while one of its tasks runs")
    }
}

adapter! {
    custom_save
    /// See [`join`] and [`join_with`].
    pub struct Join<A, B, F> { a: A, b: B, blend: F, overshoot: Option<Time> }
}

impl<A: Task, B: Task<In = A::In>, F: Blend<A::Out, B::Out>> SignalFn for Join<A, B, F> {
    type In = A::In;
    type Out = Status<F::Out, (A::Result, B::Result)>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, A::In>) -> Self::Out {
        // Asked afresh on each step, since a save does not hold it.
        let a_was_running = is_running(&mut self.a);
        let b_was_running = is_running(&mut self.b);
        let a = self.a.step(tick, input.clone());
        let b = self.b.step(tick, input);
        match (a, b) {
            (Done(a), Done(b)) => {
                let a_by_event = a_was_running && self.a.overshoot().is_none();
                let b_by_event = b_was_running && self.b.overshoot().is_none();
                // With carried time this is the first step, on which an event gives an overshoot of zero.
                let by_event = (a_by_event || b_by_event) && tick.carried() == Time::ZERO;
                self.overshoot = join_overshoot([self.a.overshoot(), self.b.overshoot()], by_event);
                Done((a, b))
            }
            (a, b) => {
                self.overshoot = None;
                Running(self.blend.blend(a, b))
            }
        }
    }

    #[inline]
    fn overshoot(&self) -> Option<Time> {
        self.overshoot
    }

    forward_parts!(a, b);
}

#[cfg(feature = "serde")]
mod save {
    use super::{Join, Race};
    use crate::{Save, SaveData, Shape};

    impl<A: Save, B: Save, F: Clone, R: SaveData> Save for Race<A, B, F, R> {
        const SHAPE: Shape = Shape::part("Race").with(A::SHAPE).with(B::SHAPE);

        save_fields! {
            in Some("Race");
            record(self, archive) {
                archive.pair(&self.a, &self.b)?;
                archive.write(&self.ending)
            }
            load {
                archive.pair(&mut self.a, &mut self.b)?;
                archive.data(&mut self.ending)
            }
        }
    }

    impl<A: Save, B: Save, F: Clone> Save for Join<A, B, F> {
        const SHAPE: Shape = Shape::part("Join").with(A::SHAPE).with(B::SHAPE);

        save_fields! {
            record(self, archive) {
                archive.pair(&self.a, &self.b)
            }
            load {
                archive.pair(&mut self.a, &mut self.b)
            }
        }
    }
}
