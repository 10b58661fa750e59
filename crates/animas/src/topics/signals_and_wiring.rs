//! Signal functions, which give an output for each input, and the ways to connect them.
//!
//! A [`SignalFn`] is a small value with a memory. Each [`step`](SignalFn::step) hands it an input, and
//! it gives an output. Chain two with [`then`](SignalFn::then). For more, write a
//! [`#[signal]`](macro@signal): each `.on(input)` in it steps a signal function that keeps its own state.
//!
//! ```
//! use animas::prelude::*;
//!
//! #[signal]
//! fn damage_taken() -> impl SignalFn<In = i32, Out = i32> {
//!     |health| previous(100).on(health) - health
//! }
//!
//! assert_eq!(trace(damage_taken(), [100, 90, 90, 60]), [0, 10, 0, 30]);
//! ```
//!
//! | To | Use |
//! |---|---|
//! | make one with no memory | [`lift`], [`input`], [`constant`], [`identity`] |
//! | chain them, or run two side by side | [`SignalFn::then`], [`SignalFn::map`], [`SignalFn::fanout`], [`SignalFn::split`] |
//! | work on one half of a pair | [`first`], [`second`], [`on_input`], [`on_output`] |
//! | keep a state | [`fold`], [`scan`], [`evolve`], [`previous`], [`track_and_hold`] |
//! | treat the first step differently | [`initially`], [`map_first`], [`start_with`] |
//! | feed an output back | [`feedback`] |
//! | choose between two | [`choice`], [`provided`] |
//! | replace one at an event | [`switch`], [`switch_each`], [`switch_frozen`], [`recur`] |
//! | run a list of them | [`parallel`], [`zipped`], [`replicated`] |
//! | step parts by hand | [`drive`] |
//! | get random numbers | [`Rng`], [`noise`] |
//! | keep one in a field of a struct | [`SignalFn::boxed`] |
//!
//! An input may borrow, so a long-lived program can read the level without owning it:
//!
//! | `In =` | Each step is handed |
//! |---|---|
//! | `T` | a `T` |
//! | [`Ref<T>`] | a `&T`, borrowed for that step |
//! | [`Pair<A, B>`] | a tuple, either half of which may borrow |
//! | your own [`Input`] | its [`At`], such as a struct of borrows |

pub use animas_macros::signal;

pub use crate::kernel::boxed::Boxed;
pub use crate::kernel::input::{At, Data, Feeds, Input, Pair, Ref};
pub use crate::kernel::signal_fn::{Decoupled, SignalFn};
pub use crate::kernel::visitor::Visitor;
pub use crate::signal::choice::{Either, choice, provided};
pub use crate::signal::delay::{initially, map_first, previous, start_with};
pub use crate::signal::feedback::feedback;
pub use crate::signal::freeze::switch_frozen;
pub use crate::signal::hold::{evolve, fold, scan, track_and_hold};
pub use crate::signal::lift::{constant, drive, identity, input, lift};
pub use crate::signal::lists::{parallel, replicated, zipped};
pub use crate::signal::random::{Rng, noise};
pub use crate::signal::switch::{recur, switch, switch_each};
pub use crate::signal::wiring::{first, on_input, on_output, second};
