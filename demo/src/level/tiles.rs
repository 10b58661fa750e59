//! Tile layers: solid, and drawn with their own pictures.

use std::path::Path;
use std::sync::Arc;

use animas_platformer::{DVec2, dvec2};
use anyhow::{Context, Result, ensure};
use glam::DAffine2;
use tiled::{ChunkData, LayerTile, Map, TileLayer};
use tiny_skia::{IntRect, Pixmap};

use super::builder::Builder;
use super::outline::Outline;
use super::{Shape, Tile};
use crate::hints::quoted;

const MAX_TILES: usize = 1_000_000;

/// The tiles of a layer, row by row.
fn cells<'a>(layer: &TileLayer<'a>) -> Vec<(i32, i32, LayerTile<'a>)> {
    let tile_at = |(x, y): (i32, i32)| Some((x, y, layer.get_tile(x, y)?));
    let block = |left: i32, top: i32, width: u32, height: u32| {
        (top..top + height as i32)
            .flat_map(move |y| (left..left + width as i32).map(move |x| (x, y)))
    };
    let mut cells: Vec<_> = match layer {
        TileLayer::Finite(finite) => {
            block(0, 0, finite.width(), finite.height()).filter_map(tile_at).collect()
        }
        TileLayer::Infinite(infinite) => {
            let (width, height) = (ChunkData::WIDTH, ChunkData::HEIGHT);
            infinite
                .chunks()
                .flat_map(|((x, y), _)| block(x * width as i32, y * height as i32, width, height))
                .filter_map(tile_at)
                .collect()
        }
    };
    cells.sort_by_key(|(x, y, _)| (*y, *x));
    cells
}

/// From a tile's own pixels to the level. A tile stands on the bottom left of its cell.
fn placement(tile: &LayerTile<'_>, size: DVec2, bottom_left: DVec2) -> DAffine2 {
    let (transposed, size) = if tile.flip_d {
        (DAffine2::from_cols(DVec2::Y, DVec2::X, DVec2::ZERO), dvec2(size.y, size.x))
    } else {
        (DAffine2::IDENTITY, size)
    };
    let flip = dvec2(if tile.flip_h { -1.0 } else { 1.0 }, if tile.flip_v { -1.0 } else { 1.0 });
    let offset = dvec2(tile.get_tileset().offset_x.into(), tile.get_tileset().offset_y.into());
    let corner = bottom_left + offset - dvec2(0.0, size.y) + size * (1.0 - flip) / 2.0;
    DAffine2::from_translation(corner) * DAffine2::from_scale(flip) * transposed
}

impl Builder<'_> {
    pub(super) fn add_tiles(
        &mut self,
        map: &Map,
        layer: &TileLayer<'_>,
        offset: DVec2,
    ) -> Result<()> {
        let cell = dvec2(map.tile_width.into(), map.tile_height.into());
        // Plain tiles that follow each other in a row become one rectangle.
        let mut rows: Vec<(DVec2, DVec2, bool)> = Vec::new();
        for (x, y, tile) in cells(layer) {
            self.pictures.placed += 1;
            ensure!(self.pictures.placed <= MAX_TILES, "the map has more than {MAX_TILES} tiles");
            let set = tile.get_tileset();
            let data = tile.get_tile().with_context(|| {
                format!(
                    "the cell at column {x}, row {y} holds tile {}, which the tileset {} lacks",
                    tile.id(),
                    quoted(&set.name)
                )
            })?;
            let corner = offset + dvec2(x.into(), y.into()) * cell;
            self.include(corner)?;
            let picture = self.picture(&tile, &data);
            let size = data
                .image
                .as_ref()
                .map_or(dvec2(set.tile_width.into(), set.tile_height.into()), |image| {
                    dvec2(image.width.into(), image.height.into())
                });
            let (placement, is_bare) =
                (placement(&tile, size, corner + dvec2(0.0, cell.y)), picture.is_none());
            self.tiles.extend(picture.map(|picture| Tile { picture, placement }));
            let outlines = data
                .collision
                .iter()
                .flat_map(|shapes| shapes.object_data())
                .map(|shape| Outline::of(shape, placement));
            let outlines: Vec<Outline> =
                outlines.filter(|outline| outline.points.len() > 1).collect();
            match rows.last_mut() {
                _ if !outlines.is_empty() => {}
                Some((_, end, bare)) if *end == corner + dvec2(0.0, cell.y) && *bare == is_bare => {
                    end.x += cell.x
                }
                _ => rows.push((corner, corner + cell, is_bare)),
            }
            for Outline { mut points, is_closed, .. } in outlines {
                if !is_closed && tile.flip_h {
                    points.reverse();
                }
                self.add_shape(
                    if is_closed { Shape::Ground(points) } else { Shape::Surface(points) },
                    is_bare,
                )?;
            }
        }
        rows.into_iter().try_for_each(|(start, end, is_bare)| {
            self.add_shape(
                Shape::Ground(vec![start, start.with_x(end.x), end, start.with_y(end.y)]),
                is_bare,
            )
        })
    }

    fn picture(&mut self, tile: &LayerTile<'_>, data: &tiled::Tile<'_>) -> Option<Arc<Pixmap>> {
        let key = (tile.tileset_index(), tile.id());
        if !self.pictures.tiles.contains_key(&key) {
            let picture = self
                .cut(tile, data)
                .filter(|picture| self.pictures.spend(picture.width(), picture.height()));
            self.pictures.tiles.insert(key, picture.map(Arc::new));
        }
        self.pictures.tiles[&key].clone()
    }

    fn cut(&mut self, tile: &LayerTile<'_>, data: &tiled::Tile<'_>) -> Option<Pixmap> {
        let set = tile.get_tileset();
        if let Some(image) = &data.image {
            return self.image(&image.source).cloned();
        }
        let place = |index: u32, side: u32| {
            i32::try_from(u64::from(set.margin) + u64::from(index) * u64::from(side + set.spacing))
                .ok()
        };
        let (x, y) = (
            place(tile.id().checked_rem(set.columns)?, set.tile_width)?,
            place(tile.id() / set.columns, set.tile_height)?,
        );
        self.image(&set.image.as_ref()?.source)?.clone_rect(IntRect::from_xywh(
            x,
            y,
            set.tile_width,
            set.tile_height,
        )?)
    }

    fn image(&mut self, path: &Path) -> Option<&Pixmap> {
        if !self.pictures.images.contains_key(path) {
            let image = (self.files)(path).and_then(|bytes| self.pictures.decode(&bytes));
            let image = image.map_err(|error| {
                self.warnings.push(format!(
                    "{}: {error:#}; its tiles are drawn as plain ground",
                    path.display()
                ))
            });
            self.pictures.images.insert(path.into(), image.ok());
        }
        self.pictures.images[path].as_ref()
    }
}
