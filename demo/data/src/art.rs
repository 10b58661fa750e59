//! The pictures that a map brings with it.

use std::sync::Arc;

use animas_platformer::{DVec2, dvec2};
use glam::DAffine2;
use tiny_skia::{BlendMode, IntRect, Pixmap};

/// A part of an image.
#[derive(Clone, Debug)]
pub struct Picture {
    /// The whole image.
    pub image: Arc<Pixmap>,
    /// The part, which lies inside it.
    pub part: IntRect,
}

impl Picture {
    /// All of `image`.
    pub fn whole(image: Arc<Pixmap>) -> Self {
        let part = IntRect::from_xywh(0, 0, image.width(), image.height());
        Self { part: part.expect("an image is never empty"), image }
    }

    /// Its width and height.
    pub fn size(&self) -> DVec2 {
        dvec2(self.part.width().into(), self.part.height().into())
    }
}

/// Pictures that show in turn, each with the millisecond at which it ends. There is at least one.
#[derive(Clone, Debug)]
pub struct Animation(Arc<[(u64, Picture)]>);

impl Animation {
    /// One picture for ever.
    pub fn still(picture: Picture) -> Self {
        Self([(0, picture)].into())
    }

    /// From pictures and how many milliseconds each shows for, if there are any.
    pub fn new(frames: Vec<(Picture, u32)>) -> Option<Self> {
        let mut end = 0;
        let frames = Vec::from_iter(frames.into_iter().map(|(picture, length)| {
            end += u64::from(length);
            (end, picture)
        }));
        (!frames.is_empty()).then(|| Self(frames.into()))
    }

    /// What shows after this many milliseconds.
    pub fn at(&self, millis: u64) -> &Picture {
        let Self(frames) = self;
        let (length, _) = frames[frames.len() - 1];
        let frame = millis
            .checked_rem(length)
            .map_or(0, |millis| frames.partition_point(|(end, _)| *end <= millis));
        &frames[frame].1
    }
}

/// A picture in its place.
#[derive(Clone, Debug)]
pub struct Stamp {
    /// What it shows.
    pub animation: Animation,
    /// From the picture, as a square of side 1, to the level.
    pub placement: DAffine2,
    /// From 0 to 1.
    pub opacity: f32,
}

/// How a layer is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// What red, green, blue and opacity are multiplied by.
    pub tint: [f32; 4],
    /// How fast it scrolls on each axis: 1 is with the level, and 0 is not at all.
    pub parallax: DVec2,
    /// How it mixes with what is behind it.
    pub blend: BlendMode,
    /// Whether its picture repeats across, and down.
    pub repeats: [bool; 2],
}

impl Style {
    /// Drawn as it is.
    pub const PLAIN: Self = Self {
        tint: [1.0; 4],
        parallax: DVec2::ONE,
        blend: BlendMode::SourceOver,
        repeats: [false; 2],
    };

    /// This style, for a layer in a group of the style `outer`.
    #[must_use]
    pub fn inside(self, outer: Self) -> Self {
        Self {
            tint: std::array::from_fn(|part| self.tint[part] * outer.tint[part]),
            parallax: self.parallax * outer.parallax,
            ..self
        }
    }
}
