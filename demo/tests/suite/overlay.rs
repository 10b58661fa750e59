//! The scripts that the overlay shows.

use std::collections::BTreeSet;

use burr::disk::read_recording;
use burr_data::campaign::Campaign;
use burr_data::level::Kind;
use burr_data::overlay::{Subject, place_of};
use burr_data::pad::{Button, Pad};
use burr_data::settings::Control::Key;
use burr_levels::built_in;
use burr_shell::Session;
use burr_show::draw::{HEIGHT, Painter, Shot, WIDTH};

use crate::player::Player;

/// Replays a recording, and hands over the session after each frame.
fn replay(name: &str, mut look: impl FnMut(&Session)) {
    let recording = read_recording(format!("tests/play/{name}.txt").as_ref()).unwrap();
    let levels = built_in(recording.setup.campaign);
    let mut session = Session::for_replay(&levels, &recording, 0).unwrap();
    for pad in recording.pads {
        session.step(pad);
        look(&session);
    }
}

#[test]
fn each_subject_has_its_own_script_whose_lit_line_is_an_await() {
    let mut seen = BTreeSet::new();
    for name in ["gem", "night", "second-last"] {
        replay(name, |session| {
            for listing in Subject::ALL.iter().filter_map(|subject| session.now().listing(*subject))
            {
                let script = listing.script;
                let (body, first) = script.source().unwrap();
                let lit = body.lines().nth((script.line - first) as usize).unwrap();
                assert!(lit.contains(".await"), "{script:?}");
                assert_eq!(listing.callers.len(), script.depth);
                if let Some(sprite) = listing.sprite.filter(|sprite| sprite.kind == Kind::Wasp) {
                    assert_eq!(script.script, "wasp", "{sprite:?}");
                }
                let names = listing.callers.iter().chain([&script]).map(|active| active.script);
                seen.insert(format!("{:?}: {}", listing.subject, Vec::from_iter(names).join(" ")));
            }
        });
    }
    for expected in [
        "Hero: story adventure hero player",
        "Enemy: story adventure actor wasp",
        "Boss: story adventure actor boss",
        "Boss: story adventure actor rook",
        "Special: story adventure gem_hunt",
        "Story: story adventure results",
    ] {
        assert!(seen.contains(expected), "{expected} is not among {seen:#?}");
    }
}

#[test]
fn under_the_rook_is_the_attack_that_he_awaits_and_not_what_runs_beside_it() {
    let mut callees = BTreeSet::new();
    replay("second-last", |session| {
        let listing = session.now().listing(Subject::Boss);
        callees.extend(listing.and_then(|listing| listing.callee).map(|callee| callee.script));
    });
    assert!(callees.is_superset(&["swoop", "stalk", "dive"].into()), "{callees:?}");
    assert!(!callees.contains("acorns"));
}

#[test]
fn a_pause_keeps_the_script_that_it_sets_aside_on_show() {
    let mut session = Session::new(&built_in(Campaign::First), Default::default(), 0);
    session.step(Pad::default());
    let playing = session.now().listing(Subject::Hero).unwrap();
    for _ in 0..3 {
        session.step(Pad::from_iter([Button::Pause]));
    }
    assert_eq!(session.now().listing(Subject::Hero), Some(playing));
    assert_eq!(session.now().listing(Subject::Story).unwrap().script.script, "pause_menu");
}

#[test]
fn an_overlay_that_has_been_on_looks_like_one_just_opened() {
    let levels = built_in(Campaign::First);
    let mut kept = Painter::new(&levels);
    replay("night", |session| {
        let frames = session.recording().pads.len();
        let subject = Subject::ALL[frames / 300 % 3];
        if frames % 10 == 0 {
            kept.draw_overlay(session.inspect(subject));
        }
        if frames % 70 == 0 {
            let mut fresh = Painter::new(&levels);
            fresh.draw_overlay(session.inspect(subject));
            assert!(kept.picture() == fresh.picture(), "frame {frames}");
        }
    });
}

#[test]
fn the_overlay_covers_none_of_the_game() {
    let mut painter = Painter::new(&built_in(Campaign::First));
    let mut panels = BTreeSet::new();
    replay("gem", |session| {
        if session.recording().pads.len() % 100 != 0 {
            return;
        }
        painter.draw(Shot::of(&session.now().frame));
        let game = painter.picture().clone();
        painter.draw_overlay(session.inspect(Subject::Hero));
        let rows = || painter.picture().data().chunks(8 * WIDTH).take(HEIGHT);
        assert!(rows().map(|row| &row[..4 * WIDTH]).eq(game.data().chunks(4 * WIDTH)));
        panels.insert(Vec::from_iter(rows().flat_map(|row| &row[4 * WIDTH..]).copied()));
    });
    assert!(panels.len() >= 3, "the lit line moves, and the special stage has its own script");
}

#[test]
fn the_levels_hero_is_not_plotted_during_a_special_stage() {
    let mut stretches = Vec::new();
    replay("gem", |session| {
        let inspection = session.inspect(Subject::Special);
        stretches.push((inspection.view.screen.is_special(), !inspection.samples.is_empty()));
    });
    stretches.dedup();
    assert_eq!(stretches, [(false, true), (true, false), (false, true)]);
}

#[test]
fn a_scripts_place_leads_from_the_checkouts_root_to_an_await() {
    let mut places = BTreeSet::new();
    replay("second-early-jump", |session| {
        let listings = Subject::ALL.iter().filter_map(|subject| session.now().listing(*subject));
        places.extend(listings.map(|listing| place_of(&listing.script)));
    });
    assert!(places.iter().any(|place| place.starts_with("demo/scripts/src/rook.rs:")));
    for place in places {
        let (path, line) = place.split_once(':').unwrap();
        let source = std::fs::read_to_string(format!("../{path}")).unwrap();
        let line = source.lines().nth(line.parse::<usize>().unwrap() - 1).unwrap();
        assert!(line.contains(".await"), "{place}");
    }
}

#[test]
fn on_the_title_the_overlay_opens_on_a_burr_who_hops_and_then_shows_the_story() {
    let mut player = Player::at_title(&built_in(Campaign::Second));
    let panels = |player: &mut Player| {
        let panels = (0..12).map(|_| {
            player.wait(20);
            let rows = player.shell.draw().data().chunks(8 * WIDTH);
            Vec::from_iter(rows.flat_map(|row| &row[4 * WIDTH..]).copied())
        });
        BTreeSet::from_iter(panels).len()
    };
    player.tap(&[Key("Tab")]);
    assert_eq!((player.shell.overlay, panels(&mut player)), (Some(Subject::Hero), 2));
    player.tap(&[Key("Tab")]);
    assert_eq!((player.shell.overlay, panels(&mut player)), (Some(Subject::Story), 1));
    player.tap(&[Key("Tab")]);
    assert_eq!(player.shell.overlay, None);
}
