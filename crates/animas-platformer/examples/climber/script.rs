//! The climber's moves. Its size, its jump and how it takes slopes, corners and shelves are settings,
//! in `tuning.toml`.

use animas::evolve;
use animas::prelude::*;
use animas_platformer::character::*;
use animas_platformer::mover::Side;
use animas_platformer::*;

/// How fast it slides down a wall, in px/s.
const SLIDE_SPEED: f64 = 50.0;
/// How fast a wall jump sends it away from the wall, in px/s.
const KICK_SPEED: f64 = 200.0;
/// How fast a dash goes, in px/s.
const DASH_SPEED: f64 = 300.0;
const DASH_TIME: Time = millis(150);

/// What the climber reads beside [`Controls`].
pub struct MoreControls {
    pub up: bool,
    pub dash_pressed: bool,
}

/// The modes that the climber adds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stunt {
    WallSlide,
    Dash,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Climber {
    pub pose: Pose,
    pub stunt: Option<Stunt>,
}

impl From<Climber> for Pose {
    fn from(climber: Climber) -> Self {
        climber.pose
    }
}

fn no_stunt(pose: Pose) -> Climber {
    Climber { pose, stunt: None }
}

#[script]
pub fn climber(
    start: DVec2,
) -> impl Task<In = Surroundings, Yield = Climber, Result = Never> + Save {
    let mut pose = Pose::placed(input!(), start);
    loop {
        pose = until(jump_or_fall(), ground(pose).map(no_stunt)).await;
        pose = until(landing(), aloft(pose).map(Status::output)).await;
    }
}

/// It has one dash in each flight.
#[script]
fn aloft(mut pose: Pose) -> impl Task<In = Surroundings, Yield = Climber, Result = Never> + Save {
    pose = until(dash_pressed(), climbing(pose).map(Status::output)).await;
    pose = air_dash(pose).await;
    climbing(pose).await
}

/// Each wall that it holds gives the second jump back, as a dash does.
#[script]
fn climbing(
    mut pose: Pose,
) -> impl Task<In = Surroundings, Yield = Climber, Result = Never> + Save {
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
    let second = until(air_jump(), air(start).map(no_stunt)).await;
    endless(air(second).map(no_stunt)).await
}

/// Moves at a steady `velocity`, with no gravity and no steering.
fn cruising(start: Pose, velocity: DVec2) -> impl SignalFn<In = Surroundings, Out = Pose> + Save {
    evolve::<Surroundings, _, _>(start, move |pose: Pose, dt: Time, senses: Senses<'_>| {
        let moved = senses.mover().fly(pose.body, velocity, velocity * dt.as_secs_f64(), dt);
        Pose::new(Mode::Launch, moved.body)
    })
}

fn wall_slide(start: Pose) -> impl SignalFn<In = Surroundings, Out = Climber> + Save {
    let slide = cruising(start, dvec2(0.0, SLIDE_SPEED));
    slide.map(|pose| Climber { pose, stunt: Some(Stunt::WallSlide) })
}

fn air_dash(start: Pose) -> impl Task<In = Surroundings, Yield = Climber, Result = Pose> + Save {
    let dash = until(on_output(snap_after(DASH_TIME)), cruising(start, start.body.velocity()));
    dash.map_output(|pose| Climber { pose, stunt: Some(Stunt::Dash) })
}

/// Fires with a pose that is launched in one of eight directions: the one held, or else ahead.
#[signal]
fn dash_pressed() -> impl SignalFn<In = Pair<Surroundings, Climber>, Out = Event<Pose>> + Save {
    |(senses, Climber { pose, .. })| {
        let more: &MoreControls = senses.game_input();
        let ahead = if pose.body.faces_left() { DVec2::NEG_X } else { DVec2::X };
        let down = f64::from(senses.controls.down) - f64::from(more.up);
        let aim = dvec2(senses.controls.steer(), down).normalize_or(ahead);
        let can_dash = !pose.body.is_grounded() && pose.mode != Mode::Hurt;
        let body = pose.body.launched(aim * DASH_SPEED).facing(aim.x);
        Event::when(more.dash_pressed && can_dash).tag(Pose::new(Mode::Launch, body))
    }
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
