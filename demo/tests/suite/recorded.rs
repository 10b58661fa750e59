//! Recorded play of the game's own levels. The recordings are of format version 1, and are frozen.

use animas::prelude::*;
use animas_test::check_save;
use burr::disk::read_recording;
use burr_data::campaign::Campaign;
use burr_data::frame::{FRAME, Frame, Screen};
use burr_data::level::Kind;
use burr_data::notices::REWIND_FRAMES;
use burr_data::pad::Button;
use burr_data::recording::Recording;
use burr_data::setup::{Setup, Start};
use burr_levels::built_in;
use burr_scripts::game;
use burr_shell::Session;

use crate::common::*;

fn recording(name: &str) -> Recording {
    read_recording(format!("tests/play/{name}.txt").as_ref()).unwrap()
}

/// Replays a recording, and pins its trace once a second and wherever the screen changes.
fn replayed(name: &str) -> Vec<Frame> {
    let levels = built_in(Campaign::First);
    let recording = recording(name);
    let mut session = Session::for_replay(&levels, &recording, 0).unwrap();
    let frames: Vec<Frame> = recording.pads.iter().map(|pad| session.step(*pad).clone()).collect();
    let is_shown = |frame: usize| {
        frame.is_multiple_of(60)
            || frames[frame].view.screen.name() != frames[frame - 1].view.screen.name()
    };
    let rows = session
        .trace()
        .lines()
        .enumerate()
        .filter(|(row, _)| *row == 0 || is_shown(row - 1))
        .map(|(_, row)| row);
    insta::assert_snapshot!(name, Vec::from_iter(rows).join("\n"));
    frames
}

#[test]
fn the_first_two_levels_are_finished_and_lead_to_the_next() {
    for (level, name) in ["meadow", "canyon"].into_iter().enumerate() {
        let last = replayed(name).pop().unwrap();
        assert!(last.progress.best(last.campaign)[level].is_some());
        assert_eq!((last.view.screen, last.view.scene.unwrap().level), (Screen::Play, level + 1));
    }
}

#[test]
fn the_boss_is_beaten_and_the_game_ends() {
    let frames = replayed("night");
    let sprites =
        frames.iter().flat_map(|frame| &frame.view.scene).flat_map(|scene| &scene.sprites);
    let mut health: Vec<u8> =
        sprites.filter(|sprite| sprite.kind == Kind::Boss).map(|boss| boss.health).collect();
    health.dedup();
    assert_eq!(
        (health, &frames[frames.len() - 1].view.screen),
        (vec![6, 5, 4, 3, 2, 1, 0], &Screen::Ending)
    );
}

#[test]
fn a_gem_is_won_and_the_level_resumes_where_it_was() {
    let frames = replayed("gem");
    let is_special = |frame: &Frame| matches!(frame.view.screen, Screen::Special(_));
    let entered = frames.iter().position(is_special).unwrap();
    // The level shows for a second before it goes on.
    let left = frames.iter().rposition(is_special).unwrap() + 61;
    let [before, after] = [entered, left].map(|frame| frames[frame].view.scene.clone().unwrap());
    assert_eq!(
        (after.heroes[0].feet, after.clock, after.gems),
        (before.heroes[0].feet, before.clock, 1)
    );
    assert!(frames[left + 1].view.scene.as_ref().unwrap().clock > after.clock);
}

#[test]
fn every_other_portal_can_be_reached_and_every_other_gem_won() {
    let levels = built_in(Campaign::First);
    let portals = std::collections::BTreeSet::from_iter((2..=7).map(|gem| {
        let Recording { setup, pads, .. } = recording(&format!("gem-{gem}"));
        let mut session = Session::new(&levels, setup, 0);
        let warps = pads.into_iter().filter_map(|pad| {
            let view = &session.step(pad).view;
            let scene =
                view.scene.as_ref().filter(|_| matches!(view.screen, Screen::Special(_)))?;
            Some((scene.level, scene.heroes[0].feet.x as i64 / 200))
        });
        let portal = Vec::from_iter(warps)[0];
        assert_eq!((setup.progress.gems, session.now().frame.progress.gems), (gem - 1, gem));
        portal
    }));
    assert_eq!(portals.len(), 6);
}

#[test]
fn burr_turns_super_and_its_rings_drain() {
    let heroes = heroes(&replayed("super"));
    let turned = heroes.iter().position(|hero| hero.is_super).unwrap();
    assert!(heroes[turned].rings >= 50 && heroes[turned + 1].feet == heroes[turned + 30].feet);
    assert!(heroes[turned..].windows(2).any(|pair| pair[1].rings + 1 == pair[0].rings));
}

#[test]
fn rewinding_and_playing_on_matches_a_straight_run() {
    let levels = built_in(Campaign::First);
    let recording = recording("gem");
    let [mut straight, mut rewound] =
        [0, REWIND_FRAMES].map(|depth| Session::for_replay(&levels, &recording, depth).unwrap());
    for (frame, pad) in recording.pads.iter().enumerate() {
        if frame % 200 == 0 {
            let detour = if frame == 400 { REWIND_FRAMES } else { 150 };
            // Rewinding skips a pause, so one would shorten the detour.
            let pads = random_pads(frame as u64).filter(|pad| !pad.holds(Button::Start));
            for wrong in pads.take(detour) {
                rewound.step(wrong);
            }
            assert!((0..detour).all(|_| rewound.rewind()));
            assert!(
                detour < REWIND_FRAMES || !rewound.rewind(),
                "it goes back 30 seconds and no more"
            );
        }
        assert_eq!(rewound.step(*pad), straight.step(*pad), "frame {frame}");
    }
    assert_eq!((rewound.trace(), rewound.recording()), (straight.trace(), &recording));
}

#[test]
fn the_whole_game_survives_saving_at_every_frame() {
    for Recording { setup, pads, .. } in ["gem", "night", "second-last"].map(recording) {
        check_save(game(built_in(setup.campaign), setup), &timeline(&pads)).unwrap();
    }
}

#[test]
fn random_input_never_panics_or_traps_the_player_in_a_wall() {
    let levels = built_in(Campaign::First);
    for level in 0..3 {
        let fresh = Runner::new(game(
            levels.clone(),
            Setup { start: Start::Level(level), all_gems: level == 1, ..Setup::default() },
        ));
        let mut game = fresh.clone();
        let mut furthest = 0.0_f64;
        for (frame, pad) in random_pads(level as u64).take(100_000).enumerate() {
            match game.step(Tick::new(FRAME), pad).view.scene.filter(|scene| scene.level == level) {
                Some(scene) => {
                    let body = scene.heroes[0].pose.body;
                    assert!(
                        body.centre().is_finite()
                            && !levels[level].terrain.blocks(body.centre(), body.layer()),
                        "level {level}, frame {frame}: {body:?}"
                    );
                    furthest = furthest.max(body.centre().x);
                }
                None => game = fresh.clone(),
            }
        }
        assert!(furthest > 6000.0, "level {level} was played only as far as {furthest}");
    }
}
