//! How the rewind button drives the game.

use animas::prelude::*;
use burr_data::notices::Motion;

/// How long the game stands still after a rewind, so that the player can take the controls.
const BREATH: Time = millis(750);

/// Reads whether the button is held.
#[script]
pub(crate) fn rewinder() -> impl Task<In = bool, Yield = Motion, Result = Never> {
    loop {
        until(when(is_held), constant(Motion::Forward)).await;
        loop {
            let Err(_) = abort_when(when(is_let_go), speeding_up()).await;
            let breath = tween(1.0, 0.0, BREATH, Ease::Linear).map_output(Motion::Waiting);
            if abort_when(when(is_held), breath).await.is_ok() {
                break;
            }
        }
    }
}

#[script]
fn speeding_up() -> impl Task<In = bool, Yield = Motion, Result = Never> {
    wait(secs(1.0)).showing(Motion::Back(1)).await;
    wait(secs(1.0)).showing(Motion::Back(2)).await;
    endless(constant(Motion::Back(4))).await
}

fn is_held<Y>(held: bool, _: Y) -> bool {
    held
}

fn is_let_go<Y>(held: bool, _: Y) -> bool {
    !held
}
