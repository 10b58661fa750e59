//! `burr play`.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use burr_data::notices::REWIND_FRAMES;
use burr_data::recording::MAX_FRAMES;
use burr_data::setup::{Setup, Start};
use burr_shell::{Session, Shell};

use super::{load_levels, with_warnings_shown};
use crate::cli::Play;
use crate::disk::{self, Keeper, ProgressFile, Watcher};
use crate::live::{LiveGame, WARNING_TIME};

/// How often the level's files and the progress are looked at.
const CHORES_EVERY: Duration = Duration::from_millis(250);
/// How often the recording is written, so that a crash loses little.
const RECORD_EVERY: Duration = Duration::from_secs(10);

pub fn play(options: &Play) -> Result<()> {
    let (levels, sources) = load_levels(options.level.as_deref(), options.campaign)?;
    disk::check_outputs(&sources, [&options.record, &options.trace].into_iter().flatten())?;
    // Times and gems from somebody's own level, or from play with every gem given, do not count.
    let (mut keeper, trouble) =
        Keeper::open(options.level.is_none().then(ProgressFile::of_user).flatten());
    if options.all_gems {
        keeper.file = None;
    }
    if let Some(trouble) = &trouble {
        warn!("{trouble}");
    }
    let start = if options.level.is_some() { Start::Level(0) } else { Start::Title };
    let progress = keeper.kept.up_to(options.campaign);
    let setup =
        Setup { start, progress, all_gems: options.all_gems, ..Setup::new(options.campaign) };
    let session = Session::new(&levels, setup, REWIND_FRAMES);
    let limit = options.frames.unwrap_or(usize::MAX).min(MAX_FRAMES);
    let mut game = LiveGame::open(|settings| Shell::playing(&levels, session, settings, limit))?;
    if let Some(news) = trouble.or(levels[0].warnings.first().cloned()) {
        game.shell.tell(news, WARNING_TIME);
    }
    record(options, &game.shell.session, false)?;

    let played = run(options, &mut game, &mut keeper, Watcher::new(&sources));
    keeper.keep(game.shell.achieved());
    disk::all_of([
        played,
        record(options, &game.shell.session, true),
        write_trace(options, &game.shell.session),
    ])
}

/// Plays until the player quits.
fn run(
    options: &Play,
    game: &mut LiveGame,
    keeper: &mut Keeper,
    mut watcher: Watcher,
) -> Result<()> {
    let mut chores = Instant::now();
    let mut recorded = Instant::now();
    while game.turn()? {
        if chores.elapsed() >= CHORES_EVERY {
            chores = Instant::now();
            keeper.keep(game.shell.achieved());
            if let Some(path) = options.level.as_deref().filter(|_| watcher.has_changed()) {
                reload(options, path, game, &mut watcher)?;
            }
        }
        if recorded.elapsed() >= RECORD_EVERY {
            recorded = Instant::now();
            if let Err(error) = record(options, &game.shell.session, false) {
                game.shell.tell(format!("{error:#}"), WARNING_TIME);
            }
        }
    }
    Ok(())
}

fn write_trace(options: &Play, session: &Session) -> Result<()> {
    let Some(path) = &options.trace else { return Ok(()) };
    disk::write(path, session.trace().as_bytes())
}

/// Writes the recording. Only a regular file can be written again and again.
fn record(options: &Play, session: &Session, is_last: bool) -> Result<()> {
    let Some(path) = &options.record else { return Ok(()) };
    let can_rewrite = path.as_os_str() != "-" && (path.is_file() || !path.exists());
    if is_last || can_rewrite {
        disk::write(path, session.recording().to_string().as_bytes())?;
    }
    Ok(())
}

/// Starts the changed level, and a new recording and trace. If the level is broken, the old one keeps running.
fn reload(options: &Play, path: &Path, game: &mut LiveGame, watcher: &mut Watcher) -> Result<()> {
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
    record(options, &game.shell.session, false)?;
    write_trace(options, &game.shell.session)?;
    for (what, file) in [("recording", &options.record), ("trace", &options.trace)] {
        if let Some(file) = file.as_ref().filter(|file| file.is_file()) {
            warn!("the {what} so far is kept as {}", disk::set_aside(file)?.display());
        }
    }
    warn!("reloaded {}", path.display());
    game.shell.restart(&levels, game.shell.session.moved_to(&levels));
    if let Some(news) = levels[0].warnings.first() {
        game.shell.tell(news.clone(), WARNING_TIME);
    }
    Ok(())
}
