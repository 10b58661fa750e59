//! [`motion`]: the classic player as one flat script, over the same rules as
//! [`character`](crate::character).
//!
//! Format-1 saves record the names in this folder, and the order and nesting of every `.on` and
//! `.await`. So this wiring never changes: mend behaviour in [`rules`](crate::rules).

mod activities;
mod exits;
mod script;

use animas::prelude::*;
use glam::DVec2;

use crate::{Cue, Pose, Senses, Surroundings, jump_buffer};

/// The source file of the script of [`motion`], for showing which line is active.
#[deprecated(note = "turn on the feature `source` of animas, and read `Active::source`")]
pub const SCRIPT_SOURCE: &str = include_str!("script.rs");

/// The whole motion of a player whose feet start at `start`, on the ground if that is within 4 px.
///
/// It never ends inside a solid, provided that it does not start in one. It moves exactly as
/// [`controlled`](crate::character::controlled)`(`[`player`](crate::character::player)`(start))`
/// does, which is made of parts that you can add to. Neither loads the other's saves.
#[deprecated(note = "use `controlled(player(start))`; keep this only to load its saves")]
#[signal(version = 1)]
pub fn motion(start: DVec2) -> impl SignalFn<In = Surroundings, Out = (Pose, Batch<Cue>)> + Save {
    |senses| {
        #[rec]
        let press_was_used = previous(false).on(cues.iter().any(Cue::uses_press));
        let wants_jump =
            jump_buffer().on(senses.controls.jump, press_was_used, senses.tuning.jump_buffer);
        let (pose, cues) =
            script::player(start).collecting::<Cue>().on(Senses { wants_jump, ..senses });
        (pose.output(), cues)
    }
}
