//! Rings, springs and the rest. Each is drawn facing right, around its own centre.

use animas_platformer::{DVec2, dvec2};
use burr_data::art::Stamp;
use burr_data::frame::Sprite;
use burr_data::level::{Costume, Kind, Level};
use glam::DAffine2;

use super::canvas::{Canvas, Colour, GOLD, INK, WHITE, WOOD};
use super::creatures::{beetle, crab, crow, jay, toad, wasp};
use super::level::Viewport;
use super::mechanisms::{acorn, booster, bramble, conker, crumble, gateway, tether, updraft};
use super::pieces::ring;
use super::rook::rook;

const STEEL: [Colour; 2] = [0xd5dbe6, 0x69708a];

/// Draws a sprite as its level says. Pictures from the map are paid for out of `budget`.
pub(super) fn dressed(
    canvas: &mut Canvas<'_>,
    level: &Level,
    sprite: &Sprite,
    view: Viewport,
    budget: &mut usize,
) {
    let t = view.millis as f64 / 1e3;
    let thing = sprite.thing.filter(|_| sprite.kind != Kind::Puff);
    match thing.map(|thing| (level.things[thing], &level.scenery.costumes[thing])) {
        None => usual(canvas, level, sprite, t),
        Some((home, Costume::Usual)) => {
            if let Some(pivot) = home.motion.and_then(|motion| motion.pivot()) {
                tether(canvas, home.at + pivot, sprite);
            }
            usual(canvas, level, sprite, t);
        }
        Some((_, Costume::Unseen)) => {}
        Some((home, Costume::Own(stamp, tint))) => {
            // An enemy starts out facing left, looking as it does in the map.
            let has_turned =
                (sprite.kind.is_enemy() || sprite.kind.is_boss()) && !sprite.faces_left;
            let mirror = dvec2(if has_turned { -1.0 } else { 1.0 }, 1.0);
            let moved =
                DAffine2::from_scale_angle_translation(mirror, 0.0, sprite.at - home.at * mirror);
            let stamp = Stamp { placement: moved * stamp.placement, ..stamp.clone() };
            view.draw_stamp(canvas.pixmap, &stamp, *tint, budget);
        }
    }
}

fn usual(canvas: &mut Canvas<'_>, level: &Level, sprite: &Sprite, t: f64) {
    let turn = match sprite.kind {
        Kind::Spring(up) | Kind::Spikes(up) => up.perp().to_angle(),
        Kind::Booster(_) => slope_under(level, sprite.at).unwrap_or(0.0),
        _ => 0.0,
    };
    let mirror =
        dvec2(if sprite.faces_left && sprite.kind != Kind::Crumble { -1.0 } else { 1.0 }, 1.0);
    let canvas = &mut canvas.at(sprite.at, turn, mirror);
    let half = sprite.half;
    match sprite.kind {
        Kind::Ring => ring(canvas, t),
        Kind::Goal => flag(canvas, half, t, if sprite.active { GOLD } else { STEEL[1] }),
        Kind::Checkpoint => lantern(canvas, sprite.active),
        Kind::Spring(launch) => spring(canvas, launch.abs().max_element() > 700.0),
        Kind::Spikes(_) => {
            canvas.polygon(
                [(-8.0, 8.0), (-4.0, -8.0), (0.0, 6.0), (4.0, -8.0), (8.0, 8.0)],
                STEEL[1],
            );
            canvas.polygon(
                [(-8.0, 8.0), (-4.0, -8.0), (-4.0, 8.0), (0.0, 8.0), (4.0, -8.0), (4.0, 8.0)],
                STEEL[0],
            );
        }
        Kind::Boots => boots(&mut canvas.at((0.0, 2.0 * (t * 3.0).sin() - 3.0), 0.0, DVec2::ONE)),
        Kind::Portal => {
            canvas.disc(DVec2::ZERO, 19.0 + (t * 5.0).sin(), 0x90c58bff);
            canvas.star(DVec2::ZERO, (10.0, 17.0), 7, t * 2.0, 0x8f4fe8);
            canvas.star(DVec2::ZERO, (4.0, 11.0), 5, -t * 3.0, WHITE);
        }
        Kind::Lift(..) => plank(canvas, half),
        Kind::Crusher => crusher(canvas, half, sprite.active),
        Kind::Beetle => beetle(canvas, t),
        Kind::Wasp => wasp(canvas, t, sprite.active),
        Kind::Toad => toad(canvas, sprite.active),
        Kind::Boss => crow(canvas, sprite, t),
        Kind::Rook(stance) => {
            let is_furious = level.lair.is_some_and(|lair| lair.temper.phase(sprite.health) == 2);
            rook(canvas, stance, is_furious, t);
        }
        Kind::Crab => crab(canvas, t, sprite.active),
        Kind::Jay => jay(canvas, t, sprite.active),
        Kind::Conker => conker(canvas, t),
        Kind::Booster(speed) => booster(&mut canvas.at(DVec2::ZERO, 0.0, (speed.signum(), 1.0)), t),
        Kind::Gateway => gateway(canvas, t),
        Kind::Bramble => bramble(canvas, half),
        Kind::Updraft => updraft(canvas, half, t),
        Kind::Crumble => crumble(canvas, half, sprite.active),
        Kind::Acorn => acorn(canvas, t),
        Kind::Shot => {
            canvas.star(DVec2::ZERO, (3.0, 6.0), 6, t * 12.0, 0xff4f3a);
            canvas.disc(DVec2::ZERO, 2.2, 0xfff0b0);
        }
        Kind::Puff => puff(canvas, half),
    }
}

/// The angle of the floor just below `at`.
fn slope_under(level: &Level, at: DVec2) -> Option<f64> {
    let floor = |x: f64| level.terrain.floor_below(at + dvec2(x, 0.0), 16.0);
    Some(dvec2(4.0, floor(2.0)? - floor(-2.0)?).to_angle())
}

fn puff(canvas: &mut Canvas<'_>, half: DVec2) {
    for cloud in 0..6 {
        let centre = DVec2::from_angle(f64::from(cloud) * 1.05) * half.x * 0.8;
        canvas.disc(centre, 60.0 / half.x.max(9.0), 0x30ffffff);
    }
}

/// A moving platform.
fn plank(canvas: &mut Canvas<'_>, half: DVec2) {
    canvas.block((0.0, 2.0), half, WOOD[1]);
    canvas.block(DVec2::ZERO, half, WOOD[0]);
    for end in [-1.0, 1.0] {
        canvas.disc((end * (half.x - 6.0), 0.0), 1.8, WOOD[1]);
    }
}

fn flag(canvas: &mut Canvas<'_>, half: DVec2, t: f64, colour: Colour) {
    let wave = |x: f64| (t * 6.0 - x / 5.0).sin() * x / 12.0;
    canvas.line([(0.0, half.y), (0.0, -half.y)], 3.0, WHITE);
    let top = (0..=6)
        .map(|n| f64::from(n) * 5.0)
        .map(|x| dvec2(1.0 + x, 2.0 - half.y + wave(x) + x * 0.3));
    let bottom = (0..=6)
        .rev()
        .map(|n| f64::from(n) * 5.0)
        .map(|x| dvec2(1.0 + x, 22.0 - half.y + wave(x) - x * 0.3));
    canvas.polygon(top.chain(bottom), colour);
    canvas.disc((0.0, -half.y), 3.5, colour);
}

fn lantern(canvas: &mut Canvas<'_>, is_lit: bool) {
    canvas.line([(0.0, 22.0), (0.0, -12.0)], 2.5, 0x6e4626);
    if is_lit {
        canvas.disc((0.0, -16.0), 12.0, 0x98ffe98a);
    }
    canvas.oval((0.0, -16.0), (5.5, 6.5), if is_lit { 0xffef9a } else { 0x7c86b0 });
    canvas.polygon([(-7.0, -20.0), (0.0, -26.0), (7.0, -20.0)], INK);
}

/// A toadstool.
fn spring(canvas: &mut Canvas<'_>, is_strong: bool) {
    canvas.block((0.0, 4.0), (4.0, 7.0), 0xf6ecd2);
    canvas.oval((0.0, -2.0), (13.0, 7.0), if is_strong { 0xe8433c } else { 0xf5b02e });
    for spot in [(-6.0, -3.0), (1.0, -5.5), (7.0, -1.5)] {
        canvas.disc(spot, 2.0, WHITE);
    }
}

fn boots(canvas: &mut Canvas<'_>) {
    canvas.disc(DVec2::ZERO, 13.0, 0x90ffffff);
    canvas.polygon([(-4.0, -2.0), (-13.0, -8.0), (-10.0, 1.0)], WHITE);
    canvas.polygon(
        [(-5.0, -8.0), (2.0, -8.0), (2.0, 0.0), (9.0, 3.0), (9.0, 6.0), (-5.0, 6.0)],
        0x35c9ff,
    );
    canvas.block((2.0, 7.0), (7.0, 1.2), INK);
}

fn crusher(canvas: &mut Canvas<'_>, half: DVec2, is_falling: bool) {
    canvas.block((0.0, -half.y - 300.0), (2.5, 300.0), STEEL[1]);
    canvas.block(DVec2::ZERO, half, 0x434860);
    canvas.block((0.0, -2.0), half - dvec2(2.0, 4.0), 0x8a90a8);
    canvas.block((0.0, half.y - 2.5), (half.x, 2.5), if is_falling { 0xff4f3a } else { GOLD });
    for side in [-1.0, 1.0] {
        canvas.polygon(
            [(side * 4.0, -2.0), (side * 15.0, -8.0), (side * 14.0, 1.0)],
            if is_falling { 0xff4f3a } else { INK },
        );
    }
}
