//! The whole game: the order of its scenes, and the pause button.

use animas::prelude::*;
use serde::{Deserialize, Serialize};

use crate::cannon::Pad;
use crate::cutscene::{Stage, opening};
use crate::wave::{Battle, Tally, wave};

const WAVES: u8 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Scene {
    Cutscene(Stage),
    Banner { wave: u8 },
    Battle(Battle),
    End { won: bool, score: u32 },
}

/// Everything that there is to draw.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Frame {
    pub scene: Scene,
    pub paused: bool,
}

/// The game, as one value that can be stepped, cloned and saved.
#[signal]
pub fn game() -> impl SignalFn<In = Pad, Out = Frame> + Save {
    |pad| {
        let toggled = edge().on(pad.pause);
        let paused = accumulate_hold(false, |paused, ()| !paused).on(toggled);
        let playing = pause(story().map(Status::output)).on(pad, paused);
        let scene = track_and_hold(Scene::Banner { wave: 1 }).on(playing);
        Frame { scene, paused }
    }
}

#[script]
fn story() -> impl Task<In = Pad, Yield = Scene, Result = Never> + Save {
    opening().map_output(Scene::Cutscene).await;
    let mut tally = Tally { score: 0, lives: 3 };
    let mut won = true;
    for number in 1..=WAVES {
        wait(secs(1.0)).showing(Scene::Banner { wave: number }).await;
        let last = wave(number, tally).map_output(Scene::Battle).await;
        tally = last.tally;
        if last.is_lost() {
            won = false;
            break;
        }
    }
    endless(constant(Scene::End { won, score: tally.score })).await
}
