//! Saving a program in mid-flight, and loading it even after its code was edited.
#![cfg_attr(not(docsrs), doc = "<span class=\"stab portability\"><code>serde</code></span>")]
//!
//! A save holds state, never code. To load one, build the program as usual and load into it. Add
//! `+ Save` to the return type of each script and signal that is to be saved.
//!
//! ```
//! use animas::prelude::*;
//!
//! #[script]
//! fn fuse() -> impl Task<In = (), Yield = (), Result = ()> + Save {
//!     wait(secs(3.0)).await;
//! }
//!
//! let mut lit = fuse();
//! lit.step(Tick::FIRST, ());
//! lit.step(Tick::new(secs(2.0)), ());
//! let bytes = lit.save()?;
//!
//! let mut loaded = fuse();
//! loaded.load(&bytes)?;
//! assert_eq!(loaded.step(Tick::new(secs(1.0)), ()), Done(()));
//! # Ok::<(), SaveError>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | save, and load into the same program | [`Save::save`], [`Save::load`] |
//! | load into an edited program | [`Save::load_patched`], which reports each [`Change`] |
//! | save a struct that holds programs | [`#[derive(Save)]`](derive@Save) |
//! | put a program inside your own serde data | [`Saved`], [`Blueprint`] |
//! | box a program and still save it | [`Save::boxed_saveable`] |
//! | compare the peers of a rollback game | [`Save::checksum`] |
//! | implement saving by hand | [`Save::visit`], [`Archive`], [`Shape`] |
//!
//! To rewind within one run, `clone` the program instead. That needs no feature.

pub use animas_macros::Save;

pub use crate::save::{
    Archive, Blueprint, Change, ChangeKind, Lost, Patched, Save, SaveBoxed, SaveData, SaveError,
    Saved, Shape,
};
