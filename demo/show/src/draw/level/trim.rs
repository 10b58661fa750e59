//! The grass, flowers and rims along the open edges of the ground.

use animas::Rng;
use animas_platformer::{DVec2, dvec2};
use tiny_skia::PathBuilder;

use crate::draw::backdrop::Palette;
use crate::draw::canvas::{Canvas, WOOD, mix, trace};

/// An edge is trimmed in pieces of at most this many px.
pub const PIECE: f64 = 24.0;
/// How far from the middle of a piece its trim may reach, in px.
pub const REACH: f64 = 30.0;
/// How many pieces are stroked at once. Lines that cross slow one path down more than two.
const BATCH: usize = 64;

#[derive(Default)]
pub struct Trim {
    grass: Vec<[DVec2; 2]>,
    rims: Vec<[DVec2; 2]>,
    stems: Vec<[DVec2; 2]>,
    flowers: Vec<DVec2>,
    /// The sloping edges of planks, which are smoothed.
    pub planks: Vec<[DVec2; 2]>,
}

impl Trim {
    /// Adds a piece of an edge, whose open air lies toward `out`. A lawn is grass whichever way it faces.
    pub fn add(&mut self, [a, b]: [DVec2; 2], out: DVec2, is_lawn: bool) {
        if is_lawn || out.y < -0.3 {
            self.grass.push([a, b].map(|end| end - out * 2.0));
        } else {
            self.rims.push([a, b].map(|end| end - out * 0.5));
        }
        let middle = (a + b) / 2.0;
        let mut rng = Rng::new((middle.x * 7.0 + middle.y) as i64 as u64);
        if out.y >= -0.85 || !rng.chance(0.4) {
            return;
        }
        let root = a.lerp(b, rng.float());
        let height = rng.between(5.0..12.0);
        for tip in [dvec2(-3.0, -5.0), dvec2(0.0, -height), dvec2(3.0, -5.0)] {
            self.stems.push([root + dvec2(tip.x / 3.0, 0.0), root + tip]);
        }
        if height > 9.0 {
            self.flowers.push(root - dvec2(0.0, height));
        }
    }

    /// Draws what goes under the planks.
    pub fn draw(&self, canvas: &mut Canvas<'_>, palette: &Palette) {
        let [grass, shadow] = palette.grass;
        stroke(canvas, &self.rims, 2.0, mix(palette.earth[1], 0, 0.35));
        stroke(canvas, &self.stems, 1.2, shadow);
        for flower in &self.flowers {
            canvas.disc(*flower, 2.4, 0xfff1f6);
        }
        stroke(&mut canvas.at((0.0, 3.0), 0.0, DVec2::ONE), &self.grass, 5.0, shadow);
        stroke(canvas, &self.grass, 5.0, grass);
    }

    pub fn smooth_planks(&self, canvas: &mut Canvas<'_>) {
        stroke(canvas, &self.planks, 1.0, WOOD[0]);
    }
}

pub fn stroke(canvas: &mut Canvas<'_>, lines: &[[DVec2; 2]], width: f32, colour: u32) {
    for batch in lines.chunks(BATCH) {
        let mut path = PathBuilder::new();
        for line in batch {
            trace(&mut path, *line);
        }
        canvas.stroke(path.finish().as_ref(), width, colour);
    }
}
