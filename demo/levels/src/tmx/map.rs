//! A map as it has been read, with its tilesets and templates filled in.

use std::rc::Rc;

use animas_platformer::{DVec2, dvec2};
use burr_data::art::{Animation, Stamp, Style};
use glam::DAffine2;

use super::Properties;

pub struct Map {
    pub line: usize,
    /// In px, unless it is infinite.
    pub size: Option<DVec2>,
    /// The size of a cell, in px.
    pub cell: DVec2,
    /// Whether tiles are drawn from right to left, and from bottom to top.
    pub drawn_backward: [bool; 2],
    pub background: Option<[u8; 4]>,
    pub parallax_origin: DVec2,
    pub properties: Properties,
    /// Back to front.
    pub layers: Vec<Layer>,
}

pub struct Layer {
    pub name: String,
    pub line: usize,
    pub offset: DVec2,
    pub is_visible: bool,
    pub style: Style,
    pub properties: Properties,
    pub content: Content,
}

pub enum Content {
    /// Row by row.
    Tiles(Vec<Cell>),
    /// With whether they are drawn from the top down, rather than as they are listed.
    Objects(Vec<Object>, bool),
    Image(Option<Animation>),
    Group(Vec<Layer>),
}

pub struct Cell {
    pub column: i32,
    pub row: i32,
    pub placed: Placed,
}

#[derive(Clone, Default)]
pub struct Object {
    pub line: usize,
    /// Whether it is named `start`, which is easily done in place of giving it that type.
    pub is_named_start: bool,
    /// In lower case.
    pub class: String,
    pub position: DVec2,
    pub size: DVec2,
    /// Clockwise, in degrees.
    pub rotation: f64,
    pub is_hidden: bool,
    pub opacity: Option<f32>,
    pub form: Form,
    pub tile: Option<Placed>,
    pub properties: Properties,
}

#[derive(Clone, Default)]
pub enum Form {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Text,
    Polygon(Rc<[DVec2]>),
    Polyline(Rc<[DVec2]>),
}

pub struct Tile {
    /// Whether its tileset has it at all.
    pub exists: bool,
    /// In lower case.
    pub class: String,
    pub properties: Properties,
    pub size: DVec2,
    /// `None` if its image cannot be read.
    pub animation: Option<Animation>,
    pub is_png: bool,
    /// What has been drawn in the collision editor.
    pub shapes: Vec<Object>,
    pub layout: Layout,
}

/// How the tiles of one tileset are fitted to their places.
#[derive(Clone, Copy)]
pub struct Layout {
    pub offset: DVec2,
    /// Whether a tile in a layer is scaled to its cell.
    pub fills_cell: bool,
    /// Whether a scaled tile keeps its proportions.
    pub keeps_aspect: bool,
    /// The point of a tile object that lies at its position, from 0 to 1 on each axis.
    pub anchor: DVec2,
}

/// A tile, perhaps flipped.
#[derive(Clone)]
pub struct Placed {
    pub tile: Rc<Tile>,
    pub flips_x: bool,
    pub flips_y: bool,
    /// Whether its axes are swapped, which comes before the flips.
    pub is_transposed: bool,
}

impl Placed {
    /// How much the tile is scaled to fill a box of `size`.
    pub fn scale(&self, size: DVec2) -> DVec2 {
        let scale = size / self.tile.size.max(DVec2::ONE);
        if self.tile.layout.keeps_aspect { DVec2::splat(scale.min_element()) } else { scale }
    }

    /// From the tile's own pixels to a box of `size`, which has this bottom left corner.
    pub fn fitted(&self, size: DVec2, bottom_left: DVec2) -> DAffine2 {
        let scale = self.scale(size);
        let swap = if self.is_transposed {
            DAffine2::from_cols(DVec2::Y, DVec2::X, DVec2::ZERO)
        } else {
            DAffine2::IDENTITY
        };
        let room = swap.transform_vector2(size);
        let drawn = swap.transform_vector2(self.tile.size * scale);
        let flip =
            DVec2::from([self.flips_x, self.flips_y].map(|flips| if flips { -1.0 } else { 1.0 }));
        let top_left = bottom_left + self.tile.layout.offset * scale - dvec2(0.0, room.y)
            + (room - drawn) / 2.0;
        let origin = top_left + drawn * (1.0 - flip) / 2.0;
        DAffine2::from_translation(origin)
            * DAffine2::from_scale(flip)
            * swap
            * DAffine2::from_scale(scale)
    }

    /// The way that the top of the tile faces.
    pub fn up(&self) -> DVec2 {
        match (self.is_transposed, self.flips_x, self.flips_y) {
            (false, _, false) => DVec2::NEG_Y,
            (false, _, true) => DVec2::Y,
            (true, false, _) => DVec2::NEG_X,
            (true, true, _) => DVec2::X,
        }
    }

    /// Its picture, if it has one, given the way from its own pixels to the level.
    pub fn stamp(&self, placement: DAffine2, opacity: f32) -> Option<Stamp> {
        let placement = placement * DAffine2::from_scale(self.tile.size);
        Some(Stamp { animation: self.tile.animation.clone()?, placement, opacity })
    }
}
