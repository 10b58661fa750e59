//! Small drawings that several sprites and screens share.

use animas_platformer::DVec2;

use super::canvas::{Canvas, Colour, GOLD, INK, WHITE};

const GEMS: [Colour; 7] = [0xff6b7a, 0xffa347, 0xffe45c, 0x6fe07a, 0x56d4ff, 0x7f8cff, 0xdd88ff];

pub(super) fn ring(canvas: &mut Canvas<'_>, t: f64) {
    let radii = (1.5 + 4.3 * (t * 3.5).cos().abs(), 6.0);
    canvas.hoop((0.4, 0.6), radii, 2.6, 0xb0720e);
    canvas.hoop(DVec2::ZERO, radii, 2.0, GOLD);
}

/// The gem with this number, or its empty setting.
pub(super) fn gem(canvas: &mut Canvas<'_>, number: u8, is_won: bool) {
    let outline = [(-4.0, -5.0), (4.0, -5.0), (7.0, -1.0), (0.0, 7.0), (-7.0, -1.0)];
    canvas
        .polygon(outline, if is_won { GEMS[usize::from(number) % GEMS.len()] } else { 0xb0dfe6ff });
    if is_won {
        canvas.polygon([(-4.0, -5.0), (1.0, -5.0), (-2.0, -1.0), (-7.0, -1.0)], 0x60ffffff);
        canvas.polygon([(7.0, -1.0), (0.0, 7.0), (2.0, -1.0)], 0xb0000000);
    }
}

pub(super) fn eye(canvas: &mut Canvas<'_>, at: (f64, f64), radius: f64) {
    canvas.disc(at, radius, WHITE);
    canvas.disc((at.0 + radius * 0.3, at.1), radius * 0.5, INK);
}
