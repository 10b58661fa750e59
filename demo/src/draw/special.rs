//! The special stage.

use animas::{Rng, Time};
use animas_platformer::DVec2;

use super::ZOOM;
use super::burr::{COATS, burr};
use super::canvas::{Canvas, DIM, GOLD, MIDDLE, RED, WHITE, WIDTH, mix, rgba};
use super::sprites::gem;
use crate::game::{ARENA_RADIUS, Arena, Look};

pub(super) fn special(canvas: &mut Canvas<'_>, arena: &Arena, t: f64) {
    for (y, row) in canvas.pixels().chunks_mut(WIDTH).enumerate() {
        row.fill(rgba(mix(0x1b0f45, 0x5b2a86, 0.5 + 0.5 * (y as f64 / 70.0 + t).sin())));
    }
    let (mut sky, mut rng) = (canvas.at(MIDDLE, 0.0, DVec2::splat(ZOOM)), Rng::new(8));
    for _ in 0..36 {
        let (radius, angle) = (rng.between(20.0..240.0), rng.between(0.0..7.0));
        sky.star(
            DVec2::from_angle(angle + t * 30.0 / radius) * radius,
            (0.6, 2.4),
            4,
            0.0,
            0x70ffffff,
        );
    }
    sky.hoop(DVec2::ZERO, DVec2::splat(ARENA_RADIUS + 2.0), 3.0, 0x9fe8ff);
    for thorn in &arena.thorns {
        sky.star(*thorn, (5.0, 11.0), 7, t * 3.0, 0xff5f7e);
        sky.disc(*thorn, 3.5, 0x5a1030);
    }
    if arena.sparks_left > 0 {
        sky.disc(arena.spark, 11.0 + (t * 8.0).sin(), 0xa0fff3a0);
        sky.star(arena.spark, (3.0, 10.0), 4, t * 2.0, WHITE);
    }
    burr(
        &mut sky.at(arena.burr, 0.0, (0.7, 0.7)),
        if arena.is_stung { Look::Hurt } else { Look::Spin },
        t,
        COATS[0],
    );
    canvas.text((16, 16), 1, DIM, "SPARKS LEFT");
    canvas.text((16, 30), 3, WHITE, &arena.sparks_left.to_string());
    canvas.text((560, 16), 1, DIM, "SECONDS");
    canvas.text(
        (560, 30),
        3,
        if arena.is_stung { RED } else { WHITE },
        &format!("{:.0}", arena.time_left.as_secs_f64().ceil()),
    );
    canvas.text((16, 322), 1, DIM, "Drift any way.");
    canvas.text((16, 336), 1, DIM, "Thorns cost time.");
    gem(&mut canvas.at((590.0, 320.0), 0.0, (3.0, 3.0)), arena.gem, true);
    if arena.sparks_left == 0 || arena.time_left == Time::ZERO {
        canvas.shade(0..WIDTH, 152..204);
        canvas.centred(162, 4, GOLD, if arena.sparks_left == 0 { "GEM WON!" } else { "TIME UP" });
    }
}
