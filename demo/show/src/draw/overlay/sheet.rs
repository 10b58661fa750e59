//! Boxes and text on the overlay's picture.

use std::ops::Range;

use glam::ivec2;
use tiny_skia::Pixmap;

use crate::draw::canvas::{Colour, fill_row, rgba};
use crate::draw::font::Font;

/// Behind the tabs and the plots.
pub(super) const PANEL: Colour = 0x1e2240;
/// A line between two parts.
pub(super) const RULE: Colour = 0x3a4070;

/// A picture to write on, in its own pixels. What falls outside it is left out.
pub(super) struct Sheet<'a>(pub &'a mut Pixmap);

impl Sheet<'_> {
    fn width(&self) -> usize {
        self.0.width() as usize
    }

    fn rows(&mut self) -> impl Iterator<Item = &mut [[u8; 4]]> {
        let width = self.width();
        self.0.data_mut().as_chunks_mut().0.chunks_mut(width)
    }

    pub fn fill(&mut self, x: Range<usize>, y: Range<usize>, colour: Colour) {
        let x = x.start.min(self.width())..x.end.min(self.width());
        for row in self.rows().take(y.end).skip(y.start) {
            fill_row(&mut row[x.clone()], colour);
        }
    }

    /// Puts a smaller picture at the left edge, from the row `top` down.
    pub fn paste(&mut self, picture: &Pixmap, top: usize) {
        let rows = picture.data().as_chunks::<4>().0.chunks(picture.width() as usize);
        for (ours, theirs) in self.rows().skip(top).zip(rows) {
            ours[..theirs.len()].copy_from_slice(theirs);
        }
    }

    /// Writes one letter if all of it fits across, with the upper left of its cell at `(x, y)`.
    pub fn letter(&mut self, (x, y): (usize, usize), font: &Font, colour: Colour, letter: char) {
        if x + font.width <= self.width() {
            font.letter(self.0, ivec2(x as i32, y as i32), 1, rgba(colour), letter);
        }
    }

    /// Writes a line, and gives the x at which it ends.
    pub fn text(&mut self, at: (usize, usize), font: &Font, colour: Colour, text: &str) -> usize {
        let (mut x, y) = at;
        for letter in text.chars() {
            self.letter((x, y), font, colour, letter);
            x += font.width;
        }
        x
    }
}
