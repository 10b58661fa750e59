//! Three ranges of hills, from far to near. Each is painted once, as a strip that repeats.

use std::f64::consts::TAU;
use std::sync::{Arc, OnceLock};

use animas_platformer::{DVec2, dvec2};
use burr_data::art::Picture;
use burr_data::level::Theme;
use glam::DAffine2;
use tiny_skia::Pixmap;

use super::{landmarks, palette};
use crate::draw::canvas::{Canvas, Colour, mix};
use crate::draw::level::Blit;

/// The size of a strip, in pixels.
pub const STRIP: DVec2 = dvec2(1280.0, 330.0);
/// How far down a strip its skyline lies, on average.
const HORIZON: f64 = 130.0;
/// How fast each range slides, against the level.
const PACES: [f64; 3] = [0.08, 0.2, 0.42];

static STRIPS: [[OnceLock<Picture>; 3]; 3] = [const { [const { OnceLock::new() }; 3] }; 3];

/// One range of one theme.
#[derive(Clone, Copy)]
pub struct Range {
    pub theme: Theme,
    /// From 0, the furthest, to 2.
    pub number: usize,
}

impl Range {
    pub fn colour(self) -> Colour {
        palette(self.theme).hills[self.number]
    }

    /// The point of its skyline that is `x` along its strip.
    pub fn skyline(self, x: f64) -> DVec2 {
        let near = self.number as f64;
        let wave = |times: f64, shift: f64| (x / STRIP.x * TAU * times + shift).sin();
        let swell = wave(2.0, near * 2.0) + 0.5 * wave(5.0, near);
        let peaks = |times: f64| 1.0 - wave(times, near).abs();
        let rise = match (self.theme, self.number) {
            (Theme::Meadow | Theme::Night, 0) => {
                swell * 12.0 + peaks(3.0) * 50.0 + peaks(8.0) * 12.0
            }
            (Theme::Meadow | Theme::Night, _) => swell * (24.0 - 6.0 * near),
            (Theme::Canyon, _) => (swell * 7.0).tanh() * (34.0 - 7.0 * near) + wave(23.0, 0.0),
        };
        dvec2(x, HORIZON - rise)
    }

    fn painted(self) -> Picture {
        let mut strip = Pixmap::new(STRIP.x as u32, STRIP.y as u32).expect("the size is not zero");
        let mut canvas = Canvas::of(&mut strip);
        landmarks::behind(&mut canvas, self);
        // Its foot fades into mist, in bands that follow the skyline less and less.
        let mist = palette(self.theme).sky[1];
        for band in 0..4 {
            let depth = f64::from(band);
            let top = (-1..=320).map(|step| self.skyline(f64::from(step) * 4.0));
            let top = top.map(|at| {
                at.lerp(at.with_y(HORIZON + 20.0), depth / 4.0) + DVec2::Y * depth * 17.0
            });
            let corners = [STRIP, STRIP.with_x(-4.0)];
            canvas.polygon(top.chain(corners), mix(self.colour(), mist, depth * 0.05));
        }
        landmarks::in_front(&mut canvas, self);
        Picture::whole(Arc::new(strip))
    }
}

/// Draws one range. `view` is how far the camera is from where the level starts.
pub fn draw(canvas: &mut Canvas<'_>, theme: Theme, number: usize, view: DVec2, seconds: f64) {
    let range = Range { theme, number };
    let picture = STRIPS[theme as usize][number].get_or_init(|| range.painted());
    let pace = PACES[number];
    let sunk = (-view.y * pace * 0.3).clamp(-36.0, 50.0);
    let top = 200.0 + 34.0 * number as f64 - HORIZON + sunk;
    let first = dvec2(-(view.x * pace).rem_euclid(STRIP.x), top).round();
    for corner in [first, first + STRIP.with_y(0.0)] {
        let placement = DAffine2::from_scale_angle_translation(STRIP, 0.0, corner);
        Blit { picture, placement, tint: [1.0; 4], repeats: [false; 2] }.draw(canvas.pixmap);
        landmarks::moving(&mut canvas.at(corner, 0.0, DVec2::ONE), range, seconds);
    }
}
