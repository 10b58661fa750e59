//! Tasks that come and go, such as enemies and bullets, and the messages between them.
//!
//! A [`Crowd`] builds each member from a *seed*, a plain value such as a position, and gives it an
//! [`Id`]. Members step in the order that they were spawned, and leave when they end. A spawn, a
//! despawn or a message takes effect on the crowd's next step.
//!
//! ```
//! use animas::prelude::*;
//!
//! let sparks = crowd(|_, life: f64| wait(secs(life))).with_members([1.0, 2.0]);
//! let alive = sparks.gather(0, |alive, _, ()| alive + 1);
//! assert_eq!(trace(alive, [(); 3]), [2, 1, 0]);
//! ```
//!
//! | To | From outside | From a member |
//! |---|---|---|
//! | make a crowd | [`crowd`], or [`CrowdOf`] for a field of a struct | |
//! | step it | [`Crowd::gather`], [`Crowd::step_each`] | |
//! | add a member | [`Crowd::spawn`] | [`spawn`], [`spawn_with_id`] |
//! | remove one | [`Crowd::despawn`] | [`despawn`], or end |
//! | send a [`Letter`] | [`Crowd::send`] | [`send`] |
//!
//! With the feature `rayon`, `Crowd::par_step_each` steps the members on several threads.

pub use crate::crowd::commands::{Letter, despawn, send, spawn};
pub use crate::crowd::with_id::spawn_with_id;
pub use crate::crowd::{Crowd, CrowdOf, Id, crowd};
