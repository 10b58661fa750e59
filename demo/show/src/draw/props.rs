//! Landmarks and plants. Each is drawn from the middle of its base.

use std::f64::consts::{FRAC_PI_2, TAU};

use animas_platformer::{DVec2, dvec2};
use burr_data::level::{Prop, PropLook};

use super::canvas::{Canvas, Colour, INK, WOOD};

/// How far from its base a prop or a sign may reach, across, in px.
const REACH: f64 = 260.0;
/// The most props, and the most signs, that are drawn in one view.
const MOST_IN_VIEW: usize = 48;

/// Of `items`, which run from left to right, those that may show on `canvas`.
pub(super) fn in_view<'a, T>(canvas: &Canvas<'_>, items: &'a [T], x: fn(&T) -> f64) -> &'a [T] {
    let [left, right] = [0.0, canvas.pixmap.width() as f32]
        .map(|pixel| f64::from((pixel - canvas.transform.tx) / canvas.transform.sx));
    let before = |edge: f64| items.partition_point(|item| x(item) < edge);
    let near = &items[before(left - REACH)..before(right + REACH)];
    let views = ((right - left) / 512.0).ceil() as usize;
    &near[..near.len().min(MOST_IN_VIEW * views)]
}

pub(super) fn props(canvas: &mut Canvas<'_>, props: &[Prop], t: f64) {
    for prop in in_view(canvas, props, |prop| prop.foot.x) {
        let canvas = &mut canvas.at(prop.foot, 0.0, DVec2::ONE);
        let sway = (t * 1.3 + prop.foot.x).sin();
        match prop.look {
            PropLook::Windmill => windmill(canvas, t),
            PropLook::Tree => tree(canvas, sway),
            PropLook::Sunflowers => sunflowers(canvas, sway),
            PropLook::Oak => oak(canvas, sway),
            PropLook::Pine => pine(canvas, sway),
            PropLook::Glowcaps => glowcaps(canvas, sway),
            PropLook::Abyss => abyss(canvas),
        }
    }
}

fn windmill(canvas: &mut Canvas<'_>, t: f64) {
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

fn tree(canvas: &mut Canvas<'_>, sway: f64) {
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

fn sunflowers(canvas: &mut Canvas<'_>, sway: f64) {
    for (x, height) in [(-14.0, 30.0), (0.0, 42.0), (15.0, 34.0)] {
        let head = dvec2(x + sway * height / 16.0, -height);
        canvas.line([dvec2(x, 6.0), head], 1.8, 0x2f8a3a);
        canvas.oval((x + 4.0, -height / 2.5), (4.5, 2.0), 0x3fa548);
        canvas.star(head, (4.5, 8.0), 9, 0.0, 0xffa93a);
        canvas.disc(head, 3.6, WOOD[1]);
    }
}

/// The rook's tree, with his nest in it.
fn oak(canvas: &mut Canvas<'_>, sway: f64) {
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

fn pine(canvas: &mut Canvas<'_>, sway: f64) {
    canvas.block((0.0, -8.0), (4.0, 16.0), 0x352c52);
    for (tier, colour) in [(0.0, 0x1b4652), (1.0, 0x1f525b), (2.0, 0x255f64)] {
        let base = -20.0 - tier * 24.0;
        let half = 32.0 - tier * 7.0;
        canvas.polygon([(-half, base), (sway * tier, base - 44.0), (half, base)], colour);
    }
}

fn glowcaps(canvas: &mut Canvas<'_>, pulse: f64) {
    canvas.disc((0.0, -8.0), 19.0 + pulse * 2.0, 0xe07fe8ff);
    for (x, height) in [(-8.0, 8.0), (0.0, 15.0), (8.0, 6.0)] {
        canvas.line([(x * 0.7, 4.0), (x, -height)], 1.6, 0xbfe6f0);
        canvas.oval((x, -height), (3.0 + height / 6.0, 2.6), 0x8ff0ff);
    }
}

/// The dark in a pit, which deepens downward from its lip. The ground hides its sides.
fn abyss(canvas: &mut Canvas<'_>) {
    const BAND: f64 = 8.0;
    for band in 0..9 {
        let clear = 228 - 28 * band;
        canvas.block(
            (0.0, BAND * (f64::from(band) + 0.5)),
            (200.0, BAND / 2.0),
            clear << 24 | 0x07050d,
        );
    }
    canvas.block((0.0, BAND * 9.0 + 200.0), (200.0, 201.0), 0x07050d);
}
