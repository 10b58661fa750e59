//! Two ways to forgive a press of jump that comes a little early or late.

use animas::prelude::*;

/// Reads `(button held, press was used on the last step, window)`, and is true while the latest
/// press is unused and at most `window` old.
///
/// ```
/// # use animas::prelude::*;
/// let held = [(false, false), (true, false), (true, false), (true, false)];
/// let waiting = |steps: [(bool, bool); 4]| {
///     trace(animas_platformer::jump_buffer(), steps.map(|(held, used)| (held, used, secs(1.0))))
/// };
/// assert_eq!(waiting(held), [false, true, true, false]);
/// assert_eq!(waiting([held[0], held[1], (true, true), held[3]]), [false, true, false, false]);
/// ```
#[signal(version = 1)]
pub fn jump_buffer() -> impl SignalFn<In = (bool, bool, Time), Out = bool> + Save {
    |(held, used, window)| {
        let press = edge().on(held);
        let unused = hold(false).on(press.tag(true).or(Event::when(used).tag(false)));
        let age = time_since().on(press.is_fired());
        unused && age.is_some_and(|age| age <= window)
    }
}

/// Started on the first step off a ledge, reads a window of time, and is true for that long.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(animas_platformer::ledge_grace(), [secs(2.0); 3]), [true, true, false]);
/// ```
#[signal(version = 1)]
pub fn ledge_grace() -> impl SignalFn<In = Time, Out = bool> + Save {
    |window| time().on() < window
}
