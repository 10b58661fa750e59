//! What springs, hazards and enemies do to a pose.

use glam::{DVec2, dvec2};

use crate::{Body, Mode, Pose, Push, Tuning};

/// What destroying an enemy from below or from the side does to the vertical speed, in px/s.
const NUDGE: f64 = 60.0;

pub(crate) fn pushed(pose: Pose, push: Push, tuning: &Tuning) -> Pose {
    let body = pose.body;
    let velocity = body.velocity;
    match push {
        Push::Spring(spring) if !spring.is_finite() => redirected(pose, velocity),
        Push::Spring(spring) if spring.y == 0.0 => {
            let body = Body { lock: tuning.spring_lock, ..body.facing(spring.x) };
            let velocity =
                if body.grounded { body.forward() * spring.x } else { dvec2(spring.x, velocity.y) };
            redirected(Pose { body, ..pose }, velocity)
        }
        Push::Spring(spring) => {
            let across = if spring.x == 0.0 { velocity.x } else { spring.x };
            Pose::new(Mode::Launch, body.facing(spring.x).launched(dvec2(across, spring.y)))
        }
        Push::Hurt(hazard) => {
            let to_left =
                if hazard.x == body.centre.x { !body.faces_left } else { hazard.x > body.centre.x };
            let away = if to_left { -tuning.hurt_away } else { tuning.hurt_away };
            Pose::new(Mode::Hurt, body.launched(dvec2(away, -tuning.hurt_up)))
        }
        Push::Rebound(enemy) => {
            let fall = match velocity.y {
                _ if body.grounded => velocity.y,
                rising if rising < 0.0 => rising + NUDGE,
                falling if body.centre.y < enemy.y => -falling,
                falling => falling - NUDGE,
            };
            redirected(pose, dvec2(velocity.x, fall))
        }
        Push::Recoil => redirected(pose, velocity * -0.5),
    }
}

/// The same pose with a new velocity. A jump keeps its release cut, but gets no second lift.
fn redirected(pose: Pose, velocity: DVec2) -> Pose {
    let mode = match pose.mode {
        Mode::Roll | Mode::Charge if pose.body.grounded => Mode::Roll,
        _ if pose.body.grounded => return Pose::new(Mode::Run, Body { velocity, ..pose.body }),
        Mode::Jump | Mode::Rebound => Mode::Rebound,
        Mode::Hurt => Mode::Hurt,
        _ => Mode::Launch,
    };
    Pose { mode, body: Body { velocity, ..pose.body }, skidding: false, charge: 0.0, ..pose }
}
