//! Draws a level's layers: their ground and their pictures.

mod area;
mod blit;
mod buried;
mod ground;
mod mask;
mod trim;

use std::ops::Range;
use std::sync::Arc;

use animas_platformer::{DVec2, dvec2};
use burr_data::art::{Stamp, Style};
use burr_data::level::{Level, Scenery, SceneryLayer};
use glam::{DAffine2, IVec2, ivec2};
use tiny_skia::{BlendMode, Pixmap, PixmapPaint, Transform};

use area::{Area, Index};
use ground::{Ground, SQUARE};

pub(super) use blit::Blit;
pub(super) use trim::stroke as stroke_lines;

/// How many times over the picture may be covered. Whatever lies under all that is not drawn.
const MOST_COATS: usize = 100;
/// How many coats a layer of ground, or one that is blended, counts as.
const COSTLY_LAYER: usize = 4;
/// How near Burr comes before a secret layer starts to fade, in px.
const FADES_WITHIN: f64 = 16.0;

/// How a level lies on a picture.
#[derive(Clone, Copy)]
pub(super) struct Viewport {
    /// The pixel that the level's origin is on.
    pub origin: DVec2,
    /// Pixels to one of the level's.
    pub zoom: f64,
    /// The middle of the view, in the level. Without it, layers with parallax stay in place.
    pub camera: Option<DVec2>,
    /// How long animations have run.
    pub millis: u64,
    /// The middle of Burr, whom a secret layer fades for.
    pub visitor: Option<DVec2>,
}

impl Viewport {
    fn blit<'a>(&self, stamp: &'a Stamp, style: Style) -> Blit<'a> {
        let [red, green, blue, opacity] = style.tint;
        let to_pixels =
            DAffine2::from_scale_angle_translation(DVec2::splat(self.zoom), 0.0, self.origin);
        Blit {
            picture: stamp.animation.at(self.millis),
            placement: to_pixels * stamp.placement,
            tint: [red, green, blue, opacity * stamp.opacity],
            repeats: style.repeats,
        }
    }

    /// The part of the level that shows on `target`.
    fn area(&self, target: &Pixmap) -> Area {
        let size = dvec2(target.width().into(), target.height().into());
        Area::around([DVec2::ZERO, size].map(|pixel| (pixel - self.origin) / self.zoom))
    }

    /// Draws one picture, if the `budget` of pixels runs to it.
    pub fn draw_stamp(
        &self,
        target: &mut Pixmap,
        stamp: &Stamp,
        tint: [f32; 4],
        budget: &mut usize,
    ) {
        let blit = self.blit(stamp, Style { tint, ..Style::PLAIN });
        *budget = budget.saturating_sub(blit.cost(target));
        if *budget > 0 {
            blit.draw(target);
        }
    }
}

/// How many pixels may be looked at in one pass over `target`.
pub(super) fn budget(target: &Pixmap) -> usize {
    MOST_COATS * target.pixels().len()
}

/// The boxes that a layer covers, if it is a secret one.
fn covers(layer: &SceneryLayer) -> (Vec<Area>, Index) {
    let mut areas = Vec::new();
    if layer.is_secret {
        areas.extend(
            layer.ground.iter().map(|shape| Area::around(<[DVec2; 2]>::from(shape.bounds()))),
        );
        areas.extend(layer.stamps.iter().map(|stamp| Area::of_square(stamp.placement)));
    }
    let index = Index::new(&areas, |area| *area);
    (areas, index)
}

/// What shows of one layer.
struct Coat<'a> {
    layer: usize,
    view: Viewport,
    has_ground: bool,
    /// How much is left of it, if it is a secret one.
    opacity: f32,
    /// Front to back.
    blits: Vec<Blit<'a>>,
}

/// Draws the layers of one level, at one scale.
pub(super) struct LevelPainter {
    scenery: Arc<Scenery>,
    /// The pictures of each layer.
    indices: Vec<Index>,
    /// The box round each shape and picture of each secret layer.
    covers: Vec<(Vec<Area>, Index)>,
    ground: Ground,
}

impl LevelPainter {
    pub fn new(level: &Level, zoom: f64) -> Self {
        let layers = level.scenery.layers.iter();
        Self {
            scenery: level.scenery.clone(),
            covers: layers.clone().map(covers).collect(),
            indices: layers
                .map(|layer| Index::new(&layer.stamps, |stamp| Area::of_square(stamp.placement)))
                .collect(),
            ground: Ground::new(level, zoom),
        }
    }

    pub fn draw_behind_props(&mut self, target: &mut Pixmap, view: Viewport) {
        self.draw(target, view, 0..self.scenery.behind_props);
    }

    /// Draws what is between the props and Burr.
    pub fn draw_behind(&mut self, target: &mut Pixmap, view: Viewport) {
        self.draw(target, view, self.scenery.behind_props..self.scenery.behind);
    }

    pub fn draw_in_front(&mut self, target: &mut Pixmap, view: Viewport) {
        self.draw(target, view, self.scenery.behind..self.scenery.layers.len());
    }

    fn draw(&mut self, target: &mut Pixmap, view: Viewport, layers: Range<usize>) {
        let scenery = self.scenery.clone();
        for coat in self.coats(&scenery, target, view, layers).iter().rev() {
            let style = scenery.layers[coat.layer].style;
            if style.blend == BlendMode::SourceOver {
                self.apply(target, coat);
            } else if let Some(mut apart) = Pixmap::new(target.width(), target.height()) {
                self.apply(&mut apart, coat);
                let paint = PixmapPaint { blend_mode: style.blend, ..PixmapPaint::default() };
                target.draw_pixmap(0, 0, apart.as_ref(), &paint, Transform::identity(), None);
            }
        }
    }

    /// What shows of `layers`, front to back, for as long as the budget lasts.
    fn coats<'a>(
        &self,
        scenery: &'a Scenery,
        target: &Pixmap,
        view: Viewport,
        layers: Range<usize>,
    ) -> Vec<Coat<'a>> {
        let mut coats = Vec::new();
        let mut spent = 0;
        let budget = budget(target);
        for number in layers.rev() {
            let layer = &scenery.layers[number];
            let lag = view.camera.map_or(DVec2::ZERO, |camera| {
                (camera - scenery.parallax_origin) * (1.0 - layer.style.parallax)
            });
            let view = Viewport { origin: view.origin + (lag * view.zoom).round(), ..view };
            let area = view.area(target);
            let sought =
                if layer.style.repeats == [false; 2] { area } else { area.grown(f64::MAX) };
            let opacity = view.visitor.map_or(1.0, |visitor| self.opacity(number, visitor));
            let mut style = layer.style;
            style.tint[3] *= opacity;
            let mut blits = Vec::new();
            for stamp in self.indices[number].near(sought).flat_map(|run| &layer.stamps[run]).rev()
            {
                let blit = view.blit(stamp, style);
                let cost = blit.cost(target);
                if cost > 0 && spent < budget {
                    spent += cost;
                    blits.push(blit);
                }
            }
            let has_ground = spent < budget && self.ground.may_show(number, area);
            if has_ground || (layer.style.blend != BlendMode::SourceOver && !blits.is_empty()) {
                spent += COSTLY_LAYER * target.pixels().len();
            }
            if has_ground || !blits.is_empty() {
                coats.push(Coat { layer: number, view, has_ground, opacity, blits });
            }
        }
        coats
    }

    /// A secret layer fades as `visitor` comes to what it covers.
    fn opacity(&self, layer: usize, visitor: DVec2) -> f32 {
        let (areas, index) = &self.covers[layer];
        let near =
            index.near(Area::around([visitor]).grown(FADES_WITHIN)).flat_map(|run| &areas[run]);
        let gaps = near.map(|area| visitor.max(area.low).min(area.high).distance(visitor));
        (0.2 + 0.8 * gaps.fold(FADES_WITHIN, f64::min) / FADES_WITHIN) as f32
    }

    fn apply(&mut self, target: &mut Pixmap, coat: &Coat<'_>) {
        if coat.has_ground {
            self.apply_ground(target, coat);
        }
        for blit in coat.blits.iter().rev() {
            blit.draw(target);
        }
    }

    fn apply_ground(&mut self, target: &mut Pixmap, coat: &Coat<'_>) {
        let tint = [1.0, 1.0, 1.0, coat.opacity];
        let Viewport { origin, zoom, .. } = coat.view;
        let side = f64::from(SQUARE);
        let area = coat.view.area(target);
        // Parallax can carry a layer further off than any ground lies.
        let [first, last] = [area.low, area.high].map(|point| {
            (point * zoom / side).floor().clamp(DVec2::splat(-1e6), DVec2::splat(1e6)).as_ivec2()
        });
        let places = |first: IVec2, last: IVec2| {
            (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)))
        };
        for place in places(first, last) {
            let Some(picture) = self.ground.square(coat.layer, place) else { continue };
            let corner = origin + place.as_dvec2() * side;
            let placement = DAffine2::from_scale_angle_translation(DVec2::splat(side), 0.0, corner);
            Blit { picture: &picture, placement, tint, repeats: [false; 2] }.draw(target);
        }
        // One square a frame is painted just out of view, or a whole column would fall due at once.
        let mut nearby = places(first - 1, last + 1);
        if let Some(place) = nearby.find(|place| !self.ground.is_painted(coat.layer, *place)) {
            self.ground.square(coat.layer, place);
        }
    }
}
