//! Following the ground.

use animas::Time;
use glam::DVec2;

use super::{Contacts, Hit, Moved, Mover, STEP};
use crate::Body;
use crate::geometry::LEAST_FLOOR;

/// The cosine of the sharpest bend that the feet follow, which is about 50°.
const SHARPEST_BEND: f64 = 0.64;
/// The most straight legs in one stride. What is left after them is dropped.
const MOST_LEGS: usize = 256;
/// How often the feet look for the ground, so that they follow the same ground at any rate.
const STRIDE_TIME: Time = Time::frames(1, 60);
/// The most strides in one step. Those of a longer step are longer.
const MOST_STRIDES: f64 = 64.0;

/// A move along the ground, after which the feet look for it again.
#[derive(Clone, Copy)]
pub(super) struct Stride {
    /// The ground speed to end with.
    pub speed: f64,
    pub distance: f64,
    /// How far it would go in a whole [`STRIDE_TIME`]. The feet follow a drop of that, and a step more.
    pub pace: f64,
}

impl Mover<'_> {
    /// Moves a grounded body `distance` along the ground in the time `dt`, to end at `speed`. Both are
    /// positive towards its own right.
    ///
    /// It follows bends of up to 50° and steps of up to 4 px, stops at anything else, and is airborne
    /// if the ground falls away. With the tuning's `upright` or `steepest_slope`, it follows any bend
    /// onto a slope that it can stand on, and no other.
    pub fn follow_ground(&self, body: Body, speed: f64, distance: f64, dt: Time) -> Moved {
        let in_strides = dt.as_secs_f64() / STRIDE_TIME.as_secs_f64();
        let count = in_strides.round().clamp(1.0, MOST_STRIDES);
        let distance = distance / count;
        let pace = distance.abs() / in_strides.clamp(f64::EPSILON, 1.0);
        let mut body = self.resized(self.carry(body));
        let mut met = Contacts::default();
        for strides_left in (0..count as u32).rev() {
            body = self.stride(body, Stride { speed, distance, pace }, &mut met);
            if !body.grounded && strides_left > 0 {
                let rest = body.forward() * distance * f64::from(strides_left);
                body = self.glide(body, rest, &mut met);
                break;
            }
            if speed != 0.0 && body.ground_speed() == 0.0 {
                break;
            }
        }
        Moved::new(self.note_ride(body, dt), met)
    }

    pub(super) fn stride(&self, mut body: Body, stride: Stride, met: &mut Contacts) -> Body {
        let mut speed = stride.speed;
        let mut left = stride.distance;
        let mut raised = 0.0;
        for _ in 0..MOST_LEGS {
            let path = body.forward() * left;
            let Some(hit) = self.advance(&mut body, path) else { break };
            left *= 1.0 - hit.fraction;
            if self.can_follow(body.up, hit.normal) {
                body.up = hit.normal;
            } else if let Some(above) = self.step_up(self.lowered(body, raised), left) {
                body = above;
                raised = STEP;
            } else {
                met.add(hit.normal);
                speed = 0.0;
                break;
            }
        }
        self.snap(body, speed, raised + self.tuning.snap_distance.min(stride.pace + STEP))
    }

    /// Whether the feet go from a surface with the normal `from` onto one with the normal `to`.
    fn can_follow(&self, from: DVec2, to: DVec2) -> bool {
        if self.tuning.limits_slopes() {
            !self.tuning.is_too_steep(to)
        } else {
            to.dot(from) >= SHARPEST_BEND
        }
    }

    /// Puts the feet on the ground that is within `reach` of them, or else sends the body flying.
    fn snap(&self, body: Body, speed: f64, reach: f64) -> Body {
        let mut snapped = body;
        match self.advance(&mut snapped, -body.up * reach) {
            Some(hit)
                if self.can_follow(body.up, hit.normal) && !self.is_lip(snapped, hit, speed) =>
            {
                Body { up: hit.normal, ..snapped }.with_ground_speed(speed)
            }
            Some(hit) if speed == 0.0 && self.holds_up(&snapped, hit.normal) => {
                body.with_ground_speed(0.0)
            }
            _ if self.is_wedged(body) => body.with_ground_speed(0.0),
            _ => body.launched(body.forward() * speed),
        }
    }

    /// Whether a body that has stopped against a face that it cannot follow is still held up. Where
    /// slopes are limited, that takes a floor at the foot of the face.
    fn holds_up(&self, body: &Body, face: DVec2) -> bool {
        if !self.tuning.is_too_steep(face) {
            return face.y < -LEAST_FLOOR;
        }
        let downhill = face.perp() * face.x.signum();
        self.sweep(body, downhill).is_some_and(|foot| !self.tuning.is_too_steep(foot.normal))
    }

    /// The body set down on the last step that it was `raised` for.
    fn lowered(&self, mut body: Body, raised: f64) -> Body {
        if raised > 0.0 {
            let down = -body.up * raised;
            self.advance(&mut body, down);
        }
        body
    }

    /// Whether `hit` is only the corner at the end of a ramp, which the box would otherwise ride over
    /// level, losing its climb. It is if the body is moving away from it and no ground follows.
    fn is_lip(&self, mut body: Body, hit: Hit, speed: f64) -> bool {
        /// Leaving more slowly than this, in px/s, the body would only flicker off the ground.
        const LEAST_HOP: f64 = 40.0;
        let width = 2.0 * hit.normal.perp().abs().dot(body.half_size) + 1.0;
        (body.forward() * speed).dot(hit.normal) > LEAST_HOP
            && self.advance(&mut body, hit.normal.perp() * width * speed.signum()).is_none()
            && self.sweep(&body, -hit.normal * width).is_none()
    }

    /// The body raised by a step, if that gets it onto what it has run into.
    fn step_up(&self, mut body: Body, ahead: f64) -> Option<Body> {
        let up = body.up;
        let onward = body.forward() * ahead.signum();
        self.advance(&mut body, up * STEP);
        let mut trial = body;
        let gets_on = self.advance(&mut trial, onward).is_none()
            && self
                .sweep(&trial, -up * 2.0 * STEP)
                .is_some_and(|top| self.can_follow(up, top.normal));
        gets_on.then_some(body)
    }

    /// Counts down the control lock, and lets the feet slip where they are too slow for the slope.
    pub(crate) fn slip(&self, body: Body, dt: Time) -> Body {
        if !body.grounded {
            body
        } else if body.lock > Time::ZERO {
            Body { lock: (body.lock - dt).max(Time::ZERO), ..body }
        } else if self.tuning.stands_firm_on(body.up)
            || body.ground_speed().abs() >= self.tuning.slip_speed
        {
            body
        } else if body.up.y < -LEAST_FLOOR {
            // It would land again at once, so it stays on the slope and slides.
            Body { lock: self.tuning.slip_lock, ..body.with_ground_speed(0.0) }
        } else {
            Body { lock: self.tuning.slip_lock, ..body.launched(body.velocity) }
        }
    }
}
