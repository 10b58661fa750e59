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
//! | To | Use |
//! |---|---|
//! | wire signals | [`#[signal]`](macro@signal), [`lift`], [`SignalFn::then`], [`feedback`], [`choice`] |
//! | make events | [`edge`], [`when`], [`after`], [`every`], [`occasionally`] |
//! | remember | [`hold`], [`previous`], [`delay`], [`fold`], [`scan`], [`evolve`] |
//! | forgive and limit input | [`grace`], [`buffer`], [`cooldown`], [`held_for`] |
//! | move | [`integral`], [`accelerate`], [`tween`], [`smooth`], [`spring`] |
//! | sequence | [`until`], [`wait`], [`race`], [`join`], [`timeout`], [`interrupt`], [`modes`] |
//! | choose, clean up and skip | [`priority`], [`Task::finally`], [`SignalFn::cancel`], [`skippable`] |
//! | run many | [`Crowd`], [`parallel`], [`race_all`], [`join_all`] |
//! | ask the world | [`request`], [`SignalFn::answer`] |
//! | report sideways | [`emit`], [`SignalFn::collecting`], [`Channel`], [`probe`], [`SignalFn::watch`] |
//! | bend time | [`pause`], [`time_scale`] |
//! | run a program | [`FixedStep`], [`Runner`], [`run`], [`trace`] |
//!
//! For a whole small game with its tests, see `crates/examples/invaders` in the repository.
//!
//! The crate is `no_std`, and needs `alloc`. Its features are `serde` (saving), `rayon` (stepping
//! a crowd in parallel), `source` (each script keeps its text), and one for each version of glam
//! whose vectors and quaternions it can move: `glam` (0.34), `glam033`, `glam032` and `glam027`.

#![no_std]
#![forbid(unsafe_code)]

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

#[doc(hidden)]
#[path = "macro_runtime/mod.rs"]
pub mod __private;

pub use crowd::CrowdOf;
pub use crowd::with_id::spawn_with_id;
#[doc(hidden)]
pub use inspect::journal as __journal;
pub use inspect::{Active, Reading};
#[doc(hidden)]
pub use kernel::intercept as __intercept;
pub use kernel::rotation::Rotation;
pub use kernel::vector::Scalar;
pub use kernel::visitor::Visitor;
#[doc(inline)]
pub use prelude::*;
#[cfg(feature = "serde")]
pub use save::{Archive, Blueprint, Change, ChangeKind, Lost, Patched, SaveData, Saved, Shape};
pub use signal::follow::smooth_rotation;
pub use signal::forgive::{buffer_varying, grace_varying};
pub use signal::hold::evolve;
pub use signal::lift::dt;
pub use task::MAX_INSTANT_SWITCHES;
pub use task::channel::Channel;
pub use task::interrupt::interrupt_or_end;
pub use task::many::{join_all, race_all};
pub use task::priority::priority;
pub use task::request::{Request, request};
pub use task::skip::skippable;
pub use task::tween::tween_rotation;
