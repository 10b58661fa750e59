//! Signs. They are drawn in the pixels of the game's picture, so that their lettering stays sharp.

use animas_platformer::{DVec2, dvec2};
use burr_data::level::{Camera, Sign};
use tiny_skia::{FilterQuality, Pixmap, PixmapPaint};

use super::canvas::{Canvas, GOLD, WHITE, WOOD, rgba};
use super::lettering;
use super::props::in_view;

/// From one line to the next.
const LINE: f64 = 12.0;
/// From the ground to the board.
const POSTS: f64 = 46.0;

/// Draws them in play, on a `canvas` of the level.
pub(super) fn signs(canvas: &mut Canvas<'_>, signs: &[Sign]) {
    let origin = dvec2(canvas.transform.tx.into(), canvas.transform.ty.into());
    let zoom = f64::from(canvas.transform.sx);
    for sign in in_view(canvas, signs, |sign| sign.foot.x) {
        board(canvas.pixmap, sign, (origin + sign.foot * zoom).round());
    }
}

/// Draws them at any zoom, each over as much of the level as it covers in play under `camera`.
pub(super) fn scaled_signs(canvas: &mut Canvas<'_>, signs: &[Sign], camera: Camera) {
    let paint = PixmapPaint { quality: FilterQuality::Bicubic, ..PixmapPaint::default() };
    for sign in in_view(canvas, signs, |sign| sign.foot.x) {
        let half = half_size(sign);
        let foot = dvec2(half.x, POSTS + 2.0 * half.y) + 4.0;
        let mut picture =
            Pixmap::new(2 * foot.x as u32, foot.y as u32).expect("the size is not zero");
        board(&mut picture, sign, foot);
        let placed = canvas.at(sign.foot, 0.0, DVec2::splat(camera.zoom().recip()));
        let corner = -foot.as_ivec2();
        placed.pixmap.draw_pixmap(
            corner.x,
            corner.y,
            picture.as_ref(),
            &paint,
            placed.transform,
            None,
        );
    }
}

/// That of its board, inside the frame.
fn half_size(sign: &Sign) -> DVec2 {
    let widest = sign.lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    dvec2(widest as f64 * 4.0 + 8.0, sign.lines.len() as f64 * LINE / 2.0 + 5.0)
}

/// Draws one sign, with the middle of its base at the pixel `foot`.
fn board(picture: &mut Pixmap, sign: &Sign, foot: DVec2) {
    let half = half_size(sign);
    let middle = foot - dvec2(0.0, POSTS + half.y);
    let mut canvas = Canvas::of(picture);
    for side in [-0.6, 0.6] {
        canvas.block(foot + dvec2((side * half.x).round(), -24.0), (2.0, 24.0), WOOD[1]);
    }
    canvas.block(middle, half + 2.0, WOOD[0]);
    canvas.block(middle, half, 0x4a2d1a);
    for (row, line) in sign.lines.iter().enumerate() {
        let indent = line.chars().count() as f64 * 4.0;
        let corner = middle + dvec2(-indent, 7.0 - half.y + row as f64 * LINE);
        let colour = if row == 0 { GOLD } else { WHITE };
        lettering::write(picture, corner.as_ivec2(), 1, rgba(colour), line);
    }
}
