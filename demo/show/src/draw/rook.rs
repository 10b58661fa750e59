//! The rook, his gates and his health bar.

use animas_platformer::{DVec2, dvec2};
use burr_data::frame::{Scene, Sprite};
use burr_data::level::{Kind, Lair, Stance, Temper};

use super::canvas::{Canvas, Colour, GOLD, HEIGHT, INK, WHITE, WIDTH};
use super::pieces::eye;

const BEAK: Colour = 0xf5b83a;
const ANGER: Colour = 0xff4f3a;
const THORN: Colour = 0xff5f7e;

/// Draws him facing right, around his centre.
pub(super) fn rook(canvas: &mut Canvas<'_>, stance: Stance, is_furious: bool, t: f64) {
    let (tilt, flap) = match stance {
        Stance::Absent => return,
        Stance::Flying => (0.0, (t * 11.0).sin()),
        Stance::Cawing | Stance::Poised | Stance::Bristling => (-0.3, (t * 22.0).sin()),
        Stance::Swooping => (0.2, 0.1),
        Stance::Stalking => (0.05 * (t * 9.0).sin(), 0.3),
        Stance::Aiming => (1.2, (t * 26.0).sin()),
        Stance::Diving => (1.6, 0.0),
        Stance::Stuck => (1.15 + 0.08 * (t * 16.0).sin(), 0.4 * (t * 16.0).sin()),
        Stance::Reeling => (-0.5, -0.8),
    };
    let is_flashing = stance == Stance::Reeling && (t * 10.0) as i64 % 2 == 0;
    let [dark, light] = match (is_flashing, is_furious) {
        (true, _) => [0xb9b2e6, WHITE],
        (false, true) => [0x4a1630, 0xe0607e],
        (false, false) => [0x17142a, 0x9a90dc],
    };
    let mut body = canvas.at(DVec2::ZERO, tilt, DVec2::ONE);
    body.polygon([(-14.0, -5.0), (-38.0, -9.0), (-33.0, 0.0), (-38.0, 8.0), (-14.0, 8.0)], light);
    for (leg, pace) in [(-5.0, 1.0), (5.0, -1.0)] {
        let step = if stance == Stance::Stalking { pace * 4.0 * (t * 9.0).sin() } else { -4.0 };
        body.line([(leg, 8.0), (leg + step, 17.0), (leg + step + 6.0, 17.0)], 2.2, BEAK);
    }
    let is_calling = matches!(stance, Stance::Cawing | Stance::Poised | Stance::Bristling);
    let gape = if is_calling || stance == Stance::Reeling { 7.0 } else { 0.0 };
    body.polygon([(23.0, -15.0), (42.0, -8.0 - gape), (23.0, -7.0)], BEAK);
    body.polygon([(23.0, -9.0), (39.0, -7.0 + gape), (23.0, -3.0)], 0xc9862a);
    for (grown, colour) in [(1.5, light), (0.0, dark)] {
        body.oval((0.0, -2.0), (21.0 + grown, 13.0 + grown), colour);
        body.disc((15.0, -11.0), 10.5 + grown, colour);
    }
    eye(&mut body, (19.0, -13.0), 4.0);
    body.line([(13.0, -19.0), (24.0, -15.5)], 2.0, ANGER);
    let tip = flap * 24.0;
    body.polygon([(7.0, -5.0), (-4.0, tip - 10.0), (-26.0, tip - 7.0), (-12.0, 2.0)], light);
    if matches!(stance, Stance::Bristling | Stance::Stalking) {
        hat(&mut body);
    }
    if stance == Stance::Stuck {
        for star in [0.0, 2.1, 4.2] {
            let orbit = DVec2::from_angle(t * 5.0 + star) * dvec2(20.0, 5.0);
            canvas.star(orbit + dvec2(6.0, -8.0), (1.6, 4.0), 5, t, GOLD);
        }
    }
}

fn hat(body: &mut Canvas<'_>) {
    for x in [-18.0, -8.0, 2.0, 12.0, 22.0] {
        body.polygon([(x - 5.0, -22.0), (x * 1.2, -38.0), (x + 5.0, -22.0)], THORN);
    }
    body.oval((2.0, -22.0), (28.0, 4.5), 0x7a2748);
}

/// Draws the gates as far as they have risen, and marks the place of a dive.
pub(super) fn lair(canvas: &mut Canvas<'_>, lair: Lair, scene: &Scene, t: f64) {
    let top = -10.0 - 290.0 * scene.gates_shut;
    for side in [-1.0, 1.0] {
        let foot = lair.floor + dvec2(side * (lair.reach + Lair::GATE / 2.0), 0.0);
        let mut gate = canvas.at(foot, 0.0, DVec2::ONE);
        for (x, colour) in [(-8.0, 0x8a6a48), (0.0, 0x6e5238), (8.0, 0x8a6a48)] {
            if scene.gates_shut > 0.0 {
                let stake =
                    [(-4.0, 0.0), (-4.0, top + 8.0), (0.0, top), (4.0, top + 8.0), (4.0, 0.0)];
                gate.polygon(stake.map(|(across, y)| (x + across, y)), colour);
            }
        }
        for band in (1..6).map(|band| top + f64::from(band) * 52.0).filter(|y| *y < -4.0) {
            gate.block((0.0, band), (13.0, 2.5), 0x434860);
        }
        gate.block((0.0, 2.0), (15.0, 3.0), 0x69708a);
    }
    let dives = |boss: &&Sprite| matches!(boss.kind, Kind::Rook(Stance::Aiming | Stance::Diving));
    if let Some(boss) = scene.boss().filter(dives) {
        let spot = lair.floor.with_x(boss.at.x);
        let radii = dvec2(30.0, 5.0) * (1.0 + 0.1 * (t * 20.0).sin());
        canvas.block(
            (spot + boss.at) / 2.0,
            (22.0, (spot.y - boss.at.y) / 2.0),
            0xdc000000 | ANGER,
        );
        canvas.oval(spot, radii, 0x50000000 | INK);
        canvas.hoop(spot, radii, 2.0, ANGER);
    }
}

/// The rook's health along the bottom of the picture, and after a failure what will hurt him next.
pub(super) fn health_bar(canvas: &mut Canvas<'_>, temper: Temper, scene: &Scene) {
    const HINTS: [&str; 3] = [
        "Jump on his back as he swoops",
        "Thorns on top: run, and press DOWN to roll",
        "Dodge the acorns and his dive, then strike",
    ];
    let Some(boss) = scene.boss().filter(|boss| boss.kind != Kind::Boss) else { return };
    canvas.shade(WIDTH / 2 - 180..WIDTH / 2 + 180, HEIGHT - 42..HEIGHT - 6);
    if scene.shows_hint {
        canvas.centred(HEIGHT - 36, 1, GOLD, HINTS[temper.phase(boss.health)]);
    } else {
        canvas.centred(HEIGHT - 36, 1, WHITE, "THE OLD ROOK");
    }
    let width = 324.0 / f64::from(temper.health());
    for hit in 0..temper.health() {
        let phase_gap = f64::from(hit / temper.hits) * 6.0;
        let x = WIDTH as f64 / 2.0 - 168.0 + (f64::from(hit) + 0.5) * width + phase_gap;
        let colour = if hit < boss.health { ANGER } else { 0x3a3450 };
        canvas.block((x, HEIGHT as f64 - 17.0), (width / 2.0 - 1.0, 5.0), colour);
    }
}
