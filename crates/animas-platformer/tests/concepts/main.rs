//! The platformer through its public API, one concept a file.

#[path = "../common/mod.rs"]
mod common;

mod air_friction;
mod classic;
mod corners;
mod engine;
mod files;
mod game_input;
mod jump;
mod liveness;
mod nudges;
mod platforms;
mod presses;
mod saves;
mod settings;
mod slopes;
mod terrain;
