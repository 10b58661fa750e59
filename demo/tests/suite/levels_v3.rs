//! What version 3 of levels adds, each in a small level.

use std::path::Path;

use animas_platformer::dvec2;
use burr::disk::read_level;
use burr_data::frame::{Frame, Scene, Sprite};
use burr_data::level::{Kind, Levels, Stance};
use burr_data::recording::Recording;
use burr_data::setup::Start;
use burr_levels::parse_level;

use crate::common::*;
use crate::person::{Habits, Person, played, setup, until_over};

const POINT: &str = "";
const LAIR: &str = r#"width="464" height="240""#;

/// An object whose `properties` are `name=value`, with spaces between.
fn object(kind: &str, (x, y): (u32, u32), size: &str, properties: &str) -> String {
    let pairs = properties.split_whitespace().filter_map(|pair| pair.split_once('='));
    let listed = pairs.map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
    let listed = String::from_iter(listed);
    format!(
        r#"<object type="{kind}" x="{x}" y="{y}" {size}><properties>{listed}</properties></object>"#
    )
}

fn room_of(version: &str, objects: &str) -> String {
    room_between(&property("burr-level", version), objects, "")
}

fn scenes_in(map: &str, recording: &str) -> Vec<Scene> {
    let levels = Levels::only(parse_level(map).unwrap());
    let frames = frames(&levels, &Recording::parse(recording).unwrap());
    frames.into_iter().filter_map(|frame| frame.view.scene).collect()
}

fn scenes(objects: &str, recording: &str) -> Vec<Scene> {
    scenes_in(&room_of("3", objects), recording)
}

fn all(scene: &Scene, kind: Kind) -> Vec<Sprite> {
    scene.sprites.iter().filter(|sprite| sprite.kind == kind).copied().collect()
}

fn dies(scenes: &[Scene]) -> bool {
    scenes.iter().any(|scene| scene.heroes[0].is_dying())
}

#[test]
fn the_frozen_level_opens_whole() {
    let level = read_level(Path::new("tests/data/everything-v3.tmx")).unwrap();
    assert_eq!(level.warnings, [""; 0]);
    assert!(level.scenery.layers.last().is_some_and(|layer| layer.is_secret && !layer.is_solid));
    let things =
        level.things.iter().map(|it| format!("{:?} at {}, {:?}\n", it.kind, it.at, it.motion));
    let props = level.scenery.props.iter().map(|it| format!("{:?} at {}\n", it.look, it.foot));
    let listed = String::from_iter(things.chain(props));
    let temper = level.lair.unwrap().temper;
    insta::assert_snapshot!(format!(
        "{listed}{temper:?}\nhash {:016x}",
        Levels::only(level).hash()
    ));
}

#[test]
fn an_older_map_plays_as_it_did_whatever_newer_words_it_has() {
    let map = |version, rope, temper| {
        let lift = object("platform", (300, 300), r#"width="80" height="12""#, rope);
        room_of(version, &(lift + &object("rook", (1000, 160), LAIR, temper)))
    };
    let hash = |map: String| parse_level(&map).unwrap().hash;
    for (rope, temper) in [("rope=90", ""), ("", "pace=2"), ("", "heals=true")] {
        assert_eq!(hash(map("2", rope, temper)), hash(map("2", "", "")));
        assert_ne!(hash(map("3", rope, temper)), hash(map("3", "", "")));
    }
    let level = parse_level(&room_of("2", &object("crab", (300, 400), POINT, ""))).unwrap();
    assert!(level.things.is_empty() && level.warnings[0].ends_with("`burr-level` to 3"));
}

#[test]
fn mistakes_are_refused_or_pointed_out_with_their_line() {
    let mistakes = [
        ("conker", POINT, "rope=500"),
        ("conker", POINT, "rope=90 dx=40"),
        ("conker", POINT, "rope=90 swing=270"),
        ("conker", POINT, "rope=90 phase=nan"),
        ("conker", POINT, "rope=90 swnig=20"),
        ("booster", POINT, "aim=up"),
        ("booster", POINT, "speed=0"),
        ("rook", LAIR, "hits=0"),
        ("rook", LAIR, "hits=2.5"),
        ("rook", LAIR, "pace=1,5"),
    ];
    let said = mistakes.map(|(kind, size, properties)| {
        match parse_level(&room_of("3", &object(kind, (1000, 160), size, properties))) {
            Ok(level) => format!("warning: {}", level.warnings.join("; ")),
            Err(error) => format!("error: {error:#}"),
        }
    });
    insta::assert_snapshot!(said.join("\n"));
}

#[test]
fn a_conker_swings_or_wheels_under_its_pivot_and_no_spin_beats_it() {
    let quarters = |properties: &str| {
        let scenes = scenes(&object("conker", (300, 300), POINT, properties), "61 end");
        [0, 15, 30, 45].map(|frame| all(&scenes[frame], Kind::Conker)[0].at.round().to_array())
    };
    let [low, right, top, left] = [[300.0, 300.0], [400.0, 200.0], [300.0, 100.0], [200.0, 200.0]];
    assert_eq!(quarters("rope=100 period=1 swing=90"), [low, right, low, left]);
    assert_eq!(quarters("rope=100 period=1 swing=360"), [low, right, top, left]);
    assert_eq!(quarters("rope=100 period=1 swing=-360 phase=0.25"), [left, top, right, low]);
    assert!(dies(&scenes(&object("conker", (500, 388), POINT, ""), "0 right\n100 down\n200 end")));
}

#[test]
fn a_swing_carries_burr() {
    let swing = object("platform", (60, 300), r#"width="80" height="12""#, "rope=100 swing=30");
    let scenes = scenes(&swing, "begin level 1 at 100 299\n0\n240 end");
    let [out, back] = [60, 180].map(|frame| scenes[frame].heroes[0].feet);
    assert!(
        out.distance(dvec2(150.0, 286.6)) < 6.0 && back.distance(dvec2(50.0, 286.6)) < 6.0,
        "{out} {back}"
    );
}

#[test]
fn a_booster_sends_a_runner_its_way_and_leaves_a_jumper_alone() {
    let speeds = |properties, moves| {
        let scenes = scenes(&object("booster", (300, 400), POINT, properties), moves);
        Vec::from_iter(scenes.iter().map(|scene| scene.heroes[0].velocity.x.round()))
    };
    assert!(speeds("speed=700", "0 right\n120 end").contains(&700.0));
    assert!(speeds("aim=left", "0 right\n120 end").contains(&-600.0));
    assert!(speeds("", "0 right\n70 right jump\n150 end").iter().all(|speed| *speed <= 360.0));
}

#[test]
fn a_crab_strolls_until_burr_is_near_and_then_lunges() {
    let fastest = |x: u32| {
        let scenes = scenes(&object("crab", (x, 400), POINT, ""), "100 end");
        let places = Vec::from_iter(scenes.iter().map(|scene| all(scene, Kind::Crab)[0].at.x));
        places
            .array_windows()
            .map(|[before, now]| (before - now) * 60.0)
            .fold(0.0, f64::max)
            .round()
    };
    assert_eq!([fastest(400), fastest(240)], [30.0, 130.0]);
}

#[test]
fn a_crab_cuts_its_lunge_short_to_guard_against_a_jump_and_falls_to_a_roll() {
    let crab = object("crab", (240, 400), POINT, "");
    let watched = scenes(&crab, "0\n35 jump\n60 end");
    let [lunging, guarding] = [40, 50].map(|frame| all(&watched[frame], Kind::Crab)[0]);
    assert!(guarding.active && guarding.at == all(&watched[59], Kind::Crab)[0].at);
    assert!(!all(&watched[34], Kind::Crab)[0].active && lunging.at.x < 250.0);

    let is_beaten =
        |scenes: &[Scene]| !dies(scenes) && all(&scenes[scenes.len() - 1], Kind::Crab).is_empty();
    let jumps = (0..60)
        .step_by(4)
        .map(|at| scenes(&crab, &format!("0 right\n{} right jump\n130 end", at + 1)));
    let jumps = Vec::from_iter(jumps);
    assert!(jumps.iter().any(|jump| dies(jump)) && !jumps[..8].iter().any(|jump| is_beaten(jump)));
    assert!(is_beaten(&scenes(&crab, "0 down\n5 down jump\n10\n50 end")));
}

#[test]
fn jays_take_turns() {
    // High enough that a swoop falls short of Burr.
    let jays = object("jay", (40, 230), POINT, "") + &object("jay", (160, 230), POINT, "");
    let swoopers =
        |scene: &Scene| Vec::from_iter(all(scene, Kind::Jay).iter().map(|jay| jay.active));
    let mut turns = Vec::from_iter(scenes(&jays, "400 end").iter().map(swoopers));
    turns.retain(|turn| turn.contains(&true));
    turns.dedup();
    assert_eq!(turns, [[true, false], [false, true], [true, false], [false, true]]);
}

#[test]
fn a_jay_that_is_beaten_in_its_turn_holds_up_no_other() {
    let jays = object("jay", (100, 290), POINT, "") + &object("jay", (300, 230), POINT, "");
    let scenes = scenes(&jays, "0\n2 jump\n70 end");
    assert!(all(&scenes[10], Kind::Jay)[0].active);
    let [other] = all(&scenes[69], Kind::Jay)[..] else { panic!("one should be beaten") };
    assert!(other.active);
}

#[test]
fn the_map_sets_the_rooks_pace_and_health() {
    let first_swoop = |temper| {
        let scenes = scenes(&object("rook", (40, 160), LAIR, temper), "400 end");
        let is_swooping = |scene: &Scene| !all(scene, Kind::Rook(Stance::Swooping)).is_empty();
        let frame = scenes.iter().position(is_swooping).unwrap();
        (frame as f64 / 60.0, scenes[frame].boss().unwrap().health)
    };
    let [(usual, six), (quick, twelve)] = ["", "pace=2 hits=4"].map(first_swoop);
    assert!((usual - 2.0 * quick).abs() < 0.1, "{usual} and {quick}");
    assert_eq!([six, twelve], [6, 12]);
}

#[test]
fn a_rook_who_heals_comes_back_whole() {
    let healths = |temper| {
        let levels = Levels::only(
            parse_level(&room_of("3", &object("rook", (300, 160), LAIR, temper))).unwrap(),
        );
        let mut person =
            Person::new(&levels, Habits { takes_high_road: false, wants_gems: false }, 0);
        // In its first life, it stands still once it has landed a hit.
        let player = |frame: &Frame| {
            let scene = frame.view.scene.as_ref().unwrap();
            let rests =
                scene.heroes[0].lives == 3 && scene.boss().is_some_and(|boss| boss.health < 6);
            Some(person.respond(frame)).filter(|_| !rests).unwrap_or_default()
        };
        let frames = until_over(played(&levels, setup(Start::Level(0)), player), 3000);
        let scenes = frames.iter().flat_map(|frame| &frame.view.scene);
        let mut seen = Vec::from_iter(
            scenes.filter_map(|scene| Some((scene.heroes[0].lives, scene.boss()?.health))),
        );
        seen.dedup();
        seen[..3].to_vec()
    };
    assert_eq!(healths("rings=0"), [(3, 6), (3, 5), (2, 5)]);
    assert_eq!(healths("rings=0 heals=true"), [(3, 6), (3, 5), (2, 6)]);
}

/// Burr picks up rings, runs to the far gate, and is hit there.
fn hit_at_the_gate(version: &str) -> Vec<Scene> {
    let rings = object("ring", (200, 386), POINT, "").repeat(12);
    scenes_in(
        &room_of(version, &(rings + &object("rook", (300, 160), LAIR, ""))),
        "0 right\n760 end",
    )
}

fn first_hit(scenes: &[Scene]) -> usize {
    scenes.iter().position(|scene| scene.heroes[0].spilled > 0).unwrap()
}

#[test]
fn spilled_rings_bounce_off_the_gates_from_version_3_on() {
    let beyond_the_gate = |version| {
        let scenes = hit_at_the_gate(version);
        let rings = all(&scenes[first_hit(&scenes) + 40], Kind::Ring);
        (rings.iter().filter(|ring| ring.at.x > 764.0).count(), rings.len())
    };
    assert_eq!(beyond_the_gate("3"), (0, 12));
    assert!(beyond_the_gate("2").0 >= 4);
}

#[test]
fn the_rooks_hint_shows_only_once_he_has_hurt_burr() {
    let scenes = hit_at_the_gate("3");
    let hit = first_hit(&scenes);
    assert!(scenes[hit - 60].boss().is_some());
    assert_eq!(scenes.iter().position(|scene| scene.shows_hint), Some(hit));
    assert!(scenes[hit + 60].shows_hint);
}
