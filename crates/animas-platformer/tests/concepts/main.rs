//! The platformer through its public API, one concept a file.

#[path = "../common/mod.rs"]
mod common;

mod classic;
mod corners;
mod engine;
mod files;
mod jump;
mod liveness;
mod platforms;
mod presses;
mod saves;
mod settings;
mod terrain;
