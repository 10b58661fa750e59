//! All that happened during one step, in order. It is for `animas-test`, and is not public API.

use core::any::Any;

use crate::Active;
use crate::adapters::OnChannel;
pub use crate::kernel::description::{Description, Extent, Line, WrittenBranch};
pub use crate::kernel::watch::Recorder;
pub use crate::kernel::watch::journal::{BranchStep, Journal, Note, Purpose, Rank, Sent};

/// What the script knows of its source, and of the await that it is at.
pub fn source_of(active: Active) -> (&'static Description, &'static Line) {
    (active.description, &active.description.lines[active.point as usize])
}

/// The name of the channel and the event, if `sent` is an `E` on a [`Channel`](crate::Channel).
pub fn on_channel<E: 'static>(sent: &dyn Any) -> Option<(&str, &E)> {
    sent.downcast_ref::<OnChannel<E>>().map(|sent| (&*sent.channel, &sent.event))
}
