//! Racing over the network.

mod link;
mod race;

pub use link::{Link, Weather};
pub use race::Race;
