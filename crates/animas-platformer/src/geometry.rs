//! The directions and lengths that the body, the terrain and the mover agree on.

use std::ops::RangeInclusive;

use glam::{DVec2, dvec2};

pub(crate) const UP: DVec2 = DVec2::NEG_Y;
/// The sine and cosine of 45°, a hair low so that a slope of exactly 45° counts as that steep.
pub(crate) const DIAGONAL: f64 = 0.707;
/// A surface whose normal points up by less than this is a wall or a ceiling.
pub(crate) const LEAST_FLOOR: f64 = 0.05;
/// The gap, in px, that a body keeps from what it touches, so that rounding never lets it in.
pub(crate) const SKIN: f64 = 1.0 / 256.0;
/// The widths and heights, in px, that a body may have.
const SIZES: RangeInclusive<f64> = 1.0..=512.0;
/// Half the width and half the height of the classic body.
pub(crate) const CLASSIC_HALF_SIZE: DVec2 = dvec2(9.0, 14.0);

/// Checks that a body can have this width and height.
pub(crate) fn check_size(size: DVec2) -> Result<DVec2, String> {
    if SIZES.contains(&size.x) && SIZES.contains(&size.y) {
        return Ok(size);
    }
    Err(format!(
        "a body's width and height must be from {} to {} px, but are {size}",
        SIZES.start(),
        SIZES.end()
    ))
}
