//! A level's ground, cut into upright strips so that only those in view are drawn.

use std::collections::HashMap;
use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use animas::Rng;
use animas_platformer::{DVec2, Layer, dvec2};
use tiny_skia::{FillRule, Paint, Path, PathBuilder, PixmapPaint, Transform};

use super::ZOOM;
use super::backdrop::palette;
use super::canvas::{Canvas, Colour, WIDTH, mix, paint, rgba, trace};
use crate::game::HALF_VIEW;
use crate::level::{LOOP_THICKNESS, Level, Shape, Tile};

/// The width of a strip, in px.
const STRIP: f64 = 256.0;
/// Earth is first filled with this colour, which nothing else has, and then given its pattern.
const KEY: Colour = 0xff00fe;
/// The side of that pattern, in pixels.
const PATTERN: usize = 128;
const WOOD: [Colour; 2] = [0xc9955a, 0x6e4626];

/// The shapes of one strip, as builders or as finished paths.
#[derive(Default)]
struct Strip<P> {
    earth: P,
    planks: P,
    /// The lines that face up, and the others.
    grass: P,
    rims: P,
    stems: P,
    flowers: P,
    tiles: Vec<Tile>,
}

pub(super) struct Ground {
    strips: HashMap<i64, Strip<Option<Path>>>,
    pattern: Vec<[u8; 4]>,
    grass: [Colour; 2],
    rim: Colour,
}

fn strips_between(low: f64, high: f64) -> RangeInclusive<i64> {
    (low / STRIP).floor() as i64..=(high / STRIP).floor() as i64
}

/// The part of a polygon on one side of the upright line at `x`.
fn clip(points: &[DVec2], x: f64, side: f64) -> Vec<DVec2> {
    let mut kept = Vec::new();
    for (a, b) in sides(points) {
        kept.extend(((a.x - x) * side >= 0.0).then_some(a));
        kept.extend(((a.x - x) * (b.x - x) < 0.0).then(|| a.lerp(b, (x - a.x) / (b.x - a.x))));
    }
    kept
}

fn sides(points: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

fn clockwise(mut points: Vec<DVec2>) -> Vec<DVec2> {
    if sides(&points).map(|(a, b)| a.perp_dot(b)).sum::<f64>() < 0.0 {
        points.reverse();
    }
    points
}

struct Cutter<'a> {
    level: &'a Level,
    strips: HashMap<i64, Strip<PathBuilder>>,
}

impl Cutter<'_> {
    /// Halves the polygon until each part lies in one strip.
    fn fill(&mut self, points: &[DVec2], is_plank: bool) {
        let (low, high) = points
            .iter()
            .fold((f64::MAX, f64::MIN), |(low, high), point| (low.min(point.x), high.max(point.x)));
        let strips = strips_between(low + 1e-6, high - 1e-6);
        if points.len() < 3 || strips.is_empty() {
        } else if strips.start() == strips.end() || is_plank && high - low <= STRIP {
            let strip = self.strips.entry(*strips.start()).or_default();
            trace(
                if is_plank { &mut strip.planks } else { &mut strip.earth },
                points.iter().copied(),
            );
        } else {
            let middle = (strips.start() + (strips.end() - strips.start() + 1) / 2) as f64 * STRIP;
            [-1.0, 1.0]
                .into_iter()
                .for_each(|side| self.fill(&clip(points, middle, side), is_plank));
        }
    }

    /// Adds a side whose open air is on its left, where no other ground covers it.
    fn edge(&mut self, from: DVec2, to: DVec2, is_lawn: bool) {
        let Some(way) = (to - from).try_normalize() else { return };
        let (out, pieces) = (-way.perp(), (from.distance(to) / 24.0).ceil());
        for piece in 0..pieces as u32 {
            let [a, b] = [piece, piece + 1].map(|end| from.lerp(to, f64::from(end) / pieces));
            let middle = (a + b) / 2.0;
            if middle.y >= self.level.bounds.1.y
                || [Layer::Front, Layer::Back]
                    .iter()
                    .all(|layer| self.level.terrain.contains(middle + out * 1.5, *layer))
            {
                continue;
            }
            let strip = self.strips.entry((middle.x / STRIP).floor() as i64).or_default();
            let is_grass = is_lawn || out.y < -0.3;
            trace(
                if is_grass { &mut strip.grass } else { &mut strip.rims },
                [a, b].map(|end| end - out * if is_grass { 2.0 } else { 0.5 }),
            );
            let mut rng = Rng::new((middle.x * 7.0 + middle.y) as i64 as u64);
            if out.y < -0.85 && rng.chance(0.4) {
                let (root, height) = (a.lerp(b, rng.float()), rng.between(5.0..12.0));
                for lean in [-3.0, 0.0, 3.0] {
                    trace(
                        &mut strip.stems,
                        [
                            root + dvec2(lean / 3.0, 0.0),
                            root + dvec2(lean, if lean == 0.0 { -height } else { -5.0 }),
                        ],
                    );
                }
                if height > 9.0 {
                    strip.flowers.push_circle(root.x as f32, (root.y - height) as f32, 2.4);
                }
            }
        }
    }

    fn add(&mut self, shape: &Shape) {
        match shape {
            Shape::Ground(points) => {
                let points = clockwise(points.clone());
                self.fill(&points, false);
                sides(&points).for_each(|(from, to)| self.edge(from, to, false));
            }
            Shape::Surface(points) => {
                for side in points.windows(2) {
                    let bottom = self.level.bounds.1.y.max(side[0].y).max(side[1].y) + HALF_VIEW.y;
                    if side[1].x > side[0].x {
                        self.fill(
                            &[side[0], side[1], side[1].with_y(bottom), side[0].with_y(bottom)],
                            false,
                        );
                    }
                    self.edge(side[0], side[1], false);
                }
            }
            Shape::Platform(points) => self.fill(&clockwise(points.clone()), true),
            Shape::Loop(centre, radius) => {
                let point = |corner: u32, radius: f64| {
                    centre + DVec2::from_angle(f64::from(corner) * TAU / 48.0) * radius
                };
                for corner in 0..48 {
                    let [inner, outer] = [*radius, radius + LOOP_THICKNESS]
                        .map(|radius| [point(corner, radius), point(corner + 1, radius)]);
                    self.fill(&[outer[0], outer[1], inner[1], inner[0]], false);
                    self.edge(inner[1], inner[0], true);
                    self.edge(outer[0], outer[1], false);
                }
            }
        }
    }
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

impl Ground {
    pub fn new(level: &Level) -> Self {
        let mut cutter = Cutter { level, strips: HashMap::new() };
        level.shapes.iter().for_each(|shape| cutter.add(shape));
        for tile in &level.tiles {
            let corners =
                [DVec2::ZERO, dvec2(tile.picture.width().into(), tile.picture.height().into())]
                    .map(|corner| tile.placement.transform_point2(corner).x);
            for strip in
                strips_between(corners[0].min(corners[1]), corners[0].max(corners[1]) - 1.0)
            {
                cutter.strips.entry(strip).or_default().tiles.push(tile.clone());
            }
        }
        let finish =
            |Strip { earth, planks, grass, rims, stems, flowers, tiles }: Strip<PathBuilder>| {
                let [earth, planks, grass, rims, stems, flowers] =
                    [earth, planks, grass, rims, stems, flowers].map(PathBuilder::finish);
                Strip { earth, planks, grass, rims, stems, flowers, tiles }
            };
        let palette = palette(level.theme);
        let strips =
            cutter.strips.into_iter().map(|(place, strip)| (place, finish(strip))).collect();
        Self {
            strips,
            pattern: pattern(palette.earth),
            grass: palette.grass,
            rim: mix(palette.earth[1], 0, 0.35),
        }
    }

    /// Draws on a canvas that is in the level's units and has `camera` at its middle.
    pub fn draw(&self, canvas: &mut Canvas<'_>, camera: DVec2) {
        let in_view = |margin: f64| {
            strips_between(camera.x - HALF_VIEW.x - margin, camera.x + HALF_VIEW.x + 16.0)
                .filter_map(|place| self.strips.get(&place))
        };
        let key = Paint { anti_alias: false, ..paint(KEY) };
        for earth in in_view(0.0).filter_map(|strip| strip.earth.as_ref()) {
            canvas.pixmap.fill_path(earth, &key, FillRule::Winding, canvas.transform, None);
        }
        let [left, top] = (camera * ZOOM)
            .to_array()
            .map(|along| (along.round() as i64).rem_euclid(PATTERN as i64) as usize);
        for (y, row) in canvas.pixels().chunks_mut(WIDTH).enumerate() {
            let line = &self.pattern[(y + top) % PATTERN * PATTERN..][..PATTERN];
            row.iter_mut()
                .enumerate()
                .filter(|(_, pixel)| **pixel == rgba(KEY))
                .for_each(|(x, pixel)| *pixel = line[(x + left) % PATTERN]);
        }
        for strip in in_view(16.0) {
            canvas.stroke(strip.rims.as_ref(), 2.0, self.rim);
            canvas.stroke(strip.stems.as_ref(), 1.2, self.grass[1]);
            canvas.fill(strip.flowers.as_ref(), 0xfff1f6);
            canvas.at((0.0, 3.0), 0.0, DVec2::ONE).stroke(strip.grass.as_ref(), 5.0, self.grass[1]);
        }
        in_view(16.0).for_each(|strip| canvas.stroke(strip.grass.as_ref(), 5.0, self.grass[0]));
        for strip in in_view(STRIP) {
            canvas.at((0.0, 2.0), 0.0, DVec2::ONE).fill(strip.planks.as_ref(), WOOD[1]);
            canvas.fill(strip.planks.as_ref(), WOOD[0]);
        }
        let is_near = |tile: &&Tile| {
            (tile.placement.translation.y - camera.y).abs()
                < HALF_VIEW.y + f64::from(tile.picture.height().max(tile.picture.width()))
        };
        for Tile { picture, placement } in
            in_view(0.0).flat_map(|strip| &strip.tiles).filter(is_near)
        {
            let [a, b, c, d, x, y] = placement.to_cols_array().map(|entry| entry as f32);
            let transform = canvas.transform.pre_concat(Transform::from_row(a, b, c, d, x, y));
            canvas.pixmap.draw_pixmap(
                0,
                0,
                picture.as_ref().as_ref(),
                &PixmapPaint::default(),
                transform,
                None,
            );
        }
    }
}

/// A moving platform.
pub(super) fn plank(canvas: &mut Canvas<'_>, half: DVec2) {
    canvas.block((0.0, 2.0), half, WOOD[1]);
    canvas.block(DVec2::ZERO, half, WOOD[0]);
    [-1.0, 1.0].into_iter().for_each(|end| canvas.disc((end * (half.x - 6.0), 0.0), 1.8, WOOD[1]));
}
