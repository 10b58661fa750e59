//! The context of one step.

use core::fmt;

use crate::kernel::sink::{EventParcel, Sink, collect, deliver};
use crate::kernel::watch::Watcher;
use crate::kernel::watch::journal::Purpose;
use crate::{Batch, Data, Time};

/// One step's context: the time since the last step, and the way out for emitted events and probes.
///
/// The first sample of a signal function takes no time: step it with [`Tick::FIRST`], or let a
/// [`Runner`](crate::Runner) or a [`FixedStep`](crate::FixedStep) see to that. A later step may
/// take no time too.
///
/// A hand-written signal function passes its tick on to its parts, through
/// [`restart`](Self::restart) or [`with_dt`](Self::with_dt) if their time differs. A tick made
/// anew cuts them off from [`collecting`](crate::SignalFn::collecting) and from inspection.
#[derive(Clone, Copy)]
pub struct Tick<'a> {
    dt: Time,
    /// `dt` in seconds, so that a step divides once however many integrals it has.
    secs: f64,
    carried: Time,
    pub(crate) sink: Option<&'a dyn Sink>,
    pub(crate) watcher: Option<&'a Watcher>,
}

impl<'a> Tick<'a> {
    /// The tick of a first sample.
    pub const FIRST: Self =
        Self { dt: Time::ZERO, secs: 0.0, carried: Time::ZERO, sink: None, watcher: None };

    /// A tick that comes `dt` after the last.
    ///
    /// # Panics
    ///
    /// If `dt` is negative.
    #[inline]
    #[track_caller]
    pub fn new(dt: Time) -> Self {
        Self::FIRST.with_dt(dt)
    }

    /// The time since the last step.
    #[inline]
    pub fn dt(self) -> Time {
        self.dt
    }

    /// The time since the last step, in seconds.
    #[inline]
    pub fn secs(self) -> f64 {
        self.secs
    }

    /// On a task's first step, the [overshoot](crate::SignalFn::overshoot) of the task before it.
    /// Zero on every other step.
    #[inline]
    pub fn carried(self) -> Time {
        self.carried
    }

    /// This instant as the first sample of a part that starts now.
    #[inline]
    #[must_use]
    pub fn restart(self) -> Self {
        Self { dt: Time::ZERO, secs: 0.0, ..self }
    }

    /// This instant as the first sample of the task after one that ended with `overshoot`.
    #[inline]
    #[must_use]
    pub fn successor(self, overshoot: Option<Time>) -> Self {
        Self { carried: overshoot.unwrap_or(self.carried), ..self.restart() }
    }

    /// This step for a part whose clock advanced by `dt` instead.
    ///
    /// # Panics
    ///
    /// If `dt` is negative.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn with_dt(self, dt: Time) -> Self {
        Self { dt: dt.non_negative("Tick"), secs: dt.as_secs_f64(), ..self }
    }

    /// Hands `event` to the nearest enclosing [`collecting`](crate::SignalFn::collecting) of its type.
    ///
    /// # Panics
    ///
    /// If there is none.
    #[inline]
    pub fn emit<E: Data + 'static>(self, event: E) {
        self.send(Purpose::Emit, event);
    }

    /// Emits `event`, which a watcher is told is clean-up.
    #[inline]
    pub(crate) fn clean_up<E: Data + 'static>(self, event: E) {
        self.send(Purpose::CleanUp, event);
    }

    #[inline]
    fn send<E: Data + 'static>(self, purpose: Purpose, event: E) {
        self.note_event(purpose, &event);
        deliver(self.sink, &mut EventParcel::new(event));
    }

    /// Calls `run` with this tick, and pairs its result with the events of type `E` that were emitted
    /// meanwhile, in order. Events of other types pass outward.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// let mut choir = crowd(|_, note: char| emit::<(), (), _>(note)).with_members(['c', 'e']);
    /// let ((), notes) =
    ///     Tick::FIRST.collect::<char, _>(|tick| choir.step_each(tick, |_, _, _| (), |_, _| ()));
    /// assert_eq!(notes, ['c', 'e']);
    /// ```
    #[doc(alias = "collecting")]
    #[inline]
    pub fn collect<E: Data + 'static, R>(self, run: impl FnOnce(Tick<'_>) -> R) -> (R, Batch<E>) {
        collect(self, |parcel| parcel.open(), run)
    }

    /// Shows `value` under `name` to whoever is [watching](crate::SignalFn::watch) this step.
    #[inline]
    pub fn probe<T: fmt::Debug>(self, name: &'static str, value: &T) {
        if let Some(watcher) = self.watcher {
            watcher.read(name, value);
        }
    }

    /// This instant as the first sample of a part that an event starts, which is owed no time.
    #[inline]
    pub(crate) fn afresh(self) -> Self {
        self.successor(Some(Time::ZERO))
    }

    /// The overshoot of a task that an event ends on this step: none, or zero if there is carried
    /// time, which must not pass on.
    #[inline]
    pub(crate) fn overshoot_of_event(self) -> Option<Time> {
        if self.carried <= Time::ZERO {
            return None;
        }
        // An event seldom ends a task on its first step.
        core::hint::cold_path();
        Some(Time::ZERO)
    }

    /// This step without its last `time`.
    #[inline]
    pub(crate) fn shortened(self, time: Time) -> Self {
        let of_dt = time.min(self.dt);
        Self { carried: self.carried - (time - of_dt), ..self.with_dt(self.dt - of_dt) }
    }

    /// A copy made field by field, which the optimiser does not merge with the original.
    #[inline(always)]
    pub(crate) fn rebuilt(self) -> Self {
        let Self { dt, secs, carried, sink, watcher } = self;
        Self { dt, secs, carried, sink, watcher }
    }

    /// This tick, with emitted events going to `sink`.
    #[inline]
    pub(crate) fn emitting_to<'b>(self, sink: &'b dyn Sink) -> Tick<'b>
    where
        'a: 'b,
    {
        Tick { sink: Some(sink), ..self }
    }
}

impl fmt::Debug for Tick<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tick").field("dt", &self.dt).finish_non_exhaustive()
    }
}
