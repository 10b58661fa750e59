//! The third campaign is worth playing. The second, which is fair but nearly empty, fails these checks.

use animas_platformer::{DVec2, dvec2};
use burr::disk::read_recording;
use burr_data::campaign::Campaign;
use burr_data::frame::{Frame, Hero, Scene, Screen};
use burr_data::level::{Kind, Level, Levels, Shape, Thing};
use burr_data::pad::Button::{Down, Jump, Right};
use burr_data::pad::Pad;
use burr_data::setup::Start;
use burr_levels::built_in;

use crate::common::{self, heroes};
use crate::person::lulls::lulls;
use crate::person::sight::Sight;
use crate::person::{
    Habits, Person, finishing_time, luck_beats_boss, played, setup, try_level, until_over,
};

const SEEDS: u64 = 10;

fn runs(levels: &Levels, level: usize) -> Vec<Vec<Frame>> {
    (0..SEEDS).map(|seed| try_level(levels, level, seed, false)).collect()
}

/// Up to so many `frames` of the `buttons` for each frame's number.
fn pressing(
    levels: &Levels,
    start: Start,
    frames: usize,
    buttons: impl Fn(usize) -> Pad,
) -> Vec<Frame> {
    let mut numbers = 0..;
    until_over(played(levels, setup(start), |_| buttons(numbers.next().unwrap())), frames)
}

fn scenes(frames: &[Frame]) -> impl Iterator<Item = &Scene> {
    frames.iter().flat_map(|frame| &frame.view.scene)
}

fn is_hurt(hero: &Hero) -> bool {
    hero.spilled > 0 || hero.is_dying()
}

fn count(level: &Level, is_counted: fn(Kind) -> bool) -> usize {
    level.things.iter().filter(|thing| is_counted(thing.kind)).count()
}

#[test]
fn each_level_is_short_and_full() {
    for level in built_in(Campaign::Third).iter() {
        let name = &level.name;
        assert_eq!(level.warnings, [""; 0]);
        assert!((8_000.0..=12_000.0).contains(&level.bounds.1.x), "{name}");
        assert!(count(level, |kind| kind.is_enemy() || kind == Kind::Conker) >= 20, "{name}");
        assert!(count(level, |kind| matches!(kind, Kind::Spring(_))) >= 3, "{name}");
        assert!(count(level, |kind| matches!(kind, Kind::Lift(..))) >= 1, "{name}");
        assert!(level.shapes.iter().any(|shape| matches!(shape, Shape::Loop(..))), "{name}");
        assert!(level.scenery.signs.len() <= 1, "{name}");
    }
}

#[test]
fn an_enemy_is_in_view_within_five_seconds() {
    let shows_enemy = |levels: &Levels, level: usize| {
        let frames = pressing(levels, Start::Level(level), 300, |_| Pad::from_iter([Right]));
        let mut sprites =
            scenes(&frames).flat_map(|scene| Sight::of(&levels[level], scene).sprites);
        sprites.any(|sprite| sprite.kind.is_enemy())
    };
    let levels = built_in(Campaign::Third);
    assert_eq!([0, 1, 2].map(|level| shows_enemy(&levels, level)), [true; 3]);
    assert!(!shows_enemy(&built_in(Campaign::Second), 0));
}

#[test]
fn the_model_is_never_idle_and_mostly_finishes_but_hurt() {
    let levels = built_in(Campaign::Third);
    for (number, level) in levels.iter().enumerate() {
        let runs = runs(&levels, number);
        let lulls = Vec::from_iter(runs.iter().flat_map(|run| lulls(level, run)));
        assert_eq!(lulls, [0.0; 0], "{}", level.name);
        let finished = runs.iter().filter_map(|run| finishing_time(run)).count();
        let hurt = runs.iter().filter(|run| heroes(run).iter().any(is_hurt)).count();
        assert!(finished >= 8 && hurt > 5, "{}: {finished} and {hurt}", level.name);
    }
    let empty = built_in(Campaign::Second);
    assert!(lulls(&empty[0], &try_level(&empty, 0, 0, false)).len() > 3);
}

#[test]
fn holding_right_wins_no_level_with_or_without_rolling() {
    let levels = built_in(Campaign::Third);
    for level in 0..3 {
        for rolls_for in [0, 30, 120] {
            let buttons =
                |frame| Pad::from_iter([Right, if frame % 120 < rolls_for { Down } else { Right }]);
            let frames = pressing(&levels, Start::Level(level), 3600, buttons);
            assert!(heroes(&frames).iter().all(|hero| hero.feet.x < 2000.0), "level {level}");
        }
    }
}

#[test]
fn no_level_is_finished_with_short_hops_alone() {
    let levels = built_in(Campaign::Third);
    for level in 0..3 {
        let mut person =
            Person::new(&levels, Habits { takes_high_road: true, wants_gems: false }, 1);
        let mut held = 0;
        let tapper = |frame: &Frame| {
            let pad = person.respond(frame);
            held = if pad.holds(Jump) { held + 1 } else { 0 };
            if held > 5 { Pad::from_iter([Right]) } else { pad }
        };
        let frames = until_over(played(&levels, setup(Start::Level(level)), tapper), 3600);
        assert!(heroes(&frames).iter().all(|hero| hero.feet.x < 2000.0), "level {level}");
    }
}

/// The floor just short of the middle of each row of hanging spikes.
fn low_roofs(level: &Level) -> Vec<DVec2> {
    let hanging = level.things.iter().filter(|thing| thing.kind == Kind::Spikes(DVec2::Y));
    let hanging = Vec::from_iter(hanging.map(|thing| thing.at));
    let rows = hanging.chunk_by(|a, b| a.distance(*b) < 20.0);
    let middles = rows.map(|row| row[row.len() / 2] - dvec2(24.0, 0.0));
    middles.map(|at| at.with_y(level.terrain.floor_below(at, 200.0).unwrap())).collect()
}

#[test]
fn every_road_has_two_places_that_only_a_short_hop_gets_past_unhurt() {
    let levels = built_in(Campaign::Third);
    for (number, level) in levels.iter().enumerate() {
        let roofs = low_roofs(level);
        for floor in &roofs {
            let gets_past = |held: usize| {
                (20..100).step_by(4).any(|from| {
                    let jumps = |frame| (from..from + held).contains(&frame);
                    let buttons =
                        |frame| Pad::from_iter([Right, if jumps(frame) { Jump } else { Right }]);
                    let start = Start::Within(number, floor - dvec2(130.0, 0.0));
                    let heroes = heroes(&pressing(&levels, start, 200, buttons));
                    heroes
                        .iter()
                        .take_while(|hero| !is_hurt(hero))
                        .any(|hero| hero.feet.x > floor.x + 150.0)
                })
            };
            assert_eq!([0, 6, 24].map(gets_past), [false, true, false], "{floor}");
        }
        for run in runs(&levels, number) {
            let heroes = heroes(&run);
            let is_met =
                |floor: &&DVec2| heroes.iter().any(|hero| hero.feet.distance(**floor) < 110.0);
            assert!(roofs.iter().filter(is_met).count() >= 2, "{}", level.name);
        }
    }
}

#[test]
fn random_buttons_seldom_beat_the_boss() {
    let wins = |campaign| {
        let levels = built_in(campaign);
        (0..30).filter(|seed| luck_beats_boss(&levels, 2, *seed)).count()
    };
    let [easy, hard] = [Campaign::Second, Campaign::Third].map(wins);
    assert!(easy >= 9 && hard < 3, "{easy} and {hard}");
}

/// Whether it is on the screen, and under no secret layer.
fn is_in_plain_view(level: &Level, scene: &Scene, thing: &Thing) -> bool {
    let secrets = level.scenery.layers.iter().filter(|layer| layer.is_secret);
    let mut covers = secrets.flat_map(|layer| &layer.ground).map(Shape::bounds);
    Sight::of(level, scene).shows(thing.at)
        && !covers.any(|(low, high)| thing.at.clamp(low, high) == thing.at)
}

fn gateways(level: &Level) -> impl Iterator<Item = &Thing> {
    level.things.iter().filter(|thing| thing.kind == Kind::Gateway)
}

#[test]
fn each_gem_has_a_gateway_that_is_out_of_sight_but_can_be_reached_from_the_road() {
    let levels = built_in(Campaign::Third);
    let mut numbers = 1..;
    for (number, level) in levels.iter().enumerate() {
        let runs = runs(&levels, number).concat();
        for gateway in gateways(level) {
            assert!(
                !scenes(&runs).any(|scene| is_in_plain_view(level, scene, gateway)),
                "{}",
                gateway.at
            );
            let path = format!("tests/play/third-gateway-{}.txt", numbers.next().unwrap());
            let detour = common::frames(&levels, &read_recording(path.as_ref()).unwrap());
            let way = heroes(&detour);
            assert!(
                heroes(&runs).iter().any(|hero| hero.feet.distance(way[0].feet) < 60.0),
                "{path}"
            );
            assert!(detour[detour.len() - 1].view.screen.is_special(), "{path}");
            assert!(way[way.len() - 1].feet.distance(gateway.at) < 60.0, "{path}");
        }
    }
    assert_eq!(numbers.next(), Some(8));

    let plain = built_in(Campaign::Second);
    let run = try_level(&plain, 0, 0, false);
    assert!(
        gateways(&plain[0])
            .any(|it| scenes(&run).any(|scene| is_in_plain_view(&plain[0], scene, it)))
    );
}

#[test]
fn a_recording_finishes_the_campaign() {
    let recording = read_recording("tests/play/third-finish.txt".as_ref()).unwrap();
    let last = common::frames(&built_in(Campaign::Third), &recording).pop().unwrap();
    assert_eq!(last.view.screen, Screen::Ending);
    insta::assert_snapshot!(last.progress.to_string());
}
