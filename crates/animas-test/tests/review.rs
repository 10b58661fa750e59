//! The review of a patch.

use std::fs;
use std::process::Command;

use animas::prelude::*;
use animas::priority;
use animas_test::{Timeline, assert_trace, review_patches};
use tempfile::TempDir;

/// Saves of [`shipped`], in format 3.
const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/review/1.0.saves");

macro_rules! quest {
    ($($body:tt)*) => {{
        #[script]
        fn quest() -> impl Task<In = bool, Yield = (), Result = ()> + Save { $($body)* }
        quest().collecting::<u8>()
    }};
}

fn say(_words: &'static str) -> impl Task<In = bool, Yield = (), Result = ()> + Save {
    wait(secs(2.0))
}

fn shipped() -> impl SignalFn<In = bool> + Save {
    quest! {
        say("Raiders are coming.").await;
        let fee = 5_u8;
        if input!() {
            #[defer]
            emit(0_u8);
            say("Thank you.").await;
        } else {
            say("Coward!").await;
        }
        emit(fee).await;
        say("Your pay.").await;
        say("Rest now.").await;
        priority(|pressed: bool| pressed, say("Ouch!")).otherwise(wait(secs(4.0))).await;
    }
}

fn timelines() -> [Timeline<bool>; 2] {
    let held = |pressed: bool| Timeline::at_rate(1, secs(14.0), pressed);
    [held(true), held(false)]
}

fn count() -> usize {
    let text = fs::read_to_string(FROZEN).unwrap();
    text.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_digit())).count()
}

fn review(release: &str, program: impl SignalFn<In = bool> + Save) -> (String, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(FROZEN, folder.path().join("1.0.saves")).unwrap();
    (review_patches(folder.path(), release, program, &timelines()).unwrap(), folder)
}

#[test]
fn an_unedited_game_has_nothing_to_read() {
    if let Some(folder) = std::env::var_os("NEW_FIXTURE") {
        review_patches(folder, "1.0", shipped(), &timelines()).unwrap();
    }
    assert_eq!(review("1.0", shipped()).0, format!("patch review 1\n\n1.0: {} saves\n", count()));
}

#[test]
fn review_format_1() {
    let patched = quest! {
        say("Raiders are near.").await;
        let fee = 5_u8;
        let bonus = 1_u8;
        if input!() {
            say("Thank you.").await;
        } else {
            emit(bonus).await;
        }
        say("Your pay.").await;
        emit(fee).await;
        during(secs(2.0), constant(())).await;
        priority(|pressed: bool| pressed, say("Ouch!")).otherwise(wait(secs(4.0))).await;
    };
    let (text, folder) = review("1.1", patched);
    assert_trace!(text);
    assert!(!folder.path().join("1.1.saves").exists(), "nothing is frozen while a save is lost");
}

#[test]
fn a_new_release_is_frozen_from_every_timeline_and_branch() {
    if std::env::var_os("CI").is_some() {
        // Nothing is frozen there, so run this test again without it.
        let mut again = Command::new(std::env::current_exe().unwrap());
        let output = again.arg("a_new_release").env_remove("CI").output().unwrap();
        return assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    }
    let (text, folder) = review("1.1", shipped());
    assert!(text.ends_with(&format!("1.0: {0} saves\n\n1.1: {0} saves\n", count())), "{text}");
    let frozen = fs::read_to_string(folder.path().join("1.1.saves")).unwrap();
    for reached in ["Thank you.", "Coward!", "another branch"] {
        assert!(frozen.contains(reached), "{frozen}");
    }
}
