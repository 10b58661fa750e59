//! Running a program, from your game's loop or from a list of inputs.
//!
//! You own the loop, and step the program once for each tick. [`FixedStep`] turns the time that a
//! frame took into ticks at a fixed rate, so the game plays the same on every machine.
//!
//! ```
//! use animas::prelude::*;
//!
//! let mut clock = FixedStep::new(50);
//! let mut position = integral(0.0_f32);
//! let mut shown = 0.0;
//! for frame_time in [millis(0), millis(7), millis(93)] {
//!     for tick in clock.advance(frame_time) {
//!         shown = position.step(tick, 100.0);
//!     }
//! }
//! assert_eq!(shown.round(), 10.0);
//! ```
//!
//! | To | Use |
//! |---|---|
//! | tick at a fixed rate | [`FixedStep`] |
//! | lose no press between two ticks | [`Latch`] |
//! | start a program in the middle of a game | [`Runner`], which makes its first step take no time |
//! | try it on a few inputs, a second apart | [`trace`] |
//! | run it on inputs at times of your choice | [`run`], [`evenly`] |

pub use crate::driver::fixed_step::FixedStep;
pub use crate::driver::latch::Latch;
pub use crate::driver::run::{Runner, evenly, run, trace};
