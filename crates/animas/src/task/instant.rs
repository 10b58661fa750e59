//! The limit on loops that take no time.

use crate::{Tick, Time};

/// How many tasks may end, or loops turn, in a row without any time passing.
/// One more panics, naming the loop, where it would otherwise hang.
pub const MAX_INSTANT_SWITCHES: u32 = 100_000;

/// Counts switches that take no time.
#[derive(Debug, Default)]
pub struct InstantSwitches(u32);

impl InstantSwitches {
    /// Counts one switch, and tells whether that is too many.
    #[inline]
    pub(crate) fn exceeded(&mut self) -> bool {
        self.0 += 1;
        self.0 > MAX_INSTANT_SWITCHES
    }

    /// The tick for the task after one that ended with `overshoot`. Using up carried time is
    /// progress, so a loop of short waits may catch up with a step of any length.
    #[inline]
    pub(crate) fn successor<'a>(&mut self, tick: Tick<'a>, overshoot: Option<Time>) -> Tick<'a> {
        if overshoot.is_some_and(|overshoot| overshoot < tick.carried()) {
            // Only a step that spans several timed tasks gets here.
            core::hint::cold_path();
            self.0 = 0;
        }
        tick.successor(overshoot)
    }
}

/// Reports a loop that takes no time.
#[cold]
pub(crate) fn panic_instant_loop(name: &str, file: &str, line: u32) -> ! {
    panic!(
        "`{name}` at {file}:{line} switched {MAX_INSTANT_SWITCHES} times with no time passing; \
         make each turn of the loop await something that lasts, such as `wait` or `one_step`"
    )
}
