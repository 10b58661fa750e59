//! Whether a level, once it is put together, can be played.

use animas_platformer::{Body, DVec2, dvec2};
use anyhow::{Result, bail, ensure};
use burr_data::level::{Kind, Lair, MAX_SIZE, Shape, Temper, has_room};

use crate::builder::{Builder, StartObject};

/// The most things in any stretch of the level that is 1,000 px wide.
const MAX_CROWDING: usize = 2_000;
/// The most that the actors in such a stretch, times the edges in the busiest column, may come to. Each of
/// them looks for its floor among those.
const MAX_ACTOR_EFFORT: usize = 20_000_000;
/// About how many edges may be looked at, to see that the checkpoints have room.
const CHECKING_EFFORT: usize = 2_000_000;

/// Refuses what cannot be played, and warns of what is doubtful. `bottom` is where the pit begins.
pub(crate) fn check(level: &mut Builder, start: &StartObject, bottom: f64) -> Result<()> {
    let mut crowds = level.things.windows(MAX_CROWDING + 1);
    if let Some(crowd) =
        crowds.find(|run| run[MAX_CROWDING].thing.at.x - run[0].thing.at.x < 1000.0)
    {
        bail!(
            "there are more than {MAX_CROWDING} things in the 1000 px after x = {}",
            crowd[0].thing.at.x
        );
    }
    let most_stacked = level.solids.most_stacked()?.max(100);
    check_actors(level, MAX_ACTOR_EFFORT / most_stacked)?;
    let most_checked = CHECKING_EFFORT / most_stacked;
    let StartObject { feet, line, .. } = *start;
    ensure!(
        feet.y <= bottom,
        "line {line}: `start` is at y = {}, below the bottom of the map at {bottom}",
        feet.y
    );
    check_room(level, "start", feet, line)?;
    let checkpoints = level.things.iter().filter(|placed| placed.thing.kind == Kind::Checkpoint);
    for (number, placed) in checkpoints.enumerate() {
        if number == most_checked {
            level.warnings.add(
                placed.line,
                "`checkpoint`: the ground is too intricate to check those from here on",
            );
            break;
        }
        check_room(level, "checkpoint", placed.thing.foot(), placed.line)?;
        if level.solids.terrain.floor_below(placed.thing.at, MAX_SIZE).is_none() {
            level.warnings.add(placed.line, "`checkpoint`: it has no ground below it");
        }
    }
    let gateways = level.things.iter().filter(|placed| placed.thing.kind == Kind::Gateway);
    for placed in gateways.take(most_checked) {
        if level.solids.terrain.floor_below(placed.thing.at, MAX_SIZE).is_none() {
            level.warnings.add(placed.line, "`gateway`: it has no ground below it to set Burr on");
        }
    }
    let lowest_top = level.solids.lowest_top;
    if lowest_top > bottom {
        level.warnings.add(
            None,
            format!(
                "there is ground at y = {lowest_top}, in the pit below the map's bottom at {bottom}"
            ),
        );
    }
    Ok(())
}

/// The lair of the level's one rook, if it has one.
pub(crate) fn lair(level: &mut Builder) -> Result<Option<Lair>> {
    let mut rooks = level.things.iter().filter(|placed| matches!(placed.thing.kind, Kind::Rook(_)));
    let Some(rook) = rooks.next() else { return Ok(None) };
    if let Some(other) = rooks.next() {
        bail!(
            "line {}: `rook`: there is another on line {}; a level has one",
            other.line,
            rook.line
        );
    }
    let lair = Lair::of(&rook.thing, level.temper.unwrap_or(Temper::USUAL));
    let has_floor = |across: f64| {
        let above = lair.floor + dvec2(across * lair.reach, -4.0);
        level.solids.terrain.floor_below(above, 8.0).is_some()
    };
    if ![-0.99, -0.5, 0.0, 0.5, 0.99].into_iter().all(has_floor) {
        level.warnings.add(rook.line, "`rook`: its base does not rest on level ground");
    }
    Ok(Some(lair))
}

fn check_actors(level: &Builder, most: usize) -> Result<()> {
    let actors = Vec::from_iter(level.things.iter().filter(|placed| placed.thing.kind.is_actor()));
    match actors.windows(most + 1).find(|run| run[most].thing.at.x - run[0].thing.at.x < 1000.0) {
        Some(crowd) => bail!(
            "line {}: ground this intricate allows {most} enemies and crushers in 1000 px, and there are more from here",
            crowd[0].line
        ),
        None => Ok(()),
    }
}

/// Fails unless a life can start with the feet at `feet`. A backdrop of tiles is the usual cause.
fn check_room(level: &Builder, name: &str, feet: DVec2, line: usize) -> Result<()> {
    if has_room(&level.solids.terrain, feet) {
        return Ok(());
    }
    let centre = feet - Body::HALF_SIZE.with_x(0.0);
    let covers = |shape: &Shape| {
        let (low, high) = shape.bounds();
        matches!(shape, Shape::Ground(_))
            && (centre.clamp(low, high) - centre).abs().cmplt(Body::HALF_SIZE).all()
    };
    let mut layers = level.solid_tile_layers.iter();
    let culprit = layers.find(|(_, added)| level.solids.between(*added).any(covers));
    let advice = culprit.map(|(layer, _)| {
        format!("; if {layer} is a backdrop, give it the property `solid`, set to false")
    });
    bail!(
        "line {line}: `{name}` at {feet} is inside the ground, or has no room for Burr{}",
        advice.unwrap_or_default()
    )
}
