//! `burr check`.

use std::path::Path;

use anyhow::Result;

use super::{load_levels, print};
use crate::level::Kind;

pub fn check(path: &Path) -> Result<()> {
    let (levels, _) = load_levels(Some(path))?;
    let level = &levels[0];
    let count = |kind: Kind| level.things.iter().filter(|thing| thing.kind == kind).count();
    if count(Kind::Goal) == 0 {
        warn!("note: there is no `goal`, so the level cannot be finished");
    }
    let size = level.bounds.1 - level.bounds.0;
    let rings = count(Kind::Ring);
    print(&format!(
        "ok: {:.0} by {:.0} px, {} shapes, {} tiles, {rings} rings, {} other things, hash {:016x}",
        size.x,
        size.y,
        level.shapes.len(),
        level.tiles.len(),
        level.things.len() - rings,
        levels.hash()
    ))
}
