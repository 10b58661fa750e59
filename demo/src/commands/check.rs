//! `burr check`.

use anyhow::Result;
use burr_data::campaign::Campaign;
use burr_data::level::Kind;
use burr_show::draw::overview;

use super::{load_levels, print};
use crate::cli::Check;
use crate::disk;

pub fn check(options: &Check) -> Result<()> {
    let (levels, sources) = load_levels(Some(&options.file), Campaign::Third)?;
    disk::check_outputs(&sources, &options.png)?;
    let level = &levels[0];
    let count = |kind: Kind| level.things.iter().filter(|thing| thing.kind == kind).count();
    if count(Kind::Goal) == 0 {
        warn!("note: there is no `goal`, so the level cannot be finished");
    }
    if let Some(path) = &options.png {
        let (picture, zoom) = overview(level);
        if zoom < 1.0 {
            warn!("note: the map is large, so it is drawn at {:.1}% of its size", zoom * 100.0);
        }
        disk::write(path, &picture.encode_png()?)?;
        if path.as_os_str() == "-" {
            return Ok(());
        }
    }
    let size = level.bounds.1 - level.bounds.0;
    let rings = count(Kind::Ring);
    print(&format!(
        "ok: {:.0} by {:.0} px, {} shapes, {} tiles, {rings} rings, {} other things, hash {:016x}",
        size.x,
        size.y,
        level.shapes.len(),
        level.tiles,
        level.things.len() - rings,
        levels.hash()
    ))
}
