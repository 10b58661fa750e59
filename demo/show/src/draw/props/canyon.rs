//! Props that suit the canyon.

use animas::Rng;

use crate::draw::canvas::Canvas;

pub fn cactus(canvas: &mut Canvas<'_>) {
    const GREEN: u32 = 0x5a8a62;
    canvas.line([(0.0, 6.0), (0.0, -52.0)], 12.0, GREEN);
    canvas.line([(0.0, -20.0), (-12.0, -21.0), (-16.0, -26.0), (-16.0, -38.0)], 8.0, GREEN);
    canvas.line([(0.0, -28.0), (12.0, -29.0), (16.0, -34.0), (16.0, -46.0)], 8.0, GREEN);
    canvas.line([(-2.0, 0.0), (-2.0, -52.0)], 2.0, 0x7fb07c);
    canvas.star((1.0, -59.0), (2.0, 5.0), 6, 0.0, 0xff9ec4);
}

/// What is left of a gate of dressed stone.
pub fn arch(canvas: &mut Canvas<'_>) {
    const STONE: [u32; 2] = [0xe0a880, 0xbc8264];
    canvas.at((0.0, -84.0), 0.0, (1.0, 1.0)).arc(46.0, (-3.1, 0.0), 17.0, STONE[0]);
    for side in [-46.0, 46.0] {
        canvas.block((side, -38.0), (9.0, 46.0), STONE[0]);
        canvas.block((side + 6.0, -38.0), (3.0, 46.0), STONE[1]);
        for (y, half) in [(-84.0, 13.0), (-56.0, 9.0), (-30.0, 9.0), (-3.0, 13.0)] {
            canvas.block((side, y), (half, half / 4.0 - 1.2), STONE[1]);
        }
    }
    canvas.polygon([(-9.0, -143.0), (9.0, -143.0), (5.0, -119.0), (-5.0, -119.0)], STONE[1]);
}

/// It falls 260 px, so put ground at its top.
pub fn waterfall(canvas: &mut Canvas<'_>, t: f64) {
    const DROP: f64 = 260.0;
    canvas.block((0.0, 4.0 - DROP / 2.0), (24.0, DROP / 2.0 + 4.0), 0x5080ccf0);
    let mut rng = Rng::new(9);
    for _ in 0..18 {
        let fallen = (rng.float() + t * rng.between(0.7..1.1)).fract();
        let at = (rng.between(-22.0..22.0), (fallen - 1.0) * (DROP - 24.0) - 12.0);
        canvas.block(at, (0.9, 12.0), 0x60ffffff);
    }
    for foam in [-24.0, -12.0, 0.0, 12.0, 24.0] {
        canvas.disc((foam, -2.0), 8.0 + 2.5 * (t * 9.0 + foam).sin(), 0x30f0faff);
    }
}
