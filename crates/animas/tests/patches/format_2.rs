//! Saves of format 2 in edited programs. The second release saved each of these after four steps:
//!
//! | Name | Quest |
//! |---|---|
//! | `wage` | `tell("pay").await; say("a").await; say("b").await;` |
//! | `bribe` | `if honest() { say("a").await; say("?").await; } else { say("?").await; }` |
//! | `guard` | `priority(\|()\| false, say("x")).otherwise(job()).await;` |
//! | `waves` | `for wave in 1..=3 { say("w").await; tell(wave).await; }` |

use animas::ChangeKind::Repeated;
use animas::priority;

use super::spliced::*;
use super::*;

const FIXTURE: &str = include_str!("../data/patches-v2.txt");

fn honest() -> bool {
    true
}

#[script]
fn job() -> impl Task<In = (), Yield = String, Result = ()> + Save {
    #[defer]
    tell("give");
    say("a").await;
    say("b").await;
}

fn load(name: &str, mut quest: impl Quest) -> Result<Spliced, SaveError> {
    let hex = FIXTURE.lines().find_map(|line| line.strip_prefix(name)).unwrap().trim();
    let byte = |at: usize| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
    let report = quest.load_patched(&Vec::from_iter((0..hex.len()).step_by(2).map(byte)))?;
    Ok(Spliced { run: play(&mut quest, 12).join(" "), report })
}

#[test]
fn an_emit_that_crosses_is_named() {
    let moved = quest!({
        say("a").await;
        say("b").await;
        tell("pay").await;
    });
    load("wage", moved).unwrap().is("b b <pay>").reports(Repeated, "`tell(\"pay\")`");
}

#[test]
fn like_lines_under_a_negated_condition_stay_in_their_branch_or_are_lost() {
    let negated = quest!({
        if !honest() {
            say("?").await;
            tell("jail").await;
        } else {
            say("a").await;
            say("?").await;
        }
    });
    load("bribe", negated).unwrap().is("? ?").guesses(Moved, "conditions");
    let bare = quest!({
        if !honest() {
            say("?").await;
            tell("jail").await;
        } else {
            say("?").await;
        }
    });
    assert!(matches!(load("bribe", bare), Err(SaveError::Lost(_))));
}

#[test]
fn adding_a_branch_keeps_the_running_one() {
    let added = quest!({
        priority(|()| 1 > 2, say("y")).or(|()| false, say("x")).otherwise(job()).await;
    });
    load("guard", added).unwrap().is("b b <give>").guesses(Moved, "goes on as `job()`");
}

#[test]
fn a_restart_pays_the_clean_up() {
    let replaced = quest!({
        #[save(instead_of = "priority(|()| false, say(\"x\")).otherwise(job())")]
        job().await;
    });
    load("guard", replaced).unwrap().is("<give> a a a b b b <give>");
}

#[test]
fn an_inner_loop_can_be_added() {
    let nested = quest!({
        for wave in 1..=3 {
            for _ in 0..1 {
                say("w").await;
            }
            tell(wave).await;
        }
    });
    load("waves", nested).unwrap().is("w w <2> w w w <3>");
}
