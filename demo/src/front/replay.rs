//! `burr replay`.

use anyhow::{Context, Result, ensure};
use burr::draw::{Painter, Shot};
use burr::files;
use burr::recording::Recording;
use burr::session::{REWIND_FRAMES, Session};

use super::clip::{Clip, FRAMES_PER_PICTURE};
use super::player::Player;
use super::{load_levels, print};
use crate::Replay;

const MAX_GIF_FRAMES: usize = 2 * 60 * 60;

pub fn replay(options: &Replay) -> Result<()> {
    let (mut recording, levels) =
        (Recording::load(&options.file)?, load_levels(options.level.as_deref())?);
    files::check_outputs(
        levels[0].sources.iter().chain([&options.file]),
        [&options.trace, &options.png, &options.gif].into_iter().flatten(),
    )?;
    recording.pads.truncate(options.frames.unwrap_or(usize::MAX));
    recording.setup.all_gems |= options.all_gems;
    let start = |depth| {
        Session::for_replay(&levels, &recording, depth)
            .with_context(|| options.file.display().to_string())
    };
    let (mut session, frames) =
        (start(if options.overlay { REWIND_FRAMES } else { 0 })?, recording.pads.len());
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

    let mut painter =
        (options.png.is_some() || options.gif.is_some()).then(|| Painter::new(&levels));
    let draw = |painter: &mut Painter, session: &Session| {
        painter.draw(Shot::of(&session.now().frame));
        options.overlay.then(|| painter.draw_overlay(session));
    };
    let mut clip = options.gif.as_ref().map(|_| Clip::new()).transpose()?;
    for (frame, pad) in recording.pads.iter().enumerate() {
        session.step(*pad);
        if let (Some(clip), Some(painter)) = (&mut clip, &mut painter)
            && frame.checked_sub(options.from).is_some_and(|since| since % FRAMES_PER_PICTURE == 0)
        {
            draw(painter, &session);
            clip.add(painter.picture())?;
        }
    }
    if let (Some(path), Some(clip)) = (&options.gif, clip) {
        files::write(path, &clip.finish()?)?;
    }
    if let (Some(path), Some(painter)) = (&options.png, &mut painter) {
        draw(painter, &session);
        files::write(path, &painter.picture().encode_png()?)?;
    }
    options.trace.iter().try_for_each(|path| files::write(path, session.trace().as_bytes()))?;
    if options.watch {
        let mut player = Player::open(&levels, start(REWIND_FRAMES)?)?;
        player.overlay = options.overlay;
        while player.turn(|frame, _| recording.pads.get(frame).copied())? {}
    } else if options.trace.is_none() && painter.is_none() {
        let mut rows = session.trace().lines();
        print(&format!(
            "replayed {frames} frames; the last is:\n{}\n{}",
            rows.next().unwrap_or_default(),
            rows.next_back().unwrap_or_default()
        ))?;
    }
    Ok(())
}
