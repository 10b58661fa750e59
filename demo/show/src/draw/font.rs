//! The overlay's typefaces. The game's own is in `lettering.rs`.

use std::convert::Infallible;
use std::sync::LazyLock;

use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, iso_8859_1 as faces};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, Drawable, OriginDimensions, Pixel, Point, Size};
use embedded_graphics::text::{Baseline, Text};
use glam::{IVec2, ivec2};
use tiny_skia::Pixmap;

/// For source, from the largest to the smallest.
pub(super) static SOURCE_FONTS: LazyLock<[Font; 6]> = LazyLock::new(|| {
    [
        Font::latin(&faces::FONT_9X18_BOLD, 20),
        Font::latin(&faces::FONT_8X13_BOLD, 17),
        Font::latin(&faces::FONT_7X14_BOLD, 15),
        Font::latin(&faces::FONT_7X13, 13),
        Font::latin(&faces::FONT_6X12, 12),
        Font::latin(&faces::FONT_6X10, 10),
    ]
});
/// For the overlay's headings.
pub(super) static HEADING: LazyLock<Font> =
    LazyLock::new(|| Font::latin(&faces::FONT_9X18_BOLD, 20));
/// For its other words.
pub(super) static LABEL: LazyLock<Font> = LazyLock::new(|| Font::latin(&faces::FONT_8X13, 17));

/// A typeface whose letters are all one width.
pub(super) struct Font {
    pub width: usize,
    /// From one line to the next.
    pub height: usize,
    /// By their codes. Any other letter shows as `?`.
    glyphs: Vec<Dots>,
}

/// Where each dot of a letter is, from the upper left of its cell.
struct Dots(Vec<IVec2>);

impl Font {
    /// Writes a letter whose upper left is at `corner`, each dot `size` pixels wide. What falls
    /// outside the picture is left out.
    pub fn letter(
        &self,
        picture: &mut Pixmap,
        corner: IVec2,
        size: usize,
        rgba: [u8; 4],
        letter: char,
    ) {
        let Dots(dots) = self.glyphs.get(letter as usize).unwrap_or(&self.glyphs['?' as usize]);
        let bounds = ivec2(picture.width() as i32, picture.height() as i32);
        let pixels = picture.data_mut().as_chunks_mut().0;
        let size = size as i32;
        for dot in dots {
            let start = corner + dot * size;
            let low = start.max(IVec2::ZERO);
            let high = (start + size).min(bounds);
            for y in low.y..high.y {
                for x in low.x..high.x {
                    pixels[(y * bounds.x + x) as usize] = rgba;
                }
            }
        }
    }

    /// The letters of Latin-1 in `face`, in the middle of lines of this `height`.
    fn latin(face: &MonoFont<'_>, height: usize) -> Self {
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
        self.0.extend(pixels.into_iter().map(|Pixel(at, _)| ivec2(at.x, at.y)));
        Ok(())
    }
}
