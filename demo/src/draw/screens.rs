//! The counters and the menus. These are drawn in the picture's own pixels.

use animas::Time;
use animas_platformer::{DVec2, dvec2};

use super::ZOOM;
use super::burr::{COATS, burr};
use super::canvas::{Canvas, Colour, DIM, GOLD, HEIGHT, RED, WHITE, WIDTH};
use super::special::special;
use super::sprites::{gem, ring};
use crate::game::{FRAME, Frame, Item, Look, Scene, Screen};
use crate::level::Levels;
use crate::progress::ALL_GEMS;

fn clock(time: Time) -> String {
    let hundredths = (time.as_secs_f64() * 100.0) as u64;
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

fn gems(canvas: &mut Canvas<'_>, middle: (f64, f64), size: f64, won: u8) {
    for number in 0..ALL_GEMS {
        gem(
            &mut canvas.at(
                (middle.0 + (f64::from(number) - 3.0) * 17.0 * size, middle.1),
                0.0,
                DVec2::splat(size),
            ),
            number,
            number < won,
        );
    }
}

pub(super) fn counters(canvas: &mut Canvas<'_>, scene: &Scene, player: usize, name: &str) {
    let hero = &scene.heroes[player];
    ring(&mut canvas.at((22.0, 20.0), 0.0, DVec2::splat(ZOOM)), 0.0);
    canvas.text((40, 13), 2, if hero.rings == 0 { RED } else { WHITE }, &hero.rings.to_string());
    canvas.centred(13, 2, WHITE, &clock(scene.clock));
    burr(&mut canvas.at((140.0, 20.0), 0.0, (0.9, 0.9)), Look::Stand, 0.0, COATS[player]);
    if scene.heroes.len() == 1 {
        canvas.text((160, 13), 2, WHITE, &format!("x{}", hero.lives));
        gems(canvas, (568.0, 20.0), 1.0, scene.gems);
    } else {
        let is_ahead = scene.heroes.iter().all(|other| other.feet.x <= hero.feet.x);
        canvas.text(
            (160, 13),
            2,
            if is_ahead { GOLD } else { WHITE },
            if is_ahead { "1st" } else { "2nd" },
        );
    }
    if scene.clock < animas::secs(2.0) && !name.is_empty() {
        canvas.shade(0..WIDTH, 62..102);
        canvas.centred(70, 3, GOLD, name);
    }
}

fn menu(canvas: &mut Canvas<'_>, (x, y): (usize, usize), lines: &[String], choice: usize) {
    for (place, line) in lines.iter().enumerate() {
        canvas.text(
            (x, y + place * 24),
            2,
            if place == choice { GOLD } else { DIM },
            &format!("{} {line}", if place == choice { '>' } else { ' ' }),
        );
    }
}

/// Draws whatever is in front of the level.
pub(super) fn screen(canvas: &mut Canvas<'_>, frame: &Frame, levels: &Levels, player: usize) {
    let t = frame.clock.as_secs_f64();
    let banner = |canvas: &mut Canvas<'_>, colour: Colour, title: &str, lines: &[String]| {
        canvas.shade(0..WIDTH, 40..102 + lines.len() * 26);
        canvas.centred(54, 4, colour, title);
        lines
            .iter()
            .enumerate()
            .for_each(|(place, line)| canvas.centred(100 + place * 26, 2, WHITE, line));
    };
    let label = |item: Item| match item {
        Item::Level(number) => {
            let best = frame.progress.best(frame.campaign)[number];
            let best = best.map_or_else(String::new, |best| clock(FRAME * best.into()));
            format!("{:<17}{best}", levels[number].name)
        }
        Item::Restart => "Restart level".into(),
        Item::Title => "Back to title".into(),
        _ => format!("{item:?}"),
    };
    let labels = |items: Vec<Item>| Vec::from_iter(items.into_iter().map(label));
    match &frame.view.screen {
        Screen::Title { choice, levels: open } => {
            canvas.text((250, 44), 10, GOLD, "BURR");
            canvas.text((254, 132), 2, WHITE, "a seed in a hurry");
            burr(&mut canvas.at((140.0, 100.0), 0.0, (4.2, 4.2)), Look::Run, t * 2.0, COATS[0]);
            canvas.shade(0..WIDTH, 178..HEIGHT);
            menu(canvas, (104, 192), &labels(frame.campaign.title_menu(*open)), *choice);
            gems(canvas, (320.0, 302.0), 1.4, frame.progress.gems);
            canvas.centred(
                324,
                1,
                DIM,
                "move: arrows or stick    jump: Space or any face button    pause: Enter",
            );
            canvas.centred(
                340,
                1,
                DIM,
                "rewind: Backspace or LB    scripts: Tab or Back    slow: F2 or RB",
            );
        }
        Screen::Pause(choice, arena) => {
            arena.iter().for_each(|arena| special(canvas, arena, 0.0));
            banner(canvas, WHITE, "PAUSED", &[const { String::new() }; 3]);
            menu(canvas, (200, 100), &labels(frame.campaign.pause_menu()), *choice);
        }
        Screen::Results { frames, is_record } => {
            let rings = frame.view.scene.as_ref().map_or(0, |scene| scene.heroes[0].rings);
            let row = |name: &str, figure: String, is_praised: bool, praise: &str| {
                format!("{name} {figure:>8}  {:<11}", if is_praised { praise } else { "" })
            };
            let rows = [
                row("Time ", clock(FRAME * (*frames).into()), *is_record, "best yet!"),
                row("Rings", rings.to_string(), rings >= 50, "extra life!"),
            ];
            banner(canvas, GOLD, "LEVEL CLEAR", &rows);
        }
        Screen::GameOver => {
            banner(canvas, RED, "GAME OVER", &["Press jump, or hold rewind".into()])
        }
        Screen::Winner(None) => banner(canvas, GOLD, "DEAD HEAT", &[]),
        Screen::Winner(Some(winner)) => {
            banner(canvas, GOLD, if *winner == player { "YOU WIN" } else { "YOU LOSE" }, &[])
        }
        Screen::Ending => ending(canvas, frame.progress.gems, t),
        Screen::Special(arena) => special(canvas, arena, t),
        Screen::Play | Screen::Quit => {}
    }
}

fn ending(canvas: &mut Canvas<'_>, won: u8, t: f64) {
    canvas.shade(0..WIDTH, 24..150);
    canvas.centred(36, 4, GOLD, "THE END");
    canvas.centred(80, 2, WHITE, "Burr finds good soil at last.");
    canvas.centred(
        106,
        1,
        DIM,
        if won == ALL_GEMS {
            "With every gem, too. Thank you for playing."
        } else {
            "Gems still hide behind the purple portals."
        },
    );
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
