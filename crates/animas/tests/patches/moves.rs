//! Loops that come and go, and lines that move into a sub-script or out of one.

use super::spliced::*;
use super::*;

fn waves() -> impl Quest {
    quest!({
        for wave in 1..=3 {
            one_step("-".to_owned()).await;
            tell(wave).await;
        }
    })
}

fn creeps() -> impl Quest {
    quest!({
        for wave in 1..=3 {
            for _ in 0..2 {
                one_step("-".to_owned()).await;
            }
            tell(wave).await;
        }
    })
}

fn extracted() -> impl Quest {
    quest!(with {
        #[script]
        fn run_wave() -> impl Task<In = (), Yield = String, Result = ()> + Save {
            for _ in 0..2 {
                one_step("-".to_owned()).await;
            }
        }
    } {
        for wave in 1..=3 {
            run_wave().await;
            tell(wave).await;
        }
    })
}

#[test]
fn an_inner_loop_can_come_and_go() {
    splice(waves(), 2, creeps()).is("- <1> - | - <2> - - <3>").guesses(Filled, "first turn");
    splice(creeps(), 3, waves()).is("- - <1> - | <2> - <3>").guesses(Dropped, "`for` loop");
}

#[test]
fn a_fallback_inside_the_outer_loop_keeps_its_turn() {
    let new = quest!({
        for wave in 1..=3 {
            #[save(fallback)]
            wait(secs(2.0)).showing("x".to_owned()).await;
            wait(Time::ZERO).showing("y".to_owned()).await;
            tell(wave).await;
        }
    });
    splice(creeps(), 3, new).is("- - <1> - | x <2> x x <3>");
}

#[test]
fn a_loop_can_be_bounded_by_a_variable_that_the_line_saved() {
    let old = quest!({
        let waves = 2;
        for _ in 0..2 {
            say("w").await;
        }
        tell(waves).await;
    });
    let new = quest!({
        let waves = 2;
        for _ in 0..waves {
            say("w").await;
        }
        tell(waves).await;
    });
    splice(old, 3, new).is("w w w | w w w <2>");
}

#[test]
fn lines_keep_their_place_when_they_move_into_a_script_or_out_of_one() {
    splice(creeps(), 3, extracted())
        .is("- - <1> - | - <2> - - <3>")
        .guesses(Moved, "moved into `run_wave`");
    splice(extracted(), 3, creeps())
        .is("- - <1> - | - <2> - - <3>")
        .guesses(Moved, "moved out of `run_wave`");
}

#[test]
fn variables_and_defers_go_with_the_lines() {
    let whole = || {
        quest!({
            tell("start").await;
            {
                let mut gold = 1;
                #[defer]
                tell("leave");
                say("a").await;
                gold += 10;
                say("b").await;
                tell(gold).await;
            }
            say("c").await;
        })
    };
    let split = || {
        quest!(with {
            #[script]
            fn shop() -> impl Task<In = (), Yield = String, Result = ()> + Save {
                let mut gold = 1;
                #[defer]
                tell("leave");
                say("a").await;
                gold += 10;
                say("b").await;
                tell(gold).await;
            }
        } {
            tell("start").await;
            shop().await;
            say("c").await;
        })
    };
    let run = "<start> a a a b | b b <11> <leave> c c c";
    let spliced = splice(whole(), 4, split()).is(run).guesses(Moved, "with `gold` by name");
    assert_eq!(spliced.report.changes.len(), 1, "{}", spliced.report);
    splice(split(), 4, whole()).is(run).guesses(Moved, "with `gold` by name");
}
