//! The bounds and parts in the signatures of [`race_all`](crate::race_all),
//! [`join_all`](crate::join_all), [`race_with`](crate::race_with) and [`priority`](crate::priority).
//!
//! You need them only to write a generic function around one of those. The traits are sealed: you can
//! name them and their associated types, but cannot implement them.
//!
//! ```
//! use animas::adapters::signature_types::Group;
//! use animas::prelude::*;
//!
//! fn all_within<G: Group>(limit: Time, tasks: G) -> impl Task<In = G::In, Result = bool> {
//!     timeout(limit, animas::join_all(tasks)).map_result(|results| results.is_some())
//! }
//!
//! let chores = [wait(secs(1.0)), wait(secs(9.0))];
//! assert_eq!(trace(all_within(secs(2.0), chores), [(); 3]).pop().unwrap().done(), Some(false));
//! ```

pub use crate::task::priority::Branch;
use crate::task::{group, priority, race};

/// What [`join_all`](crate::join_all) takes: a tuple of two to six tasks, an array or a `Vec`.
///
/// `In` is the input that they all read. `Statuses` and `Results` are collections of the same shape,
/// with an item for each task.
pub trait Group: group::Group {}

impl<G: group::Group> Group for G {}

/// What [`race_all`](crate::race_all) takes: a [`Group`] whose tasks have one type of `Result`. Its
/// `Yield` is the first task's.
pub trait Rivals: group::Rivals {}

impl<G: group::Rivals> Rivals for G {}

/// The branches of a [`priority`](crate::priority): one [`Branch`], or a tuple of the higher branches
/// and a lower one. They all read `In` and yield `Yield`.
pub trait Branches: priority::Branches {}

impl<B: priority::Branches> Branches for B {}

/// How a race or a join makes one output, of the type `Out`, from an `A` and a `B`: a closure,
/// [`ShowFirst`](super::ShowFirst) or [`ShowRunning`](super::ShowRunning).
pub trait Blend<A, B>: race::Blend<A, B> {}

impl<A, B, F: race::Blend<A, B>> Blend<A, B> for F {}
