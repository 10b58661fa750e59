//! Animated GIFs.

use std::collections::HashMap;

use anyhow::{Context, Result};
use tiny_skia::Pixmap;

/// A GIF counts in hundredths of a second, and three frames are five of those.
pub const FRAMES_PER_PICTURE: usize = 3;

/// A GIF that is being made.
#[derive(Default)]
pub struct Clip {
    /// It starts with the first picture, whose size it takes.
    encoder: Option<gif::Encoder<Vec<u8>>>,
    last: Vec<[u8; 4]>,
}

impl Clip {
    /// Adds the pixels that have changed, in their 255 commonest colours. The art is flat, so unlike a
    /// general quantiser this leaves large areas exact, and they do not shimmer.
    pub fn add(&mut self, picture: &Pixmap) -> Result<()> {
        let width = picture.width() as u16;
        let height = picture.height() as u16;
        let pixels = picture.data().as_chunks::<4>().0;
        let changed = pixels.iter().enumerate().map(|(place, pixel @ [r, g, b, _])| {
            (self.last.get(place) != Some(pixel)).then_some([r | 3, g | 3, b | 3])
        });
        let changed = Vec::from_iter(changed);
        let runs = || changed.chunk_by(|a, b| a == b).map(|run| (run[0], run.len()));
        let (mut palette, places) =
            palette(runs().filter_map(|(colour, length)| Some((colour?, length))));
        let unchanged = palette.len() as u8;
        palette.push([0; 3]);
        let indices = runs().flat_map(|(colour, length)| {
            std::iter::repeat_n(colour.map_or(unchanged, |colour| places[&colour]), length)
        });
        let indices = Vec::from_iter(indices);
        let colours = palette.as_flattened();
        let frame =
            gif::Frame::from_palette_pixels(width, height, indices, colours, Some(unchanged));
        let encoder = match &mut self.encoder {
            Some(encoder) => encoder,
            None => {
                let encoder =
                    self.encoder.insert(gif::Encoder::new(Vec::new(), width, height, &[])?);
                encoder.set_repeat(gif::Repeat::Infinite)?;
                encoder
            }
        };
        encoder.write_frame(&gif::Frame {
            delay: 5,
            dispose: gif::DisposalMethod::Keep,
            ..frame
        })?;
        self.last = pixels.to_vec();
        Ok(())
    }

    /// The bytes of the file.
    pub fn finish(self) -> Result<Vec<u8>> {
        Ok(self.encoder.context("the animation has no pictures")?.into_inner()?)
    }
}

/// The 255 commonest colours of some `runs` of pixels, and the place of the nearest for every colour.
fn palette(runs: impl Iterator<Item = ([u8; 3], usize)>) -> (Vec<[u8; 3]>, HashMap<[u8; 3], u8>) {
    let mut counts = HashMap::new();
    for (colour, length) in runs {
        *counts.entry(colour).or_insert(0) += length;
    }
    let mut palette = Vec::from_iter(counts.keys().copied());
    palette.sort_by_cached_key(|colour| (std::cmp::Reverse(counts[colour]), *colour));
    palette.truncate(255);
    let distance = |a: &[u8; 3], b: &[u8; 3]| {
        a.iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2)).sum::<u32>()
    };
    let nearest = |colour: &[u8; 3]| {
        (0..palette.len()).min_by_key(|place| distance(colour, &palette[*place])).unwrap_or(0) as u8
    };
    let places = counts.keys().map(|colour| (*colour, nearest(colour))).collect();
    (palette, places)
}
