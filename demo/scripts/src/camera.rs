//! Where each player looks.

use std::sync::Arc;

use animas::prelude::*;
use animas_platformer::{Body, DVec2, dvec2};
use burr_data::frame::Hero;
use burr_data::level::{Camera, Lair, Level};

/// Follows the hero, and settles on the lair as its gates shut. Reads how far they have, from 0 to 1.
#[signal]
pub(crate) fn camera(level: Arc<Level>) -> impl SignalFn<In = (Hero, f64), Out = DVec2> + Save {
    let following = following(level.clone());
    |(hero, shut)| {
        let free = following.on(hero);
        match level.lair {
            Some(lair) if shut > 0.0 => free.lerp(framed(lair, level.camera, hero.feet), shut),
            _ => free,
        }
    }
}

/// Shows all of the lair, or as much of it around `feet` as there is room for.
fn framed(lair: Lair, camera: Camera, feet: DVec2) -> DVec2 {
    let play = (lair.reach + Lair::GATE - camera.half_view().x).max(0.0);
    lair.floor + dvec2((feet.x - lair.floor.x).clamp(-play, play), 52.0 - camera.half_view().y)
}

/// Leads the hero by its speed, keeps to the level where it can, and never loses sight of it.
#[signal]
fn following(level: Arc<Level>) -> impl SignalFn<In = Hero, Out = DVec2> + Save {
    let (low, high) = level.bounds;
    let start = level.start;
    let camera = level.camera;
    let first_height = start.y - (Body::HALF_SIZE.y + camera.rise());
    |hero| {
        let centre = hero.pose.body.centre();
        let half_view = camera.half_view();
        let speed = if hero.is_dying() { 0.0 } else { hero.velocity.x };
        let lead = smooth(0.0, millis(350)).on(camera.lead(speed));
        // A jump leaves the ground in view for as long as it can, and a fall shows what is coming.
        let footing = track_and_hold(start.y).on(hero.pose.body.is_grounded().then_some(centre.y));
        let below = if centre.y >= footing { (hero.velocity.y * 0.2).max(0.0) } else { 0.0 };
        let target = footing.clamp(centre.y, centre.y + 72.0) + below;
        let height = smooth(first_height, millis(110)).on(target - camera.rise());
        let in_level = dvec2(centre.x + lead, height).max(low + half_view).min(high - half_view);
        // Only a fall into a pit may leave the view.
        let slack = half_view - dvec2(20.0, 44.0);
        in_level
            .clamp(centre - slack, centre + slack)
            .min(dvec2(f64::MAX, in_level.y.max(high.y - half_view.y)))
    }
}
