//! The ground that stands still, in a grid, so that a query costs the same in a level of any length.

mod edge;
mod grid;
mod query;
mod solid;

use std::collections::HashMap;
use std::fmt;

use glam::{DVec2, dvec2};

use crate::geometry::CLASSIC_HALF_SIZE;
pub(crate) use edge::Edge;
pub use edge::Hit;
use grid::cells_along;
pub(crate) use query::Collider;
pub use solid::{Layer, Solid};

/// Why something cannot be added to a [`Terrain`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum TerrainError {
    /// This point is not finite, or is beyond [`Terrain::MAX_COORDINATE`].
    OutOfRange(DVec2),
    /// A polygon has fewer than three points, or a polyline fewer than two.
    TooFewPoints,
    /// A loop's radius is below [`Terrain::MIN_LOOP_RADIUS`], or its thickness is not positive.
    LoopTooSmall,
    /// The edges would be longer than [`Terrain::MAX_LENGTH`] in all.
    TooLarge,
}

impl fmt::Display for TerrainError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfRange(point) => write!(
                f,
                "the point {point} is not within {} px of the origin",
                Terrain::MAX_COORDINATE
            ),
            Self::TooFewPoints => f.write_str("a polygon needs three points, and a polyline two"),
            Self::LoopTooSmall => write!(
                f,
                "a loop needs a thickness, and a radius of {} px or more",
                Terrain::MIN_LOOP_RADIUS
            ),
            Self::TooLarge => {
                write!(f, "the terrain's edges are longer than {} px in all", Terrain::MAX_LENGTH)
            }
        }
    }
}

impl std::error::Error for TerrainError {}

#[derive(Clone, Copy, Debug)]
enum Item {
    Edge {
        edge: Edge,
        layer: Option<Layer>,
        inside_of: Option<(usize, DVec2, DVec2)>,
    },
    /// An upright line that sets the layer of a body that crosses it.
    Switch {
        top: DVec2,
        bottom: f64,
        leftward: Layer,
        rightward: Layer,
    },
}

/// Polygons, polylines and layer switches.
#[derive(Clone, Debug, Default)]
pub struct Terrain {
    items: Vec<Item>,
    /// The items in or next to each cell.
    cells: HashMap<(i32, i32), Vec<usize>>,
    polygons: usize,
    length: f64,
    /// The least y of anything.
    top: f64,
}

impl Terrain {
    /// How far from the origin, in px, terrain may lie on either axis.
    pub const MAX_COORDINATE: f64 = 1e6;
    /// How long, in px, all edges may be together.
    pub const MAX_LENGTH: f64 = 5e7;
    /// The smallest loop, in px, that the classic body fits round.
    pub const MIN_LOOP_RADIUS: f64 = 40.0;

    /// No terrain yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a solid. On an error, nothing is added.
    pub fn add(&mut self, solid: Solid) -> Result<(), TerrainError> {
        if solid.points.len() < 2 + usize::from(solid.closed) {
            return Err(TerrainError::TooFewPoints);
        }
        let edges = solid.edges();
        self.reserve(&solid.points, edges.iter().map(|(from, to)| from.distance(*to)).sum())?;
        let polygon = (solid.closed && !solid.one_way).then_some(self.polygons);
        self.polygons += 1;
        for (from, to) in edges {
            if let Some(edge) = Edge::new(from, to, solid.one_way) {
                let inside_of = polygon.map(|polygon| (polygon, from, to));
                self.insert(Item::Edge { edge, layer: solid.layer, inside_of }, from, to);
            }
        }
        Ok(())
    }

    /// Adds an upright line from `top`, `height` long. A body whose centre crosses it moves to the
    /// layer for that direction, unless that would put it inside a solid.
    pub fn add_switch(
        &mut self,
        top: DVec2,
        height: f64,
        leftward: Layer,
        rightward: Layer,
    ) -> Result<(), TerrainError> {
        let bottom = top + dvec2(0.0, height);
        self.reserve(&[top, bottom], height.abs())?;
        self.insert(
            Item::Switch { top: top.min(bottom), bottom: top.y.max(bottom.y), leftward, rightward },
            top,
            bottom,
        );
        Ok(())
    }

    /// Adds a loop that can be run either way, with its switches. `radius` is that of its inside.
    /// Put level ground at `centre.y + radius`.
    pub fn add_loop(
        &mut self,
        centre: DVec2,
        radius: f64,
        thickness: f64,
    ) -> Result<(), TerrainError> {
        if !(radius >= Self::MIN_LOOP_RADIUS && thickness > 0.0) {
            return Err(TerrainError::LoopTooSmall);
        }
        let reach = radius + thickness + 2.0 * CLASSIC_HALF_SIZE.x;
        self.reserve(&[centre - reach, centre + reach], 0.0)?;
        Solid::loop_parts(centre, radius, thickness)
            .into_iter()
            .try_for_each(|part| self.add(part))?;
        self.add_switch(
            centre + dvec2(-reach, -reach),
            reach + radius,
            Layer::Front,
            Layer::Front,
        )?;
        self.add_switch(centre + dvec2(reach, -reach), reach + radius, Layer::Back, Layer::Back)?;
        self.add_switch(centre + dvec2(0.0, -radius), radius, Layer::Back, Layer::Front)
    }

    fn reserve(&mut self, points: &[DVec2], length: f64) -> Result<(), TerrainError> {
        let is_in_range =
            |point: &DVec2| point.abs().cmple(DVec2::splat(Self::MAX_COORDINATE)).all();
        if let Some(point) = points.iter().find(|point| !is_in_range(point)) {
            return Err(TerrainError::OutOfRange(*point));
        }
        if self.length + length > Self::MAX_LENGTH {
            return Err(TerrainError::TooLarge);
        }
        self.length += length;
        Ok(())
    }

    fn insert(&mut self, item: Item, from: DVec2, to: DVec2) {
        for cell in cells_along(from, to, DVec2::ONE).flat_map(|(_, cells)| cells) {
            let items = self.cells.entry(cell).or_default();
            if items.last() != Some(&self.items.len()) {
                items.push(self.items.len());
            }
        }
        self.top = self.top.min(from.y).min(to.y);
        self.items.push(item);
    }
}
