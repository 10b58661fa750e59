//! `load` never takes one line or value for another, and a loaded program goes on as a clone would.

use std::collections::{HashMap, HashSet};
use std::fmt::Debug;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::*;

fn strictly(old: impl Quest, mut new: impl Quest) -> Result<String, SaveError> {
    new.load(&saved_after(4, old))?;
    Ok(rest_of(new.map(Status::running).boxed_saveable("rest")))
}

#[test]
fn swapped_lets_keep_their_values_and_swapped_lines_are_refused() {
    let old = quest!(
        #[version = 1]
        {
            let (a, b) = (3, 500);
            say("a").await;
            say("b").await;
            one_step(format!("{a}/{b}")).await;
        }
    );
    let new = quest!(
        #[version = 1]
        {
            let (b, a) = (0, 0);
            say("a").await;
            say("b").await;
            one_step(format!("{a}/{b}")).await;
        }
    );
    assert_eq!(strictly(old, new).unwrap(), "b 3/500");
    let numbered = || {
        quest!({
            say(1).await;
            say(2).await;
            say(3).await;
        })
    };
    assert_eq!(
        strictly(
            numbered(),
            quest!({
                say(1).await;
                say(3).await;
                say(2).await;
            })
        ),
        Err(SaveError::OtherProgram)
    );
    assert_eq!(
        strictly(
            numbered(),
            quest!({
                say(4).await;
                say(5).await;
                say(6).await;
            })
        )
        .unwrap(),
        "5 6 6 6"
    );
}

/// Checks that from every tick, `other` goes on after a load as a clone of `program` does.
#[track_caller]
fn goes_on_as_a_clone<S: SignalFn<In = (), Out: PartialEq + Debug> + Save>(
    mut program: S,
    other: S,
) {
    let rest = |mut program: S| [(); 12].map(|()| program.step(Tick::new(SECOND), ()));
    for number in 0..9 {
        let mut loaded = other.clone();
        loaded.load(&program.save().unwrap()).unwrap();
        let mut twice = other.clone();
        twice.load_patched(&loaded.save().unwrap()).unwrap();
        assert_eq!(loaded.checksum(), program.checksum());
        assert_eq!(
            [rest(loaded), rest(twice)],
            [rest(program.clone()), rest(program.clone())],
            "tick {number}"
        );
        program.step(Tick::new(SECOND), ());
    }
}

#[test]
fn later_turns_start_from_what_was_saved() {
    #[script]
    fn siege(mut rng: Rng) -> impl Task<In = (), Yield = i32, Result = ()> + Save {
        let foes = rng.int(0..1000);
        wait(SECOND).showing(foes).await;
    }
    let [a, b] = [7, 0].map(|seed| repeat(3, siege(Rng::new(seed))));
    goes_on_as_a_clone(a, b);
    let [a, b] = [7, 0].map(|seed| recur(occasionally(Rng::new(seed), secs(2.0))));
    goes_on_as_a_clone(a, b);
    let odd = || fold(false, |odd, ()| !odd);
    let [a, b] =
        [7, 0].map(|from| odd().then(provided(|odd| odd, fold(from, |n, _| n + 1), constant(0))));
    goes_on_as_a_clone(a, b);
    let growing = || fold(Vec::new(), |list: Vec<()>, ()| [list, vec![()]].concat());
    let [a, b] = [7, 0].map(|from| growing().then(replicated(fold(from, |n, ()| n + 1))));
    goes_on_as_a_clone(a, b);
}

#[test]
fn a_loop_over_a_hash_table_keeps_its_order() {
    let keys = quest!({
        let map: HashMap<u32, u32> = (0..6).map(|n| (n, n)).collect();
        for key in map.keys().copied().collect::<Vec<_>>() {
            one_step(key.to_string()).await;
        }
    });
    let mut started = keys.clone();
    started.step(Tick::FIRST, ());
    goes_on_as_a_clone(started, keys);

    #[derive(Clone)]
    struct Opaque;
    let mut opaque = quest!({
        let set = HashSet::from([1_u8]);
        for _ in set.iter().map(|_| Opaque).collect::<Vec<_>>() {
            say("a").await;
        }
    });
    opaque.step(Tick::FIRST, ());
    assert!(matches!(opaque.save(), Err(SaveError::Unsupported(why)) if why.contains("BTreeMap")));
}

#[test]
fn a_finished_inclusive_range_stays_finished() {
    let waves = quest!({
        let mut left = 1..=3_u8;
        while let Some(n) = left.next() {
            one_step(n.to_string()).await;
        }
    });
    goes_on_as_a_clone(waves.clone(), waves);
    let band = quest!({
        let mut band = 0.5..=1.0;
        say("a").await;
        band = *band.end()..=2.0;
        say(format!("{band:?}")).await;
    });
    goes_on_as_a_clone(band.clone(), band);
    let mut unseen = quest!({
        let mut left = std::ops::RangeInclusive::new(1, 3);
        while let Some(n) = left.next() {
            say(n).await;
        }
    });
    unseen.step(Tick::FIRST, ());
    assert!(matches!(unseen.save(), Err(SaveError::Unsupported(why)) if why.contains("`left`")));
    let mut marked = quest!({
        #[save(default = 1..=2)]
        let mut left = 1..=3;
        while let Some(n) = left.next() {
            one_step(n.to_string()).await;
        }
    });
    let saves = [(); 3].map(|()| {
        marked.step(Tick::new(SECOND), ());
        marked.save().is_ok()
    });
    assert_eq!(saves, [true, false, false], "`3..=3` may or may not have an item left");
}

#[test]
fn serdes_attributes_work_for_every_value() {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Loose {
        Number(u8),
        Pair { a: Either<u8, ()>, b: Ease },
    }
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Flat {
        x: i64,
    }
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Bag {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        key: Option<Option<()>>,
        #[serde(flatten)]
        flat: Flat,
        loose: Loose,
    }
    let bag = |key, loose| Bag { key, flat: Flat { x: -5 }, loose };
    for saved in [
        bag(None, Loose::Number(1)),
        bag(Some(None), Loose::Pair { a: Either::Left(1), b: Ease::BackOut }),
    ] {
        let mut loaded = hold(bag(Some(Some(())), Loose::Number(0)));
        loaded.load(&hold(saved.clone()).save().unwrap()).unwrap();
        assert_eq!(loaded.step(Tick::FIRST, Quiet), saved);
    }
}

#[test]
fn saving_and_summing_neither_clone_nor_drop_a_token() {
    static COPIES: AtomicU32 = AtomicU32::new(0);
    #[derive(Serialize, Deserialize)]
    struct Token;
    impl Clone for Token {
        fn clone(&self) -> Self {
            COPIES.fetch_add(1, Relaxed);
            Self
        }
    }
    impl Drop for Token {
        fn drop(&mut self) {
            COPIES.fetch_add(1, Relaxed);
        }
    }
    let [_, mut program] = settings(quest!({
        let token = Token;
        say("a").await;
        drop(token);
    }));
    program.step(Tick::FIRST, ());
    program.save().unwrap();
    program.checksum().unwrap();
    assert_eq!(COPIES.load(Relaxed), 0);
}

#[test]
fn a_checksum_sees_every_value_but_not_the_order_of_a_hash_table() {
    let table = |last: u8| {
        hold((
            HashSet::<u8>::from_iter(0..=last),
            HashMap::<_, _>::from_iter((0..40).map(|n| (n, Ease::Linear))),
        ))
    };
    assert_eq!(table(40).checksum(), table(40).checksum());
    assert_ne!(table(40).checksum(), table(41).checksum());
}

#[test]
fn a_value_that_nests_too_deep_is_refused_both_ways() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Chain(Option<Box<Chain>>);
    let chain =
        |links: usize| hold((0..links).fold(Chain(None), |rest, _| Chain(Some(Box::new(rest)))));
    assert_eq!(chain(0).load(&chain(250).save().unwrap()), Ok(()));
    assert!(matches!(chain(300).save(), Err(SaveError::Unsupported(why)) if why.contains("512")));

    // In format 2 each link is one byte, the tag of `Some`. In format 1 it is a 1.
    let (none, one) = (chain(0).save().unwrap(), chain(1).save().unwrap());
    let link = (24..).find(|at| none[*at] != one[*at]).unwrap();
    let second =
        [&none[24..link], &vec![one[link]; 1_000_000], &none[link..none.len() - 8]].concat();
    for (version, state) in [(2_u16, second), (1, vec![1; 1_000_000])] {
        let length = (state.len() as u64).to_le_bytes();
        let mut bytes =
            [&none[..6], &version.to_le_bytes(), &none[8..16], &length, &state].concat();
        let sum = bytes.iter().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01b3)
        });
        bytes.extend(sum.to_le_bytes());
        assert_eq!(chain(0).load(&bytes), Err(SaveError::TooDeep));
    }
}
