//! Random terrain and random play.

use animas::prelude::*;
use animas_platformer::*;

use super::{points, terrain};

fn point(rng: &mut Rng, reach: f64) -> DVec2 {
    dvec2(rng.between(-reach..reach), rng.between(-reach..reach))
}

/// A closed room full of overlapping shapes, with x multiplied by `mirror`.
pub fn random_room(seed: u64, mirror: f64) -> Terrain {
    let (mut rng, flip) = (Rng::new(seed), dvec2(mirror, 1.0));
    let mut room = terrain([Solid::polyline(points([
        (-600.0, -400.0),
        (-600.0, 400.0),
        (600.0, 400.0),
        (600.0, -400.0),
        (-600.0, -400.0),
    ]))]);
    for _ in 0..rng.int(5..40) {
        let (centre, size) = (point(&mut rng, 560.0), rng.between(4.0..140.0));
        let mut corners: Vec<DVec2> =
            (0..rng.int(3..7)).map(|_| (centre + point(&mut rng, size)) * flip).collect();
        let solid = match rng.int(0..6) {
            0 => Solid::rectangle(
                (corners[0] / 16.0).round() * 16.0,
                (corners[1] / 16.0).round() * 16.0,
            ),
            1 => Solid::polyline(corners),
            2 => {
                corners.sort_by(|a, b| a.x.total_cmp(&b.x));
                Solid::polyline(corners).one_way()
            }
            _ => Solid::polygon(corners),
        };
        room.add(solid).unwrap();
    }
    room
}

pub fn free_start(room: &Terrain, rng: &mut Rng) -> DVec2 {
    std::iter::repeat_with(|| point(rng, 340.0))
        .find(|feet| !room.blocks(*feet - dvec2(0.0, 14.004), Layer::Front))
        .unwrap()
}

/// The buttons and the push for the next tick.
pub fn random_play(rng: &mut Rng, held: &mut Controls) -> Event<Push> {
    for (button, chance) in [
        (&mut held.left, 0.02),
        (&mut held.right, 0.02),
        (&mut held.down, 0.01),
        (&mut held.jump, 0.06),
    ] {
        *button ^= rng.chance(chance);
    }
    match rng.int(0..600) {
        0 => Fired(Push::Spring(point(rng, 1000.0))),
        1 => Fired(Push::Spring(dvec2(rng.between(-30_000.0..30_000.0), 0.0))),
        2 => Fired(Push::Hurt(point(rng, 600.0))),
        3 => Fired(Push::Rebound(point(rng, 600.0))),
        4 => Fired(Push::Recoil),
        _ => Quiet,
    }
}

/// A random room whose floor is a row of slopes, pits, cracks and walls that lean either way.
pub fn jagged_room(seed: u64) -> Terrain {
    let mut rng = Rng::new(seed).stream(9);
    let mut corner = dvec2(-620.0, 250.0);
    let mut outline = vec![dvec2(700.0, 420.0), dvec2(-620.0, 420.0), corner];
    while corner.x < 600.0 {
        let y = rng.between(180.0..390.0);
        let next = match rng.int(0..5) {
            0 => vec![dvec2(corner.x + rng.between(-2.0..2.0), y)],
            1 => vec![corner + dvec2(rng.between(20.0..90.0), rng.between(-3.0..3.0))],
            2 => {
                let width = rng.between(18.0..26.0);
                let bottom = dvec2(corner.x + rng.between(-1.0..5.0), 395.0);
                vec![bottom, bottom + dvec2(15.0, 0.0), corner + dvec2(width, 0.0)]
            }
            _ => vec![dvec2(corner.x + rng.between(10.0..90.0), y)],
        };
        corner = next[next.len() - 1];
        outline.extend(next);
    }
    let mut room = random_room(seed, 1.0);
    room.add(Solid::polygon(outline)).unwrap();
    room
}
