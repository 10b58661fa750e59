//! No part takes another's state: `priority`, `join`, `and_then`, sites and background tasks.

use animas::ChangeKind::Skipped;
use animas::{join_all, priority};

use super::spliced::*;
use super::*;

#[script]
fn job(name: &'static str) -> impl Task<In = (), Yield = String, Result = ()> + Save {
    tell(format!("take {name}")).await;
    #[defer]
    tell(format!("give {name}"));
    say(name).await;
}

#[script]
fn flee() -> impl Task<In = (), Yield = String, Result = ()> + Save {
    say("flee").await;
}

fn guard() -> impl Quest {
    quest!({
        priority(|()| false, flee()).otherwise(job("a")).await;
    })
}

#[test]
fn editing_an_idle_branch_disturbs_nothing() {
    let replaced = quest!({
        priority(|()| false, say("hide")).otherwise(job("a")).await;
    });
    splice(guard(), 2, replaced).is("<take a> a a | a <give a>");
    let old = priority(|()| false, flee()).otherwise(job("a"));
    let new = priority(|()| false, job("b")).otherwise(job("a"));
    splice(old, 2, new).is("<take a> a a | a <give a>");
}

#[test]
fn a_renamed_branch_is_known_by_its_condition_beside_a_new_one() {
    #[script(was = "flee")]
    fn bolt() -> impl Task<In = (), Yield = String, Result = ()> + Save {
        say("flee").await;
        tell("safe").await;
    }
    let old = quest!({
        priority(|()| true, flee()).otherwise(job("a")).await;
    });
    let new = quest!({
        priority(|()| true, bolt()).or(|()| false, say("hide")).otherwise(job("a")).await;
    });
    let run = splice(old, 2, new).guesses(Moved, "goes on as `bolt()`").run;
    assert!(run.starts_with("flee flee | flee <safe>"), "{run}");
}

#[test]
fn adding_a_branch_keeps_the_running_one() {
    let old = || {
        quest!({
            priority(|()| true, job("a")).otherwise(flee()).await;
        })
    };
    let new = quest!({
        priority(|()| 1 > 2, job("b")).or(|()| true, job("a")).otherwise(flee()).await;
    });
    let run = splice(old(), 2, new).run;
    assert!(run.starts_with("<take a> a a | a <give a> <take a>"), "{run}");
}

#[test]
fn branches_that_swap_in_a_function_keep_their_own_states() {
    let old = priority(|()| false, hold_lock("flee", 4.0)).or(|()| true, hold_lock("fight", 4.0));
    let new = priority(|()| true, hold_lock("fight", 4.0)).or(|()| false, hold_lock("flee", 4.0));
    let spliced = splice(old.otherwise(say("idle")), 2, new.otherwise(say("idle")));
    assert!(
        spliced.run.starts_with("fight fight | fight fight <unlock fight> fight"),
        "{}",
        spliced.run
    );
    spliced.guesses(Moved, "part 2 goes on as part 1");
}

#[test]
fn parts_of_a_join_can_swap_come_and_go() {
    let old = || {
        quest!({
            join(hold_lock(1, 1.0), hold_lock(2, 5.0)).await;
        })
    };
    let swapped = quest!({
        join(hold_lock(2, 5.0), hold_lock(1, 1.0)).await;
    });
    splice(old(), 3, swapped).is("1 <unlock 1> 2 2 | 2 2 <unlock 2>");

    macro_rules! all {
        ($($part:expr),*) => {
            quest!({ join_all(($($part),*)).map_output(|_| "-".to_owned()).await; })
        };
    }
    splice(all!(job("a"), job("b")), 2, all!(job("c"), job("b"), job("a")))
        .is("<take a> <take b> - - | <take c> - <give b> <give a> - - <give c>")
        .reports(Filled, "`job(\"c\")` is new");
    splice(all!(job("a"), job("b"), job("c")), 2, all!(job("a"), job("c")))
        .is("<take a> <take b> <take c> - - | - <give a> <give c>")
        .reports(Skipped, "a clean-up that was owed never runs");
}

#[test]
fn stages_that_are_appended_run() {
    let old = || say("a").and_then(|()| say("b"));
    let new = old().and_then(|()| tell("key")).and_then(|()| say("c"));
    splice(old(), 3, new.clone())
        .is("a a b | b b <key> c c c")
        .guesses(Moved, "stages have been added");
    splice(new, 3, old()).is("a a b | b b").guesses(Moved, "last stage");
}

#[test]
fn a_stage_put_in_front_takes_no_other_stages_state() {
    let old = quest!({
        say("a").and_then(|()| say("b")).await;
    });
    let new = quest!({
        tell("key").and_then(|()| say("a")).and_then(|()| say("b")).await;
    });
    splice(old, 5, new).is("a a a b b | <key> a a a b b b").guesses(Restarted, "stages");
}

#[test]
fn a_script_goes_on_when_a_wrapper_comes_or_goes() {
    #[script]
    fn shop() -> impl Task<In = (), Yield = String, Result = ()> + Save {
        pay().await;
        tell("sword").await;
    }
    let bare = || {
        quest!({
            shop().await;
        })
    };
    let wrapped = || {
        quest!({
            timeout(secs(60.0), shop()).await;
        })
    };
    splice(bare(), 1, wrapped()).is("<paid> wait | <sword>").guesses(Filled, "go on");
    splice(wrapped(), 1, bare()).is("<paid> wait | <sword>");
}

#[test]
fn a_site_that_is_replaced_passes_nothing_on() {
    macro_rules! status {
        ($name:ident, $task:expr) => {{
            #[signal]
            fn status() -> impl SignalFn<In = (), Out = Status<String, ()>> + Save {
                |()| {
                    let $name = $task.on();
                    $name
                }
            }
            status()
        }};
    }
    splice(status!(poison, hold_lock("poison", 5.0)), 4, status!(shield, hold_lock("shield", 3.0)))
        .is("poison poison poison poison | shield shield <unlock shield>")
        .reports(Dropped, "poison")
        .reports(Skipped, "clean-up");
}

#[test]
fn a_new_defer_is_not_taken_for_a_stopped_task() {
    let old = quest!({
        #[background]
        let rain = say("rain");
        say("a").await;
        rain.stop();
        say("b").await;
        tell("unlock").await;
    });
    let new = quest!({
        #[defer]
        tell("unlock");
        say("a").await;
        say("b").await;
    });
    splice(old, 4, new).is("a a a b | b b <unlock>").reports(Filled, "is new");
}
