//! Measures a jump by stepping the real motion.

use animas::prelude::*;
use animas_platformer::character::{controlled, player};
use animas_platformer::*;

/// The highest sampled height of one jump on level ground at `hz`: a tap, or with the button `held`.
/// `None` if it is still rising after `most_steps`.
pub fn apex(jump: Jump, held: bool, hz: u32, most_steps: u32) -> Option<f64> {
    let mut terrain = Terrain::new();
    terrain
        .add(Solid::polyline([dvec2(-99.0, 0.0), dvec2(99.0, 0.0)]))
        .expect("the floor is in range");
    let mut tuning = Tuning::classic();
    tuning.jump = jump;
    tuning.head_room = 0.0;
    let mut player = controlled(player(DVec2::ZERO));
    let mut highest = 0.0_f64;
    for step in 0..most_steps {
        let controls = Controls { jump: step == 1 || (held && step > 1), ..Controls::default() };
        let dt = Time::frames(step, hz) - Time::frames(step.saturating_sub(1), hz);
        let (Pose { body, .. }, _) =
            player.step(Tick::new(dt), Senses::new(controls, &tuning, &terrain));
        highest = highest.max(-body.feet().y);
        if step > 1 && (body.is_grounded() || body.velocity().y > 0.0) {
            return Some(highest);
        }
    }
    None
}
