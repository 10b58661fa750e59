//! The special stage.

use animas::{Rng, Time};
use animas_platformer::{DVec2, dvec2};
use burr_data::arena::{ARENA_RADIUS, Arena, Trial};
use burr_data::frame::Look;
use burr_data::progress::ALL_GEMS;

use super::burr::{COATS, burr};
use super::canvas::{Canvas, Colour, DIM, GOLD, MIDDLE, RED, WHITE, WIDTH, ZOOM, fill_row, mix};
use super::pieces::gem;

/// A trial's name, what to do in it, and the two colours of its sky.
fn style(trial: Trial) -> (&'static str, &'static str, [Colour; 2]) {
    match trial {
        Trial::Drift | Trial::Gather => {
            ("GATHER", "Steer into each white spark", [0x1b0f45, 0x5b2a86])
        }
        Trial::Chase => ("CHASE", "The sparks run: cut them off", [0x0a2445, 0x1c6080]),
        Trial::Gale => ("GALE", "Fight the wind for each spark", [0x0e2e2c, 0x2a6a52]),
        Trial::Mill => ("MILL", "Slip between the turning thorns", [0x33122e, 0x74383a]),
    }
}

pub(super) fn special(canvas: &mut Canvas<'_>, arena: &Arena, t: f64) {
    let (name, task, [dark, light]) = style(arena.trial);
    for (y, row) in canvas.pixels().chunks_mut(WIDTH).enumerate() {
        fill_row(row, mix(dark, light, 0.5 + 0.5 * (y as f64 / 70.0 + t).sin()));
    }
    let mut sky = canvas.at(MIDDLE, 0.0, DVec2::splat(ZOOM));
    let mut rng = Rng::new(8);
    for _ in 0..36 {
        let radius = rng.between(20.0..240.0);
        let angle = rng.between(0.0..7.0);
        sky.star(
            DVec2::from_angle(angle + t * 30.0 / radius) * radius,
            (0.6, 2.4),
            4,
            0.0,
            0x70ffffff,
        );
    }
    let gusts = if arena.trial == Trial::Gale { 24 } else { 0 };
    for _ in 0..gusts {
        let tail = dvec2(rng.between(-200.0..200.0), rng.between(-116.0..116.0));
        let head = tail + arena.wind * 0.14;
        let barb = -arena.wind * 0.025;
        sky.line([tail, head], 1.0, 0x90d8fff0);
        sky.line([head + barb + barb.perp(), head, head + barb - barb.perp()], 1.0, 0x90d8fff0);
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
    canvas.text((16, 322), 1, DIM, "Get the white sparks.");
    canvas.text((16, 336), 1, DIM, "Thorns cost time.");
    gem(&mut canvas.at((590.0, 320.0), 0.0, (3.0, 3.0)), arena.gem, true);
    if arena.countdown > 0 {
        canvas.shade(0..WIDTH, 76..144);
        canvas.centred(82, 4, GOLD, &format!("{name} in {}", arena.countdown));
        canvas.centred(121, 2, WHITE, task);
    } else if arena.sparks_left == 0 || arena.time_left == Time::ZERO {
        verdict(canvas, arena);
    }
}

fn verdict(canvas: &mut Canvas<'_>, arena: &Arena) {
    let is_won = arena.sparks_left == 0;
    let news = match ALL_GEMS.saturating_sub(arena.gem + u8::from(is_won)) {
        0 => "Now jump with 50 rings: SUPER!".into(),
        1 => "One more gem to turn Super".into(),
        more => format!("{more} more gems to turn Super"),
    };
    canvas.shade(0..WIDTH, 140..218);
    canvas.centred(150, 4, GOLD, if is_won { "GEM WON!" } else { "TIME UP" });
    canvas.centred(192, 2, WHITE, &news);
}
