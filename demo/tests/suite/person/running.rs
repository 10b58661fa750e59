//! Through a level: run right, and answer the nearest thing in the way.

use animas_platformer::{DVec2, Mode, dvec2};
use burr_data::level::Kind;
use burr_data::pad::Button::{Down, Jump, Left, Right};

use super::sight::Sight;
use super::{Habits, LAG, Plan, hold, riding};

/// With no headway for this many frames, it tries something else.
const STUCK: usize = 200;

#[derive(Default)]
pub struct Runner {
    /// The furthest that it has got in this life, and when.
    best: (f64, usize),
    /// The lives and the checkpoint that this is for.
    life: Option<(u8, f64)>,
    /// When it last went back for another run at something.
    backed_off: usize,
}

/// What lies ahead on the ground.
#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Wall,
    Edge,
    /// A plank that leads up.
    Step,
}

fn jump() -> Plan {
    vec![hold(&[Right, Jump], 24), hold(&[Right], 2)]
}

/// Over what is at `place`: a short hop if spikes hang there, and otherwise a full jump.
fn leap(sight: &Sight<'_>, place: DVec2) -> Plan {
    if sight.has_low_spikes(place) {
        vec![hold(&[Right, Jump], 4), hold(&[Right], 22)]
    } else {
        jump()
    }
}

fn run() -> Plan {
    vec![hold(&[Right], 2)]
}

fn spin_dash() -> Plan {
    vec![
        hold(&[Right], 5),
        hold(&[], 20),
        hold(&[Down], 12),
        hold(&[Down, Jump], 10),
        hold(&[Down], 10),
        hold(&[], 24),
    ]
}

impl Runner {
    pub fn plan(&mut self, sight: &Sight<'_>, habits: Habits, now: usize) -> Plan {
        let hero = sight.hero;
        let life = Some((hero.lives, hero.checkpoint.x));
        if hero.feet.x > self.best.0 || life != self.life || now > self.best.1 + 6 * STUCK {
            self.best = (hero.feet.x, now);
            self.life = life;
        }
        let is_stuck = now > self.best.1 + STUCK;
        let is_at_loop =
            sight.loops.iter().any(|(at, radius)| (at.x - hero.feet.x).abs() < radius + 20.0);
        if !hero.pose.body.is_grounded() {
            in_air(sight)
        } else if is_at_loop && is_stuck && hero.pose.mode != Mode::Roll {
            if hero.velocity.length() < 20.0 { spin_dash() } else { vec![hold(&[], 4)] }
        } else if is_at_loop || hero.pose.body.up().y > -0.6 {
            run()
        } else if let Some(plan) = riding::plan(sight) {
            plan
        } else if is_stuck && now > self.backed_off + 2 * STUCK {
            self.backed_off = now;
            vec![hold(&[Left], 70), hold(&[Right], 40)]
        } else {
            on_ground(sight, habits)
        }
    }
}

fn in_air(sight: &Sight<'_>) -> Plan {
    let hero = sight.hero;
    let feet = hero.feet + hero.velocity * LAG + dvec2(0.0, 394.0 * LAG * LAG);
    let velocity = hero.velocity + dvec2(0.0, 787.5 * LAG);
    let will_have_landed =
        sight.floor_below(feet.with_y(hero.feet.y - 8.0)).is_some_and(|y| y <= feet.y);
    let must_brake = !will_have_landed
        && sight.ends_in_pit(feet, velocity, 1.0)
        && !sight.ends_in_pit(feet, velocity, -1.0);
    if must_brake { vec![hold(&[Left], 6)] } else { run() }
}

fn on_ground(sight: &Sight<'_>, habits: Habits) -> Plan {
    let hero = sight.hero;
    let speed = hero.velocity.x.max(0.0);
    let is_rolling = hero.pose.mode == Mode::Roll;
    // Whether it is time to act on what is at `x`, so many seconds before getting there.
    let is_due = |x: f64, seconds: f64| x - hero.feet.x < 24.0 + speed * (LAG + seconds);

    for sprite in sight.sprites.iter().filter(|sprite| sprite.at.x > hero.feet.x) {
        let near_side = sprite.at.x - sprite.half.x;
        let is_level = (sprite.foot().y - hero.feet.y).abs() < 40.0;
        let is_overhead = (0.0..120.0).contains(&(hero.feet.y - sprite.at.y));
        let must_jump = match sprite.kind {
            Kind::Crab if is_level && !is_rolling && speed > 150.0 && is_due(near_side, 0.3) => {
                return vec![hold(&[Down], 24)];
            }
            Kind::Bramble if is_level && is_due(near_side - 20.0, 0.3) => {
                return match speed {
                    _ if is_rolling => vec![hold(&[], 2)],
                    150.0.. => vec![hold(&[Down], 24)],
                    _ => [vec![hold(&[], 40)], spin_dash()].concat(),
                };
            }
            Kind::Jay if sprite.active && is_overhead && !is_rolling => is_due(near_side, 0.3),
            Kind::Spikes(_) | Kind::Conker => is_level && is_due(near_side, 0.25),
            Kind::Spring(_) => {
                is_level && sight.has_low_spikes(sprite.at) && is_due(near_side, 0.25)
            }
            kind if kind.is_enemy() => is_level && !is_rolling && is_due(near_side, 0.25),
            Kind::Gateway => habits.wants_gems && is_overhead && is_due(near_side, 0.3),
            Kind::Updraft => habits.takes_high_road && is_level && is_due(near_side, 0.1),
            _ => false,
        };
        if must_jump {
            return leap(sight, sprite.foot());
        }
    }
    let ahead = ground_ahead(sight, habits);
    let must_jump = match ahead {
        Some((x, Ground::Wall)) => is_due(x, 0.25),
        Some((x, Ground::Edge)) => is_due(x, 0.15),
        Some((x, Ground::Step)) => is_due(x, 0.4),
        None => false,
    };
    match ahead {
        Some((x, _)) if must_jump => leap(sight, hero.feet.with_x(x)),
        // A jump ends a roll that has slowed.
        _ if is_rolling && speed < 220.0 => leap(sight, hero.feet),
        _ => run(),
    }
}

/// Follows the floor to the first thing that calls for a jump.
fn ground_ahead(sight: &Sight<'_>, habits: Habits) -> Option<(f64, Ground)> {
    let mut at = sight.hero.feet;
    let mut rise = 0.0;
    for _ in 0..36 {
        at.x += 8.0;
        let is_loop =
            sight.loops.iter().any(|(centre, radius)| (centre.x - at.x).abs() < *radius + 8.0);
        if !sight.shows(at) || is_loop || sight.is_windy(at.x) {
            return None;
        }
        let knee = at - dvec2(0.0, 16.0);
        if sight.is_rock(knee) {
            // A wall that a curve leads into is run up.
            return (rise < 9.0).then_some((at.x, Ground::Wall));
        }
        let is_step = |top: f64| top < knee.y && top > at.y - 62.0;
        if habits.takes_high_road && sight.floor_below(at - dvec2(0.0, 70.0)).is_some_and(is_step) {
            return Some((at.x, Ground::Step));
        }
        match sight.floor_below(knee) {
            Some(floor) if habits.takes_high_road && floor > at.y + 40.0 && sight.goes_on(at) => {
                return Some((at.x, Ground::Edge));
            }
            Some(floor) => (rise, at.y) = (at.y - floor, floor),
            None => return Some((at.x, Ground::Edge)),
        }
    }
    None
}
