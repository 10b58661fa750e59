//! Forgiving a press that comes a little late or early.

use crate::adapters::TimeSince;
use crate::{Data, Event, SignalFn, Tick, Time, time_since};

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
    let granted =
        if duration.non_negative("grace") > Time::ZERO { duration } else { -Time::SECOND };
    Grace { granted, left: -Time::SECOND }
}

adapter! {
    /// See [`grace`].
    pub struct Grace<> { code granted: Time, data left: Time }
}

impl SignalFn for Grace {
    type In = bool;
    type Out = bool;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, level: bool) -> bool {
        if level {
            self.left = self.granted;
            return true;
        }
        // The time left turns negative as the grace ends, and stays so.
        self.left -= tick.dt();
        self.left >= Time::ZERO
    }
}

/// Like [`grace`], with the input `(level, duration)`. A new duration applies at once.
///
/// ```
/// # use animas::prelude::*;
/// use animas::grace_varying;
/// let inputs = [(true, 1.0), (false, 1.0), (false, 2.0), (false, 2.0)];
/// let inputs = inputs.map(|(grounded, duration)| (grounded, secs(duration)));
/// assert_eq!(trace(grace_varying(), inputs), [true, true, true, false]);
/// ```
#[inline]
pub fn grace_varying() -> GraceVarying {
    GraceVarying { since: time_since() }
}

adapter! {
    /// See [`grace_varying`].
    pub struct GraceVarying<> { part since: TimeSince }
}

impl SignalFn for GraceVarying {
    type In = (bool, Time);
    type Out = bool;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, (level, duration): Self::In) -> bool {
        let since = self.since.step(tick, level);
        level || (duration > Time::ZERO && since.is_some_and(|since| since <= duration))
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

/// Like [`buffer`], with the input `(event, ready, duration)`. A new duration applies at once.
///
/// ```
/// # use animas::prelude::*;
/// use animas::buffer_varying;
/// let early = |duration| {
///     let steps = [(Fired('a'), false), (Quiet, false), (Quiet, true)];
///     trace(buffer_varying(), steps.map(|(event, ready)| (event, ready, secs(duration))))
/// };
/// assert_eq!(early(2.0), [Quiet, Quiet, Fired('a')]);
/// assert_eq!(early(1.0), [Quiet; 3]);
/// ```
#[inline]
pub fn buffer_varying<T: Data>() -> BufferVarying<T> {
    BufferVarying { inner: buffer(Time::ZERO) }
}

adapter! {
    /// See [`buffer_varying`].
    pub struct BufferVarying<T> { part inner: Buffer<T> }
}

impl<T: Data> SignalFn for BufferVarying<T> {
    type In = (Event<T>, bool, Time);
    type Out = Event<T>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, (event, ready, duration): Self::In) -> Event<T> {
        self.inner.duration = duration;
        self.inner.step(tick, (event, ready))
    }
}
