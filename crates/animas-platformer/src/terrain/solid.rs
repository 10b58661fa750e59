//! The shapes that terrain is built from.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};
use serde::{Deserialize, Serialize};

/// One of the two planes of a level. A loop has half of itself in each, so that its way in and its
/// way out can cross. A body starts in the front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Layer {
    /// The plane that a body starts in.
    Front,
    /// The other one.
    Back,
}

/// A piece of terrain. It is solid from all sides and in both layers, unless you say otherwise.
#[derive(Clone, Debug, PartialEq)]
pub struct Solid {
    pub(super) points: Vec<DVec2>,
    pub(super) closed: bool,
    pub(super) one_way: bool,
    pub(super) layer: Option<Layer>,
}

impl Solid {
    /// A filled polygon, which may be concave and may wind either way.
    pub fn polygon(points: impl IntoIterator<Item = DVec2>) -> Self {
        Self { closed: true, ..Self::polyline(points) }
    }

    /// A line with no thickness.
    pub fn polyline(points: impl IntoIterator<Item = DVec2>) -> Self {
        Self { points: points.into_iter().collect(), closed: false, one_way: false, layer: None }
    }

    /// The rectangle between two opposite corners.
    pub fn rectangle(corner: DVec2, opposite: DVec2) -> Self {
        Self::polygon([corner, dvec2(opposite.x, corner.y), opposite, dvec2(corner.x, opposite.y)])
    }

    /// Solid from one side only: a polygon from above, and a polyline from the side that is above
    /// where it runs left to right.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self { one_way: true, ..self }
    }

    /// Solid only for a body in `layer`.
    #[must_use]
    pub fn in_layer(self, layer: Layer) -> Self {
        Self { layer: Some(layer), ..self }
    }

    /// Its corners.
    pub fn points(&self) -> &[DVec2] {
        &self.points
    }

    /// Its edges, each with its solid side on the left.
    pub(super) fn edges(&self) -> Vec<(DVec2, DVec2)> {
        let next = self.points.iter().skip(1).chain(self.points.first().filter(|_| self.closed));
        let mut edges: Vec<(DVec2, DVec2)> =
            self.points.iter().copied().zip(next.copied()).collect();
        if self.closed && self.one_way {
            if edges.iter().map(|(from, to)| from.perp_dot(*to)).sum::<f64>() < 0.0 {
                for (from, to) in &mut edges {
                    std::mem::swap(from, to);
                }
            }
            edges.retain(|(from, to)| to.x > from.x);
        }
        edges
    }

    /// The right half, the top and the left half of a loop.
    pub(super) fn loop_parts(centre: DVec2, radius: f64, thickness: f64) -> [Self; 3] {
        const SIDES: i32 = 48;
        /// Where the halves end, counting sides from the bottom. The top is in both layers, so that
        /// the body is clear of both halves as it changes layer.
        const SHOULDER: i32 = 18;
        let point = |corner: i32, radius: f64| {
            let (sin, cos) = libm::sincos(f64::from(corner.abs()) * TAU / f64::from(SIDES));
            let is_top = corner.abs() == SIDES / 2;
            let across = if is_top { 0.0 } else { sin * f64::from(corner.signum()) };
            centre + dvec2(across, cos) * radius
        };
        let band = |corners: Vec<i32>| {
            let outer = corners.iter().rev().map(|corner| point(*corner, radius + thickness));
            Self::polygon(corners.iter().map(|corner| point(*corner, radius)).chain(outer))
        };
        [
            band((0..=SHOULDER).collect()).in_layer(Layer::Front),
            band((SHOULDER..SIDES / 2).chain(-SIDES / 2..=-SHOULDER).collect()),
            band((-SHOULDER..=0).collect()).in_layer(Layer::Back),
        ]
    }
}
