//! A character as a script, and the parts for one of your own.
//!
//! An *activity*, such as [`ground`] or [`falling`], starts from a [`Pose`] and outputs one on each
//! step. An *exit*, such as [`landing`], fires with the pose that the next activity starts from.
//! `until(exit, activity)` joins them, and [`controlled`] makes the script ready to step.
//!
//! ```
//! use animas::prelude::*;
//! use animas_platformer::character::*;
//! use animas_platformer::*;
//!
//! #[script]
//! fn double_jumper(start: DVec2) -> impl Task<In = Surroundings, Yield = Pose, Result = Never> + Save {
//!     let mut pose = Pose::placed(input!(), start);
//!     loop {
//!         pose = until(jump_or_fall(), ground(pose)).await;
//!         pose = until(landing(), double_jump(pose).map(Status::output)).await;
//!     }
//! }
//!
//! #[script]
//! fn double_jump(start: Pose) -> impl Task<In = Surroundings, Yield = Pose, Result = Never> + Save {
//!     let second = until(air_jump(), air(start)).await;
//!     endless(air(second)).await
//! }
//!
//! let (tuning, mut terrain) = (Tuning::classic(), Terrain::new());
//! terrain.add(Solid::rectangle(dvec2(-50.0, 0.0), dvec2(50.0, 10.0)))?;
//! let mut hero = Runner::new(controlled(double_jumper(DVec2::ZERO)));
//! let jumps = (0..40).filter(|frame| {
//!     let controls = Controls { jump: frame % 10 == 1, ..Controls::default() };
//!     let tick = Tick::new(Time::frames(1, 60));
//!     hero.step(tick, Senses::new(controls, &tuning, &terrain)).1.contains(&Cue::Jump)
//! });
//! assert_eq!(Vec::from_iter(jumps), [1, 11]); // The third press finds no jump left.
//! # Ok::<(), TerrainError>(())
//! ```
//!
//! To add a button, give it to [`Senses::with_game_input`], and read it in an exit of your own.
//!
//! To add a mode, yield a type of your own that is `Into<Pose>`: the exits read any such type.
//! `until` infers it, but inside a `#[signal]` you name it, as in `landing::<Pose>().on(senses, pose)`.

pub(crate) mod activities;
pub(crate) mod exits;
mod script;

use animas::prelude::*;

use crate::{Cue, Pose, Senses, Surroundings, jump_buffer};
pub use activities::{charging, crouching, falling, jumping, reeling, rolling, running};
pub use exits::{
    air_jump, dash, duck, jump_or_fall, landing, late_jump, pushed, rise_or_rev, roll_stop,
};
pub use script::player;

/// The source file of [`player`] and of the scripts that it runs, for showing which lines are active.
#[deprecated(note = "turn on the feature `source` of animas, and read `Active::source`")]
pub const PLAYER_SOURCE: &str = include_str!("script.rs");

/// Runs a character's `script`, and outputs what it yields with the [`Cue`]s that it emits.
///
/// It keeps each press of jump for the tuning's `jump_buffer`, as [`Senses::wants_jump`]. The press
/// is spent from the step after a [`Cue::Jump`], [`Cue::Rev`] or [`Cue::Drop`].
#[signal(version = 1)]
pub fn controlled<Y: Data, T>(
    script: T,
) -> impl SignalFn<In = Surroundings, Out = (Y, Batch<Cue>)> + Save
where
    T: SignalFn<In = Surroundings, Out = Status<Y, Never>> + Save,
{
    |senses| {
        #[rec]
        let press_was_used = previous(false).on(cues.iter().any(Cue::uses_press));
        let wants_jump =
            jump_buffer().on(senses.controls.jump, press_was_used, senses.tuning.jump_buffer);
        let (shown, cues) = script.collecting::<Cue>().on(Senses { wants_jump, ..senses });
        (shown.output(), cues)
    }
}

/// All that a body does on the ground: it runs, crouches, rolls and spin dashes. End it with
/// [`jump_or_fall`].
pub fn ground(start: Pose) -> impl SignalFn<In = Surroundings, Out = Pose> + Save {
    script::on_ground(start).map(Status::output)
}

/// All that a body does in the air: it jumps, falls or reels, as the mode of `start` says. End it
/// with [`landing`].
pub fn air(start: Pose) -> impl SignalFn<In = Surroundings, Out = Pose> + Save {
    script::in_air(start).map(Status::output)
}
