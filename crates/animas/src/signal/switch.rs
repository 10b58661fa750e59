//! Changing from one signal function to another on an event.

use crate::Status::{Done, Running};
use crate::kernel::child::{EventOvershoot, build_child, step_part};
use crate::kernel::survey::Awaiting;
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
    Switch { first: sf, second: None, next, delayed: false, overshoot: EventOvershoot::NONE }
}

adapter! {
    custom_save
    /// See [`switch`].
    pub struct Switch<A, E, B, F> {
        first: A,
        second: Option<(E, B)>,
        next: F,
        delayed: bool,
        overshoot: EventOvershoot,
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
        second.overshoot().or(self.overshoot.get())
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
        self.overshoot = EventOvershoot::NONE;
        if let Some((_, second)) = &mut self.second {
            return second.step(tick, input);
        }
        let ends = |(output, event)| match event {
            Event::Fired(seed) => Done((output, seed)),
            Event::Quiet => Running(output),
        };
        let (old, seed) = match step_part(&mut self.first, tick, input.clone(), ends) {
            Running(output) => return output,
            Done(end) => end,
        };
        self.overshoot = EventOvershoot::at(tick);
        let new = build_child(&mut self.second, seed, &self.next).step(tick.afresh(), input);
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
        state: Switch {
            first: sf,
            second: None,
            next,
            delayed: false,
            overshoot: EventOvershoot::NONE,
        },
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
        let Switch { first, second, next, delayed, overshoot } = &mut self.state;
        let Event::Fired(seed) = event else {
            *overshoot = EventOvershoot::NONE;
            return match second {
                Some((_, second)) => second.step(tick, input),
                None => first.step(tick, input),
            };
        };
        *overshoot = EventOvershoot::at(tick);
        let last_input = delayed.then(|| input.clone());
        let old = match second {
            Some((_, second)) => stop(second, tick, last_input),
            None => stop(first, tick, last_input),
        };
        let new = build_child(second, seed, &*next).step(tick.afresh(), input);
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

/// Cancels `part`. Given an input, it first takes one last step, and that output is returned.
#[inline]
fn stop<S: SignalFn>(
    part: &mut S,
    tick: Tick<'_>,
    last_input: Option<At<'_, S::In>>,
) -> Option<S::Out> {
    let Some(input) = last_input else {
        part.cancel(tick);
        return None;
    };
    step_part(part, tick, input, Done::<(), _>).done()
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
        let ends = |event: Event<E>| event.map_or(Running(()), Done);
        let Done(value) = step_part(&mut self.running, tick, input.clone(), ends) else {
            return Event::Quiet;
        };
        self.running.clone_from(&self.fresh);
        self.running.step(tick.afresh(), input);
        Event::Fired(value)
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
