//! Ending on an event.

use super::Ending;
use super::Status::{self, Done, Running};
use crate::kernel::child::{Ended, EventOvershoot, Outcome, step_child};
use crate::kernel::survey::Awaiting;
use crate::{At, Data, Event, Pair, SignalFn, Task, Tick, Time, Visitor};

/// A task that runs `activity` until `event` fires, and ends with the event's value.
///
/// `event` reads `(input, activity's output)` on each step, the first included, so its `In` is a
/// [`Pair`], not a tuple. Build one with `#[signal]`, [`when`](crate::when), [`on_input`](crate::on_input) or
/// [`on_output`](crate::on_output); timers such as [`after`](crate::after) fit as they are.
///
/// ```text
/// trigger  .  .  #  #
/// output   0  1  Done(2), repeated
/// ```
///
/// ```
/// # use animas::prelude::*;
/// #[signal]
/// fn fire() -> impl SignalFn<In = Pair<bool, Time>, Out = Event<Time>> {
///     |(trigger, charge)| edge().on(trigger).tag(charge)
/// }
///
/// assert_eq!(
///     trace(until(fire(), time()), [false, false, true, true]),
///     [Running(secs(0.0)), Running(secs(1.0)), Done(secs(2.0)), Done(secs(2.0))],
/// );
/// ```
#[doc(alias("mkTask", "sleepT"))]
#[inline]
pub fn until<E, A, R>(event: E, activity: A) -> Until<E, A, R>
where
    A: SignalFn,
    E: SignalFn<In = Pair<A::In, A::Out>, Out = Event<R>>,
{
    Until { once: UntilOnce { event, activity }, result: None, overshoot: EventOvershoot::NONE }
}

adapter! {
    custom_save
    /// See [`until`].
    pub struct Until<E, A, R> {
        once: UntilOnce<E, A>,
        result: Option<R>,
        overshoot: EventOvershoot,
    }
}

impl<E, A, R> Until<E, A, R> {
    /// The task without the room for its result, for a script, which leaves it as it ends.
    #[inline]
    pub(crate) fn into_once(self) -> UntilOnce<E, A> {
        self.once
    }
}

impl<O: Data, E, A, R: Data> SignalFn for Until<E, A, R>
where
    A: SignalFn<Out = O>,
    E: SignalFn<In = Pair<A::In, O>, Out = Event<R>>,
{
    type In = A::In;
    type Out = Status<O, R>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, A::In>) -> Self::Out {
        self.overshoot = EventOvershoot::NONE;
        if let Some(result) = &self.result {
            return Done(result.clone());
        }
        step_child(&mut self.once, tick, input).map_result(|ended| {
            self.overshoot = EventOvershoot::at(tick);
            self.result = Some(ended.result.clone());
            ended.result
        })
    }

    #[inline]
    fn overshoot(&self) -> Option<Time> {
        self.overshoot.get()
    }

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        if self.result.is_none() {
            self.once.visit_parts(visitor);
        }
    }
}

/// What [`UntilOnce`] gives as its overshoot, having no room for the true one. Its script replaces
/// this with [`Tick::overshoot_of_event`]. No real overshoot is negative.
pub(crate) const ENDED_BY_EVENT: Option<Time> = Some(Time::from_flicks(-1));

adapter! {
    custom_save
    /// [`Until`], for an owner that never steps it again after it ends.
    pub struct UntilOnce<E, A> { event: E, activity: A }
}

impl<O: Data, E, A, R: Data> SignalFn for UntilOnce<E, A>
where
    A: SignalFn<Out = O>,
    E: SignalFn<In = Pair<A::In, O>, Out = Event<R>>,
{
    type In = A::In;
    type Out = Status<O, R>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, A::In>) -> Self::Out {
        let output = self.activity.step(tick, input.clone());
        self.event.step(tick, (input, output.clone())).map_or(Running(output), Done)
    }

    #[inline]
    fn overshoot(&self) -> Option<Time> {
        ENDED_BY_EVENT
    }

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        visitor.note(Awaiting::Input);
        visitor.visit_background(&mut self.activity);
        visitor.visit_background(&mut self.event);
    }
}

/// Runs `task`, and ends with `Ok` of its result, or with `Err` of `event`'s value if that comes
/// first. `event` reads `(input, task's output)`. The task's own end wins a tie.
///
/// ```
/// # use animas::prelude::*;
/// let cutscene = || abort_when(on_input(edge()), wait(secs(2.0)));
/// assert_eq!(trace(cutscene(), [false, true]), [Running(()), Done(Err(()))]);
/// assert_eq!(trace(cutscene(), [false, false, true])[2], Done(Ok(())));
/// ```
#[doc(alias = "abortWhen")]
#[inline]
pub fn abort_when<E, T, X: Data>(event: E, task: T) -> AbortWhen<E, T, Result<T::Result, X>>
where
    T: Task,
    E: SignalFn<In = Pair<T::In, T::Yield>, Out = Event<X>>,
{
    AbortWhen { event, task, ending: Ending::NOT_YET }
}

adapter! {
    /// See [`abort_when`].
    pub struct AbortWhen<E, T, R> { part event: E, part task: T, data ending: Ending<R> }
}

/// [`AbortWhen`], for an owner that never steps it again after it ends, and so with no result to save.
pub(crate) type AbortOnce<E, T> = AbortWhen<E, T, ()>;

impl<E, T, R> AbortWhen<E, T, R> {
    #[inline]
    pub(crate) fn into_once(self) -> AbortOnce<E, T> {
        AbortWhen { event: self.event, task: self.task, ending: Ending::NOT_YET }
    }
}

#[inline]
fn step_abort<Y: Data, R: Data, X: Data, E, T>(
    event: &mut E,
    task: &mut T,
    tick: Tick<'_>,
    input: At<'_, T::In>,
) -> Outcome<Y, Result<R, X>>
where
    T: SignalFn<Out = Status<Y, R>>,
    E: SignalFn<In = Pair<T::In, Y>, Out = Event<X>>,
{
    let ended = match step_child(task, tick, input.clone()) {
        Done(ended) => ended.map(Ok),
        Running(output) => {
            let Event::Fired(why) = event.step(tick, (input, output.clone())) else {
                return Running(output);
            };
            task.cancel(tick);
            Ended::by_event(Err(why), tick)
        }
    };
    event.cancel(tick);
    Done(ended)
}

impl<E: SignalFn, T: SignalFn, R: Clone> AbortWhen<E, T, R> {
    #[inline]
    fn visit_running(&mut self, visitor: &mut Visitor<'_>) {
        self.ending.visit(visitor, |visitor| {
            self.task.visit_parts(visitor);
            visitor.visit_background(&mut self.event);
        });
    }
}

impl<Y: Data, R: Data, X: Data, E, T> SignalFn for AbortWhen<E, T, Result<R, X>>
where
    T: SignalFn<Out = Status<Y, R>>,
    E: SignalFn<In = Pair<T::In, Y>, Out = Event<X>>,
{
    type In = T::In;
    type Out = Status<Y, Result<R, X>>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, T::In>) -> Self::Out {
        self.ending.step(tick, || step_abort(&mut self.event, &mut self.task, tick, input))
    }

    forward_overshoot!(ending);

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        self.visit_running(visitor);
    }
}

#[doc(hidden)]
impl<Y: Data, R: Data, X: Data, E, T> SignalFn for AbortOnce<E, T>
where
    T: SignalFn<Out = Status<Y, R>>,
    E: SignalFn<In = Pair<T::In, Y>, Out = Event<X>>,
{
    type In = T::In;
    type Out = Status<Y, Result<R, X>>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, T::In>) -> Self::Out {
        step_abort(&mut self.event, &mut self.task, tick, input).map_result(|ended| {
            self.ending.set((), ended.overshoot);
            ended.result
        })
    }

    forward_overshoot!(ending);

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        self.visit_running(visitor);
    }
}

/// Format 2 does not show which of the two a script holds, so a patch can move an `until` into a
/// function of its own.
#[cfg(feature = "serde")]
mod save {
    use super::{Until, UntilOnce};
    use crate::{Save, SaveData, Shape};

    impl<E: Save, A: Save, R: SaveData> Save for Until<E, A, R> {
        const SHAPE: Shape = Shape::part("Until").with(UntilOnce::<E, A>::SHAPE);

        save_fields! {
            in Some("Until");
            record(self, archive) {
                archive.record(&self.once.event)?;
                archive.record(&self.once.activity)?;
                archive.write(&self.result)
            }
            load {
                archive.load(&mut self.once.event)?;
                archive.load(&mut self.once.activity)?;
                archive.data(&mut self.result)
            }
        }
    }

    impl<E: Save, A: Save> Save for UntilOnce<E, A> {
        const SHAPE: Shape = Shape::part("UntilOnce").with(E::SHAPE).with(A::SHAPE);

        save_fields! {
            in Some("Until");
            record(self, archive) {
                archive.record(&self.event)?;
                archive.record(&self.activity)?;
                archive.write(&None::<crate::Never>)
            }
            load {
                archive.load(&mut self.event)?;
                archive.load(&mut self.activity)?;
                archive.placeholder::<Option<crate::Never>>()
            }
        }
    }
}
