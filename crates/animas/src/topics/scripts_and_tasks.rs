//! Things that take time and then end, and scripts that put them in order.
//!
//! A [`Task`] outputs [`Running`] on each step until it ends, and [`Done`] from then on. A
//! [`#[script]`](macro@script) is a task that you write as a plain function: each `.await` runs a
//! task to its end, and gives its result. The next task starts on the same step.
//!
//! ```
//! use animas::prelude::*;
//!
//! #[script]
//! fn door() -> impl Task<In = bool, Yield = &'static str, Result = ()> {
//!     until(on_input(edge()), constant("shut")).await;
//!     wait(secs(2.0)).showing("open").await;
//! }
//!
//! let button = [false, true, false, false];
//! assert_eq!(trace(door(), button), [Running("shut"), Running("open"), Running("open"), Done(())]);
//! ```
//!
//! | To | Use |
//! |---|---|
//! | do something until an event | [`until`], with [`when`] to test a condition |
//! | do something for a time, or for ever | [`wait`], [`during`], [`one_step`], [`endless`] |
//! | read the input, in a script | [`input!`](crate::input!) |
//! | end at once | [`ready`], [`read_input`] |
//! | change a task's output or result | [`Task::showing`], [`Task::map_output`], [`Task::map_result`], [`with_end`] |
//! | run tasks in a row, outside a script | [`Task::and_then`], [`repeat`], [`forever`], [`modes`] |
//! | run tasks until the first ends | [`race`], [`race_with`], [`race_all`] |
//! | run tasks until all have ended | [`join`], [`join_with`], [`join_all`] |
//! | stop a task early | [`timeout`], [`abort_when`] |
//! | break off for something more urgent | [`interrupt`], [`interrupt_or_end`], [`priority`] |
//! | clean up, however a task ends | [`Task::finally`], [`SignalFn::cancel`](crate::SignalFn::cancel) |
//! | let the player skip a scene | [`skippable`], with [`map_skipped`] to mute it |
//! | ask the game, and wait for its reply | [`request`], [`SignalFn::answer`](crate::SignalFn::answer) |
//!
//! Bounds such as `Group` and `Rivals` are in [`signature_types`](crate::adapters::signature_types).

pub use animas_macros::script;

pub use crate::kernel::boxed::BoxedTask;
pub use crate::signal::edge::when;
pub use crate::task::Status::{Done, Running};
pub use crate::task::interrupt::{interrupt, interrupt_or_end};
pub use crate::task::loops::{forever, modes, repeat};
pub use crate::task::many::{join_all, race_all};
pub use crate::task::priority::priority;
pub use crate::task::race::{join, join_with, race, race_with};
pub use crate::task::request::{Request, request};
pub use crate::task::simple::{endless, one_step, read_input, ready, with_end};
pub use crate::task::skip::{map_skipped, skippable};
pub use crate::task::until::{abort_when, until};
pub use crate::task::wait::{during, timeout, wait};
pub use crate::task::{MAX_INSTANT_SWITCHES, Never, Status, Task};
