//! Forgiving a near miss: moving a body in the air past a corner, or onto a ledge.

use glam::DVec2;

use super::Mover;
use crate::Body;
use crate::geometry::{DIAGONAL, SKIN, UP};

/// How much further, in px, each try moves the body than the last.
const GRAIN: f64 = 0.5;

impl Mover<'_> {
    /// The body moved clear of the surface that it has just met, if the tuning's `corner_nudge` is
    /// enough. A rising body is never lifted, since that would add to its jump.
    pub(super) fn nudged(&self, body: Body, normal: DVec2) -> Option<Body> {
        let is_rising = body.velocity.y < 0.0;
        if is_rising && normal.y > DIAGONAL {
            self.past_corner(body)
        } else if !is_rising && normal.y.abs() <= DIAGONAL {
            self.onto_ledge(body, DVec2::NEG_X * normal.x.signum())
        } else {
            None
        }
    }

    /// The body moved the least way aside that leaves room overhead.
    pub(super) fn past_corner(&self, body: Body) -> Option<Body> {
        let reach = self.tuning.corner_nudge.clamp(0.0, body.size().x);
        // Moving aside under a sloping roof gains less room than this, so that is no corner.
        let rise = UP * (reach + 1.0);
        let ahead = if body.faces_left { DVec2::NEG_X } else { DVec2::X };
        let mut tries = distances(reach).flat_map(|distance| [distance, -distance]);
        tries.find_map(|distance| {
            self.shifted(body, ahead * distance).filter(|aside| self.sweep(aside, rise).is_none())
        })
    }

    /// The body lifted the least way that gets it over a floor, and moved `onward` just onto that.
    fn onto_ledge(&self, body: Body, onward: DVec2) -> Option<Body> {
        let is_floor = |normal: DVec2| normal.y < -DIAGONAL && !self.tuning.is_too_steep(normal);
        let reach = self.tuning.corner_nudge.clamp(0.0, body.size().y);
        distances(reach).find_map(|lift| {
            let over = self.shifted(self.shifted(body, UP * lift)?, onward * GRAIN)?;
            self.sweep(&over, -UP * lift).filter(|top| is_floor(top.normal)).map(|_| over)
        })
    }

    /// The body moved along `path`, if nothing is in the way.
    fn shifted(&self, mut body: Body, path: DVec2) -> Option<Body> {
        self.advance(&mut body, path).is_none().then_some(body)
    }
}

/// The distances to try, shortest first. The last clears an overlap of exactly `reach`.
fn distances(reach: f64) -> impl Iterator<Item = f64> {
    let count = (reach / GRAIN).ceil() as u32;
    (1..=count).map(move |tries| (f64::from(tries) * GRAIN).min(reach) + 2.0 * SKIN)
}
