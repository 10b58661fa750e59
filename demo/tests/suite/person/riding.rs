//! At a wall that is too high to jump: get onto the lift beside it, and off at the top.

use animas_platformer::dvec2;
use burr_data::pad::Button::{Jump, Right};

use super::sight::Sight;
use super::{LAG, Plan, hold, stop, toward};

/// What to do, if there is such a wall close ahead and a lift to be seen.
pub fn plan(sight: &Sight<'_>) -> Option<Plan> {
    let hero = sight.hero;
    let lift = sight.lift()?;
    let is_wall = |ahead: f64| {
        [-8.0, -40.0, -70.0, -100.0].iter().all(|up| sight.is_rock(hero.feet + dvec2(ahead, *up)))
    };
    let is_aboard = (lift.top().y - hero.feet.y).abs() < 3.0;
    if !(1..8).any(|step| is_wall(f64::from(step) * 20.0)) {
        // It lets the lift rise a little further.
        let has_arrived = is_aboard && hero.velocity.x.abs() < 60.0;
        return has_arrived
            .then(|| vec![hold(&[], 12), hold(&[Right, Jump], 24), hold(&[Right], 30)]);
    }
    let speed = hero.velocity.x;
    let gap = lift.at.x - (hero.feet.x + speed * LAG);
    let height = hero.feet.y - lift.top().y;
    Some(match () {
        () if is_aboard => vec![hold(&[], 4)],
        () if gap.abs() > lift.half.x - 4.0 && speed * gap.signum() < 90.0 => {
            vec![hold(&[toward(gap)], 6)]
        }
        () if speed.abs() < 70.0 && (0.0..90.0).contains(&height) => {
            vec![hold(&[Jump], 24), hold(&[], 50)]
        }
        () => stop(speed),
    })
}
