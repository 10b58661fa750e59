//! Props that suit the meadow.

use std::f64::consts::FRAC_PI_2;

use animas_platformer::{DVec2, dvec2};

use crate::draw::canvas::{Canvas, WOOD};

pub fn windmill(canvas: &mut Canvas<'_>, t: f64) {
    canvas.polygon([(-40.0, 8.0), (-24.0, -104.0), (24.0, -104.0), (40.0, 8.0)], 0xf6ecd8);
    canvas.polygon([(18.0, 8.0), (11.0, -104.0), (24.0, -104.0), (40.0, 8.0)], 0xd9c9b0);
    canvas.polygon(
        [(-31.0, -102.0), (-17.0, -126.0), (0.0, -134.0), (17.0, -126.0), (31.0, -102.0)],
        0xc8503c,
    );
    canvas.block((-6.0, -10.0), (9.0, 12.0), WOOD[1]);
    canvas.disc((-6.0, -22.0), 9.0, WOOD[1]);
    canvas.disc((0.0, -62.0), 7.0, WOOD[1]);
    canvas.disc((0.0, -62.0), 5.0, 0x9fd4f5);
    for sail in 0..4 {
        let mut sail = canvas.at((0.0, -108.0), t * 0.7 + f64::from(sail) * FRAC_PI_2, DVec2::ONE);
        sail.block((46.0, 9.0), (31.0, 9.0), 0xfffaf0);
        for rib in [16.0, 31.0, 46.0, 61.0, 76.0] {
            sail.block((rib, 9.0), (0.7, 9.0), WOOD[0]);
        }
        sail.block((39.0, 0.0), (39.0, 1.6), WOOD[1]);
    }
    canvas.disc((0.0, -108.0), 5.0, WOOD[1]);
}

pub fn tree(canvas: &mut Canvas<'_>, sway: f64) {
    canvas.polygon([(-7.0, 8.0), (-3.0, -50.0), (3.0, -50.0), (7.0, 8.0)], 0x7a5236);
    let mut crown = canvas.at((sway * 1.5, -62.0), 0.0, DVec2::ONE);
    for (centre, radius, colour) in [
        ((-18.0, 8.0), 18.0, 0x3a9a52),
        ((18.0, 6.0), 19.0, 0x3a9a52),
        ((0.0, -8.0), 24.0, 0x48ae5a),
        ((-8.0, -14.0), 13.0, 0x66c46a),
    ] {
        crown.disc(centre, radius, colour);
    }
    for blossom in [(-20.0, 6.0), (8.0, -16.0), (20.0, 8.0), (0.0, 4.0)] {
        crown.disc(blossom, 2.2, 0xffe3ee);
    }
}

pub fn sunflowers(canvas: &mut Canvas<'_>, sway: f64) {
    for (x, height) in [(-14.0, 30.0), (0.0, 42.0), (15.0, 34.0)] {
        let head = dvec2(x + sway * height / 16.0, -height);
        canvas.line([dvec2(x, 6.0), head], 1.8, 0x2f8a3a);
        canvas.oval((x + 4.0, -height / 2.5), (4.5, 2.0), 0x3fa548);
        canvas.star(head, (4.5, 8.0), 9, 0.0, 0xffa93a);
        canvas.disc(head, 3.6, WOOD[1]);
    }
}

pub fn cottage(canvas: &mut Canvas<'_>, t: f64) {
    for puff in 0..4 {
        let age = (t * 0.25 + f64::from(puff) / 4.0).fract();
        let clear = (120.0 + 135.0 * age) as u32;
        canvas.disc(
            (25.0 + 22.0 * age * age, -92.0 - 46.0 * age),
            4.0 + 7.0 * age,
            clear << 24 | 0xffffff,
        );
    }
    canvas.block((25.0, -74.0), (6.0, 14.0), 0xa8604a);
    canvas.block((0.0, -19.0), (44.0, 27.0), 0xf6ecd8);
    for beam in [-42.0, -6.0, 42.0] {
        canvas.block((beam, -19.0), (2.0, 27.0), WOOD[1]);
    }
    canvas.polygon([(-54.0, -42.0), (-34.0, -78.0), (34.0, -78.0), (54.0, -42.0)], 0xd9a850);
    canvas.block((0.0, -43.0), (54.0, 2.5), 0xb0823a);
    canvas.block((-24.0, -11.0), (8.0, 17.0), 0x3f7fb8);
    canvas.block((18.0, -22.0), (11.0, 9.0), WOOD[1]);
    for pane in [13.0, 23.0] {
        canvas.block((pane, -22.0), (4.0, 7.0), 0xbfe6ff);
    }
}

pub fn fence(canvas: &mut Canvas<'_>) {
    for rail in [-8.0, -17.0] {
        canvas.block((0.0, rail), (44.0, 1.4), 0xd9c9b0);
    }
    for post in [-36.0, -18.0, 0.0, 18.0, 36.0] {
        let outline = [(-2.5, 8.0), (-2.5, -21.0), (0.0, -25.0), (2.5, -21.0), (2.5, 8.0)];
        canvas.polygon(outline.map(|(x, y)| (post + x, y)), 0xf6ecd8);
    }
}

pub fn kite(canvas: &mut Canvas<'_>, t: f64) {
    let at = dvec2(60.0 + 14.0 * (t * 0.7).sin(), -150.0 + 9.0 * (t * 1.1).sin());
    canvas.line([dvec2(0.0, -8.0), at * dvec2(0.62, 0.48), at], 0.7, 0x40ffffff);
    canvas.block((0.0, -2.0), (1.5, 8.0), WOOD[1]);
    let mut kite = canvas.at(at, 0.5 + 0.15 * (t * 1.7).sin(), DVec2::ONE);
    let tail = (0..8).map(f64::from).map(|n| ((t * 5.0 - n).sin() * n * 0.9, 18.0 + n * 6.0));
    kite.line(tail, 1.4, 0xffe45c);
    kite.polygon([(0.0, -14.0), (11.0, -3.0), (0.0, 18.0), (-11.0, -3.0)], 0xff7aa8);
    kite.polygon([(0.0, -14.0), (11.0, -3.0), (-11.0, -3.0), (0.0, 18.0)], 0xfff1f6);
}

/// A giant, in colours that no spring has.
pub fn toadstool(canvas: &mut Canvas<'_>, sway: f64) {
    canvas.polygon([(-13.0, 8.0), (sway - 7.0, -78.0), (sway + 7.0, -78.0), (13.0, 8.0)], 0xe6e0dc);
    let mut cap = canvas.at((sway, -78.0), sway * 0.02, DVec2::ONE);
    cap.oval(DVec2::ZERO, (46.0, 8.0), 0xb8a8c8);
    let dome =
        (0..=14).map(|n| DVec2::from_angle(f64::from(n) * -FRAC_PI_2 / 7.0) * dvec2(50.0, 36.0));
    cap.polygon(dome, 0xa58ad8);
    for (spot, radius) in [((-28.0, -12.0), 6.0), ((-2.0, -24.0), 7.5), ((26.0, -12.0), 5.5)] {
        cap.oval(spot, (radius, radius * 0.7), 0xe4dafa);
    }
}
