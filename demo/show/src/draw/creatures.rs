//! The enemies. Each is drawn facing right, around its own centre.

use animas_platformer::DVec2;
use burr_data::frame::Sprite;

use super::canvas::{Canvas, INK, WHITE};
use super::pieces::eye;

pub(super) fn beetle(canvas: &mut Canvas<'_>, t: f64) {
    for leg in [-7.0, -1.0, 5.0] {
        canvas.line([(leg, 3.0), (leg + 2.5 * (t * 12.0 + leg).sin(), 9.0)], 1.6, INK);
    }
    canvas.polygon([(11.0, 0.0), (18.0, -9.0), (15.0, 3.0)], INK);
    canvas.disc((9.0, 1.5), 5.0, INK);
    canvas.oval((-2.0, -1.0), (11.0, 7.5), 0x5a45c9);
    canvas.oval((-4.0, -4.0), (5.5, 2.2), 0x9f90f5);
    eye(canvas, (10.5, 0.5), 2.3);
}

pub(super) fn wasp(canvas: &mut Canvas<'_>, t: f64, is_aiming: bool) {
    canvas.oval((-1.0, -8.0), (6.0, 3.0 + 3.0 * (t * 50.0).sin().abs()), 0x50e8f8ff);
    let mut tail = canvas.at(DVec2::ZERO, if is_aiming { -1.2 } else { -0.2 }, DVec2::ONE);
    tail.polygon(
        [(-12.0, -2.0), (-20.0, 0.0), (-12.0, 2.0)],
        if is_aiming { 0xff4f3a } else { INK },
    );
    tail.oval((-5.0, 0.0), (9.0, 6.0), 0xffc629);
    for stripe in [-8.0, -3.0] {
        tail.block((stripe, 0.0), (1.2, 5.4), INK);
    }
    canvas.disc((7.0, -1.0), 5.5, INK);
    eye(canvas, (8.5, -2.0), 2.6);
}

pub(super) fn toad(canvas: &mut Canvas<'_>, is_hopping: bool) {
    canvas.line(
        [
            (-6.0, 3.0),
            if is_hopping { (-14.0, 13.0) } else { (-11.0, 7.0) },
            if is_hopping { (-17.0, 16.0) } else { (-3.0, 8.0) },
        ],
        3.2,
        0xa33f2a,
    );
    canvas.oval((0.0, 1.0), (12.0, 8.0), 0xdb6a3c);
    canvas.oval((4.0, 4.5), (7.0, 4.0), 0xffdcae);
    canvas.line([(3.0, 0.5), (11.5, 0.0)], 1.0, INK);
    for at in [(1.0, -7.0), (7.0, -6.5)] {
        eye(canvas, at, 3.2);
    }
}

pub(super) fn crow(canvas: &mut Canvas<'_>, boss: &Sprite, t: f64) {
    let is_flashing = !boss.active && (t * 15.0) as i64 % 2 == 0;
    let [dark, light] = if is_flashing {
        [WHITE; 2]
    } else if boss.health <= 3 {
        [0x4a1630, 0x9c3050]
    } else {
        [0x15121f, 0x4b4470]
    };
    canvas.polygon([(-14.0, -4.0), (-38.0, -8.0), (-33.0, 1.0), (-37.0, 9.0), (-14.0, 8.0)], light);
    for leg in [-4.0, 6.0] {
        canvas.line([(leg, 12.0), (leg, 20.0), (leg + 5.0, 21.0)], 2.0, 0xf5a02e);
    }
    canvas.oval(DVec2::ZERO, (23.0, 17.0), light);
    canvas.oval((0.0, -0.5), (21.5, 15.5), dark);
    canvas.polygon([(24.0, -14.0), (42.0, -6.0), (24.0, -3.0)], 0xf5a02e);
    canvas.disc((16.0, -10.0), 12.0, light);
    canvas.disc((16.0, -10.0), 10.8, dark);
    eye(canvas, (20.0, -12.0), 4.0);
    canvas.line([(14.0, -18.0), (25.0, -14.5)], 2.0, 0xff4f3a);
    let flap = (t * 9.0).sin() * 22.0;
    canvas.polygon([(6.0, -3.0), (-6.0, flap - 8.0), (-24.0, flap - 6.0), (-12.0, 2.0)], light);
    for pip in 0..boss.health {
        let x = (f64::from(pip) - f64::from(boss.health - 1) / 2.0) * 8.0;
        canvas.disc((x, -34.0), 2.8, 0xff4f3a);
    }
}

/// On guard, it holds its claws over its head.
pub(super) fn crab(canvas: &mut Canvas<'_>, t: f64, is_on_guard: bool) {
    const SHELL: [u32; 2] = [0x2f9fd8, 0x175a8c];
    for side in [-1.0, 1.0] {
        let mut half = canvas.at(DVec2::ZERO, 0.0, (side, 1.0));
        for leg in [5.0, 9.0] {
            let step = if is_on_guard { 0.0 } else { 1.5 * (t * 14.0 + leg * side).sin() };
            half.line([(leg - 2.0, 3.0), (leg + 3.0, 4.0), (leg + 4.0 + step, 9.0)], 1.6, SHELL[1]);
        }
        let (wrist, turn) = if is_on_guard { ((8.0, -11.0), -0.1) } else { ((14.0, -1.0), 0.9) };
        half.line([(8.0, 0.0), wrist], 2.4, SHELL[1]);
        let mut claw = half.at(wrist, turn, DVec2::splat(if is_on_guard { 1.25 } else { 0.8 }));
        let tips = if is_on_guard { WHITE } else { SHELL[0] };
        claw.polygon([(-5.0, -2.0), (-3.0, -13.0), (0.0, -4.0), (3.0, -13.0), (5.0, -2.0)], tips);
        claw.disc((0.0, -1.5), 5.0, if is_on_guard { 0xff4f3a } else { SHELL[0] });
    }
    canvas.oval((0.0, 1.0), (11.5, 7.0), SHELL[1]);
    canvas.oval((0.0, 0.0), (10.5, 6.0), SHELL[0]);
    canvas.line([(-2.0, 3.0), (4.0, 3.0)], 1.0, INK);
    for x in [-2.5, 3.5] {
        eye(canvas, (x, if is_on_guard { -2.0 } else { -6.0 }), 2.8);
    }
}

/// While the turn is its own, its crest is red and it points at the ground.
pub(super) fn jay(canvas: &mut Canvas<'_>, t: f64, has_turn: bool) {
    let bob = if has_turn { 0.0 } else { 1.5 * (t * 4.0).sin() };
    let mut bird = canvas.at((0.0, bob), if has_turn { 0.5 } else { 0.0 }, DVec2::ONE);
    bird.polygon([(-6.0, -2.0), (-21.0, -4.0), (-19.0, 3.0), (-6.0, 4.0)], 0x3d6fe0);
    bird.oval(DVec2::ZERO, (11.0, 7.0), 0x6fb0ff);
    bird.oval((2.0, 3.0), (7.5, 3.8), 0xf2f6ff);
    let crest = if has_turn { 0xff4f3a } else { 0x3d6fe0 };
    bird.polygon([(10.0, -8.0), (-1.0, -15.0), (3.0, -4.0)], crest);
    bird.polygon([(12.0, -6.0), (20.0, -3.0), (12.0, -1.0)], 0xffc629);
    bird.disc((8.0, -4.0), 5.6, if has_turn { 0xff4f3a } else { 0x6fb0ff });
    eye(&mut bird, (9.5, -4.5), 2.4);
    let tip = 13.0 * (t * if has_turn { 30.0 } else { 12.0 }).sin();
    bird.polygon([(4.0, -2.0), (-4.0, tip - 4.0), (-13.0, tip - 2.0), (-6.0, 1.0)], 0x2a4cb0);
}
