//! The safety net for patches.

use std::fs;
use std::path::Path;
use std::process::Command;

use animas::prelude::*;
use animas_test::{Failure, SaveCoverage, Timeline, check_frozen_saves};
use tempfile::TempDir;

const FROZEN: &str = include_str!("data/saves/1.0.saves");

macro_rules! quest {
    ($($body:tt)*) => {{
        #[script]
        fn quest() -> impl Task<In = bool, Yield = (), Result = ()> + Save { $($body)* }
        quest().collecting::<u8>()
    }};
}

#[script]
fn say(_words: &'static str) -> impl Task<In = bool, Yield = (), Result = ()> + Save {
    until(on_input(edge()), constant(())).await;
}

fn shipped() -> impl SignalFn<In = bool> + Save {
    quest! {
        say("Hello # there").await;
        let gold = 5_u8;
        say("Take this").await;
        emit(gold).await;
        if gold > 9 {
            say("Rich!").await;
        }
        say("Bye").await;
    }
}

fn presses() -> Timeline<bool> {
    Timeline::from_marbles("..#..#..#.")
}

fn folder_with(text: impl AsRef<[u8]>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("1.0.saves"), text).unwrap();
    folder
}

fn check(text: &str, program: impl SignalFn<In = bool> + Save) -> Result<SaveCoverage, Failure> {
    check_frozen_saves(folder_with(text).path(), "1.0", program, &presses())
}

#[test]
fn the_frozen_file_loads_and_the_await_that_it_misses_is_listed() {
    let SaveCoverage { uncovered, changes, .. } = check(FROZEN, shipped()).unwrap();
    assert_eq!((uncovered.len(), changes.len()), (1, 0));
    assert!(
        uncovered[0].starts_with(file!()) && uncovered[0].ends_with(r#": quest: say("Rich!")"#)
    );
}

#[test]
fn a_lost_save_fails_with_the_remedy_and_the_remedy_passes() {
    let renamed = quest! {
        say("Hello # there").await;
        let coins = 5_u8;
        say("Take this").await;
        emit(coins).await;
        say("Bye").await;
    };
    let report = check(FROZEN, renamed).unwrap_err().to_string();
    assert!(report.contains("1.0.saves:11:") && report.contains(r#"was = "gold""#), "{report}");

    let annotated = quest! {
        say("Hello # there").await;
        #[save(was = "gold")]
        let coins = 5_u8;
        say("Take this").await;
        emit(coins).await;
        if coins > 9 {
            say("Rich!").await;
        }
        wait(secs(1.0)).await;
    };
    let coverage = check(FROZEN, annotated).unwrap();
    assert!(
        coverage
            .changes
            .iter()
            .any(|change| change.what.starts_with("`wait(secs(1.0)).await` starts afresh")),
        "{coverage:?}"
    );
}

#[test]
fn a_panic_in_a_load_is_a_lost_save() {
    let shortened = quest! {
        say("Hello # there").await;
        let gold = 0_u8;
        #[save(label = "say(\"Take this\")")]
        say(["Take this"].as_slice()[usize::from(gold)]).await;
        say("Bye").await;
    };
    let report = check(FROZEN, shortened).unwrap_err().to_string();
    assert!(report.contains("it panics: index out of bounds"), "{report}");
}

#[test]
fn a_file_as_editors_save_it_loads_and_a_spoilt_one_names_its_line() {
    let edited = format!("\u{feff}{}", FROZEN.replace('\n', " \t\r\n"));
    assert_eq!(check(edited.trim_end(), shipped()), check(FROZEN, shipped()));
    let spoilt = [
        (String::new(), ":1: it does not start with"),
        (FROZEN.replace("saves 1", "saves 2"), ":1: it has version 2"),
        (FROZEN.replace("\nend\n", ""), "it is cut short"),
        (FROZEN.replace("\n0 ", "\n0 !"), ":4: the save is damaged"),
        (FROZEN.replace("\n0 ", "\n<<<<<<< HEAD\n0 "), ":4: expected a tick's number"),
        (FROZEN.replace("\n0 YW5p", "\n0 AAAA"), ":4:\n  this is not an animas save"),
    ];
    for (text, message) in spoilt {
        let report = check(&text, shipped()).unwrap_err().to_string();
        assert!(report.contains(message), "{report}");
    }
}

/// Runs in a process of its own, which has its own `CI`.
#[test]
#[ignore = "the next test runs it"]
fn freeze_release_two() -> Result<(), Failure> {
    let Some(folder) = std::env::var_os("SAVES") else { return Ok(()) };
    check_frozen_saves(folder, "2.0", shipped(), &presses()).map(drop)
}

#[test]
fn a_new_release_is_frozen_once_and_never_in_ci() {
    let run = |folder: &Path, ci: &str| {
        let mut test = Command::new(std::env::current_exe().unwrap());
        test.args(["--ignored", "freeze_release_two"]).env("SAVES", folder).env("CI", ci);
        let output = test.output().unwrap();
        (
            output.status.success(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    };
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("saves");
    let (passed, printed) = run(&folder, "true");
    assert!(
        !passed && printed.contains("run the test outside CI") && !folder.exists(),
        "{printed}"
    );

    let (passed, printed) = run(&folder, "");
    assert!(passed && printed.contains("froze 5 saves") && printed.contains("Rich!"), "{printed}");
    let file = folder.join("2.0.saves");
    let marked = fs::read_to_string(&file).unwrap() + "# mine\n";
    fs::write(&file, &marked).unwrap();
    assert!(run(&folder, "").0 && run(&folder, "true").0);
    assert_eq!(fs::read_to_string(&file).unwrap(), marked);

    // An older release counts as much as the present one.
    fs::write(folder.join("1.0.saves"), FROZEN.replace("\n0 YW5p", "\n0 AAAA")).unwrap();
    assert!(!run(&folder, "").0);
    fs::remove_file(&file).unwrap();
    assert!(!run(&folder, "").0 && !file.exists(), "a build that loses saves is not frozen");
}
