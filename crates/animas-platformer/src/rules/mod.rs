//! The motion as plain functions, with no memory: how a pose changes over one step, and when one mode
//! gives way to another. Both [`character`](crate::character) and [`motion`](crate::motion()) are
//! wired from these.

pub(crate) mod changes;
pub(crate) mod pushes;
mod speed;
pub(crate) mod steps;
