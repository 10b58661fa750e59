//! Flying, and landing.

use animas::Time;
use glam::{DVec2, dvec2};

use super::ground::Stride;
use super::{Contacts, Hit, Moved, Mover};
use crate::Body;
use crate::geometry::{DIAGONAL, LEAST_FLOOR, UP};

/// The most surfaces that one step slides along.
const MOST_SLIDES: usize = 4;

impl Mover<'_> {
    /// Moves a body through the air along `path` in the time `dt`, to end with `velocity`. At a steady
    /// speed, `path` is `velocity` times `dt`.
    ///
    /// It slides along walls and ceilings, and lands on a floor or where it is wedged. The tuning's
    /// `upright`, `steepest_slope` and `corner_nudge` apply.
    pub fn fly(&self, body: Body, velocity: DVec2, path: DVec2, dt: Time) -> Moved {
        let flying = Body { velocity, grounded: false, ..self.resized(self.carry(body)) };
        let mut met = Contacts::default();
        let mut body = self.note_ride(self.glide(flying, path, &mut met), dt);
        if body.grounded && self.tuning.keeps_platform_speed {
            // From here the platform carries it, so its own speed is what it has beyond that.
            body.velocity.x -= body.ride.x;
        }
        Moved::new(body, met)
    }

    pub(super) fn glide(&self, mut body: Body, mut path: DVec2, met: &mut Contacts) -> Body {
        let is_falling = body.velocity.y >= 0.0;
        let mut slides = 0;
        while slides < MOST_SLIDES
            && let Some(Hit { fraction, normal }) = self.advance(&mut body, path)
        {
            slides += 1;
            path *= 1.0 - fraction;
            if let Some(speed) = self.landing_speed(body.velocity, path, normal) {
                return self.land(body.standing_on(normal), speed, path, met);
            }
            if let Some(nudged) = self.nudged(body, normal) {
                body = nudged;
                continue;
            }
            met.add(normal);
            (body.velocity, path) = if self.tuning.limits_slopes() && normal.y < 0.0 {
                self.kept_off_slope(body.velocity, path, normal)
            } else {
                deflected(body.velocity, path, normal)
            };
        }
        if is_falling && slides > 0 && self.is_wedged(body) {
            return body.standing_on(UP).with_ground_speed(0.0);
        }
        body
    }

    /// The velocity and the rest of the path beside a slope that the feet do not take hold of. Only
    /// the sideways motion gives way, so no steering or speed lifts the body, and a jump keeps its height.
    fn kept_off_slope(&self, velocity: DVec2, path: DVec2, normal: DVec2) -> (DVec2, DVec2) {
        let is_stopped = self.tuning.is_too_steep(normal) && velocity.x * normal.x < 0.0;
        let along = normal.perp() * normal.x.signum() * path.y.signum();
        // A nearly level slope would otherwise throw the body a long way aside.
        let furthest_aside = path.abs().max_element();
        let length = f64::min(path.y.abs() / along.y.abs(), furthest_aside / along.x.abs());
        (dvec2(if is_stopped { 0.0 } else { velocity.x }, velocity.y), along * length)
    }

    /// Slides a body that has just landed along the rest of its `path`, if that stays on the same face.
    fn land(&self, landed: Body, speed: f64, path: DVec2, met: &mut Contacts) -> Body {
        let distance = if self.tuning.upright {
            // Neither the fall nor a slide down a steep face carries it on.
            if path.x * speed > 0.0 { path.x } else { 0.0 }
        } else {
            path.reject_from_normalized(landed.up).dot(landed.forward())
        };
        let stride = Stride { speed, distance, pace: distance.abs() };
        let mut met_sliding = *met;
        let slid = self.without_platforms().stride(landed, stride, &mut met_sliding);
        if slid.grounded && slid.up == landed.up {
            *met = met_sliding;
            slid
        } else {
            landed.with_ground_speed(speed)
        }
    }

    /// The ground speed after meeting a surface, or `None` if the feet do not take hold of it.
    fn landing_speed(&self, velocity: DVec2, path: DVec2, normal: DVec2) -> Option<f64> {
        /// The cosine of 22.5°.
        const GENTLE: f64 = 0.924;
        let is_sideways = velocity.x.abs() >= velocity.y.abs();
        let downhill = normal.x.signum();
        let fall = velocity.y.min(self.tuning.rise_limit);
        match -normal.y {
            _ if self.tuning.is_too_steep(normal) => None,
            // An upright body finishes its rise before it lands.
            _ if self.tuning.upright => (velocity.y >= 0.0 || path.y >= 0.0).then_some(velocity.x),
            level if level < -DIAGONAL => None,
            level if level < 0.0 => {
                (!is_sideways && velocity.y < 0.0).then_some(velocity.y * downhill)
            }
            level if level <= LEAST_FLOOR => None,
            // Rising past a steep face, it slides on up.
            level if velocity.y < 0.0 && level < 0.35 => None,
            _ if is_sideways => Some(velocity.x),
            _ if velocity.y < 0.0 => Some(velocity.dot(normal.perp())),
            level if level > GENTLE => Some(velocity.x),
            level if level > DIAGONAL => Some(fall / 2.0 * downhill),
            _ => Some(fall * downhill),
        }
    }
}

/// The velocity and the rest of the path, each without its part that goes into a surface.
fn deflected(mut velocity: DVec2, path: DVec2, normal: DVec2) -> (DVec2, DVec2) {
    if normal.y > DIAGONAL {
        velocity.y = velocity.y.max(0.0);
    }
    (velocity - normal * velocity.dot(normal).min(0.0), path.reject_from_normalized(normal))
}
