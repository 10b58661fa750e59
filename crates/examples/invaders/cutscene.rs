//! The opening: a script that reads from top to bottom, as it plays.

use animas::prelude::*;
use serde::{Deserialize, Serialize};

use crate::cannon::Pad;
use crate::field::WIDTH;

/// One instant of the cutscene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    /// The column of the scout ship.
    pub scout: i32,
    pub speech: String,
}

/// Plays the cutscene, unless the player skips it by pressing fire.
pub fn opening() -> impl Task<In = Pad, Yield = Stage, Result = ()> + Save {
    let skip = lift(|pad: Pad| pad.fire).then(edge());
    abort_when(on_input(skip), scout_visit()).map_result(|_| ())
}

#[script]
fn scout_visit() -> impl Task<In = Pad, Yield = Stage, Result = ()> + Save {
    let middle = WIDTH / 2;
    glide(0, middle, Ease::QuadOut).await;
    say(middle, "NICE PLANET.").await;
    say(middle, "WE WILL TAKE IT.").await;
    glide(middle, WIDTH, Ease::QuadIn).await;
}

fn glide(
    from: i32,
    to: i32,
    ease: Ease,
) -> impl Task<In = Pad, Yield = Stage, Result = f64> + Save {
    tween(f64::from(from), f64::from(to), millis(500), ease)
        .map_output(|x| Stage { scout: x.round() as i32, speech: String::new() })
}

fn say(scout: i32, words: &str) -> impl Task<In = Pad, Yield = Stage, Result = ()> + Save {
    wait(millis(750)).showing(Stage { scout, speech: words.into() })
}
