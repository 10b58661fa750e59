//! The everyday vocabulary: `use animas::prelude::*;`.
//!
//! It never grows, since a new name could clash with one that a program imports from a module of its
//! own. Import the rest by name, as in `use animas::evolve;`.

#[cfg(feature = "serde")]
pub use animas_macros::Save;
pub use animas_macros::{script, signal};

pub use crate::crowd::orders::{Letter, despawn, send, spawn};
pub use crate::crowd::{Crowd, Id, crowd};
pub use crate::driver::fixed_step::FixedStep;
pub use crate::driver::latch::Latch;
pub use crate::driver::run::{Runner, evenly, run, trace};
pub use crate::inspect::{Report, probe};
pub use crate::kernel::batch::Batch;
pub use crate::kernel::boxed::{Boxed, BoxedTask};
pub use crate::kernel::event::Event;
pub use crate::kernel::event::Event::{Fired, Quiet};
pub use crate::kernel::input::{At, Data, Feeds, Input, Pair, Ref};
pub use crate::kernel::signal_fn::{Decoupled, SignalFn};
pub use crate::kernel::tick::Tick;
pub use crate::kernel::time::{Time, millis, secs};
pub use crate::kernel::vector::Vector;
#[cfg(feature = "serde")]
pub use crate::save::{Save, SaveBoxed, SaveError};
pub use crate::signal::choice::{Either, choice, provided};
pub use crate::signal::cooldown::{cooldown, cooldown_varying};
pub use crate::signal::count::{count, skip_events, take_events};
pub use crate::signal::delay::{delay, delay_events, initially, map_first, previous, start_with};
pub use crate::signal::edge::{edge, edge_by, edge_some, falling_edge, when};
pub use crate::signal::feedback::feedback;
pub use crate::signal::follow::{smooth, spring};
pub use crate::signal::forgive::{buffer, grace};
pub use crate::signal::freeze::switch_frozen;
pub use crate::signal::hold::{
    accumulate, accumulate_filter, accumulate_hold, fold, hold, hold_delayed, scan, track_and_hold,
};
pub use crate::signal::integrate::{
    accelerate, derivative, integral, integral_bounded, integral_immediate, integral_trapezoid,
    integral_with_impulses, integrate_by,
};
pub use crate::signal::lift::{constant, drive, identity, input, lift, time};
pub use crate::signal::lists::{parallel, replicated, zipped};
pub use crate::signal::pause::{pause, time_scale};
pub use crate::signal::random::{Rng, noise, occasionally};
pub use crate::signal::stopwatch::{held_for, time_held, time_since};
pub use crate::signal::switch::{recur, switch, switch_each};
pub use crate::signal::timer::{
    after, after_each, after_varying, every, every_varying, never, now, sample, sample_window,
    snap_after,
};
pub use crate::signal::wiring::{first, on_input, on_output, second};
pub use crate::task::Status::{Done, Running};
pub use crate::task::emit::{emit, emit_each};
pub use crate::task::interrupt::interrupt;
pub use crate::task::loops::{forever, modes, repeat};
pub use crate::task::race::{join, join_with, race, race_with};
pub use crate::task::simple::{endless, one_step, read_input, ready, with_end};
pub use crate::task::tween::{Ease, tween};
pub use crate::task::until::{abort_when, until};
pub use crate::task::wait::{during, timeout, wait};
pub use crate::task::{Never, Status, Task};
