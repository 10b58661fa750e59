//! Every test here runs the real app.

use std::env;
use std::process::Command;

use animas::secs;
use animas_test::{Failure, Rule, Timeline, Trace, assert_trace};
use bevy_animas::SpawnOrder;
use bevy_app::App;
use bevy_ecs::prelude::*;

use crate::game::{empty_game, new_game};
use crate::model::{Cmd, Confirm, Progress, Raider};
use crate::player::{HZ, Pad, play, playthrough, press, with_log};
use crate::save::{load, save};
use crate::{END, run};

fn record(pads: &Timeline<Pad>) -> Trace<Pad, Progress> {
    let progress = |world: &mut World| world.resource::<Progress>().clone();
    bevy_animas_test::record(&mut new_game(), pads, press, progress)
}

#[test]
fn the_game_is_played_as_told() -> Result<(), Failure> {
    let trace = record(&playthrough()).with_events::<Cmd>().with_events::<Raider>();
    assert_trace!("quest", trace.story().script("quest"));
    assert_trace!("director", trace.story().script("director"));
    assert_trace!("guards", trace.story().script("guard").depth(3));
    assert!(trace.to_html().contains("The beacon burns"));

    let siege = Rule::output("the siege", |progress: &Progress| progress.siege);
    let won = Rule::output("won", |progress: &Progress| progress.won);
    assert!(trace.check(&won.clone().never()).is_err());
    trace.check(&siege.leads_to(won))
}

#[test]
fn a_skip_still_starts_the_siege_and_lifts_the_letterbox() {
    let whole = playthrough().tap(secs(5.5), |pad| pad.skip = true);
    let pads = Timeline::from_changes(64, 6 * HZ, (0..6 * HZ).zip(whole.values().iter().cloned()));
    assert_trace!("skipped", record(&pads).with_events::<Cmd>().story().script("beacon"));
}

#[test]
fn old_saves_are_reviewed() -> Result<(), Failure> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/keep/saves");
    let review =
        bevy_animas_test::review_patches(folder, "1.0", new_game, &[playthrough()], press)?;
    assert_trace!("review", review);
    Ok(())
}

/// The game's entities, the eldest first.
fn ids(app: &mut App) -> Vec<Entity> {
    let world = app.world_mut();
    let mut query = world.query::<(Entity, &SpawnOrder)>();
    query.iter(world).sort::<&SpawnOrder>().map(|(entity, _)| entity).collect()
}

/// An empty game that gives out other ids than a new one, in falling order.
fn with_other_ids() -> App {
    let mut app = with_log(empty_game());
    let world = app.world_mut();
    let used = Vec::from_iter((0..2000).map(|_| world.spawn_empty().id()));
    for entity in used {
        world.despawn(entity);
    }
    app
}

#[test]
fn each_save_goes_on_as_the_unbroken_game_does() -> Result {
    const APART: usize = 127;
    let mut unbroken = with_log(new_game());
    let mut compared = 0;
    for frame in (0..END - APART).step_by(APART) {
        let mut loaded = with_other_ids();
        load(loaded.world_mut(), &save(unbroken.world_mut())?)?;
        let (old, new) = (ids(&mut unbroken), ids(&mut loaded));
        assert_eq!(old.len(), new.len());
        assert!(old.iter().all(|entity| !new.contains(entity)), "{old:?} {new:?}");
        let expected = play(&mut unbroken, frame..frame + APART);
        assert_eq!(play(&mut loaded, frame..frame + APART), expected, "saved at frame {frame}");
        compared += expected.len();
    }
    assert!(compared > 200, "only {compared} events");
    Ok(())
}

#[test]
fn a_press_just_before_a_save_is_in_it() -> Result {
    let (mut first, mut second) = (with_log(new_game()), with_other_ids());
    play(&mut first, 0..1);
    first.world_mut().write_message(Confirm);
    load(second.world_mut(), &save(first.world_mut())?)?;
    assert_eq!(play(&mut second, 1..HZ), ["63: The player reads \"The gate must hold.\""]);
    Ok(())
}

const SAVE_TO_LOAD: &str = "KEEP_SAVE";
const SAVED_AT: usize = 18;

/// This starts itself again, as the process that loads.
#[test]
fn a_new_process_plays_on_event_for_event() -> Result {
    if let Ok(file) = env::var(SAVE_TO_LOAD) {
        let mut app = with_other_ids();
        load(app.world_mut(), &std::fs::read_to_string(&file)?)?;
        return Ok(std::fs::write(file, play(&mut app, SAVED_AT * HZ..END).join("\n"))?);
    }
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("keep.scn.ron").to_string_lossy().into_owned();
    let mut told = run(&["save", &SAVED_AT.to_string(), &file])?;
    let child = Command::new(env::current_exe()?)
        .arg("a_new_process_plays_on_event_for_event")
        .env(SAVE_TO_LOAD, &file)
        .output()?;
    assert!(child.status.success(), "{}", String::from_utf8_lossy(&child.stdout));
    told.extend(std::fs::read_to_string(file)?.lines().map(String::from));
    assert_eq!(told, run(&[])?);
    assert!(told.iter().any(|line| line.ends_with("The game: Win")));
    Ok(())
}
