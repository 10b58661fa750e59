//! Turning a real button into one sample a tick.

/// Carries a button from a device's events to ticks, so that no press is lost or doubled.
///
/// Each change shows for at least one tick, in order. At most 8 presses wait their turn.
///
/// ```
/// # use animas::prelude::*;
/// let mut button = Latch::default();
/// for down in [true, true, false, true] {
///     button.set(down);
/// }
/// assert_eq!([(); 4].map(|()| button.sample()), [true, false, true, true]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Latch {
    shown: bool,
    changes: u8,
}

impl Latch {
    const MAX_CHANGES: u8 = 16;

    /// Reports the button's level. Repeating a level, as a keyboard does, changes nothing.
    pub fn set(&mut self, down: bool) {
        if down != (self.shown ^ (self.changes % 2 == 1)) {
            let full = self.changes == Self::MAX_CHANGES;
            self.changes = if full { self.changes - 1 } else { self.changes + 1 };
        }
    }

    /// The level for the next tick. Call it once a tick.
    pub fn sample(&mut self) -> bool {
        if self.changes > 0 {
            self.shown = !self.shown;
            self.changes -= 1;
        }
        self.shown
    }
}
