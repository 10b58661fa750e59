//! Freezing the saves of an app's scripts, and loading those of past releases.
//!
//! A frozen save is one script's: the type path of its role, a line break, and then its bytes.

use std::path::Path;

use animas_test::__frozen::{Detail, Loaded, Refusal, Takes, check_takes, review_takes};
use animas_test::{Failure, SaveCoverage, Timeline};
use bevy_animas::__testing::{SavedRole, SavedRoles};
use bevy_app::App;
use bevy_ecs::world::World;

use crate::frames::Frames;

/// [`animas_test::review_patches`], for the scripts of every role whose plugin is
/// [`saved`](bevy_animas::ScriptPlugin::saved).
///
/// Each timeline is played in an app from `new_game`, where `play` does on each tick what the player
/// would. The saves that it freezes are those of single scripts, so it says nothing of your other
/// components. A role that has been renamed or removed is a loss.
///
/// ```no_run
/// # use {animas_test::*, bevy_app::App, bevy_ecs::world::World};
/// # let (new_game, play, siege) = (App::new, |_: &mut World, _: &bool| (), Timeline::from_marbles("#"));
/// let release = env!("CARGO_PKG_VERSION");
/// assert_trace!(bevy_animas_test::review_patches("tests/saves", release, new_game, &[siege], play)?);
/// # Ok::<(), Failure>(())
/// ```
pub fn review_patches<I: Clone>(
    folder: impl AsRef<Path>,
    release: &str,
    mut new_game: impl FnMut() -> App,
    timelines: &[Timeline<I>],
    mut play: impl FnMut(&mut World, &I),
) -> Result<String, Failure> {
    let mut takes = Takes::new(Detail::Situations);
    let mut roles = Vec::new();
    for timeline in timelines {
        roles.extend(take_saves(&mut takes, new_game(), timeline, &mut play)?);
    }
    review_takes(folder.as_ref(), release, takes, &|bytes| load(&roles, bytes))
}

/// [`animas_test::check_frozen_saves`], for an app. It reads the files of [`review_patches`], but fails
/// only on a loss.
pub fn check_frozen_saves<I: Clone>(
    folder: impl AsRef<Path>,
    release: &str,
    app: App,
    input: &Timeline<I>,
    mut play: impl FnMut(&mut World, &I),
) -> Result<SaveCoverage, Failure> {
    let mut takes = Takes::new(Detail::Awaits);
    let roles = take_saves(&mut takes, app, input, &mut play)?;
    check_takes(folder.as_ref(), release, takes, &|bytes| load(&roles, bytes))
}

/// Plays `timeline`, offers each script before each tick and at the end, and gives the app's roles.
fn take_saves<I: Clone>(
    takes: &mut Takes,
    mut app: App,
    timeline: &Timeline<I>,
    play: &mut impl FnMut(&mut World, &I),
) -> Result<Vec<SavedRole>, Failure> {
    let mut frames = Frames::new(&mut app, timeline);
    let SavedRoles(roles) = frames.world().get_resource().cloned().unwrap_or_default();
    let mut offered = 0;
    for (tick, input) in timeline.values().iter().enumerate() {
        offered += offer_scripts(takes, frames.world(), &roles, tick)?;
        play(frames.world(), input);
        frames.update();
    }
    offered += offer_scripts(takes, frames.world(), &roles, timeline.values().len())?;
    if offered == 0 {
        let cause =
            "the app ran no script to freeze; add `.saved()` to each role's `ScriptPlugin`\n";
        return Err(Failure::new(0, cause));
    }
    Ok(roles)
}

/// Tells how many there were.
fn offer_scripts(
    takes: &mut Takes,
    world: &mut World,
    roles: &[SavedRole],
    tick: usize,
) -> Result<usize, Failure> {
    let mut outcomes = Vec::new();
    for role in roles {
        let label = format!("{}\n", role.path);
        (role.visit)(world, &mut |script| outcomes.push(takes.offer(&label, script, tick, false)));
    }
    outcomes.into_iter().try_fold(0, |count, outcome| outcome.map(|()| count + 1))
}

fn load(roles: &[SavedRole], frozen: &[u8]) -> Loaded {
    let mut parts = frozen.splitn(2, |&byte| byte == b'\n');
    let (path, bytes) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    if let Some(role) = roles.iter().find(|role| role.path.as_bytes() == path) {
        return (role.load)(bytes).map_err(Refusal::Load);
    }
    Err(Refusal::Other(match str::from_utf8(path) {
        Ok(path) if !bytes.is_empty() => format!(
            "the app saves no role called `{path}`; \
             if it has moved or been renamed, give it `#[type_path]` and `#[type_name]`"
        ),
        _ => "this save is not from a Bevy app".to_owned(),
    }))
}
