//! `burr play`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use burr::files;
use burr::game::{Setup, Start};
use burr::level::Level;
use burr::progress::{Progress, ProgressFile};
use burr::recording::MAX_FRAMES;
use burr::session::{REWIND_FRAMES, Session};

use super::player::Player;
use super::{load_levels, with_warnings_shown};
use crate::Play;

/// How often the level's files and the progress are looked at.
const CHORES_EVERY: Duration = Duration::from_millis(250);
/// How often the recording is written, so that a crash loses little.
const RECORD_EVERY: Duration = Duration::from_secs(10);
/// How long a warning stays in the window.
const WARNING_TIME: Duration = Duration::from_secs(8);

pub fn play(options: &Play) -> Result<()> {
    let levels = load_levels(options.level.as_deref())?;
    files::check_outputs(
        &levels[0].sources,
        [&options.record, &options.trace].into_iter().flatten(),
    )?;
    // Times and gems from somebody's own level, or from play with every gem given, do not count.
    let (mut keeper, trouble) =
        Keeper::open(options.level.is_none().then(ProgressFile::of_user).flatten());
    keeper.file.take_if(|_| options.all_gems);
    trouble.iter().for_each(|trouble| warn!("{trouble}"));
    let start = if options.level.is_some() { Start::Level(0) } else { Start::Title };
    let setup = Setup { start, progress: keeper.kept, all_gems: options.all_gems };
    let mut player = Player::open(&levels, Session::new(&levels, setup, REWIND_FRAMES))?;
    trouble
        .or(levels[0].warnings.first().cloned())
        .into_iter()
        .for_each(|news| player.tell(news, WARNING_TIME));
    record(options, &player.session, false)?;

    let limit = options.frames.unwrap_or(usize::MAX).min(MAX_FRAMES);
    let (mut watcher, mut chores, mut recorded) =
        (Watcher::new(&levels[0].sources), Instant::now(), Instant::now());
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
                if let Err(error) = record(options, &player.session, false) {
                    player.tell(format!("{error:#}"), WARNING_TIME);
                }
            }
        }
        Ok(())
    })();
    keeper.keep(player.session.now().frame.progress);
    record(options, &player.session, true)?;
    write_trace(options, &player.session)?;
    played
}

fn write_trace(options: &Play, session: &Session) -> Result<()> {
    options.trace.iter().try_for_each(|path| files::write(path, session.trace().as_bytes()))
}

/// Writes the recording. Only a regular file can be written again and again.
fn record(options: &Play, session: &Session, is_last: bool) -> Result<()> {
    let can_rewrite = |path: &&PathBuf| {
        is_last || (path.as_os_str() != "-" && (path.is_file() || !path.exists()))
    };
    options
        .record
        .iter()
        .filter(can_rewrite)
        .try_for_each(|path| files::write(path, session.recording().to_string().as_bytes()))
}

/// Starts the changed level, and a new recording and trace. If the level is broken, the old one keeps running.
fn reload(options: &Play, path: &Path, player: &mut Player, watcher: &mut Watcher) -> Result<()> {
    let (level, sources) = Level::load_with_sources(path);
    *watcher = Watcher::new(&sources);
    let levels = match level {
        Ok(level) => with_warnings_shown(level),
        Err(error) => {
            warn!("{error:#}; the old level keeps running");
            player.tell(format!("{error:#}"), Duration::MAX);
            return Ok(());
        }
    };
    record(options, &player.session, false)?;
    write_trace(options, &player.session)?;
    for (what, file) in [("recording", &options.record), ("trace", &options.trace)] {
        if let Some(file) = file.as_ref().filter(|file| file.is_file()) {
            warn!("the {what} so far is kept as {}", files::set_aside(file)?.display());
        }
    }
    warn!("reloaded {}", path.display());
    let setup = player.session.recording().setup;
    player.restart(&levels, Session::new(&levels, setup, REWIND_FRAMES));
    levels[0].warnings.iter().take(1).for_each(|news| player.tell(news.clone(), WARNING_TIME));
    Ok(())
}

/// Notices when any of a level's files is saved.
struct Watcher(Vec<(PathBuf, Option<(SystemTime, u64)>)>);

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = std::fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Watcher {
    fn new(sources: &[PathBuf]) -> Self {
        Self(sources.iter().map(|path| (path.clone(), stamp(path))).collect())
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
    /// Also gives what the player should be told.
    fn open(file: Option<ProgressFile>) -> (Self, Option<String>) {
        match file.as_ref().map(ProgressFile::load).transpose() {
            Ok(loaded) => {
                let (kept, note) = loaded.unwrap_or_default();
                (Self { file, kept }, note)
            }
            Err(error) => (
                Self { file: None, kept: Progress::default() },
                Some(format!("progress will not be saved: {error:#}")),
            ),
        }
    }

    fn keep(&mut self, progress: Progress) {
        let merged = self.kept.merged(progress);
        if std::mem::replace(&mut self.kept, merged) != merged
            && let Some(Err(error)) = self.file.as_ref().map(|file| file.add(merged))
        {
            warn!("progress was not saved: {error:#}");
        }
    }
}
