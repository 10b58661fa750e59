//! What version 2 of levels adds, each in a small level.

use std::path::Path;

use burr::disk::read_level;
use burr_data::frame::{Frame, Screen, Sound};
use burr_data::level::{Camera, Levels};
use burr_data::recording::Recording;
use burr_levels::parse_level;

use crate::common::*;

/// The [`room`], as a map of version 2.
fn newer_room(objects: &str) -> String {
    room_between(&property("burr-level", "2"), objects, "")
}

fn rectangle(kind: &str, [x, y, width, height]: [u32; 4]) -> String {
    format!(r#"<object type="{kind}" x="{x}" y="{y}" width="{width}" height="{height}"/>"#)
}

fn with_property(kind: &str, name: &str, value: &str) -> String {
    format!(r#"<object type="{kind}" x="200" y="400">{}<point/></object>"#, property(name, value))
}

#[test]
fn the_frozen_level_opens_whole() {
    let level = read_level(Path::new("tests/data/everything-v2.tmx")).unwrap();
    assert_eq!((level.warnings.len(), level.camera), (0, Camera::Wide));
    let things = level.things.iter().map(|it| format!("{:?} at {}, {}\n", it.kind, it.at, it.half));
    let props = level.scenery.props.iter().map(|it| format!("{:?} at {}\n", it.look, it.foot));
    let signs = level.scenery.signs.iter().map(|it| format!("{:?} at {}\n", it.lines, it.foot));
    let listed = String::from_iter(things.chain(props).chain(signs));
    insta::assert_snapshot!(format!("{listed}hash {:016x}", Levels::only(level).hash()));
}

#[test]
fn a_map_of_version_1_leaves_the_newer_types_out_and_says_how_to_have_them() {
    let bramble = rectangle("bramble", [300, 280, 32, 120]);
    let level = parse_level(&room_between(&property("camera", "wide"), &bramble, "")).unwrap();
    assert_eq!((level.things.len(), level.camera), (0, Camera::Close));
    assert!(level.warnings[0].ends_with("set the map's property `burr-level` to 2"));
}

#[test]
fn mistakes_are_refused_or_pointed_out_with_their_line() {
    let rook = rectangle("rook", [1000, 160, 464, 240]);
    let mistakes = [
        with_property("sign", "txet", "Hello"),
        with_property("sign", "text", &"long ".repeat(9)),
        with_property("sign", "text", "Café"),
        with_property("prop", "look", "castle"),
        with_property("bramble", "picture", "false"),
        rectangle("rook", [1000, 160, 100, 240]),
        rectangle("rook", [1000, 160, 464, 200]),
        rook.repeat(2),
        rectangle("gateway", [3500, 100, 8, 8]),
        rectangle("updarft", [500, 100, 8, 8]),
    ];
    let said = mistakes.map(|objects| match parse_level(&newer_room(&objects)) {
        Ok(level) => format!("warning: {}", level.warnings.join("; ")),
        Err(error) => format!("error: {error:#}"),
    });
    insta::assert_snapshot!(said.join("\n"));
}

#[test]
fn only_a_roll_gets_through_a_bramble() {
    let map = newer_room(&rectangle("bramble", [600, 260, 36, 140]));
    let gets_through = |moves: &str| play(&map, moves).iter().any(|hero| hero.feet.x > 640.0);
    assert!(gets_through("0 right\n120 down\n300 end"));
    assert!(!gets_through("0 right\n300 end"));
    assert!(!gets_through("0 right\n125 right jump\n300 end"));
}

#[test]
fn with_easy_roll_down_gets_through_a_bramble_whenever_it_is_added_to_a_run() {
    let bramble = rectangle("bramble", [400, 260, 36, 140]);
    let map = |easy| {
        room_between(&(property("burr-level", "2") + &property("easy-roll", easy)), &bramble, "")
    };
    let gets_through = |easy, frame: u32| {
        let heroes = play(&map(easy), &format!("0 right\n{frame} right down\n600 end"));
        heroes.iter().any(|hero| hero.feet.x > 440.0)
    };
    for frame in (10..300).step_by(7) {
        assert!(gets_through("true", frame), "from frame {frame}");
    }
    assert!(!gets_through("false", 80));
    let hashes =
        ["true", "false"].map(|easy| Levels::only(parse_level(&map(easy)).unwrap()).hash());
    assert_ne!(hashes[0], hashes[1]);
}

#[test]
fn an_updraft_carries_burr_to_its_top_and_lets_him_steer() {
    let heroes =
        play(&newer_room(&rectangle("updraft", [60, 200, 80, 200])), "0\n200 right\n400 end");
    assert!(heroes[60..200].iter().all(|hero| (100.0..260.0).contains(&hero.feet.y)));
    assert!(heroes[399].feet.x > 300.0 && heroes[399].pose.body.is_grounded());
}

#[test]
fn a_plank_bears_a_runner_falls_under_one_who_stays_and_grows_back() {
    let planks =
        String::from_iter((0..6).map(|n| rectangle("crumble", [3000 + 48 * n, 400, 48, 10])));
    let map = newer_room(&(planks + &rectangle("ground", [3288, 400, 700, 40])));
    let runner = play(&map, "begin level 1 at 2800 400\n0 right\n200 end");
    assert!(runner.iter().all(|hero| hero.pose.body.is_grounded()) && runner[199].feet.x > 3300.0);

    let stayer = play(&map, "begin level 1 at 3024 380\n0\n240 end");
    let standing = |frames: std::ops::Range<usize>| {
        stayer[frames].iter().all(|hero| hero.feet.y.round() == 400.0)
    };
    assert!(standing(16..54) && stayer[120].is_dying() && standing(232..240));
}

#[test]
fn a_gateway_counts_down_and_sets_burr_at_rest_below_it() {
    let levels =
        Levels::only(parse_level(&newer_room(&rectangle("gateway", [600, 300, 2, 2]))).unwrap());
    let played = |moves: &str| frames(&levels, &Recording::parse(moves).unwrap());
    let counts = |frames: &[Frame]| {
        let counts = frames.iter().filter(
            |frame| matches!(&frame.view.screen, Screen::Special(arena) if arena.countdown > 0),
        );
        counts.count()
    };
    let waited = played("0 right\n125 right jump\n160\n2200 end");
    assert_eq!(counts(&waited), 180);
    let last = heroes(&waited).pop().unwrap();
    assert!((last.feet.x - 600.0).abs() < 26.0 && last.pose.body.is_grounded(), "{:?}", last.feet);

    let skipped = played("0 right\n125 right jump\n160\n170 jump\n180\n260 jump\n400 end");
    assert!((90..130).contains(&counts(&skipped)), "only the second press is late enough");
    assert!(skipped.iter().any(|frame| frame.sounds.contains(&Sound::Warp)));
}
