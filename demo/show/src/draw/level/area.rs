//! Boxes, and finding which of many things lie in one.

use std::ops::Range;

use animas_platformer::DVec2;
use glam::DAffine2;

/// How many things share a box in an [`Index`].
const RUN: usize = 64;

#[derive(Clone, Copy)]
pub struct Area {
    pub low: DVec2,
    pub high: DVec2,
}

impl Area {
    pub fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        let empty = Self { low: DVec2::MAX, high: DVec2::MIN };
        points.into_iter().fold(empty, |Self { low, high }, point| Self {
            low: low.min(point),
            high: high.max(point),
        })
    }

    /// The box around where `placement` takes a square of side 1.
    pub fn of_square(placement: DAffine2) -> Self {
        let corners = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE];
        Self::around(corners.map(|corner| placement.transform_point2(corner)))
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    pub fn meets(self, other: Self) -> bool {
        self.low.cmple(other.high).all() && other.low.cmple(self.high).all()
    }
}

/// A box for each run of things in a list. Neighbours in a map's lists are mostly neighbours in space,
/// so this finds them quickly, and keeps their order.
pub struct Index {
    runs: Vec<Area>,
    length: usize,
}

impl Index {
    pub fn new<T>(things: &[T], area_of: impl Fn(&T) -> Area) -> Self {
        let around = |run: &[T]| {
            Area::around(run.iter().map(&area_of).flat_map(|area| [area.low, area.high]))
        };
        Self { runs: things.chunks(RUN).map(around).collect(), length: things.len() }
    }

    /// Stretches of the list that hold all that meets `area`, and perhaps more.
    pub fn near(&self, area: Area) -> impl DoubleEndedIterator<Item = Range<usize>> {
        let runs = self.runs.iter().enumerate().filter(move |(_, run)| run.meets(area));
        runs.map(|(place, _)| place * RUN..self.length.min((place + 1) * RUN))
    }
}
