//! Animated GIFs.

use std::collections::HashMap;

use anyhow::Result;
use tiny_skia::Pixmap;

use super::canvas::{HEIGHT, WIDTH};

/// A GIF counts in hundredths of a second, and three frames are five of those.
pub const FRAMES_PER_PICTURE: usize = 3;

/// A GIF that is being made.
pub struct Clip(gif::Encoder<Vec<u8>>);

impl Clip {
    /// No pictures yet.
    pub fn new() -> Result<Self> {
        let mut encoder = gif::Encoder::new(Vec::new(), WIDTH as u16, HEIGHT as u16, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self(encoder))
    }

    /// Keeps the picture's 256 commonest colours. The art is flat, so unlike a general quantiser this
    /// leaves large areas exact, and they do not shimmer from one picture to the next.
    pub fn add(&mut self, picture: &Pixmap) -> Result<()> {
        let coarse = |[r, g, b, _]: &[u8; 4]| [r | 3, g | 3, b | 3];
        let pixels = picture.data().as_chunks::<4>().0;
        let runs = || pixels.chunk_by(|a, b| a == b).map(|run| (coarse(&run[0]), run.len()));
        let mut counts = HashMap::new();
        runs().for_each(|(colour, length)| *counts.entry(colour).or_insert(0) += length);
        let mut colours: Vec<[u8; 3]> = counts.keys().copied().collect();
        colours.sort_by_key(|colour| (std::cmp::Reverse(counts[colour]), *colour));
        let palette = &colours[..colours.len().min(256)];
        let distance = |a: &[u8; 3], b: &[u8; 3]| {
            a.iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2)).sum::<u32>()
        };
        let nearest = |colour: &[u8; 3]| {
            (0..palette.len()).min_by_key(|place| distance(colour, &palette[*place])).unwrap_or(0)
                as u8
        };
        let places: HashMap<[u8; 3], u8> =
            colours.iter().map(|colour| (*colour, nearest(colour))).collect();
        let indices: Vec<u8> = runs()
            .flat_map(|(colour, length)| std::iter::repeat_n(places[&colour], length))
            .collect();
        let frame = gif::Frame::from_palette_pixels(
            WIDTH as u16,
            HEIGHT as u16,
            indices,
            palette.as_flattened(),
            None,
        );
        Ok(self.0.write_frame(&gif::Frame { delay: 5, ..frame })?)
    }

    /// The bytes of the file.
    pub fn finish(self) -> Result<Vec<u8>> {
        Ok(self.0.into_inner()?)
    }
}
