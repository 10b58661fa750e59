//! Changing from one signal function to another on an event.

use crate::kernel::visitor::Awaiting;
use crate::{At, Data, Event, Pair, SignalFn, Tick, Time, Visitor};

/// Runs `sf`, which outputs `(value, event)`, until the event fires; from that step on, runs
/// `next(event's value)` instead.
///
/// The successor starts at once: it is handed the same input, at its own time zero.
/// For a loop, use [`forever`](crate::forever) or a script: a `switch` that recurses through boxes
/// nests deeper on each turn.
///
/// ```
/// # use animas::prelude::*;
/// let sf = switch(constant(-1.0).fanout(edge()), |()| time().map(Time::as_secs_f64));
/// assert_eq!(trace(sf, [false, false, true, true, false]), [-1.0, -1.0, 0.0, 1.0, 2.0]);
/// ```
#[inline]
pub fn switch<O, A, E, B, F>(sf: A, next: F) -> Switch<A, E, B, F>
where
    A: SignalFn<Out = (O, Event<E>)>,
    B: SignalFn<In = A::In, Out = O>,
    F: Fn(E) -> B,
{
    Switch { first: sf, second: None, next, delayed: false, dropped_time: false }
}

adapter! {
    custom_save
    /// See [`switch`].
    pub struct Switch<A, E, B, F> {
        first: A,
        second: Option<(E, B)>,
        next: F,
        delayed: bool,
        dropped_time: bool,
    }
}

impl<A, E, B, F> Switch<A, E, B, F> {
    /// Shows the old output on the step of the switch. The successor still starts on that step.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// let sf = switch(constant(-1.0).fanout(edge()), |()| time().map(Time::as_secs_f64));
    /// assert_eq!(trace(sf.delayed(), [false, false, true, true]), [-1.0, -1.0, -1.0, 1.0]);
    /// ```
    #[doc(alias("dSwitch", "andThen"))]
    pub fn delayed(self) -> Self {
        Self { delayed: true, ..self }
    }
}

impl<A: SignalFn, E, B: SignalFn, F> Switch<A, E, B, F> {
    #[inline]
    fn running_overshoot(&self) -> Option<Time> {
        let Some((_, second)) = &self.second else { return self.first.overshoot() };
        second.overshoot().or(self.dropped_time.then_some(Time::ZERO))
    }
}

impl<O: Data, A, E: Data, B, F> SignalFn for Switch<A, E, B, F>
where
    A: SignalFn<Out = (O, Event<E>)>,
    B: SignalFn<In = A::In, Out = O>,
    F: Data + Fn(E) -> B,
{
    type In = A::In;
    type Out = B::Out;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, A::In>) -> B::Out {
        self.dropped_time = false;
        if let Some((_, second)) = &mut self.second {
            return second.step(tick, input);
        }
        let mark = tick.mark();
        let (old, event) = self.first.step(tick, input.clone());
        let Event::Fired(seed) = event else { return old };
        tick.retract(mark);
        self.first.cancel(tick);
        self.dropped_time = tick.overshoot_of_event().is_some();
        let new = grow(&mut self.second, seed, &self.next).step(tick.afresh(), input);
        if self.delayed { old } else { new }
    }

    #[inline]
    fn overshoot(&self) -> Option<Time> {
        self.running_overshoot()
    }

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        match &mut self.second {
            Some((_, second)) => second.visit_parts(visitor),
            None => {
                visitor.note(Awaiting::Parts);
                self.first.visit_parts(visitor);
            }
        }
    }
}

/// Builds a part from `seed` into `slot`, keeping the seed so that a load can build it again.
#[inline]
pub(crate) fn grow<K: Clone, S>(
    slot: &mut Option<(K, S)>,
    seed: K,
    build: impl FnOnce(K) -> S,
) -> &mut S {
    &mut slot.insert((seed.clone(), build(seed))).1
}

/// Reads `(input, event)`. Runs `sf` at first, and on every event starts `next(event's value)` in
/// place of whatever was running.
///
/// ```
/// # use animas::prelude::*;
/// let sf = switch_each(constant(0.0), integral);
/// let inputs = [Quiet, Fired(10.0), Quiet, Fired(20.0), Quiet].map(|event| (1.0, event));
/// assert_eq!(trace(sf, inputs), [0.0, 10.0, 11.0, 20.0, 21.0]);
/// ```
#[doc(alias = "rSwitch")]
#[inline]
pub fn switch_each<A, E, B, F>(sf: A, next: F) -> SwitchEach<A, E, B, F>
where
    A: SignalFn,
    B: SignalFn<In = A::In, Out = A::Out>,
    F: Fn(E) -> B,
{
    SwitchEach {
        state: Switch { first: sf, second: None, next, delayed: false, dropped_time: false },
    }
}

adapter! {
    /// See [`switch_each`].
    pub struct SwitchEach<A, E, B, F> { part state: Switch<A, E, B, F> }
}

impl<A, E, B, F> SwitchEach<A, E, B, F> {
    /// Shows the old output on the step of each switch. The successor still starts on that step.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// let sf = switch_each(constant(0.0), integral).delayed();
    /// let inputs = [Quiet, Fired(10.0), Quiet, Fired(20.0), Quiet].map(|event| (1.0, event));
    /// assert_eq!(trace(sf, inputs), [0.0, 0.0, 11.0, 12.0, 21.0]);
    /// ```
    #[doc(alias = "drSwitch")]
    pub fn delayed(self) -> Self {
        Self { state: self.state.delayed() }
    }
}

impl<A, E: Data, B, F> SignalFn for SwitchEach<A, E, B, F>
where
    A: SignalFn,
    B: SignalFn<In = A::In, Out = A::Out>,
    F: Data + Fn(E) -> B,
{
    type In = Pair<A::In, Event<E>>;
    type Out = A::Out;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, (input, event): At<'_, Self::In>) -> A::Out {
        let Switch { first, second, next, delayed, dropped_time } = &mut self.state;
        *dropped_time = event.is_fired() && tick.overshoot_of_event().is_some();
        let mut step_running = |input| match second {
            Some((_, second)) => second.step(tick, input),
            None => first.step(tick, input),
        };
        let Event::Fired(seed) = event else { return step_running(input) };
        let mark = tick.mark();
        let old = delayed.then(|| step_running(input.clone()));
        tick.retract(mark);
        match second {
            Some((_, second)) => second.cancel(tick),
            None => first.cancel(tick),
        }
        let new = grow(second, seed, &*next).step(tick.afresh(), input);
        old.unwrap_or(new)
    }

    #[inline]
    fn overshoot(&self) -> Option<Time> {
        self.state.running_overshoot()
    }

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        match &mut self.state.second {
            Some((_, second)) => second.visit_parts(visitor),
            None => self.state.first.visit_parts(visitor),
        }
    }
}

/// Starts the event source `source` afresh at the instant of each of its events. An event on that
/// first sample is dropped. Time and memory stay constant however often it restarts.
///
/// ```
/// # use animas::prelude::*;
/// let fired = recur(after(secs(1.5), ())).map(|event| event.is_fired());
/// assert_eq!(trace(fired, [(); 5]), [false, false, true, false, true]);
/// ```
#[inline]
pub fn recur<E, S: SignalFn<Out = Event<E>>>(source: S) -> Recur<S> {
    Recur { running: source.clone(), fresh: source }
}

adapter! {
    /// See [`recur`].
    pub struct Recur<S> { part running: S, template fresh: S }
}

impl<E: Data, S: SignalFn<Out = Event<E>>> SignalFn for Recur<S> {
    type In = S::In;
    type Out = Event<E>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, S::In>) -> Event<E> {
        let mark = tick.mark();
        let event = self.running.step(tick, input.clone());
        if event.is_fired() {
            tick.retract(mark);
            self.running.cancel(tick);
            self.running.clone_from(&self.fresh);
            self.running.step(tick.afresh(), input);
        }
        event
    }

    forward_parts!(running);
}

#[cfg(feature = "serde")]
mod save {
    use super::Switch;
    use crate::{Save, SaveData, Shape};

    impl<A: Save, E: SaveData, B: Save, F: Clone + Fn(E) -> B> Save for Switch<A, E, B, F> {
        const SHAPE: Shape = Shape::part("Switch").with(A::SHAPE).with(B::SHAPE);

        save_fields! {
            in Some("Switch");
            record(self, archive) {
                archive.expect_flag(self.delayed)?;
                archive.record_seeded(self.second.as_ref())?;
                if self.second.is_none() { archive.record(&self.first) } else { Ok(()) }
            }
            load {
                archive.expect_flag(self.delayed)?;
                archive.seeded(&mut self.second, &self.next)?;
                if self.second.is_none() { archive.load(&mut self.first) } else { Ok(()) }
            }
        }
    }
}
