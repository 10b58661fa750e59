//! What lies deep in the earth, so that a cliff is more than a wall of one pattern.

use animas::Rng;
use animas_platformer::{DVec2, dvec2};

use crate::draw::canvas::{Canvas, Colour, WHITE, mix};

/// Draws something, or nothing, within 40 pixels of the origin. `earth` is light, dark and pebbles.
pub fn draw(canvas: &mut Canvas<'_>, [_, dark, pebble]: [Colour; 3], rng: &mut Rng) {
    let bone = mix(pebble, WHITE, 0.3);
    let shadow = mix(dark, 0, 0.2);
    let mut canvas = canvas.at(DVec2::ZERO, rng.between(-0.6..0.6), DVec2::ONE);
    match rng.int(0..6) {
        0 => shell(&mut canvas, bone, shadow),
        1 => fish(&mut canvas, bone),
        2 => boulders(&mut canvas, pebble, shadow),
        _ => {}
    }
}

fn shell(canvas: &mut Canvas<'_>, bone: Colour, shadow: Colour) {
    canvas.disc(DVec2::ZERO, 19.0, shadow);
    let coil = (0..40).map(f64::from).map(|step| DVec2::from_angle(step * 0.4) * step * 0.42);
    canvas.line(coil, 4.0, bone);
}

fn fish(canvas: &mut Canvas<'_>, bone: Colour) {
    canvas.line([(-24.0, 0.0), (16.0, 0.0)], 2.2, bone);
    for (x, half) in [(-14.0, 5.0), (-7.0, 8.0), (0.0, 10.0), (7.0, 10.0)] {
        canvas.line([(x - 3.0, -half), (x, 0.0), (x - 3.0, half)], 1.8, bone);
    }
    canvas.polygon([(13.0, -9.0), (29.0, 0.0), (13.0, 9.0)], bone);
    canvas.polygon([(-32.0, -8.0), (-22.0, 0.0), (-32.0, 8.0)], bone);
}

fn boulders(canvas: &mut Canvas<'_>, stone: Colour, shadow: Colour) {
    for (centre, radii) in
        [(dvec2(-8.0, 0.0), dvec2(20.0, 14.0)), (dvec2(20.0, 10.0), dvec2(10.0, 7.0))]
    {
        canvas.oval(centre + 1.5, radii + 1.5, shadow);
        canvas.oval(centre, radii, stone);
        canvas.oval(centre - radii * 0.35, radii * 0.35, mix(stone, WHITE, 0.15));
    }
}
