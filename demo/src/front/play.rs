//! `burr play`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use burr::files;
use burr::game::{Setup, Start};
use burr::level::Levels;
use burr::progress::{Progress, ProgressFile};
use burr::recording::MAX_FRAMES;
use burr::session::{REWIND_FRAMES, Session};

use super::load_levels;
use super::player::Player;
use crate::Play;

/// How often the level's files and the progress are looked at.
const CHORES_EVERY: Duration = Duration::from_millis(250);
/// How often the recording is written, so that a crash loses little.
const RECORD_EVERY: Duration = Duration::from_secs(10);

pub fn play(options: &Play) -> Result<()> {
    let levels = load_levels(options.level.as_deref())?;
    // Times and gems from somebody's own level are not the game's.
    let mut keeper = Keeper::open(options.level.is_none().then(ProgressFile::of_user).flatten());
    let start = if options.level.is_some() { Start::Level(0) } else { Start::Title };
    let setup = Setup { start, progress: keeper.kept, all_gems: options.all_gems };
    let mut player = Player::open(&levels, Session::new(&levels, setup, REWIND_FRAMES))?;
    // A path that cannot be written is better known now than after an hour's play.
    record(options, &player.session, false)?;

    let limit = options.frames.unwrap_or(usize::MAX).min(MAX_FRAMES);
    let (mut watcher, mut chores, mut recorded) =
        (Watcher::new(&levels), Instant::now(), Instant::now());
    let played = (|| {
        while player.turn(|frame, pad| (frame < limit).then_some(pad))? {
            if chores.elapsed() >= CHORES_EVERY {
                chores = Instant::now();
                keeper.keep(player.session.now().frame.progress);
                if let Some(path) = options.level.as_deref().filter(|_| watcher.has_changed()) {
                    reload(options, path, &mut player, &mut watcher)?;
                }
            }
            if recorded.elapsed() >= RECORD_EVERY {
                recorded = Instant::now();
                player.note = record(options, &player.session, false)
                    .err()
                    .map(|error| format!("{error:#}"))
                    .or(player.note.take());
            }
        }
        Ok(())
    })();
    keeper.keep(player.session.now().frame.progress);
    record(options, &player.session, true)?;
    options
        .trace
        .iter()
        .try_for_each(|path| files::write(path, player.session.trace().as_bytes()))?;
    played
}

/// Writes the recording. Only a regular file can be written again and again.
fn record(options: &Play, session: &Session, is_last: bool) -> Result<()> {
    let can_rewrite = |path: &&PathBuf| {
        is_last || (path.as_os_str() != "-" && (path.is_file() || path.is_dir() || !path.exists()))
    };
    options
        .record
        .iter()
        .filter(can_rewrite)
        .try_for_each(|path| files::write(path, session.recording().to_string().as_bytes()))
}

/// Starts the changed level, and a new recording. If the level is broken, the old one keeps running.
fn reload(options: &Play, path: &Path, player: &mut Player, watcher: &mut Watcher) -> Result<()> {
    let levels = match load_levels(Some(path)) {
        Ok(levels) => levels,
        Err(error) => {
            eprintln!("burr: {error:#}; the old level keeps running");
            player.note = Some(format!("{error:#}"));
            return Ok(());
        }
    };
    record(options, &player.session, false)?;
    if let Some(recording) = options.record.as_ref().filter(|recording| recording.is_file()) {
        eprintln!(
            "burr: the recording so far is kept as {}",
            files::set_aside(recording)?.display()
        );
    }
    eprintln!("burr: reloaded {}", path.display());
    let setup = player.session.recording().setup;
    player.restart(&levels, Session::new(&levels, setup, REWIND_FRAMES));
    (player.note, *watcher) = (None, Watcher::new(&levels));
    Ok(())
}

/// Notices when any of a level's files is saved.
struct Watcher(Vec<(PathBuf, Option<(SystemTime, u64)>)>);

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = std::fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Watcher {
    fn new(levels: &Levels) -> Self {
        Self(levels[0].sources.iter().map(|path| (path.clone(), stamp(path))).collect())
    }

    fn has_changed(&mut self) -> bool {
        let changes =
            self.0.iter_mut().map(|(path, seen)| std::mem::replace(seen, stamp(path)) != *seen);
        changes.filter(|changed| *changed).count() > 0
    }
}

/// Keeps the progress on disk. Trouble with that is reported, and never stops the game.
struct Keeper {
    file: Option<ProgressFile>,
    kept: Progress,
}

impl Keeper {
    fn open(file: Option<ProgressFile>) -> Self {
        match file.as_ref().map(ProgressFile::load) {
            Some(Ok((kept, note))) => {
                note.iter().for_each(|note| eprintln!("burr: {note}"));
                Self { file, kept }
            }
            failed => {
                failed
                    .and_then(Result::err)
                    .iter()
                    .for_each(|error| eprintln!("burr: progress will not be saved: {error:#}"));
                Self { file: None, kept: Progress::default() }
            }
        }
    }

    fn keep(&mut self, progress: Progress) {
        let merged = self.kept.merged(progress);
        if std::mem::replace(&mut self.kept, merged) != merged
            && let Some(Err(error)) = self.file.as_ref().map(|file| file.add(merged))
        {
            eprintln!("burr: progress was not saved: {error:#}");
        }
    }
}
