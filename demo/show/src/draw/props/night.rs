//! Props that suit the wood at night.

use std::f64::consts::TAU;

use animas_platformer::{DVec2, dvec2};

use crate::draw::canvas::{Canvas, Colour, INK};

/// The rook's tree, with his nest in it.
pub fn oak(canvas: &mut Canvas<'_>, sway: f64) {
    const BARK: Colour = 0x352c52;
    for side in [-1.0, 1.0] {
        let mut half = canvas.at(DVec2::ZERO, 0.0, (side, 1.0));
        half.polygon(
            [
                (-1.0, 8.0),
                (74.0, 8.0),
                (44.0, -14.0),
                (32.0, -60.0),
                (34.0, -110.0),
                (84.0, -146.0),
                (170.0, -166.0),
                (168.0, -174.0),
                (76.0, -166.0),
                (30.0, -146.0),
                (44.0, -220.0),
                (-1.0, -220.0),
            ],
            BARK,
        );
        half.line([(16.0, -4.0), (12.0, -50.0)], 1.5, 0x282040);
        for (x, y, radius) in [(50.0, -222.0, 44.0), (116.0, -204.0, 34.0), (172.0, -186.0, 24.0)] {
            half.oval((x + sway, y), (radius * 1.3, radius * 0.8), 0x1d4a55);
        }
        half.line([(112.0, -154.0), (112.0 + sway, -132.0)], 1.0, INK);
        half.disc((112.0 + sway, -126.0), 13.0, 0xc8ffd98a);
        half.oval((112.0 + sway, -126.0), (4.5, 6.0), 0xffe3a0);
    }
    canvas.oval((0.0, -92.0), (17.0, 23.0), 0x4a3f6c);
    canvas.oval((0.0, -91.0), (14.0, 20.0), 0x120e22);
    for twig in 0..7 {
        let way = DVec2::from_angle(f64::from(twig) * TAU / 40.0 - 0.47) * 19.0;
        canvas.line([dvec2(0.0, -74.0) - way, dvec2(0.0, -74.0) + way], 1.6, 0x8a6a48);
    }
}

pub fn pine(canvas: &mut Canvas<'_>, sway: f64) {
    canvas.block((0.0, -8.0), (4.0, 16.0), 0x352c52);
    for (tier, colour) in [(0.0, 0x1b4652), (1.0, 0x1f525b), (2.0, 0x255f64)] {
        let base = -20.0 - tier * 24.0;
        let half = 32.0 - tier * 7.0;
        canvas.polygon([(-half, base), (sway * tier, base - 44.0), (half, base)], colour);
    }
}

pub fn glowcaps(canvas: &mut Canvas<'_>, pulse: f64) {
    canvas.disc((0.0, -8.0), 19.0 + pulse * 2.0, 0xe07fe8ff);
    for (x, height) in [(-8.0, 8.0), (0.0, 15.0), (8.0, 6.0)] {
        canvas.line([(x * 0.7, 4.0), (x, -height)], 1.6, 0xbfe6f0);
        canvas.oval((x, -height), (3.0 + height / 6.0, 2.6), 0x8ff0ff);
    }
}

pub fn lamp(canvas: &mut Canvas<'_>, sway: f64) {
    canvas.line([(0.0, 8.0), (-2.0, -62.0), (6.0, -76.0), (22.0, -74.0)], 3.5, 0x5a4a78);
    let mut hanging = canvas.at((22.0, -74.0), sway * 0.2, DVec2::ONE);
    hanging.line([(0.0, 0.0), (0.0, 10.0)], 1.0, 0x5a4a78);
    hanging.disc((0.0, 18.0), 24.0, 0xe4ff9a6a);
    hanging.oval((0.0, 18.0), (7.5, 9.0), 0xff8a5a);
    hanging.oval((0.0, 18.0), (3.5, 8.0), 0xffd0a0);
}

/// On a dead tree. It looks about, and blinks.
pub fn owl(canvas: &mut Canvas<'_>, t: f64) {
    const BARK: Colour = 0x4a3f6c;
    canvas.polygon([(-11.0, 8.0), (-5.0, -70.0), (-9.0, -118.0), (4.0, -84.0), (11.0, 8.0)], BARK);
    canvas.line([(0.0, -62.0), (24.0, -72.0), (46.0, -70.0)], 4.5, BARK);
    canvas.polygon(
        [(19.0, -92.0), (20.0, -105.0), (28.0, -98.0), (36.0, -105.0), (37.0, -92.0)],
        0x8a7a9c,
    );
    canvas.oval((28.0, -86.0), (10.0, 14.0), 0x8a7a9c);
    canvas.oval((28.0, -81.0), (6.0, 8.0), 0xb8aac4);
    let open = if (t * 0.3).fract() < 0.06 { 0.6 } else { 3.6 };
    for x in [24.0, 32.0] {
        canvas.oval((x, -92.0), (3.6, open), 0xffe9a0);
        canvas.oval((x + 1.4 * (t * 0.8).sin(), -92.0), (1.5, open / 2.0), INK);
    }
}

pub fn crystals(canvas: &mut Canvas<'_>, pulse: f64) {
    canvas.disc((0.0, -12.0), 28.0 + pulse * 2.0, 0xe4d9a0ff);
    for (x, lean, height) in [(-9.0, -0.45, 22.0), (10.0, 0.4, 26.0), (0.0, -0.05, 38.0)] {
        let mut shard = canvas.at((x, 4.0), lean, DVec2::ONE);
        shard.polygon([(-4.0, 0.0), (-6.0, 7.0 - height), (0.0, -height), (0.0, 0.0)], 0xd9b0ff);
        shard.polygon([(4.0, 0.0), (6.0, 7.0 - height), (0.0, -height), (0.0, 0.0)], 0x9a6ae0);
    }
}
