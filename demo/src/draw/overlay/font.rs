//! The overlay's typefaces, and boxes and text on its picture.

use std::convert::Infallible;
use std::ops::Range;
use std::sync::LazyLock;

use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, iso_8859_1 as faces};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, Drawable, OriginDimensions, Pixel, Point, Size};
use embedded_graphics::text::{Baseline, Text};
use tiny_skia::Pixmap;

use crate::draw::canvas::{Colour, fill_row, rgba};

/// For source, from the largest to the smallest.
pub(super) static FONTS: LazyLock<[Font; 6]> = LazyLock::new(|| {
    [
        Font::new(&faces::FONT_9X18_BOLD, 20),
        Font::new(&faces::FONT_8X13_BOLD, 17),
        Font::new(&faces::FONT_7X14_BOLD, 15),
        Font::new(&faces::FONT_7X13, 13),
        Font::new(&faces::FONT_6X12, 12),
        Font::new(&faces::FONT_6X10, 10),
    ]
});
pub(super) static HEADING: LazyLock<Font> = LazyLock::new(|| Font::new(&faces::FONT_9X18_BOLD, 20));
pub(super) static LABEL: LazyLock<Font> = LazyLock::new(|| Font::new(&faces::FONT_8X13, 17));

/// A typeface whose letters are all one width.
pub(super) struct Font {
    pub width: usize,
    /// From one line to the next.
    pub height: usize,
    /// For each letter of Latin-1, as drawing them afresh is too slow for every frame.
    glyphs: Vec<Dots>,
}

/// The `(x, y)` of each dot of a letter.
struct Dots(Vec<(usize, usize)>);

impl OriginDimensions for Dots {
    fn size(&self) -> Size {
        Size::new(32, 32)
    }
}

impl DrawTarget for Dots {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<BinaryColor>>,
    {
        self.0.extend(pixels.into_iter().map(|Pixel(at, _)| (at.x as usize, at.y as usize)));
        Ok(())
    }
}

impl Font {
    fn new(face: &MonoFont<'_>, height: usize) -> Self {
        let style = MonoTextStyle::new(face, BinaryColor::On);
        let corner = Point::new(0, (height as i32 - face.character_size.height as i32 + 1) / 2);
        let glyph = |code: u8| {
            let letter = char::from(code).to_string();
            let mut dots = Dots(Vec::new());
            let Ok(_) = Text::with_baseline(&letter, corner, style, Baseline::Top).draw(&mut dots);
            dots
        };
        let width = face.character_size.width as usize;
        Self { width, height, glyphs: (0..=u8::MAX).map(glyph).collect() }
    }
}

/// A picture to write on, in its own pixels. What falls outside it is left out.
pub(super) struct Sheet<'a> {
    pixels: &'a mut [[u8; 4]],
    width: usize,
}

impl<'a> Sheet<'a> {
    pub fn of(picture: &'a mut Pixmap) -> Self {
        Self { width: picture.width() as usize, pixels: picture.data_mut().as_chunks_mut().0 }
    }

    pub fn fill(&mut self, x: Range<usize>, y: Range<usize>, colour: Colour) {
        let x = x.start.min(self.width)..x.end.min(self.width);
        for row in self.pixels.chunks_mut(self.width).take(y.end).skip(y.start) {
            fill_row(&mut row[x.clone()], colour);
        }
    }

    /// Puts a smaller picture in the upper left corner.
    pub fn paste(&mut self, picture: &Pixmap) {
        let rows = picture.data().as_chunks::<4>().0.chunks(picture.width() as usize);
        for (ours, theirs) in self.pixels.chunks_mut(self.width).zip(rows) {
            ours[..theirs.len()].copy_from_slice(theirs);
        }
    }

    /// Writes one letter, with the upper left of its cell at `(x, y)`.
    pub fn letter(&mut self, (x, y): (usize, usize), font: &Font, colour: Colour, letter: char) {
        if x + font.width > self.width {
            return;
        }
        let Dots(dots) = font.glyphs.get(letter as usize).unwrap_or(&font.glyphs['?' as usize]);
        let colour = rgba(colour);
        for (across, down) in dots {
            if let Some(pixel) = self.pixels.get_mut((y + down) * self.width + x + across) {
                *pixel = colour;
            }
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
