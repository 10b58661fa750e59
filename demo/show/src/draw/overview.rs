//! A whole level in one picture, with the outlines of what Burr collides with.

use animas_platformer::{DVec2, dvec2};
use burr_data::frame::{Key, Look, Sprite};
use burr_data::level::{Kind, Level, Shape, Stance};
use tiny_skia::{Color, Pixmap, Transform};

use super::backdrop::flat_sky;
use super::burr::{COATS, burr};
use super::canvas::{Canvas, Colour};
use super::level::{LevelPainter, Viewport, budget, stroke_lines};
use super::props::props;
use super::signs::scaled_signs;
use super::sprites::dressed;

/// A level that is longer than this, in px, or has more px than `MAX_PIXELS`, is drawn smaller.
const MAX_SIDE: f64 = 16_384.0;
const MAX_PIXELS: f64 = 32e6;
const SOLID: Colour = 0xff00ff;
const ONE_WAY: Colour = 0x00ffff;

/// The picture, and how many of its pixels stand for one of the level's.
pub fn overview(level: &Level) -> (Pixmap, f64) {
    let (low, high) = level.bounds;
    let size = (high - low).max(DVec2::ONE);
    let zoom =
        (MAX_SIDE / size.max_element()).min((MAX_PIXELS / size.element_product()).sqrt()).min(1.0);
    let pixels = (size * zoom).round().max(DVec2::ONE).as_ivec2();
    let mut picture =
        Pixmap::new(pixels.x as u32, pixels.y as u32).expect("the size is within the limits");
    let [red, green, blue, _] = flat_sky(level);
    picture.fill(Color::from_rgba8(red, green, blue, 255));

    let view =
        Viewport { origin: (-low * zoom).round(), zoom, camera: None, millis: 0, visitor: None };
    let mut painter = LevelPainter::new(level, zoom);
    painter.draw_behind_props(&mut picture, view);
    props(&mut in_level(&mut picture, view), &level.scenery.props, 0.0);
    painter.draw_behind(&mut picture, view);
    scaled_signs(&mut in_level(&mut picture, view), &level.scenery.signs, level.camera);
    things(&mut in_level(&mut picture, view), level, view);
    painter.draw_in_front(&mut picture, view);
    outlines(&mut in_level(&mut picture, view), level);
    (picture, zoom)
}

fn in_level(pixmap: &mut Pixmap, view: Viewport) -> Canvas<'_> {
    let zoom = view.zoom as f32;
    let origin = view.origin.as_vec2();
    Canvas { pixmap, transform: Transform::from_row(zoom, 0.0, 0.0, zoom, origin.x, origin.y) }
}

fn things(canvas: &mut Canvas<'_>, level: &Level, view: Viewport) {
    let mut budget = budget(canvas.pixmap);
    for (number, thing) in level.things.iter().enumerate() {
        let sprite = Sprite {
            key: Key::Thing(number),
            thing: Some(number),
            kind: if let Kind::Rook(_) = thing.kind {
                Kind::Rook(Stance::Flying)
            } else {
                thing.kind
            },
            at: thing.at,
            half: thing.half,
            faces_left: thing.kind.is_actor(),
            active: matches!(thing.kind, Kind::Goal | Kind::Boss | Kind::Crumble),
            health: 0,
        };
        dressed(canvas, level, &sprite, view, &mut budget);
    }
    burr(
        &mut canvas.at(level.start - dvec2(0.0, 14.0), 0.0, DVec2::ONE),
        Look::Stand,
        0.0,
        COATS[0],
    );
}

fn outlines(canvas: &mut Canvas<'_>, level: &Level) {
    for shape in level.shapes.iter().chain(level.tile_shapes.iter()) {
        let is_one_way = matches!(shape, Shape::Surface(_) | Shape::Platform(_));
        let width = 1.0 / canvas.transform.sx;
        // On the middle of a pixel, so that a level line is sharp.
        let mut canvas = canvas.at(DVec2::splat(f64::from(width) / 2.0), 0.0, DVec2::ONE);
        stroke_lines(&mut canvas, &shape.edges(), width, if is_one_way { ONE_WAY } else { SOLID });
    }
}
