//! Things that happen on one step, such as a press, a hit or a sound to play.
//!
//! On each step an [`Event`] is [`Fired`] with a value, or [`Quiet`]. An [`edge`] turns a held button
//! into a press, and [`hold`] turns events back into a value that lasts.
//!
//! ```
//! use animas::prelude::*;
//!
//! let presses = edge().then(count()).then(hold(0));
//! assert_eq!(trace(presses, [false, true, true, false, true]), [0, 1, 1, 1, 2]);
//! ```
//!
//! An event can also leave a program without passing through its outputs: [`emit`] it from any
//! depth, and the nearest [`collecting`](crate::SignalFn::collecting) of its type gives a [`Batch`].
//!
//! | To | Use |
//! |---|---|
//! | fire when the input changes | [`edge`], [`falling_edge`], [`edge_some`], [`edge_by`] |
//! | fire at the start, or not at all | [`now`], [`never`](never()) |
//! | fire after a time | [the timers](crate::time_and_timers) |
//! | remember the latest | [`hold`], [`hold_delayed`] |
//! | count or total them | [`count`], [`accumulate`], [`accumulate_hold`], [`accumulate_filter`] |
//! | let only some through | [`take_events`], [`skip_events`], [`cooldown`], [`cooldown_varying`] |
//! | forgive a late press | [`grace`], [`grace_varying`] |
//! | forgive an early press | [`buffer`], [`buffer_varying`] |
//! | send one out to the game | [`emit`], [`emit_each`], [`Channel`] |

pub use crate::kernel::batch::Batch;
pub use crate::kernel::event::Event;
pub use crate::kernel::event::Event::{Fired, Quiet};
pub use crate::signal::cooldown::{cooldown, cooldown_varying};
pub use crate::signal::count::{count, skip_events, take_events};
pub use crate::signal::edge::{edge, edge_by, edge_some, falling_edge};
pub use crate::signal::forgive::{buffer, buffer_varying, grace, grace_varying};
pub use crate::signal::hold::{accumulate, accumulate_filter, accumulate_hold, hold, hold_delayed};
pub use crate::signal::timer::{never, now};
pub use crate::task::channel::Channel;
pub use crate::task::emit::{emit, emit_each};
