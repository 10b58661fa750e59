//! Scripts in a real `App`.

mod clean_up;
mod common;
mod events;
mod inspect;
mod links;
mod losses;
mod mail;
mod order;
mod recording;
mod requests;
mod rollback;
mod save;
mod stepping;
mod time;
mod worlds;
