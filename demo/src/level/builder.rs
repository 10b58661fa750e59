//! Gathers the parts of a level, within the limits.

use std::collections::{BTreeSet, HashMap};

use animas_platformer::{DVec2, Solid, Terrain};
use anyhow::{Result, ensure};
use tiled::Properties;

use super::pictures::Pictures;
use super::{Files, LOOP_THICKNESS, Shape, Thing, Tile};
use crate::hints::{misspelt, quoted};

const MAX_POINTS: usize = 2_000_000;
/// How far from the origin anything may lie, in px.
const MAX_EXTENT: f64 = 500_000.0;

/// A level that is being put together.
pub(super) struct Builder<'a> {
    pub files: Files<'a>,
    pub start: Option<DVec2>,
    pub things: Vec<Thing>,
    pub tiles: Vec<Tile>,
    pub pictures: Pictures,
    pub warnings: Vec<String>,
    /// The line of each object, by its id.
    pub lines: HashMap<u32, usize>,
    pub terrain: Terrain,
    pub shapes: Vec<Shape>,
    /// The shapes that a tile's picture stands for.
    pub unseen: Vec<Shape>,
    points: usize,
    /// The top of the shape whose top is lowest.
    pub lowest_top: f64,
    pub extent: Option<(DVec2, DVec2)>,
}

impl<'a> Builder<'a> {
    pub fn new(files: Files<'a>) -> Self {
        Self {
            files,
            start: None,
            things: Vec::new(),
            tiles: Vec::new(),
            pictures: Pictures::default(),
            warnings: Vec::new(),
            lines: HashMap::new(),
            terrain: Terrain::new(),
            shapes: Vec::new(),
            unseen: Vec::new(),
            points: 0,
            lowest_top: 0.0,
            extent: None,
        }
    }

    pub fn add_shape(&mut self, shape: Shape, is_drawn: bool) -> Result<()> {
        let (points, solid) = match &shape {
            Shape::Ground(points) => (points.clone(), Some(Solid::polygon(points.clone()))),
            Shape::Surface(points) => {
                (points.clone(), Some(Solid::polyline(points.clone()).one_way()))
            }
            Shape::Platform(points) => {
                (points.clone(), Some(Solid::polygon(points.clone()).one_way()))
            }
            Shape::Loop(centre, radius) => {
                self.terrain.add_loop(*centre, *radius, LOOP_THICKNESS)?;
                (vec![centre - radius, centre + radius], None)
            }
        };
        self.points += points.len();
        self.lowest_top =
            points.iter().map(|point| point.y).fold(f64::MAX, f64::min).max(self.lowest_top);
        ensure!(self.points <= MAX_POINTS, "the ground has more than {MAX_POINTS} corners");
        points.into_iter().try_for_each(|point| self.include(point))?;
        solid.map_or(Ok(()), |solid| self.terrain.add(solid))?;
        if is_drawn { &mut self.shapes } else { &mut self.unseen }.push(shape);
        Ok(())
    }

    pub fn include(&mut self, point: DVec2) -> Result<()> {
        ensure!(
            point.abs().max_element() <= MAX_EXTENT,
            "the point {point} is more than {MAX_EXTENT} px from the origin"
        );
        self.extent = Some(
            self.extent.map_or((point, point), |(low, high)| (low.min(point), high.max(point))),
        );
        Ok(())
    }

    /// Warns of each property that is nearly one of `known`. Others are the maker's own business.
    pub fn check_spelling(&mut self, properties: &Properties, known: &[&str]) {
        for name in BTreeSet::from_iter(properties.keys().map(|name| name.trim().to_lowercase())) {
            if let Some(meant) = misspelt(&name, known.iter().copied()) {
                self.warnings.push(format!(
                    "the property {} is unknown; did you mean `{meant}`?",
                    quoted(&name)
                ));
            }
        }
    }
}
