//! Measures a jump in a plain loop like a physics engine's.

use animas_platformer::{EngineJump, Integrator};

/// The highest point of one jump by a unit mass: a tap, or with the button `held`. `None` if it is
/// still rising after `most_steps`.
pub fn apex(
    jump: EngineJump,
    gravity: f64,
    integrator: Integrator,
    hz: f64,
    held: bool,
    most_steps: u32,
) -> Option<f64> {
    let dt = 1.0 / hz;
    let mut y = 0.0;
    let mut v = jump.speed;
    let mut highest = 0.0_f64;
    for step in 0..u64::from(most_steps) {
        if let Some(cut) = jump.release_speed.filter(|_| !held && step > 0) {
            v = v.min(cut);
        }
        let force = if held && step < jump.hold_steps { jump.force } else { 0.0 };
        let before = v;
        v += (force - gravity) * dt;
        y += if integrator == Integrator::Explicit { before * dt } else { v * dt };
        highest = highest.max(y);
        if v < 0.0 {
            return Some(highest);
        }
    }
    None
}
