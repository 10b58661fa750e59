//! Switching to a successor that is built from the running signal function itself.

use core::mem::take;

use crate::Status::{Done, Running};
use crate::kernel::child::{EventOvershoot, build_child, report_while_running};
use crate::kernel::sink::{AllButQuestions, HeldBack};
use crate::kernel::survey::Awaiting;
use crate::{At, Data, Event, Pair, SignalFn, Tick, Time, Visitor};

/// Runs `sf` until `trigger`, which reads `(input, output)`, fires; then runs
/// `next(frozen, event's value)`, where `frozen` is `sf` as it was before this step.
///
/// If the successor runs `frozen`, that takes the step again, and what it emits counts once; if
/// not, that step of `sf` never happened, and emitted nothing.
/// This clones `sf` on every step until the switch. To change a collection as it runs, a
/// [`Crowd`](crate::Crowd) is far cheaper.
///
/// ```
/// # use animas::prelude::*;
/// let sf = switch_frozen(integral(0.0), when(|_, x: f32| x >= 2.0), |frozen, _| frozen.map(|x| -x));
/// assert_eq!(trace(sf, [1.0; 4]), [0.0, 1.0, -2.0, -3.0]);
/// ```
#[doc(alias("kSwitch", "pSwitch", "pSwitchB", "pSwitchZ"))]
pub fn switch_frozen<A, T, E, B, F>(sf: A, trigger: T, next: F) -> SwitchFrozen<A, T, E, B, F>
where
    A: SignalFn,
    T: SignalFn<In = Pair<A::In, A::Out>, Out = Event<E>>,
    B: SignalFn<In = A::In, Out = A::Out>,
    F: Fn(Frozen<A>, E) -> B,
{
    SwitchFrozen {
        first: sf,
        trigger,
        second: None,
        next,
        delayed: false,
        overshoot: EventOvershoot::NONE,
    }
}

adapter! {
    custom_save
    /// See [`switch_frozen`].
    pub struct SwitchFrozen<A, T, E, B, F> {
        first: A,
        trigger: T,
        second: Option<((Time, E), B)>,
        next: F,
        delayed: bool,
        overshoot: EventOvershoot,
    }
}

impl<A, T, E, B, F> SwitchFrozen<A, T, E, B, F> {
    /// Shows the old output on the step of the switch. The successor still starts on that step.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// let sf = switch_frozen(integral(0.0), when(|_, x: f32| x >= 2.0), |sf, _| sf.map(|x| -x));
    /// assert_eq!(trace(sf.delayed(), [1.0; 4]), [0.0, 1.0, 2.0, -3.0]);
    /// ```
    #[doc(alias("dkSwitch", "dpSwitch", "dpSwitchB", "dpSwitchZ"))]
    pub fn delayed(self) -> Self {
        Self { delayed: true, ..self }
    }
}

impl<O: Data, A, T, E: Data, B, F> SignalFn for SwitchFrozen<A, T, E, B, F>
where
    A: SignalFn<Out = O>,
    T: SignalFn<In = Pair<A::In, O>, Out = Event<E>>,
    B: SignalFn<In = A::In, Out = O>,
    F: Data + Fn(Frozen<A>, E) -> B,
{
    type In = A::In;
    type Out = O;

    fn step(&mut self, tick: Tick<'_>, input: At<'_, A::In>) -> O {
        self.overshoot = EventOvershoot::NONE;
        if let Some((_, second)) = &mut self.second {
            return second.step(tick, input);
        }
        let before = self.first.clone();
        let emitted = HeldBack::default();
        let sink = AllButQuestions(&emitted, tick.sink);
        let status = report_while_running(tick, || {
            let output = self.first.step(tick.emitting_to(&sink), input.clone());
            match self.trigger.step(tick, (input.clone(), output.clone())) {
                Event::Fired(event) => Done((output, event)),
                Event::Quiet => Running(output),
            }
        });
        let (old, event) = match status {
            Running(output) => {
                emitted.release(tick);
                return output;
            }
            Done(end) => end,
        };
        self.trigger.cancel(tick);
        self.overshoot = EventOvershoot::at(tick);
        self.first = before.clone();
        let build = |(owed, event)| (self.next)(Frozen::new(before, owed), event);
        let second = build_child(&mut self.second, (tick.dt(), event), build);
        let new = second.step(tick.afresh(), input);
        if self.delayed { old } else { new }
    }

    fn overshoot(&self) -> Option<Time> {
        let Some((_, second)) = &self.second else { return self.first.overshoot() };
        second.overshoot().or(self.overshoot.get())
    }

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        match &mut self.second {
            Some((_, second)) => second.visit_parts(visitor),
            None => {
                visitor.note(Awaiting::Parts);
                self.first.visit_parts(visitor);
                visitor.visit_background(&mut self.trigger);
            }
        }
    }
}

adapter! {
    /// A signal function that [`switch_frozen`] stopped just before a step. Its next step makes up
    /// the time that it is owed.
    pub struct Frozen<S> { part inner: S, data owed: Time }
}

impl<S> Frozen<S> {
    pub(crate) fn new(inner: S, owed: Time) -> Self {
        Self { inner, owed }
    }

    pub(crate) fn into_parts(self) -> (S, Time) {
        (self.inner, self.owed)
    }
}

impl<S: SignalFn> SignalFn for Frozen<S> {
    type In = S::In;
    type Out = S::Out;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, S::In>) -> S::Out {
        let owed = take(&mut self.owed).max(Time::ZERO);
        self.inner.step(tick.with_dt(tick.dt() + owed), input)
    }

    forward_overshoot!(inner);
    forward_parts!(inner);
}

#[cfg(feature = "serde")]
mod save {
    use super::{Frozen, SwitchFrozen};
    use crate::{Save, SaveData, Shape};

    impl<A: Save, T: Save, E: SaveData, B: Save, F> Save for SwitchFrozen<A, T, E, B, F>
    where
        F: Clone + Fn(Frozen<A>, E) -> B,
    {
        const SHAPE: Shape =
            Shape::part("SwitchFrozen").with(A::SHAPE).with(T::SHAPE).with(B::SHAPE);

        save_fields! {
            in Some("SwitchFrozen");
            record(self, archive) {
                archive.expect_flag(self.delayed)?;
                archive.record(&self.first)?;
                archive.record(&self.trigger)?;
                archive.record_seeded(self.second.as_ref())
            }
            load {
                archive.expect_flag(self.delayed)?;
                archive.load(&mut self.first)?;
                archive.load(&mut self.trigger)?;
                archive.seeded(&mut self.second, |(owed, event)| {
                    (self.next)(Frozen::new(self.first.clone(), owed), event)
                })
            }
        }
    }
}
