//! The order of the screens.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use animas::interrupt_or_end;
use animas::prelude::*;
use animas_platformer::DVec2;
use burr_data::campaign::Item;
use burr_data::frame::{FRAME, Request, Scene, Screen, Sound, View};
use burr_data::level::{Level, Levels};
use burr_data::pad::{Button, Pad};
use burr_data::progress::Progress;
use burr_data::setup::Start;
use serde::{Deserialize, Serialize};

use crate::console::{Award, Console};
use crate::menu::{either, menu, press, show, with_output};
use crate::special::special_stage;
use crate::stage::{Outcome, Players, Rules, Shown, stage};

const LIVES: u8 = 3;

/// The scripts here that the overlay shows as the story.
pub(crate) const SCRIPTS: [&str; 5] = script_names![story, title, adventure, results, pause_menu];

/// How a try at a level ends.
#[derive(Clone, Serialize, Deserialize)]
enum Exit {
    Played(Outcome),
    /// The player chose this in the pause menu.
    Left(Item),
}

#[script]
pub(crate) fn story(
    levels: Levels,
    start: Start,
) -> impl Task<In = Console, Yield = View, Result = Never> + Save {
    let mut next = match start {
        Start::Title => Item::Title,
        Start::Level(first) => Item::Level(first),
        Start::Within(first, feet) => adventure(levels.clone(), first, Some(feet)).await,
    };
    while next != Item::Quit {
        next = match next {
            Item::Level(first) => adventure(levels.clone(), first, None).await,
            _ => title(levels.len()).await,
        };
    }
    emit(Request::Quit).await;
    endless(constant(Screen::Quit.over(None))).await
}

#[script]
fn title(levels: usize) -> impl Task<In = Console, Yield = View, Result = Item> + Save {
    let Console { campaign, progress, .. } = input!();
    let levels = levels.min(progress.levels_open(campaign));
    let item = menu(campaign.title_menu(levels))
        .map_output(move |choice| Screen::Title { choice, levels }.over(None))
        .await;
    if item != Item::Quit {
        emit(Sound::Checkpoint).await;
    }
    item
}

/// The levels from `number` on, until the ending, a game over, or the player leaves. It ends with
/// where to go next. The first try begins at `feet`, if those are given.
#[script]
fn adventure(
    levels: Levels,
    mut number: usize,
    mut feet: Option<DVec2>,
) -> impl Task<In = Console, Yield = View, Result = Item> + Save {
    let mut lives = LIVES;
    while number < levels.len() {
        let exit = pausable(levels.entered(number, feet), Rules::solo(number, lives)).await;
        feet = None;
        match exit {
            Exit::Played(Outcome::Finished(scene)) => {
                lives = scene.heroes[0].lives + u8::from(scene.heroes[0].rings >= 50);
                results(scene).await;
                number += 1;
            }
            Exit::Played(Outcome::OutOfLives(scene)) => {
                show(Screen::GameOver.over(Some(scene)), secs(6.0)).await;
                return Item::Title;
            }
            Exit::Left(Item::Restart) => {}
            Exit::Left(elsewhere) => return elsewhere,
        }
    }
    emit(Sound::Fanfare).await;
    show(Screen::Ending.over(None), Time::MAX).await;
    Item::Title
}

#[script]
fn results(scene: Scene) -> impl Task<In = Console, Yield = View, Result = ()> + Save {
    let Console { campaign, progress, .. } = input!();
    let frames = u32::try_from(scene.clock / FRAME).unwrap_or(u32::MAX);
    let is_record = progress.best(campaign)[scene.level].is_none_or(|best| frames < best);
    emit(Award(Progress::of_time(campaign, scene.level, frames))).await;
    show(Screen::Results { frames, is_record }.over(Some(scene)), secs(4.0)).await
}

/// One level. A pause sets it aside in mid-flight, and then it goes on where it was, or is left.
fn pausable(
    level: Arc<Level>,
    rules: Rules,
) -> impl Task<In = Console, Yield = View, Result = Exit> + Save {
    let pauses = with_output(either(Button::Start, Button::Pause));
    let resume_or_leave = |item| match item {
        Item::Resume => Continue(()),
        _ => Break(Exit::Left(item)),
    };
    let paused = move |view| pause_menu(view).map_result(resume_or_leave);
    interrupt_or_end(pauses, paused, play(level, rules).map_result(Exit::Played))
}

/// One level, which a portal sets aside for a special stage.
fn play(
    level: Arc<Level>,
    rules: Rules,
) -> impl Task<In = Console, Yield = View, Result = Outcome> + Save {
    let players = lift(|console: Console| Players {
        pads: [console.pad, Pad::default()],
        gems: console.progress.gems,
    });
    let level = players.then(stage(level, rules));
    let level = level.map_output(|shown| shown.map(|scene| Screen::Play.over(Some(scene))));
    let warps = when(|_, shown: Shown<View>| shown.enters.is_some());
    let special = |shown: Shown<View>| {
        special_stage(shown.enters, shown.picture.scene).map_output(Shown::only)
    };
    interrupt(warps, special, level).map_output(|shown| shown.picture)
}

#[script]
fn pause_menu(view: View) -> impl Task<In = Console, Yield = View, Result = Item> + Save {
    emit(Sound::Blip).await;
    let chosen = abort_when(on_input(press(Button::Pause)), menu(input!().campaign.pause_menu()))
        .fanout(constant(view.clone()))
        .map(|(menu, view)| menu.map_output(|line| view.paused(line)))
        .await;
    let item = chosen.unwrap_or(Item::Resume);
    if item == Item::Resume {
        // The press that closes the menu must not be a jump or another pause.
        until(when(is_let_go), constant(view.paused(0))).await;
    }
    item
}

fn is_let_go(Console { pad, .. }: Console, _: View) -> bool {
    ![Button::Jump, Button::Start, Button::Pause].into_iter().any(|button| pad.holds(button))
}

#[script]
pub(crate) fn race(
    levels: Levels,
) -> impl Task<In = [Pad; 2], Yield = View, Result = Never> + Save {
    let (Outcome::Finished(scene) | Outcome::OutOfLives(scene)) =
        lift(|pads| Players { pads, gems: 0 })
            .then(stage(levels[0].clone(), Rules { number: 0, lives: None, players: 2 }))
            .map_output(|shown| Screen::Play.over(Some(shown.picture)))
            .await;
    let winner = match [0, 1].map(|player| scene.heroes[player].has_finished) {
        [true, true] => None,
        [first, _] => Some(usize::from(!first)),
    };
    endless(constant(Screen::Winner(winner).over(Some(scene)))).await
}
