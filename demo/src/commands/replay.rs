//! `burr replay`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use burr_data::level::Levels;
use burr_data::notices::REWIND_FRAMES;
use burr_data::recording::Recording;
use burr_data::saved_game::SavedGame;
use burr_shell::{Session, Shell};
use burr_show::draw::{Clip, FRAMES_PER_PICTURE, Painter, Shot};

use super::page::page;
use super::{load_levels, print};
use crate::cli::Replay;
use crate::disk;
use crate::windowed::WindowedGame;

const MAX_GIF_FRAMES: usize = 2 * 60 * 60;

pub fn replay(options: &Replay) -> Result<()> {
    let mut recording = disk::read_recording(&options.file)?;
    let (levels, sources) = load_levels(options.level.as_deref(), recording.setup.campaign)?;
    disk::check_outputs(
        sources.iter().chain([&options.file]).chain(&options.load),
        [&options.trace, &options.png, &options.gif, &options.html, &options.save]
            .into_iter()
            .flatten(),
    )?;
    recording.pads.truncate(options.frames.unwrap_or(usize::MAX));
    recording.setup.all_gems |= options.all_gems;
    let saved = options.load.as_deref().map(|path| load(path, &levels, &recording)).transpose()?;
    let start = |depth| match &saved {
        Some(saved) => Session::resume(&levels, saved, depth).map(|(session, _)| session),
        None => Session::for_replay(&levels, &recording, depth)
            .with_context(|| options.file.display().to_string()),
    };
    let mut session = start(0)?;
    let first = session.first_frame();
    let from = options.from.max(first);
    let frames = recording.pads.len();
    if options.gif.is_some() {
        ensure!(from < frames, "--from is {from}, but the recording has only {frames} frames");
        ensure!(
            frames - from <= MAX_GIF_FRAMES,
            "a GIF holds at most {MAX_GIF_FRAMES} frames; choose some with --from and --frames"
        );
    }

    let html = options.html.as_ref().map(|_| page(&session, &recording.pads)).transpose()?;
    let mut painter =
        (options.png.is_some() || options.gif.is_some()).then(|| Painter::new(&levels));
    let draw = |painter: &mut Painter, session: &Session| {
        painter.draw(Shot::of(&session.now().frame));
        if let Some(subject) = options.overlay {
            painter.draw_overlay(session.inspect(subject));
        }
    };
    let mut clip = options.gif.as_ref().map(|_| Clip::default());
    for (frame, pad) in recording.pads.iter().enumerate().skip(first) {
        session.step(*pad);
        if let (Some(clip), Some(painter)) = (&mut clip, &mut painter)
            && frame.checked_sub(from).is_some_and(|since| since % FRAMES_PER_PICTURE == 0)
        {
            draw(painter, &session);
            clip.add(painter.picture())?;
        }
    }
    let mut written = Vec::new();
    if let (Some(path), Some(clip)) = (&options.gif, clip) {
        written.push(disk::write(path, &clip.finish()?));
    }
    if let (Some(path), Some(painter)) = (&options.png, &mut painter) {
        draw(painter, &session);
        written.push(disk::write(path, &painter.picture().encode_png()?));
    }
    if let (Some(path), Some(html)) = (&options.html, &html) {
        written.push(disk::write(path, html.as_bytes()));
    }
    if let Some(path) = &options.trace {
        written.push(disk::write(path, session.trace().as_bytes()));
    }
    if let Some(path) = &options.save {
        written.push(session.save().and_then(|saved| disk::write(path, &saved.to_bytes())));
    }
    let has_no_output = written.is_empty();
    disk::all_of(written)?;
    if options.watch {
        let session = start(REWIND_FRAMES)?;
        let watch = |settings| Shell::watching(&levels, session, settings, recording.pads);
        let mut game = WindowedGame::open(None, watch)?;
        game.shell.overlay = options.overlay;
        while game.turn()? {}
    } else if has_no_output {
        let mut rows = session.trace().lines();
        print(&format!(
            "replayed {} frames; the last is:\n{}\n{}",
            frames - first,
            rows.next().unwrap_or_default(),
            rows.next_back().unwrap_or_default()
        ))?;
    }
    Ok(())
}

/// The saved game at `path`, if `recording` can go on from it. Says what the load had to follow.
fn load(path: &Path, levels: &Levels, recording: &Recording) -> Result<SavedGame> {
    let name = path.display();
    let saved = disk::read_saved_game(path)?;
    let (_, patched) = Session::resume(levels, &saved, 0).with_context(|| name.to_string())?;
    let frames = saved.recording.pads.len();
    ensure!(
        frames <= recording.pads.len(),
        "{name} was saved after {frames} frames, but only {} are to be replayed",
        recording.pads.len()
    );
    if saved.recording.setup != recording.setup || saved.recording.pads != recording.pads[..frames]
    {
        warn!("warning: {name} was saved in another run, and goes on as that began");
    }
    for change in &patched.changes {
        warn!("{name}: {change}");
    }
    Ok(saved)
}
