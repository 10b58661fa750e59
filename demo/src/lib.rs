//! Burr, a small game written in [`animas`] scripts.
//!
//! Data flows one way: a [`pad::Pad`] goes into [`game::game`], a [`game::Frame`] comes out, and
//! [`draw`] and [`audio`] read that. The [`shell`] adds rewinding, the overlay and the options. Only
//! [`front`] sees a clock, a socket, a file or a device: the rest takes bytes and gives values.
//!
//! This library is the binary's insides, open for reading and for its tests. It promises no stable
//! API; the command line and the file formats are what stay.

#![forbid(unsafe_code)]

pub mod art;
pub mod audio;
pub mod draw;
pub mod front;
pub mod game;
mod hints;
pub mod level;
pub mod listing;
pub mod pad;
pub mod progress;
pub mod race;
pub mod recording;
pub mod session;
pub mod settings;
pub mod shell;
mod text;
mod tmx;
