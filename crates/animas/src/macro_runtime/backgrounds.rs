//! What runs beside a script's lines: its `#[background]` tasks and its `#[defer]`s.

use alloc::vec::Vec;

use crate::adapters::Emit;
use crate::kernel::watch::Mark;
use crate::{At, Data, Input, SignalFn, Tick, Visitor};

/// The slot for the one of this `NUMBER`: its task `T`, the variables `S` that this is built from, and
/// its output `O`. A defer is a background task that does nothing until it is cancelled.
#[derive(Clone)]
pub struct Background<const NUMBER: usize, S, T, O> {
    /// The variables that it is built from, for as long as it runs.
    pub(super) stored: Option<S>,
    pub(super) task: Option<T>,
    /// What it gave on this step. It steps before any line can ask, so this need not be saved.
    output: Option<O>,
    /// Where its part of this step's report is, if the step is watched.
    reported: Option<alloc::boxed::Box<(Mark, Mark)>>,
}

/// The slot of one whose line can never be reached.
#[derive(Clone)]
pub struct NoBackground;

impl<const NUMBER: usize, S, T, O> Background<NUMBER, S, T, O> {
    #[expect(clippy::new_without_default)]
    #[inline]
    pub fn new() -> Self {
        Self { stored: None, task: None, output: None, reported: None }
    }

    /// Stores the variables that the task is about to be built from.
    #[inline]
    pub fn prepare(&mut self, stored: S) {
        self.stored = Some(stored);
    }

    /// Whether it has its variables, and waits for its task.
    #[inline]
    pub fn is_prepared(&self) -> bool {
        self.stored.is_some() && self.task.is_none()
    }

    #[inline]
    pub fn stored(&self) -> S
    where
        S: Clone,
    {
        self.stored.clone().expect("a slot has its variables before its task is built")
    }
}

impl<const NUMBER: usize, S, T: SignalFn<Out = O>, O> Background<NUMBER, S, T, O> {
    #[inline]
    pub fn build(&mut self, task: T) {
        self.task = Some(task);
    }

    /// Steps it, if it runs.
    #[inline]
    pub fn start(&mut self, tick: Tick<'_>, input: &At<'_, T::In>) {
        let Some(task) = &mut self.task else { return };
        self.output = Some(match tick.watcher {
            None => task.step(tick, input.clone()),
            Some(watcher) => {
                let before = tick.mark();
                let output = watcher.in_background(NUMBER, || task.step(tick, input.clone()));
                self.reported = Some((before, tick.mark()).into());
                output
            }
        });
    }

    #[inline]
    pub fn end(&mut self, tick: Tick<'_>) {
        if let Some(task) = &mut self.task {
            match tick.watcher {
                None => task.cancel(tick),
                Some(watcher) => watcher.in_background(NUMBER, || task.cancel(tick)),
            }
            *self = Self::new();
        }
    }

    #[inline]
    pub fn handle<'a>(&'a mut self, tick: Tick<'a>) -> Handle<'a, NUMBER, S, T, O> {
        Handle { slot: self, tick }
    }
}

/// What the name in `#[background] let name = task;` stands for.
pub struct Handle<'a, const NUMBER: usize, S, T, O> {
    slot: &'a mut Background<NUMBER, S, T, O>,
    tick: Tick<'a>,
}

impl<const NUMBER: usize, S, T: SignalFn<Out = O>, O: Clone> Handle<'_, NUMBER, S, T, O> {
    /// Its output on this step, or `None` once it has been stopped.
    #[inline]
    pub fn output(&self) -> Option<O> {
        self.slot.output.clone()
    }

    /// Cancels it now, with its clean-up.
    #[inline]
    pub fn stop(self) {
        self.slot.end(self.tick);
    }
}

/// A script's slots for background tasks and defers, as a tree of pairs.
pub trait Backgrounds<I: Input>: Data {
    const COUNT: usize;

    #[inline(always)]
    fn step(&mut self, _: Tick<'_>, _: &At<'_, I>) {}
    /// Ends each that runs, the latest first.
    #[inline(always)]
    fn end_all(&mut self, _: Tick<'_>) {}
    #[inline(always)]
    fn visit_parts(&mut self, _: &mut Visitor<'_>) {}
    /// Adds the stretches of this step's report that are from those which still run.
    fn reported(&self, _: &mut Vec<(Mark, Mark)>) {}
}

impl<I: Input> Backgrounds<I> for () {
    const COUNT: usize = 0;
}

impl<I: Input> Backgrounds<I> for NoBackground {
    const COUNT: usize = 1;
}

impl<const NUMBER: usize, I: Input, S: Data, T: SignalFn<In = I, Out = O>, O: Data> Backgrounds<I>
    for Background<NUMBER, S, T, O>
{
    const COUNT: usize = 1;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: &At<'_, I>) {
        self.start(tick, input);
    }

    #[inline]
    fn end_all(&mut self, tick: Tick<'_>) {
        self.end(tick);
    }

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        if let Some(task) = &mut self.task {
            visitor.visit_background(task);
        }
    }

    fn reported(&self, stretches: &mut Vec<(Mark, Mark)>) {
        stretches.extend(self.reported.as_deref());
    }
}

impl<I: Input, A: Backgrounds<I>, B: Backgrounds<I>> Backgrounds<I> for (A, B) {
    const COUNT: usize = A::COUNT + B::COUNT;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: &At<'_, I>) {
        self.0.step(tick, input);
        self.1.step(tick, input);
    }

    #[inline]
    fn end_all(&mut self, tick: Tick<'_>) {
        self.1.end_all(tick);
        self.0.end_all(tick);
    }

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        self.0.visit_parts(visitor);
        self.1.visit_parts(visitor);
    }

    fn reported(&self, stretches: &mut Vec<(Mark, Mark)>) {
        self.0.reported(stretches);
        self.1.reported(stretches);
    }
}

#[diagnostic::on_unimplemented(
    message = "only an `emit(event)` can be deferred, not a `{Self}`",
    note = "clean-up takes no time and has no input"
)]
pub trait Deferrable<I, Y> {
    type Event;
    fn into_event(self) -> Self::Event;
}

impl<I, Y, E> Deferrable<I, Y> for Emit<I, Y, E> {
    type Event = E;

    #[inline]
    fn into_event(self) -> E {
        Emit::into_event(self)
    }
}

#[inline]
pub fn deferred<I, Y, T: Deferrable<I, Y>>(task: T) -> Deferred<I, T::Event> {
    Deferred { owed: true, event: task.into_event(), input: core::marker::PhantomData }
}

adapter! {
    /// Does nothing until it is cancelled, and then emits its event.
    pub struct Deferred<I, E> { data owed: bool, code event: E, code input: crate::kernel::declare::Phantom<I> }
    impl Acts;
}

#[cfg(feature = "serde")]
impl<I, E: Data + 'static> crate::save::Acts for Deferred<I, E> {
    fn effect(&self) -> crate::save::Effect<'_> {
        crate::save::Effect::CleanUp { event: &self.event, is_owed: self.owed }
    }
}

impl<I: Input, E: Data + 'static> SignalFn for Deferred<I, E> {
    type In = I;
    type Out = ();

    #[inline]
    fn step(&mut self, _: Tick<'_>, _: At<'_, I>) {}

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        if let Some(tick) = visitor.cancelling()
            && core::mem::take(&mut self.owed)
        {
            tick.clean_up(self.event.clone());
        }
    }
}
