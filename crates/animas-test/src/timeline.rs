//! Inputs, written as what happens when.

use std::fmt;
use std::ops::{Bound, Range, RangeBounds};

use animas::{Tick, Time};

/// A place on a timeline: a tick's number, or a [`Time`], which means the first tick at or after it.
pub trait Moment: Copy + fmt::Debug + sealed::Locate {}

impl Moment for usize {}
impl Moment for Time {}

mod sealed {
    use animas::Time;

    pub trait Locate {
        /// The number of ticks before this moment, and the number up to and including it.
        fn locate(self, instants: &[Time]) -> (usize, usize);
    }

    impl Locate for usize {
        fn locate(self, _: &[Time]) -> (usize, usize) {
            (self, self.saturating_add(1))
        }
    }

    impl Locate for Time {
        fn locate(self, instants: &[Time]) -> (usize, usize) {
            (instants.partition_point(|at| *at < self), instants.partition_point(|at| *at <= self))
        }
    }
}

/// The ticks that lie in `span`, of those at `instants`.
pub(crate) fn ticks_in<M: Moment>(span: &impl RangeBounds<M>, instants: &[Time]) -> Range<usize> {
    let start = match span.start_bound() {
        Bound::Included(moment) => moment.locate(instants).0,
        Bound::Excluded(moment) => moment.locate(instants).1,
        Bound::Unbounded => 0,
    };
    let end = match span.end_bound() {
        Bound::Included(moment) => moment.locate(instants).1,
        Bound::Excluded(moment) => moment.locate(instants).0,
        Bound::Unbounded => usize::MAX,
    };
    start..end.min(instants.len())
}

/// An input for each tick of a test. It starts idle; each method changes part of it.
///
/// `Debug` prints it as code that builds it again.
///
/// ```
/// use animas::secs;
/// use animas_test::Timeline;
///
/// #[derive(Clone, Default)]
/// struct Pad { stick: f64, jump: bool, fire: bool }
///
/// let input = Timeline::<Pad>::new(secs(2.0))
///     .ramp(secs(0.0)..=secs(1.0), 0.0, 1.0, |pad, tilt| pad.stick = tilt)
///     .hold(secs(0.5)..secs(0.75), |pad| pad.jump = true)
///     .tap(100, |pad| pad.jump = true)
///     .marbles("..##..#.", |pad| pad.fire = true);
///
/// let pads = input.values();
/// assert_eq!((pads.len(), pads[30].stick, pads[30].jump, pads[45].jump), (121, 0.5, true, false));
/// ```
#[derive(Clone, PartialEq)]
pub struct Timeline<T> {
    /// `None` if the steps are uneven.
    hz: Option<u32>,
    instants: Vec<Time>,
    values: Vec<T>,
}

const DEFAULT_HZ: u32 = 60;

fn even_instants(hz: u32) -> impl Iterator<Item = Time> {
    (0..u32::MAX).map(move |tick| Time::frames(tick, hz))
}

impl<T: Clone + Default> Timeline<T> {
    /// The default input at 60 Hz, from time zero to `length` inclusive.
    pub fn new(length: Time) -> Self {
        Self::at_rate(DEFAULT_HZ, length, T::default())
    }
}

impl Timeline<bool> {
    /// A button at 60 Hz, one character a tick: `#` is down and `.` is up. Spaces are skipped.
    ///
    /// # Panics
    ///
    /// On any other character.
    #[track_caller]
    pub fn from_marbles(marbles: &str) -> Self {
        let ticks = marbles.chars().filter(|mark| !mark.is_whitespace()).count();
        Self::from_changes(DEFAULT_HZ, ticks, [(0, false)]).marbles(marbles, |down| *down = true)
    }
}

impl<T: Clone> Timeline<T> {
    /// `idle` at `hz` ticks a second, from time zero to `length` inclusive.
    ///
    /// # Panics
    ///
    /// If `hz` is zero.
    pub fn at_rate(hz: u32, length: Time, idle: T) -> Self {
        let instants: Vec<Time> = even_instants(hz).take_while(|at| *at <= length).collect();
        Self { hz: Some(hz), values: vec![idle; instants.len()], instants }
    }

    /// `idle` on a first tick, and on one more after each of `gaps`.
    ///
    /// # Panics
    ///
    /// If a gap is negative.
    pub fn uneven(gaps: impl IntoIterator<Item = Time>, idle: T) -> Self {
        let mut instants = vec![Time::ZERO];
        for gap in gaps {
            instants.push(instants[instants.len() - 1] + Tick::new(gap).dt());
        }
        Self { hz: None, values: vec![idle; instants.len()], instants }
    }

    /// `ticks` ticks at `hz`, where each `(tick, value)` lasts until the next.
    ///
    /// # Panics
    ///
    /// Unless the first change is at tick 0 and the rest follow in order.
    #[track_caller]
    pub fn from_changes(
        hz: u32,
        ticks: usize,
        changes: impl IntoIterator<Item = (usize, T)>,
    ) -> Self {
        let changes: Vec<(usize, T)> = changes.into_iter().collect();
        assert!(
            changes.first().is_some_and(|(tick, _)| *tick == 0)
                && changes.is_sorted_by_key(|(tick, _)| *tick),
            "from_changes: the changes must start at tick 0 and be in order"
        );
        let value_at =
            |tick| changes[changes.partition_point(|(from, _)| *from <= tick) - 1].1.clone();
        Self {
            hz: Some(hz),
            instants: even_instants(hz).take(ticks).collect(),
            values: (0..ticks).map(value_at).collect(),
        }
    }

    /// The same input at another rate. Each new tick takes the latest value at or before it.
    #[must_use]
    pub fn resampled(&self, hz: u32) -> Self {
        let length = self.instants.last().copied().unwrap_or(-Time::SECOND);
        let instants: Vec<Time> = even_instants(hz).take_while(|at| *at <= length).collect();
        let value_at =
            |at: &Time| self.values[self.instants.partition_point(|own| own <= at) - 1].clone();
        Self { hz: Some(hz), values: instants.iter().map(value_at).collect(), instants }
    }
}

impl<T> Timeline<T> {
    #[track_caller]
    fn ticks<M: Moment>(&self, span: &impl RangeBounds<M>) -> Range<usize> {
        let ticks = ticks_in(span, &self.instants);
        let bounds = (span.start_bound(), span.end_bound());
        assert!(
            !ticks.is_empty(),
            "none of this timeline's {} ticks lies in {bounds:?}",
            self.values.len()
        );
        ticks
    }

    /// Applies `press` on every tick of `span`.
    ///
    /// # Panics
    ///
    /// If the span holds no tick.
    #[must_use]
    #[track_caller]
    pub fn hold<M: Moment>(mut self, span: impl RangeBounds<M>, press: impl FnMut(&mut T)) -> Self {
        let ticks = self.ticks(&span);
        self.values[ticks].iter_mut().for_each(press);
        self
    }

    /// Applies `press` on one tick.
    ///
    /// # Panics
    ///
    /// If `at` is past the end.
    #[must_use]
    #[track_caller]
    pub fn tap(mut self, at: impl Moment, press: impl FnOnce(&mut T)) -> Self {
        let (tick, _) = at.locate(&self.instants);
        let ticks = self.values.len();
        assert!(tick < ticks, "tap: {at:?} is past the end of this timeline's {ticks} ticks");
        press(&mut self.values[tick]);
        self
    }

    /// Calls `set` with a value that goes steadily from `from` on the first tick of `span` to `to` on
    /// its last.
    ///
    /// # Panics
    ///
    /// If the span holds no tick.
    #[must_use]
    #[track_caller]
    pub fn ramp<M: Moment>(
        mut self,
        span: impl RangeBounds<M>,
        from: f64,
        to: f64,
        mut set: impl FnMut(&mut T, f64),
    ) -> Self {
        let ticks = self.ticks(&span);
        let start = self.instants[ticks.start];
        let end = self.instants[ticks.end - 1];
        for tick in ticks {
            let left = (end - self.instants[tick]).as_flicks() as f64
                / (end - start).as_flicks().max(1) as f64;
            set(&mut self.values[tick], to + (from - to) * left);
        }
        self
    }

    /// Applies `press` on each tick that is `#` in `marbles`, counting from tick 0. A `.` leaves a
    /// tick alone, and spaces are skipped.
    ///
    /// # Panics
    ///
    /// On any other character, or if there are more marbles than ticks.
    #[must_use]
    #[track_caller]
    pub fn marbles(mut self, marbles: &str, mut press: impl FnMut(&mut T)) -> Self {
        let ticks = self.values.len();
        for (tick, mark) in marbles.chars().filter(|mark| !mark.is_whitespace()).enumerate() {
            assert!(
                tick < ticks,
                "marbles: there are more of them than the timeline's {ticks} ticks"
            );
            assert!(
                matches!(mark, '#' | '.'),
                "marbles: {mark:?} at tick {tick} is neither '#' nor '.'"
            );
            if mark == '#' {
                press(&mut self.values[tick]);
            }
        }
        self
    }

    /// The input on each tick.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Each tick's time, the [`Tick`] to step with, and its input.
    pub fn steps(&self) -> impl Iterator<Item = (Time, Tick<'static>, &T)> {
        let mut last = Time::ZERO;
        self.instants
            .iter()
            .zip(&self.values)
            .map(move |(&at, value)| (at, Tick::new(at - std::mem::replace(&mut last, at)), value))
    }

    /// The first input, and each that differs from the one before, with its tick.
    pub fn changes(&self) -> impl Iterator<Item = (usize, &T)>
    where
        T: PartialEq,
    {
        self.values
            .iter()
            .enumerate()
            .filter(|(tick, value)| *tick == 0 || self.values[tick - 1] != **value)
    }

    /// This timeline without the ticks in `ticks`; the inputs after them come that much earlier.
    pub(crate) fn without(mut self, ticks: Range<usize>) -> Self {
        self.values.drain(ticks);
        self.instants.truncate(self.values.len());
        self
    }
}

impl<T: fmt::Debug + PartialEq> fmt::Debug for Timeline<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(hz) = self.hz else {
            let gaps: Vec<i64> =
                self.steps().skip(1).map(|(_, tick, _)| tick.dt().as_flicks()).collect();
            write!(f, "Timeline::uneven({gaps:?}.map(Time::from_flicks), {:?})", self.values[0])?;
            return self.changes().skip(1).try_for_each(|(tick, value)| {
                write!(f, "\n    .hold({tick}.., |input| *input = {value:?})")
            });
        };
        writeln!(f, "Timeline::from_changes({hz}, {}, [", self.values.len())?;
        self.changes().try_for_each(|change| writeln!(f, "    {change:?},"))?;
        f.write_str("])")
    }
}
