//! Bevy's nanoseconds as exact time.

use std::time::Duration;

use animas::Time;

const NANOS_A_SECOND: f64 = 1e9;

/// The clock that a role's scripts run by.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Clock {
    /// Bevy's `Time`, which is that of the schedule.
    Game,
    Real,
}

/// `delta` in flicks. Where it is one frame of a whole rate, to the nanosecond, a second of such
/// frames adds up to a second at least, so that no timer fires a frame late.
pub(crate) fn exact(delta: Duration) -> Time {
    let nanos = delta.as_nanos() as f64;
    let hz = (NANOS_A_SECOND / nanos).round();
    if (NANOS_A_SECOND / hz).round() == nanos {
        Time::from_flicks((Time::SECOND.as_flicks() as f64 / hz).ceil() as i64)
    } else {
        delta.into()
    }
}
