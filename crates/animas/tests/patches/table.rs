//! Pins each row of the manual's table of edits.

use animas::ChangeKind::{Repeated, Skipped};
use animas::priority;

use super::spliced::*;
use super::*;

const MANUAL: &str = include_str!("../../../../docs/patches.md");

/// The manual's word for a load after four steps, and what the player gets from then on.
fn outcome(old: impl Quest, new: impl Quest) -> (&'static str, String) {
    let Spliced { run, report } =
        match try_splice(old.boxed_saveable(""), 4, new.boxed_saveable("")) {
            Ok(spliced) => spliced,
            Err(SaveError::Lost(lost)) => return ("lost", lost.remedy),
            Err(error) => panic!("{error}"),
        };
    let kinds = [(Repeated, "runs again"), (Skipped, "never runs"), (Restarted, "restarts")];
    let named = kinds.into_iter().find(|(kind, _)| report.has(*kind)).map(|(_, word)| word);
    let is_guess = report.changes.iter().any(|change| change.is_guess);
    let word = named.unwrap_or(if is_guess { "guess" } else { "resumes" });
    (word, run.split_once("| ").unwrap().1.to_owned())
}

fn yes() -> bool {
    true
}

#[script]
fn errand() -> impl Task<In = (), Yield = String, Result = ()> + Save {
    say("a").await;
    say("b").await;
}

/// The start of each row, its outcome, and words that the rest of the run or the remedy must have.
fn rows() -> Vec<(&'static str, (&'static str, String), &'static str)> {
    let either = || {
        quest!({
            say("a").await;
            if yes() {
                say("b").await;
                tell(1).await;
            } else {
                say("b").await;
            }
        })
    };
    let counted = || {
        quest!({
            let (n, m) = (1_u32, 2_u32);
            say("a").await;
            say("b").await;
            tell(n * 10 + m).await;
        })
    };
    let deferred = || {
        quest!({
            #[defer]
            tell("d");
            say("a").await;
            say("b").await;
        })
    };
    let paid_first = || {
        quest!({
            say("a").await;
            tell(1).await;
            say("b").await;
        })
    };
    let paid_last = || {
        quest!({
            say("a").await;
            say("b").await;
            tell(1).await;
        })
    };
    let calling = || {
        quest!({
            errand().await;
            tell(1).await;
        })
    };
    let chain = || say("a").and_then(|()| say("b"));
    let idle = |seconds| {
        priority(|()| false, wait(secs(seconds)).showing(String::new())).otherwise(errand())
    };
    let looping = || {
        quest!({
            for n in 0..2 {
                say("a").await;
                tell(n).await;
            }
        })
    };
    let reshaped = || {
        quest!({
            say("a").await;
            during(SECOND * 2, constant("x".to_owned())).await;
            say("c").await;
        })
    };
    vec![
        (
            "anything in a script that is not",
            outcome(idle(1.0), priority(|()| false, calling()).otherwise(errand())),
            "b b",
        ),
        (
            "awaits or statements added",
            outcome(
                abc(),
                quest!({
                    say("b").await;
                    tell(1).await;
                }),
            ),
            "b b <1>",
        ),
        (
            "an `if` negated",
            outcome(
                either(),
                quest!({
                    say("a").await;
                    if !yes() {
                        say("b").await;
                    } else {
                        say("b").await;
                        tell(1).await;
                    }
                }),
            ),
            "b b <1>",
        ),
        (
            "`let`s, fields or variants",
            outcome(
                counted(),
                quest!({
                    let (m, n) = (0_u32, 0_u32);
                    say("b").await;
                    tell(n * 10 + m).await;
                }),
            ),
            "<12>",
        ),
        (
            "a number's type changed",
            outcome(
                counted(),
                quest!({
                    let (n, m) = (0_u64, 0_u64);
                    say("b").await;
                    tell(n * 10 + m).await;
                }),
            ),
            "<12>",
        ),
        (
            "a variable dropped",
            outcome(
                counted(),
                quest!({
                    let m = 0_u32;
                    say("b").await;
                    tell(m).await;
                }),
            ),
            "<2>",
        ),
        ("a `#[background]`, a `#[defer]`", outcome(abc(), deferred()), "b b <d>"),
        (
            "the line moved out of the scope",
            outcome(
                deferred(),
                quest!({
                    {
                        #[defer]
                        tell("d");
                        say("a").await;
                    }
                    say("b").await;
                }),
            ),
            "<d> b b",
        ),
        ("a `#[defer]` that is owed", outcome(deferred(), abc()), "b b c"),
        ("an emit, a request or a statement", outcome(paid_first(), paid_last()), "b b <1>"),
        ("the same, moved from below", outcome(paid_last(), paid_first()), "b b"),
        (
            "the line reworded",
            outcome(
                abc(),
                quest!({
                    say("A").await;
                    say("B").await;
                    say("C").await;
                }),
            ),
            "B B C",
        ),
        (
            "the condition above the line",
            outcome(
                abc(),
                quest!({
                    if yes() {
                        say("b").await;
                    }
                }),
            ),
            "b b",
        ),
        (
            "a branch of the line's",
            outcome(
                quest!({
                    priority(|()| false, say("x")).otherwise(errand()).await;
                }),
                quest!({
                    priority(|()| 1 > 2, say("y"))
                        .or(|()| false, say("x"))
                        .otherwise(errand())
                        .await;
                }),
            ),
            "b b",
        ),
        ("stages added", outcome(chain(), chain().and_then(|()| tell(1))), "b <1>"),
        (
            "a `timeout` or the like",
            outcome(
                calling(),
                quest!({
                    timeout(secs(9.0), errand()).await;
                    tell(1).await;
                }),
            ),
            "b b <1>",
        ),
        (
            "an inner `for`",
            outcome(
                looping(),
                quest!({
                    for n in 0..2 {
                        for _ in 0..1 {
                            say("a").await;
                        }
                        tell(n).await;
                    }
                }),
            ),
            "a a <1>",
        ),
        ("lines moved into a new", outcome(paid_last(), calling()), "b b <1>"),
        (
            "a running script renamed",
            outcome(
                errand(),
                quest!({
                    say("a").await;
                    say("b").await;
                }),
            ),
            "b",
        ),
        ("the line's task replaced", outcome(abc(), reshaped()), "x c"),
        (
            "the same, when the old task",
            outcome(
                quest!({
                    say("a").await;
                    hold_lock(1, 9.0).await;
                    say("c").await;
                }),
                reshaped(),
            ),
            "instead_of",
        ),
        (
            "the line cut",
            outcome(
                abc(),
                quest!({
                    say("a").await;
                    say("c").await;
                }),
            ),
            "label",
        ),
        (
            "a variable or a `derive(Save)` field",
            outcome(
                counted(),
                quest!({
                    let (n, k) = (0_u32, 0_u32);
                    say("b").await;
                    tell(n + k).await;
                }),
            ),
            "was",
        ),
        ("a new variable", outcome(abc(), counted()), "default"),
        (
            "any other change",
            outcome(
                counted(),
                quest!({
                    let m = 'm';
                    say("b").await;
                    tell(m).await;
                }),
            ),
            "from",
        ),
    ]
}

#[test]
fn each_row_of_the_manuals_table_is_true() {
    let (_, table) = MANUAL.split_once("| Edit | Outcome | And |").unwrap();
    let table = Vec::from_iter(table.lines().skip(2).take_while(|line| line.starts_with('|')));
    let rows = rows();
    assert_eq!(table.len(), rows.len());
    for (written, (start, (word, rest), words)) in table.into_iter().zip(rows) {
        let cells = Vec::from_iter(written.split('|').map(str::trim));
        assert!(cells[1].starts_with(start), "{written}");
        assert_eq!(cells[2], word, "{written}: {rest}");
        assert!(rest.contains(words), "{written}: {rest}");
    }
}
