//! Brambles, updrafts, planks, conkers, boosters and gateways. Each is drawn around its own centre.

use animas::Rng;
use animas_platformer::{DVec2, dvec2};
use burr_data::frame::Sprite;
use burr_data::level::Kind;

use super::canvas::{Canvas, GOLD, INK, WHITE, WOOD};
use super::pieces::gem;

pub(super) fn bramble(canvas: &mut Canvas<'_>, half: DVec2) {
    let mut rng = Rng::new(4);
    let knots = (half.y / 7.0).ceil().min(40.0);
    let height = |knot: u32| half.y * (1.0 - 2.0 * (f64::from(knot) + 0.5) / knots);
    for knot in 0..knots as u32 {
        let centre = dvec2(rng.between(-3.0..3.0), height(knot));
        canvas.star(centre, (half.x * 0.8, half.x + 3.0), 8, rng.float(), 0x24552e);
    }
    for knot in 0..knots as u32 {
        let centre = dvec2(rng.between(-0.5..0.5) * half.x, height(knot));
        canvas.hoop(centre, (half.x * 0.5, 6.0), 1.6, 0x5c9a44);
        canvas.disc(centre + dvec2(rng.between(-7.0..7.0), 2.0), 2.4, 0xb04ad0);
    }
}

/// Streaks and seeds that rise through its box.
pub(super) fn updraft(canvas: &mut Canvas<'_>, half: DVec2, t: f64) {
    let mut rng = Rng::new(6);
    // A pale column, which thins toward its top and its sides.
    for (narrower, lower) in [(1.0, 0.3), (0.85, 0.15), (0.7, 0.0)] {
        let drop = lower * half.y.min(80.0);
        canvas.block((0.0, drop), (half.x * narrower, half.y - drop), 0xeaffffff);
    }
    for _ in 0..(half.x * half.y / 160.0).clamp(8.0, 120.0) as u32 {
        let risen = (rng.float() + t * rng.between(90.0..150.0) / half.y).fract();
        let x = rng.between(-1.0..1.0) * half.x + 3.0 * (risen * 9.0).sin();
        let at = dvec2(x, half.y * (1.0 - 2.0 * risen));
        let length = 12.0 * (risen * (1.0 - risen) * 8.0).min(1.0);
        canvas.block(at, (0.8, length), 0x58ffffff);
        if rng.chance(0.3) {
            let tip = at - dvec2(0.0, length);
            canvas.line([tip + dvec2(-4.0, 4.0), tip, tip + dvec2(4.0, 4.0)], 1.5, WHITE);
        }
    }
}

pub(super) fn crumble(canvas: &mut Canvas<'_>, half: DVec2, is_solid: bool) {
    let faint = if is_solid { 0 } else { 0x7000_0000 };
    canvas.block((0.0, 1.5), half - dvec2(1.0, 0.0), faint | 0x6a5448);
    canvas.block((0.0, -1.0), half - dvec2(1.0, 1.0), faint | 0xd8c0a0);
    for crack in [-0.45, 0.35] {
        let x = crack * half.x;
        canvas.line([(x, -half.y), (x + 3.0, 0.0), (x - 1.0, half.y)], 1.0, faint | INK);
    }
}

/// A portal with a gem in it, under a beam that shows from afar.
pub(super) fn gateway(canvas: &mut Canvas<'_>, t: f64) {
    canvas.polygon([(-12.0, 0.0), (-3.0, -110.0), (3.0, -110.0), (12.0, 0.0)], 0xb8e0b8ff);
    canvas.disc(DVec2::ZERO, 23.0 + (t * 5.0).sin(), 0x90c58bff);
    canvas.star(DVec2::ZERO, (15.0, 20.0), 9, t * 1.5, 0x8f4fe8);
    canvas.disc(DVec2::ZERO, 12.0, 0x2a1458);
    gem(canvas, (t * 2.0) as u8 % 7, true);
}

pub(super) fn conker(canvas: &mut Canvas<'_>, t: f64) {
    canvas.star(DVec2::ZERO, (9.0, 15.0), 10, t * 1.5, INK);
    canvas.star(DVec2::ZERO, (8.0, 13.0), 10, t * 1.5, 0xf2f4fa);
    canvas.disc(DVec2::ZERO, 9.0, 0x4a1a14);
    canvas.disc((-0.6, -0.6), 7.6, 0xb0341e);
    canvas.oval((-3.0, -3.5), (2.8, 1.8), 0xffb08a);
}

/// The rope from `pivot` to what hangs from it, in the level's own px.
pub(super) fn tether(canvas: &mut Canvas<'_>, pivot: DVec2, hanging: &Sprite) {
    const ROPE: u32 = 0xe8d6a8;
    if let Kind::Lift(..) = hanging.kind {
        let end = dvec2(hanging.half.x - 6.0, 0.0);
        canvas.line([hanging.at - end, pivot, hanging.at + end], 1.4, ROPE);
    } else {
        canvas.line([pivot, hanging.at], 1.6, ROPE);
    }
    canvas.disc(pivot, 5.5, WOOD[1]);
    canvas.disc(pivot, 2.8, WOOD[0]);
}

/// Arrows that light up in turn, the way that it sends Burr.
pub(super) fn booster(canvas: &mut Canvas<'_>, t: f64) {
    canvas.polygon([(-24.0, 8.0), (-19.0, -3.0), (19.0, -3.0), (24.0, 8.0)], 0x2a2740);
    for arrow in 0..3 {
        let x = f64::from(arrow) * 11.0 - 13.0;
        let is_lit = (t * 9.0) as i32 % 3 == arrow;
        let colour = if is_lit { WHITE } else { GOLD };
        canvas.line([(x, -1.0), (x + 5.0, 2.5), (x, 6.0)], 2.6, colour);
    }
}

pub(super) fn acorn(canvas: &mut Canvas<'_>, t: f64) {
    canvas.polygon([(-5.0, 0.0), (0.0, -30.0), (5.0, 0.0)], 0x90ff4f3a);
    canvas.star(DVec2::ZERO, (7.5, 11.0), 8, t * 5.0, 0xff4f3a);
    let mut acorn = canvas.at(DVec2::ZERO, (t * 6.0).sin() * 0.5, DVec2::ONE);
    acorn.oval((0.0, 1.5), (4.5, 6.0), 0xfff0c0);
    acorn.oval((0.0, -3.0), (5.5, 3.0), 0x8a5630);
    acorn.line([(0.0, -5.0), (1.0, -8.0)], 1.4, 0x8a5630);
}
