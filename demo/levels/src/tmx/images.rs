//! A map's images. Each is decoded once, when it is first needed.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use image::{ImageFormat, ImageReader};
use tiny_skia::{ColorU8, IntSize, Pixmap};

use super::Files;
use super::cells::base64;

use super::xml::Element;

/// The longest side of a tile or an image, in px.
pub const MAX_SIDE: u32 = 8192;
/// The most pixels in all of a map's images.
const MAX_PIXELS: u64 = 128 << 20;

/// What an `image` element says.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Source {
    /// Its file, or else a name for the bytes that the element holds.
    path: PathBuf,
    embedded: Option<Arc<[u8]>>,
    /// The colour that stands for nothing.
    key: Option<[u8; 4]>,
    /// The size that it had when the map was saved.
    pub stated_size: Option<[u32; 2]>,
}

impl Source {
    /// That of the `image` in `owner`, which is in `file`, if there is one.
    pub fn of(owner: &Element, file: &Path) -> Result<Option<Self>> {
        let Some(image) = owner.child("image") else { return Ok(None) };
        let (path, embedded) = match (image.get("source"), image.child("data")) {
            (Some(name), _) if !name.is_empty() => (beside(file, name), None),
            (_, Some(data)) => {
                let bytes = base64(data).with_context(|| format!("line {}", data.line))?;
                (format!("the image on line {}", image.line).into(), Some(bytes.into()))
            }
            _ => return Ok(None),
        };
        let [width, height] = ["width", "height"].map(|side| image.number(side, 0..=1_000_000));
        let stated_size = width?.zip(height?).map(<[u32; 2]>::from);
        Ok(Some(Self { path, embedded, key: image.colour("trans")?, stated_size }))
    }
}

/// The file that `name` means in `file`.
pub fn beside(file: &Path, name: &str) -> PathBuf {
    file.parent().unwrap_or(file).join(name)
}

#[derive(Clone)]
pub struct Image {
    pub pixels: Arc<Pixmap>,
    pub is_png: bool,
}

#[derive(Default)]
pub struct Images {
    /// `None` for one that could not be read.
    decoded: HashMap<Source, Option<Image>>,
    pixels: u64,
    /// Why each of those could not.
    pub failures: Vec<String>,
}

impl Images {
    pub fn get(&mut self, source: &Source, files: Files<'_>) -> Option<Image> {
        if let Some(known) = self.decoded.get(source) {
            return known.clone();
        }
        let image = match &source.embedded {
            Some(bytes) => self.decode(bytes, source.key),
            None => files(&source.path).and_then(|bytes| self.decode(&bytes, source.key)),
        };
        if let Err(error) = &image {
            self.failures.push(format!("{}: {error:#}", source.path.display()));
        }
        self.decoded.entry(source.clone()).or_insert(image.ok()).clone()
    }

    fn decode(&mut self, bytes: &[u8], key: Option<[u8; 4]>) -> Result<Image> {
        let format = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled);
        let format = format.context("it is not a PNG, JPEG, GIF or BMP image")?;
        let reader = || ImageReader::with_format(Cursor::new(bytes), format);
        let (width, height) = reader().into_dimensions()?;
        ensure!(width.max(height) <= MAX_SIDE, "a side is longer than {MAX_SIDE} px");
        self.pixels += u64::from(width) * u64::from(height);
        ensure!(
            self.pixels <= MAX_PIXELS,
            "the map's images have more than {MAX_PIXELS} pixels in all"
        );
        let mut data = reader().decode()?.into_rgba8().into_raw();
        for pixel in data.as_chunks_mut::<4>().0 {
            let [r, g, b, a] = *pixel;
            if key == Some(*pixel) {
                *pixel = [0; 4];
            } else if a < 255 {
                let faded = ColorU8::from_rgba(r, g, b, a).premultiply();
                *pixel = [faded.red(), faded.green(), faded.blue(), a];
            }
        }
        let pixels = IntSize::from_wh(width, height).and_then(|size| Pixmap::from_vec(data, size));
        Ok(Image {
            pixels: Arc::new(pixels.context("it is empty")?),
            is_png: format == ImageFormat::Png,
        })
    }
}
