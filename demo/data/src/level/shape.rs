//! The pieces that a level's ground is made of.

use std::f64::consts::TAU;

use animas_platformer::DVec2;
use serde::Serialize;

/// How thick a loop's band is, in px.
pub const LOOP_THICKNESS: f64 = 18.0;
const LOOP_SIDES: u32 = 48;

/// A piece of ground.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Shape {
    /// A solid polygon.
    Ground(Vec<DVec2>),
    /// A line with earth below it.
    Surface(Vec<DVec2>),
    /// A one-way polygon.
    Platform(Vec<DVec2>),
    /// A loop, by its centre and its inner radius.
    Loop(DVec2, f64),
}

impl Shape {
    /// The top left and bottom right of the box around it, or around a loop's inside.
    pub fn bounds(&self) -> (DVec2, DVec2) {
        match self {
            Self::Ground(points) | Self::Surface(points) | Self::Platform(points) => (
                points.iter().copied().fold(DVec2::MAX, DVec2::min),
                points.iter().copied().fold(DVec2::MIN, DVec2::max),
            ),
            Self::Loop(centre, radius) => (centre - radius, centre + radius),
        }
    }

    /// Its sides, each with the open air on its left as seen on screen. A loop's inner sides come first.
    pub fn edges(&self) -> Vec<[DVec2; 2]> {
        match self {
            Self::Surface(points) => points.windows(2).map(|side| [side[0], side[1]]).collect(),
            Self::Ground(points) | Self::Platform(points) => {
                let next = points.iter().cycle().skip(1);
                let mut edges =
                    Vec::from_iter(points.iter().zip(next).map(|(from, to)| [*from, *to]));
                let is_clockwise =
                    edges.iter().map(|[from, to]| from.perp_dot(*to)).sum::<f64>() >= 0.0;
                if !is_clockwise {
                    for edge in &mut edges {
                        edge.reverse();
                    }
                }
                edges
            }
            Self::Loop(centre, radius) => {
                let point = |corner: u32, radius: f64| {
                    let angle = f64::from(corner % LOOP_SIDES) * TAU / f64::from(LOOP_SIDES);
                    centre + DVec2::from_angle(angle) * radius
                };
                let inner =
                    (0..LOOP_SIDES).map(|side| [side + 1, side].map(|end| point(end, *radius)));
                let outer = (0..LOOP_SIDES)
                    .map(|side| [side, side + 1].map(|end| point(end, radius + LOOP_THICKNESS)));
                inner.chain(outer).collect()
            }
        }
    }
}
