//! The everyday vocabulary: `use animas::prelude::*;`.
//!
//! It never grows, since a new name could clash with one that a program imports from a module of its
//! own. Import the rest by name, as in `use animas::evolve;`.

#[doc(no_inline)]
pub use crate::crowds_and_mail::{Crowd, Id, Letter, crowd, despawn, send, spawn};
#[doc(no_inline)]
pub use crate::drivers_and_traces::{FixedStep, Latch, Runner, evenly, run, trace};
#[doc(no_inline)]
pub use crate::events_and_edges::{
    Batch, Event, Fired, Quiet, accumulate, accumulate_filter, accumulate_hold, buffer, cooldown,
    cooldown_varying, count, edge, edge_by, edge_some, emit, emit_each, falling_edge, grace, hold,
    hold_delayed, never, now, skip_events, take_events,
};
#[doc(no_inline)]
pub use crate::probes_and_reports::{Report, probe};
#[cfg(feature = "serde")]
#[doc(no_inline)]
pub use crate::saves_and_patches::{Save, SaveBoxed, SaveError};
#[doc(no_inline)]
pub use crate::scripts_and_tasks::{
    BoxedTask, Done, Never, Running, Status, Task, abort_when, during, endless, forever, interrupt,
    join, join_with, modes, one_step, race, race_with, read_input, ready, repeat, script, timeout,
    until, wait, when, with_end,
};
#[doc(no_inline)]
pub use crate::signals_and_wiring::{
    At, Boxed, Data, Decoupled, Either, Feeds, Input, Pair, Ref, Rng, SignalFn, choice, constant,
    drive, feedback, first, fold, identity, initially, input, lift, map_first, noise, on_input,
    on_output, parallel, previous, provided, recur, replicated, scan, second, signal, start_with,
    switch, switch_each, switch_frozen, track_and_hold, zipped,
};
#[doc(no_inline)]
pub use crate::time_and_timers::{
    Tick, Time, after, after_each, after_varying, delay, delay_events, every, every_varying,
    held_for, millis, occasionally, pause, sample, sample_window, secs, snap_after, time,
    time_held, time_scale, time_since,
};
#[doc(no_inline)]
pub use crate::tweens_and_integrals::{
    Ease, Vector, accelerate, derivative, integral, integral_bounded, integral_immediate,
    integral_trapezoid, integral_with_impulses, integrate_by, smooth, spring, tween,
};
