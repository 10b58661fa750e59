//! What stands on the far hills, in the pixels of a range's strip.

use std::f64::consts::{FRAC_PI_2, PI};

use animas::Rng;
use animas_platformer::{DVec2, dvec2};
use burr_data::level::Theme::{Canyon, Meadow, Night};

use super::ranges::{Range, STRIP};
use crate::draw::canvas::{Canvas, Colour, WHITE, mix};

/// Where along the middle range each theme has its buildings.
const SITES: [f64; 3] = [150.0, 560.0, 1010.0];

/// Draws what rises from behind the skyline.
pub fn behind(canvas: &mut Canvas<'_>, range: Range) {
    let colour = range.colour();
    match (range.theme, range.number) {
        (Meadow, 1) => {
            scatter(canvas, range, 26, 0.45, round_tree);
            for x in SITES {
                mill(&mut canvas.at(range.skyline(x), 0.0, DVec2::ONE), colour);
            }
        }
        (Meadow, 2) => scatter(canvas, range, 22, 1.0, round_tree),
        (Canyon, 0) => scatter(canvas, range, 7, 1.0, spire),
        (Canyon, 1) => {
            viaduct(canvas, colour);
            for x in SITES {
                pump(&mut canvas.at(range.skyline(x), 0.0, DVec2::ONE), colour);
            }
        }
        (Canyon, 2) => scatter(canvas, range, 16, 0.8, saguaro),
        (Night, 1) => {
            scatter(canvas, range, 90, 0.55, fir);
            for x in SITES {
                tower(&mut canvas.at(range.skyline(x), 0.0, DVec2::ONE), colour);
            }
        }
        (Night, 2) => scatter(canvas, range, 44, 1.2, fir),
        _ => {}
    }
}

/// Draws what lies on the hillsides.
pub fn in_front(canvas: &mut Canvas<'_>, range: Range) {
    let colour = range.colour();
    let mut rng = Rng::new(21);
    match (range.theme, range.number) {
        (Meadow | Night, 0) => snow(canvas, range),
        (Canyon, _) => {
            for _ in 0..60 {
                let from = range.skyline(rng.between(0.0..STRIP.x - 40.0));
                let length = rng.between(10.0..40.0);
                let y = from.y.max(range.skyline(from.x + length).y) + rng.between(6.0..70.0);
                canvas.line([(from.x, y), (from.x + length, y)], 1.6, mix(colour, 0, 0.07));
            }
        }
        (theme, _) => {
            for _ in 0..36 {
                let at = range.skyline(rng.between(30.0..STRIP.x - 30.0));
                let foot = at + dvec2(0.0, rng.between(34.0..130.0));
                let size = DVec2::splat(0.25 + 0.25 * range.number as f64);
                let tree = if theme == Night { fir } else { round_tree };
                tree(&mut canvas.at(foot, 0.0, size), mix(colour, 0, 0.04));
            }
        }
    }
}

/// Draws the parts of the buildings that turn or flicker.
pub fn moving(canvas: &mut Canvas<'_>, range: Range, seconds: f64) {
    if range.number != 1 {
        return;
    }
    let pale = mix(range.colour(), WHITE, 0.6);
    for x in SITES {
        let mut site = canvas.at(range.skyline(x), 0.0, DVec2::ONE);
        match range.theme {
            Meadow => {
                for sail in 0..4 {
                    let turn = seconds * 0.6 + x + f64::from(sail) * FRAC_PI_2;
                    site.at((0.0, -34.0), turn, DVec2::ONE).block((14.0, 2.0), (12.0, 3.0), pale);
                }
            }
            Canyon => site.star((0.0, -46.0), (3.0, 14.0), 9, seconds * 1.6, range.colour()),
            Night => {
                for (window, y) in [(0.0, -58.0), (-3.0, -36.0), (17.0, -20.0)] {
                    let glow = 0.75 + 0.25 * (seconds * 3.0 + x + y).sin();
                    site.oval((window, y), (2.0, 3.5), mix(range.colour(), 0xffd98a, glow));
                }
            }
        }
    }
}

/// Stands so many of a `thing` along the skyline, clear of the strip's ends.
fn scatter(
    canvas: &mut Canvas<'_>,
    range: Range,
    count: u32,
    size: f64,
    thing: fn(&mut Canvas<'_>, Colour),
) {
    let mut rng = Rng::new(count.into());
    for _ in 0..count {
        let margin = 26.0 * size;
        let foot = range.skyline(rng.between(margin..STRIP.x - margin)) + dvec2(0.0, 3.0);
        let size = DVec2::splat(size * rng.between(0.7..1.2));
        thing(&mut canvas.at(foot, 0.0, size), range.colour());
    }
}

fn round_tree(canvas: &mut Canvas<'_>, colour: Colour) {
    let leaves = mix(colour, 0x1f6a50, 0.16);
    canvas.block((0.0, -4.0), (2.0, 12.0), leaves);
    canvas.oval((0.0, -20.0), (19.0, 11.0), leaves);
    canvas.disc((-1.0, -29.0), 12.0, leaves);
    canvas.disc((-5.0, -31.0), 6.0, mix(leaves, WHITE, 0.1));
}

fn fir(canvas: &mut Canvas<'_>, colour: Colour) {
    for (base, half) in [(8.0, 17.0), (-12.0, 14.0), (-28.0, 10.0)] {
        canvas.polygon([(-half, base), (0.0, base - 34.0), (half, base)], colour);
    }
}

fn saguaro(canvas: &mut Canvas<'_>, colour: Colour) {
    canvas.line([(0.0, 20.0), (0.0, -34.0)], 7.0, colour);
    canvas.line([(-10.0, -26.0), (-9.0, -14.0), (9.0, -19.0), (10.0, -30.0)], 4.5, colour);
}

fn spire(canvas: &mut Canvas<'_>, colour: Colour) {
    let outline =
        [(-20.0, 60.0), (-9.0, -6.0), (-5.0, -44.0), (5.0, -44.0), (10.0, -4.0), (20.0, 60.0)];
    canvas.polygon(outline, colour);
    canvas.oval((1.0, -48.0), (12.0, 7.0), colour);
}

fn mill(canvas: &mut Canvas<'_>, colour: Colour) {
    canvas
        .polygon([(-11.0, 8.0), (-6.0, -34.0), (6.0, -34.0), (11.0, 8.0)], mix(colour, WHITE, 0.4));
    canvas.polygon([(-8.0, -33.0), (0.0, -43.0), (8.0, -33.0)], mix(colour, 0xc8503c, 0.45));
}

/// The trestle of a wind pump.
fn pump(canvas: &mut Canvas<'_>, colour: Colour) {
    canvas.line([(-10.0, 20.0), (0.0, -46.0), (10.0, 20.0)], 2.0, colour);
    canvas.line([(-7.0, 0.0), (5.0, -12.0), (-3.0, -24.0)], 1.4, colour);
}

fn tower(canvas: &mut Canvas<'_>, colour: Colour) {
    let stone = mix(colour, 0, 0.15);
    for (x, half, height) in [(0.0, 10.0, 70.0), (17.0, 8.0, 30.0)] {
        canvas.block((x, 10.0 - height / 2.0), (half, height / 2.0 + 10.0), stone);
        let eaves = half + 4.0;
        canvas.polygon(
            [(x - eaves, -height), (x, -height - 2.2 * half), (x + eaves, -height)],
            stone,
        );
    }
}

/// It runs the whole length of the strip, and shows between the mesas.
fn viaduct(canvas: &mut Canvas<'_>, colour: Colour) {
    const SPAN: f64 = 40.0;
    let stone = mix(colour, WHITE, 0.1);
    canvas.block((STRIP.x / 2.0, 116.0), (STRIP.x / 2.0, 4.0), stone);
    for pier in 0..=(STRIP.x / SPAN) as u32 {
        let x = f64::from(pier) * SPAN;
        canvas.block((x, 160.0), (4.0, 44.0), stone);
        canvas.at((x + SPAN / 2.0, 138.0), 0.0, DVec2::ONE).arc(19.0, (-PI, 0.0), 6.0, stone);
    }
}

/// Caps each peak that is high enough.
fn snow(canvas: &mut Canvas<'_>, range: Range) {
    let line = |x: f64| 96.0 + 4.0 * (x * PI / 16.0).sin();
    let skyline = Vec::from_iter((0..=320).map(|step| range.skyline(f64::from(step) * 4.0)));
    let colour = mix(range.colour(), WHITE, if range.theme == Night { 0.15 } else { 0.65 });
    let lower = skyline.iter().rev().map(|at| at.with_y(at.y.max(line(at.x))));
    canvas.polygon(skyline.iter().copied().chain(lower), colour);
}
