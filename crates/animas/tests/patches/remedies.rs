//! Each remedy that a message offers is applied, and works.

use super::spliced::*;
use super::*;

#[track_caller]
fn advises(lost: &Lost, annotation: &str) {
    assert!(lost.remedy.contains(annotation), "{lost}");
}

#[test]
fn a_short_name_tells_like_lines_apart() {
    let old = || {
        quest!({
            let mut gold = 0;
            say("z").await;
            gold += 100;
            say("z").await;
            tell(gold).await;
        })
    };
    let unmarked = quest!({
        let mut gold = 0;
        say("z").await;
        gold += 100;
        say("z").await;
        say("z").await;
        tell(gold).await;
    });
    advises(&refusal(old(), 4, unmarked), r#"#[save(label = "line_47ce7b")]"#);
    let marked = || {
        quest!({
            let mut gold = 0;
            say("z").await;
            gold += 100;
            #[save(label = "line_47ce7b")]
            say("z").await;
            say("z").await;
            tell(gold).await;
        })
    };
    splice(old(), 4, marked()).is("z z z z | z z z z z <100>");
    splice(old(), 1, marked()).is("z | z z z z z z z z <100>");
}

#[test]
fn a_line_that_is_gone_takes_either_remedy() {
    let lost = refusal(
        abc(),
        4,
        quest!({
            say("x").await;
            say("y").await;
        }),
    );
    advises(&lost, r#"#[save(label = "line_c75139")]"#);
    advises(&lost, r#"#[save(instead_of = "line_c75139")]"#);
    let labelled = quest!({
        say("x").await;
        #[save(label = "line_c75139")]
        say("y").await;
    });
    splice(abc(), 4, labelled).is("a a a b | y y").is_certain();
    let replaced = quest!({
        say("x").await;
        #[save(instead_of = "line_c75139")]
        say("y").await;
    });
    splice(abc(), 5, replaced).is("a a a b b | y y").reports(Restarted, "instead of");
}

#[test]
fn a_label_can_stand_on_any_await_and_beside_another() {
    fn number(n: u8) -> impl Task<In = (), Yield = String, Result = u8> + Save {
        say(n).map_result(move |()| n)
    }
    let head = quest!({
        #[save(label = "line_c75139", label = "menu")]
        match number(1).await {
            1 => tell("one").await,
            _ => say("other").await,
        }
    });
    splice(abc(), 4, head).is("a a a b | 1 1 <one>");
    let arm = quest!({
        match number(1).await {
            1 => tell("one").await,
            #[save(label = "line_c75139")]
            _ => say("other").await,
        }
    });
    splice(abc(), 4, arm).is("a a a b | other other");
    let operand = quest!({
        let both = (
            #[save(label = "line_c75139")]
            number(1).await,
            number(2).await,
        );
        tell(both.0 + both.1).await;
    });
    splice(abc(), 4, operand).is("a a a b | 1 1 2 2 2 <3>");
}

#[test]
fn a_rename_is_suggested_only_for_the_one_spare_variable_of_that_type() {
    let old = || {
        quest!({
            let (deaths, name) = (3_u32, 'x');
            say("a").await;
            tell(format!("{deaths}{name}")).await;
        })
    };
    let renamed = quest!({
        let losses = 0_u32;
        say("a").await;
        tell(losses).await;
    });
    advises(&refusal(old(), 1, renamed), r#"#[save(was = "deaths")]"#);
    let marked = quest!({
        #[save(was = "deaths")]
        let losses = 0_u32;
        say("a").await;
        tell(losses).await;
    });
    splice(old(), 1, marked).is("a | a a <3>");

    // `deaths` is still in the script, so `gold` is something else.
    let added = quest!({
        let (deaths, gold) = (0_u32, 0_u32);
        tell(deaths).await;
        say("a").await;
        tell(gold).await;
    });
    let lost = refusal(old(), 1, added);
    assert!(!lost.remedy.contains("deaths"), "{lost}");
    advises(&lost, "#[save(default = ..)]");
}

#[test]
fn a_value_of_another_type_is_converted() {
    let old = || {
        quest!({
            let gold = 500_u32;
            say("a").await;
            tell(gold).await;
        })
    };
    let lost = refusal(
        old(),
        1,
        quest!({
            let gold = String::new();
            say("a").await;
            tell(gold).await;
        }),
    );
    advises(&lost, "#[save(from = |old: OldType| ..)]");
    assert!(!lost.remedy.contains("save(default"), "{lost}");
    let marked = || {
        quest!({
            #[save(from = |old: bool| old.to_string(), from = |old: u32| format!("{old}g"))]
            let gold = String::from("new");
            say("a").await;
            tell(gold).await;
        })
    };
    splice(old(), 1, marked()).is("a | a a <500g>");
    splice(marked(), 1, marked()).is("a | a a <new>").is_certain();
}

#[test]
fn a_renamed_variable_is_converted_even_to_the_same_type() {
    let old = quest!({
        let seconds = 2_u32;
        say("a").await;
        tell(seconds).await;
    });
    let new = || {
        quest!({
            #[save(was = "seconds", from = |old: u32| old * 1000)]
            let millis = 5_u32;
            say("a").await;
            tell(millis).await;
        })
    };
    splice(old, 1, new()).is("a | a a <2000>");
    splice(new(), 1, new()).is("a | a a <5>");
}

#[test]
fn a_new_defer_does_not_read_the_variable_that_hides_its_own() {
    let old = || {
        quest!({
            let id = 77;
            tell(id).await;
            for id in 0..1 {
                say(id).await;
            }
        })
    };
    macro_rules! unlocking {
        ($(#[$note:meta])?) => {
            quest!({
                $(#[$note])?
                let id = 77;
                tell(id).await;
                #[defer]
                tell(format!("unlock {id}"));
                for id in 0..1 {
                    say(id).await;
                }
            })
        };
    }
    advises(&refusal(old(), 1, unlocking!()), "#[save(default = ..)]");
    splice(old(), 1, unlocking!(#[save(default = 77)])).is("<77> 0 | 0 0 <unlock 77>");
}

#[test]
fn an_awaited_expression_that_jumps_takes_a_fallback() {
    macro_rules! reading {
        ($lines:expr, $(#[$note:meta])?) => {
            quest!(with { const LINES: &[&str] = &$lines; } {
                let mut page = 0;
                loop {
                    say(match LINES.get(page) { Some(line) => line, None => break }).await;
                    page += 1;
                }
                // A load has no input, so it must not run on to here.
                let () = input!();
                $(#[$note])?
                say("end").await;
            })
        };
    }
    advises(&refusal(reading!(["a", "b"],), 4, reading!(["a"],)), "#[save(fallback)]");
    splice(reading!(["a", "b"],), 4, reading!(["a"], #[save(fallback)])).is("a a a b | end end");
}

#[test]
fn every_loss_is_named_at_once() {
    let old = join(
        quest!({
            say("a").await;
        }),
        quest!({
            say("b").await;
        }),
    );
    let new = join(
        quest!({
            let (x, y) = (1, 2);
            say("a").await;
            tell(x + y).await;
        }),
        quest!({}),
    );
    let lost = refusal(old.map_result(drop), 1, new.map_result(drop));
    let causes = Vec::from_iter([&lost].into_iter().chain(&lost.others).map(|lost| &lost.cause));
    assert_eq!(causes.len(), 3, "{causes:?}");
    assert!(
        causes[0].contains("`x`") && causes[1].contains("`y`") && causes[2].contains("say(\"b\")")
    );
}

#[test]
fn a_flag_that_only_old_saves_set_pays_a_reward_that_has_moved_up() {
    let old = || {
        quest!({
            say("a").await;
            say("b").await;
            tell("badge").await;
        })
    };
    let new = || {
        quest!({
            say("a").await;
            tell("badge").await;
            #[save(default = true)]
            let is_owed = false;
            say("b").await;
            if is_owed {
                tell("badge").await;
            }
        })
    };
    splice(old(), 1, new()).is("a | a a <badge> b b b");
    splice(old(), 4, new()).is("a a a b | b b <badge>");
}
