//! The game's own levels, whose files are compiled in.

use std::path::Path;
use std::sync::Arc;

use anyhow::Context;

use super::{Level, Levels};

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_bytes!(concat!("../../levels/", $name)))),*]
    };
}

const FILES: &[(&str, &[u8])] = files![
    "meadow.tmx",
    "canyon.tmx",
    "night.tmx",
    "downs.tmx",
    "aqueduct.tmx",
    "sandstone.tsx",
    "sandstone.png",
    "rookery.tmx",
];

impl Levels {
    /// The three of the first campaign.
    pub fn built_in() -> Self {
        Self::of_files(["meadow.tmx", "canyon.tmx", "night.tmx"])
    }

    /// The three of the second campaign.
    pub fn second_campaign() -> Self {
        Self::of_files(["downs.tmx", "aqueduct.tmx", "rookery.tmx"])
    }

    fn of_files(maps: [&str; 3]) -> Self {
        let read = |path: &Path| {
            let file = FILES.iter().find(|(name, _)| path.ends_with(name));
            file.map(|(_, bytes)| bytes.to_vec()).context("it is not built in")
        };
        let load = |map: &str| {
            Level::from_files(Path::new(map), &read).expect("the tests load every built-in level")
        };
        Self(maps.map(|map| Arc::new(load(map))).into())
    }
}
