//! Momentum platforming as [`animas`] scripts: running, rolling, slopes and loops, and jumps that
//! reach exactly the height that you ask for.
//!
//! ```
//! use animas::prelude::*;
//! use animas_platformer::character::{controlled, player};
//! use animas_platformer::*;
//!
//! let mut terrain = Terrain::new();
//! terrain.add(Solid::rectangle(dvec2(-500.0, 0.0), dvec2(500.0, 50.0)))?;
//! let mut tuning = Tuning::classic();
//! tuning.jump = Jump::cut(tuning.jump.gravity(), 32.0, 80.0)?;
//!
//! let mut player = Runner::new(controlled(player(dvec2(0.0, 0.0))));
//! let heights = (0..60).map(|frame| {
//!     let controls = Controls { jump: frame > 0, ..Controls::default() };
//!     let tick = Tick::new(Time::frames(1, 60));
//!     let (pose, _cues) = player.step(tick, Senses::new(controls, &tuning, &terrain));
//!     -pose.body.feet().y
//! });
//! assert_eq!(heights.fold(0.0, f64::max).round(), 80.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`character`] has the parts for a character of your own, and [`mover`] those for a move of your own.
//!
//! Lengths are pixels and times are seconds; x points right and y points down. There is no window,
//! no clock and no platform trigonometry here, so a run gives the same bits everywhere.

#![forbid(unsafe_code)]

mod body;
pub mod character;
mod forgive;
mod geometry;
mod jump;
mod motion;
pub mod mover;
mod pose;
mod rules;
mod senses;
mod terrain;
mod tuning;

pub use body::Body;
pub use forgive::{jump_buffer, ledge_grace};
pub use glam::{DVec2, dvec2};
pub use jump::{EngineJump, Integrator, Jump, JumpError};
#[allow(deprecated)]
pub use motion::{SCRIPT_SOURCE, motion};
pub use pose::{Cue, Mode, Pose};
pub use senses::{Controls, Platform, Push, Senses, Surroundings};
pub use terrain::{Layer, Solid, Terrain, TerrainError};
pub use tuning::Tuning;
