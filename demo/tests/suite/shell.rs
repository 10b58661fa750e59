//! What a player does around the game: pausing, rewinding, the options and the hints.

use std::time::Duration;

use burr_data::campaign::Campaign;
use burr_data::frame::Screen;
use burr_data::notices::Invitation::{Jump, Rewind, Scripts};
use burr_data::notices::REWIND_FRAMES;
use burr_data::overlay::Subject;
use burr_data::pad::{Button, Pad};
use burr_data::recording::Recording;
use burr_data::settings::Control::{self, Direction, Key, PadButton};
use burr_data::settings::{Action, Device, Row, Settings, window_sizes_within};
use burr_data::setup::Setup;
use burr_levels::built_in;
use burr_shell::{Session, Source};

use crate::common::*;
use crate::player::*;

#[test]
fn escape_pauses_and_goes_on_and_quitting_is_in_the_menu() {
    let mut player = Player::new("");
    player.tap(&[Control::ESCAPE]);
    assert_eq!(player.screen(), Screen::Pause(0, None));
    player.tap(&[Control::ESCAPE]);
    assert_eq!(player.screen(), Screen::Play);
    // Also while it waits for single steps.
    player.tap(&[Key("F3"), Control::ESCAPE, UP]);
    assert!(!player.shell.has_ended());
    player.tap(&[A]);
    assert!(player.shell.has_ended());
}

#[test]
fn every_option_can_be_set_from_the_pad_alone() {
    let mut player = Player::new("");
    player.tap(&[PadButton("Start"), DOWN, DOWN, A]);
    let frames = player.frames();
    let left = Direction(Button::Left);
    let right = Direction(Button::Right);
    player.tap(&[right, DOWN, left, left, DOWN, right]);
    player.tap(&[DOWN, DOWN, DOWN, DOWN, DOWN, A, PadButton("RS")]);
    // Nothing is pressed in time, so the pause button stays.
    player.tap(&[DOWN, PadButton("Start")]);
    player.wait(5 * 60);
    player.tap(&[DOWN; 6]);
    assert_eq!((player.shell.menu().unwrap().row, player.frames()), (Row::Done, frames));
    player.tap(&[PadButton("RS")]);
    let expected = "burr-options 1\nmusic 8\neffects 8\nwindow 1920x1080\npad jump RS";
    assert_eq!(player.shell.settings, sound_options(expected));
    // The press that closed the options has not opened them again.
    assert_eq!((player.shell.menu(), player.screen()), (None, Screen::Pause(2, None)));

    player.tap(&[UP, UP, PadButton("RS")]);
    let mut jumps_with = |control| {
        player.hold(control, 5);
        player.shell.session.now().frame.view.scene.as_ref().unwrap().heroes[0].velocity.y < 0.0
    };
    assert!(!jumps_with(A) && jumps_with(PadButton("RS")));
}

#[test]
fn slow_motion_and_single_steps_lead_to_each_other_and_back_to_full_speed() {
    let mut player = Player::new("");
    let mut frames_after = |key: &'static str| {
        let before = player.frames();
        player.hold(Key(key), 40);
        player.frames() - before
    };
    let keys = ["F2", "F2", "F3", "F3", "F2", "F2", "F3", "F2"];
    assert_eq!(keys.map(&mut frames_after), [10, 40, 1, 1, 40, 10, 1, 40]);
}

#[test]
fn a_note_shows_for_its_time_and_no_longer() {
    let [mut told, mut untold] = ["", ""].map(Player::new);
    told.shell.tell("news".into(), Duration::from_secs(1));
    let mut shows_after = |ticks: usize| {
        told.wait(ticks);
        untold.wait(ticks);
        told.shell.draw() != untold.shell.draw()
    };
    assert_eq!([0, 59, 2].map(&mut shows_after), [true, true, false]);
}

#[test]
fn the_options_count_down_while_they_listen_and_escape_cancels() {
    let mut player = Player::new("");
    player.tap(&[PadButton("Start"), DOWN, DOWN, A, DOWN, DOWN, DOWN, A]);
    let listening = |player: &Player| player.shell.menu().unwrap().listening;
    assert_eq!(listening(&player), Some(5));
    player.wait(4 * 60);
    assert_eq!(listening(&player), Some(1));
    player.tap(&[Control::ESCAPE]);
    assert_eq!(listening(&player), None);
    assert_eq!(player.shell.settings, Settings::default());
}

#[test]
fn presses_within_one_tick_each_count_in_the_options() {
    let mut player = Player::new("");
    player.tap(&[PadButton("Start"), DOWN, DOWN, A]);
    for control in [DOWN, DOWN, UP] {
        player.hold(control, 0);
    }
    player.wait(1);
    assert_eq!(player.shell.menu().unwrap().row, Row::Effects);
}

#[test]
fn rewinding_speeds_up_stops_at_the_start_and_waits_before_play_goes_on() {
    let mut player = Player::new("");
    player.wait(1000);
    let mut undone_in = |ticks: usize| {
        let before = player.frames();
        player.hold(REWIND, ticks);
        before - player.frames()
    };
    let seconds = [60, 60, 60].map(&mut undone_in);
    assert_eq!(seconds, [60, 120, 240]);
    undone_in(600);
    assert_eq!(player.frames(), 0);
    player.wait(45);
    assert_eq!(player.frames(), 0);
    player.wait(10);
    assert_eq!(player.frames(), 10);
}

#[test]
fn the_wait_after_a_rewind_does_not_hold_up_the_pause_menu() {
    let mut player = Player::new("");
    player.wait(100);
    player.hold(REWIND, 10);
    player.wait(2);
    player.tap(&[Control::ESCAPE, DOWN]);
    assert_eq!(player.screen(), Screen::Pause(1, None));
}

#[test]
fn a_long_pause_costs_no_history_and_rewinding_skips_it() {
    let levels = built_in(Campaign::First);
    let pads =
        Recording::parse("0 right\n100 start\n101\n4000 start\n4001\n4010 end").unwrap().pads;
    let mut session = Session::new(&levels, Setup::default(), REWIND_FRAMES);
    let played = Vec::from_iter(pads.iter().map(|pad| session.step(*pad).clone()));
    let mut visited = Vec::new();
    while session.rewind() {
        let frames = session.recording().pads.len();
        assert_eq!(session.trace().lines().count(), 1 + frames);
        assert!(frames == 0 || session.now().frame == played[frames - 1]);
        visited.push(frames);
    }
    assert_eq!(visited, Vec::from_iter((0..=100).chain(4002..4010).rev()));
}

#[test]
fn rewinding_stops_where_the_level_began() {
    let levels = built_in(Campaign::First);
    let from_title = "begin title\n50 jump\n51 right\n200 end";
    let restarted = "0 right\n90 start\n91\n92 down\n93\n94 jump\n95\n200 end";
    for (text, first) in [(from_title, 50), (restarted, 94)] {
        let recording = Recording::parse(text).unwrap();
        let mut session = Session::for_replay(&levels, &recording, REWIND_FRAMES).unwrap();
        for pad in &recording.pads {
            session.step(*pad);
        }
        while session.rewind() {}
        assert_eq!(session.recording().pads.len(), first + 1);
        assert!(session.is_at_start() && session.now().frame.view.screen == Screen::Play);
    }
}

#[test]
fn any_mix_of_play_pauses_and_rewinds_matches_a_replay_of_what_is_left() {
    let levels = built_in(Campaign::First);
    let mut session = Session::new(&levels, Setup::default(), 200);
    let mut rng = animas::Rng::new(5);
    for pad in random_pads(5).take(6000) {
        session.step(if rng.chance(0.02) { Pad::from_iter([Button::Pause]) } else { pad });
        if rng.chance(0.01) {
            for _ in 0..rng.between(0.0..120.0) as usize {
                session.rewind();
            }
        }
    }
    let mut straight = Session::for_replay(&levels, session.recording(), 0).unwrap();
    for pad in &session.recording().pads {
        straight.step(*pad);
    }
    assert!(straight.recording().pads.len() > 1000);
    assert!(straight.trace() == session.trace() && straight.samples() == session.samples());
}

#[test]
fn the_first_level_invites_the_overlay_once_and_the_first_death_invites_rewinding() {
    let mut player = Player::new("");
    let mut seen = Vec::new();
    // Off the end of the floor, again and again.
    player.controls.set(Source::Keyboard, Key("Right"), true);
    for _ in 0..3000 {
        player.wait(1);
        seen.push(player.shell.invitation());
    }
    seen.dedup();
    assert_eq!(seen, [Some(Jump), Some(Scripts), Some(Rewind), None]);

    let mut curious = Player::new("");
    curious.tap(&[Key("Tab"), Key("Space")]);
    curious.wait(300);
    assert_eq!((curious.shell.overlay, curious.shell.invitation()), (Some(Subject::Hero), None));
}

#[test]
fn the_button_goes_through_the_scripts_that_are_running_and_then_closes_the_overlay() {
    let beetle = "<object id=\"1\" type=\"beetle\" x=\"400\" y=\"400\"><point/></object>";
    let cases = [
        ("", vec![Subject::Hero, Subject::Story]),
        (beetle, vec![Subject::Hero, Subject::Enemy, Subject::Story]),
    ];
    for (objects, expected) in cases {
        let mut player = Player::new(objects);
        let shown = std::iter::from_fn(|| {
            player.tap(&[PadButton("Back")]);
            player.shell.overlay
        });
        assert_eq!(Vec::from_iter(shown.take(9)), expected);
    }
}

#[test]
fn a_slower_finish_after_a_rewind_is_not_called_the_best() {
    let mut player = Player::new(r#"<object type="goal" x="300" y="400"><point/></object>"#);
    let mut finish = |rewind: usize, dawdle: usize| {
        player.hold(REWIND, rewind);
        player.wait(dawdle);
        player.hold(Key("Right"), 120);
        while player.screen() == Screen::Play {
            player.wait(1);
        }
        let Screen::Results { frames, is_record } = player.shell.frame().view.screen else {
            panic!("the level is not finished");
        };
        let [kept, ..] = player.shell.achieved().best(Campaign::Second);
        assert_eq!(is_record, kept == Some(frames));
        is_record
    };
    assert_eq!([finish(0, 100), finish(200, 300), finish(400, 50)], [true, false, true]);
}

#[test]
fn an_up_key_that_jumps_in_a_level_steers_in_menus_and_special_stages() {
    for name in ["Up", "W"] {
        let up = Key(name);
        let mut player = Player::new(r#"<object type="portal" x="200" y="386"><point/></object>"#);
        player.controls.bindings.rebind(Action::Game(Button::Jump), up).unwrap();
        assert_eq!(player.controls.bindings.chooser(Device::Keyboard), Some(Key("Enter")));
        player.tap(&[Control::ESCAPE, DOWN, DOWN, DOWN, DOWN, up]);
        assert_eq!(player.screen(), Screen::Pause(3, None));

        player.tap(&[Control::ESCAPE]);
        player.hold(up, 5);
        assert!(player.shell.frame().view.scene.unwrap().heroes[0].velocity.y < 0.0);
        player.wait(60);
        player.hold(Key("Right"), 90);
        player.wait(1);
        player.hold(up, 20);
        let Screen::Special(arena) = player.screen() else { panic!("the portal was missed") };
        assert!(arena.burr.y < -10.0, "{arena:?}");
    }
}

#[test]
fn the_options_offer_only_windows_that_fit_on_the_screen() {
    let cases = [
        ((800, 600), [1280, 1280, 1280]),
        ((1920, 1080), [1920, 1280, 1920]),
        ((3440, 1400), [1920, 1280, 1920]),
        ((2560, 1440), [1920, 2560, 1280]),
    ];
    for (screen, widths) in cases {
        let mut player = Player::new("");
        player.shell.window_sizes = window_sizes_within(screen);
        player.tap(&[PadButton("Start"), DOWN, DOWN, A, DOWN, DOWN]);
        for width in widths {
            player.tap(&[Key("Right")]);
            assert_eq!(player.shell.settings.window.0, width, "{screen:?}");
        }
    }
}
