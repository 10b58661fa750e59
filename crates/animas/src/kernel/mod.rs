//! What everything else rests on: the `SignalFn` trait, and the values that a step deals in.

#[macro_use]
pub(crate) mod declare;

pub(crate) mod batch;
pub(crate) mod boxed;
pub(crate) mod child;
#[cfg(feature = "serde")]
pub(crate) mod debts;
#[doc(hidden)]
pub(crate) mod description;
pub(crate) mod event;
mod glam;
pub(crate) mod id;
pub(crate) mod input;
pub mod intercept;
pub(crate) mod request;
pub(crate) mod rotation;
pub(crate) mod signal_fn;
pub(crate) mod sink;
pub(crate) mod status;
pub(crate) mod survey;
pub(crate) mod tick;
pub(crate) mod time;
pub(crate) mod vector;
pub(crate) mod visitor;
pub(crate) mod watch;
