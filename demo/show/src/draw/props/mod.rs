//! Landmarks and plants. Each is drawn from the middle of its base.

mod canyon;
mod meadow;
mod night;

use animas_platformer::DVec2;
use burr_data::level::{Prop, PropLook};

use super::canvas::Canvas;
use canyon::{arch, cactus, waterfall};
use meadow::{cottage, fence, kite, sunflowers, toadstool, tree, windmill};
use night::{crystals, glowcaps, lamp, oak, owl, pine};

/// How far from its base a prop or a sign may reach, across, in px.
const REACH: f64 = 260.0;
/// How far above its base a prop may reach.
const TALLEST: f64 = 280.0;
/// The most props, and the most signs, that are drawn in one view.
const MOST_IN_VIEW: usize = 48;

/// Of `items`, which run from left to right, those that may show on `canvas`.
pub(super) fn in_view<'a, T>(canvas: &Canvas<'_>, items: &'a [T], x: fn(&T) -> f64) -> &'a [T] {
    let [left, right] = [0.0, canvas.pixmap.width() as f32]
        .map(|pixel| f64::from((pixel - canvas.transform.tx) / canvas.transform.sx));
    let before = |edge: f64| items.partition_point(|item| x(item) < edge);
    let near = &items[before(left - REACH)..before(right + REACH)];
    let views = ((right - left) / 512.0).ceil() as usize;
    &near[..near.len().min(MOST_IN_VIEW * views)]
}

pub(super) fn props(canvas: &mut Canvas<'_>, props: &[Prop], t: f64) {
    let [top, bottom] = [0.0, canvas.pixmap.height() as f32]
        .map(|pixel| f64::from((pixel - canvas.transform.ty) / canvas.transform.sy));
    for prop in in_view(canvas, props, |prop| prop.foot.x) {
        let depth = if prop.look == PropLook::Abyss { f64::INFINITY } else { 16.0 };
        if prop.foot.y + depth < top || prop.foot.y - TALLEST > bottom {
            continue;
        }
        let canvas = &mut canvas.at(prop.foot, 0.0, DVec2::ONE);
        let sway = (t * 1.3 + prop.foot.x).sin();
        match prop.look {
            PropLook::Windmill => windmill(canvas, t),
            PropLook::Tree => tree(canvas, sway),
            PropLook::Sunflowers => sunflowers(canvas, sway),
            PropLook::Oak => oak(canvas, sway),
            PropLook::Pine => pine(canvas, sway),
            PropLook::Glowcaps => glowcaps(canvas, sway),
            PropLook::Abyss => abyss(canvas),
            PropLook::Cottage => cottage(canvas, t),
            PropLook::Fence => fence(canvas),
            PropLook::Waterfall => waterfall(canvas, t),
            PropLook::Cactus => cactus(canvas),
            PropLook::Arch => arch(canvas),
            PropLook::Kite => kite(canvas, t + prop.foot.x),
            PropLook::Lamp => lamp(canvas, sway),
            PropLook::Toadstool => toadstool(canvas, sway),
            PropLook::Owl => owl(canvas, t + prop.foot.x),
            PropLook::Crystals => crystals(canvas, sway),
        }
    }
}

/// The dark in a pit, which deepens downward from its lip. The ground hides its sides.
fn abyss(canvas: &mut Canvas<'_>) {
    const BAND: f64 = 8.0;
    for band in 0..9 {
        let clear = 228 - 28 * band;
        canvas.block(
            (0.0, BAND * (f64::from(band) + 0.5)),
            (200.0, BAND / 2.0),
            clear << 24 | 0x07050d,
        );
    }
    canvas.block((0.0, BAND * 9.0 + 200.0), (200.0, 201.0), 0x07050d);
}
