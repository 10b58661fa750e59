//! Things that must go right on any terrain, at any rate: the button jumps, and a fall ends.

use std::ops::Range;

use animas::prelude::*;
use animas_platformer::*;

use crate::common::random::*;
use crate::common::*;

const RATES: [u32; 8] = [15, 24, 30, 50, 60, 120, 144, 240];
const ROOMS: Range<u64> = 0..480;
/// The rooms that [`random_walker`]s play.
const WALKERS_ROOMS: Range<u64> = 400..480;
const TICKS_IN_A_ROOM: usize = 2_500;

/// A character of another size, with a random choice of the other settings.
fn random_character(rng: &mut Rng) -> Tuning {
    let mut tuning = Tuning::classic();
    tuning.size = dvec2(rng.between(4.0..40.0), rng.between(4.0..60.0));
    tuning.top_fall_speed = rng.chance(0.5).then_some(300.0);
    tuning.rolls = rng.chance(0.5);
    tuning.drops_through = rng.chance(0.5);
    tuning.ledge_grace = FRAME * 6;
    tuning.jump_buffer = FRAME * 5;
    tuning
}

/// The same, with a random choice of the settings for slopes, corners and the air.
fn random_walker(rng: &mut Rng) -> Tuning {
    let mut tuning = random_character(rng);
    tuning.upright = rng.chance(0.7);
    tuning.steepest_slope = rng.chance(0.8).then(|| rng.between(0.0..90.0));
    tuning.corner_nudge = rng.between(0.0..10.0);
    tuning.air_friction = rng.between(0.0..2000.0);
    tuning.air_acceleration = rng.between(300.0..3000.0);
    tuning.acceleration = rng.between(150.0..3000.0);
    tuning
}

/// Plays random ticks in each room, and shows `check` the stage after each, and whether jump was newly
/// pressed. Each room has a `check` of its own.
fn play<C: FnMut(&Stage, bool) -> Result<(), &'static str>>(
    rooms: Range<u64>,
    mut new_check: impl FnMut() -> C,
) {
    for seed in rooms {
        let mut rng = Rng::new(seed).stream(4);
        let room = jagged_room(seed);
        let start = free_start(&room, &mut rng);
        let mut stage = Stage::new(room, start);
        if WALKERS_ROOMS.contains(&seed) {
            stage.tuning = random_walker(&mut rng);
        } else if seed % 3 == 0 {
            stage.tuning = random_character(&mut rng);
        }
        let hz = RATES[seed as usize % RATES.len()];
        stage.dt = Time::frames(1, hz);
        let mut held = Controls::default();
        let mut check = new_check();
        for tick in 0..TICKS_IN_A_ROOM {
            let was_held = held.jump;
            let push = random_play(&mut rng, &mut held);
            stage.cues.clear();
            stage.step_with(held, push);
            assert!(
                !stage.mover().is_blocked(&stage.pose.body),
                "seed {seed}, tick {tick}: it is inside a solid"
            );
            if let Err(fault) = check(&stage, held.jump && !was_held) {
                panic!("seed {seed}, {hz} Hz, tick {tick}: {fault}: {:?}", stage.pose);
            }
        }
    }
}

fn has_open_space_above(stage: &Stage) -> bool {
    let body = stage.pose.body;
    if body.size() != Body::HALF_SIZE * 2.0 {
        return stage.mover().sweep(&body, dvec2(0.0, -7.0)).is_none();
    }
    let is_open = |rise| !stage.terrain.blocks(body.centre() - dvec2(0.0, rise), body.layer());
    (1..=28).map(|quarters| f64::from(quarters) / 4.0).all(is_open)
}

#[test]
fn a_grounded_body_with_open_space_above_jumps_when_asked() {
    let jumps = &std::cell::Cell::new(0);
    play(ROOMS, || {
        |stage: &Stage, pressed: bool| {
            jumps.set(jumps.get() + stage.jumps());
            let stays_down = matches!(stage.pose.mode, Mode::Run | Mode::Roll);
            let is_ignored = pressed && stays_down && has_open_space_above(stage);
            if is_ignored { Err("the press did nothing") } else { Ok(()) }
        }
    });
    assert!(jumps.get() > 5_000, "only {} jumps were tried", jumps.get());
}

#[test]
fn a_body_in_the_air_lands_or_keeps_moving() {
    play(ROOMS, || {
        let mut last_place = DVec2::INFINITY;
        let mut still_for = Time::ZERO;
        move |stage: &Stage, _| {
            let place = stage.pose.body.centre();
            still_for += stage.dt;
            // Pinned under a roof, a body stays until gravity has used up the speed of its rise.
            let is_rising = stage.pose.body.velocity().y < 0.0;
            if landed(&stage.pose) || is_rising || place.distance(last_place) > 1.0 {
                last_place = place;
                still_for = Time::ZERO;
            }
            if still_for > millis(500) { Err("it hangs in the air") } else { Ok(()) }
        }
    });
}

#[test]
fn a_body_stands_on_nothing_past_its_steepest_slope() {
    play(WALKERS_ROOMS, || {
        |stage: &Stage, _| {
            let degrees = (-stage.pose.body.up().y).acos().to_degrees();
            let is_past = stage.tuning.steepest_slope.is_some_and(|limit| degrees > limit + 0.1);
            if is_past && landed(&stage.pose) { Err("the slope is too steep") } else { Ok(()) }
        }
    });
}

#[test]
fn an_upright_body_that_is_dropped_anywhere_lands_once_and_stays_put() {
    for seed in 0..200 {
        let mut rng = Rng::new(seed).stream(5);
        let room = jagged_room(seed);
        let mut tuning = random_walker(&mut rng);
        tuning.upright = true;
        let start = free_start(&room, &mut rng);
        let mut stage =
            Stage::tuned(tuning, room, start).at_rate(RATES[seed as usize % RATES.len()]);
        if !stage.mover().is_blocked(&stage.pose.body) {
            stage.until("", landed);
            let place = stage.centre();
            for _ in 0..30 {
                let is_still = stage.hold("", 1).centre().distance(place) < 0.01;
                assert!(is_still && landed(&stage.pose), "seed {seed}: {place}, {:?}", stage.pose);
            }
        }
    }
}
