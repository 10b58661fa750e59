//! The overlay: the motion script with its active line lit, and plots of the player's signals.

use animas_platformer::{SCRIPT_SOURCE, dvec2};

use super::canvas::{Canvas, Colour, GOLD, HEIGHT, WHITE, WIDTH};
use crate::game::Hero;
use crate::session::Session;

const PLOTTED_FRAMES: usize = 180;
const LINE_HEIGHT: usize = 9;

pub(super) fn overlay(canvas: &mut Canvas<'_>, session: &Session) {
    let lines = SCRIPT_SOURCE
        .lines()
        .zip(1..)
        .filter(|(line, _)| line.starts_with("            ") && line.trim().len() > 1);
    let lines: Vec<(&str, u32)> = lines.collect();
    let top = HEIGHT - 8 - lines.len() * LINE_HEIGHT;
    canvas.shade(0..WIDTH, top - 6..HEIGHT);
    for (place, (line, number)) in lines.into_iter().enumerate() {
        let (y, is_active) = (top + place * LINE_HEIGHT, session.now().line == Some(number));
        if is_active {
            canvas.block(
                (WIDTH as f64 / 2.0, y as f64 + 4.0),
                (WIDTH as f64 / 2.0, 5.0),
                0x90ffa020,
            );
        }
        canvas.text(
            (16, y),
            1,
            if is_active { WHITE } else { 0x9aa3c7 },
            &format!("{number:>2}  {}", &line[12..]),
        );
    }
    let plots: [(&str, Colour, fn(&Hero) -> f64); 3] = [
        ("height", GOLD, |hero| -hero.feet.y),
        ("vx", 0x6fe0ff, |hero| hero.velocity.x),
        ("vy", 0xff8fb0, |hero| hero.velocity.y),
    ];
    let heroes = session
        .recent()
        .take(PLOTTED_FRAMES)
        .map_while(|moment| moment.frame.view.scene.as_ref())
        .map(|scene| &scene.heroes[0]);
    let heroes: Vec<&Hero> = heroes.collect();
    for (place, (name, colour, signal)) in plots.into_iter().enumerate() {
        let (values, top) =
            (Vec::from_iter(heroes.iter().map(|hero| signal(hero))), 38 + place * 52);
        let (low, high) = values
            .iter()
            .fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(*value), high.max(*value)));
        let y = |value: f64| {
            top as f64 + 30.0 - (value - (low + high) / 2.0) / (high - low).max(40.0) * 30.0
        };
        canvas.shade(WIDTH - 196..WIDTH - 8, top..top + 49);
        canvas.line(
            values
                .iter()
                .enumerate()
                .map(|(age, value)| dvec2((WIDTH - 12 - age) as f64, y(*value))),
            1.0,
            colour,
        );
        canvas.text(
            (WIDTH - 192, top + 3),
            1,
            colour,
            &format!("{name} {:.0}", values.first().map_or(0.0, |now| now.round() + 0.0)),
        );
    }
}
