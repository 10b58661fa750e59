//! The game's own typeface: ASCII in round strokes, whose shapes are in `lettering.txt`.

use std::sync::OnceLock;

use glam::{IVec2, Vec2, ivec2, vec2};
use tiny_skia::{Path, PathBuilder, Pixmap, Transform};

use super::canvas::{Canvas, WHITE};

const SHAPES: &str = include_str!("lettering.txt");
/// How wide a letter's cell is at size 1, in pixels.
const CELL: usize = 8;
const LARGEST: usize = 10;

/// The pixels of a letter, from the upper left of its cell, and how much of each it covers.
type Glyph = Vec<(IVec2, u8)>;

/// By size and by code. Each is painted when it is first needed.
static GLYPHS: [[OnceLock<Glyph>; 128]; LARGEST] =
    [const { [const { OnceLock::new() }; 128] }; LARGEST];

/// Writes a line whose upper left is at `corner`. What falls outside the picture is left out.
pub(super) fn write(picture: &mut Pixmap, corner: IVec2, size: usize, rgba: [u8; 4], text: &str) {
    let size = size.clamp(1, LARGEST);
    let bounds = ivec2(picture.width() as i32, picture.height() as i32);
    let pixels = picture.data_mut().as_chunks_mut::<4>().0;
    for (letter, x) in text.chars().zip((corner.x..bounds.x).step_by(CELL * size)) {
        let letter = if letter.is_ascii() { letter } else { '?' };
        let glyph = GLYPHS[size - 1][letter as usize].get_or_init(|| painted(letter, size));
        for (offset, cover) in glyph {
            let at = corner.with_x(x) + offset;
            if at.cmpge(IVec2::ZERO).all() && at.cmplt(bounds).all() {
                blend(&mut pixels[(at.y * bounds.x + at.x) as usize], rgba, *cover);
            }
        }
    }
}

fn blend(pixel: &mut [u8; 4], ink: [u8; 4], cover: u8) {
    let cover = u16::from(cover);
    for (part, ink) in pixel.iter_mut().zip(ink) {
        *part = ((u16::from(ink) * cover + u16::from(*part) * (255 - cover)) / 255) as u8;
    }
}

fn painted(letter: char, size: usize) -> Glyph {
    // With a margin, for strokes that reach out of the cell.
    let margin = 2 * size as i32;
    let side = 14 * size as i32;
    let mut picture = Pixmap::new(side as u32, side as u32).expect("the size is not zero");
    let transform = Transform::from_translate(margin as f32, margin as f32);
    let width = if size == 1 { 1.25 } else { 1.4 * size as f32 };
    Canvas { pixmap: &mut picture, transform }.round_stroke(
        path(letter, size).as_ref(),
        width,
        WHITE,
    );
    let covered = (0..).zip(picture.pixels()).filter(|(_, pixel)| pixel.alpha() > 0);
    covered
        .map(|(place, pixel)| (ivec2(place % side, place / side) - margin, pixel.alpha()))
        .collect()
}

/// The middle of a letter's strokes, if it has any.
fn path(letter: char, size: usize) -> Option<Path> {
    let shape = SHAPES.lines().find_map(|line| line.strip_prefix(letter)?.strip_prefix("  "))?;
    let mut path = PathBuilder::new();
    for stroke in shape.split('|') {
        if let [from, to] = Vec::from_iter(stroke.split_whitespace())[..]
            && from == to
        {
            let dot = point(from, size);
            path.push_circle(dot.x, dot.y, 0.25 * size as f32);
            continue;
        }
        let mut corner: Option<Vec2> = None;
        for (place, word) in stroke.split_whitespace().enumerate() {
            let to = point(word.trim_start_matches('~'), size);
            match corner.take() {
                _ if place == 0 => path.move_to(to.x, to.y),
                _ if word.starts_with('~') => corner = Some(to),
                Some(corner) => path.quad_to(corner.x, corner.y, to.x, to.y),
                None => path.line_to(to.x, to.y),
            }
        }
    }
    path.finish()
}

/// The place that two digits name. It is the middle of a pixel, which keeps thin strokes sharp.
fn point(digits: &str, size: usize) -> Vec2 {
    let [across, down] = [0, 1].map(|axis| f32::from(digits.as_bytes()[axis] - b'0'));
    (vec2(1.0 + across * 5.0 / 6.0, down - 0.7) * size as f32).round() + 0.5
}
