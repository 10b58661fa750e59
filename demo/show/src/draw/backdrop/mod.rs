//! Each theme's colours, and the sky and hills that slide by behind a level.

mod landmarks;
mod ranges;
mod sky;

use animas::Rng;
use animas_platformer::{DVec2, dvec2};
use burr_data::level::{Level, Theme};

use super::canvas::{Canvas, Colour, HEIGHT, WIDTH, rgba};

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
            hills: [0x3d4c8a, 0x27346a, 0x19234a],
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

/// Fills the picture. `view` is how far the camera is from where the level starts.
pub(super) fn backdrop(canvas: &mut Canvas<'_>, theme: Theme, view: DVec2, seconds: f64) {
    sky::sky(canvas, theme, view, seconds);
    for range in 0..3 {
        ranges::draw(canvas, theme, range, view, seconds);
    }
}

/// Petals, dust or fireflies, in front of a level that has scrolled by so many pixels.
pub(super) fn motes(canvas: &mut Canvas<'_>, theme: Theme, scrolled: DVec2, seconds: f64) {
    let field = dvec2(WIDTH as f64, HEIGHT as f64) + 20.0;
    let wind = match theme {
        Theme::Meadow => dvec2(-26.0, 16.0),
        Theme::Canyon => dvec2(-70.0, 3.0),
        Theme::Night => dvec2(4.0, -5.0),
    };
    let mut rng = Rng::new(11);
    for _ in 0..12 {
        let beat = seconds * rng.between(1.0..2.0) + rng.between(0.0..7.0);
        let home = dvec2(rng.float(), rng.float()) * field;
        let drifted = home + wind * seconds + DVec2::from_angle(beat) * 9.0;
        let at = (drifted - scrolled * rng.between(1.0..1.3)).rem_euclid(field) - 10.0;
        match theme {
            Theme::Meadow => {
                canvas.at(at, beat, DVec2::ONE).oval(DVec2::ZERO, (3.0, 1.5), 0x30ffe3ee)
            }
            Theme::Canyon => canvas.oval(at, (2.4, 0.9), 0x70ffe9c0),
            Theme::Night => {
                canvas.disc(at, 3.5 + 2.0 * beat.sin(), 0xd0c8ff8a);
                canvas.disc(at, 1.2, 0xe8ffb8);
            }
        }
    }
}
