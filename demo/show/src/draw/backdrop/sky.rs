//! The sky, and what flies in it.

use animas::Rng;
use animas_platformer::{DVec2, dvec2};
use burr_data::level::Theme;

use super::palette;
use crate::draw::canvas::{Canvas, Colour, WHITE, WIDTH, fill_row, mix, rgba};

pub fn sky(canvas: &mut Canvas<'_>, theme: Theme, view: DVec2, seconds: f64) {
    let palette = palette(theme);
    for (y, row) in canvas.pixels().chunks_mut(WIDTH).enumerate() {
        fill_row(row, mix(palette.sky[0], palette.sky[1], y as f64 / 230.0));
    }
    if theme == Theme::Night {
        stars(canvas, palette.sky[1], seconds);
    }
    let sun = dvec2(480.0, if theme == Theme::Canyon { 120.0 } else { 78.0 });
    canvas.disc(sun, 38.0, palette.sun | 0xc800_0000);
    canvas.disc(sun, 26.0, palette.sun);
    // Where a thing is that drifts at `speed` from `x`, and comes round again.
    let drifted = |x: f64, speed: f64| {
        (x - view.x * 0.04 + seconds * speed).rem_euclid(WIDTH as f64 + 220.0) - 110.0
    };
    let mut rng = Rng::new(3);
    for number in 0..4 {
        let at = (drifted(f64::from(number) * 215.0, -4.0), rng.between(45.0..125.0));
        cloud(&mut canvas.at(at, 0.0, DVec2::splat(rng.between(0.7..1.2))), palette.cloud);
    }
    if theme == Theme::Meadow {
        let at = (drifted(330.0, 3.0), 84.0 + 5.0 * (seconds * 0.4).sin());
        balloon(&mut canvas.at(at, 0.0, DVec2::ONE));
    }
    for (number, place) in
        [(0.0, 0.0), (-16.0, -8.0), (-20.0, 7.0), (-38.0, 12.0)].into_iter().enumerate()
    {
        let at = dvec2(drifted(200.0, 17.0), 66.0) + DVec2::from(place);
        let tip = 3.0 * (seconds * 6.0 + number as f64).sin() - 1.0;
        let wings = [at + dvec2(-5.0, tip), at, at + dvec2(5.0, tip)];
        canvas.line(wings, 1.3, mix(palette.sky[0], palette.hills[2], 0.6) & 0xdfdfdf);
    }
}

fn stars(canvas: &mut Canvas<'_>, faintest: Colour, seconds: f64) {
    let mut rng = Rng::new(3);
    for _ in 0..90 {
        let place = rng.int(0..(WIDTH * 200) as i32) as usize;
        let twinkle = (seconds * 2.0 + rng.between(0.0..7.0)).sin();
        canvas.pixels()[place] = rgba(mix(faintest, WHITE, 0.7 + 0.3 * twinkle));
    }
    // One falls every seven seconds.
    let fallen = seconds % 7.0 * 2.0;
    if fallen < 1.0 {
        let head = dvec2(340.0, 30.0) + dvec2(-170.0, 70.0) * fallen;
        canvas.line([head, head + dvec2(30.0, -12.0) * (1.0 - fallen)], 1.2, 0x40ffffff);
    }
}

fn cloud(canvas: &mut Canvas<'_>, colour: Colour) {
    canvas.oval((0.0, 0.0), (44.0, 9.0), colour);
    canvas.oval((-12.0, -8.0), (18.0, 12.0), colour);
    canvas.oval((12.0, -6.0), (14.0, 9.0), colour);
}

fn balloon(canvas: &mut Canvas<'_>) {
    canvas.polygon([(-11.0, 9.0), (11.0, 9.0), (3.0, 20.0), (-3.0, 20.0)], 0xe8a0b8);
    canvas.oval(DVec2::ZERO, (14.0, 15.0), 0xe8a0b8);
    canvas.oval((0.0, 2.0), (6.0, 17.0), 0xfff4e8);
    canvas.block((0.0, 25.0), (3.0, 2.5), 0xa08a80);
}
