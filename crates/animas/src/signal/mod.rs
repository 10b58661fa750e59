//! The vocabulary of signal functions that never end, a concept to a file.

pub(crate) mod choice;
pub(crate) mod cooldown;
pub(crate) mod count;
pub(crate) mod delay;
pub(crate) mod edge;
pub(crate) mod feedback;
pub(crate) mod follow;
pub(crate) mod forgive;
pub(crate) mod freeze;
pub(crate) mod hold;
pub(crate) mod integrate;
pub(crate) mod lift;
pub(crate) mod lists;
pub(crate) mod pause;
pub(crate) mod random;
pub(crate) mod stopwatch;
pub(crate) mod switch;
pub(crate) mod timer;
pub(crate) mod wiring;
