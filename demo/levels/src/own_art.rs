//! Finds the ground that a map's own tiles already show, so that no earth is painted over them.

use std::rc::Rc;

use animas_platformer::{DVec2, dvec2};
use burr_data::art::Style;
use burr_data::level::{SceneryLayer, Shape};

use crate::tmx::{Cell, Content, Layer, Map};

/// How many layers of tiles are looked at, and how many shapes each is tried against.
const MOST_LAYERS: usize = 16;
const MOST_TRIED: usize = 1_000;

/// A layer of tiles that is drawn in place.
struct Art<'a> {
    /// By row, and then by column.
    cells: &'a [Cell],
    offset: DVec2,
    cell: DVec2,
}

/// Takes out of `layers` the ground that lies on a tile layer which has a picture of the ground.
pub(crate) fn spare(map: &Map, layers: &mut [SceneryLayer]) {
    let mut arts = Vec::new();
    gather(map, &map.layers, DVec2::ZERO, &mut arts);
    arts.truncate(MOST_LAYERS);
    let solid = layers.iter().filter(|layer| layer.is_solid);
    let shapes = Vec::from_iter(solid.flat_map(|layer| &layer.ground).take(MOST_TRIED));
    arts.retain(|art| art.pictures(&shapes));
    for layer in layers.iter_mut().filter(|layer| layer.is_solid) {
        layer.ground.retain(|shape| {
            let is_covered = |point| arts.iter().any(|art| art.tile_at(point).is_some());
            let covered = along_top(shape, map.cell.y / 2.0).filter(|point| is_covered(*point));
            covered.count() < 2
        });
    }
}

fn gather<'a>(map: &Map, layers: &'a [Layer], outer: DVec2, arts: &mut Vec<Art<'a>>) {
    let is_in_place = |layer: &&Layer| layer.style.parallax == Style::PLAIN.parallax;
    for layer in layers.iter().filter(|layer| layer.is_visible).filter(is_in_place) {
        let offset = outer + layer.offset;
        match &layer.content {
            Content::Tiles(cells) => arts.push(Art { cells, offset, cell: map.cell }),
            Content::Group(layers) => gather(map, layers, offset, arts),
            Content::Objects(..) | Content::Image(_) => {}
        }
    }
}

/// Three places across a shape, `depth` px below its top.
fn along_top(shape: &Shape, depth: f64) -> impl Iterator<Item = DVec2> + use<> {
    let (low, high) = shape.bounds();
    let edges = shape.edges();
    [0.2, 0.5, 0.8].into_iter().map(move |share| {
        let x = low.x + (high.x - low.x) * share;
        let over = edges.iter().filter(|[from, to]| from.x <= x && x < to.x);
        let heights = over.map(|[from, to]| from.lerp(*to, (x - from.x) / (to.x - from.x)).y);
        dvec2(x, heights.reduce(f64::min).unwrap_or(low.y) + depth)
    })
}

impl Art<'_> {
    /// The cell at `point`, if it has a picture.
    fn tile_at(&self, point: DVec2) -> Option<&Cell> {
        let place = ((point - self.offset) / self.cell).floor();
        let sought = (place.y as i32, place.x as i32);
        let found = self.cells.binary_search_by_key(&sought, |cell| (cell.row, cell.column));
        Some(&self.cells[found.ok()?]).filter(|cell| cell.placed.tile.animation.is_some())
    }

    /// Whether its tiles change at the tops of `shapes`. Those of a backdrop carry on past them.
    fn pictures(&self, shapes: &[&Shape]) -> bool {
        let mut changes = 0;
        let mut carries_on = 0;
        for point in shapes.iter().flat_map(|shape| along_top(shape, self.cell.y / 2.0)) {
            let Some(below) = self.tile_at(point) else { continue };
            match self.tile_at(point - dvec2(0.0, self.cell.y)) {
                Some(above) if Rc::ptr_eq(&above.placed.tile, &below.placed.tile) => {
                    carries_on += 1
                }
                _ => changes += 1,
            }
        }
        changes > carries_on
    }
}
