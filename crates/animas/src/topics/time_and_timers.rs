//! Exact time, timers, delays, pauses and slow motion.
//!
//! A [`Time`] is a whole number of tiny units, so adding up frames never drifts. Nothing here reads a
//! clock: each step's [`Tick`] says how much time has passed. Every signal function counts from its
//! own first step, which takes no time.
//!
//! ```
//! use animas::prelude::*;
//!
//! // `trace` takes one step a second.
//! assert_eq!(trace(after(secs(1.5), "boom"), [(); 4]), [Quiet, Quiet, Fired("boom"), Quiet]);
//! ```
//!
//! | To | Use |
//! |---|---|
//! | write a time | [`secs`], [`millis`], [`Time::frames`] |
//! | read the time | [`time`], [`dt`] |
//! | fire once | [`after`], [`after_varying`], [`snap_after`] |
//! | fire again and again | [`every`], [`every_varying`], [`after_each`], [`occasionally`] |
//! | read the input at intervals | [`sample`], [`sample_window`] |
//! | time a button | [`held_for`], [`time_held`], [`time_since`] |
//! | make the input arrive later | [`delay`], [`delay_events`] |
//! | stop or slow a part's clock | [`pause`], [`time_scale`] |
//! | wait in a script | [`wait`](crate::wait), [`during`](crate::during), [`timeout`](crate::timeout) |

pub use crate::kernel::tick::Tick;
pub use crate::kernel::time::{Time, millis, secs};
pub use crate::signal::delay::{delay, delay_events};
pub use crate::signal::lift::{dt, time};
pub use crate::signal::pause::{pause, time_scale};
pub use crate::signal::random::occasionally;
pub use crate::signal::stopwatch::{held_for, time_held, time_since};
pub use crate::signal::timer::{
    after, after_each, after_varying, every, every_varying, sample, sample_window, snap_after,
};
