//! Everything that a program usually needs: `use animas::prelude::*;`.

#[cfg(feature = "serde")]
pub use animas_macros::Save;
pub use animas_macros::{script, signal};

pub use crate::arrow::{first, on_input, on_output, second};
pub use crate::basic::{constant, drive, identity, input, lift, time};
pub use crate::batch::Batch;
pub use crate::boxed::{Boxed, BoxedTask};
pub use crate::choice::{Either, choice, provided};
pub use crate::count::{count, skip_events, take_events};
pub use crate::crowd::orders::{Letter, despawn, send, spawn};
pub use crate::crowd::{Crowd, Id, crowd};
pub use crate::delay::{delay, delay_events, initially, map_first, previous, start_with};
pub use crate::edge::{edge, edge_by, edge_some, falling_edge, when};
pub use crate::emit::{emit, emit_each};
pub use crate::event::Event;
pub use crate::event::Event::{Fired, Quiet};
pub use crate::feedback::feedback;
pub use crate::fixed_step::{FixedStep, Latch};
pub use crate::follow::{smooth, spring};
pub use crate::freeze::switch_frozen;
pub use crate::hold::{
    accumulate, accumulate_filter, accumulate_hold, fold, hold, hold_delayed, scan, track_and_hold,
};
pub use crate::input::{At, Data, Feeds, Input, Pair, Ref};
pub use crate::inspect::{Report, probe};
pub use crate::integrate::{
    accelerate, derivative, integral, integral_bounded, integral_immediate, integral_trapezoid,
    integral_with_impulses, integrate_by,
};
pub use crate::parallel::{parallel, replicated, zipped};
pub use crate::pause::{pause, time_scale};
pub use crate::random::{Rng, noise, occasionally};
pub use crate::run::{Runner, evenly, run, trace};
#[cfg(feature = "serde")]
pub use crate::save::{Save, SaveBoxed, SaveError};
pub use crate::signal_fn::{Decoupled, SignalFn};
pub use crate::switch::{recur, switch, switch_each};
pub use crate::task::Status::{Done, Running};
pub use crate::task::interrupt::interrupt;
pub use crate::task::loops::{forever, modes, repeat};
pub use crate::task::race::{join, join_with, race, race_with};
pub use crate::task::simple::{endless, one_step, read_input, ready, with_end};
pub use crate::task::tween::{Ease, tween};
pub use crate::task::until::{abort_when, until};
pub use crate::task::wait::{during, timeout, wait};
pub use crate::task::{Never, Status, Task};
pub use crate::tick::Tick;
pub use crate::time::{Time, millis, secs};
pub use crate::timer::{
    after, after_each, after_varying, every, every_varying, never, now, sample, sample_window,
    snap_after,
};
pub use crate::vector::Vector;
pub use crate::window::{
    buffer, cooldown, cooldown_varying, grace, held_for, time_held, time_since,
};
