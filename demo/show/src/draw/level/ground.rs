//! Ground in the theme's colours. It is painted in squares as they come into view, so a level of any
//! size shows its first picture as quickly.

use std::collections::HashMap;
use std::f64::consts::TAU;
use std::sync::Arc;

use animas::Rng;
use animas_platformer::{DVec2, dvec2};
use burr_data::art::Picture;
use burr_data::level::{Level, SceneryLayer, Shape};
use glam::{IVec2, ivec2};
use tiny_skia::{IntSize, Pixmap, Transform};

use super::area::{Area, Index};
use super::buried;
use super::mask::Mask;
use super::trim::{PIECE, REACH, Trim};
use crate::draw::backdrop::{Palette, palette};
use crate::draw::canvas::{Canvas, Colour, WOOD, mix, rgba};

/// The side of a square, in pixels.
pub const SQUARE: i32 = 128;
/// The side of the earth's pattern, in pixels.
const PATTERN: usize = SQUARE as usize;
/// Of pieces of trim that lie on each other, this many are drawn.
const MOST_PILED: usize = 3;
/// How many squares are kept: about 50 MB.
const MOST_KEPT: usize = 512;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Material {
    /// Earth that hides the edges inside it.
    Rock,
    /// Earth that can be passed, so that they show.
    Soil,
    /// The same, with grass whichever way it faces.
    Lawn,
    /// A line that runs leftward, and so has no earth below it.
    Bare,
    Wood,
}

const EARTH: [Material; 3] = [Material::Rock, Material::Soil, Material::Lawn];

struct Edge {
    ends: [DVec2; 2],
    material: Material,
}

/// The edges of one layer's ground.
struct Edges {
    edges: Vec<Edge>,
    index: Index,
    is_solid: bool,
    is_secret: bool,
    tint: [f32; 4],
}

impl Edges {
    fn of(layer: &SceneryLayer) -> Self {
        let mut edges = Vec::new();
        for shape in &layer.ground {
            let sides = shape.edges();
            let inner_sides = sides.len() / 2;
            edges.extend(sides.into_iter().enumerate().map(|(place, ends)| {
                let material = match shape {
                    Shape::Ground(_) => Material::Rock,
                    Shape::Platform(_) => Material::Wood,
                    Shape::Loop(..) if place < inner_sides => Material::Lawn,
                    Shape::Surface(_) if ends[1].x <= ends[0].x => Material::Bare,
                    Shape::Loop(..) | Shape::Surface(_) => Material::Soil,
                };
                Edge { ends, material }
            }));
        }
        let index = Index::new(&edges, |edge| Area::around(edge.ends));
        Self {
            edges,
            index,
            is_solid: layer.is_solid,
            is_secret: layer.is_secret,
            tint: layer.style.tint,
        }
    }

    fn within(&self, area: Area) -> impl Iterator<Item = &Edge> {
        let near = self.index.near(area).flat_map(|run| &self.edges[run]);
        near.filter(move |edge| Area::around(edge.ends).meets(area))
    }

    /// Those in `area` or straight above it.
    fn over(&self, area: Area) -> impl Iterator<Item = &Edge> {
        self.within(Area { low: area.low.with_y(f64::MIN), ..area })
    }
}

/// The ground of all of a level's layers, at one scale.
pub struct Ground {
    layers: Vec<Edges>,
    zoom: f64,
    /// Where the pit begins.
    bottom: f64,
    palette: Palette,
    pattern: Vec<[u8; 4]>,
    /// By layer and place. `None` is an empty one.
    squares: HashMap<(usize, IVec2), Option<Picture>>,
    /// Where the solid layers have rock, in and around each square.
    rock: HashMap<IVec2, Arc<Mask>>,
}

impl Ground {
    pub fn new(level: &Level, zoom: f64) -> Self {
        let palette = palette(level.theme);
        Self {
            layers: level.scenery.layers.iter().map(Edges::of).collect(),
            zoom,
            bottom: level.bounds.1.y,
            pattern: pattern(palette.earth),
            palette,
            squares: HashMap::new(),
            rock: HashMap::new(),
        }
    }

    /// Whether a layer may have anything to show in `area`.
    pub fn may_show(&self, layer: usize, area: Area) -> bool {
        self.layers[layer].over(area.grown(REACH)).next().is_some()
    }

    /// Whether [`Self::square`] has this one ready.
    pub fn is_painted(&self, layer: usize, place: IVec2) -> bool {
        self.squares.contains_key(&(layer, place))
    }

    /// A layer's square, counted in squares from the level's origin.
    pub fn square(&mut self, layer: usize, place: IVec2) -> Option<Picture> {
        if let Some(known) = self.squares.get(&(layer, place)) {
            return known.clone();
        }
        if self.squares.len() >= MOST_KEPT {
            self.squares.clear();
            self.rock.clear();
        }
        let tint = self.layers[layer].tint;
        let picture = self.paint(layer, place * SQUARE).map(|pixels| tinted(pixels, tint));
        self.squares.insert((layer, place), picture.clone());
        picture
    }

    /// The part of the level that a square shows, given its top left pixel.
    fn area(&self, corner: IVec2) -> Area {
        Area::around([corner, corner + SQUARE].map(|pixel| pixel.as_dvec2() / self.zoom))
    }

    /// Where `layers` have one of `materials`, in a square and for `margin` px around it.
    fn mask<'a>(
        &self,
        layers: impl IntoIterator<Item = &'a Edges>,
        materials: &[Material],
        corner: IVec2,
        margin: f64,
    ) -> Mask {
        let margin = (margin * self.zoom).ceil() + 2.0;
        let area = self.area(corner).grown(margin / self.zoom);
        let edges = layers.into_iter().flat_map(|layer| layer.over(area));
        let edges = edges.filter(|edge| materials.contains(&edge.material));
        let side = SQUARE + 2 * margin as i32;
        Mask::new(
            corner - margin as i32,
            side as usize,
            edges.map(|edge| edge.ends.map(|end| end * self.zoom)),
        )
    }

    /// The rock that hides a layer's edges: its own, and unless it is mere scenery that of the solid ones.
    fn rock(&mut self, layer: usize, corner: IVec2) -> Arc<Mask> {
        let own = &self.layers[layer];
        if !own.is_solid {
            let joined = self.layers.iter().filter(|other| own.is_secret && other.is_solid);
            return Arc::new(self.mask(
                joined.chain([own]),
                &[Material::Rock],
                corner,
                REACH + 2.0,
            ));
        }
        if !self.rock.contains_key(&corner) {
            let solid = self.layers.iter().filter(|layer| layer.is_solid);
            let mask = self.mask(solid, &[Material::Rock], corner, REACH + 2.0);
            self.rock.insert(corner, Arc::new(mask));
        }
        self.rock[&corner].clone()
    }

    fn paint(&mut self, layer: usize, corner: IVec2) -> Option<Pixmap> {
        if !self.may_show(layer, self.area(corner)) {
            return None;
        }
        let own = &self.layers[layer];
        if own.within(self.area(corner).grown(REACH)).next().is_none() {
            return self.plain_square(layer, corner);
        }
        let trim = self.trim(layer, corner);
        let own = [&self.layers[layer]];
        let earth = self.mask(own, &EARTH, corner, 0.0);
        let wood = self.mask(own, &[Material::Wood], corner, 2.0);
        let mut pixmap = Pixmap::new(SQUARE as u32, SQUARE as u32)?;
        let zoom = self.zoom as f32;
        let transform =
            Transform::from_row(zoom, 0.0, 0.0, zoom, -corner.x as f32, -corner.y as f32);
        let mut canvas = Canvas { pixmap: &mut pixmap, transform };
        let places =
            || (0..SQUARE * SQUARE).map(|place| corner + ivec2(place % SQUARE, place / SQUARE));
        for ((pixel, place), colour) in canvas.pixels().iter_mut().zip(places()).zip(&self.pattern)
        {
            if earth.contains(place) {
                *pixel = *colour;
            }
        }
        trim.draw(&mut canvas, &self.palette);
        let shadow = ivec2(0, (2.0 * self.zoom) as i32);
        for (pixel, place) in canvas.pixels().iter_mut().zip(places()) {
            if wood.contains(place) {
                *pixel = rgba(WOOD[0]);
            } else if wood.contains(place - shadow) {
                *pixel = rgba(WOOD[1]);
            }
        }
        trim.smooth_planks(&mut canvas);
        pixmap.data().iter().any(|byte| *byte != 0).then_some(pixmap)
    }

    /// A square that no edge comes near is all earth, all wood or all air.
    fn plain_square(&self, layer: usize, corner: IVec2) -> Option<Pixmap> {
        let middle = corner + SQUARE / 2;
        let is_in = |materials: &[Material]| {
            let edges = self.layers[layer].over(self.area(corner));
            let edges = edges.filter(|edge| materials.contains(&edge.material));
            Mask::new(middle, 1, edges.map(|edge| edge.ends.map(|end| end * self.zoom)))
                .contains(middle)
        };
        let is_wood = is_in(&[Material::Wood]);
        let pixels = if is_wood {
            vec![rgba(WOOD[0]); PATTERN * PATTERN]
        } else {
            is_in(&EARTH).then(|| self.pattern.clone())?
        };
        let size = IntSize::from_wh(SQUARE as u32, SQUARE as u32)?;
        let mut pixmap = Pixmap::from_vec(pixels.into_flattened(), size)?;
        if !is_wood {
            let mut rng = Rng::new(corner.x as u64).stream(corner.y as u64);
            let place = dvec2(rng.between(42.0..86.0), rng.between(42.0..86.0));
            let scale = DVec2::splat((self.zoom / 1.25).min(1.0));
            buried::draw(
                &mut Canvas::of(&mut pixmap).at(place, 0.0, scale),
                self.palette.earth,
                &mut rng,
            );
        }
        Some(pixmap)
    }

    fn trim(&mut self, layer: usize, corner: IVec2) -> Trim {
        let rock = self.rock(layer, corner);
        let area = self.area(corner).grown(REACH);
        let mut trim = Trim::default();
        let mut piled = HashMap::new();
        for Edge { ends, material } in self.layers[layer].within(area) {
            let Some(way) = (ends[1] - ends[0]).try_normalize() else { continue };
            let out = -way.perp();
            for piece in pieces_in(area, *ends) {
                let middle = (piece[0] + piece[1]) / 2.0;
                let air = (middle * self.zoom + out * 1.5 * self.zoom.max(1.0)).floor().as_ivec2();
                if middle.y >= self.bottom || rock.contains(air) {
                    continue;
                }
                let pile = piled.entry((middle * self.zoom / 6.0).floor().as_ivec2()).or_insert(0);
                *pile += 1;
                if *pile > MOST_PILED {
                    continue;
                }
                match material {
                    Material::Wood if way.x * way.y == 0.0 => {}
                    Material::Wood => trim.planks.push(piece),
                    _ => trim.add(piece, out, *material == Material::Lawn),
                }
            }
        }
        trim
    }
}

/// A square with its layer's tint in it, so that it is quick to draw.
fn tinted(mut pixmap: Pixmap, [red, green, blue, opacity]: [f32; 4]) -> Picture {
    let tint = [red, green, blue, 1.0].map(|part| (part * opacity * 256.0).round() as u32);
    if tint != [256; 4] {
        for pixel in pixmap.data_mut().as_chunks_mut::<4>().0 {
            for part in 0..4 {
                pixel[part] = ((u32::from(pixel[part]) * tint[part]) >> 8) as u8;
            }
        }
    }
    Picture::whole(Arc::new(pixmap))
}

/// Of the even pieces that an edge is cut into, those whose middle is in `area`.
fn pieces_in(area: Area, [from, to]: [DVec2; 2]) -> impl Iterator<Item = [DVec2; 2]> {
    let count = (from.distance(to) / PIECE).ceil();
    let mut entry = 0.0_f64;
    let mut exit = 1.0_f64;
    for axis in (0..2).filter(|axis| from[*axis] != to[*axis]) {
        let [a, b] =
            [area.low, area.high].map(|side| (side[axis] - from[axis]) / (to[axis] - from[axis]));
        entry = entry.max(a.min(b));
        exit = exit.min(a.max(b));
    }
    let pieces = (entry * count).round() as u32..(exit * count).round() as u32;
    pieces.map(move |piece| [piece, piece + 1].map(|end| from.lerp(to, f64::from(end) / count)))
}

/// Wavy strata with pebbles in them, which repeat without a seam.
fn pattern([light, dark, pebble]: [Colour; 3]) -> Vec<[u8; 4]> {
    let mut rng = Rng::new(5);
    let pebbles: Vec<(DVec2, f64)> = (0..11)
        .map(|_| (dvec2(rng.between(8.0..120.0), rng.between(8.0..120.0)), rng.between(2.0..5.0)))
        .collect();
    let pixel = |place: usize| {
        let at = dvec2((place % PATTERN) as f64, (place / PATTERN) as f64);
        let band = ((at.y + 4.0 * (at.x * TAU / PATTERN as f64).sin()) * TAU / 32.0).sin();
        let inside = pebbles
            .iter()
            .map(|(centre, radius)| radius - ((at - centre) * dvec2(0.7, 1.0)).length())
            .fold(0.0, f64::max);
        rgba(mix(mix(light, dark, band * 3.0), pebble, inside))
    };
    (0..PATTERN * PATTERN).map(pixel).collect()
}
