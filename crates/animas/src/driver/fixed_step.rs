//! Turning a real clock into even ticks.

use crate::{Tick, Time};

/// Turns the time that your loop measures into ticks at a fixed rate.
///
/// Call [`advance`](Self::advance) once a frame, step your program once for each tick that it
/// gives, and draw with [`alpha`](Self::alpha). Read buttons through a [`Latch`](crate::Latch), so that each press
/// arrives exactly once whether a frame runs no tick or several.
///
/// ```
/// # use animas::prelude::*;
/// let (mut clock, mut button) = (FixedStep::new(50), Latch::default());
/// let mut presses = edge().then(count()).then(hold(0));
/// let mut frame = |elapsed: Time, button: &mut Latch| -> Vec<u64> {
///     clock.advance(elapsed).map(|tick| presses.step(tick, button.sample())).collect()
/// };
///
/// assert_eq!(frame(millis(0), &mut button), [0]); // The first sample is due at once.
/// button.set(true);
/// button.set(false); // A tap, in a frame too short for a tick...
/// assert_eq!(frame(millis(5), &mut button), []);
/// assert_eq!(frame(millis(55), &mut button), [1, 1, 1]); // ...arrives once.
/// ```
#[doc(alias = "embedSynch")]
#[derive(Clone, Debug)]
pub struct FixedStep {
    hz: u32,
    max_catch_up: Time,
    /// Time not yet stepped, in flicks times `hz`: one tick is `Time::SECOND` of these.
    owed: i64,
    /// Where in the second the last tick fell; `None` before the first.
    phase: Option<u32>,
}

impl FixedStep {
    /// The highest rate.
    pub const MAX_HZ: u32 = 1_000_000;

    /// Ticks `hz` times a second, catching up by at most a quarter of a second after a stall.
    ///
    /// Where a tick is no whole number of flicks, as at 165 Hz, ticks differ by one flick so that
    /// every second is exact.
    ///
    /// # Panics
    ///
    /// Unless `hz` is in `1..=MAX_HZ`.
    #[track_caller]
    pub fn new(hz: u32) -> Self {
        assert!(
            (1..=Self::MAX_HZ).contains(&hz),
            "FixedStep: the rate must be from 1 to {} Hz, but is {hz}",
            Self::MAX_HZ
        );
        Self { hz, max_catch_up: Time::SECOND / 4, owed: 0, phase: None }
    }

    /// Sets how much time one call to [`advance`](Self::advance) may count; the rest is dropped.
    ///
    /// # Panics
    ///
    /// If `limit` is not positive.
    #[must_use]
    #[track_caller]
    pub fn max_catch_up(self, limit: Time) -> Self {
        Self { max_catch_up: limit.positive("FixedStep::max_catch_up"), ..self }
    }

    /// Adds `elapsed` (a [`Time`] or a `Duration`), and gives the ticks that are now due.
    /// Ticks that you do not take stay due, up to the catch-up limit.
    pub fn advance(&mut self, elapsed: impl Into<Time>) -> impl Iterator<Item = Tick<'static>> {
        let in_ticks = |time: Time| (time * self.hz.into()).as_flicks();
        let tick = Time::SECOND.as_flicks();
        let most = in_ticks(self.max_catch_up).saturating_add(self.owed % tick);
        self.owed = self.owed.saturating_add(in_ticks(elapsed.into()).max(0)).min(most);
        core::iter::from_fn(move || {
            let Some(phase) = self.phase else {
                self.phase = Some(0);
                return Some(Tick::FIRST);
            };
            (self.owed >= tick).then(|| {
                self.owed -= tick;
                self.phase = Some((phase + 1) % self.hz);
                Tick::new(Time::frames(phase + 1, self.hz) - Time::frames(phase, self.hz))
            })
        })
    }

    /// How far the present is past the last tick, from 0 to 1 tick.
    /// Draw `before + (after - before) * alpha`, from the last two outputs.
    pub fn alpha(&self) -> f32 {
        Time::from_flicks(self.owed).as_secs_f32().min(1.0)
    }
}
