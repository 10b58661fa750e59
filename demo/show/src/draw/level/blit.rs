//! Copies a picture onto another through any transform, with a tint. Pixels are not smoothed, so tiles
//! meet without seams, and nothing is cut out or tinted ahead of time.

use std::ops::Range;

use animas_platformer::{DVec2, dvec2};
use burr_data::art::Picture;
use glam::DAffine2;
use tiny_skia::Pixmap;

use super::area::Area;

/// Bits after the point in a place in the source.
const FRACTION: u32 = 32;
/// Where in a pixel its colour is taken from. It is off centre, so that it is never just between two tiles.
const SAMPLE: DVec2 = dvec2(0.5001, 0.50013);

pub struct Blit<'a> {
    pub picture: &'a Picture,
    /// From the picture, as a square of side 1, to the target's pixels.
    pub placement: DAffine2,
    pub tint: [f32; 4],
    pub repeats: [bool; 2],
}

impl Blit<'_> {
    /// The columns and the rows of `target` that it may touch.
    fn reach(&self, target: &Pixmap) -> [Range<usize>; 2] {
        let area = Area::of_square(self.placement);
        let size = [target.width(), target.height()].map(|side| side as usize);
        [0, 1].map(|axis| match self.repeats[axis] {
            true => 0..size[axis],
            false => {
                (area.low[axis] as usize).min(size[axis])
                    ..(area.high[axis].ceil() as usize).min(size[axis])
            }
        })
    }

    /// How many pixels drawing it looks at.
    pub fn cost(&self, target: &Pixmap) -> usize {
        let [columns, rows] = self.reach(target);
        columns.len() * rows.len()
    }

    pub fn draw(&self, target: &mut Pixmap) {
        let Picture { image, part } = self.picture;
        let to_source = DAffine2::from_scale(self.picture.size()) * self.placement.inverse();
        if !to_source.is_finite() {
            return;
        }
        let fixed =
            |point: DVec2| point.to_array().map(|along| (along * (1u64 << FRACTION) as f64) as i64);
        let step = fixed(to_source.matrix2.x_axis);
        let size = [part.width(), part.height()].map(i64::from);
        let stride = image.width() as usize;
        let source =
            &image.data().as_chunks::<4>().0[part.y() as usize * stride + part.x() as usize..];
        let [red, green, blue, opacity] = self.tint;
        let tint = [red, green, blue, 1.0].map(|part| (part * opacity * 256.0).round() as u32);
        let [columns, rows] = self.reach(target);
        let width = target.width() as usize;
        let pixels = target.data_mut().as_chunks_mut::<4>().0;
        for row in rows {
            let mut at =
                fixed(to_source.transform_point2(dvec2(columns.start as f64, row as f64) + SAMPLE));
            let line = &mut pixels[row * width..][columns.clone()];
            let [x, y] = at.map(|along| along >> FRACTION);
            let is_inside = x >= 0 && x + line.len() as i64 <= size[0] && (0..size[1]).contains(&y);
            if is_inside && step == [1 << FRACTION, 0] && tint == [256; 4] {
                overlay(line, &source[y as usize * stride + x as usize..][..line.len()]);
                continue;
            }
            for pixel in line {
                let x = wrapped(at[0] >> FRACTION, size[0], self.repeats[0]);
                let y = wrapped(at[1] >> FRACTION, size[1], self.repeats[1]);
                if x >= 0 && x < size[0] && y >= 0 && y < size[1] {
                    blend(pixel, source[y as usize * stride + x as usize], tint);
                }
                at = [at[0].wrapping_add(step[0]), at[1].wrapping_add(step[1])];
            }
        }
    }
}

/// Puts a row over one of the same length. Most of the ground is solid or clear for long stretches.
fn overlay(line: &mut [[u8; 4]], source: &[[u8; 4]]) {
    for (line, source) in line.chunks_mut(32).zip(source.chunks(32)) {
        let words = || source.iter().map(|pixel| u32::from_le_bytes(*pixel));
        if words().fold(u32::MAX, |all, word| all & word) >> 24 == 255 {
            line.copy_from_slice(source);
        } else if words().fold(0, |any, word| any | word) != 0 {
            for (pixel, over) in line.iter_mut().zip(source) {
                blend(pixel, *over, [256; 4]);
            }
        }
    }
}

#[inline(always)]
fn wrapped(place: i64, size: i64, repeats: bool) -> i64 {
    if repeats { (place as i32).rem_euclid(size as i32).into() } else { place }
}

/// Puts `source` over `pixel`. Both are premultiplied, and `tint` is in 256ths.
#[inline(always)]
fn blend(pixel: &mut [u8; 4], source: [u8; 4], tint: [u32; 4]) {
    if source[3] == 255 && tint == [256; 4] {
        *pixel = source;
    } else if source[3] > 0 {
        let clear = 255 - ((u32::from(source[3]) * tint[3]) >> 8);
        let mix = |part: usize| {
            (((u32::from(source[part]) * tint[part]) >> 8)
                + (u32::from(pixel[part]) * clear + 127) / 255) as u8
        };
        *pixel = [mix(0), mix(1), mix(2), mix(3)];
    }
}
