//! The first way: one loop, one flag, and forces for everything. The change from ground to air is
//! nowhere to be seen, and the ground has to be a stiff spring, so the runner bounces.

use super::world::*;

/// How hard the ground pushes back for each pixel that the runner has sunk.
const STIFFNESS: f64 = 900.0;

/// The body on each frame.
pub fn play(pads: &[Pad], dt: f64) -> Vec<Body> {
    let ((mut p, mut v), mut was_held) = (standing((0.0, 0.0)), true);
    let frame = |pad: &Pad| {
        let shown = (p, v);
        let on_ground = p.y <= ground(p.x);
        let mut force = V2 { x: pad.dpad * AIR_ACCELERATION, y: -GRAVITY };
        if on_ground {
            force.x = pad.dpad * RUN_ACCELERATION;
            force.y += GRAVITY; // the reaction
            force.y += STIFFNESS * (ground(p.x) - p.y); // the repulsion
            if pad.trigger && !was_held {
                force.y += JUMP_IMPULSE / dt;
            }
        }
        was_held = pad.trigger;
        v = v + force * dt;
        if on_ground {
            v.x = v.x.clamp(-TOP_SPEED, TOP_SPEED);
        }
        p = p + v * dt;
        shown
    };
    pads.iter().map(frame).collect()
}
