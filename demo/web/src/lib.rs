//! Burr's front end for a browser: a `burr_shell::Shell` as a WebAssembly module.
//!
//! The scripts in `page/` own the clock, the canvas and the devices, and call the `Game` that is
//! exported here. For any other target this crate is empty.

#![cfg(target_family = "wasm")]

mod devices;
mod game;
mod keeper;
mod storage;

use anyhow::Result;
use burr_data::recording::Recording;
use burr_levels::built_in;
use burr_shell::Session;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(message: &str);
}

/// A panic reaches the page as a bare trap, so its message goes to the console first.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| {
        log_error(&panic.to_string());
        storage::set_aside_what_is_loading();
    }));
}

/// What `burr replay --trace` writes for the text of a recording.
#[wasm_bindgen(js_name = traceOf)]
pub fn trace_of(recording: &str) -> Result<String, JsError> {
    replay(recording).map_err(|error| JsError::new(&format!("{error:#}")))
}

fn replay(recording: &str) -> Result<String> {
    let recording = Recording::parse(recording)?;
    let mut session = Session::for_replay(&built_in(recording.setup.campaign), &recording, 0)?;
    for pad in &recording.pads {
        session.step(*pad);
    }
    Ok(session.trace().to_owned())
}
