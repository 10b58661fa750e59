//! Scripts in a real `App`.

mod clean_up;
mod common;
mod events;
mod inspect;
mod rollback;
mod save;
mod stepping;
mod time;
