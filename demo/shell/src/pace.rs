//! Slow motion and single steps.

use animas::prelude::*;
use burr_data::settings::Action;

use crate::controls::{Press, next_press};

/// How fast the game runs.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pace {
    Full,
    Slow,
    /// One frame for each press of the step button.
    Stepping,
}

/// Reads one press at a time.
#[script]
pub(crate) fn pace() -> impl Task<In = Event<Press>, Yield = Pace, Result = Never> {
    loop {
        let mut press = next_press(is_slow_or_step, Pace::Full).await;
        if press.action == Some(Action::Slow) {
            press = next_press(is_slow_or_step, Pace::Slow).await;
        }
        if press.action == Some(Action::Step) {
            next_press(ends_stepping, Pace::Stepping).await;
        }
    }
}

fn is_slow_or_step(press: &Press) -> bool {
    matches!(press.action, Some(Action::Slow | Action::Step))
}

/// A pause does too, or the menu, and so the way out, would not open.
fn ends_stepping(press: &Press) -> bool {
    press.action == Some(Action::Slow) || press.pauses()
}
