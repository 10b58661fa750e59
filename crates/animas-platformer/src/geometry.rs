//! The directions and lengths that the body, the terrain and the mover agree on.

use glam::{DVec2, dvec2};

pub(crate) const UP: DVec2 = DVec2::NEG_Y;
/// The sine and cosine of 45°, a hair low so that a slope of exactly 45° counts as that steep.
pub(crate) const DIAGONAL: f64 = 0.707;
/// The gap, in px, that a body keeps from what it touches, so that rounding never lets it in.
pub(crate) const SKIN: f64 = 1.0 / 256.0;
/// Half the width and half the height of the classic body.
pub(crate) const CLASSIC_HALF_SIZE: DVec2 = dvec2(9.0, 14.0);
