//! The task that `#[script]` makes: a tree of points, and one closure that holds all the code.

use core::marker::PhantomData;
use core::mem::replace;

use super::{Description, Points, Sides, Source, Spin};
use crate::Status::{Done, Running};
use crate::inspect::Mark;
use crate::inspect::journal::Progress;
use crate::kernel::declare::Tie;
use crate::kernel::sink::{Parcel, Sink, deliver};
use crate::kernel::visitor::Awaiting;
use crate::task::panic_instant_loop;
use crate::task::until::ENDED_BY_EVENT;
use crate::{At, Data, Input, SignalFn, Status, Tick, Time, Visitor};

/// Where a script's code stopped.
pub enum Stop<P, R> {
    Await(P),
    Return(R),
    /// It has built a side, for a load.
    Built,
}

/// Counts one turn of a loop at `line`.
#[inline]
pub fn turn<N: Source>(spin: &mut Spin, line: u32) {
    if spin.exceeded() {
        panic_instant_loop(N::DESCRIPTION.name, N::DESCRIPTION.file, line);
    }
}

/// The input that `input!()` reads. There is none only while a save is loaded, when no code that
/// reads it runs.
#[inline]
pub fn current<T: Clone>(input: &Option<T>) -> T {
    input.clone().expect("a script reads its input only during a step")
}

pub(super) enum Phase<P, R> {
    At(P),
    Ended(R, Overshoot),
    /// Its owner has stopped it, and its variables are gone.
    Cancelled,
    /// The script's code is running, or has panicked.
    Between,
}

impl<P: Clone, R: Clone> Clone for Phase<P, R> {
    /// Tests for the usual phase first, which a derived `clone` would look up in a table.
    #[inline]
    fn clone(&self) -> Self {
        if let Self::At(point) = self {
            return Self::At(point.clone());
        }
        core::hint::cold_path();
        match self {
            Self::Ended(result, overshoot) => Self::Ended(result.clone(), *overshoot),
            Self::Cancelled => Self::Cancelled,
            Self::At(_) | Self::Between => Self::Between,
        }
    }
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

pub struct Script<N, I, Y, R, P, B, F> {
    pub(super) phase: Phase<P, R>,
    pub(super) sides: B,
    pub(super) code: F,
    types: Tie<(N, I, Y)>,
}

/// A script's code. It is entered at a point, or with `None` to build the side that has been sown.
pub trait Code<E, I: Input, P, R, B>:
    Fn(Option<E>, Option<At<'_, I>>, &mut Spin, &mut B, Tick<'_>) -> Stop<P, R>
{
}

impl<E, I: Input, P, R, B, F> Code<E, I, P, R, B> for F where
    F: Fn(Option<E>, Option<At<'_, I>>, &mut Spin, &mut B, Tick<'_>) -> Stop<P, R>
{
}

/// Builds a script by entering `code` at `start`.
#[inline]
pub fn script<N, I: Input, Y, R, P, B, E, F>(
    start: E,
    mut sides: B,
    code: F,
) -> Script<N, I, Y, R, P, B, F>
where
    F: Fn(Option<E>, Option<At<'_, I>>, &mut Spin, &mut B, Tick<'_>) -> Stop<P, R>,
{
    let Stop::Await(point) = code(Some(start), None, &mut Spin::default(), &mut sides, Tick::FIRST)
    else {
        unreachable!("a script waits at its start")
    };
    Script { phase: Phase::At(point), sides, code, types: PhantomData }
}

impl<N, I, Y, R: Clone, P: Clone, B: Clone, F: Clone> Clone for Script<N, I, Y, R, P, B, F> {
    #[inline]
    fn clone(&self) -> Self {
        Self {
            phase: self.phase.clone(),
            sides: self.sides.clone(),
            code: self.code.clone(),
            types: PhantomData,
        }
    }
}

/// Notes on each event which line it came from, for the panic if nothing collects it.
struct FromLine<'a> {
    script: &'static Description,
    point: usize,
    outer: Option<&'a dyn Sink>,
}

impl Sink for FromLine<'_> {
    fn accept(&self, parcel: &mut dyn Parcel) {
        parcel.left_script(self.script, self.point);
        deliver(self.outer, parcel);
    }
}

impl<N: Source, I: Input, Y: Data, R: Data, P: Points<I, Y>, B: Sides<I>, F>
    Script<N, I, Y, R, P, B, F>
where
    F: Data + Code<P::Entry, I, P, R, B>,
{
    #[inline(always)]
    fn poll(point: &mut P, tick: Tick<'_>, input: At<'_, I>) -> Status<Y, P::Result> {
        let sink = FromLine { script: N::DESCRIPTION, point: point.index(), outer: tick.sink };
        point.poll(tick.emitting_to(&sink), input)
    }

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
        let first_mark = (B::COUNT > 0).then(|| tick.mark());
        let is_noted = tick.watcher.is_some() && matches!(self.phase, Phase::At(_));
        if let (Phase::At(point), true) = (&self.phase, is_noted) {
            tick.note(N::DESCRIPTION, Progress::Step(point.index()));
        }
        if ended.is_none() {
            self.sides.step(tick, &input);
        }
        *status = Some(loop {
            if let Some(result) = ended.take()
                && let Phase::At(point) = replace(&mut self.phase, Phase::Between)
            {
                let (entry, overshoot) = point.leave(tick, result);
                let overshoot =
                    if overshoot == ENDED_BY_EVENT { tick.overshoot_of_event() } else { overshoot };
                late = overshoot.or(late);
                tick = spin.successor(tick, late);
                match (self.code)(
                    Some(entry),
                    Some(input.clone()),
                    &mut spin,
                    &mut self.sides,
                    tick,
                ) {
                    Stop::Await(point) => {
                        if B::COUNT > 0 {
                            self.sides.end_all_but(N::DESCRIPTION.lines[point.index()].sides, tick);
                        }
                        tick.note(N::DESCRIPTION, Progress::Reach(point.index()));
                        self.phase = Phase::At(point);
                    }
                    Stop::Return(result) => {
                        self.sides.end_all_but(0, tick);
                        tick.note(N::DESCRIPTION, Progress::Return);
                        first_mark.inspect(|mark| tick.retract(*mark));
                        let overshoot = Overshoot(late.map_or(-1, Time::as_flicks).to_ne_bytes());
                        self.phase = Phase::Ended(result.clone(), overshoot);
                        break Done(result);
                    }
                    Stop::Built => unreachable!("only a load builds a side and stops"),
                }
            }
            let polled = match &mut self.phase {
                Phase::At(point) if tick.watcher.is_none() => {
                    Self::poll(point, tick, input.clone())
                }
                Phase::At(point) => {
                    Self::poll_watched(point, &self.sides, first_mark, tick, input.clone())
                }
                Phase::Ended(result, overshoot) => {
                    *overshoot = Overshoot::NONE;
                    break Done(result.clone());
                }
                Phase::Cancelled => stepped_after(N::DESCRIPTION, "it was cancelled"),
                Phase::Between => stepped_after(N::DESCRIPTION, "it panicked"),
            };
            match polled {
                Running(output) => break Running(output),
                Done(result) => ended = Some(result),
            }
        });
        if is_noted {
            tick.note(N::DESCRIPTION, Progress::Close);
        }
    }

    /// Polls, and reports the line if it waits there. `first_mark` is from before the sides' reports.
    #[cold]
    #[inline(never)]
    fn poll_watched(
        point: &mut P,
        sides: &B,
        first_mark: Option<Mark>,
        tick: Tick<'_>,
        input: At<'_, I>,
    ) -> Status<Y, P::Result> {
        let Some(watcher) = tick.watcher else { unreachable!("the step is watched") };
        let mark = tick.mark();
        watcher.enter(N::DESCRIPTION, point.index());
        let status = Self::poll(point, tick, input);
        watcher.leave();
        match (&status, first_mark) {
            (Done(_), _) => {
                tick.retract(mark);
                tick.note(N::DESCRIPTION, Progress::Finish);
            }
            // The sides ran first, but belong under the script.
            (Running(_), Some(first_mark)) => {
                let mut stretches = alloc::vec![(mark, tick.mark())];
                sides.reported(&mut stretches);
                watcher.rearrange(first_mark, &stretches);
            }
            (Running(_), None) => {}
        }
        status
    }
}

#[cold]
fn stepped_after(script: &Description, what: &str) -> ! {
    panic!("script `{}` was stepped after {what}", script.name)
}

impl<N: Source, I: Input, Y: Data, R: Data, P: Points<I, Y>, B: Sides<I>, F> SignalFn
    for Script<N, I, Y, R, P, B, F>
where
    F: Data + Code<P::Entry, I, P, R, B>,
{
    type In = I;
    type Out = Status<Y, R>;

    /// Only the usual step, in which a task runs on and nobody watches, is inlined into the caller.
    #[inline(always)]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, I>) -> Status<Y, R> {
        if let (Phase::At(point), None) = (&mut self.phase, tick.watcher) {
            self.sides.step(tick, &input);
            return match Self::poll(point, tick, input.clone()) {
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
        let cancelling = visitor.cancelling();
        // A script that has not started is in no story.
        let noted = cancelling.filter(|_| point.index() > 0);
        noted.inspect(|tick| tick.note(N::DESCRIPTION, Progress::Cancel(point.index())));
        if cancelling.is_none() {
            self.sides.visit_parts(visitor);
        }
        point.visit_parts(visitor);
        if let Some(tick) = cancelling {
            self.sides.end_all_but(0, tick);
            self.phase = Phase::Cancelled;
        }
        noted.inspect(|tick| tick.note(N::DESCRIPTION, Progress::Close));
    }
}
