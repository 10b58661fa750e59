//! If `save` says Ok, `load` gives that state back.
#![cfg(feature = "serde")]

mod checksums;
mod crates;
mod hash_order;
mod model;
mod refusals;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Debug;

use animas::SaveData;
use animas::prelude::*;
use serde::{Deserialize, Serialize};

trait Value: SaveData + Send + Sync + 'static {}

impl<T: SaveData + Send + Sync + 'static> Value for T {}

/// What a load makes of `value`, or why `save` refuses it. A save that does not load is a panic.
#[track_caller]
fn reloaded<T: Value>(value: &T) -> Result<T, String> {
    let bytes = match previous(Some(value.clone())).save() {
        Ok(bytes) => bytes,
        Err(SaveError::Unsupported(why)) => return Err(why),
        Err(other) => panic!("{other}"),
    };
    let mut loaded = previous(None::<T>);
    loaded.load(&bytes).expect("what was saved loads");
    Ok(loaded.step(Tick::FIRST, None).expect("the load replaces the value"))
}

#[track_caller]
fn comes_back<T: Value + PartialEq + Debug>(value: T) {
    assert_eq!(reloaded(&value), Ok(value));
}

#[track_caller]
fn is_refused<T: Value>(value: T, cause: &str) {
    let Err(why) = reloaded(&value) else { panic!("it was saved") };
    assert!(why.contains(cause), "{why}");
}

fn checksum(value: impl Value) -> u64 {
    previous(value).checksum().unwrap()
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    struct Ailments: u8 {
        const BURNING = 1;
        const FROZEN = 2;
    }
}
