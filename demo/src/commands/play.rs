//! `burr play`.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use burr_data::notices::REWIND_FRAMES;
use burr_data::setup::{Setup, Start};
use burr_shell::{NOTE_TIME, SAVE_EVERY, Session, Shell};

use super::{load_levels, with_warnings_shown};
use crate::cli::Play;
use crate::disk::{self, ContinueFile, Keeper, ProgressFile, Watcher};
use crate::editing::{Rebuilder, Resumed};
use crate::windowed::WindowedGame;

/// How often the level's files and the progress are looked at.
const CHORES_EVERY: Duration = Duration::from_millis(250);
/// How often the recording is written, so that a crash loses little.
const RECORD_EVERY: Duration = Duration::from_secs(10);

pub fn play(options: &Play) -> Result<()> {
    let mut rebuilder = options.live.then(Rebuilder::new).transpose()?;
    let (levels, sources) = load_levels(options.level.as_deref(), options.campaign)?;
    let resumed = if options.live { Resumed::load(&levels)? } else { None };
    disk::check_outputs(&sources, [&options.record, &options.trace].into_iter().flatten())?;
    // Play in somebody's own level, with every gem given, or under edited rules does not count.
    let counts = options.level.is_none() && !options.all_gems && !options.live;
    let (mut keeper, trouble) =
        Keeper::open(options.level.is_none().then(ProgressFile::of_user).flatten());
    keeper.file.take_if(|_| !counts);
    let start = if options.level.is_some() { Start::Level(0) } else { Start::Title };
    let progress = keeper.kept.up_to(options.campaign);
    let setup =
        Setup { start, progress, all_gems: options.all_gems, ..Setup::new(options.campaign) };
    let session = Session::new(&levels, setup, REWIND_FRAMES);
    let limit = options.frames.unwrap_or(usize::MAX);
    let shell = |settings| Shell::playing(&levels, session, settings, limit);
    let mut game = WindowedGame::open(resumed.as_ref().map(Resumed::placement), shell)?;
    if let Some(warning) = levels[0].warnings.first() {
        game.shell.tell(warning.clone(), NOTE_TIME);
    }
    if let Some(trouble) = trouble {
        game.warn(trouble);
    }
    if let Some(rebuilder) = &mut rebuilder {
        rebuilder.begin(&levels, resumed, &mut game.shell)?;
    }
    let saves = if counts { open_saves(options, &mut game) } else { None };
    record(options, &game.shell.session, false)?;

    let watcher = Watcher::new(&sources);
    let mut sitting = Sitting { options, game, keeper, saves, watcher, rebuilder };
    let played = sitting.run();
    let Sitting { game, mut keeper, saves, .. } = sitting;
    keeper.keep(game.shell.achieved());
    if let Some(Err(error)) = saves.map(|file| file.close(&game.shell)) {
        warn!("the game was not saved: {error:#}");
    }
    disk::all_of([
        played,
        record(options, &game.shell.session, true),
        write_trace(options, &game.shell.session),
    ])
}

/// Has the title offer the user's saved game. Trouble with that is reported, and never stops the game.
fn open_saves(options: &Play, game: &mut WindowedGame) -> Option<ContinueFile> {
    let path = ContinueFile::path_of(options.campaign)?;
    let (file, trouble) = match ContinueFile::open(path, &mut game.shell) {
        Ok((file, note)) => (Some(file), note),
        Err(error) => (None, Some(format!("the game will not be saved: {error:#}"))),
    };
    if let Some(trouble) = trouble {
        game.warn(trouble);
    }
    file
}

/// A game in its window, with all that is looked after while it runs.
struct Sitting<'a> {
    options: &'a Play,
    game: WindowedGame,
    keeper: Keeper,
    saves: Option<ContinueFile>,
    watcher: Watcher,
    rebuilder: Option<Rebuilder>,
}

impl Sitting<'_> {
    /// Plays until the player quits.
    fn run(&mut self) -> Result<()> {
        let Self { options, game, keeper, saves, watcher, rebuilder } = self;
        let [mut chores, mut saved, mut recorded] = [Instant::now(); 3];
        while game.turn()? {
            if is_due(&mut chores, CHORES_EVERY) {
                keeper.keep(game.shell.achieved());
                if let Some(path) = options.level.as_deref().filter(|_| watcher.has_changed()) {
                    reload(options, path, game, watcher)?;
                }
            }
            if is_due(&mut saved, SAVE_EVERY)
                && let Some(Err(error)) = saves.as_mut().map(|file| file.keep(&game.shell))
            {
                game.warn_once("the game was not saved", &error);
            }
            if is_due(&mut recorded, RECORD_EVERY)
                && let Err(error) = record(options, &game.shell.session, false)
            {
                game.warn_once("the recording was not saved", &error);
            }
            if let Some(rebuilder) = rebuilder
                && rebuilder.is_ready(game)
            {
                keep_outputs(options, &game.shell.session)?;
                rebuilder.hand_over(game);
            }
        }
        Ok(())
    }
}

/// Whether a `period` has passed since it `last` was so.
fn is_due(last: &mut Instant, period: Duration) -> bool {
    let is_due = last.elapsed() >= period;
    if is_due {
        *last = Instant::now();
    }
    is_due
}

fn write_trace(options: &Play, session: &Session) -> Result<()> {
    let Some(path) = &options.trace else { return Ok(()) };
    disk::write(path, session.trace().as_bytes())
}

/// Writes the recording. Only a regular file can be written again and again.
fn record(options: &Play, session: &Session, is_last: bool) -> Result<()> {
    let Some(path) = &options.record else { return Ok(()) };
    ensure!(
        session.is_recorded_whole(),
        "cannot write {}: the continued game is too long to be recorded from its start",
        path.display()
    );
    let can_rewrite = path.as_os_str() != "-" && (path.is_file() || !path.exists());
    if is_last || can_rewrite {
        disk::write(path, session.recording().to_string().as_bytes())?;
    }
    Ok(())
}

/// Writes the recording and the trace so far, under names that the next will not take.
fn keep_outputs(options: &Play, session: &Session) -> Result<()> {
    record(options, session, false)?;
    write_trace(options, session)?;
    for (what, file) in [("recording", &options.record), ("trace", &options.trace)] {
        if let Some(file) = file.as_ref().filter(|file| file.is_file()) {
            warn!("the {what} so far is kept as {}", disk::set_aside(file)?.display());
        }
    }
    Ok(())
}

/// Starts the changed level, and a new recording and trace. If the level is broken, the old one keeps running.
fn reload(
    options: &Play,
    path: &Path,
    game: &mut WindowedGame,
    watcher: &mut Watcher,
) -> Result<()> {
    let (level, sources) = disk::read_level_and_sources(path);
    *watcher = Watcher::new(&sources);
    let levels = match level {
        Ok(level) => with_warnings_shown(level),
        Err(error) => {
            warn!("{error:#}; the old level keeps running");
            game.shell.tell(format!("{error:#}"), Duration::MAX);
            return Ok(());
        }
    };
    keep_outputs(options, &game.shell.session)?;
    warn!("reloaded {}", path.display());
    game.shell.restart(&levels, game.shell.session.moved_to(&levels));
    if let Some(news) = levels[0].warnings.first() {
        game.shell.tell(news.clone(), NOTE_TIME);
    }
    Ok(())
}
