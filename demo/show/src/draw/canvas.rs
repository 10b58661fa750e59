//! Shapes and text on a picture, through a transform.

use std::ops::Range;

use animas_platformer::{DVec2, dvec2};
use glam::ivec2;
use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform,
};

use super::lettering;

/// The picture's width in pixels.
pub const WIDTH: usize = 640;
/// The picture's height in pixels.
pub const HEIGHT: usize = 360;

/// Picture pixels to one of a sprite's, outside a level.
pub(super) const ZOOM: f64 = 1.5;

/// `0xRRGGBB`, with the top byte saying how see-through it is: 0 is solid.
pub(super) type Colour = u32;

pub(super) const WHITE: Colour = 0xffffff;
pub(super) const INK: Colour = 0x201828;
pub(super) const GOLD: Colour = 0xffd23e;
pub(super) const RED: Colour = 0xff6a5a;
/// Text that is not chosen, or matters less.
pub(super) const DIM: Colour = 0xb9c0dc;

/// A plank, and its shadow.
pub(super) const WOOD: [Colour; 2] = [0xc9955a, 0x6e4626];

pub(super) fn rgba(colour: Colour) -> [u8; 4] {
    let [clear, r, g, b] = colour.to_be_bytes();
    [r, g, b, 255 - clear]
}

/// The colour that is the share `t` of the way from `a` to `b`.
pub(super) fn mix(a: Colour, b: Colour, t: f64) -> Colour {
    let [a, b] = [a, b].map(u32::to_be_bytes);
    u32::from_be_bytes(std::array::from_fn(|part| {
        (f64::from(a[part]) + (f64::from(b[part]) - f64::from(a[part])) * t.clamp(0.0, 1.0)) as u8
    }))
}

/// Sixteen pixels at a time, which is several times as fast as `fill`.
pub(super) fn fill_row(row: &mut [[u8; 4]], colour: Colour) {
    let (blocks, rest) = row.as_chunks_mut::<16>();
    blocks.fill([rgba(colour); 16]);
    rest.fill(rgba(colour));
}

fn paint(colour: Colour) -> Paint<'static> {
    let [r, g, b, a] = rgba(colour);
    let mut paint = Paint::default();
    paint.set_color_rgba8(r, g, b, a);
    paint
}

/// Adds a line through `points` to a path.
pub(super) fn trace(path: &mut PathBuilder, points: impl IntoIterator<Item = DVec2>) {
    for (place, point) in points.into_iter().enumerate() {
        if place == 0 {
            path.move_to(point.x as f32, point.y as f32)
        } else {
            path.line_to(point.x as f32, point.y as f32)
        }
    }
}

pub(super) struct Canvas<'a> {
    pub pixmap: &'a mut Pixmap,
    pub transform: Transform,
}

impl<'a> Canvas<'a> {
    /// A canvas in the picture's own pixels.
    pub fn of(pixmap: &'a mut Pixmap) -> Self {
        Self { pixmap, transform: Transform::identity() }
    }

    /// A canvas whose origin is `at`, turned clockwise by `radians`, and then scaled.
    pub fn at(
        &mut self,
        at: impl Into<DVec2>,
        radians: f64,
        scale: impl Into<DVec2>,
    ) -> Canvas<'_> {
        let at = at.into().as_vec2();
        let scale = scale.into().as_vec2();
        let transform = self
            .transform
            .pre_translate(at.x, at.y)
            .pre_rotate(radians.to_degrees() as f32)
            .pre_scale(scale.x, scale.y);
        Canvas { pixmap: self.pixmap, transform }
    }

    pub fn pixels(&mut self) -> &mut [[u8; 4]] {
        self.pixmap.data_mut().as_chunks_mut().0
    }

    pub fn fill(&mut self, path: Option<&Path>, colour: Colour) {
        if let Some(path) = path {
            self.pixmap.fill_path(path, &paint(colour), FillRule::Winding, self.transform, None);
        }
    }

    pub fn stroke(&mut self, path: Option<&Path>, width: f32, colour: Colour) {
        self.joined_stroke(path, width, LineJoin::Bevel, colour);
    }

    /// The same with round corners, which is slower.
    pub fn round_stroke(&mut self, path: Option<&Path>, width: f32, colour: Colour) {
        self.joined_stroke(path, width, LineJoin::Round, colour);
    }

    fn joined_stroke(
        &mut self,
        path: Option<&Path>,
        width: f32,
        line_join: LineJoin,
        colour: Colour,
    ) {
        let stroke = Stroke { width, line_cap: LineCap::Round, line_join, ..Stroke::default() };
        if let Some(path) = path {
            self.pixmap.stroke_path(path, &paint(colour), &stroke, self.transform, None);
        }
    }

    pub fn polygon<P: Into<DVec2>>(&mut self, points: impl IntoIterator<Item = P>, colour: Colour) {
        self.fill(path_through(points).as_ref(), colour);
    }

    pub fn line<P: Into<DVec2>>(
        &mut self,
        points: impl IntoIterator<Item = P>,
        width: f32,
        colour: Colour,
    ) {
        self.stroke(path_through(points).as_ref(), width, colour);
    }

    /// The part of a circle from the angle `from` to `to`, in radians clockwise from the right.
    pub fn arc(&mut self, radius: f64, (from, to): (f64, f64), width: f32, colour: Colour) {
        let steps = ((to - from).abs() * radius / 6.0).ceil().max(1.0);
        let angle = |step: u32| from + (to - from) * f64::from(step) / steps;
        let points = (0..=steps as u32).map(|step| DVec2::from_angle(angle(step)) * radius);
        self.line(points, width, colour);
    }

    pub fn oval(&mut self, centre: impl Into<DVec2>, radii: impl Into<DVec2>, colour: Colour) {
        self.fill(
            rect(centre.into(), radii.into()).and_then(PathBuilder::from_oval).as_ref(),
            colour,
        );
    }

    pub fn disc(&mut self, centre: impl Into<DVec2>, radius: f64, colour: Colour) {
        self.oval(centre, (radius, radius), colour);
    }

    pub fn hoop(
        &mut self,
        centre: impl Into<DVec2>,
        radii: impl Into<DVec2>,
        width: f32,
        colour: Colour,
    ) {
        self.stroke(
            rect(centre.into(), radii.into()).and_then(PathBuilder::from_oval).as_ref(),
            width,
            colour,
        );
    }

    pub fn block(&mut self, centre: impl Into<DVec2>, half: impl Into<DVec2>, colour: Colour) {
        self.fill(rect(centre.into(), half.into()).map(PathBuilder::from_rect).as_ref(), colour);
    }

    /// A star with `points` points, turned clockwise by `radians`.
    pub fn star(
        &mut self,
        centre: impl Into<DVec2>,
        (inner, outer): (f64, f64),
        points: u32,
        radians: f64,
        colour: Colour,
    ) {
        let centre = centre.into();
        let corner = |n: u32| {
            centre
                + DVec2::from_angle(
                    radians + f64::from(n) * std::f64::consts::PI / f64::from(points),
                ) * if n.is_multiple_of(2) { outer } else { inner }
        };
        self.polygon((0..points * 2).map(corner), colour);
    }

    /// Darkens a box of the picture to a third, ignoring the transform.
    pub fn shade(&mut self, x: Range<usize>, y: Range<usize>) {
        for row in self.pixels().chunks_mut(WIDTH).take(y.end).skip(y.start) {
            for [r, g, b, _] in &mut row[x.clone()] {
                (*r, *g, *b) = (*r / 3, *g / 3, *b / 3 + 14);
            }
        }
    }

    /// Darkens the whole picture so far that no text in it competes with a menu's.
    pub fn veil(&mut self) {
        for [r, g, b, _] in self.pixels() {
            (*r, *g, *b) = (*r / 16 + 16, *g / 16 + 18, *b / 16 + 38);
        }
    }

    /// A bar that is filled from the left by `share`, from 0 to 1.
    pub fn gauge(&mut self, x: Range<usize>, y: Range<usize>, share: f64, colour: Colour) {
        let filled = (x.len() as f64 * share.clamp(0.0, 1.0)).ceil() as usize;
        for row in self.pixels().chunks_mut(WIDTH).take(y.end).skip(y.start) {
            row[x.clone()].fill(rgba(0x4a5078));
            row[x.clone()][..filled].fill(rgba(colour));
        }
    }

    /// Writes `text` with a shadow from the pixel `(x, y)`, each letter `8 * size` pixels wide.
    pub fn text(&mut self, (x, y): (usize, usize), size: usize, colour: Colour, text: &str) {
        let corner = ivec2(x as i32, y as i32);
        let shadow = corner + size.div_ceil(2).min(4) as i32;
        lettering::write(self.pixmap, shadow, size, rgba(INK), text);
        lettering::write(self.pixmap, corner, size, rgba(colour), text);
    }

    pub fn centred(&mut self, y: usize, size: usize, colour: Colour, text: &str) {
        self.text(
            (WIDTH.saturating_sub(text.chars().count() * 8 * size) / 2, y),
            size,
            colour,
            text,
        );
    }
}

/// The middle of the picture.
pub(super) const MIDDLE: DVec2 = dvec2(WIDTH as f64 / 2.0, HEIGHT as f64 / 2.0);

fn rect(centre: DVec2, half: DVec2) -> Option<Rect> {
    let low = (centre - half.abs()).as_vec2();
    let high = (centre + half.abs()).as_vec2();
    Rect::from_ltrb(low.x, low.y, high.x, high.y)
}

fn path_through<P: Into<DVec2>>(points: impl IntoIterator<Item = P>) -> Option<Path> {
    let mut path = PathBuilder::new();
    trace(&mut path, points.into_iter().map(Into::into));
    path.finish()
}
