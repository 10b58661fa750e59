//! The outline of a Tiled object.

use std::f64::consts::{PI, TAU};

use animas_platformer::{DVec2, dvec2};
use glam::DAffine2;
use tiled::{ObjectData, ObjectShape};

/// An object's outline, where it lies in the level.
pub(super) struct Outline {
    pub points: Vec<DVec2>,
    pub is_closed: bool,
    /// Its own up.
    pub up: DVec2,
}

impl Outline {
    pub fn of(object: &ObjectData, placement: DAffine2) -> Self {
        let size = |width: &f32, height: &f32| dvec2((*width).into(), (*height).into());
        let listed = |points: &[(f32, f32)]| points.iter().map(|(x, y)| size(x, y)).collect();
        let (points, is_closed): (Vec<DVec2>, bool) = match &object.shape {
            ObjectShape::Polygon { points } => (listed(points), true),
            ObjectShape::Polyline { points } => (listed(points), false),
            ObjectShape::Ellipse { width, height } if width * height > 0.0 => {
                (rounded(size(width, height), size(width, height) / 2.0), true)
            }
            ObjectShape::Capsule { width, height } if width * height > 0.0 => (
                rounded(size(width, height), DVec2::splat(f64::from(width.min(*height)) / 2.0)),
                true,
            ),
            ObjectShape::Rect { width, height } if width + height > 0.0 => {
                // A tile object hangs from its bottom left corner.
                let (size, lift) = (
                    size(width, height),
                    if object.tile_data().is_some() { f64::from(*height) } else { 0.0 },
                );
                (
                    [DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)]
                        .map(|corner| corner - dvec2(0.0, lift))
                        .into(),
                    true,
                )
            }
            _ => (vec![DVec2::ZERO], false),
        };
        // Rounded, so that quarter turns are exact.
        let (sin, cos) = libm::sincos(f64::from(object.rotation) * PI / 180.0);
        let turn = (dvec2(cos, sin) * 1e12).round() / 1e12;
        let place = |point: DVec2| {
            placement.transform_point2(turn.rotate(point) + size(&object.x, &object.y))
        };
        Self {
            points: points.into_iter().map(place).collect(),
            is_closed,
            up: turn.rotate(DVec2::NEG_Y) + 0.0,
        }
    }

    /// The centre and half the size of the box round it.
    pub fn bounds(&self) -> (DVec2, DVec2) {
        let (low, high) =
            self.points.iter().fold((DVec2::MAX, DVec2::MIN), |(low, high), point| {
                (low.min(*point), high.max(*point))
            });
        ((low + high) / 2.0, (high - low) / 2.0)
    }
}

/// A box of `size` whose corners are quarter ellipses of `radii`.
fn rounded(size: DVec2, radii: DVec2) -> Vec<DVec2> {
    const SIDES: u32 = 48;
    let corner = |step: u32| {
        let (sin, cos) = libm::sincos((f64::from(step) + 0.5) * TAU / f64::from(SIDES));
        // The corners stand a little proud, so that the flat sides touch the box.
        size / 2.0
            + dvec2(cos, sin).signum() * (size / 2.0 - radii)
            + dvec2(cos, sin) * radii / libm::cos(PI / f64::from(SIDES))
    };
    (0..SIDES).map(corner).collect()
}
