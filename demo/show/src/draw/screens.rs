//! The screens in front of a level. These are drawn in the picture's own pixels.

use animas_platformer::dvec2;
use burr_data::frame::{FRAME, Frame, Look, Screen};
use burr_data::level::Levels;
use burr_data::pad::Button;
use burr_data::progress::ALL_GEMS;
use burr_data::settings::Action;

use super::burr::{COATS, burr};
use super::canvas::{Canvas, Colour, DIM, GOLD, RED, WHITE, WIDTH};
use super::counters::{clock, gems, word_on_super};
use super::menus::{self, Legend};
use super::special::special;

/// Darkens a band down to `bottom`, and heads it with `title`.
fn banner(canvas: &mut Canvas<'_>, colour: Colour, title: &str, bottom: usize) {
    canvas.shade(0..WIDTH, 76..bottom);
    canvas.centred(90, 4, colour, title);
}

/// Draws whatever is in front of the level.
pub(super) fn screen(
    canvas: &mut Canvas<'_>,
    frame: &Frame,
    levels: &Levels,
    player: usize,
    legend: &Legend,
) {
    let t = frame.clock.as_secs_f64();
    let jump = legend.name(Action::Game(Button::Jump));
    match &frame.view.screen {
        Screen::Title { choice, levels: open } => {
            let items = frame.campaign.title_menu(*open);
            menus::title(canvas, frame, levels, &items, *choice, legend);
        }
        Screen::Pause(choice, arena) => {
            if let Some(arena) = arena {
                special(canvas, arena, 0.0);
            }
            menus::pause(canvas, levels, &frame.campaign.pause_menu(), *choice, legend);
        }
        Screen::Results { frames, is_record } => results(canvas, frame, *frames, *is_record),
        Screen::GameOver => {
            banner(canvas, RED, "GAME OVER", 172);
            let rewind = legend.name(Action::Rewind);
            canvas.centred(136, 1, WHITE, &format!("Hold {rewind} to rewind and play on,"));
            canvas.centred(152, 1, WHITE, &format!("or press {jump} for the title."));
        }
        Screen::Winner(winner) => {
            let title = match winner {
                None => "DEAD HEAT",
                Some(winner) if *winner == player => "YOU WIN",
                Some(_) => "YOU LOSE",
            };
            banner(canvas, GOLD, title, 152);
            canvas.centred(134, 1, DIM, "Press Esc to leave.");
        }
        Screen::Ending => ending(canvas, frame.progress.gems, t),
        Screen::Special(arena) => special(canvas, arena, t),
        Screen::Play | Screen::Quit => {}
    }
}

fn results(canvas: &mut Canvas<'_>, frame: &Frame, frames: u32, is_record: bool) {
    let rings = frame.view.scene.as_ref().map_or(0, |scene| scene.heroes[0].rings);
    banner(canvas, GOLD, "LEVEL CLEAR", 214);
    let rows = [
        ("Time", clock(FRAME * frames.into()), is_record.then_some("best yet!")),
        ("Rings", rings.to_string(), (rings >= 50).then_some("extra life!")),
    ];
    for ((name, figure, praise), y) in rows.into_iter().zip([136, 162]) {
        canvas.centred(y, 2, WHITE, &format!("{name:<6}{figure:>8}"));
        canvas.text((448, y + 4), 1, GOLD, praise.unwrap_or_default());
    }
    canvas.centred(194, 1, DIM, word_on_super(frame.progress.gems));
}

fn ending(canvas: &mut Canvas<'_>, won: u8, t: f64) {
    canvas.shade(0..WIDTH, 24..150);
    canvas.centred(36, 4, GOLD, "THE END");
    canvas.centred(80, 2, WHITE, "Burr finds good soil at last.");
    let last_word = match won {
        ALL_GEMS => "With every gem, too. Thank you for playing.",
        _ => "Gems still hide behind the purple portals.",
    };
    canvas.centred(106, 1, DIM, last_word);
    gems(canvas, (320.0, 132.0), 1.2, won);
    canvas.oval((320.0, 400.0), (420.0, 104.0), 0x2f8a3a);
    canvas.oval((320.0, 404.0), (420.0, 102.0), 0x74d348);
    for (x, height) in [(130.0, 62.0), (210.0, 92.0), (430.0, 98.0), (510.0, 66.0)] {
        let top = dvec2(x + 4.0 * (t * 1.5 + x).sin(), 320.0 - height);
        canvas.line([dvec2(x, 322.0), top], 4.0, 0x2f8a3a);
        canvas.oval((x + 11.0, 300.0), (12.0, 4.5), 0x2f8a3a);
        canvas.star(top - dvec2(0.0, 12.0), (6.0, 15.0), 9, 0.0, 0xd066e0);
        canvas.star(top, (10.0, 15.0), 12, 0.0, COATS[0].0);
        canvas.disc(top, 10.0, COATS[0].1);
    }
    burr(&mut canvas.at((320.0, 262.0), 0.0, (3.0, 3.0)), Look::Cheer, t * 1.2, COATS[0]);
}
