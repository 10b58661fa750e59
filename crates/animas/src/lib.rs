//! Signal functions for game logic, and scripts that can be cloned, saved and inspected in
//! mid-flight.
//!
//! A [`SignalFn`] turns an input signal into an output signal, one sample at a time. A [`Task`] is
//! one that ends with a result, and a [`#[script]`](macro@script) puts tasks in sequence in plain
//! Rust:
//!
//! ```
//! use animas::prelude::*;
//!
//! #[script]
//! fn hopper() -> impl Task<In = bool, Yield = f32, Result = Never> {
//!     loop {
//!         until(on_input(edge()), constant(0.0)).await;
//!         let flight = constant(-2.0).then(accelerate(0.0, 3.0)).map(|(height, _)| height);
//!         until(when(|_, height: f32| height < 0.0), flight).await;
//!     }
//! }
//!
//! let button = [false, true, false, false, false, false];
//! assert_eq!(trace(hopper().map(Status::output), button), [0.0, 0.0, 2.0, 2.0, 0.0, 0.0]);
//! ```
//!
//! Start with `use animas::prelude::*;`. This page lists what a first game needs. The rest is sorted
//! into modules, each of which opens with a short guide and a table of its functions:
//!
//! | To | Read |
//! |---|---|
//! | do one thing after another, race, interrupt and clean up | [`scripts_and_tasks`] |
//! | compute a value on every step, and remember earlier ones | [`signals_and_wiring`] |
//! | react to a press, forgive an early one, or play a sound | [`events_and_edges`] |
//! | set a timer, delay, pause or slow down | [`time_and_timers`] |
//! | move, ease and follow | [`tweens_and_integrals`] |
//! | spawn enemies and bullets | [`crowds_and_mail`] |
#![cfg_attr(feature = "serde", doc = "| save, and load after a patch | [`saves_and_patches`] |")]
#![cfg_attr(
    not(feature = "serde"),
    doc = "| save, and load after a patch | `saves_and_patches`, with the feature `serde` |"
)]
//! | see which line a script is on | [`probes_and_reports`] |
//! | run it all from your loop, or in a test | [`drivers_and_traces`] |
//!
//! Everything in those modules is also at the root, so `animas::race_all` is all that you type. For a
//! whole small game with its tests, see `crates/examples/invaders` in the repository.
//!
//! The crate is `no_std`, and needs `alloc`. No feature is on by default.
//!
//! | Feature | Adds |
//! |---|---|
//! | `serde` | saving and loading |
//! | `rayon` | stepping a crowd on several threads |
//! | `source` | each script's text, for whoever watches it |
//! | `glam` (0.34), `glam033`, `glam032`, `glam027` | moving the vectors and quaternions of that version of glam |

#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;

#[macro_use]
mod kernel;

mod crowd;
mod driver;
mod inspect;
#[cfg(feature = "serde")]
mod save;
mod signal;
mod task;

pub mod adapters;
pub mod prelude;

// `use animas::*` imports these modules too. Each has a long name, since a short one such as `events`
// or `time` would clash with a module from the user's other glob imports.
#[path = "topics/crowds_and_mail.rs"]
pub mod crowds_and_mail;
#[path = "topics/drivers_and_traces.rs"]
pub mod drivers_and_traces;
#[path = "topics/events_and_edges.rs"]
pub mod events_and_edges;
#[path = "topics/probes_and_reports.rs"]
pub mod probes_and_reports;
#[cfg(feature = "serde")]
#[path = "topics/saves_and_patches.rs"]
pub mod saves_and_patches;
#[path = "topics/scripts_and_tasks.rs"]
pub mod scripts_and_tasks;
#[path = "topics/signals_and_wiring.rs"]
pub mod signals_and_wiring;
#[path = "topics/time_and_timers.rs"]
pub mod time_and_timers;
#[path = "topics/tweens_and_integrals.rs"]
pub mod tweens_and_integrals;

pub use crowds_and_mail::*;
pub use drivers_and_traces::*;
pub use events_and_edges::*;
pub use probes_and_reports::*;
#[cfg(feature = "serde")]
pub use saves_and_patches::*;
pub use scripts_and_tasks::*;
pub use signals_and_wiring::*;
pub use time_and_timers::*;
pub use tweens_and_integrals::*;

// What a first game needs. The globs above export these too; this puts them on the front page.
#[doc(inline)]
pub use drivers_and_traces::{Runner, trace};
#[doc(inline)]
pub use events_and_edges::{Event, edge, emit};
#[cfg(feature = "serde")]
#[doc(inline)]
pub use saves_and_patches::Save;
#[doc(inline)]
pub use scripts_and_tasks::{Status, Task, abort_when, script, until, wait, when};
#[doc(inline)]
pub use signals_and_wiring::{SignalFn, constant, on_input, signal};
#[doc(inline)]
pub use time_and_timers::{Tick, secs};
#[doc(inline)]
pub use tweens_and_integrals::{integral, tween};

#[doc(hidden)]
#[path = "macro_runtime/mod.rs"]
pub mod __private;
#[doc(hidden)]
pub use inspect::journal as __journal;
#[doc(hidden)]
pub use kernel::intercept as __intercept;
