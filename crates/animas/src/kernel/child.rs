//! The rules for a part that runs inside another, and ends or is replaced.
//!
//! On the step that a child ends, its owner takes its overshoot, cancels whatever still runs inside
//! it, and withdraws it from that step's report. [`step_child`] does all three.

use crate::{At, SignalFn, Status, Tick, Time};

/// How a task ended.
pub struct Ended<R> {
    pub(crate) result: R,
    /// How long before this step it was due, if a timer ended it.
    pub(crate) overshoot: Option<Time>,
}

/// What a task does on a step: it runs on with an output, or it ends.
pub(crate) type Outcome<Y, R> = Status<Y, Ended<R>>;

impl<R> Ended<R> {
    /// The end of `task`, which has just given `result`.
    #[inline]
    pub(crate) fn of(task: &impl SignalFn, result: R) -> Self {
        Self { result, overshoot: task.overshoot() }
    }

    /// An end that an event brings about on this step.
    #[inline]
    pub(crate) fn by_event(result: R, tick: Tick<'_>) -> Self {
        Self { result, overshoot: tick.overshoot_of_event() }
    }

    /// The same end, with another result.
    #[inline]
    pub(crate) fn map<S>(self, f: impl FnOnce(R) -> S) -> Ended<S> {
        Ended { result: f(self.result), overshoot: self.overshoot }
    }

    /// The winner of a race in which this and `rival`, which is listed after it, end on one step.
    /// The rival wins only if timers ended both, and it was due earlier.
    #[inline]
    pub(crate) fn winner(self, rival: Self) -> Self {
        match (self.overshoot, rival.overshoot) {
            (Some(own), Some(rivals)) if rivals > own => rival,
            _ => self,
        }
    }
}

/// The overshoot of two parts that ran side by side: that of the one that ended last.
#[inline]
pub(crate) fn later_end(a: Option<Time>, b: Option<Time>) -> Option<Time> {
    match (a, b) {
        (Some(a), Some(b)) => Some(a.min(b)),
        _ => a.or(b),
    }
}

/// The overshoot of a join that ends on this step, from those of its tasks. If an event ended one of
/// them on this step too, the join was not due any earlier.
#[inline]
pub(crate) fn join_overshoot(
    overshoots: impl IntoIterator<Item = Option<Time>>,
    by_event: bool,
) -> Option<Time> {
    if by_event { None } else { overshoots.into_iter().fold(None, later_end) }
}

/// Steps `task`. If it ends, it is over for good: its owner must not step it again.
#[inline]
pub(crate) fn step_child<Y, R, T: SignalFn<Out = Status<Y, R>>>(
    task: &mut T,
    tick: Tick<'_>,
    input: At<'_, T::In>,
) -> Outcome<Y, R> {
    let status = report_while_running(tick, || task.step(tick, input));
    status.map_result(|result| finish_child(task, tick, result))
}

/// Takes the overshoot of `task`, which has just given `result`, and cancels what is left in it.
#[inline]
pub(crate) fn finish_child<R>(task: &mut impl SignalFn, tick: Tick<'_>, result: R) -> Ended<R> {
    let ended = Ended::of(task, result);
    task.cancel(tick);
    ended
}

/// Calls `step`. If that ends, withdraws the lines and probes that it reported, since a report holds
/// only what still runs.
#[inline]
pub(crate) fn report_while_running<Y, R>(
    tick: Tick<'_>,
    step: impl FnOnce() -> Status<Y, R>,
) -> Status<Y, R> {
    let mark = tick.mark();
    let status = step();
    if matches!(status, Status::Done(_)) {
        tick.retract(mark);
    }
    status
}

/// [`step_child`] for a part that is no task. `ends` tells from its output whether it is over.
#[inline]
pub(crate) fn step_part<S: SignalFn, Y, R>(
    part: &mut S,
    tick: Tick<'_>,
    input: At<'_, S::In>,
    ends: impl FnOnce(S::Out) -> Status<Y, R>,
) -> Status<Y, R> {
    let status = report_while_running(tick, || ends(part.step(tick, input)));
    status.map_result(|result| finish_child(part, tick, result).result)
}

/// Builds a part from `seed` into `slot`, keeping the seed so that a load can build it again.
#[inline]
pub(crate) fn build_child<K: Clone, S>(
    slot: &mut Option<(K, S)>,
    seed: K,
    build: impl FnOnce(K) -> S,
) -> &mut S {
    let (_, part) = slot.insert((seed.clone(), build(seed)));
    part
}

/// Keeps [`Tick::overshoot_of_event`] in one byte, from an event until the next step.
#[derive(Clone, Copy)]
pub struct EventOvershoot {
    is_zero: bool,
}

impl EventOvershoot {
    /// No event has come on this step.
    pub(crate) const NONE: Self = Self { is_zero: false };

    /// An event has come on this step.
    #[inline]
    pub(crate) fn at(tick: Tick<'_>) -> Self {
        Self { is_zero: tick.overshoot_of_event().is_some() }
    }

    #[inline]
    pub(crate) fn get(self) -> Option<Time> {
        self.is_zero.then_some(Time::ZERO)
    }
}
