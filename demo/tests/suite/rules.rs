//! The game's rules, each in a small level.

use burr_data::campaign::Campaign;
use burr_data::frame::{Frame, Hero, Look, Screen, Sound};
use burr_data::level::{Kind, Levels};
use burr_data::recording::Recording;
use burr_levels::{built_in, parse_level};

use crate::common::*;

fn point(kind: &str, x: u32, y: u32) -> String {
    format!("<object type=\"{kind}\" x=\"{x}\" y=\"{y}\"><point/></object>")
}

fn rings(count: usize) -> String {
    point("ring", 100, 386).repeat(count)
}

fn height(heroes: &[Hero]) -> f64 {
    heroes.iter().map(|hero| 400.0 - hero.feet.y).fold(0.0, f64::max)
}

#[test]
fn the_boots_make_jumps_exactly_48_px_higher() {
    for jump in ["5 jump\n100 end", "5 jump\n6\n100 end"] {
        let gained =
            height(&play(&room(&point("boots", 100, 400)), jump)) - height(&play(&room(""), jump));
        assert!((gained - 48.0).abs() < 0.03, "{gained}");
    }
}

#[test]
fn a_hit_scatters_the_rings_and_shields_for_a_while() {
    let level =
        Levels::only(parse_level(&room(&(rings(40) + &point("spikes", 160, 400)))).unwrap());
    let frames = frames(&level, &Recording::parse("0 right\n200 end").unwrap());
    let hit = frames.iter().position(|frame| frame.sounds.contains(&Sound::Hurt)).unwrap();
    let scene = frames[hit].view.scene.as_ref().unwrap();
    assert_eq!((scene.heroes[0].rings, scene.heroes[0].look), (0, Look::Hurt));
    assert_eq!(scene.sprites.iter().filter(|sprite| sprite.kind == Kind::Ring).count(), 32);
    assert!(heroes(&frames[hit..]).iter().all(|hero| hero.is_shielded && !hero.is_dying()));
}

#[test]
fn each_enemy_hurts_on_touch_and_is_destroyed_by_a_spin() {
    for enemy in ["beetle", "wasp", "toad"] {
        let level = Levels::only(
            parse_level(&room(&point(enemy, 145, if enemy == "wasp" { 390 } else { 400 })))
                .unwrap(),
        );
        let heard = |recording: &str| {
            Vec::from_iter(
                frames(&level, &Recording::parse(recording).unwrap())
                    .into_iter()
                    .flat_map(|frame| frame.sounds),
            )
        };
        let walking = heard("0 right\n100 end");
        let spinning = heard("0 down\n2 down jump\n4\n100 end");
        assert!(
            walking.contains(&Sound::Die)
                && spinning.contains(&Sound::Pop)
                && !spinning.contains(&Sound::Die),
            "{enemy}: {walking:?} {spinning:?}"
        );
    }
}

const TURN_SUPER: &str = "all-gems\n2 jump\n";

#[test]
fn super_is_faster_and_unhurt_until_the_rings_run_out() {
    let heroes = play(
        &room(&(rings(50) + &point("spikes", 300, 400))),
        &format!("{TURN_SUPER}140 right\n220\n3300 end"),
    );
    let first = heroes.iter().position(|hero| hero.is_super).unwrap();
    let last = heroes.iter().rposition(|hero| hero.is_super).unwrap();
    assert_eq!((last - first, heroes[last].rings), (36 + 50 * 61, 0));
    assert_eq!(heroes[219].velocity.x, 600.0);
    assert!(
        !play(&room(&rings(50)), "2 jump\n99 end")[98].is_super
            && !play(&room(&rings(49)), &format!("{TURN_SUPER}99 end"))[98].is_super
    );
}

#[test]
fn pits_and_crushers_kill_even_super() {
    let crusher = "<object type=\"crusher\" x=\"76\" y=\"170\" width=\"48\" height=\"40\"/>";
    for (hazard, moves) in [("", "140 right\n700 end"), (crusher, "400 end")] {
        let heroes = play(&room(&(rings(50) + hazard)), &format!("{TURN_SUPER}{moves}"));
        assert!(heroes.iter().find(|hero| hero.is_dying()).unwrap().is_super);
    }
}

#[test]
fn a_death_returns_to_the_checkpoint_and_the_third_ends_the_game() {
    let level = Levels::only(
        parse_level(&room(&(point("checkpoint", 200, 400) + &point("spikes", 300, 400)))).unwrap(),
    );
    let frames = frames(&level, &Recording::parse("0 right\n1200 end").unwrap());
    assert_eq!(heroes(&frames).iter().find(|hero| hero.lives == 2).unwrap().feet.x, 200.0);
    assert_eq!(screens(&frames), ["play", "game-over", "title"]);
}

fn screens(frames: &[Frame]) -> Vec<&'static str> {
    let mut names: Vec<_> = frames.iter().map(|frame| frame.view.screen.name()).collect();
    names.dedup();
    names
}

#[test]
fn left_alone_burr_taps_a_toe() {
    let heroes = play(&room(""), "0\n200 right\n350 left\n360 end");
    assert_eq!(
        [179, 180, 300, 355].map(|frame| heroes[frame].look),
        [Look::Stand, Look::Tap, Look::Run, Look::Skid]
    );
}

#[test]
fn every_menu_works_from_the_pad() {
    let played =
        |recording: &str| frames(&built_in(Campaign::First), &Recording::parse(recording).unwrap());
    let resumed = played("begin title\n2 jump\n4 right\n60 start\n62\n160 jump\n165\n170 end");
    assert_eq!(screens(&resumed), ["title", "play", "pause", "play"]);
    assert!(
        heroes(&resumed[60..166]).windows(2).all(|pair| pair[0].feet == pair[1].feet)
            && heroes(&resumed[166..]).iter().all(|hero| hero.look == Look::Run)
    );
    let restarted = played("0 right\n60 start\n62 down\n64 jump\n66\n70 end");
    assert_eq!(heroes(&restarted)[69].feet.x, built_in(Campaign::First)[0].start.x);
    let quit = played("0\n5 start\n7 up\n9 jump\n11\n13 down\n15 start\n20 end");
    assert_eq!(
        (screens(&quit), &quit[19].view.screen),
        (vec!["play", "pause", "title", "quit"], &Screen::Quit)
    );
    assert_eq!(
        played("begin title\nbest 1 999\n2 down\n4 jump\n9 end")[8]
            .view
            .scene
            .as_ref()
            .unwrap()
            .level,
        1
    );
}
