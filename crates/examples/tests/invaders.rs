//! Tests of the `invaders` example: snapshots of its parts, and rules for the whole.

#[path = "../invaders/cannon.rs"]
mod cannon;
#[path = "../invaders/cutscene.rs"]
mod cutscene;
#[path = "../invaders/demo.rs"]
mod demo;
#[path = "../invaders/field.rs"]
mod field;
#[path = "../invaders/formation.rs"]
mod formation;
#[path = "../invaders/game.rs"]
mod game;
#[path = "../invaders/screen.rs"]
mod screen;
#[path = "../invaders/shields.rs"]
mod shields;
#[path = "../invaders/shots.rs"]
mod shots;
#[path = "../invaders/wave.rs"]
mod wave;

use animas::prelude::*;
use animas_test::{Failure, Rule, Timeline, Trace, assert_trace, check_rewind, check_save};
use serde::Serialize;

use cannon::Pad;
use field::Cell;
use game::{Frame, Scene, game};
use wave::{Battle, Tally, wave};

const FRESH: Tally = Tally { score: 0, lives: 3 };

#[test]
fn the_cutscene_plays_through() {
    let idle = Timeline::at_rate(10, secs(2.6), Pad::default());
    assert_trace!(Trace::record(cutscene::opening(), &idle));
}

#[test]
fn fire_skips_the_cutscene() {
    let input = Timeline::<Pad>::new(secs(1.0)).tap(20, |pad| pad.fire = true);
    let trace = Trace::record(cutscene::opening(), &input);
    assert_eq!(trace.outputs().position(|status| *status == Done(())), Some(20));
}

#[test]
fn the_formation_drops_and_turns_at_the_edge() {
    let slots = [Cell { x: 0, y: 0 }, Cell { x: 3, y: 0 }];
    let mut march = formation::march(Cell { x: 19, y: 1 });
    let second = Timeline::<()>::new(secs(1.0));
    assert_trace!(Trace::record_steps(&second, |tick, ()| march.step(tick, &slots).output()));
}

#[test]
fn two_bolts_break_a_brick_and_the_third_gets_through() {
    /// A snapshot is easiest to read with a few narrow columns.
    #[derive(Clone, Serialize)]
    struct Summary {
        middle_brick: Option<u8>,
        shots: String,
        score: u32,
    }
    let summary = |battle: Battle| Summary {
        middle_brick: battle.field.bricks.iter().find(|b| b.at.x == 12).map(|b| b.strength),
        shots: battle.shots.iter().map(|&(_, look)| look).collect(),
        score: battle.tally.score,
    };
    let trigger = lift(|fire| Pad { fire, ..Pad::default() });
    let held = Timeline::new(secs(1.5)).hold(..secs(1.0), |fire| *fire = true);
    let trace = Trace::record(trigger.then(wave(1, FRESH).map_output(summary)), &held);
    assert_trace!(trace.text().without_scripts());
}

#[test]
fn an_idle_player_loses() {
    let last = run(game(), evenly(millis(50), vec![Pad::default(); 1200])).last().unwrap();
    assert_eq!(last.scene, Scene::End { won: false, score: 0 });
}

#[test]
fn the_screen_paused_in_mid_wave() {
    let trace = Trace::record(game(), &demo::player(secs(10.0)));
    let paused = trace.outputs().find(|frame| frame.paused).unwrap();
    assert_trace!(screen::draw(paused));
}

#[test]
fn a_pause_changes_nothing_but_the_time() {
    let scenes = |input: &Timeline<Pad>| -> Vec<Scene> {
        let frames = Trace::record(game(), input);
        frames.outputs().filter(|frame| !frame.paused).map(|frame| frame.scene.clone()).collect()
    };
    let firing = |length| Timeline::<Pad>::new(length).hold(1.., |pad| pad.fire = true);
    let press = |pad: &mut Pad| pad.pause = true;
    let with_pause = firing(secs(6.0)).tap(secs(3.0), press).tap(secs(4.0), press);
    assert_eq!(scenes(&with_pause), scenes(&firing(secs(5.0))));
}

#[test]
fn the_pause_button_answers_at_once() -> Result<(), Failure> {
    let pressed = Rule::input("pause is down", |pad: &Pad| pad.pause);
    let paused = Rule::output("paused", |frame: &Frame| frame.paused);
    let trace = Trace::record(game(), &demo::player(secs(10.0)));
    trace.check(&paused.clone().eventually().and(paused.begins().implies(pressed).always()))
}

#[test]
fn a_save_in_mid_wave_resumes_in_a_new_game() -> Result<(), SaveError> {
    let input = demo::player(secs(15.0));
    let mut steps = input.steps();
    let mut original = game();
    let before = steps.by_ref().take(660).map(|(_, tick, &pad)| original.step(tick, pad));
    assert!(matches!(before.last().unwrap().scene, Scene::Battle(b) if !b.shots.is_empty()));

    let mut resumed = game();
    resumed.load(&original.save()?)?;
    for (now, tick, &pad) in steps {
        assert_eq!(resumed.step(tick, pad), original.step(tick, pad), "at {now}");
    }
    Ok(())
}

#[test]
fn every_tick_can_be_saved_and_rewound() -> Result<(), Failure> {
    let input = demo::player(secs(30.0)).resampled(20);
    check_save(game(), &input)?;
    check_rewind(game(), &input)
}
