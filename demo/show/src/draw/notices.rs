//! What the shell says over the game, just under the counters.

use burr_data::frame::FRAME;
use burr_data::notices::{Invitation, Motion, REWIND_FRAMES, Rewinding};
use burr_data::pad::Button;
use burr_data::settings::Action;

use super::canvas::{Canvas, DIM, GOLD, RED, WHITE, WIDTH};
use super::menus::Legend;

const TOP: usize = 38;
const LONGEST_LINE: usize = 76;
const MOST_LINES: usize = 9;

/// News. One line is centred, and more are a block whose first paragraph stands out.
pub(super) fn note(canvas: &mut Canvas<'_>, note: &str) {
    let colours = [GOLD].into_iter().chain(std::iter::repeat(WHITE));
    let paragraphs = note.lines().zip(colours);
    let mut lines = Vec::new();
    for (paragraph, colour) in paragraphs {
        lines.extend(wrapped(paragraph).into_iter().map(|line| (line, colour)));
    }
    if lines.len() > MOST_LINES {
        lines.truncate(MOST_LINES - 1);
        lines.push(("The terminal has the rest.".into(), DIM));
    }
    let rows = TOP..TOP + lines.len() * 13 + 3;
    canvas.shade(0..WIDTH, rows.clone());
    if let [(line, _)] = &lines[..] {
        return canvas.centred(TOP + 4, 1, WHITE, line);
    }
    // Twice, so that it can be read over the title's letters.
    canvas.shade(0..WIDTH, rows);
    for ((line, colour), y) in lines.iter().zip((TOP + 4..).step_by(13)) {
        canvas.text((16, y), 1, *colour, line);
    }
}

/// Breaks a paragraph at spaces, and a word that is too long for any line wherever it must.
fn wrapped(paragraph: &str) -> Vec<String> {
    let letters = Vec::from_iter(paragraph.chars());
    let mut rest = &letters[..];
    let mut lines = Vec::new();
    while !rest.is_empty() {
        let end = match rest.get(..=LONGEST_LINE) {
            Some(too_long) => too_long
                .iter()
                .rposition(|letter| *letter == ' ')
                .map_or(LONGEST_LINE, |gap| gap + 1),
            None => rest.len(),
        };
        lines.push(String::from_iter(&rest[..end]));
        rest = &rest[end..];
    }
    lines
}

pub(super) fn invitation(canvas: &mut Canvas<'_>, invitation: Invitation, legend: &Legend) {
    let (verb, action, rest) = match invitation {
        Invitation::Jump => ("Press ", Action::Game(Button::Jump), " to jump"),
        Invitation::Scripts => ("Press ", Action::Scripts, " to see the script that moves Burr"),
        Invitation::Rewind => ("Hold ", Action::Rewind, " to rewind, and try that again"),
    };
    let parts = [(WHITE, verb), (GOLD, legend.name(action)), (WHITE, rest)];
    let width: usize = parts.iter().map(|(_, part)| part.len() * 8).sum();
    let mut x = (WIDTH - width) / 2;
    canvas.shade(x - 10..x + width + 10, TOP..TOP + 20);
    for (colour, part) in parts {
        canvas.text((x, TOP + 6), 1, colour, part);
        x += part.len() * 8;
    }
}

/// How much further back the game can go, or how soon it goes on.
pub(super) fn rewind(canvas: &mut Canvas<'_>, rewinding: Rewinding) {
    const LEFT: usize = 220;
    const LENGTH: usize = 200;
    let Rewinding { motion, frames_left: frames, is_at_start } = rewinding;
    let share = frames as f64 / REWIND_FRAMES as f64;
    let (colour, share, words, figure) = match motion {
        Motion::Forward => return,
        Motion::Waiting(left) => (GOLD, left, "Get ready".into(), String::new()),
        Motion::Back(_) if is_at_start => (RED, 0.0, "Start of the level".into(), String::new()),
        Motion::Back(_) if frames == 0 => (RED, 0.0, "No further back".into(), String::new()),
        Motion::Back(speed) => {
            let seconds = (FRAME * frames as i64).as_secs_f64();
            (0x6fe0ff, share, format!("<< Rewind x{speed}"), format!("{seconds:.1} s"))
        }
    };
    canvas.shade(LEFT - 10..LEFT + LENGTH + 10, TOP..TOP + 32);
    canvas.text((LEFT, TOP + 6), 1, colour, &words);
    canvas.text((LEFT + LENGTH - figure.len() * 8, TOP + 6), 1, DIM, &figure);
    canvas.gauge(LEFT..LEFT + LENGTH, TOP + 19..TOP + 26, share, colour);
}
