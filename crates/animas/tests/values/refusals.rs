//! What `save` refuses, what it says, and what it must not refuse.

use std::borrow::Cow;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use animas::{Blueprint, Saved};
use serde::{Deserializer, Serializer};

use super::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Mood {
    Idle { since: u8 },
    Chase { since: u8, target: u8 },
    Flee { since: u8 },
}

const CHASE: Mood = Mood::Chase { since: 1, target: 9 };

#[test]
fn a_refusal_names_the_script_the_variable_and_the_cause() {
    #[script]
    fn guard() -> impl Task<In = (), Yield = bool, Result = ()> + Save {
        let mood = CHASE;
        wait(secs(1.0)).showing(mood == CHASE).await;
    }
    #[script]
    fn castle() -> impl Task<In = (), Yield = bool, Result = ()> + Save {
        guard().await;
    }
    let line = line!() - 6;
    let mut castle = castle();
    castle.step(Tick::FIRST, ());
    assert_eq!(
        castle.save().unwrap_err().to_string(),
        format!(
            "the state cannot be saved: `guard` ({}:{line}): the variable `mood`: a \
             `values::refusals::Mood` would load as another value: the field `target` is lost; an \
             `untagged` enum loads as the first variant that fits, so give it a tag",
            file!()
        )
    );

    #[derive(Clone, Save)]
    struct Keep {
        moods: Vec<Mood>,
    }
    let refusal = Keep { moods: vec![CHASE] }.save().unwrap_err().to_string();
    assert!(refusal.contains("`Keep.moods` ("), "{refusal}");
}

#[test]
fn an_untagged_variant_that_would_load_as_another_is_refused() {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Metres(u8);
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Length {
        Plain(u8),
        Twin(u8),
        Wide(u32),
        Metres(Metres),
    }
    comes_back((Mood::Idle { since: 1 }, Length::Plain(1), Length::Wide(256)));
    is_refused(vec![CHASE], "the field `target` is lost");
    is_refused(Length::Wide(1), "a `u32` of 1 comes back as a `u8` of 1");
    is_refused(vec![Length::Metres(Metres(1))], "written alike");
    assert!(previous(Mood::Flee { since: 1 }).save().is_err());
    assert!(previous(Length::Twin(1)).save().is_err());
}

#[test]
fn what_a_value_owns_does_not_spare_it_the_trial_load() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Walker {
        #[serde(skip_serializing_if = "is_zero")]
        steps: u8,
        #[serde(skip)]
        _cache: Vec<u8>,
    }
    #[derive(Clone, Serialize, Deserialize)]
    struct Guard;
    impl Drop for Guard {
        fn drop(&mut self) {}
    }
    fn is_zero(steps: &u8) -> bool {
        *steps == 0
    }
    assert!(reloaded(&Walker { steps: 1, _cache: vec![1] }).is_ok());
    is_refused(Walker { steps: 0, _cache: Vec::new() }, "missing field `steps`");
    is_refused((Guard, CHASE), "`target`");
}

#[test]
fn a_type_may_borrow_the_text_that_it_parses() {
    #[derive(Clone, Debug, PartialEq)]
    struct Code(u32);
    impl Serialize for Code {
        fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
            to.collect_str(&self.0)
        }
    }
    impl<'de> Deserialize<'de> for Code {
        fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            <&str>::deserialize(from)?.parse().map(Code).map_err(serde::de::Error::custom)
        }
    }
    comes_back(Code(7));
}

#[test]
fn a_value_may_come_back_in_another_form_or_order() {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(into = "String", from = "String")]
    struct Letters(HashSet<char>);
    impl From<Letters> for String {
        fn from(letters: Letters) -> Self {
            letters.0.into_iter().collect()
        }
    }
    impl From<String> for Letters {
        fn from(text: String) -> Self {
            Self(text.chars().collect())
        }
    }
    comes_back(Letters(('a'..='z').collect()));
    comes_back(HashMap::<_, _>::from_iter((0..9).map(|n| (n, HashSet::<u8>::from_iter(0..n)))));
    assert!(previous(Cow::Borrowed("text")).save().is_ok());
    assert!(reloaded(&f32::NAN).unwrap().is_nan());
}

#[test]
fn a_saved_program_may_be_a_value_in_another() {
    struct Prices;
    impl Blueprint for Prices {
        type Program = SaveBoxed<Event<HashSet<u8>>, HashSet<u8>>;

        fn build() -> Self::Program {
            hold(HashSet::from_iter(0..20)).boxed_saveable("prices")
        }
    }
    assert!(reloaded(&Saved::<Prices>::default()).is_ok());
}

#[test]
fn a_type_that_writes_a_clock_or_reads_nothing_still_saves() {
    static CLOCK: AtomicU32 = AtomicU32::new(0);
    #[derive(Clone, Debug, PartialEq)]
    struct Stamp;
    impl Serialize for Stamp {
        fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
            to.serialize_u32(CLOCK.fetch_add(1, Relaxed))
        }
    }
    impl<'de> Deserialize<'de> for Stamp {
        fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
            Ok(Self)
        }
    }
    assert_eq!(previous(Stamp).load(&previous(Stamp).save().unwrap()), Ok(()));
}
