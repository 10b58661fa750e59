//! Where a Tiled object lies.

use std::f64::consts::{PI, TAU};

use animas_platformer::{DVec2, dvec2};
use burr_data::art::Stamp;
use glam::DAffine2;

use crate::tmx::{Form, Object};

/// An object's outline, where it lies in the level.
pub(crate) struct Outline {
    pub points: Vec<DVec2>,
    pub is_closed: bool,
    /// Its own up.
    pub up: DVec2,
}

impl Outline {
    pub fn of(object: &Object, placement: DAffine2) -> Self {
        let size = object.size;
        let has_area = size.min_element() > 0.0;
        let (points, is_closed) = match &object.form {
            Form::Polygon(points) => (points.to_vec(), true),
            Form::Polyline(points) => (points.to_vec(), false),
            Form::Ellipse if has_area => (rounded(size, size / 2.0), true),
            Form::Capsule if has_area => {
                (rounded(size, DVec2::splat(size.min_element() / 2.0)), true)
            }
            Form::Rectangle if size != DVec2::ZERO => {
                let corners = [DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)];
                let anchor = object.tile.as_ref().map_or(DVec2::ZERO, |placed| {
                    let layout = placed.tile.layout;
                    layout.anchor * size - layout.offset * placed.scale(size)
                });
                (corners.map(|corner| corner - anchor).into(), true)
            }
            _ => (vec![DVec2::ZERO], false),
        };
        let turn = turn(object);
        let place = |point: DVec2| placement.transform_point2(turn.rotate(point) + object.position);
        let up = object.tile.as_ref().map_or(DVec2::NEG_Y, |placed| placed.up());
        // Adding zero turns -0 into 0.
        Self {
            points: points.into_iter().map(place).collect(),
            is_closed,
            up: turn.rotate(up) + 0.0,
        }
    }

    /// The centre and half the size of the box around it.
    pub fn bounds(&self) -> (DVec2, DVec2) {
        let low = self.points.iter().copied().fold(DVec2::MAX, DVec2::min);
        let high = self.points.iter().copied().fold(DVec2::MIN, DVec2::max);
        ((low + high) / 2.0, (high - low) / 2.0)
    }
}

/// The picture of a tile object, in a layer that is moved by `offset`.
pub(crate) fn stamp_of(object: &Object, offset: DVec2) -> Option<Stamp> {
    let placed = object.tile.as_ref()?;
    let bottom_left = (DVec2::Y - placed.tile.layout.anchor) * object.size;
    let turn = turn(object);
    let to_level = DAffine2::from_cols(turn, turn.perp(), object.position + offset);
    placed.stamp(to_level * placed.fitted(object.size, bottom_left), object.opacity.unwrap_or(1.0))
}

/// Where the object's rotation takes the x axis. It is rounded, so that quarter turns are exact.
fn turn(object: &Object) -> DVec2 {
    let (sin, cos) = libm::sincos(object.rotation * PI / 180.0);
    (dvec2(cos, sin) * 1e12).round() / 1e12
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
