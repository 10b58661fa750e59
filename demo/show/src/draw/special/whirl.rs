//! The whirlpool behind the special stage, and the dish in it. No pixel ever moves: each has a place
//! in a table of colours, and it is the table that turns.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use animas_platformer::{DVec2, dvec2};
use burr_data::arena::ARENA_RADIUS;

use crate::draw::canvas::{Canvas, Colour, HEIGHT, MIDDLE, WIDTH, ZOOM, mix, rgba};

/// How many steps there are from one arm of the whirl to the next.
const PHASES: usize = 64;
/// How many shades there are of the whirl, from dark to bright, and as many again of the rim.
const SHADES: usize = 32;
const RIM: [Colour; 2] = [0x181034, 0x9fe8ff];

/// Each pixel's place in the table.
static PLACES: LazyLock<Vec<u16>> = LazyLock::new(|| {
    let pixel = |place: usize| dvec2((place % WIDTH) as f64, (place / WIDTH) as f64) + 0.5;
    (0..WIDTH * HEIGHT).map(|place| place_of((pixel(place) - MIDDLE) / ZOOM)).collect()
});

/// `at` is in px from the middle of the dish.
fn place_of(at: DVec2) -> u16 {
    let radius = at.length();
    let outside = radius - ARENA_RADIUS;
    let arms =
        at.to_angle() / TAU * 8.0 + (radius + 8.0).ln() * if outside < 0.0 { -2.0 } else { 3.0 };
    let phase = (arms.rem_euclid(1.0) * PHASES as f64) as usize % PHASES;
    let share = |share: f64| (share.clamp(0.0, 1.0) * (SHADES - 1) as f64) as usize;
    let shade = match outside {
        // The dish is dim, so that what is in it stands out.
        ..-2.0 => share(0.34 * radius / ARENA_RADIUS * (-outside / 14.0).min(1.0)),
        // Two bright lines, with the lamps between them.
        ..14.0 => SHADES + share(1.6 - ((outside - 6.0).abs() - 6.0).abs() * 1.2),
        _ => share((outside - 14.0) / 70.0),
    };
    (shade * PHASES + phase) as u16
}

pub fn whirl(canvas: &mut Canvas<'_>, [dark, light]: [Colour; 2], t: f64) {
    let arms: [f64; PHASES] = std::array::from_fn(|phase| {
        let wave = ((phase as f64 / PHASES as f64 - t * 0.35) * TAU).sin();
        0.7 + 0.3 * (wave * 4.0).clamp(-1.0, 1.0)
    });
    let table = Vec::from_iter((0..2 * SHADES * PHASES).map(|place| {
        let shade = place / PHASES;
        let share = (shade % SHADES) as f64 / (SHADES - 1) as f64;
        rgba(match shade < SHADES {
            true => mix(dark, light, share * arms[place % PHASES]),
            false => mix(RIM[0], RIM[1], share),
        })
    }));
    for (pixel, place) in canvas.pixels().iter_mut().zip(PLACES.iter()) {
        *pixel = table[usize::from(*place)];
    }
}
