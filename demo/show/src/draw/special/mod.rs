//! The special stage.

mod whirl;

use std::f64::consts::TAU;

use animas::{Rng, Time};
use animas_platformer::{DVec2, dvec2};
use burr_data::arena::{ARENA_RADIUS, Arena, Trial};
use burr_data::frame::Look;
use burr_data::progress::ALL_GEMS;

use super::burr::{COATS, burr};
use super::canvas::{Canvas, Colour, DIM, GOLD, MIDDLE, RED, WHITE, WIDTH, ZOOM, mix};
use super::counters::gems;
use super::pieces::gem;
use whirl::whirl;

/// What figures and legends stand on.
const PLATE: Colour = 0x181034;

/// A trial's name, what to do in it, and the two colours of its sky.
fn style(trial: Trial) -> (&'static str, &'static str, [Colour; 2]) {
    match trial {
        Trial::Drift | Trial::Gather => {
            ("GATHER", "Steer into each white spark", [0x1b0f45, 0x8a3fd0])
        }
        Trial::Chase => ("CHASE", "The sparks run: cut them off", [0x0a2445, 0x1f8fc0]),
        Trial::Gale => ("GALE", "Fight the wind for each spark", [0x0e2e2c, 0x2a9a72]),
        Trial::Mill => ("MILL", "Slip between the turning thorns", [0x33122e, 0xc0583f]),
    }
}

pub(super) fn special(canvas: &mut Canvas<'_>, arena: &Arena, t: f64) {
    let (name, task, colours) = style(arena.trial);
    whirl(canvas, colours, t);
    let mut dish = canvas.at(MIDDLE, 0.0, DVec2::splat(ZOOM));
    stardust(&mut dish, t);
    if arena.trial == Trial::Gale {
        gusts(&mut dish, arena.wind, t);
    }
    rim(&mut dish, arena, t);
    for place in &arena.thorns {
        thorn(&mut dish.at(*place, t * 3.0, DVec2::ONE));
    }
    if arena.sparks_left > 0 {
        spark(&mut dish.at(arena.spark, 0.0, DVec2::ONE), t);
    }
    let (look, glow) = if arena.is_stung { (Look::Hurt, RED) } else { (Look::Spin, 0xc8ff9a) };
    dish.disc(arena.burr, 15.0, 0xc800_0000 | glow);
    burr(&mut dish.at(arena.burr, 0.0, (0.7, 0.7)), look, t, COATS[0]);

    let seconds = arena.time_left.as_secs_f64().ceil();
    let urgency = if arena.is_stung || seconds <= 5.0 { RED } else { WHITE };
    dial(canvas, 76, "SPARKS", WHITE, &arena.sparks_left.to_string());
    dial(canvas, WIDTH - 76, "SECONDS", urgency, &format!("{seconds:.0}"));
    prize(&mut canvas.at((564.0, 284.0), 0.0, DVec2::splat(2.4)), arena.gem, t);
    legend(canvas, t);
    if arena.countdown > 0 {
        canvas.shade(0..WIDTH, 98..162);
        canvas.centred(104, 4, GOLD, &format!("{name} in {}", arena.countdown));
        canvas.centred(141, 2, WHITE, task);
    } else if arena.sparks_left == 0 || arena.time_left == Time::ZERO {
        verdict(canvas, arena, t);
    }
}

/// Stars that fly out of the middle.
fn stardust(canvas: &mut Canvas<'_>, t: f64) {
    let mut rng = Rng::new(8);
    for _ in 0..28 {
        let age = (rng.float() + t * 0.12).fract();
        let at = DVec2::from_angle(rng.between(0.0..TAU) + age) * (20.0 + 230.0 * age * age);
        canvas.star(at, (0.7 * age, 3.4 * age), 4, 0.0, 0x70ffffff);
    }
}

fn gusts(canvas: &mut Canvas<'_>, wind: DVec2, t: f64) {
    let mut rng = Rng::new(7);
    for _ in 0..16 {
        let sway = wind * 0.1 * (1.0 + 0.2 * (t * 3.0).sin());
        let tail = dvec2(rng.between(-90.0..90.0), rng.between(-80.0..80.0)) + sway;
        let head = tail + wind * 0.14;
        let barb = -wind * 0.025;
        canvas.line([tail, head], 1.0, 0x90d8fff0);
        canvas.line([head + barb + barb.perp(), head, head + barb - barb.perp()], 1.0, 0x90d8fff0);
    }
}

/// A lamp for each second. They go out one by one, and a light runs round those that are left.
fn rim(canvas: &mut Canvas<'_>, arena: &Arena, t: f64) {
    const LAMPS: u32 = 25;
    for lamp in 0..LAMPS {
        let share = f64::from(lamp) / f64::from(LAMPS);
        let at = DVec2::from_angle((share - 0.25) * TAU) * (ARENA_RADIUS + 6.0);
        if f64::from(lamp) < arena.time_left.as_secs_f64() {
            let colour = if arena.is_stung { RED } else { GOLD };
            canvas.disc(at, 5.5, 0xa000_0000 | colour);
            canvas.disc(at, 3.0, mix(colour, WHITE, 1.0 - 5.0 * (t * 0.6 - share).rem_euclid(1.0)));
        } else {
            canvas.disc(at, 2.4, 0x4a4070);
        }
    }
}

fn thorn(canvas: &mut Canvas<'_>) {
    canvas.star(DVec2::ZERO, (6.5, 13.0), 7, 0.0, 0x3a0820);
    canvas.star(DVec2::ZERO, (5.0, 11.0), 7, 0.0, 0xff5f7e);
    canvas.disc(DVec2::ZERO, 4.2, 0x8a1840);
    canvas.disc((-1.2, -1.2), 1.5, 0xffc0cc);
}

fn spark(canvas: &mut Canvas<'_>, t: f64) {
    let ripple = (t * 1.4).fract();
    let clear = (110.0 + 145.0 * ripple) as u32;
    canvas.hoop(DVec2::ZERO, DVec2::splat(10.0 + 12.0 * ripple), 1.2, clear << 24 | WHITE);
    canvas.disc(DVec2::ZERO, 10.0 + (t * 8.0).sin(), 0xa0fff3a0);
    canvas.star(DVec2::ZERO, (2.0, 8.0), 4, t * 2.0 + TAU / 8.0, GOLD);
    canvas.star(DVec2::ZERO, (3.0, 12.0), 4, t * 2.0, WHITE);
}

/// A figure and its name on a round plate, whose middle is `x` pixels across.
fn dial(canvas: &mut Canvas<'_>, x: usize, name: &str, colour: Colour, figure: &str) {
    canvas.disc((x as f64, 52.0), 44.0, 0x9fe8ff);
    canvas.disc((x as f64, 52.0), 41.5, PLATE);
    canvas.text((x - figure.len() * 16, 30), 4, colour, figure);
    canvas.text((x - name.len() * 4, 66), 1, DIM, name);
}

/// The gem that is at stake, in its rays.
fn prize(canvas: &mut Canvas<'_>, number: u8, t: f64) {
    canvas.star(DVec2::ZERO, (9.0, 19.0), 8, t * 0.5, 0xb0ffffff);
    canvas.disc(DVec2::ZERO, 11.0, PLATE);
    gem(&mut canvas.at((0.0, 0.5 * (t * 3.0).sin()), 0.0, DVec2::ONE), number, true);
}

fn legend(canvas: &mut Canvas<'_>, t: f64) {
    canvas.line([(52.0, 284.0), (104.0, 284.0)], 68.0, PLATE);
    spark(&mut canvas.at((46.0, 270.0), 0.0, DVec2::splat(0.7)), t);
    thorn(&mut canvas.at((46.0, 298.0), t, DVec2::splat(0.8)));
    canvas.text((66, 267), 1, WHITE, "gather");
    canvas.text((66, 295), 1, WHITE, "-2 s");
}

fn verdict(canvas: &mut Canvas<'_>, arena: &Arena, t: f64) {
    let is_won = arena.sparks_left == 0;
    let news = match ALL_GEMS.saturating_sub(arena.gem + u8::from(is_won)) {
        0 => "Now jump with 50 rings: SUPER!".into(),
        1 => "One more gem to turn Super".into(),
        more => format!("{more} more gems to turn Super"),
    };
    if is_won {
        prize(&mut canvas.at((MIDDLE.x, 98.0), 0.0, DVec2::splat(4.0)), arena.gem, t * 3.0);
    }
    canvas.shade(0..WIDTH, 150..252);
    canvas.centred(160, 4, GOLD, if is_won { "GEM WON!" } else { "TIME UP" });
    canvas.centred(200, 2, WHITE, &news);
    gems(canvas, (MIDDLE.x, 234.0), 1.3, arena.gem + u8::from(is_won));
}
