//! Moving a body through the terrain: along the ground, or through the air.

use animas::Time;
use glam::{DVec2, dvec2};

use crate::geometry::{DIAGONAL, SKIN, UP};
use crate::terrain::{Edge, Hit};
use crate::{Body, Senses};

/// The highest ledge, in px, that the feet step onto rather than stop at.
const STEP: f64 = 4.0;
/// The cosine of the sharpest bend that the feet follow, which is about 50°.
const SHARPEST_BEND: f64 = 0.64;
/// A surface whose normal points up by less than this is a wall or a ceiling.
const LEAST_FLOOR: f64 = 0.05;
/// The most straight legs in one step's path. What is left after them is dropped.
const MOST_LEGS: usize = 256;

impl Senses<'_> {
    /// The first thing that `body` meets on its way along `path`.
    fn sweep(&self, body: &Body, path: DVec2) -> Option<Hit> {
        let tops =
            self.platforms.iter().map(|platform| Edge::platform(platform.top, platform.width));
        let hits = tops.filter_map(|top| top.sweep(body.centre, path));
        hits.chain(self.terrain.sweep(body.centre, path, body.layer)).reduce(Hit::earlier)
    }

    /// Moves `body` along `path` as far as it can go, and gives what stopped it.
    fn advance(&self, body: &mut Body, path: DVec2) -> Option<Hit> {
        let from = body.centre;
        let hit = self.sweep(body, path);
        body.centre += path * hit.map_or(1.0, |hit| hit.fraction);
        body.layer = self.terrain.layer_after(from, body.centre, body.layer);
        hit
    }

    /// A body at rest whose feet are at `feet`, or on the ground if that is within a few pixels.
    pub(crate) fn place(&self, feet: DVec2) -> Body {
        let free = Body::at(feet + UP * (Body::HALF_SIZE.y + SKIN));
        let lifts = (0..=6).map(|steps| f64::from(steps) * STEP);
        let Some(lift) = lifts
            .into_iter()
            .find(|lift| !self.terrain.blocks(free.centre + UP * *lift, free.layer))
        else {
            return free;
        };
        let mut body = Body::at(free.centre + UP * lift);
        match self.advance(&mut body, -UP * (lift + STEP)) {
            Some(hit) => Body { up: hit.normal, grounded: true, ..body },
            None => free,
        }
    }

    pub(crate) fn has_head_room(&self, body: &Body) -> bool {
        self.sweep(body, body.up * self.tuning.head_room).is_none()
    }

    /// Lets the moving platforms carry a body that stood on one, and lift one that they rose into.
    fn carry(&self, mut body: Body) -> Body {
        let still = Senses { platforms: &[], ..*self };
        let base = body.centre.y + Body::HALF_SIZE.y;
        let moves = self.platforms.iter().filter_map(|platform| {
            let was = platform.top - platform.moved;
            let is_over = (body.centre.x - was.x).abs() < platform.width / 2.0 + Body::HALF_SIZE.x
                && base <= was.y;
            let rides = body.grounded && was.y - base <= 2.0 * SKIN;
            let lift = platform.top.y - SKIN - base;
            (is_over && (rides || lift < 0.0))
                .then(|| if rides { platform.moved } else { dvec2(0.0, lift) })
        });
        if let Some(moved) = moves.reduce(|a, b| if b.y < a.y { b } else { a }) {
            still.advance(&mut body, dvec2(0.0, moved.y));
            still.advance(&mut body, dvec2(moved.x, 0.0));
        }
        body
    }

    /// Moves a grounded body `distance` along the ground, to end at `speed`.
    pub(crate) fn follow_ground(&self, body: Body, mut speed: f64, distance: f64) -> Body {
        let mut body = self.carry(body);
        let mut left = distance;
        let mut raised = 0.0;
        for _ in 0..MOST_LEGS {
            let path = body.forward() * left;
            let Some(hit) = self.advance(&mut body, path) else { break };
            left *= 1.0 - hit.fraction;
            if hit.normal.dot(body.up) >= SHARPEST_BEND {
                body.up = hit.normal;
            } else if raised == 0.0
                && let Some(above) = self.step_up(body, left)
            {
                body = above;
                raised = STEP;
            } else {
                speed = 0.0;
                break;
            }
        }
        let mut snapped = body;
        match self.advance(
            &mut snapped,
            -body.up * (raised + self.tuning.snap_distance.min(distance.abs() + STEP)),
        ) {
            Some(hit)
                if hit.normal.dot(body.up) >= SHARPEST_BEND
                    && !self.is_lip(snapped, hit, speed) =>
            {
                Body { up: hit.normal, ..snapped }.with_ground_speed(speed)
            }
            // Wedged between two faces, it is still held up.
            Some(hit) if hit.normal.y < -LEAST_FLOOR && speed == 0.0 => body.with_ground_speed(0.0),
            _ => body.launched(body.forward() * speed),
        }
    }

    /// Whether `hit` is only the corner at the end of a ramp, which the box would otherwise ride over
    /// level, losing its climb. It is if the body is moving away from it and no ground follows.
    fn is_lip(&self, mut body: Body, hit: Hit, speed: f64) -> bool {
        /// Leaving more slowly than this, in px/s, the body would only flicker off the ground.
        const LEAST_HOP: f64 = 40.0;
        let width = 2.0 * hit.normal.perp().abs().dot(Body::HALF_SIZE) + 1.0;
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
                .is_some_and(|top| top.normal.dot(up) >= SHARPEST_BEND);
        gets_on.then_some(body)
    }

    /// Counts down the control lock, and lets the feet slip where they are too slow for the slope.
    pub(crate) fn slip(&self, body: Body, dt: Time) -> Body {
        if !body.grounded {
            body
        } else if body.lock > Time::ZERO {
            Body { lock: (body.lock - dt).max(Time::ZERO), ..body }
        } else if body.up.y < -DIAGONAL - 1e-3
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

    /// Moves an airborne body along `path`, to end with `velocity`. It may land.
    pub(crate) fn fly_through(&self, body: Body, velocity: DVec2, mut path: DVec2) -> Body {
        let mut body = Body { velocity, ..self.carry(body) };
        for _ in 0..4 {
            let Some(Hit { fraction, normal }) = self.advance(&mut body, path) else { break };
            path = (path * (1.0 - fraction)).reject_from_normalized(normal);
            if let Some(speed) = self.landing_speed(body.velocity, normal) {
                let landed = Body { up: normal, grounded: true, ..body };
                let slid = Senses { platforms: &[], ..*self }.follow_ground(
                    landed,
                    speed,
                    path.dot(landed.forward()),
                );
                return if slid.grounded && slid.up == normal {
                    slid
                } else {
                    landed.with_ground_speed(speed)
                };
            }
            if normal.y > DIAGONAL {
                body.velocity.y = body.velocity.y.max(0.0);
            }
            body.velocity -= normal * body.velocity.dot(normal).min(0.0);
        }
        body
    }

    /// The ground speed after meeting a surface, or `None` if the feet do not take hold of it.
    fn landing_speed(&self, velocity: DVec2, normal: DVec2) -> Option<f64> {
        /// The cosine of 22.5°.
        const GENTLE: f64 = 0.924;
        let is_sideways = velocity.x.abs() >= velocity.y.abs();
        let downhill = normal.x.signum();
        let fall = velocity.y.min(self.tuning.rise_limit);
        match -normal.y {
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
