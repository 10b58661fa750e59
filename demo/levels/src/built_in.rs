//! The game's own levels, whose files are compiled in.

use std::path::Path;

use anyhow::{Context, Result};
use burr_data::campaign::Campaign;
use burr_data::level::Levels;

use crate::load::load_level;

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_bytes!(concat!("../", $name)))),*]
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
    "vale.tmx",
    "gulch.tmx",
    "wood.tmx",
];

/// The levels of `campaign`.
pub fn built_in(campaign: Campaign) -> Levels {
    let maps = match campaign {
        Campaign::First => ["meadow.tmx", "canyon.tmx", "night.tmx"],
        Campaign::Second => ["downs.tmx", "aqueduct.tmx", "rookery.tmx"],
        Campaign::Third => ["vale.tmx", "gulch.tmx", "wood.tmx"],
    };
    let load = |map: &str| load_level(Path::new(map), &read);
    Levels::new(maps.map(|map| load(map).expect("the tests load every built-in level")))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let file = FILES.iter().find(|(name, _)| path.ends_with(name));
    file.map(|(_, bytes)| bytes.to_vec()).context("it is not built in")
}
