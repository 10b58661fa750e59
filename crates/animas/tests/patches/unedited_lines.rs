//! Edits that leave a script's lines as they were, so that a load first takes it for unedited.

use std::cell::Cell;

use animas::SaveData;

use super::spliced::{Boxed, splice};
use super::*;

/// A number that is 0 if it cannot be read.
#[derive(Clone, Serialize)]
#[serde(transparent)]
struct Lenient(u32);

impl<'de> Deserialize<'de> for Lenient {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(u32::deserialize(deserializer).unwrap_or(0)))
    }
}

#[test]
fn a_type_that_forgives_errors_still_gets_its_widened_number() {
    let mut held = previous(Lenient(1));
    held.load_patched(&previous(7_u8).save().unwrap()).unwrap();
    assert_eq!(held.step(Tick::FIRST, Lenient(1)).0, 7);

    let old = quest!(with { fn shown(gold: u8) -> u8 { gold } } {
        let gold = 7_u8;
        say("a").await;
        say(shown(gold)).await;
    });
    let new = quest!(with { fn shown(gold: Lenient) -> u32 { gold.0 } } {
        let gold = Lenient(1);
        say("a").await;
        say(shown(gold)).await;
    });
    let run = splice(old, 1, new).run;
    assert!(run.ends_with(" 7"), "{run}");
}

thread_local! {
    static FLOORS_BUILT: Cell<u32> = const { Cell::new(0) };
}

#[derive(Clone, Save)]
struct Floor<C> {
    #[save(part)]
    below: Boxed,
    count: C,
}

impl<C: Data> SignalFn for Floor<C> {
    type In = ();
    type Out = Status<String, ()>;

    fn step(&mut self, tick: Tick<'_>, (): ()) -> Self::Out {
        self.below.step(tick, ())
    }
}

#[script]
fn dive<C: Data + SaveData + Default + 'static>(
    depth: u32,
    bottom: Boxed,
) -> impl Task<In = (), Yield = String, Result = ()> + Save {
    floor::<C>(depth, &bottom).await;
}

fn floor<C: Data + SaveData + Default + 'static>(depth: u32, bottom: &Boxed) -> Floor<C> {
    FLOORS_BUILT.set(FLOORS_BUILT.get() + 1);
    let below = match depth {
        0 => bottom.clone(),
        _ => dive::<C>(depth - 1, bottom.clone()).boxed_saveable("dive"),
    };
    Floor { below, count: C::default() }
}

#[test]
fn a_misfit_at_every_depth_does_not_double_the_work_at_each() {
    let old = quest!({ say("a").await });
    let new = quest!({
        let gold = String::new();
        say("a").await;
        say(gold).await;
    });
    let save = saved_after(1, dive::<u8>(12, old.boxed_saveable("bottom")));
    FLOORS_BUILT.take();
    let outcome = dive::<String>(12, new.boxed_saveable("bottom")).load_patched(&save);
    assert!(matches!(outcome, Err(SaveError::Lost(_))), "{outcome:?}");
    assert!((13..200).contains(&FLOORS_BUILT.get()), "{}", FLOORS_BUILT.get());
}

#[test]
fn a_loop_over_a_value_that_is_still_to_be_converted_has_a_checksum_of_its_own() {
    let old = quest!({
        let tens = 5_u32;
        for _ in 0..tens {
            say("a").await;
        }
    });
    let new = || {
        quest!({
            #[save(was = "tens", from = |tens: u32| tens * 10)]
            let turns = 5_u32;
            for _ in 0..turns {
                say("a").await;
            }
        })
    };
    let (mut fifty_turns, mut five_turns) = (new(), new());
    fifty_turns.load_patched(&saved_after(1, old)).unwrap();
    five_turns.load(&saved_after(1, new())).unwrap();
    assert_ne!(fifty_turns.checksum(), five_turns.checksum());
}
