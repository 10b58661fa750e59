//! Where a run is dull.

use animas_platformer::dvec2;
use burr_data::frame::{Frame, Scene, Screen};
use burr_data::level::{Kind, Level};

use super::sight::Sight;

/// The longest that a player should have nothing to act on, in frames.
const LONGEST: usize = 3 * 60;
/// How near a thing must be to call for an answer, in px.
const NEAR: f64 = 100.0;

/// Where each stretch of play begins that gives Burr nothing to act on for over three seconds.
pub fn lulls(level: &Level, frames: &[Frame]) -> Vec<f64> {
    let played = frames.iter().filter(|frame| frame.view.screen == Screen::Play);
    let scenes = played.flat_map(|frame| &frame.view.scene);
    let moments =
        Vec::from_iter(scenes.map(|scene| (is_busy(level, scene), scene.heroes[0].feet.x)));
    let stretches = moments.chunk_by(|a, b| a.0 == b.0);
    let lulls = stretches.filter(|stretch| !stretch[0].0 && stretch.len() > LONGEST);
    lulls.map(|lull| lull[0].1).collect()
}

/// Rings, flags and scenery do not count.
fn is_busy(level: &Level, scene: &Scene) -> bool {
    let sight = Sight::of(level, scene);
    let hero = sight.hero;
    let has_thing = sight.sprites.iter().any(|sprite| {
        let gap = (sprite.at - hero.feet).abs() - sprite.half;
        let is_idle =
            matches!(sprite.kind, Kind::Ring | Kind::Checkpoint | Kind::Goal | Kind::Puff);
        !is_idle && gap.max_element() < NEAR
    });
    let has_loop = sight.loops.iter().any(|(centre, radius)| centre.distance(hero.feet) < *radius);
    let has_wall = sight.is_rock(hero.feet + dvec2(16.0, -20.0));
    let is_out_of_play = hero.is_dying() || hero.has_finished;
    has_thing || has_loop || has_wall || is_out_of_play || scene.boss().is_some()
}
