//! A save never leaves its branch, and what crosses its line is named.

use animas::ChangeKind::{Repeated, Skipped};

use super::spliced::*;
use super::*;

fn honest() -> bool {
    true
}

fn lying() -> bool {
    false
}

fn bribe() -> impl Quest {
    quest!({
        let gold = if honest() {
            say("?").await;
            100
        } else {
            say("?").await;
            -100
        };
        tell(gold).await;
    })
}

#[test]
fn a_branch_is_known_by_what_chooses_it() {
    let negated = quest!({
        let gold = if !honest() {
            say("?").await;
            -100
        } else {
            say("?").await;
            100
        };
        tell(gold).await;
    });
    splice(bribe(), 1, negated).is("? | ? ? <100>").is_certain();
    let matched = quest!({
        let gold = match honest() {
            false => {
                say("?").await;
                -100
            }
            _ => {
                say("?").await;
                100
            }
        };
        tell(gold).await;
    });
    splice(bribe(), 1, matched).is("? | ? ? <100>").is_certain();
}

#[test]
fn like_lines_under_another_condition_are_lost() {
    let disguised = quest!({
        let gold = if lying() {
            say("?").await;
            -100
        } else {
            say("?").await;
            100
        };
        tell(gold).await;
    });
    assert!(refusal(bribe(), 1, disguised).remedy.contains("label"));
}

fn welcome() -> impl Quest {
    quest!({
        if honest() {
            say("hi").await;
            say("mind").await;
        } else {
            say("come").await;
            tell("jail").await;
        }
    })
}

#[test]
fn a_line_in_another_branch_is_never_the_saved_one() {
    let replaced = quest!({
        if honest() {
            say("hi").await;
        } else {
            say("halt").await;
            say("come").await;
            tell("jail").await;
        }
    });
    assert!(refusal(welcome(), 4, replaced).cause.contains("say(\"mind\")"));
    let moved = quest!({
        if honest() {
            say("hi").await;
        } else {
            say("mind").await;
            say("come").await;
            tell("jail").await;
        }
    });
    assert!(refusal(welcome(), 4, moved).cause.contains("another branch"));
}

#[test]
fn a_line_under_a_reworded_condition_is_a_guess() {
    let reworded = quest!({
        if lying() {
            say("come").await;
            tell("jail").await;
        } else {
            say("hi").await;
            say("mind").await;
        }
    });
    splice(welcome(), 4, reworded).is("hi hi hi mind | mind mind").guesses(Moved, "conditions");
}

#[test]
fn several_lines_in_a_row_can_be_reworded() {
    let reworded = quest!({
        say("A").await;
        say("B").await;
        say("c").await;
    });
    splice(abc(), 4, reworded)
        .is("a a a b | B B c c c")
        .guesses(Moved, "`say(\"b\").await` goes on as `say(\"B\").await`");
}

fn reward_first() -> impl Quest {
    quest!({
        tell("reward").await;
        say("ok").await;
        tell("fanfare").await;
    })
}

#[test]
fn an_emit_that_crosses_the_line_is_named() {
    let swapped = quest!({
        tell("fanfare").await;
        say("ok").await;
        tell("reward").await;
    });
    splice(reward_first(), 1, swapped)
        .is("<reward> ok | ok ok <reward>")
        .reports(Repeated, "`tell(\"reward\")` runs again")
        .reports(Skipped, "`tell(\"fanfare\")` never runs");
}

#[test]
fn an_emit_that_crosses_a_reworded_line_is_named() {
    let old = quest!({
        say("ok").await;
        tell("reward").await;
        say("bye").await;
    });
    let new = quest!({
        tell("reward").await;
        say("ok!").await;
        say("bye").await;
    });
    splice(old, 1, new)
        .is("ok | ok! ok! bye bye bye")
        .guesses(Moved, "goes on as")
        .reports(Skipped, "`tell(\"reward\")` never runs");
}

#[test]
fn an_emit_that_only_swaps_with_the_line_is_named() {
    let before = || {
        quest!({
            tell(100).await;
            say("ok").await;
        })
    };
    let after = || {
        quest!({
            say("ok").await;
            tell(100).await;
        })
    };
    splice(before(), 1, after()).is("<100> ok | ok ok <100>").reports(Repeated, "`tell(100)`");
    splice(after(), 1, before()).is("ok | ok ok").reports(Skipped, "`tell(100)`");
}

#[test]
fn an_emit_that_crosses_under_another_name_is_a_guess() {
    let in_function = quest!(with {
        fn celebrate() -> impl Quest { tell("reward") }
    } {
        say("ok").await;
        celebrate().await;
        tell("fanfare").await;
    });
    splice(reward_first(), 1, in_function).guesses(Repeated, "`celebrate()` may repeat");
}

#[test]
fn an_emit_that_crosses_between_a_script_and_its_caller_is_named() {
    let old = quest!(with {
        #[script]
        fn scene() -> impl Task<In = (), Yield = String, Result = ()> + Save { tell("key").await; say("a").await; }
    } { scene().await; });
    let new = quest!(with {
        #[script]
        fn scene() -> impl Task<In = (), Yield = String, Result = ()> + Save { say("a").await; }
    } { scene().await; tell("key").await; });
    splice(old, 1, new).reports(Repeated, "`tell(\"key\")` runs again");
}

#[test]
fn an_emit_that_leaves_the_saved_loop_for_a_like_one_is_named() {
    let old = quest!({
        for _ in 0..1 {
            say("a").await;
        }
        for _ in 0..2 {
            tell("pay").await;
            say("b").await;
        }
    });
    let new = quest!({
        for _ in 0..1 {
            tell("pay").await;
            say("a").await;
        }
        for _ in 0..2 {
            say("b").await;
        }
    });
    splice(old, 4, new).guesses(Repeated, "`tell(\"pay\")` may run more or less often");
}

#[test]
fn a_statement_that_crosses_in_other_words_is_named() {
    let old = || {
        quest!({
            let mut gold = 1;
            gold += 5;
            say("a").await;
            tell(gold).await;
        })
    };
    let renamed = quest!({
        #[save(was = "gold")]
        let mut coins = 1;
        say("a").await;
        coins += 5;
        tell(coins).await;
    });
    splice(old(), 1, renamed).is("a | a a <11>").reports(Repeated, "`coins += 5` runs again");
    let reworded = quest!({
        let mut gold = 1;
        say("a").await;
        gold += 2 + 3;
        tell(gold).await;
    });
    splice(old(), 1, reworded).is("a | a a <11>").guesses(Repeated, "`gold += 2 + 3` may repeat");
}

#[test]
fn an_emit_whose_condition_was_only_reworded_is_no_suspect() {
    let old = quest!({
        tell("map").await;
        say("a").await;
        if "x".is_ascii() {
            tell("bonus").await;
        }
    });
    let new = quest!({
        say("a").await;
        tell("chart").await;
        if "x".contains('x') {
            tell("bonus").await;
        }
    });
    let report = splice(old, 1, new).guesses(Repeated, "`tell(\"chart\")` may repeat").report;
    assert!(!report.to_string().contains("bonus"), "{report}");
}

#[test]
fn a_save_that_is_sent_past_a_condition_is_told_what_that_guarded() {
    let new = quest!({
        let is_owed = false;
        #[save(instead_of = "say(\"a\")")]
        if is_owed {
            tell("badge").await;
        }
    });
    splice(abc(), 1, new).is("a | <badge>").guesses(Repeated, "`tell(\"badge\")` may run, though");
}

#[test]
fn a_statement_that_crosses_the_line_is_named() {
    let old = quest!({
        let mut gold = 0;
        gold += 100;
        say("a").await;
        tell(gold).await;
    });
    let new = quest!({
        let mut gold = 0;
        say("a").await;
        gold += 100;
        tell(gold).await;
    });
    splice(old, 1, new).is("a | a a <200>").reports(Repeated, "`gold += 100` runs again");
}

#[test]
fn edits_that_do_not_cross_are_not_named() {
    let edited = quest!({
        tell("bigger reward").await;
        say("ok").await;
        tell("fanfare").await;
        tell("bonus").await;
    });
    splice(reward_first(), 1, edited).is("<reward> ok | ok ok <fanfare> <bonus>").is_certain();
}

#[test]
fn later_turns_start_a_new_helper_script_from_its_beginning() {
    #[script]
    fn never() -> impl Task<In = (), Yield = String, Result = ()> + Save {
        if lying() {
            say("a").await;
        }
    }
    refusal(repeat(2, say("a")), 1, repeat(2, never()));

    static RUNS: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);
    #[script]
    fn counted() -> impl Task<In = (), Yield = String, Result = ()> + Save {
        RUNS.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        say("a").await;
    }
    splice(repeat(2, say("a")), 2, repeat(2, counted())).is("a a | a a a");
    assert_eq!(RUNS.load(std::sync::atomic::Ordering::Relaxed), 2, "the second turn of each copy");
}
