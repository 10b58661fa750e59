//! Burr's drawing and sound: a frame as pixels, and as samples.
//!
//! It reads only the plain data of `burr-data`, and opens no window and no device.

#![forbid(unsafe_code)]

pub mod audio;
pub mod draw;
