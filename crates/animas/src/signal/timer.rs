//! Events that come from the clock.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::marker::PhantomData;

use crate::kernel::declare::Phantom;
use crate::{At, Batch, Data, Event, Input, SignalFn, Tick, Time};

/// An event source that never fires.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(never::<_, u8>(), [1, 2]), [Quiet, Quiet]);
/// ```
#[inline]
pub fn never<I: Input, T: Data>() -> NeverFires<I, T> {
    NeverFires { types: PhantomData }
}

adapter! {
    /// See [`never()`].
    pub struct NeverFires<I, T> { code types: Phantom<(I, T)> }
}

impl<I: Input, T: Data> SignalFn for NeverFires<I, T> {
    type In = I;
    type Out = Event<T>;

    #[inline]
    fn step(&mut self, _: Tick<'_>, _: At<'_, I>) -> Event<T> {
        Event::Quiet
    }
}

/// Fires with `value` on the first sample, and never again.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(now('a'), [(); 2]), [Fired('a'), Quiet]);
/// ```
#[inline]
pub fn now<I: Input, T: Data>(value: T) -> After<I, T> {
    after(Time::ZERO, value)
}

/// Fires once with `value`, on the first step at or after `delay`.
///
/// It carries no overshoot into what follows it; [`wait`](crate::wait) does.
///
/// # Panics
///
/// If `delay` is negative.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(after(secs(1.5), 'a'), [(); 4]), [Quiet, Quiet, Fired('a'), Quiet]);
/// ```
#[inline]
#[track_caller]
pub fn after<I: Input, T: Data>(delay: Time, value: T) -> After<I, T> {
    After { left: delay.non_negative("after"), value, input: PhantomData }
}

adapter! {
    /// See [`after`] and [`now`].
    pub struct After<I, T> { timer left: Time, code value: T, code input: Phantom<I> }
}

impl<I: Input, T: Data> SignalFn for After<I, T> {
    type In = I;
    type Out = Event<T>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, _: At<'_, I>) -> Event<T> {
        // A negative time left means that it has fired.
        let due = Time::ZERO <= self.left && self.left <= tick.dt();
        self.left = if due { -Time::SECOND } else { self.left - tick.dt() };
        Event::when(due).map(|()| self.value.clone())
    }
}

/// Like [`after`], with the delay as its input: fires once, when it has run for at least that long.
///
/// ```
/// # use animas::prelude::*;
/// let fuse = [9.0, 9.0, 2.0, 2.0].map(secs);
/// assert_eq!(trace(after_varying(), fuse), [Quiet, Quiet, Fired(()), Quiet]);
/// ```
#[inline]
pub fn after_varying() -> AfterVarying {
    AfterVarying { elapsed: Some(Time::ZERO) }
}

adapter! {
    /// See [`after_varying`].
    pub struct AfterVarying<> { data elapsed: Option<Time> }
}

impl SignalFn for AfterVarying {
    type In = Time;
    type Out = Event;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, delay: Time) -> Event {
        self.elapsed = self.elapsed.map(|elapsed| elapsed + tick.dt());
        Event::when(self.elapsed.take_if(|elapsed| *elapsed >= delay).is_some())
    }
}

/// Fires at every multiple of `period`, with the number of periods that ended on this step.
///
/// That number is 1 unless a step is longer than the period; no occurrence is dropped, and the
/// beat never drifts. It does not fire on the first sample.
///
/// # Panics
///
/// If `period` is not positive.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(every(secs(1.5)), [(); 4]), [Quiet, Quiet, Fired(1), Fired(1)]);
/// assert_eq!(trace(every(secs(0.4)), [(); 3]), [Quiet, Fired(2), Fired(3)]);
/// ```
#[doc(alias = "repeatedly")]
#[inline]
#[track_caller]
pub fn every<I: Input>(period: Time) -> Every<I> {
    Every { period: period.positive("every"), beat: every_varying(), input: PhantomData }
}

adapter! {
    /// See [`every`].
    pub struct Every<I> { code period: Time, part beat: EveryVarying, code input: Phantom<I> }
}

impl<I: Input> SignalFn for Every<I> {
    type In = I;
    type Out = Event<u64>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, _: At<'_, I>) -> Event<u64> {
        self.beat.waited += tick.dt();
        self.beat.periods(self.period)
    }
}

/// Like [`every`], with the period as its input.
///
/// When the period shrinks below the time already waited, that counts as one period, which ends now.
///
/// # Panics
///
/// When stepped with a period that is not positive.
///
/// ```
/// # use animas::prelude::*;
/// let periods = [2.0, 2.0, 2.0, 1.0, 1.0].map(secs);
/// assert_eq!(trace(every_varying(), periods), [Quiet, Quiet, Fired(1), Fired(1), Fired(1)]);
/// ```
#[inline]
pub fn every_varying() -> EveryVarying {
    EveryVarying { waited: Time::ZERO }
}

adapter! {
    /// See [`every_varying`].
    pub struct EveryVarying<> { data waited: Time }
}

impl SignalFn for EveryVarying {
    type In = Time;
    type Out = Event<u64>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, period: Time) -> Event<u64> {
        let overdue = self.waited >= period.positive("every_varying");
        self.waited = if overdue { period.max(tick.dt()) } else { self.waited + tick.dt() };
        self.periods(period)
    }
}

impl EveryVarying {
    /// Takes the whole periods off the time waited.
    #[inline]
    fn periods(&mut self, period: Time) -> Event<u64> {
        if self.waited < period {
            return Event::Quiet;
        }
        core::hint::cold_path();
        let periods = self.waited / period;
        self.waited = self.waited % period;
        Event::Fired(periods.unsigned_abs())
    }
}

/// Plays a schedule of `(gap, value)`, where each gap counts from the entry before.
/// The output holds all that came due on this step.
///
/// # Panics
///
/// If a gap is negative.
///
/// ```
/// # use animas::prelude::*;
/// let cues = after_each([(secs(0.0), 'a'), (secs(1.5), 'b'), (secs(0.5), 'c')]);
/// let cues = cues.map(String::from_iter);
/// assert_eq!(trace(cues, [(); 4]), ["a", "", "bc", ""]);
/// ```
#[doc(alias("afterEach", "afterEachCat"))]
#[track_caller]
pub fn after_each<I: Input, T: Data>(
    schedule: impl IntoIterator<Item = (Time, T)>,
) -> AfterEach<I, T> {
    let schedule: Arc<[(Time, T)]> = schedule.into_iter().collect();
    for (gap, _) in schedule.iter() {
        gap.non_negative("after_each");
    }
    AfterEach { schedule, next: 0, waited: Time::ZERO, input: PhantomData }
}

adapter! {
    /// See [`after_each`].
    pub struct AfterEach<I, T> {
        code schedule: Arc<[(Time, T)]>,
        data next: usize,
        data waited: Time,
        code input: Phantom<I>,
    }
}

impl<I: Input, T: Data> SignalFn for AfterEach<I, T> {
    type In = I;
    type Out = Batch<T>;

    fn step(&mut self, tick: Tick<'_>, _: At<'_, I>) -> Batch<T> {
        let mut due = Batch::new();
        self.waited += tick.dt();
        while let Some((gap, value)) = self.schedule.get(self.next)
            && *gap <= self.waited
        {
            self.waited -= *gap;
            self.next += 1;
            due.push(value.clone());
        }
        due
    }
}

/// Fires once with the input, on the first step at or after `delay`.
///
/// # Panics
///
/// If `delay` is negative.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(snap_after(secs(0.0)), [4, 5]), [Fired(4), Quiet]);
/// assert_eq!(trace(snap_after(secs(1.0)), [4, 5, 6]), [Quiet, Fired(5), Quiet]);
/// ```
#[doc(alias("snap", "snapAfter"))]
#[inline]
#[track_caller]
pub fn snap_after<T: Data>(delay: Time) -> SnapAfter<T> {
    SnapAfter { timer: after(delay.non_negative("snap_after"), ()), value: PhantomData }
}

adapter! {
    /// See [`snap_after`].
    pub struct SnapAfter<T> { part timer: After<(), ()>, code value: Phantom<T> }
}

impl<T: Data> SignalFn for SnapAfter<T> {
    type In = T;
    type Out = Event<T>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: T) -> Event<T> {
        self.timer.step(tick, ()).tag(input)
    }
}

/// Fires with the input at every multiple of `period`, at most once a step.
///
/// # Panics
///
/// If `period` is not positive.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(sample(secs(2.0)), [4, 5, 6, 7]), [Quiet, Quiet, Fired(6), Quiet]);
/// ```
#[inline]
#[track_caller]
pub fn sample<T: Data>(period: Time) -> Sample<T> {
    Sample { timer: every(period.positive("sample")), value: PhantomData }
}

adapter! {
    /// See [`sample`].
    pub struct Sample<T> { part timer: Every<()>, code value: Phantom<T> }
}

impl<T: Data> SignalFn for Sample<T> {
    type In = T;
    type Out = Event<T>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: T) -> Event<T> {
        self.timer.step(tick, ()).tag(input)
    }
}

/// Like [`sample`], but fires with the last `length` samples, oldest first. A long step counts the
/// input once for each period. Each event allocates.
///
/// # Panics
///
/// If `period` is not positive.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(
///     trace(sample_window(2, secs(1.0)), [4, 5, 6, 7]),
///     [Quiet, Fired(vec![5]), Fired(vec![5, 6]), Fired(vec![6, 7])],
/// );
/// ```
#[doc(alias = "sampleWindow")]
#[track_caller]
pub fn sample_window<T: Data>(length: usize, period: Time) -> SampleWindow<T> {
    SampleWindow { length, timer: every(period.positive("sample_window")), window: Vec::new() }
}

adapter! {
    /// See [`sample_window`].
    pub struct SampleWindow<T> { code length: usize, part timer: Every<()>, data window: Vec<T> }
}

impl<T: Data> SignalFn for SampleWindow<T> {
    type In = T;
    type Out = Event<Vec<T>>;

    fn step(&mut self, tick: Tick<'_>, input: T) -> Event<Vec<T>> {
        self.timer.step(tick, ()).map(|periods| {
            let new = usize::try_from(periods).unwrap_or(usize::MAX).min(self.length);
            self.window.extend(core::iter::repeat_n(input, new));
            self.window.drain(..self.window.len().saturating_sub(self.length));
            self.window.clone()
        })
    }
}
