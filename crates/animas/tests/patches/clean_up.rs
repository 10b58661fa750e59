//! A clean-up that is owed is paid on the first step after the load, or the report says that it is not.

use animas::ChangeKind::Skipped;
use animas::priority;

use super::spliced::*;
use super::*;

const PAID: &str = "is paid on the next step";

#[script]
fn attack(token: u8) -> impl Task<In = (), Yield = String, Result = ()> + Save {
    tell(format!("take {token}")).await;
    #[defer]
    tell(format!("give {token}"));
    say("hit").await;
}

#[test]
fn a_line_that_starts_afresh_pays_what_the_old_one_owed() {
    let old = quest!({
        priority(|()| false, say("idle")).otherwise(attack(1)).await;
    });
    let new = quest!({
        #[save(instead_of = "priority(|()| false, say(\"idle\")).otherwise(attack(1))")]
        priority(|()| 1 > 2, say("ow")).or(|()| false, say("idle")).otherwise(attack(1)).await;
    });
    splice(old, 2, new)
        .is("<take 1> hit hit | <give 1> <take 1> hit hit hit <give 1>")
        .reports(Moved, PAID);
}

#[test]
fn a_finally_in_a_new_wrapper_is_lost_until_the_remedy_pays_it() {
    let old = || {
        quest!({
            hold_lock("door", 2.0).await;
        })
    };
    let lost = refusal(
        old(),
        1,
        quest!({
            timeout(secs(9.0), hold_lock("door", 2.0)).await;
        }),
    );
    assert!(lost.remedy.contains(r#"#[save(instead_of = "line_362fb9")]"#), "{lost}");
    let allowed = quest!({
        #[save(instead_of = "line_362fb9")]
        timeout(secs(9.0), hold_lock("door", 2.0)).await;
    });
    splice(old(), 1, allowed).is("door | <unlock door> door <unlock door>").reports(Moved, PAID);
}

#[test]
fn another_call_does_not_pay_for_it() {
    let new = quest!({
        #[save(instead_of = "attack(1)")]
        attack(2).await;
    });
    splice(
        quest!({
            attack(1).await;
        }),
        2,
        new,
    )
    .is("<take 1> hit hit | <take 2> hit hit hit <give 2>")
    .reports(Skipped, "never runs");
}

#[test]
fn a_line_that_leaves_the_scope_of_a_defer_pays_it() {
    let old = quest!({
        let door = 7;
        #[defer]
        tell(format!("close {door}"));
        say("a").await;
        say("b").await;
    });
    let new = quest!({
        {
            let door = 0;
            #[defer]
            tell(format!("close {door}"));
            say("a").await;
        }
        say("b").await;
    });
    splice(old, 4, new).is("a a a b | <close 7> b b").reports(Moved, PAID);
}

macro_rules! raid {
    ([$($argument:tt)*] $($line:tt)*) => {{
        #[script($($argument)*)]
        fn raid() -> impl Task<In = (), Yield = String, Result = ()> + Save {
            #[defer]
            tell("leave");
            $($line)*
        }
        raid()
    }};
}

fn old_raid() -> impl Quest {
    raid!([] attack(1).await;)
}

#[test]
fn a_script_that_restarts_pays_what_still_has_its_code() {
    let new = raid!([restart] let loot = 5; say("in").await; attack(1).await; tell(loot).await;);
    // Without `loot` the line cannot be built, so only the defer has its code.
    splice(old_raid(), 2, new).reports(Moved, PAID).reports(Skipped, "never runs");

    let new = quest!(with {
        #[script(restart)]
        fn attack(token: u8) -> impl Task<In = (), Yield = String, Result = ()> + Save {
            #[defer]
            tell(format!("give {token}"));
        }
    } { attack(1).await; });
    splice(
        quest!({
            attack(1).await;
        }),
        2,
        new,
    )
    .is("<take 1> hit hit | <give 1> <give 1>");
}

#[test]
fn a_fallback_pays_what_a_lost_sub_script_owed() {
    let old = quest!({
        say("x").await;
        attack(1).await;
    });
    let new = quest!(with {
        #[script]
        fn attack(token: u8) -> impl Task<In = (), Yield = String, Result = ()> + Save {
            tell(format!("take {token}")).await;
            #[defer]
            tell(format!("give {token}"));
        }
    } {
        #[save(fallback)]
        say("x").await;
        attack(1).await;
    });
    splice(old, 4, new).is("x x x <take 1> hit | <give 1> x x <take 1> <give 1>");
}

#[test]
fn a_script_that_is_cancelled_before_its_next_step_still_pays() {
    let mut old = quest!({
        #[defer]
        tell("close");
        say("a").await;
    });
    let mut new = quest!({
        {
            #[defer]
            tell("close");
        }
        say("a").await;
    });
    play(&mut old, 1);
    new.load_patched(&old.save().unwrap()).unwrap();
    let ((), events) = Tick::FIRST.collect::<String, _>(|tick| new.cancel(tick));
    assert_eq!(events.to_vec(), ["close"]);
}

macro_rules! game {
    ($main:expr $(, $side:ident = $task:expr)?; $($note:ident)?) => {{
        #[derive(Clone, Save)]
        struct Game<A> {
            #[save(part $(, $note)?)]
            main: A,
            $(#[save(part)] $side: A,)?
        }
        impl<A: Quest> SignalFn for Game<A> {
            type In = ();
            type Out = A::Out;

            fn step(&mut self, tick: Tick<'_>, (): ()) -> A::Out {
                $(_ = self.$side.step(tick, ());)?
                self.main.step(tick, ())
            }
        }
        Game { main: $main $(, $side: $task)? }
    }};
}

#[test]
fn a_field_that_is_removed_tells_of_its_clean_up() {
    let old = game!(hold_lock("main", 3.0), side = hold_lock("side", 9.0););
    splice(old, 2, game!(hold_lock("main", 3.0);))
        .is("main main | <unlock main>")
        .reports(Skipped, "clean-up");
}

#[test]
fn a_field_that_restarts_pays_for_its_script() {
    let new = game!(raid!([]); restart);
    splice(game!(raid!([] say("a").await;);), 1, new)
        .is("a | <leave> <leave>")
        .reports(Moved, PAID);
}
