//! A shaft with a shelf across it, and the buttons that climb it.

use animas::prelude::*;
use animas_platformer::character::controlled;
use animas_platformer::*;
use animas_test::Timeline;
use serde::Serialize;

use super::script::{Climber, MoreControls, Stunt, climber};

/// The buttons that are held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Pad {
    pub left: bool,
    pub right: bool,
    pub up: bool,
    pub down: bool,
    pub jump: bool,
    pub dash: bool,
}

/// What the trace shows of each step.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    pub x: f64,
    pub height: f64,
    pub sliding: bool,
    pub dashing: bool,
    pub cue: Event<Cue>,
}

/// A floor between walls at x = ±40, and a one-way shelf 170 px up.
pub fn shaft() -> Terrain {
    let walls = [(-40.0, -400.0), (-40.0, 0.0), (40.0, 0.0), (40.0, -400.0)];
    let shelf = [(-40.0, -170.0), (40.0, -170.0)];
    let mut terrain = Terrain::new();
    for solid in
        [Solid::polyline(walls.map(DVec2::from)), Solid::polyline(shelf.map(DVec2::from)).one_way()]
    {
        terrain.add(solid).expect("the shaft is in range");
    }
    terrain
}

/// The climber with its feet at the origin.
pub fn on_terrain(terrain: Terrain, tuning: Tuning) -> impl SignalFn<In = Pad, Out = Row> + Save {
    let parts = (controlled(climber(DVec2::ZERO)), edge());
    drive(parts, move |(climber, dash_press), tick, pad: Pad| {
        let Pad { left, right, up, down, jump, dash } = pad;
        let more = MoreControls { up, dash_pressed: dash_press.step(tick, dash).is_fired() };
        let senses = Senses::new(Controls { left, right, down, jump }, &tuning, &terrain);
        let (Climber { pose, stunt }, cues) = climber.step(tick, senses.with_game_input(&more));
        let feet = pose.body.feet();
        Row {
            x: feet.x,
            height: -feet.y,
            sliding: stunt == Some(Stunt::WallSlide),
            dashing: stunt == Some(Stunt::Dash),
            cue: cues.into_first(),
        }
    })
}

/// A double jump to the right wall, a slide, a wall jump and a second jump to the shelf, a drop, and
/// a dash on the way down.
pub fn buttons() -> Timeline<Pad> {
    Timeline::<Pad>::new(secs(3.8))
        .hold(5..22, |pad| pad.jump = true)
        .hold(24..44, |pad| pad.jump = true)
        .hold(24..70, |pad| pad.right = true)
        .hold(66..83, |pad| pad.jump = true)
        .hold(85..105, |pad| pad.jump = true)
        .hold(140..150, |pad| pad.down = true)
        .tap(145, |pad| pad.jump = true)
        .hold(168..174, |pad| pad.left = true)
        .hold(168..174, |pad| pad.up = true)
        .tap(170, |pad| pad.dash = true)
}
