//! Bevy's messages and events, on their way into scripts.
//!
//! | Where | Does |
//! |---|---|
//! | `post.rs` | takes them from Bevy, and puts them in scripts' mailboxes |
//! | `mailbox.rs` | keeps them with the script until its step |
//! | `letter.rs` | holds one, in memory and in a save |
//! | `receive.rs` | is what a script waits with |

mod letter;
mod mailbox;
mod post;
mod receive;

pub(crate) use letter::Bundled;
pub(crate) use mailbox::{Mailbox, Wanted};
pub use post::DeliverMessages;
pub(crate) use post::{MailTypes, observe_events, read_messages};
pub use receive::{Received, receive, received};

use animas::SaveData;
use bevy_reflect::TypePath;

/// A message or an event that a script can [`receive`](receive()): `Clone + Serialize + Deserialize + TypePath`.
///
/// One that has arrived is saved with the script, under its type's name. To name an entity in it, even
/// its target, use a [`Link`](crate::Link).
pub trait Receivable: SaveData + TypePath + Send + Sync {}

impl<E: SaveData + TypePath + Send + Sync> Receivable for E {}
