//! The order of the screens.

use std::sync::Arc;

use animas::prelude::*;
use animas_platformer::DVec2;

use super::menu::{choose, show};
use super::special::special_stage;
use super::stage::{Outcome, Players, Rules, stage};
use super::{Award, Console, FRAME, Scene, Screen, Sound, Start, View};
use crate::level::{Level, Levels};
use crate::pad::{Button, Pad};
use crate::progress::Progress;

const LIVES: u8 = 3;

#[script]
pub(super) fn story(
    levels: Levels,
    mut start: Start,
) -> impl Task<In = Console, Yield = View, Result = Never> + Save {
    loop {
        let (first, feet) = match start {
            Start::Level(first) => (first, None),
            Start::Within(first, feet) => (first, Some(feet)),
            Start::Title => (title(levels.len()).await, None),
        };
        adventure(levels.clone(), first, feet).await;
        start = Start::Title;
    }
}

#[script]
fn title(levels: usize) -> impl Task<In = Console, Yield = View, Result = usize> + Save {
    let levels = levels.min(input!().progress.levels_open());
    let choice = choose(levels + 1)
        .map_output(move |choice| Screen::Title { choice, levels }.over(None))
        .await;
    if choice == levels {
        match endless(constant(Screen::Quit.over(None))).await {}
    }
    emit(Sound::Checkpoint).await;
    choice
}

/// The levels from `number` on, until the ending, a game over, or the player leaves.
/// The first try begins at `feet`, if those are given.
#[script]
fn adventure(
    levels: Levels,
    mut number: usize,
    mut feet: Option<DVec2>,
) -> impl Task<In = Console, Yield = View, Result = ()> + Save {
    let mut lives = LIVES;
    while number < levels.len() {
        let ended = abort_when(
            leaves(),
            play(levels.entered(number, feet), Rules { number, lives: Some(lives), players: 1 }),
        )
        .await;
        feet = None;
        match ended {
            Ok(Outcome::Finished(scene)) => {
                lives = scene.heroes[0].lives + u8::from(scene.heroes[0].rings >= 50);
                results(scene).await;
                number += 1;
            }
            Ok(Outcome::OutOfLives(scene)) => {
                return show(Screen::GameOver.over(Some(scene)), secs(6.0)).await;
            }
            Err(true) => {}
            Err(false) => return,
        }
    }
    emit(Sound::Fanfare).await;
    show(Screen::Ending.over(None), Time::MAX).await
}

#[script]
fn results(scene: Scene) -> impl Task<In = Console, Yield = View, Result = ()> + Save {
    let frames = u32::try_from(scene.clock / FRAME).unwrap_or(u32::MAX);
    let is_record = input!().progress.best[scene.level].is_none_or(|best| frames < best);
    let best = std::array::from_fn(|level| (level == scene.level).then_some(frames));
    emit(Award(Progress { gems: 0, best })).await;
    show(Screen::Results { frames, is_record }.over(Some(scene)), secs(4.0)).await
}

/// One level. A portal or a pause sets it aside in mid-flight, and it then goes on where it was.
fn play(
    level: Arc<Level>,
    rules: Rules,
) -> impl Task<In = Console, Yield = View, Result = Outcome> + Save {
    let players = lift(|console: Console| Players {
        pads: [console.pad, Pad::default()],
        gems: console.progress.gems,
    });
    let level =
        players.then(stage(level, rules)).map_output(|scene| Screen::Play.over(Some(scene)));
    let warps = when(|_, view: View| view.scene.is_some_and(|scene| scene.warps));
    interrupt(pauses(), pause_menu, interrupt(warps, |view: View| special_stage(view.scene), level))
}

#[signal]
fn pauses() -> impl SignalFn<In = Pair<Console, View>, Out = Event<View>> + Save {
    |(console, view)| edge().on(console.pad.holds(Button::Start)).tag(view)
}

#[script]
fn pause_menu(view: View) -> impl Task<In = Console, Yield = View, Result = ()> + Save {
    emit(Sound::Blip).await;
    let choice = choose(3)
        .fanout(constant(view.clone()))
        .map(|(menu, view)| menu.map_output(|line| view.paused(line)))
        .await;
    if choice > 0 {
        one_step(Screen::Leaving(choice == 1).over(view.scene.clone())).await;
    }
    // The press that closes the menu must not be a jump or another pause.
    until(when(is_let_go), constant(view.paused(0))).await;
}

fn is_let_go(Console { pad, .. }: Console, _: View) -> bool {
    !pad.holds(Button::Jump) && !pad.holds(Button::Start)
}

/// Fires when the pause menu says to leave the level, with whether to start it again.
#[signal]
fn leaves() -> impl SignalFn<In = Pair<Console, View>, Out = Event<bool>> + Save {
    |(_, view)| if let Screen::Leaving(again) = view.screen { Fired(again) } else { Quiet }
}

#[script]
pub(super) fn race(
    levels: Levels,
) -> impl Task<In = [Pad; 2], Yield = View, Result = Never> + Save {
    let (Outcome::Finished(scene) | Outcome::OutOfLives(scene)) =
        lift(|pads| Players { pads, gems: 0 })
            .then(stage(levels[0].clone(), Rules { number: 0, lives: None, players: 2 }))
            .map_output(|scene| Screen::Play.over(Some(scene)))
            .await;
    let winner = match [0, 1].map(|player| scene.heroes[player].has_finished) {
        [true, true] => None,
        [first, _] => Some(usize::from(!first)),
    };
    endless(constant(Screen::Winner(winner).over(Some(scene)))).await
}
