//! `burr replay`.

use anyhow::{Context, Result, ensure};
use burr_data::notices::REWIND_FRAMES;
use burr_shell::{Session, Shell};
use burr_show::draw::{Clip, FRAMES_PER_PICTURE, Painter, Shot};

use super::page::page;
use super::{load_levels, print};
use crate::cli::Replay;
use crate::disk;
use crate::live::LiveGame;

const MAX_GIF_FRAMES: usize = 2 * 60 * 60;

pub fn replay(options: &Replay) -> Result<()> {
    let mut recording = disk::read_recording(&options.file)?;
    let (levels, sources) = load_levels(options.level.as_deref(), recording.setup.campaign)?;
    disk::check_outputs(
        sources.iter().chain([&options.file]),
        [&options.trace, &options.png, &options.gif, &options.html].into_iter().flatten(),
    )?;
    recording.pads.truncate(options.frames.unwrap_or(usize::MAX));
    recording.setup.all_gems |= options.all_gems;
    let start = |depth| {
        Session::for_replay(&levels, &recording, depth)
            .with_context(|| options.file.display().to_string())
    };
    let mut session = start(0)?;
    let frames = recording.pads.len();
    if options.gif.is_some() {
        ensure!(
            options.from < frames,
            "--from is {}, but the recording has only {frames} frames",
            options.from
        );
        ensure!(
            frames - options.from <= MAX_GIF_FRAMES,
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
    for (frame, pad) in recording.pads.iter().enumerate() {
        session.step(*pad);
        if let (Some(clip), Some(painter)) = (&mut clip, &mut painter)
            && frame.checked_sub(options.from).is_some_and(|since| since % FRAMES_PER_PICTURE == 0)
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
    disk::all_of(written)?;
    if options.watch {
        let session = start(REWIND_FRAMES)?;
        let watch = |settings| Shell::watching(&levels, session, settings, recording.pads);
        let mut game = LiveGame::open(watch)?;
        game.shell.overlay = options.overlay;
        while game.turn()? {}
    } else if options.trace.is_none() && painter.is_none() && html.is_none() {
        let mut rows = session.trace().lines();
        print(&format!(
            "replayed {frames} frames; the last is:\n{}\n{}",
            rows.next().unwrap_or_default(),
            rows.next_back().unwrap_or_default()
        ))?;
    }
    Ok(())
}
