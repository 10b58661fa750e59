//! The second campaign, as a model of a person plays it and as its frozen recordings do.

use animas_platformer::dvec2;
use burr::disk::read_recording;
use burr_data::arena::Trial;
use burr_data::campaign::Campaign;
use burr_data::frame::{Frame, Scene, Screen, Sprite};
use burr_data::level::{Kind, Lair, Levels, Stance};
use burr_data::pad::Button::{self, Jump, Left, Right};
use burr_data::pad::Pad;
use burr_data::recording::Recording;
use burr_data::setup::Start;
use burr_levels::built_in;

use crate::common::{self, heroes};
use crate::person::{
    Habits, Person, REACTION, finishing_time, played, setup, try_level, until_over, wins_first_gem,
};

const SEEDS: u64 = 10;

fn recording(name: &str) -> Recording {
    read_recording(format!("tests/play/second-{name}.txt").as_ref()).unwrap()
}

fn replayed(name: &str) -> Vec<Frame> {
    common::frames(&built_in(Campaign::Second), &recording(name))
}

fn scenes(frames: &[Frame]) -> impl Iterator<Item = &Scene> {
    frames.iter().flat_map(|frame| &frame.view.scene)
}

/// Each value that the boss's health takes, in turn.
fn healths(frames: &[Frame]) -> Vec<u8> {
    let mut healths = Vec::from_iter(scenes(frames).filter_map(|scene| Some(scene.boss()?.health)));
    healths.dedup();
    healths
}

#[test]
fn the_levels_have_no_warnings_and_one_is_of_tiles() {
    let levels = built_in(Campaign::Second);
    assert_eq!(levels.iter().flat_map(|level| &level.warnings).next(), None);
    assert!(levels[1].tiles > 1000 && levels[1].shapes.is_empty());
}

#[test]
fn the_model_finishes_each_level_in_about_a_minute_by_either_road() {
    let levels = built_in(Campaign::Second);
    for (level, least) in [9, 8, 6].into_iter().enumerate() {
        let runs = Vec::from_iter((0..SEEDS).map(|seed| try_level(&levels, level, seed, false)));
        let times = Vec::from_iter(runs.iter().filter_map(|run| finishing_time(run)));
        assert!(times.len() >= least, "level {level}: {times:?}");
        assert!((45..85).contains(&(times.iter().min().unwrap() / 60)), "level {level}: {times:?}");

        // Some run spends two seconds on ground that is far above other ground.
        let is_high = |scene: &&Scene| {
            let hero = scene.heroes[0];
            let below = hero.feet.with_y(hero.feet.y + 120.0);
            hero.pose.body.is_grounded()
                && levels[level].terrain.floor_below(below, 60.0).is_some_and(|floor| {
                    !levels[level]
                        .terrain
                        .contains(below.with_y(floor - 4.0), hero.pose.body.layer())
                })
        };
        let high = Vec::from_iter(runs.iter().map(|run| scenes(run).filter(is_high).count()));
        assert!(
            high.iter().any(|frames| *frames > 120) && high.iter().any(|frames| *frames < 60),
            "level {level}: {high:?}"
        );
    }
}

#[test]
fn the_model_wins_the_first_gem_in_most_runs() {
    let levels = built_in(Campaign::Second);
    assert!((0..SEEDS).filter(|seed| wins_first_gem(&levels, *seed)).count() > 5);
}

#[test]
fn the_model_reacts_late_and_to_nothing_off_the_screen() {
    let levels = built_in(Campaign::Second);
    let frames = try_level(&levels, 0, 0, false);
    let ring = *scenes(&frames).flat_map(|scene| &scene.sprites).next().unwrap();
    // The first frame on which it presses differently, if it is shown a toad `ahead` from frame 200 on.
    let first_response = |ahead: f64| {
        let habits = Habits { takes_high_road: false, wants_gems: false };
        let [mut plain, mut startled] = [0, 0].map(|seed| Person::new(&levels, habits, seed));
        frames[..260].iter().enumerate().position(|(number, frame)| {
            let mut edited = frame.clone();
            let scene = edited.view.scene.as_mut().unwrap();
            if number >= 200 {
                let feet = scene.heroes[0].feet;
                scene.cameras[0].x = feet.x - 150.0;
                scene.sprites =
                    vec![Sprite { kind: Kind::Toad, at: feet.with_x(feet.x + ahead), ..ring }];
            }
            plain.respond(frame) != startled.respond(&edited)
        })
    };
    assert!(first_response(100.0).unwrap() >= 200 + REACTION);
    assert_eq!(first_response(130.0), None);
}

#[test]
fn holding_right_wins_no_level() {
    let levels = built_in(Campaign::Second);
    for level in 0..3 {
        let play = played(&levels, setup(Start::Level(level)), |_| Pad::from_iter([Right]));
        assert_eq!(finishing_time(&until_over(play, 3 * 60 * 60)), None, "level {level}");
    }
}

fn lair(levels: &Levels) -> Lair {
    levels[2].lair.unwrap()
}

/// Up to two minutes of a fight that begins `across` px from the middle of the lair.
fn fight(levels: &Levels, across: f64, mut buttons: impl FnMut(usize) -> Pad) -> Vec<Frame> {
    let floor = lair(levels).floor;
    let start = Start::Within(2, floor.with_x(floor.x + across));
    let mut numbers = 0..;
    until_over(played(levels, setup(start), |_| buttons(numbers.next().unwrap())), 2 * 60 * 60)
}

#[test]
fn hopping_on_the_spot_never_gets_past_the_rooks_second_phase() {
    let levels = built_in(Campaign::Second);
    let mut least = Vec::new();
    for across in [-180.0, -60.0, 0.0, 150.0] {
        for (period, held) in [(2, 1), (40, 4), (64, 40), (90, 60)] {
            let hops = |frame: usize| Pad::from_iter((frame % period < held).then_some(Jump));
            least.push(*healths(&fight(&levels, across, hops)).last().unwrap());
        }
    }
    assert_eq!(least.iter().min(), Some(&4), "{least:?}");
}

#[test]
fn the_lair_cannot_be_left_by_either_side() {
    let levels = built_in(Campaign::Second);
    for way in [Left, Right] {
        let leaps = |frame: usize| Pad::from_iter([way, if frame % 50 < 40 { Jump } else { way }]);
        let heroes = heroes(&fight(&levels, 0.0, leaps));
        let furthest = heroes
            .iter()
            .map(|hero| (hero.feet.x - lair(&levels).floor.x).abs())
            .fold(0.0, f64::max);
        assert_eq!(furthest.round(), lair(&levels).reach - 9.0);
    }
}

#[test]
fn a_fight_can_end_in_a_game_over_or_a_restart() {
    let levels = built_in(Campaign::Second);
    let lost = fight(&levels, 0.0, |_| Pad::default());
    assert_eq!(lost[lost.len() - 1].view.screen, Screen::GameOver);

    let presses = [(100, Button::Start), (110, Button::Down), (120, Jump)];
    let pressed =
        |frame| presses.iter().filter(|(at, _)| *at == frame).map(|(_, it)| *it).collect();
    let restarted = fight(&levels, 0.0, pressed);
    let [before, after] = [99, 130].map(|frame| restarted[frame].view.scene.as_ref().unwrap());
    assert_eq!([before.gates_shut, after.gates_shut], [1.0, 0.0]);
}

#[test]
fn a_lost_life_opens_the_gates_and_heals_nothing() {
    let levels = built_in(Campaign::Second);
    let mut person = Person::new(&levels, Habits { takes_high_road: false, wants_gems: false }, 0);
    let mut lives_at_first_hit = None;
    // After two hits, it stands still until it has lost a life.
    let player = |frame: &Frame| {
        let pad = person.respond(frame);
        let scene = frame.view.scene.as_ref().unwrap();
        let lives = scene.heroes[0].lives;
        if scene.boss().is_some_and(|boss| boss.health == 4) {
            lives_at_first_hit.get_or_insert(lives);
        }
        if lives_at_first_hit == Some(lives) { Pad::default() } else { pad }
    };
    let frames = until_over(played(&levels, setup(Start::Level(2)), player), 5 * 60 * 60);
    assert_eq!(healths(&frames), [6, 5, 4, 3, 2, 1]);
    let mut gates = Vec::from_iter(scenes(&frames).map(|scene| scene.gates_shut > 0.5));
    gates.dedup();
    assert!(
        gates.starts_with(&[false, true, false, true]) && gates.last() == Some(&false),
        "{gates:?}"
    );
}

#[test]
fn each_phase_falls_to_another_answer() {
    let frames = replayed("last");
    let scenes = Vec::from_iter(scenes(&frames));
    let hits = scenes.array_windows().filter_map(|[before, now]| {
        let boss = before.boss()?;
        let is_hit = now.boss().is_none_or(|now| now.health < boss.health);
        is_hit.then_some((boss.kind, before.heroes[0].pose.body.is_grounded()))
    });
    let [swooping, stalking, stuck] =
        [Stance::Swooping, Stance::Stalking, Stance::Stuck].map(Kind::Rook);
    let (kinds, is_grounded): (Vec<Kind>, Vec<bool>) = hits.unzip();
    assert_eq!(kinds, [swooping, swooping, stalking, stalking, stuck, stuck]);
    assert_eq!(is_grounded[..4], [false, false, true, true]);
}

#[test]
fn an_answer_that_comes_before_the_attack_lands_and_costs_nothing() {
    for (name, stance) in [("early-jump", Stance::Poised), ("early-dash", Stance::Bristling)] {
        let frames = replayed(name);
        let bosses = Vec::from_iter(scenes(&frames).filter_map(Scene::boss));
        let last_hit = bosses.array_windows().rfind(|[before, now]| now.health < before.health);
        assert_eq!(last_hit.map(|[before, _]| before.kind), Some(Kind::Rook(stance)), "{name}");
        assert!(heroes(&frames).iter().all(|hero| hero.spilled == 0), "{name}");
    }
}

#[test]
fn no_attack_begins_with_burr_inside_the_rook() {
    let frames = replayed("under-the-rook");
    let last = scenes(&frames).last().unwrap();
    let hero = last.heroes[0];
    let boss = last.boss().unwrap();
    assert!(hero.pose.body.centre().distance(boss.at) < 30.0);
    assert_eq!(boss.kind, Kind::Rook(Stance::Bristling));
    assert!(hero.rings > 0);
}

#[test]
fn after_a_lost_life_the_rook_flies_in_and_lands_away_from_burr() {
    let frames = replayed("back-at-the-rook");
    let lives = heroes(&frames)[0].lives;
    let back = Vec::from_iter(scenes(&frames).filter(|scene| scene.heroes[0].lives < lives));
    let mut kinds = Vec::from_iter(back.iter().filter_map(|scene| Some(scene.boss()?.kind)));
    kinds.dedup();
    use Stance::{Bristling, Cawing, Flying, Stalking};
    assert!(
        kinds.ends_with(&[Flying, Cawing, Flying, Bristling, Stalking].map(Kind::Rook)),
        "{kinds:?}"
    );
    assert!(back[back.len() - 1].heroes[0].rings > 0);
}

#[test]
fn a_recording_finishes_the_campaign() {
    let last = replayed("finish").pop().unwrap();
    assert_eq!(last.view.screen, Screen::Ending);
    insta::assert_snapshot!(last.progress.to_string());
}

#[test]
fn a_recording_wins_all_seven_gems_and_turns_super() {
    let frames = replayed("super");
    assert_eq!([frames[0].progress.gems, frames[frames.len() - 1].progress.gems], [0, 7]);
    assert!(heroes(&frames).iter().any(|hero| hero.is_super));

    let mut trials = Vec::from_iter(frames.iter().filter_map(|frame| match &frame.view.screen {
        Screen::Special(arena) if arena.countdown > 0 => Some(arena.trial),
        _ => None,
    }));
    trials.dedup();
    assert_eq!(trials[..4], [Trial::Gather, Trial::Chase, Trial::Gale, Trial::Mill]);
}

#[test]
fn random_input_never_panics_or_traps_the_player_in_a_wall() {
    let levels = built_in(Campaign::Second);
    let before_the_lair = lair(&levels).floor - dvec2(400.0, 0.0);
    let starts = [0, 1, 2].map(Start::Level).into_iter().chain([Start::Within(2, before_the_lair)]);
    for (seed, start) in (0..).zip(starts) {
        let mut pads = common::random_pads(seed);
        for (_, frame) in played(&levels, setup(start), |_| pads.next().unwrap()).take(20_000) {
            let Some(scene) = frame.view.scene else { continue };
            let body = scene.heroes[0].pose.body;
            let is_in_wall = levels[scene.level].terrain.blocks(body.centre(), body.layer());
            assert!(body.centre().is_finite() && !is_in_wall, "{start:?}: {body:?}");
        }
    }
}
