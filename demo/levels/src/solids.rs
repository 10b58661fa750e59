//! Gathers what Burr collides with, within the limits.

use animas_platformer::{DVec2, Solid, Terrain};
use anyhow::{Result, bail, ensure};
use burr_data::level::{LOOP_THICKNESS, Shape};

const MAX_CORNERS: usize = 2_000_000;
/// How far from the origin anything may lie, in px.
const MAX_EXTENT: f64 = 500_000.0;
/// The most edges over any stretch of the level that is `COLUMN` px wide. Finding whether a point is
/// inside the ground looks at all of them.
const MAX_STACKED_EDGES: i64 = 100_000;
const COLUMN: f64 = 64.0;

#[derive(Default)]
pub(crate) struct Solids {
    pub terrain: Terrain,
    /// The shapes of objects, and of tiles that have no PNG. A level's hash lists them first.
    pub shapes: Vec<Shape>,
    /// The shapes of the other tiles.
    pub tile_shapes: Vec<Shape>,
    /// The top of the shape whose top is lowest.
    pub lowest_top: f64,
    /// The box around all that takes part in play.
    pub extent: Option<(DVec2, DVec2)>,
    corners: usize,
    length: f64,
    /// For each column, how many more edges lie over it than over the one before.
    edge_steps: Vec<i64>,
}

impl Solids {
    pub fn add(&mut self, shape: Shape, is_pictured_tile: bool) -> Result<()> {
        let (low, high) = shape.bounds();
        self.include(low)?;
        self.include(high)?;
        self.lowest_top = self.lowest_top.max(low.y);
        self.count(&shape)?;
        match &shape {
            Shape::Ground(points) => self.terrain.add(Solid::polygon(points.clone())),
            Shape::Surface(points) => self.terrain.add(Solid::polyline(points.clone()).one_way()),
            Shape::Platform(points) => self.terrain.add(Solid::polygon(points.clone()).one_way()),
            Shape::Loop(centre, radius) => self.terrain.add_loop(*centre, *radius, LOOP_THICKNESS),
        }?;
        let list = if is_pictured_tile { &mut self.tile_shapes } else { &mut self.shapes };
        list.push(shape);
        Ok(())
    }

    /// Counts a shape against the limits, whether it is solid or only drawn.
    pub fn count(&mut self, shape: &Shape) -> Result<()> {
        self.edge_steps.resize(column(MAX_EXTENT) + 2, 0);
        let edges = shape.edges();
        self.corners += edges.len();
        ensure!(self.corners <= MAX_CORNERS, "the ground has more than {MAX_CORNERS} corners");
        for [from, to] in edges {
            self.length += from.distance(to);
            self.edge_steps[column(from.x.min(to.x))] += 1;
            self.edge_steps[column(from.x.max(to.x)) + 1] -= 1;
        }
        let most = Terrain::MAX_LENGTH;
        ensure!(self.length <= most, "the ground's edges are longer than {most} px in all");
        Ok(())
    }

    pub fn include(&mut self, point: DVec2) -> Result<()> {
        ensure!(
            point.abs().max_element() <= MAX_EXTENT,
            "the point {point} is more than {MAX_EXTENT} px from the origin"
        );
        let (low, high) = self.extent.unwrap_or((point, point));
        self.extent = Some((low.min(point), high.max(point)));
        Ok(())
    }

    /// How long the two lists of shapes are.
    pub fn counts(&self) -> [usize; 2] {
        [self.shapes.len(), self.tile_shapes.len()]
    }

    /// The shapes that were added between two [`counts`](Self::counts).
    pub fn between(&self, [before, after]: [[usize; 2]; 2]) -> impl Iterator<Item = &Shape> {
        self.shapes[before[0]..after[0]].iter().chain(&self.tile_shapes[before[1]..after[1]])
    }

    /// The most edges over any one column, if that is within the limit.
    pub fn most_stacked(&self) -> Result<usize> {
        let mut stacked = 0;
        let mut most = 0;
        for (column, step) in self.edge_steps.iter().enumerate() {
            stacked += step;
            if stacked > MAX_STACKED_EDGES {
                let x = column as f64 * COLUMN - MAX_EXTENT;
                bail!(
                    "the ground has more than {MAX_STACKED_EDGES} edges in the {COLUMN} px after x = {x}"
                );
            }
            most = most.max(stacked);
        }
        Ok(most as usize)
    }
}

fn column(x: f64) -> usize {
    ((x.clamp(-MAX_EXTENT, MAX_EXTENT) + MAX_EXTENT) / COLUMN) as usize
}
