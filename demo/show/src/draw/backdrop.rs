//! Each theme's colours, and the sky and hills that slide by behind a level.

use animas::Rng;
use animas_platformer::{DVec2, dvec2};
use burr_data::level::{Level, Theme};

use super::canvas::{Canvas, Colour, HEIGHT, WHITE, WIDTH, fill_row, mix, rgba};

pub(super) struct Palette {
    sky: [Colour; 2],
    sun: Colour,
    cloud: Colour,
    /// Far to near.
    hills: [Colour; 3],
    /// Light, dark, and pebbles.
    pub earth: [Colour; 3],
    /// The top, and the shadow under it.
    pub grass: [Colour; 2],
}

pub(super) fn palette(theme: Theme) -> Palette {
    match theme {
        Theme::Meadow => Palette {
            sky: [0x4aa3f0, 0xd8f3ff],
            sun: 0xfff6c8,
            cloud: 0xffffff,
            hills: [0xa5cfe6, 0x86c4b0, 0x62ad84],
            earth: [0x9a6338, 0x8a5630, 0xb98350],
            grass: [0x74d348, 0x2f8a3a],
        },
        Theme::Canyon => Palette {
            sky: [0x5b4a9c, 0xffc489],
            sun: 0xffe9b0,
            cloud: 0xf7b7a3,
            hills: [0xdb957f, 0xb9716c, 0x8d5260],
            earth: [0xb5532f, 0x9e4429, 0xd5794a],
            grass: [0xf3cb6b, 0xb9803a],
        },
        Theme::Night => Palette {
            sky: [0x0b1030, 0x3b4a86],
            sun: 0xeef1ff,
            cloud: 0x323c70,
            hills: [0x2f3c72, 0x24305e, 0x19234a],
            earth: [0x4b3f63, 0x403556, 0x675a85],
            grass: [0x5ad6b4, 0x25806f],
        },
    }
}

/// One colour to stand for all that is behind a level.
pub(super) fn flat_sky(level: &Level) -> [u8; 4] {
    let [red, green, blue, _] =
        level.scenery.background.unwrap_or(rgba(palette(level.theme).sky[1]));
    [red, green, blue, 255]
}

/// How far down the picture a range of hills starts, at `x` along it.
fn skyline(theme: Theme, range: usize, x: f64) -> f64 {
    let wave = (x / 90.0 + range as f64 * 2.0).sin() + 0.5 * (x / 37.0 + range as f64).sin();
    let rise = match theme {
        Theme::Meadow => wave * (26.0 - 6.0 * range as f64),
        Theme::Canyon => (wave * 5.0).tanh() * 22.0 + wave * 4.0,
        Theme::Night => {
            wave * 12.0
                + ((x / (11.0 + 5.0 * range as f64)).rem_euclid(2.0) - 1.0).abs()
                    * (18.0 + 9.0 * range as f64)
        }
    };
    185.0 + 42.0 * range as f64 - rise
}

/// Fills the picture. `view` is how far the camera is from where the level starts.
pub(super) fn backdrop(canvas: &mut Canvas<'_>, theme: Theme, view: DVec2, seconds: f64) {
    let palette = palette(theme);
    for (y, row) in canvas.pixels().chunks_mut(WIDTH).enumerate() {
        fill_row(row, mix(palette.sky[0], palette.sky[1], y as f64 / 230.0));
    }
    let mut rng = Rng::new(3);
    let stars = if theme == Theme::Night { 90 } else { 0 };
    for _ in 0..stars {
        let place = rng.int(0..(WIDTH * 200) as i32) as usize;
        let twinkle = (seconds * 2.0 + rng.between(0.0..7.0)).sin();
        canvas.pixels()[place] = rgba(mix(palette.sky[1], WHITE, 0.7 + 0.3 * twinkle));
    }
    let sun = dvec2(480.0, if theme == Theme::Canyon { 150.0 } else { 78.0 });
    canvas.disc(sun, 38.0, palette.sun | 0xc800_0000);
    canvas.disc(sun, 26.0, palette.sun);
    for cloud in 0..4 {
        let x = (f64::from(cloud) * 215.0 - view.x * 0.04 - seconds * 4.0)
            .rem_euclid(WIDTH as f64 + 220.0)
            - 110.0;
        let mut canvas =
            canvas.at((x, rng.between(45.0..125.0)), 0.0, DVec2::splat(rng.between(0.7..1.2)));
        for (centre, radii) in
            [((0.0, 0.0), (44.0, 9.0)), ((-12.0, -8.0), (18.0, 12.0)), ((12.0, -6.0), (14.0, 9.0))]
        {
            canvas.oval(centre, radii, palette.cloud);
        }
    }
    let tops: [Vec<f64>; 3] = std::array::from_fn(|range| {
        let pace = [0.08, 0.2, 0.42][range];
        (0..WIDTH)
            .map(|x| {
                skyline(theme, range, x as f64 + view.x * pace)
                    - (view.y * pace * 0.4).clamp(-70.0, 50.0)
            })
            .collect()
    });
    let colours = palette.hills.map(|colour| u32::from_ne_bytes(rgba(colour)));
    let tops = tops.map(|tops| Vec::from_iter(tops.into_iter().map(|top| top as u16)));
    let highest = tops.iter().flatten().min().map_or(0, |top| usize::from(*top)).min(HEIGHT);
    for (y, row) in canvas.pixels().chunks_mut(WIDTH).enumerate().skip(highest) {
        for (((pixel, far), middle), near) in
            row.iter_mut().zip(&tops[0]).zip(&tops[1]).zip(&tops[2])
        {
            let y = y as u16;
            // With whole words and no `else if`, it compiles to vector instructions.
            let mut colour = u32::from_ne_bytes(*pixel);
            for (top, hill) in [*far, *middle, *near].into_iter().zip(colours) {
                colour = if y >= top { hill } else { colour };
            }
            *pixel = colour.to_ne_bytes();
        }
    }
}
