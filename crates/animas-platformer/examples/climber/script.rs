//! The climber's moves. Its size, its jump and its drop through shelves are settings, in `tuning.toml`.

use animas::evolve;
use animas::prelude::*;
use animas_platformer::character::*;
use animas_platformer::mover::Side;
use animas_platformer::*;

/// How fast it slides down a wall, in px/s.
const SLIDE_SPEED: f64 = 50.0;
/// How fast a wall jump sends it away from the wall, in px/s.
const KICK_SPEED: f64 = 200.0;

/// A pose, and the one mode that the climber adds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Climber {
    pub pose: Pose,
    pub is_sliding: bool,
}

impl From<Climber> for Pose {
    fn from(climber: Climber) -> Self {
        climber.pose
    }
}

fn off_the_wall(pose: Pose) -> Climber {
    Climber { pose, is_sliding: false }
}

#[script]
pub fn climber(
    start: DVec2,
) -> impl Task<In = Surroundings, Yield = Climber, Result = Never> + Save {
    let mut pose = Pose::placed(input!(), start);
    loop {
        pose = until(jump_or_fall(), ground(pose).map(off_the_wall)).await;
        pose = until(landing(), aloft(pose).map(Status::output)).await;
    }
}

/// Each wall that it holds gives the second jump back.
#[script]
fn aloft(mut pose: Pose) -> impl Task<In = Surroundings, Yield = Climber, Result = Never> + Save {
    loop {
        let (grip, wall) = until(grab_wall(), double_jump(pose).map(Status::output)).await;
        pose = until(leave_wall(wall), wall_slide(grip)).await;
    }
}

/// Both jumps are as high as the button makes them.
#[script]
fn double_jump(
    start: Pose,
) -> impl Task<In = Surroundings, Yield = Climber, Result = Never> + Save {
    let second = until(air_jump(), air(start).map(off_the_wall)).await;
    endless(air(second).map(off_the_wall)).await
}

fn wall_slide(start: Pose) -> impl SignalFn<In = Surroundings, Out = Climber> + Save {
    let slide = |pose: Pose, dt: Time, senses: Senses<'_>| {
        let velocity = dvec2(0.0, SLIDE_SPEED);
        let moved = senses.mover().fly(pose.body, velocity, velocity * dt.as_secs_f64(), dt);
        Pose::new(Mode::Launch, moved.body)
    };
    evolve::<Surroundings, _, _>(start, slide).map(|pose| Climber { pose, is_sliding: true })
}

/// The wall that it is falling past and steering into.
fn held_wall(senses: Senses<'_>, Pose { body, mode, .. }: Pose) -> Option<Side> {
    let can_hold = !body.is_grounded() && body.velocity().y >= 0.0 && mode != Mode::Hurt;
    let wall = senses.mover().contacts(&body).wall;
    wall.filter(|wall| can_hold && wall.sign() == senses.controls.steer())
}

#[signal]
fn grab_wall() -> impl SignalFn<In = Pair<Surroundings, Climber>, Out = Event<(Pose, Side)>> + Save
{
    |(senses, Climber { pose, .. })| Event::from(held_wall(senses, pose)).map(|wall| (pose, wall))
}

/// A wall jump, or letting go.
#[signal]
fn leave_wall(
    wall: Side,
) -> impl SignalFn<In = Pair<Surroundings, Climber>, Out = Event<Pose>> + Save {
    |(senses, Climber { pose, .. })| {
        let wall_jump = air_jump::<Pose>().on(senses, pose).map(|jump| kicked_off(wall, jump));
        wall_jump.or(Event::when(held_wall(senses, pose).is_none()).tag(pose))
    }
}

fn kicked_off(wall: Side, mut jump: Pose) -> Pose {
    let velocity = jump.body.velocity().with_x(-wall.sign() * KICK_SPEED);
    jump.body = jump.body.launched(velocity).facing(velocity.x);
    jump
}
