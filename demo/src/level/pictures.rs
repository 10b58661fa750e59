//! The images of a map.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use tiny_skia::Pixmap;

use super::guard::MAX_SIDE;

/// The most pixels in all of a map's images, and again in all the tiles cut from them.
const MAX_PIXELS: u64 = 64 << 20;

/// The images of a map, and the tiles cut from them. `None` is one that could not be read.
#[derive(Default)]
pub(super) struct Pictures {
    pub images: HashMap<PathBuf, Option<Pixmap>>,
    pub tiles: HashMap<(usize, u32), Option<Arc<Pixmap>>>,
    pixels: u64,
    pub placed: usize,
}

impl Pictures {
    /// Counts some pixels, and tells whether they are within the limit.
    pub fn spend(&mut self, width: u32, height: u32) -> bool {
        self.pixels += u64::from(width) * u64::from(height);
        self.pixels <= 2 * MAX_PIXELS
    }

    pub fn decode(&mut self, bytes: &[u8]) -> Result<Pixmap> {
        // A PNG gives its size in these bytes. Reading it first keeps a huge one from being decoded.
        let side = |at: usize| bytes.get(at..)?.first_chunk().copied().map(u32::from_be_bytes);
        let (width, height) = side(16)
            .zip(side(20))
            .filter(|_| bytes.starts_with(b"\x89PNG"))
            .context("it is not a PNG")?;
        ensure!(
            f64::from(width.max(height)) <= MAX_SIDE && self.spend(width, height),
            "it is too large"
        );
        Ok(Pixmap::decode_png(bytes)?)
    }
}
