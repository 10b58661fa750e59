//! The overlay: the motion's scripts with their active lines lit, and plots of the player's signals.

use animas_platformer::character::PLAYER_SOURCE;
use animas_platformer::{Mode, dvec2};

use super::canvas::{Canvas, Colour, GOLD, HEIGHT, WHITE, WIDTH};
use crate::game::Hero;
use crate::session::{Moment, Session};

const PLOTTED_FRAMES: usize = 180;
const LINE_HEIGHT: usize = 9;
const DIM: Colour = 0x9aa3c7;

pub(super) fn overlay(canvas: &mut Canvas<'_>, session: &Session) {
    scripts(canvas, session.now());
    let heroes = Vec::from_iter(session.recent().take(PLOTTED_FRAMES).map_while(hero_of));
    let plots: [(&str, Colour, fn(&Hero) -> f64); 3] = [
        ("height", GOLD, |hero| -hero.feet.y),
        ("vx", 0x6fe0ff, |hero| hero.velocity.x),
        ("vy", 0xff8fb0, |hero| hero.velocity.y),
    ];
    for (place, (name, colour, signal)) in plots.into_iter().enumerate() {
        let values = Vec::from_iter(heroes.iter().map(|hero| signal(hero)));
        plot(canvas, 38 + place * 52, name, colour, &values);
    }
}

fn hero_of(moment: &Moment) -> Option<&Hero> {
    moment.frame.view.scene.as_ref().map(|scene| &scene.heroes[0])
}

/// A line of the source that awaits something.
struct Await {
    /// The name of its script.
    script: &'static str,
    number: u32,
    code: &'static str,
}

fn awaits() -> Vec<Await> {
    let mut script = "";
    let mut awaits = Vec::new();
    for (line, number) in PLAYER_SOURCE.lines().zip(1..) {
        if let Some((_, signature)) = line.split_once(" fn ") {
            script = signature.split('(').next().unwrap_or(signature);
        } else if line.contains(".await") {
            awaits.push(Await { script, number, code: line.trim() });
        }
    }
    awaits
}

/// How the line that runs `mode` names its activity.
fn activity(mode: Mode) -> &'static str {
    match mode {
        Mode::Run => "running(",
        Mode::Crouch => "crouching(",
        Mode::Roll => "rolling(",
        Mode::Charge => "charging(",
        Mode::Jump | Mode::Rebound => "jumping(",
        Mode::Hurt => "reeling(",
        _ => "falling(",
    }
}

/// Lists what each script awaits. Two lines are lit: the top script's, and that of the one it runs.
fn scripts(canvas: &mut Canvas<'_>, now: &Moment) {
    let awaits = awaits();
    let inner = now.line.and(hero_of(now)).map(|hero| activity(hero.pose.mode));
    let top = HEIGHT - 8 - awaits.len() * LINE_HEIGHT;
    canvas.shade(0..WIDTH, top - 6..HEIGHT);
    for (place, Await { script, number, code }) in awaits.iter().enumerate() {
        let y = top + place * LINE_HEIGHT;
        let is_active = now.line == Some(*number) || inner.is_some_and(|name| code.contains(name));
        if is_active {
            let half_width = WIDTH as f64 / 2.0;
            canvas.block((half_width, y as f64 + 4.0), (half_width, 5.0), 0x90ffa020);
        }
        let is_first = place == 0 || awaits[place - 1].script != *script;
        let heading = if is_first { script } else { "" };
        let colour = if is_active { WHITE } else { DIM };
        canvas.text((16, y), 1, colour, &format!("{heading:<10}{number:>2}  {code}"));
    }
}

/// Plots `values`, which are newest first, in a panel whose upper edge is at `top`.
fn plot(canvas: &mut Canvas<'_>, top: usize, name: &str, colour: Colour, values: &[f64]) {
    let low = values.iter().copied().fold(f64::MAX, f64::min);
    let high = values.iter().copied().fold(f64::MIN, f64::max);
    let middle = (low + high) / 2.0;
    let range = (high - low).max(40.0);
    let point = |(age, value): (usize, &f64)| {
        dvec2((WIDTH - 12 - age) as f64, top as f64 + 30.0 - (value - middle) / range * 30.0)
    };
    canvas.shade(WIDTH - 196..WIDTH - 8, top..top + 49);
    canvas.line(values.iter().enumerate().map(point), 1.0, colour);
    // Adding zero turns -0 into 0.
    let now = values.first().map_or(0.0, |now| now.round() + 0.0);
    canvas.text((WIDTH - 192, top + 3), 1, colour, &format!("{name} {now:.0}"));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mode_lights_one_line_of_the_right_script() {
        let on_ground = [Mode::Run, Mode::Crouch, Mode::Roll, Mode::Charge];
        let in_air = [Mode::Jump, Mode::Rebound, Mode::Fall, Mode::Launch, Mode::Hurt];
        for (script, modes) in [("on_ground", &on_ground[..]), ("in_air", &in_air[..])] {
            for mode in modes {
                let lit = awaits().into_iter().filter(|line| line.code.contains(activity(*mode)));
                assert_eq!(Vec::from_iter(lit.map(|line| line.script)), [script], "{mode:?}");
            }
        }
    }
}
