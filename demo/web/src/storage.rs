//! The browser's local storage. Each entry has the name and the text of one of the desktop's files.

use std::cell::Cell;

use anyhow::{Error, Result, anyhow};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type Exception;

    #[wasm_bindgen(method, getter)]
    fn name(this: &Exception) -> Option<String>;

    #[wasm_bindgen(catch, js_namespace = localStorage, js_name = getItem)]
    fn get_item(key: &str) -> Result<Option<String>, Exception>;

    #[wasm_bindgen(catch, js_namespace = localStorage, js_name = setItem)]
    fn set_item(key: &str, text: &str) -> Result<(), Exception>;

    #[wasm_bindgen(catch, js_namespace = localStorage, js_name = removeItem)]
    fn remove_item(key: &str) -> Result<(), Exception>;
}

fn explain(exception: Exception) -> Error {
    match exception.name().as_deref() {
        Some("QuotaExceededError") => anyhow!("the browser's storage is full"),
        _ => anyhow!("the browser denies this page its storage"),
    }
}

thread_local! {
    /// The entry that is being parsed.
    static LOADING: Cell<Option<Entry>> = const { Cell::new(None) };
}

/// For a panic, which cannot be caught here. An entry that causes one must not do so on every visit.
pub fn set_aside_what_is_loading() {
    if let Some(entry) = LOADING.take() {
        // The game is ending, and has no way left to tell of a failure.
        let _ = entry.set_aside();
    }
}

/// One text in the storage.
#[derive(Clone)]
pub struct Entry {
    key: String,
}

impl Entry {
    pub fn named(name: &str) -> Self {
        Self { key: format!("burr/{name}") }
    }

    /// What it holds. A text that cannot be understood is moved aside, with a note to show the player.
    pub fn load<T: Default>(
        &self,
        parse: impl FnOnce(&str) -> Result<T>,
    ) -> Result<(T, Option<String>)> {
        let Some(text) = get_item(&self.key).map_err(explain)? else {
            return Ok((T::default(), None));
        };
        LOADING.set(Some(self.clone()));
        let parsed = parse(&text);
        LOADING.set(None);
        match parsed {
            Ok(value) => Ok((value, None)),
            Err(error) => {
                let aside = self.set_aside()?;
                let note = format!("{}: {error:#}; it is kept as {aside}", self.key);
                Ok((T::default(), Some(note)))
            }
        }
    }

    pub fn save(&self, text: &str) -> Result<()> {
        set_item(&self.key, text).map_err(explain)
    }

    pub fn remove(&self) -> Result<()> {
        remove_item(&self.key).map_err(explain)
    }

    /// Moves its text to the first free key with a number at the end, and gives that key.
    pub fn set_aside(&self) -> Result<String> {
        let text = get_item(&self.key).map_err(explain)?.unwrap_or_default();
        let mut number = 1;
        loop {
            let aside = format!("{}.{number}", self.key);
            if get_item(&aside).map_err(explain)?.is_none() {
                set_item(&aside, &text).map_err(explain)?;
                self.remove()?;
                return Ok(aside);
            }
            number += 1;
        }
    }
}
