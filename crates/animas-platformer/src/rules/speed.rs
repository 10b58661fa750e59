//! How speeds change over a step. Each function also gives the exact distance covered, by splitting
//! the step wherever an acceleration starts or stops.

use glam::{DVec2, dvec2};

use crate::geometry::DIAGONAL;
use crate::{Body, Tuning};

/// The speed at the end of a step, and the distance covered in it.
#[derive(Clone, Copy)]
pub(crate) struct Travel<V> {
    pub speed: V,
    pub distance: V,
}

/// Changes `speed` at `rate` until it reaches `target`, and keeps it there.
fn approach(speed: f64, target: f64, rate: f64, dt: f64) -> Travel<f64> {
    let gap = target - speed;
    // The margin keeps rounding from leaving a sliver of speed for one more step.
    if gap.abs() > rate * dt * (1.0 + 1e-9) {
        let end = speed + gap.signum() * rate * dt;
        return Travel { speed: end, distance: (speed + end) / 2.0 * dt };
    }
    let changing = if gap == 0.0 { 0.0 } else { gap.abs() / rate };
    Travel { speed: target, distance: target * dt - gap * changing / 2.0 }
}

/// Speeds up the way of `steer`, to `top`. A speed beyond that is kept.
fn drive(speed: f64, steer: f64, rate: f64, top: f64, dt: f64) -> Travel<f64> {
    approach(speed, if steer == 0.0 || speed * steer > top { speed } else { steer * top }, rate, dt)
}

/// Slows to a stop, and then turns round at once.
fn brake(speed: f64, rate: f64, tuning: &Tuning, dt: f64) -> Travel<f64> {
    let travel = approach(speed, 0.0, rate, dt);
    Travel {
        speed: if travel.speed == 0.0 { -speed.signum() * tuning.turn_speed } else { travel.speed },
        ..travel
    }
}

/// Applies the slope's `pull`, and then `control`.
fn on_slope(
    body: &Body,
    pull: f64,
    tuning: &Tuning,
    dt: f64,
    control: impl FnOnce(f64) -> Travel<f64>,
) -> Travel<f64> {
    let speed = body.ground_speed();
    let stands_firm = speed == 0.0 && tuning.stands_firm_on(body.up);
    let gained = if stands_firm || body.up.y > DIAGONAL { 0.0 } else { pull * body.up.x * dt };
    let travel = control(speed + gained);
    Travel { distance: travel.distance - gained * dt / 2.0, ..travel }
}

/// On foot. While control is locked, holding a direction only keeps friction away.
pub(crate) fn run(body: &Body, steer: f64, tuning: &Tuning, dt: f64) -> Travel<f64> {
    on_slope(body, tuning.slope_pull, tuning, dt, |speed| match steer {
        0.0 => approach(speed, 0.0, tuning.friction, dt),
        _ if body.lock > animas::Time::ZERO => approach(speed, speed, 0.0, dt),
        _ if speed * steer < 0.0 => brake(speed, tuning.braking, tuning, dt),
        _ => drive(speed, steer, tuning.acceleration, tuning.top_speed, dt),
    })
}

pub(crate) fn roll(body: &Body, steer: f64, tuning: &Tuning, dt: f64) -> Travel<f64> {
    let is_uphill = body.ground_speed() * body.up.x < 0.0;
    let pull = if is_uphill { tuning.roll_pull_uphill } else { tuning.roll_pull_downhill };
    let travel = on_slope(body, pull, tuning, dt, |speed| {
        if speed * steer < 0.0 && body.lock <= animas::Time::ZERO {
            brake(speed, tuning.roll_friction + tuning.roll_braking, tuning, dt)
        } else {
            approach(speed, 0.0, tuning.roll_friction, dt)
        }
    });
    let furthest = tuning.roll_top_speed * dt / body.forward().x.abs().max(1e-9);
    Travel { distance: travel.distance.clamp(-furthest, furthest), ..travel }
}

/// What acts on a body in the air.
#[derive(Clone, Copy, Default)]
pub(crate) struct Air {
    pub gravity: f64,
    /// An upward acceleration, and for how many seconds of this step it acts.
    pub lift: (f64, f64),
    pub steer: f64,
    pub drag: f64,
    pub friction: f64,
}

pub(crate) fn fly(velocity: DVec2, air: Air, tuning: &Tuning, dt: f64) -> Travel<DVec2> {
    let mut total = Travel { speed: velocity, distance: DVec2::ZERO };
    let lifted = air.lift.1.clamp(0.0, dt);
    for (fall, whole_span) in [(air.gravity - air.lift.0, lifted), (air.gravity, dt - lifted)] {
        let top = tuning.top_fall_speed.unwrap_or(f64::INFINITY);
        total.speed.y = total.speed.y.min(top);
        let until_top = if fall > 0.0 { (top - total.speed.y) / fall } else { f64::INFINITY };
        let span = whole_span.min(until_top);
        // Drag acts between two vertical speeds, so the span has up to three parts.
        let reaches = |speed: f64| {
            if fall == 0.0 { span } else { ((speed - total.speed.y) / fall).clamp(0.0, span) }
        };
        let a = reaches(-tuning.air_drag_below);
        let b = reaches(0.0);
        for dt in [a.min(b), (a - b).abs(), span - a.max(b)] {
            let mean_fall = total.speed.y + fall * dt / 2.0;
            let drag =
                if (-tuning.air_drag_below..0.0).contains(&mean_fall) { air.drag } else { 0.0 };
            let across = glide(total.speed.x, Air { drag, ..air }, tuning, dt);
            total.distance += dvec2(across.distance, mean_fall * dt);
            total.speed = dvec2(across.speed, total.speed.y + fall * dt);
        }
        if span < whole_span {
            let dt = whole_span - span;
            let across = glide(total.speed.x, Air { drag: 0.0, ..air }, tuning, dt);
            total.distance += dvec2(across.distance, top * dt);
            total.speed = dvec2(across.speed, top);
        }
    }
    total
}

/// Horizontal motion in the air. Friction takes away whatever speed the steering does not ask for.
fn glide(speed: f64, air: Air, tuning: &Tuning, dt: f64) -> Travel<f64> {
    let Air { steer, drag, friction, .. } = air;
    let has_spare_speed =
        if steer == 0.0 { speed != 0.0 } else { speed * steer > tuning.top_speed };
    if friction <= 0.0 || !has_spare_speed {
        return steered(speed, steer, drag, tuning, dt);
    }
    let wanted = steer * tuning.top_speed;
    let push = -speed.signum() * friction;
    let needed = time_to_reach(wanted, speed, push, drag);
    let slowed = pushed(speed, push, drag, needed.min(dt));
    if needed > dt {
        return slowed;
    }
    let rest = steered(wanted, steer, drag, tuning, dt - needed);
    Travel { distance: slowed.distance + rest.distance, ..rest }
}

/// Under steering and drag.
fn steered(speed: f64, steer: f64, drag: f64, tuning: &Tuning, dt: f64) -> Travel<f64> {
    let free = drive(speed, steer, tuning.air_acceleration, tuning.top_speed, dt);
    if drag <= 0.0 || dt == 0.0 {
        return free;
    }
    let push = if speed * steer > tuning.top_speed { 0.0 } else { steer * tuning.air_acceleration };
    let dragged = pushed(speed, push, drag, dt);
    // Steering that is stronger than the drag still stops at the top speed.
    let is_at_top = push != 0.0 && free.speed == steer * tuning.top_speed;
    if is_at_top && dragged.speed * steer > free.speed * steer { free } else { dragged }
}

/// Under a steady acceleration `push`, and `drag` in proportion to the speed.
fn pushed(speed: f64, push: f64, drag: f64, dt: f64) -> Travel<f64> {
    if drag <= 0.0 {
        return Travel { speed: speed + push * dt, distance: (speed + push * dt / 2.0) * dt };
    }
    let terminal = push / drag;
    let lost = -libm::expm1(-drag * dt);
    Travel {
        speed: speed + (terminal - speed) * lost,
        distance: terminal * dt + (speed - terminal) * lost / drag,
    }
}

/// How long [`pushed`] takes to bring `speed` to `target`.
fn time_to_reach(target: f64, speed: f64, push: f64, drag: f64) -> f64 {
    if drag <= 0.0 {
        return (target - speed) / push;
    }
    let terminal = push / drag;
    libm::log((speed - terminal) / (target - terminal)) / drag
}
