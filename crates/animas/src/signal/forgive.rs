//! Forgiving a press that comes a little late or early.

use crate::{Data, Event, SignalFn, Tick, Time};

/// True while the input is, and for `duration` after its last true sample, that instant included.
///
/// # Panics
///
/// If `duration` is negative.
///
/// ```
/// # use animas::prelude::*;
/// let grounded = [false, true, false, false, false];
/// assert_eq!(trace(grace(secs(2.0)), grounded), [false, true, true, true, false]);
/// ```
#[doc(alias = "coyote")]
#[inline]
#[track_caller]
pub fn grace(duration: Time) -> Grace {
    Grace { duration: duration.non_negative("grace"), left: -Time::SECOND }
}

adapter! {
    /// See [`grace`].
    pub struct Grace<> { code duration: Time, data left: Time }
}

impl SignalFn for Grace {
    type In = bool;
    type Out = bool;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, level: bool) -> bool {
        // The time left turns negative as the grace ends, and stays so.
        let granted = if self.duration > Time::ZERO { self.duration } else { -Time::SECOND };
        self.left = if level { granted } else { self.left - tick.dt() };
        level | (self.left >= Time::ZERO)
    }
}

/// Reads `(event, ready)`, and keeps the latest event for up to `duration` until `ready` is true.
/// Each event passes at most once.
///
/// # Panics
///
/// If `duration` is negative.
///
/// ```
/// # use animas::prelude::*;
/// let early = [(Fired('a'), false), (Quiet, true), (Quiet, true)];
/// assert_eq!(trace(buffer(secs(1.0)), early), [Quiet, Fired('a'), Quiet]);
/// let too_early = [(Fired('a'), false), (Quiet, false), (Quiet, true)];
/// assert_eq!(trace(buffer(secs(1.0)), too_early), [Quiet; 3]);
/// ```
#[inline]
#[track_caller]
pub fn buffer<T: Data>(duration: Time) -> Buffer<T> {
    Buffer { duration: duration.non_negative("buffer"), waiting: None, age: Time::ZERO }
}

adapter! {
    /// See [`buffer`].
    pub struct Buffer<T> { code duration: Time, data waiting: Option<T>, data age: Time }
}

impl<T: Data> SignalFn for Buffer<T> {
    type In = (Event<T>, bool);
    type Out = Event<T>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, (event, ready): Self::In) -> Event<T> {
        self.age += tick.dt();
        if let Event::Fired(value) = event {
            self.waiting = Some(value);
            self.age = Time::ZERO;
        } else if self.age > self.duration {
            self.waiting = None;
        }
        self.waiting.take_if(|_| ready).into()
    }
}
