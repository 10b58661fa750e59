//! Edits after which another line, or another part of the same line, looks like the saved one.

use animas::{Request, priority, request};

use super::*;

fn rest(seconds: f64) -> impl Task<In = (), Yield = String, Result = ()> + Save {
    wait(secs(seconds)).showing("rest".to_owned())
}

#[test]
fn a_wait_that_takes_anothers_length_stays_in_its_branch() {
    macro_rules! duel {
        ($won:literal, $lost:literal) => {
            quest!({
                if secs(1.0) > Time::ZERO {
                    rest($won).await;
                } else {
                    rest($lost).await;
                    say("game over").await;
                }
            })
        };
    }
    follows(duel!(6.0, 7.0), duel!(5.0, 6.0), "rest", &[Moved]);
    follows(duel!(6.0, 7.0), duel!(7.0, 6.0), "rest", &[Moved]);
}

#[test]
fn a_wait_that_takes_anothers_length_neither_skips_nor_repeats_a_reward() {
    macro_rules! wage {
        ($before:literal, $after:literal) => {
            quest!({
                rest($before).await;
                emit("pay").await;
                rest($after).await;
            })
        };
    }
    follows(wage!(5.0, 6.0), wage!(2.0, 5.0), "<pay> rest rest rest rest rest", &[Moved]);
    follows(wage!(2.0, 4.0), wage!(4.0, 9.0), "rest", &[Moved]);
    assert_eq!(wage!(4.0, 9.0).load(&saved_after(4, wage!(2.0, 4.0))), Ok(()));

    let lengthened = quest!({
        rest(2.0).await;
        emit("pay").await;
        rest(5.0).await;
        emit("bonus").await;
    });
    loses(wage!(5.0, 6.0), lengthened, "`rest(5.0).await`", "label");
}

#[test]
fn a_retuned_background_task_keeps_its_state_beside_a_new_one() {
    fn alarm(
        name: &'static str,
        seconds: f64,
    ) -> impl Task<In = (), Yield = (), Result = ()> + Save {
        wait(secs(seconds)).and_then(move |()| emit(name))
    }
    let old = quest!({
        #[background]
        alarm("oven", 5.0);
        rest(6.0).await;
    });
    let new = quest!({
        #[background]
        alarm("bell", 8.0);
        #[background]
        alarm("oven", 6.0);
        rest(6.0).await;
    });
    follows(old, new, "<oven> rest", &[Filled, Moved]);
}

#[test]
fn parts_of_one_shape_that_change_places_do_not_swap_their_states() {
    let old = quest!({
        priority(|()| true, during(secs(6.0), constant("fire".to_owned())))
            .or(|()| false, during(secs(2.0), constant("cook".to_owned())))
            .otherwise(say("idle"))
            .await;
    });
    let swapped = quest!({
        priority(|()| false, during(secs(2.0), constant("cook".to_owned())))
            .or(|()| true, during(secs(6.0), constant("fire".to_owned())))
            .otherwise(say("idle"))
            .await;
    });
    let mut loaded = swapped;
    let report = loaded.load_patched(&saved_after(4, old)).unwrap();
    assert!(!report.has(Restarted), "{report}");
    assert_eq!(loaded.step(Tick::new(SECOND), ()), Running("fire".into()));
}

#[script]
fn cook() -> impl Task<In = (), Yield = String, Result = ()> + Save {
    #[defer]
    emit("pan");
    rest(9.0).await;
}

#[test]
fn a_line_does_not_start_afresh_unasked_while_it_owes_a_clean_up_or_has_emitted() {
    let wrapped = || {
        quest!({
            timeout(secs(2.0), cook()).await;
        })
    };
    loses(
        quest!({
            rest(9.0).finally("pan").await;
        }),
        wrapped(),
        "lose a clean-up",
        "instead_of",
    );
    loses(
        quest!({
            emit("gift").and_then(|()| rest(9.0)).await;
        }),
        wrapped(),
        "repeat what it has emitted",
        "instead_of",
    );
    follows(
        quest!({
            rest(9.0).await;
        }),
        wrapped(),
        "rest <pan>",
        &[Restarted],
    );
}

#[test]
fn a_reply_does_not_go_to_another_request() {
    #[derive(Clone)]
    struct Pay(#[expect(dead_code)] u32);
    #[derive(Clone)]
    struct HasKey;
    impl Request for Pay {
        type Reply = bool;
    }
    impl Request for HasKey {
        type Reply = bool;
    }

    let mut old = quest!({
        request(Pay(1)).showing(String::new()).await;
    });
    old.step(Tick::FIRST, ());
    let other = || {
        quest!({
            request(HasKey).showing(String::new()).await;
        })
    };
    assert!(other().load_patched(&old.save().unwrap()).is_ok(), "it has no reply yet");
    old.answer(|Pay(_)| Some(true));
    let error = other().load_patched(&old.save().unwrap()).unwrap_err();
    assert!(error.to_string().contains("lose a reply, as it may be another request"), "{error}");

    let mut dearer = quest!({
        request(Pay(2)).showing(String::new()).await;
    });
    dearer.load_patched(&old.save().unwrap()).unwrap();
    assert_eq!(dearer.step(Tick::new(SECOND), ()), Done(()));
}

#[test]
fn rewording_keeps_a_reply_and_a_script_whose_arguments_change_places() {
    #[derive(Clone)]
    struct Choose(#[expect(dead_code)] &'static str);
    impl Request for Choose {
        type Reply = bool;
    }

    #[script]
    fn talk(
        _first: &'static str,
        _second: &'static str,
    ) -> impl Task<In = (), Yield = String, Result = ()> + Save {
        request(Choose("Go?")).showing(String::new()).await;
    }

    fn goes_on(mut old: impl Quest, mut new: impl Quest) {
        old.step(Tick::FIRST, ());
        old.answer(|Choose(_)| Some(true));
        new.load_patched(&old.save().unwrap()).unwrap();
        assert_eq!(new.step(Tick::new(SECOND), ()), Done(()));
    }
    goes_on(
        quest!({
            talk("Ann", "Bo").await;
        }),
        quest!({
            talk("Bo", "Ann").await;
        }),
    );
    goes_on(
        quest!({
            talk("Ann", "Bo").await;
        }),
        quest!({
            talk("Ann", "Bo".trim()).await;
        }),
    );
    goes_on(
        quest!({
            request(Choose("Go?")).showing(String::new()).await;
        }),
        quest!({
            request(Choose("Leave?")).showing(String::new()).await;
        }),
    );
}
