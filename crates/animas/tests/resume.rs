//! Cloning, saving and loading a running program.
#![cfg(feature = "serde")]

mod common;
#[path = "common/counting.rs"]
mod counting;
#[path = "common/nested.rs"]
mod nested;

use std::collections::HashMap;
use std::process::Command;

use animas::prelude::*;
use common::*;
use proptest::prelude::*;
use serde::{Deserialize, Serialize};

const TICKS: usize = 240;

/// The outputs from tick `from` on. Floats print exactly, so equal text means equal bits.
fn finish<S: SignalFn<In = nested::Pad, Out: std::fmt::Debug>>(
    mut program: S,
    from: usize,
) -> String {
    (from..TICKS)
        .map(|number| format!("{:?}\n", program.step(tick(number), nested::pad(number))))
        .collect()
}

/// The program as it is before each tick.
fn snapshots()
-> impl Iterator<Item = (usize, impl SignalFn<In = nested::Pad, Out: std::fmt::Debug> + Save)> {
    let mut program = nested::program();
    (0..TICKS).map(move |number| {
        let before = program.clone();
        program.step(tick(number), nested::pad(number));
        (number, before)
    })
}

fn straight_from(from: usize) -> String {
    finish(nested::program(), 0).split_inclusive('\n').skip(from).collect()
}

#[test]
fn a_clone_at_any_tick_undoes_eight_ticks_of_wrong_input() {
    for (number, mut program) in snapshots() {
        let snapshot = program.clone();
        (number..number + 8)
            .for_each(|wrong| _ = program.step(tick(wrong), nested::pad(wrong * 7 + 3)));
        program = snapshot;
        assert_eq!(finish(program, number), straight_from(number), "tick {number}");
    }
}

/// Runs the test `name` in a new process, which loads `save` and writes what follows.
fn in_child(name: &str, save: &[u8], from: usize) -> String {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("save"), save).unwrap();
    let mut child = Command::new(std::env::current_exe().unwrap());
    let output = child
        .args(["--exact", name])
        .env("RESUME_IN", folder.path())
        .env("RESUME_FROM", from.to_string())
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    std::fs::read_to_string(folder.path().join("rest")).unwrap()
}

/// If this is the child, does its part and says so.
fn as_child(resume: impl FnOnce(&[u8], usize) -> String) -> bool {
    let Some(folder) = std::env::var_os("RESUME_IN").map(std::path::PathBuf::from) else {
        return false;
    };
    let rest = resume(
        &std::fs::read(folder.join("save")).unwrap(),
        std::env::var("RESUME_FROM").unwrap().parse().unwrap(),
    );
    std::fs::write(folder.join("rest"), rest).is_ok()
}

fn loaded<S: Save>(mut program: S, bytes: &[u8]) -> S {
    program.load(bytes).unwrap();
    program
}

#[test]
fn a_save_at_any_tick_resumes_in_another_process() {
    if as_child(|bytes, from| finish(loaded(nested::program(), bytes), from)) {
        return;
    }
    for (number, program) in snapshots() {
        let rest = in_child(
            "a_save_at_any_tick_resumes_in_another_process",
            &program.save().unwrap(),
            number,
        );
        assert_eq!(rest, straight_from(number), "tick {number}");
    }
}

#[test]
fn a_save_loads_into_a_program_that_has_run_past_it() {
    let (_, late) = snapshots().last().unwrap();
    for (number, program) in snapshots().step_by(7) {
        assert_eq!(
            finish(loaded(late.clone(), &program.save().unwrap()), number),
            straight_from(number)
        );
    }
}

/// Written in formats 1 and 2. Every later release must load these, and go on as shown.
#[test]
fn frozen_saves_still_load() {
    let fixture = concat!(include_str!("data/saves-v1.txt"), include_str!("data/saves-v2.txt"));
    for line in fixture.lines() {
        let (number, hex) = line.split_once(' ').unwrap();
        let bytes: Vec<u8> = (0..hex.len())
            .step_by(2)
            .map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap())
            .collect();
        let number = number.parse().unwrap();
        assert_eq!(finish(loaded(nested::program(), &bytes), number), straight_from(number));
    }
    assert_eq!(fixture.lines().count(), 16);
}

#[script]
fn two_chimes() -> impl Task<In = (), Yield = (), Result = ()> + Save {
    emit('A').await;
    wait(FRAME * 300).await;
    emit('B').await;
}

/// What is emitted on these ticks, each with its tick.
fn heard(
    program: &mut impl SignalFn<In = (), Out = (Status<(), ()>, Batch<char>)>,
    ticks: std::ops::Range<usize>,
) -> String {
    ticks
        .flat_map(|number| {
            program.step(tick(number), ()).1.into_iter().map(move |sent| format!("{sent}{number}"))
        })
        .collect()
}

#[test]
fn a_resumed_script_emits_what_is_left_and_nothing_twice() {
    let mut program = two_chimes().collecting::<char>();
    if as_child(|bytes, from| heard(&mut loaded(program.clone(), bytes), from..400)) {
        return;
    }
    assert_eq!(heard(&mut program, 0..121), "A0");
    assert_eq!(
        in_child(
            "a_resumed_script_emits_what_is_left_and_nothing_twice",
            &program.save().unwrap(),
            121
        ),
        "B300"
    );
}

#[script]
fn hopper() -> impl Task<In = bool, Yield = char, Result = Never> + Save {
    loop {
        until(on_input(edge()), constant('_')).await;
        wait(FRAME * 3).showing('^').await;
    }
}

#[test]
fn restoring_with_jump_held_makes_no_new_jump_or_edge() {
    let mut program = hopper().map(Status::output).fanout(edge().then(count()).then(hold(0)));
    program.step(tick(0), false);
    assert_eq!(program.step(tick(1), true), ('^', 1));
    let bytes = program.save().unwrap();
    (2..9).for_each(|number| _ = program.step(tick(number), false));
    program.load(&bytes).unwrap();
    assert_eq!(
        [2, 3, 4, 5].map(|number| program.step(tick(number), true)),
        [('^', 1), ('^', 1), ('_', 1), ('_', 1)]
    );
}

mod other_shapes {
    use super::*;

    fn refused(saved: impl Save, mut other: impl Save) {
        let before = other.save().unwrap();
        assert_eq!(other.load(&saved.save().unwrap()), Err(SaveError::OtherProgram));
        assert_eq!(other.save().unwrap(), before);
    }

    #[test]
    fn other_combinators_are_refused_even_where_they_have_not_started() {
        refused(hold(1_u8), previous(1_u8));
        refused(edge().then(count()), edge().then(take_events(1)));
        let pulse = || identity::<f32>().fanout(now(()));
        refused(switch(pulse(), |()| integral(0.0)), switch(pulse(), |()| derivative()));
        refused(switch(pulse(), |()| integral(0.0)), switch(pulse(), |()| integral(0.0)).delayed());
        refused(parallel([edge(), edge()]), parallel([edge()]));
    }

    #[test]
    fn other_data_is_refused() {
        #[derive(Clone, Serialize, Deserialize)]
        struct Size {
            width: u8,
        }
        #[derive(Clone, Serialize, Deserialize)]
        struct Health {
            hearts: u8,
        }
        refused(hold(1.0_f32), hold([0_u8; 4]));
        refused(hold(1_u32), hold(1_i32));
        refused(hold(Size { width: 1 }), hold(Health { hearts: 1 }));
        refused(
            hold(1_u8).fanout(hold_delayed(2_u8)),
            hold(1_u8).fanout(hold_delayed(2_u8)).map(drop),
        );
        refused(previous(7_u8).split(previous(1.0_f32)), previous(0_u8).split(previous(1_u32)));
    }

    #[test]
    fn code_chosen_at_run_time_never_loads_as_other_code() {
        refused(
            constant::<(), _>(1).boxed_saveable("one"),
            constant::<(), _>(2).boxed_saveable("two"),
        );
        refused(previous(1).boxed_saveable("same"), initially(1).boxed_saveable("same"));
        refused(
            Either::<_, animas::adapters::Edge>::Left(edge()),
            Either::<animas::adapters::Edge, _>::Right(edge()),
        );
    }

    mod original {
        use super::*;
        #[script]
        pub fn guard() -> impl Task<In = (), Yield = bool, Result = ()> + Save {
            wait(secs(1.0)).showing(true).await;
            wait(secs(2.0)).showing(false).await;
        }
    }

    mod reformatted_and_tuned {
        use super::*;
        #[script]
        #[rustfmt::skip]
        pub fn guard() -> impl Task<In = (), Yield = bool, Result = ()> + Save {
            // A comment.
            wait(secs(1.0,),)
                .showing(true)
                .await; wait(secs(2.5)).showing(false).await;
        }
    }

    mod rewritten {
        use super::*;
        #[script]
        pub fn guard() -> impl Task<In = (), Yield = bool, Result = ()> + Save {
            wait(secs(1.0)).showing(false).await;
            wait(secs(2.0)).showing(true).await;
        }
    }

    #[test]
    fn a_version_keeps_saves_across_an_edit_until_it_is_raised_or_the_awaits_change() {
        macro_rules! guard {
            ($version:literal, $($body:tt)*) => {{
                #[script(version = $version)]
                fn guard() -> impl Task<In = (), Yield = bool, Result = ()> + Save { $($body)* }
                guard()
            }};
        }
        let mut old = guard!(1, wait(secs(3.0)).showing(true).await);
        old.step(Tick::FIRST, ());
        old.step(Tick::new(secs(2.0)), ());
        let mended = loaded(guard!(1, wait(secs(3.0)).showing(false).await), &old.save().unwrap());
        assert_eq!(trace(mended, [(); 2]), [Running(false), Done(())]);
        refused(old.clone(), guard!(2, wait(secs(3.0)).showing(true).await));
        refused(old, guard!(1, during(secs(3.0), constant(true)).await));
    }

    #[test]
    fn a_script_is_known_by_its_code_and_not_by_its_layout() {
        assert_eq!(reformatted_and_tuned::guard().load(&original::guard().save().unwrap()), Ok(()));
        refused(original::guard(), rewritten::guard());
    }
}

#[test]
fn a_hash_map_loads_whatever_its_order() {
    let map: HashMap<u8, Option<u8>> =
        (0..50).map(|key| (key, (key % 3 == 0).then_some(key))).collect();
    assert_eq!(
        trace(loaded(hold(HashMap::new()), &hold(map.clone()).save().unwrap()), [Quiet]),
        [map]
    );
}

#[test]
fn state_that_could_not_load_again_is_refused_when_saving() {
    #[derive(Clone, Serialize, Deserialize)]
    struct OneWay {
        #[serde(skip_serializing)]
        _lost: u8,
    }
    #[derive(Clone, Serialize, Deserialize)]
    struct Unread {
        #[serde(skip_deserializing)]
        _lost: u8,
    }
    assert!(matches!(hold(OneWay { _lost: 1 }).save(), Err(SaveError::Unsupported(_))));
    assert!(matches!(hold(Unread { _lost: 1 }).save(), Err(SaveError::Unsupported(_))));
}

#[test]
fn each_kind_of_bad_save_has_its_error() {
    let (bytes, mut program) = (edge().save().unwrap(), edge());
    for length in 0..bytes.len() {
        assert_eq!(program.load(&bytes[..length]), Err(SaveError::Truncated));
    }
    let changed = |at: usize| [&bytes[..at], &[bytes[at] ^ 0x40], &bytes[at + 1..]].concat();
    assert_eq!(program.load(&changed(0)), Err(SaveError::NotASave));
    assert_eq!(program.load(&changed(6)), Err(SaveError::UnknownVersion(3 ^ 0x40)));
    assert_eq!(program.load(&changed(24)), Err(SaveError::Damaged));
    assert_eq!(program.load(&[&bytes[..], &[0]].concat()), Err(SaveError::Damaged));
}

/// Mends the checksum, so that damage reaches the decoder.
fn reseal(bytes: &mut [u8]) {
    let (covered, sum) = bytes.split_at_mut(bytes.len() - 8);
    let hash = covered.iter().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01b3)
    });
    sum.copy_from_slice(&hash.to_le_bytes());
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn damaged_bytes_cause_no_panic_and_no_huge_allocation(
        number in 0..TICKS,
        damages in prop::collection::vec((any::<prop::sample::Index>(), prop::collection::vec(prop_oneof![any::<u8>(), Just(0xff)], 1..10)), 100),
    ) {
        let (_, mut program) = snapshots().nth(number).unwrap();
        let sound = program.save().unwrap();
        for (place, junk) in damages {
            let mut bytes = sound.clone();
            bytes[place.index(sound.len())..].iter_mut().zip(junk).for_each(|(byte, junk)| *byte = junk);
            prop_assert!(bytes == sound || program.load(&bytes).is_err());
            reseal(&mut bytes);
            let usage = counting::usage_of(|| _ = program.clone().load(&bytes));
            prop_assert!(usage.largest < 1 << 16, "{usage:?}");
        }
        prop_assert_eq!(program.save().unwrap(), sound);
    }
}

/// The first release's `Archive` was both, so it stays so.
const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<animas::Archive<'_>>();
};
