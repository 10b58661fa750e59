//! Finding the line again.

use super::*;

#[test]
fn an_unedited_program_reports_nothing() {
    follows(abc(), abc(), "b c c c", &[]);
}

#[test]
fn a_script_that_is_not_running_can_be_anything() {
    let old = quest!(with {
        #[script]
        fn later() -> impl Task<In = (), Yield = String, Result = ()> + Save { say("x").await; }
    } { say("a").await; say("b").await; later().await; });
    let new = quest!(with {
        #[script]
        fn later() -> impl Task<In = (), Yield = String, Result = ()> + Save {
            for n in 1..3_u8 { one_step(n.to_string()).await; }
        }
    } { say("a").await; say("b").await; later().await; });
    follows(old, new, "b 1 2", &[]);
}

#[test]
fn awaits_and_statements_can_be_added_cut_and_moved() {
    follows(
        abc(),
        quest!({
            say("a").await;
            say("b").await;
            emit("!").await;
        }),
        "b <!>",
        &[],
    );
    follows(
        abc(),
        quest!({
            say("z").await;
            say("a").await;
            let c = 2 + 1;
            say(c).await;
            say("b").await;
        }),
        "b",
        &[Moved],
    );
    follows(
        abc(),
        quest!({
            say("b").await;
            say("a").await;
        }),
        "b a a a",
        &[Moved],
    );
    follows(
        abc(),
        quest!({
            if true {
                say("b").await;
            }
        }),
        "b",
        &[Moved],
    );
}

#[test]
fn text_and_numbers_can_change_in_the_active_line() {
    let report = follows(
        abc(),
        quest!({
            say("a").await;
            say("B!").await;
            say("c").await;
        }),
        "B! c c c",
        &[Moved],
    );
    let Patched { changes, .. } = &report;
    assert_eq!((&*changes[0].path, changes[0].count), ("Game.quest > wired > chapter > quest", 2));
    assert!(
        report
            .to_string()
            .ends_with(": `say(\"b\").await` goes on as `say(\"B!\").await` (2 times)\n")
    );
    // Every line is retuned, and nothing else has changed.
    let numbered = quest!({
        say(1).await;
        say(2).await;
        say(3).await;
    });
    follows(
        numbered,
        quest!({
            say(10).await;
            say(20).await;
            say(30).await;
        }),
        "20 30 30 30",
        &[Moved],
    );
}

#[test]
fn like_lines_are_told_apart_by_their_neighbours_and_their_patterns() {
    let old = || {
        quest!({
            say("w").await;
            emit("1").await;
            say("w").await;
            emit("2").await;
        })
    };
    let new = quest!({
        emit("0").await;
        say("w").await;
        emit("1").await;
        say("w").await;
        emit("2").await;
    });
    follows(old(), new, "w <2>", &[Moved]);
    let doubtful = quest!({
        say("w").await;
        emit("1").await;
        say("w").await;
        say("w").await;
        emit("2").await;
    });
    loses(old(), doubtful, "`say(\"w\").await`", "label");

    let old = quest!({
        say("a").await;
        match 1 {
            1 => say("w").await,
            2 => {
                say("w").await;
                say("other").await
            }
            _ => {}
        }
    });
    let swapped = quest!({
        say("a").await;
        match 1 {
            2 => {
                say("w").await;
                say("other").await
            }
            1 => say("w").await,
            _ => {}
        }
    });
    follows(old, swapped, "w", &[Moved]);
}

#[test]
fn a_label_finds_its_line_wherever_it_is() {
    let old = quest!({
        say("a").await;
        #[save(label = "ferry")]
        say("b").await;
        say("c").await;
    });
    let new = quest!({
        #[save(label = "ferry")]
        say("y").await;
        say("b").await;
    });
    follows(old, new, "y b b b", &[Moved]);
}

#[test]
fn a_label_can_quote_a_line_that_had_none() {
    loses(
        abc(),
        quest!({
            say("A").await;
            say("B").await;
        }),
        "`say(\"b\").await`",
        "#[save(label = ",
    );
    follows(
        abc(),
        quest!({
            say("A").await;
            #[save(label = "say(\"b\")")]
            say("B").await;
        }),
        "B",
        &[Moved],
    );
}

#[test]
fn a_probe_a_map_or_a_helper_changes_nothing() {
    fn counting() -> impl SignalFn<In = (), Out = String> + Save {
        fold(0, |n, ()| n + 1).map(|n| n.to_string())
    }
    let old = || {
        quest!({
            until(after(secs(7.0), ()), counting()).await;
        })
    };
    follows(
        old(),
        quest!({
            until(after(secs(7.0), ()), counting().then(probe("n")).map(|n| n + "!")).await;
        }),
        "6! 7!",
        &[Moved],
    );
    let in_function = quest!(with {
        fn helper() -> impl Quest { until(after(secs(7.0), ()), counting()) }
    } { helper().await; });
    follows(old(), in_function, "6 7", &[Moved]);
    let in_script = quest!(with {
        #[script]
        fn helper() -> impl Task<In = (), Yield = String, Result = ()> + Save { until(after(secs(7.0), ()), counting()).await }
    } { helper().await; });
    follows(old(), in_script, "6 7", &[Moved]);
}

#[test]
fn a_task_of_another_shape_starts_afresh_from_the_saved_variables() {
    let old = quest!({
        let mut n = 1;
        say("a").await;
        n += 1;
        say(n).await;
    });
    let new = quest!({
        let mut n = 50;
        say("a").await;
        n += 50;
        during(secs(4.0), constant(n.to_string())).await;
    });
    let report = follows(old, new, "2 2 2", &[Restarted]);
    assert!(
        report.to_string().contains("the save has `Wait` where there is now `During`"),
        "{report}"
    );
}

#[test]
fn a_removed_line_is_lost_unless_the_author_says_where_to_go_on() {
    let lost = loses(
        abc(),
        quest!({
            say("a").await;
            say("c").await;
        }),
        "`say(\"b\").await`",
        "instead_of",
    );
    assert_eq!((&*lost.path, lost.file), ("Game.quest > wired > chapter > quest", file!()));
    follows(
        abc(),
        quest!({
            say("a").await;
            #[save(instead_of = "say(\"b\")")]
            say("c").await;
        }),
        "c c",
        &[Restarted],
    );
    follows(
        abc(),
        quest!({
            #[save(fallback)]
            say("a").await;
            say("c").await;
        }),
        "a a c c c",
        &[Restarted],
    );
    follows(
        abc(),
        quest!(
            #[restart]
            {
                emit("go").await;
                one_step("d".to_string()).await;
            }
        ),
        "<go> d",
        &[Restarted],
    );
}

#[test]
fn a_script_that_is_only_renamed_goes_on_as_a_guess() {
    #[script]
    fn errand() -> impl Task<In = (), Yield = String, Result = ()> + Save {
        say("a").await;
        say("b").await;
        say("c").await;
    }
    let report = follows(abc(), errand(), "b c c c", &[Moved]);
    assert!(
        report.changes[0].is_guess && report.to_string().contains("`quest` goes on as `errand`")
    );
    assert!(errand().load(&saved_after(4, abc())).is_err());
}

#[test]
fn a_script_with_another_name_and_other_numbers_is_another_script() {
    #[script]
    fn errand() -> impl Task<In = (), Yield = String, Result = ()> + Save {
        say("a").await;
        say(2).await;
    }
    let old = quest!({
        say("a").await;
        say(1).await;
    });
    loses(old, errand(), "`quest`", "#[script(was = \"quest\")]");
}

#[test]
fn a_script_that_is_renamed_and_edited_needs_its_old_name() {
    #[script]
    fn errand() -> impl Task<In = (), Yield = String, Result = ()> + Save {
        say("a").await;
        say("b").await;
    }
    #[script(was = "quest")]
    fn mission() -> impl Task<In = (), Yield = String, Result = ()> + Save {
        say("a").await;
        say("b").await;
    }
    loses(abc(), errand(), "`quest`", "#[script(was = \"quest\")]");
    follows(abc(), mission(), "b", &[Moved]);
}

#[test]
fn a_finished_script_stays_finished() {
    let mut new = quest!({
        say("new").await;
    });
    assert_eq!(new.load_patched(&saved_after(20, abc())), Ok(Patched::default()));
    assert_eq!(new.step(Tick::FIRST, ()), Done(()));
}

#[test]
fn defers_and_background_tasks_follow_edits() {
    let old = || {
        quest!({
            #[defer]
            emit("old");
            #[background]
            let clock = time();
            say("a").await;
            say("b").await;
            let now = clock.output().unwrap();
            one_step(now.to_string()).await;
        })
    };
    let new = quest!({
        #[background]
        let clock = time();
        say("a").await;
        say("b").await;
        let now = clock.output().unwrap();
        one_step(now.to_string()).await;
    });
    follows(old(), new, "b 6 s", &[Dropped, ChangeKind::Skipped]);
    let new = quest!({
        #[defer]
        emit("old");
        #[background]
        let clock = time();
        #[defer]
        emit("new");
        say("a").await;
        say("b").await;
        clock.stop();
    });
    follows(old(), new, "b <new>", &[Filled]);
}
