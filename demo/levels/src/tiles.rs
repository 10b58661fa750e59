//! What a tile layer becomes.

use animas_platformer::{DVec2, dvec2};
use anyhow::Result;
use burr_data::level::Shape;
use glam::DAffine2;

use crate::builder::{Builder, SOLID_WORDS, Traits};
use crate::outline::Outline;
use crate::tmx::{Cell, Map, Placed};

/// What tiles must share to be joined into one rectangle.
#[derive(Clone, Copy, PartialEq)]
struct Sort {
    is_one_way: bool,
    has_picture: bool,
    is_png: bool,
}

/// Tiles that fill their cells and follow each other in a row.
struct Run {
    top_left: DVec2,
    bottom_right: DVec2,
    sort: Sort,
}

/// The top left of a cell, and the way from its tile's own pixels to the level.
fn place(map: &Map, cell: &Cell, offset: DVec2) -> (DVec2, DAffine2) {
    let corner = offset + dvec2(cell.column.into(), cell.row.into()) * map.cell;
    let tile = &cell.placed.tile;
    let size = if tile.layout.fills_cell { map.cell } else { tile.size };
    (corner, cell.placed.fitted(size, corner + dvec2(0.0, map.cell.y)))
}

/// The shapes that have been drawn on a tile in the collision editor.
fn own_shapes(
    placed: &Placed,
    placement: DAffine2,
    is_one_way: bool,
) -> impl Iterator<Item = Shape> {
    placed.tile.shapes.iter().map(move |shape| {
        let Outline { mut points, is_closed, .. } = Outline::of(shape, placement);
        if !is_closed && placed.flips_x {
            points.reverse();
        }
        match (is_closed, is_one_way) {
            (true, true) => Shape::Platform(points),
            (true, false) => Shape::Ground(points),
            (false, _) => Shape::Surface(points),
        }
    })
}

impl Builder {
    pub(crate) fn draw_tiles(&mut self, map: &Map, cells: &[Cell], offset: DVec2) {
        let [across, down] = map.drawn_backward.map(|is_backward| if is_backward { -1 } else { 1 });
        let mut cells =
            Vec::from_iter(cells.iter().filter(|cell| cell.placed.tile.animation.is_some()));
        cells.sort_by_key(|cell| (cell.row * down, cell.column * across));
        self.tiles += cells.len();
        self.draw_stamps(cells.into_iter().filter_map(|cell| {
            let (_, placement) = place(map, cell, offset);
            cell.placed.stamp(placement, 1.0)
        }));
    }

    /// Makes the tiles of the layer on `line` solid.
    pub(crate) fn add_solid_tiles(
        &mut self,
        map: &Map,
        cells: &[Cell],
        traits: Traits,
        line: usize,
    ) -> Result<()> {
        let mut runs: Vec<Run> = Vec::new();
        for cell in cells {
            let tile = &cell.placed.tile;
            let (corner, placement) = place(map, cell, traits.offset);
            self.solids.include(corner)?;
            if SOLID_WORDS.iter().any(|word| tile.properties.denies(word)) {
                continue;
            }
            let class = &*tile.class;
            if !matches!(class, "" | "ground" | "platform") && self.knows(class) {
                let advice = "is plain ground in a tile layer; place it on an object layer";
                self.warnings.add(line, format!("a tile of the class `{class}` {advice}"));
            }
            let sort = Sort {
                is_one_way: class == "platform",
                has_picture: tile.animation.is_some(),
                is_png: tile.is_png,
            };
            for shape in own_shapes(&cell.placed, placement, sort.is_one_way) {
                self.add_tile_shape(shape, sort, traits)?;
            }
            let bottom_left = corner + dvec2(0.0, map.cell.y);
            match runs.last_mut() {
                _ if !tile.shapes.is_empty() => {}
                Some(run) if run.bottom_right == bottom_left && run.sort == sort => {
                    run.bottom_right.x += map.cell.x
                }
                _ => runs.push(Run { top_left: corner, bottom_right: corner + map.cell, sort }),
            }
        }
        for Run { top_left: low, bottom_right: high, sort } in runs {
            let corners = vec![low, low.with_x(high.x), high, low.with_y(high.y)];
            let shape =
                if sort.is_one_way { Shape::Platform(corners) } else { Shape::Ground(corners) };
            self.add_tile_shape(shape, sort, traits)?;
        }
        Ok(())
    }

    fn add_tile_shape(&mut self, shape: Shape, sort: Sort, traits: Traits) -> Result<()> {
        if traits.is_visible && !sort.has_picture {
            self.draw_ground(&shape);
        }
        self.solids.add(shape, sort.is_png)
    }
}
