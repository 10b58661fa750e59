//! What differs from one special stage to the next: where the thorns and the sparks are, and the wind.

use std::f64::consts::TAU;

use animas::Rng;
use animas_platformer::{DVec2, dvec2};
use burr_data::arena::{ARENA_RADIUS, Trial};

/// The one behind a `gateway`, for the gem with this number.
pub(crate) fn trial_for(gem: u8) -> Trial {
    [Trial::Gather, Trial::Chase, Trial::Gale, Trial::Mill][usize::from(gem) % 4]
}

/// How hard the pad pushes, in px/s², and the rate at which speed decays, per second.
pub(crate) fn thrust_and_drag(trial: Trial) -> (f64, f64) {
    if trial == Trial::Drift { (420.0, 1.3) } else { (520.0, 3.6) }
}

/// In px/s², after `t` seconds.
pub(crate) fn wind(trial: Trial, t: f64) -> DVec2 {
    if trial == Trial::Gale { dvec2(190.0 * libm::cos(t * GALE_RATE), 0.0) } else { DVec2::ZERO }
}

/// Where the thorns are after `t` seconds. Later gems have more.
pub(crate) fn thorns(trial: Trial, gem: u8, t: f64) -> Vec<DVec2> {
    let orbiting = |n: u8| {
        let (orbit, way) = if n.is_multiple_of(2) { (84.0, 0.11) } else { (46.0, -0.16) };
        on_circle(f64::from(n) * 0.31 + way * t, orbit)
    };
    let blown = |n: u8| {
        let y = [-62.0, 32.0, -30.0, 66.0][usize::from(n)];
        let room = f64::sqrt(ARENA_RADIUS * ARENA_RADIUS - y * y) - 12.0;
        dvec2(room * libm::sin(t * GALE_RATE + f64::from(n) * 0.5 - 0.7), y)
    };
    let sail = |n: u8| on_circle(f64::from(n % 2) / 2.0 + 0.07 * t, 56.0 + f64::from(n / 2) * 18.0);
    match trial {
        Trial::Drift => (0..3 + gem / 2).map(orbiting).collect(),
        Trial::Gather => (0..2 + gem / 2).map(orbiting).collect(),
        Trial::Chase => (0..1 + gem / 2).map(orbiting).collect(),
        Trial::Gale => (0..3 + gem / 4).map(blown).collect(),
        Trial::Mill => (0..6).map(sail).collect(),
    }
}

/// Where the spark is after `t` seconds, when so many are `gathered`.
pub(crate) fn spark(trial: Trial, gem: u8, gathered: u32, t: f64) -> DVec2 {
    let flight = match trial {
        Trial::Chase if gathered.is_multiple_of(2) => 0.09 * t,
        Trial::Chase => -0.09 * t,
        _ => 0.0,
    };
    on_circle(
        f64::from(gathered) * 0.382 + f64::from(gem) * 0.2 + flight,
        Rng::new(gem.into()).stream(gathered.into()).between(55.0..90.0),
    )
}

/// How many sparks win the gem.
pub(crate) fn sparks(trial: Trial, gem: u8) -> u32 {
    6 + u32::from(if trial == Trial::Drift { gem } else { gem / 2 })
}

/// How fast the gale turns about, in radians a second.
const GALE_RATE: f64 = 0.8;

fn on_circle(turns: f64, radius: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(turns * TAU);
    dvec2(cos, sin) * radius
}
