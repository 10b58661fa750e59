//! Setting a task aside, and going back to it.

use core::ops::ControlFlow::{self, Break, Continue};

use super::Ending;
use super::Status::{self, Done, Running};
use crate::kernel::child::{Ended, Outcome, build_child, step_child};
use crate::kernel::visitor::freeze;
use crate::{At, Data, Event, Pair, SignalFn, Task, Tick, Time, Visitor};

/// Runs `task`; whenever `event` fires, freezes it, runs `handler(event's value)` to its end, and
/// resumes it where it was.
///
/// `event` reads `(input, task's output)`, and is frozen along with the task. The handler starts on
/// the step of the event. On the step that it ends, the task takes a step of only what the handler
/// overshot, so that its clock has stood still for exactly as long as the handler ran. A handler
/// reports back with [`emit`](crate::emit), or ends the task under [`interrupt_or_end`].
/// The frozen task's [requests](crate::request) are not offered until it goes on.
///
/// ```
/// # use animas::prelude::*;
/// let clock = endless(time().map(Time::as_secs_f64));
/// let task = interrupt(on_input(edge()), |()| wait(secs(2.0)).showing(-1.0), clock);
/// assert_eq!(
///     trace(task.map(Status::output), [false, false, true, true, true, true]),
///     [0.0, 1.0, -1.0, -1.0, 2.0, 3.0],
/// );
/// ```
#[inline]
pub fn interrupt<E, K, H, F, T>(event: E, handler: F, task: T) -> Interrupt<E, K, H, F, T>
where
    T: Task,
    E: SignalFn<In = Pair<T::In, T::Yield>, Out = Event<K>>,
    H: Task<In = T::In, Yield = T::Yield, Result = ()>,
    F: Fn(K) -> H,
{
    Interrupt { event, handling: None, handler, task, restartable: false }
}

adapter! {
    custom_save
    /// See [`interrupt`].
    pub struct Interrupt<E, K, H, F, T> {
        event: E,
        handling: Option<(K, H)>,
        handler: F,
        task: T,
        restartable: bool,
    }
}

impl<E, K, H, F, T> Interrupt<E, K, H, F, T> {
    /// Keeps `event` running while the handler does, where it reads the handler's output. If it fires
    /// again, that handler is cancelled and a new one starts, as a second hit renews a stun.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// let stun = |()| wait(secs(3.0)).showing('*');
    /// let guard = interrupt(on_input(edge()), stun, endless(constant('g'))).restartable();
    /// let hits = [false, true, false, true, false, false, false];
    /// assert_eq!(String::from_iter(trace(guard.map(Status::output), hits)), "g*****g");
    /// ```
    pub fn restartable(self) -> Self {
        Self { restartable: true, ..self }
    }
}

impl<Y: Data, R: Data, E, K: Data, H, F, T> Interrupt<E, K, H, F, T>
where
    T: SignalFn<Out = Status<Y, R>>,
    E: SignalFn<In = Pair<T::In, Y>, Out = Event<K>>,
    H: Task<In = T::In, Yield = Y>,
    F: Fn(K) -> H,
{
    /// Takes a step, with `decide` turning a handler's result into resuming or ending.
    fn run(
        &mut self,
        tick: Tick<'_>,
        input: At<'_, T::In>,
        decide: impl Fn(H::Result) -> ControlFlow<R>,
    ) -> Outcome<Y, R> {
        let outcome = self.step_parts(tick, input, decide);
        if self.handling.is_some() {
            freeze(&mut self.task);
            if !self.restartable {
                freeze(&mut self.event);
            }
        }
        outcome
    }

    fn step_parts(
        &mut self,
        tick: Tick<'_>,
        input: At<'_, T::In>,
        decide: impl Fn(H::Result) -> ControlFlow<R>,
    ) -> Outcome<Y, R> {
        let mark = tick.mark();
        let mut task_tick = tick;
        // The output of a handler that runs on, and that the event may restart.
        let mut handler_output = None;
        match self.step_handler(tick, input.clone()) {
            None => {}
            Some(Running(output)) if self.restartable => handler_output = Some(output),
            Some(Running(output)) => return Running(output),
            Some(Done(Ended { result, overshoot })) => match decide(result) {
                Break(result) => return Done(Ended { result, overshoot }),
                Continue(()) => task_tick = tick.with_dt(overshoot.unwrap_or(Time::ZERO)),
            },
        }
        let task_is_frozen = handler_output.is_some();
        let output = match handler_output {
            Some(output) => output,
            None => match self.step_task(task_tick, input.clone()) {
                Running(output) => output,
                Done(ended) => return Done(ended),
            },
        };

        let event_tick = if self.restartable { tick } else { task_tick };
        let event = self.event.step(event_tick, (input.clone(), output.clone()));
        let Event::Fired(seed) = event else { return Running(output) };

        if let Some((_, replaced)) = &mut self.handling {
            replaced.cancel(tick);
        }
        let handler = build_child(&mut self.handling, seed, &self.handler);
        let handler_mark = tick.mark();
        let result = match step_child(handler, tick.afresh(), input.clone()) {
            Running(output) => {
                tick.retract_between(mark, handler_mark);
                return Running(output);
            }
            Done(ended) => ended.result,
        };

        // The new handler has ended at once.
        self.handling = None;
        match decide(result) {
            Break(result) => Done(Ended::by_event(result, tick)),
            Continue(()) if task_is_frozen => {
                tick.retract(mark);
                self.step_task(tick.afresh(), input)
            }
            Continue(()) => Running(output),
        }
    }

    /// Leaves a task that has ended as it is, since [`Interrupt`] relies on it to repeat its `Done`.
    fn step_task(&mut self, tick: Tick<'_>, input: At<'_, T::In>) -> Outcome<Y, R> {
        self.task.step(tick, input).map_result(|result| Ended::of(&self.task, result))
    }

    /// Steps the handler, if there is one, and drops it if it ends.
    fn step_handler(
        &mut self,
        tick: Tick<'_>,
        input: At<'_, T::In>,
    ) -> Option<Outcome<Y, H::Result>> {
        let (_, handler) = self.handling.as_mut()?;
        let outcome = step_child(handler, tick, input);
        if matches!(outcome, Done(_)) {
            self.handling = None;
        }
        Some(outcome)
    }

    fn visit_running(&mut self, visitor: &mut Visitor<'_>) {
        match &mut self.handling {
            Some((_, handler)) => {
                handler.visit_parts(visitor);
                visitor.visit_background(&mut self.task);
            }
            None => self.task.visit_parts(visitor),
        }
        visitor.visit_background(&mut self.event);
    }
}

impl<Y: Data, R: Data, E, K: Data, H, F, T> SignalFn for Interrupt<E, K, H, F, T>
where
    T: SignalFn<Out = Status<Y, R>>,
    E: SignalFn<In = Pair<T::In, Y>, Out = Event<K>>,
    H: SignalFn<In = T::In, Out = Status<Y, ()>>,
    F: Data + Fn(K) -> H,
{
    type In = T::In;
    type Out = Status<Y, R>;

    fn step(&mut self, tick: Tick<'_>, input: At<'_, T::In>) -> Self::Out {
        self.run(tick, input, Continue).map_result(|ended| ended.result)
    }

    fn overshoot(&self) -> Option<Time> {
        self.task.overshoot()
    }

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        self.visit_running(visitor);
    }
}

/// An [`interrupt`] whose handler ends with `Continue(())` to resume the task, or with
/// `Break(result)` to cancel it and end with `result`, as a pause menu does.
///
/// ```
/// # use animas::prelude::*;
/// use animas::interrupt_or_end;
/// use std::ops::ControlFlow::{Break, Continue};
///
/// let pause = on_input(lift(|key: char| Event::when(key == 'p')));
/// let level = wait(secs(60.0)).showing("play").map_result(|()| "won");
/// let menu = |_| {
///     let choice = on_input(lift(|key| match key {
///         'q' => Fired(Break("quit")),
///         'r' => Fired(Continue(())),
///         _ => Quiet,
///     }));
///     until(choice, constant("menu"))
/// };
/// assert_eq!(
///     trace(interrupt_or_end(pause, menu, level), "prpq".chars()),
///     [Running("menu"), Running("play"), Running("menu"), Done("quit")],
/// );
/// ```
#[inline]
pub fn interrupt_or_end<E, K, H, F, T>(
    event: E,
    handler: F,
    task: T,
) -> InterruptOrEnd<Interrupt<E, K, H, F, T>, T::Result>
where
    T: Task,
    E: SignalFn<In = Pair<T::In, T::Yield>, Out = Event<K>>,
    H: Task<In = T::In, Yield = T::Yield, Result = ControlFlow<T::Result>>,
    F: Fn(K) -> H,
{
    let inner = Interrupt { event, handling: None, handler, task, restartable: false };
    InterruptOrEnd { inner, ending: Ending::NOT_YET }
}

adapter! {
    /// See [`interrupt_or_end`].
    pub struct InterruptOrEnd<S, R> { part inner: S, data ending: Ending<R> }
}

impl<E, K, H, F, T, R> InterruptOrEnd<Interrupt<E, K, H, F, T>, R> {
    /// See [`Interrupt::restartable`].
    pub fn restartable(self) -> Self {
        Self { inner: self.inner.restartable(), ..self }
    }
}

impl<Y: Data, R: Data, E, K: Data, H, F, T> SignalFn for InterruptOrEnd<Interrupt<E, K, H, F, T>, R>
where
    T: SignalFn<Out = Status<Y, R>>,
    E: SignalFn<In = Pair<T::In, Y>, Out = Event<K>>,
    H: SignalFn<In = T::In, Out = Status<Y, ControlFlow<R>>>,
    F: Data + Fn(K) -> H,
{
    type In = T::In;
    type Out = Status<Y, R>;

    fn step(&mut self, tick: Tick<'_>, input: At<'_, T::In>) -> Self::Out {
        self.ending.step(tick, || {
            let outcome = self.inner.run(tick, input, |flow| flow);
            if matches!(outcome, Done(_)) {
                self.inner.visit_running(&mut Visitor::to_cancel(tick));
            }
            outcome
        })
    }

    forward_overshoot!(ending);

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        self.ending.visit(visitor, |visitor| self.inner.visit_running(visitor));
    }
}

#[cfg(feature = "serde")]
impl<E, K, H, F, T> crate::Save for Interrupt<E, K, H, F, T>
where
    E: crate::Save,
    K: crate::SaveData,
    H: crate::Save,
    F: Clone + Fn(K) -> H,
    T: crate::Save,
{
    const SHAPE: crate::Shape =
        crate::Shape::part("Interrupt").with(E::SHAPE).with(H::SHAPE).with(T::SHAPE);

    save_fields! {
        in Some("Interrupt");
        record(self, archive) {
            archive.record(&self.event)?;
            archive.record(&self.task)?;
            archive.record_seeded(self.handling.as_ref())
        }
        load {
            archive.load(&mut self.event)?;
            archive.load(&mut self.task)?;
            archive.seeded(&mut self.handling, &self.handler)
        }
    }
}
