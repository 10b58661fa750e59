//! The task that `#[script]` makes: a tree of points, and one closure that holds all the code.

use core::marker::PhantomData;
use core::mem::replace;

use super::{Backgrounds, Description, InstantSwitches, Points, Source, View, Viewer};
use crate::Status::{Done, Running};
use crate::kernel::child::{Ended, report_while_running};
use crate::kernel::declare::Phantom;
use crate::kernel::sink::{Parcel, Sink, deliver};
use crate::kernel::survey::{Awaiting, Landmark, Role};
use crate::kernel::watch::Mark;
use crate::kernel::watch::journal::ScriptNote;
use crate::task::instant::panic_instant_loop;
use crate::{At, Data, Input, SignalFn, Status, Tick, Time, Visitor};

/// Where a script's code stopped.
pub enum Stop<P, R> {
    Await(P),
    Return(R),
    /// It has done what a load or a watcher entered it for.
    Built,
}

/// Counts one turn of a loop at `line`.
#[inline]
pub fn turn<N: Source>(switches: &mut InstantSwitches, line: u32) {
    if switches.exceeded() {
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
    /// A load has left it at a point, with clean-up to emit before it goes on.
    #[cfg(feature = "serde")]
    Owing(alloc::boxed::Box<Owing<P>>),
    Ended(R, Overshoot),
    /// Its owner has stopped it, and its variables are gone.
    Cancelled,
    /// The script's code is running, or has panicked.
    Between,
}

#[cfg(feature = "serde")]
#[derive(Clone)]
pub(super) struct Owing<P> {
    pub point: P,
    pub debts: crate::kernel::debts::Debts,
}

#[cfg(feature = "serde")]
impl<P, R> Phase<P, R> {
    /// Emits what a load left owing.
    #[inline]
    fn pay_debts(&mut self, tick: Tick<'_>) {
        if matches!(self, Self::Owing(_))
            && let Self::Owing(owing) = replace(self, Self::Between)
        {
            core::hint::cold_path();
            owing.debts.pay(tick);
            *self = Self::At(owing.point);
        }
    }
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
            #[cfg(feature = "serde")]
            Self::Owing(owing) => Self::Owing(owing.clone()),
            Self::At(_) | Self::Between => Self::Between,
        }
    }
}

/// An `Option<Time>` with no alignment, so that it takes no room beside the points.
#[derive(Clone, Copy)]
pub(super) struct Overshoot(Option<[u8; 8]>);

impl Overshoot {
    pub(super) const NONE: Self = Self(None);

    fn new(overshoot: Option<Time>) -> Self {
        Self(overshoot.map(|time| time.as_flicks().to_ne_bytes()))
    }

    fn get(self) -> Option<Time> {
        self.0.map(|bytes| Time::from_flicks(i64::from_ne_bytes(bytes)))
    }
}

/// A running script.
///
/// | Parameter | Is |
/// |---|---|
/// | `N` | a marker type whose [`Source`] gives the script's name and lines, and whose [`View`] shows its variables |
/// | `I`, `Y`, `R` | its input, its output while it runs, and its result |
/// | `P` | its [`Points`]: one variant for each `.await`, with the task and the variables there |
/// | `B` | its [`Backgrounds`]: one slot for each `#[background]` and `#[defer]` |
/// | `F` | its [`Code`]: the closure that runs the lines from one `.await` to the next |
pub struct Script<N, I, Y, R, P, B, F> {
    pub(super) phase: Phase<P, R>,
    pub(super) backgrounds: B,
    pub(super) code: F,
    types: Phantom<(N, I, Y)>,
}

/// A script's code. It is entered at a point, or with `None`: with an input, to show its arguments to
/// a watcher, and with none, to build the background task or defer whose variables a load has just
/// put in its slot.
pub trait Code<E, I: Input, P, R, B>:
    Fn(Option<E>, Option<At<'_, I>>, &mut InstantSwitches, &mut B, Tick<'_>) -> Stop<P, R>
{
}

impl<E, I: Input, P, R, B, F> Code<E, I, P, R, B> for F where
    F: Fn(Option<E>, Option<At<'_, I>>, &mut InstantSwitches, &mut B, Tick<'_>) -> Stop<P, R>
{
}

/// Builds a script by entering `code` at `start`.
#[inline]
pub fn script<N, I: Input, Y, R, P, B, E, F>(
    start: E,
    mut backgrounds: B,
    code: F,
) -> Script<N, I, Y, R, P, B, F>
where
    F: Fn(Option<E>, Option<At<'_, I>>, &mut InstantSwitches, &mut B, Tick<'_>) -> Stop<P, R>,
{
    let Stop::Await(point) =
        code(Some(start), None, &mut InstantSwitches::default(), &mut backgrounds, Tick::FIRST)
    else {
        unreachable!("a script waits at its start")
    };
    Script { phase: Phase::At(point), backgrounds, code, types: PhantomData }
}

impl<N, I, Y, R: Clone, P: Clone, B: Clone, F: Clone> Clone for Script<N, I, Y, R, P, B, F> {
    #[inline]
    fn clone(&self) -> Self {
        Self {
            phase: self.phase.clone(),
            backgrounds: self.backgrounds.clone(),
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

impl<N: Source, I: Input, Y: Data, R: Data, P: Points<I, Y>, B: Backgrounds<I>, F>
    Script<N, I, Y, R, P, B, F>
where
    N: View<P>,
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
        #[cfg(feature = "serde")]
        if ended.is_none() {
            self.phase.pay_debts(tick);
        }
        let mut switches = InstantSwitches::default();
        let mut overshoot = None;
        let first_mark = (B::COUNT > 0).then(|| tick.mark());
        let is_noted = tick.watcher.is_some() && matches!(self.phase, Phase::At(_));
        if is_noted && let Phase::At(point) = &self.phase {
            tick.note(N::DESCRIPTION, ScriptNote::Step(point.index()));
        }
        if ended.is_none() {
            self.backgrounds.step(tick, &input);
        }
        *status = Some(loop {
            let mut entry = None;
            if let Some(result) = ended.take()
                && let Phase::At(point) = replace(&mut self.phase, Phase::Between)
            {
                let Ended { result, overshoot: own } = point.leave(tick, result);
                overshoot = own.or(overshoot);
                tick = switches.successor(tick, overshoot);
                entry = Some(result);
            }
            // With no entry, the code shows its arguments. A second call would keep it from being inlined.
            if entry.is_some() || N::SHOWS_ARGUMENTS && self.is_asked_for_variables(tick) {
                match (self.code)(
                    entry,
                    Some(input.clone()),
                    &mut switches,
                    &mut self.backgrounds,
                    tick,
                ) {
                    Stop::Await(point) => {
                        tick.note(N::DESCRIPTION, ScriptNote::Reach(point.index()));
                        self.phase = Phase::At(point);
                        if N::SHOWS_ARGUMENTS && tick.watcher.is_some() {
                            continue;
                        }
                    }
                    Stop::Return(result) => {
                        self.backgrounds.end_all(tick);
                        tick.note(N::DESCRIPTION, ScriptNote::Return);
                        if let Some(mark) = first_mark {
                            tick.retract(mark);
                        }
                        self.phase = Phase::Ended(result.clone(), Overshoot::new(overshoot));
                        break Done(result);
                    }
                    Stop::Built => {}
                }
            }
            let polled = match &mut self.phase {
                Phase::At(point) if tick.watcher.is_none() => {
                    Self::poll(point, tick, input.clone())
                }
                Phase::At(_) => self.poll_watched(first_mark, tick, input.clone()),
                Phase::Ended(result, overshoot) => {
                    *overshoot = Overshoot::NONE;
                    break Done(result.clone());
                }
                Phase::Cancelled => stepped_after(N::DESCRIPTION, "it was cancelled"),
                _ => stepped_after(N::DESCRIPTION, "it panicked"),
            };
            match polled {
                Running(output) => break Running(output),
                Done(result) => ended = Some(result),
            }
        });
        if is_noted {
            tick.note(N::DESCRIPTION, ScriptNote::Close);
        }
    }

    /// Whether it waits at one of its lines, and a watcher wants the variables there.
    #[inline]
    fn is_asked_for_variables(&self, tick: Tick<'_>) -> bool {
        tick.watcher.is_some_and(|watcher| watcher.wants_variables(tick))
            && matches!(&self.phase, Phase::At(point) if point.index() > 0)
    }

    /// Polls, and reports the line if it waits there. `first_mark` is from before the
    /// background tasks reported.
    #[cold]
    #[inline(never)]
    fn poll_watched(
        &mut self,
        first_mark: Option<Mark>,
        tick: Tick<'_>,
        input: At<'_, I>,
    ) -> Status<Y, P::Result> {
        let shows_variables = self.is_asked_for_variables(tick);
        let Self { phase, backgrounds, .. } = self;
        let (Some(watcher), Phase::At(point)) = (tick.watcher, phase) else {
            unreachable!("the step is watched, and the script waits")
        };
        if shows_variables {
            N::show(point, Viewer::of::<N>(tick));
        }
        let mark = tick.mark();
        let status = report_while_running(tick, || {
            watcher.enter(N::DESCRIPTION, point.index());
            let status = Self::poll(point, tick, input);
            watcher.leave();
            status
        });
        match (&status, first_mark) {
            (Done(_), _) => tick.note(N::DESCRIPTION, ScriptNote::Finish),
            // The background tasks ran first, but belong under the script.
            (Running(_), Some(first_mark)) => {
                let mut stretches = alloc::vec![(mark, tick.mark())];
                backgrounds.reported(&mut stretches);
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

impl<N: Source, I: Input, Y: Data, R: Data, P: Points<I, Y>, B: Backgrounds<I>, F> SignalFn
    for Script<N, I, Y, R, P, B, F>
where
    N: View<P>,
    F: Data + Code<P::Entry, I, P, R, B>,
{
    type In = I;
    type Out = Status<Y, R>;

    /// Only the usual step, in which a task runs on and nobody watches, is inlined into the caller.
    #[inline(always)]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, I>) -> Status<Y, R> {
        if let (Phase::At(point), None) = (&mut self.phase, tick.watcher) {
            self.backgrounds.step(tick, &input);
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
        #[cfg(feature = "serde")]
        if let Some(tick) = visitor.cancelling() {
            self.phase.pay_debts(tick);
        }
        let point = match &mut self.phase {
            Phase::At(point) => point,
            #[cfg(feature = "serde")]
            Phase::Owing(owing) => &mut owing.point,
            _ => return,
        };
        visitor.note(Awaiting::Parts);
        let Some(tick) = visitor.cancelling() else {
            visitor.note_landmark(|| Landmark::Source {
                line: N::DESCRIPTION.lines[point.index()].line,
                number: point.index() as u32,
                file: N::DESCRIPTION.file,
            });
            self.backgrounds.visit_parts(visitor);
            let is_endless = N::IN_ENDLESS_LOOP.contains(&point.index());
            let role = if is_endless { Role::InEndlessLoop } else { Role::Awaited };
            visitor.visit_as(role, |visitor| point.visit_parts(visitor));
            return;
        };
        // A script that has not started is in no story.
        let has_started = point.index() > 0;
        if has_started {
            tick.note(N::DESCRIPTION, ScriptNote::Cancel(point.index()));
        }
        point.visit_parts(visitor);
        self.backgrounds.end_all(tick);
        self.phase = Phase::Cancelled;
        if has_started {
            tick.note(N::DESCRIPTION, ScriptNote::Close);
        }
    }
}
