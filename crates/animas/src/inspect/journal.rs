//! All that happened during one step, in order. It is for `animas-test`, and is not public API.

use core::any::Any;

use crate::adapters::OnChannel;
pub use crate::kernel::watch::journal::{Journal, Note, Purpose, Sent};

/// The name of the channel and the event, if `sent` is an `E` on a [`Channel`](crate::Channel).
pub fn on_channel<E: 'static>(sent: &dyn Any) -> Option<(&str, &E)> {
    sent.downcast_ref::<OnChannel<E>>().map(|sent| (&*sent.channel, &sent.event))
}
