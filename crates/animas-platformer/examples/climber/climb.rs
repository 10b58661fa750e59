//! A shaft with a shelf across it, and the buttons that climb it.

use animas::prelude::*;
use animas_platformer::character::controlled;
use animas_platformer::*;
use animas_test::Timeline;
use serde::Serialize;

use super::script::{Climber, climber};

/// What the trace shows of each step.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    pub x: f64,
    pub height: f64,
    pub sliding: bool,
    pub cue: Event<Cue>,
}

/// A floor between walls at x = ±40, and a one-way shelf 170 px up.
fn shaft() -> Terrain {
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

/// The climber at the bottom of the shaft.
pub fn in_shaft(tuning: Tuning) -> impl SignalFn<In = Controls, Out = Row> + Save {
    let terrain = shaft();
    drive(controlled(climber(DVec2::ZERO)), move |climber, tick, controls: Controls| {
        let (Climber { pose, is_sliding }, cues) =
            climber.step(tick, Senses::new(controls, &tuning, &terrain));
        let feet = pose.body.feet();
        Row { x: feet.x, height: -feet.y, sliding: is_sliding, cue: cues.into_first() }
    })
}

/// A double jump to the right wall, a slide, a wall jump and a second jump to the shelf, and a drop.
pub fn buttons() -> Timeline<Controls> {
    Timeline::<Controls>::new(secs(3.5))
        .hold(5..22, |pad| pad.jump = true)
        .hold(24..44, |pad| pad.jump = true)
        .hold(24..70, |pad| pad.right = true)
        .hold(66..83, |pad| pad.jump = true)
        .hold(85..105, |pad| pad.jump = true)
        .hold(140..150, |pad| pad.down = true)
        .tap(145, |pad| pad.jump = true)
}
