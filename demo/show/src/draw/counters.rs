//! The counters of rings, time, lives and gems. These are drawn in the picture's own pixels.

use animas::Time;
use animas_platformer::DVec2;
use burr_data::frame::{Look, Scene};
use burr_data::progress::ALL_GEMS;

use super::burr::{COATS, burr};
use super::canvas::{Canvas, GOLD, RED, WHITE, WIDTH, ZOOM};
use super::pieces::{gem, ring};

pub(super) fn clock(time: Time) -> String {
    let hundredths = (time.as_secs_f64() * 100.0) as u64;
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

pub(super) fn gems(canvas: &mut Canvas<'_>, middle: (f64, f64), size: f64, won: u8) {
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
        canvas.shade(0..WIDTH, 76..116);
        canvas.centred(84, 3, GOLD, name);
    }
}

/// What the gems are for.
pub(super) fn word_on_super(gems: u8) -> &'static str {
    if gems == ALL_GEMS {
        "You have every gem: jump with 50 rings to turn Super."
    } else {
        "Portals lead to gems. With all seven, Burr can turn Super."
    }
}
