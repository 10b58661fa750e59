//! Burr, the spiky seed.

use std::f64::consts::TAU;

use animas_platformer::{DVec2, Mode, dvec2};
use burr_data::frame::{Hero, Look};

use super::canvas::{Canvas, Colour, INK, WHITE};

/// The colours of the spikes, the body and the shoes.
#[derive(Clone, Copy)]
pub(super) struct Coat(pub Colour, pub Colour, pub Colour);

/// Player 1, and player 2.
pub(super) const COATS: [Coat; 2] =
    [Coat(0x3f6b1f, 0xa8d64b, 0xe8862e), Coat(0x6d2f7d, 0xd98be8, 0x3f8fe0)];
const SUPER: Coat = Coat(0xff9d1f, 0xfff07a, 0xffffff);

/// Draws a hero whose feet are at `feet`.
pub(super) fn hero(canvas: &mut Canvas<'_>, hero: &Hero, feet: DVec2, player: usize, seconds: f64) {
    let body = hero.pose.body;
    let mut coat = if hero.is_super { SUPER } else { COATS[player] };
    if hero.is_shielded
        && hero.pose.mode != Mode::Hurt
        && !hero.is_dying()
        && ((seconds * 15.0) as i64) % 2 == 1
    {
        return;
    }
    if hero.has_boots {
        coat.2 = 0x35c9ff;
    }
    // It stays upright on gentle slopes, and turns about its middle in the air.
    let tilt =
        if body.up().y < -0.93 || hero.is_dying() { 0.0 } else { body.up().perp().to_angle() };
    let centre =
        feet + if body.is_grounded() && tilt != 0.0 { body.up() } else { DVec2::NEG_Y } * 14.0;
    if hero.is_super {
        canvas.disc(centre, 24.0 + 2.0 * (seconds * 9.0).sin(), 0xa8fff3a0);
        for star in 0..4 {
            let way = DVec2::from_angle(seconds * 4.0 + f64::from(star) * TAU / 4.0);
            canvas.star(centre + way * 26.0, (1.0, 4.0), 4, 0.0, WHITE);
        }
    }
    let mut canvas = canvas.at(centre, tilt, (if body.faces_left() { -1.0 } else { 1.0 }, 1.0));
    if hero.pose.mode == Mode::Charge || hero.look == Look::Skid {
        let way = if hero.look == Look::Skid { 1.0 } else { -1.0 };
        for puff in 0..3 {
            let age = (seconds * 4.0 + f64::from(puff) / 3.0).fract();
            canvas.disc(
                (way * (10.0 + age * 16.0), 12.0 - age * 8.0),
                4.5 * (1.0 - age * 0.6),
                0x50ffffff,
            );
        }
    }
    burr(&mut canvas, hero.look, hero.phase, coat);
}

/// Draws Burr facing right, with its middle at the origin and the ground 14 below.
pub(super) fn burr(
    canvas: &mut Canvas<'_>,
    look: Look,
    phase: f64,
    Coat(spikes, skin, shoe): Coat,
) {
    let (swing, lift) = (phase * TAU).sin_cos();
    if look == Look::Spin {
        canvas.star((0.0, 1.0), (10.0, 15.0), 11, phase * TAU, spikes);
        canvas.disc((0.0, 1.0), 10.0, skin);
        let mut canvas = canvas.at((0.0, 1.0), phase * TAU, DVec2::ONE);
        canvas.oval((0.0, -5.5), (4.5, 2.0), 0x50ffffff);
        return canvas.oval((0.0, 6.0), (4.0, 2.0), shoe);
    }
    // Where the body is, how it leans and is squashed, and where each foot is.
    let (body, lean, squash, feet) = match look {
        Look::Run => (
            dvec2(1.0, -4.0 - lift.abs()),
            0.2,
            1.0,
            [1.0, -1.0].map(|leg| dvec2(8.0 * swing * leg, 11.5 - 4.0 * (lift * leg).max(0.0))),
        ),
        Look::Skid => (dvec2(-3.0, -2.0), -0.45, 1.0, [dvec2(11.0, 11.5), dvec2(5.0, 11.5)]),
        Look::Crouch => (dvec2(0.0, 3.0), 0.15, 0.72, [dvec2(-6.0, 11.5), dvec2(7.0, 11.5)]),
        Look::Hurt | Look::Dying => {
            (dvec2(0.0, -3.0), -0.5, 1.0, [dvec2(12.0, 5.0), dvec2(4.0, 12.0)])
        }
        Look::Cheer => (
            dvec2(0.0, -5.0 - 3.0 * swing.abs()),
            -0.1,
            1.05,
            [dvec2(-6.0, 11.5 - 3.0 * swing.abs()), dvec2(7.0, 11.5 - 3.0 * swing.abs())],
        ),
        Look::Tap => (
            dvec2(-1.0, -3.0),
            -0.12,
            1.0,
            [dvec2(-5.0, 11.5), dvec2(8.0, 11.5 - 3.0 * swing.max(0.0))],
        ),
        _ => (dvec2(0.0, -3.0), 0.0, 1.0 + 0.03 * swing, [dvec2(-4.0, 11.5), dvec2(6.0, 11.5)]),
    };
    for foot in feet {
        canvas.line([body + dvec2(foot.x * 0.3, 7.0), foot - dvec2(1.0, 0.0)], 2.0, spikes);
    }
    let mut head = canvas.at(body, lean, (1.0, squash));
    head.star(DVec2::ZERO, (10.0, 15.5), 13, 0.1, spikes);
    head.disc(DVec2::ZERO, 10.3, skin);
    head.oval((-4.5, -5.0), (3.0, 2.0), 0x80ffffff);
    face(&mut head, look);
    for foot in feet {
        canvas.oval(foot, (5.4, 3.0), INK);
        canvas.oval(foot - dvec2(0.0, 0.3), (4.6, 2.2), shoe);
    }
}

fn face(canvas: &mut Canvas<'_>, look: Look) {
    for x in [1.0, 6.6] {
        if matches!(look, Look::Hurt | Look::Dying) {
            canvas.line([(x - 1.8, -4.0), (x + 1.8, 0.0)], 1.2, INK);
            canvas.line([(x + 1.8, -4.0), (x - 1.8, 0.0)], 1.2, INK);
        } else {
            canvas.oval((x, -2.0), (2.9, if look == Look::Tap { 2.0 } else { 3.9 }), WHITE);
            canvas.oval((x + if look == Look::Tap { -0.5 } else { 0.9 }, -1.7), (1.3, 1.9), INK);
        }
    }
    match look {
        Look::Cheer | Look::Hurt | Look::Dying | Look::Skid => {
            canvas.oval((4.0, 5.0), (2.2, 2.0), INK)
        }
        Look::Tap => canvas.line([(1.5, 5.0), (6.0, 5.0)], 1.0, INK),
        _ => canvas.line([(1.0, 4.2), (3.8, 5.6), (6.6, 4.2)], 1.0, INK),
    }
}
