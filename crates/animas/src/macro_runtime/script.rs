//! The task that `#[script]` makes: a tree of points, and one closure that holds all the code.

use core::marker::PhantomData;
use core::mem::replace;

use super::{Points, Spin};
use crate::Status::{Done, Running};
use crate::kernel::declare::Tie;
use crate::kernel::visitor::Awaiting;
use crate::task::panic_instant_loop;
use crate::task::until::ENDED_BY_EVENT;
use crate::{At, Data, Input, SignalFn, Status, Tick, Time, Visitor};

/// What a script knows about its own source.
pub trait Source {
    const NAME: &'static str;
    const FILE: &'static str;
    /// The text and line of each `.await`, after an entry for the script's start.
    const AWAITS: &'static [(&'static str, u32)];
    /// A hash of the script's tokens, which formatting does not change.
    const OUTLINE: &'static str;
}

/// Where a script's code stopped.
pub enum Stop<P, R> {
    Await(P),
    Return(R),
}

/// Counts one turn of a loop at `line`.
#[inline]
pub fn turn<N: Source>(spin: &mut Spin, line: u32) {
    if spin.exceeded() {
        panic_instant_loop(N::NAME, N::FILE, line);
    }
}

/// The input that `input!()` reads. There is none only while a save is loaded, when no code that
/// reads it runs.
#[inline]
pub fn current<T: Clone>(input: &Option<T>) -> T {
    input.clone().expect("a script reads its input only during a step")
}

#[derive(Clone)]
pub(super) enum Phase<P, R> {
    At(P),
    Ended(R, Overshoot),
    /// Its owner has stopped it, and its variables are gone.
    Cancelled,
    /// The script's code is running, or has panicked.
    Between,
}

/// An `Option<Time>` with no alignment, so that it takes no room beside the points.
#[derive(Clone, Copy)]
pub(super) struct Overshoot([u8; 8]);

impl Overshoot {
    pub(super) const NONE: Self = Self((-1_i64).to_ne_bytes());

    fn get(self) -> Option<Time> {
        Some(Time::from_flicks(i64::from_ne_bytes(self.0))).filter(|time| *time >= Time::ZERO)
    }
}

pub struct Script<N, I, Y, R, P, F> {
    pub(super) phase: Phase<P, R>,
    pub(super) code: F,
    types: Tie<(N, I, Y)>,
}

/// Builds a script by entering `code` at `start`.
#[inline]
pub fn script<N, I: Input, Y, R, P, E, F>(start: E, code: F) -> Script<N, I, Y, R, P, F>
where
    F: Fn(E, Option<At<'_, I>>, &mut Spin) -> Stop<P, R>,
{
    let Stop::Await(point) = code(start, None, &mut Spin::default()) else {
        unreachable!("a script waits at its start")
    };
    Script { phase: Phase::At(point), code, types: PhantomData }
}

impl<N, I, Y, R: Clone, P: Clone, F: Clone> Clone for Script<N, I, Y, R, P, F> {
    #[inline]
    fn clone(&self) -> Self {
        Self { phase: self.phase.clone(), code: self.code.clone(), types: PhantomData }
    }
}

impl<N: Source, I: Input, Y: Data, R: Data, P: Points<I, Y>, F> Script<N, I, Y, R, P, F>
where
    F: Data + Fn(P::Entry, Option<At<'_, I>>, &mut Spin) -> Stop<P, R>,
{
    /// Calls [`Self::step_slowly`] with copies. Passed or returned directly, the tick and the status
    /// would live in memory on the usual step too, and reading them back stalls the processor for
    /// longer than that whole step takes.
    #[inline(always)]
    fn leave_fast_path(
        &mut self,
        ended: Option<P::Result>,
        tick: Tick<'_>,
        input: At<'_, I>,
    ) -> Status<Y, R> {
        core::hint::cold_path();
        let mut status = None;
        self.step_slowly(ended, &tick.rebuilt(), input, &mut status);
        status.expect("the slow step sets it")
    }

    /// Any other step. `ended` is the result of the task, if that has been stepped already.
    #[cold]
    #[inline(never)]
    fn step_slowly(
        &mut self,
        mut ended: Option<P::Result>,
        tick: &Tick<'_>,
        input: At<'_, I>,
        status: &mut Option<Status<Y, R>>,
    ) {
        let mut tick = *tick;
        let mut spin = Spin::default();
        let mut late = None;
        *status = Some(loop {
            if let Some(result) = ended.take()
                && let Phase::At(point) = replace(&mut self.phase, Phase::Between)
            {
                let (entry, overshoot) = point.leave(tick, result);
                let overshoot =
                    if overshoot == ENDED_BY_EVENT { tick.overshoot_of_event() } else { overshoot };
                late = overshoot.or(late);
                tick = spin.successor(tick, late);
                match (self.code)(entry, Some(input.clone()), &mut spin) {
                    Stop::Await(point) => self.phase = Phase::At(point),
                    Stop::Return(result) => {
                        let overshoot = Overshoot(late.map_or(-1, Time::as_flicks).to_ne_bytes());
                        self.phase = Phase::Ended(result.clone(), overshoot);
                        break Done(result);
                    }
                }
            }
            let polled = match &mut self.phase {
                Phase::At(point) if tick.watcher.is_none() => point.poll(tick, input.clone()),
                Phase::At(point) => Self::poll_watched(point, tick, input.clone()),
                Phase::Ended(result, overshoot) => {
                    *overshoot = Overshoot::NONE;
                    break Done(result.clone());
                }
                Phase::Cancelled => {
                    panic!("script `{}` was stepped after it was cancelled", N::NAME)
                }
                Phase::Between => panic!("script `{}` was stepped after it panicked", N::NAME),
            };
            match polled {
                Running(output) => break Running(output),
                Done(result) => ended = Some(result),
            }
        });
    }

    #[cold]
    #[inline(never)]
    fn poll_watched(point: &mut P, tick: Tick<'_>, input: At<'_, I>) -> Status<Y, P::Result> {
        let Some(watcher) = tick.watcher else { unreachable!("the step is watched") };
        let mark = tick.mark();
        watcher.enter(N::NAME, N::FILE, N::AWAITS[point.index()]);
        let status = point.poll(tick, input);
        watcher.leave();
        if matches!(status, Done(_)) {
            tick.retract(mark);
        }
        status
    }
}

impl<N: Source, I: Input, Y: Data, R: Data, P: Points<I, Y>, F> SignalFn
    for Script<N, I, Y, R, P, F>
where
    F: Data + Fn(P::Entry, Option<At<'_, I>>, &mut Spin) -> Stop<P, R>,
{
    type In = I;
    type Out = Status<Y, R>;

    /// Only the usual step, in which a task runs on and nobody watches, is inlined into the caller.
    #[inline(always)]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, I>) -> Status<Y, R> {
        if let (Phase::At(point), None) = (&mut self.phase, tick.watcher) {
            return match point.poll(tick, input.clone()) {
                Running(output) => Running(output),
                Done(result) => self.leave_fast_path(Some(result), tick, input),
            };
        }
        self.leave_fast_path(None, tick, input)
    }

    #[inline]
    fn overshoot(&self) -> Option<Time> {
        match self.phase {
            Phase::Ended(_, overshoot) => overshoot.get(),
            _ => None,
        }
    }

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        let Phase::At(point) = &mut self.phase else { return };
        visitor.note(Awaiting::Parts);
        point.visit_parts(visitor);
        if visitor.cancelling().is_some() {
            self.phase = Phase::Cancelled;
        }
    }
}
