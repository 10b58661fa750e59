//! The ground that stands still, in a grid, so that a query costs the same in a level of any length.

mod edge;
mod solid;

use std::collections::HashMap;
use std::fmt;

use glam::{DVec2, dvec2};

use crate::geometry::CLASSIC_HALF_SIZE;
pub(crate) use edge::{Edge, Hit};
pub use solid::{Layer, Solid};

/// The side of a grid cell, in px.
const CELL: f64 = 64.0;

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
    /// The smallest loop, in px, that a body fits round.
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

    /// The items of some cells, with repeats.
    fn items_in(
        &self,
        cells: impl Iterator<Item = (i32, i32)>,
    ) -> impl Iterator<Item = (usize, &Item)> {
        cells
            .filter_map(|cell| self.cells.get(&cell))
            .flatten()
            .map(|index| (*index, &self.items[*index]))
    }

    fn edges_in(
        &self,
        cells: impl Iterator<Item = (i32, i32)>,
        layer: Layer,
    ) -> impl Iterator<Item = &Edge> {
        self.items_in(cells).filter_map(move |(_, item)| match item {
            Item::Edge { edge, layer: own, .. } if own.is_none_or(|own| own == layer) => Some(edge),
            _ => None,
        })
    }

    /// The first thing that a body meets on its way from `centre` along `path`.
    pub(crate) fn sweep(&self, centre: DVec2, path: DVec2, layer: Layer) -> Option<Hit> {
        let mut first: Option<Hit> = None;
        for (covered, cells) in cells_along(centre, centre + path, CLASSIC_HALF_SIZE + 1.0) {
            first = self
                .edges_in(cells, layer)
                .filter_map(|edge| edge.sweep(centre, path))
                .chain(first)
                .reduce(Hit::earlier);
            if first.is_some_and(|hit| hit.fraction < covered) {
                break;
            }
        }
        first
    }

    /// The layer of a body that has moved from `from` to `to`.
    pub(crate) fn layer_after(&self, from: DVec2, to: DVec2, layer: Layer) -> Layer {
        let items = self.items_in(cells_along(from, to, DVec2::ZERO).flat_map(|(_, cells)| cells));
        let crossed = items.filter_map(|(_, item)| {
            let Item::Switch { top, bottom, leftward, rightward } = *item else { return None };
            let at = (top.x - from.x) / (to.x - from.x);
            let crosses = (0.0..=1.0).contains(&at)
                && (top.y..=bottom).contains(&(from.y + (to.y - from.y) * at));
            crosses.then_some((at, if to.x < from.x { leftward } else { rightward }))
        });
        let last = crossed.max_by(|a, b| a.0.total_cmp(&b.0));
        last.map(|(_, next)| next)
            .filter(|next| *next != layer && !self.blocks(to, *next))
            .unwrap_or(layer)
    }

    /// Whether a body with its centre here would be partly or wholly inside a solid. One-way solids
    /// do not count.
    pub fn blocks(&self, centre: DVec2, layer: Layer) -> bool {
        let cells = cells_along(centre, centre, CLASSIC_HALF_SIZE).flat_map(|(_, cells)| cells);
        self.edges_in(cells, layer).any(|edge| !edge.one_way && edge.overlaps(centre))
            || self.contains(centre, layer)
    }

    /// Whether `point` is inside a solid polygon. This looks at everything straight above it.
    pub fn contains(&self, point: DVec2, layer: Layer) -> bool {
        let cells = cells_along(point, dvec2(point.x, self.top.min(point.y)), DVec2::ZERO)
            .flat_map(|(_, cells)| cells);
        let above = self.items_in(cells).filter_map(|(index, item)| {
            let Item::Edge { layer: own, inside_of: Some((polygon, a, b)), .. } = *item else {
                return None;
            };
            let spans = (a.x <= point.x) != (b.x <= point.x) && own.is_none_or(|own| own == layer);
            (spans && a.y + (b.y - a.y) * (point.x - a.x) / (b.x - a.x) < point.y)
                .then_some((polygon, index))
        });
        let mut above: Vec<(usize, usize)> = above.collect();
        above.sort_unstable();
        above.dedup();
        above.chunk_by(|a, b| a.0 == b.0).any(|edges| edges.len() % 2 == 1)
    }

    /// The y of the first floor in either layer that is straight below `point`, and at most `reach` away.
    pub fn floor_below(&self, point: DVec2, reach: f64) -> Option<f64> {
        let cells =
            cells_along(point, point + dvec2(0.0, reach), DVec2::ZERO).flat_map(|(_, cells)| cells);
        let floors = self.items_in(cells).filter_map(|(_, item)| {
            let Item::Edge { edge, .. } = item else { return None };
            let along = (point.x - edge.middle.x) / edge.half.x;
            let y = edge.middle.y + edge.half.y * along;
            (along.abs() <= 1.0
                && (0.0..=reach).contains(&(y - point.y))
                && (!edge.one_way || edge.normal.y < 0.0))
                .then_some(y)
        });
        floors.reduce(f64::min)
    }
}

/// Cuts a line into pieces no longer than a cell, and gives for each how much of the line is covered
/// by its end, and the cells within `margin` of it. It stops once no terrain can be in reach.
fn cells_along(
    from: DVec2,
    to: DVec2,
    margin: DVec2,
) -> impl Iterator<Item = (f64, impl Iterator<Item = (i32, i32)>)> {
    let pieces = ((to - from).abs().max_element() / CELL).ceil().max(1.0);
    let most = (4.0 * Terrain::MAX_COORDINATE / CELL) as u32;
    (0..(pieces as u32).min(most)).map(move |piece| {
        let start = f64::from(piece) / pieces;
        let end = f64::from(piece + 1) / pieces;
        let a = from.lerp(to, start);
        let b = from.lerp(to, end);
        let low = ((a.min(b) - margin) / CELL).floor();
        let low = low.clamp(DVec2::splat(-1e5), DVec2::splat(1e5));
        let high = ((a.max(b) + margin) / CELL).floor();
        let high = high.min(low + 3.0).min(DVec2::splat(1e5));
        let column = move |x| (low.y as i32..=high.y as i32).map(move |y| (x, y));
        (end, (low.x as i32..=high.x as i32).flat_map(column))
    })
}
