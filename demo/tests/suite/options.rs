//! The options, and their file.

use burr::disk::OptionsFile;
use burr_data::pad::Button;
use burr_data::settings::Control::{Direction, Key, PadButton};
use burr_data::settings::{Action, Bindings, Device, Settings};

use crate::common::sound_options;

const FROZEN: &str = include_str!("../data/options-v1.txt");
const JUMP: Action = Action::Game(Button::Jump);
const LEFT: Action = Action::Game(Button::Left);

#[test]
fn the_frozen_options_open_whole() {
    let settings = sound_options(FROZEN);
    assert_eq!((settings.music, settings.effects, settings.window), (3, 8, (1920, 1080)));
    let does = |control| settings.bindings.action(control);
    assert_eq!([Key("Up"), Key("LeftShift"), PadButton("B")].map(does), [Some(JUMP); 3]);
    assert_eq!([PadButton("X"), PadButton("9")].map(does), [Some(Action::Rewind); 2]);
    assert_eq!([Key("Space"), Key("A"), PadButton("RT")].map(does), [None; 3]);
    assert_eq!(settings.to_string(), FROZEN);
}

#[test]
fn options_may_be_typed_loosely_and_what_is_left_out_is_as_usual() {
    let text = "# Mine\r\nBURR-OPTIONS 1\r\n\r\nWindow 1920 x 1080\r\nkey\tjump  w, r # two\r\n";
    let settings = sound_options(text);
    let keys = |action| settings.bindings.controls(action, Device::Keyboard);
    assert_eq!(keys(JUMP), [Key("W"), Key("R")]);
    assert_eq!(keys(Action::Rewind), [Key("Backspace")]);
    assert_eq!((settings.music, settings.window), (Settings::default().music, (1920, 1080)));
}

#[test]
fn a_bad_line_is_skipped_with_its_number_and_cause_and_the_rest_is_kept() {
    let cases = [
        ("music 11", "line 2 is skipped: `music` takes a whole number from 0 to 10"),
        ("effects 0,5", "line 2 is skipped: `effects` takes a whole number"),
        ("musik 1", "`musik` is not an option; did you mean `music`?"),
        ("window 9x9", "`window` takes one of 1280x720 1920x1080 2560x1440"),
        ("key", "`key` takes an action"),
        ("key fly F", "`fly` is not an action; those are left right"),
        ("key jump spase", "`spase` is not a key; did you mean `space`?"),
        ("key jump Shift", "`shift` is not a key; did you mean `leftshift`?"),
        ("pad jump space", "`space` is not a pad's button; those are a b x y"),
        ("key jump escape", "`escape` always pauses"),
        ("key jump q\nkey slow q", "line 3 is skipped: `q` is bound twice"),
        ("music 1\nmusic 2", "line 3 is skipped: `music` is set twice"),
    ];
    let refusal = |text: &str| format!("{:#}", Settings::parse(text).unwrap_err());
    for (lines, expected) in cases {
        let (settings, mistakes) =
            Settings::parse(&format!("burr-options 1\n{lines}\nkey left J")).unwrap();
        assert!(mistakes.len() == 1 && mistakes[0].contains(expected), "{mistakes:?}");
        let good_lines = lines.rsplit_once('\n').map_or("", |(good, _)| good);
        assert_eq!(settings, sound_options(&format!("burr-options 1\n{good_lines}\nkey left J")));
    }
    assert!(
        refusal(&format!("burr-options 1{}", "\njunk".repeat(31)))
            .contains("more than 30 of its lines")
    );
    assert!(refusal("burr-options 2").contains("reads version 1 of the options, not `2`"));
    assert!(refusal("").contains("line 1: it does not start with `burr-options 1`"));
}

#[test]
fn options_are_saved_in_a_new_folder_and_damaged_ones_are_kept_aside() {
    let folder = tempfile::tempdir().unwrap();
    let file = OptionsFile(folder.path().join("burr/options.txt"));
    assert_eq!(file.load().unwrap(), (Settings::default(), None));
    let settings = sound_options(FROZEN);
    file.save(&settings).unwrap();
    assert_eq!(file.load().unwrap(), (settings, None));

    std::fs::write(&file.0, "music loud").unwrap();
    let (settings, note) = file.load().unwrap();
    assert_eq!(settings, Settings::default());
    assert!(note.unwrap().contains("options.txt: line 1: it does not start"));
    let kept = std::fs::read_to_string(folder.path().join("burr/options.1.txt")).unwrap();
    assert!(kept.ends_with("loud"));
}

#[test]
fn a_file_with_a_typo_stays_in_place_and_is_kept_aside_when_the_options_are_next_saved() {
    let folder = tempfile::tempdir().unwrap();
    let file = OptionsFile(folder.path().join("options.txt"));
    let typed = "burr-options 1\nmusic 0\nkey jump Shift\nkey left J\n";
    std::fs::write(&file.0, typed).unwrap();
    let (settings, note) = file.load().unwrap();
    assert_eq!(settings, sound_options("burr-options 1\nmusic 0\nkey left J"));
    assert!(note.unwrap().contains("options.txt: line 3 is skipped: `shift` is not a key"));
    assert_eq!(std::fs::read_to_string(&file.0).unwrap(), typed);

    file.save(&settings).unwrap();
    assert_eq!(file.load().unwrap(), (settings, None));
    assert_eq!(std::fs::read_to_string(folder.path().join("options.1.txt")).unwrap(), typed);
}

#[test]
fn keys_that_leave_no_way_to_choose_are_refused() {
    for jump in ["", "Up"] {
        let text = format!("burr-options 1\nmusic 0\nkey jump {jump}\nkey rewind Enter\nkey pause");
        let (settings, mistakes) = Settings::parse(&text).unwrap();
        assert_eq!(settings, Settings { music: 0, ..Settings::default() });
        assert!(mistakes[0].contains("no key to choose"), "{mistakes:?}");
    }
    // Enter chooses until it is given something else to do.
    sound_options("burr-options 1\nkey jump\nkey pause");
}

#[test]
fn taking_an_actions_last_control_swaps_or_is_refused() {
    let mut bindings = Bindings::default();
    bindings.rebind(Action::Step, Key("F2")).unwrap();
    assert_eq!(bindings.action(Key("F3")), Some(Action::Slow));

    let before = bindings.clone();
    assert_eq!(bindings.rebind(LEFT, PadButton("Start")), Err(Action::Game(Button::Start)));
    assert_eq!(bindings, before);
}

#[test]
fn no_run_of_changes_leaves_an_action_out_of_reach_or_is_lost_by_the_file() {
    let mut rng = animas::Rng::new(1);
    let mut pick = |count: usize| rng.between(0.0..count as f64) as usize;
    let mut settings = Settings::default();
    for _ in 0..500 {
        let device = Device::ALL[pick(2)];
        let name = device.names().nth(pick(12)).unwrap();
        let (action, _) = Action::ALL[pick(Action::ALL.len())];
        let control = device.control(name).unwrap();
        if settings.bindings.rebind(action, control).is_ok() {
            assert_eq!(settings.bindings.action(control), Some(action));
        }
        for (action, _) in Action::ALL {
            let has = |device| !settings.bindings.controls(action, device).is_empty();
            assert!(has(Device::Keyboard) && (has(Device::Pad) || action.is_direction()));
        }
        assert_eq!(settings.bindings.action(Direction(Button::Left)), Some(LEFT));
        assert_eq!(sound_options(&settings.to_string()), settings);
    }
}
