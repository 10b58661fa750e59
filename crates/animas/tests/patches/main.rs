//! Saves that follow an edited program. Each edit is loaded alone, and inside a script, a signal,
//! a box, a crowd and a derived struct.
#![cfg(feature = "serde")]

use animas::ChangeKind::{self, Dropped, Filled, Moved, Restarted};
use animas::prelude::*;
use animas::{Lost, Patched};
use serde::{Deserialize, Serialize};

const SECOND: Time = secs(1.0);

/// A script called `quest` with this body, after any items that it needs.
macro_rules! quest {
    ($(#[$($arguments:tt)*])? $(with { $($items:item)* })? { $($body:tt)* }) => {{
        $($($items)*)?
        #[script($($($arguments)*)?)]
        fn quest() -> impl Task<In = (), Yield = String, Result = ()> + Save { $($body)* }
        quest()
    }};
}

mod branches;
mod clean_up;
mod format_2;
mod groups;
mod inputs_that_save;
mod lines;
mod lookalikes;
mod moves;
mod numbers;
mod parts;
mod remedies;
mod spliced;
mod strict;
mod table;
mod tuning;
mod unedited_lines;
mod variables;

trait Quest: Task<In = (), Yield = String, Result = ()> + Save + 'static {}

impl<T: Task<In = (), Yield = String, Result = ()> + Save + 'static> Quest for T {}

/// Shows `text` for three seconds.
fn say(text: impl ToString) -> impl Task<In = (), Yield = String, Result = ()> + Save {
    wait(secs(3.0)).showing(text.to_string())
}

#[script]
fn chapter(inner: impl Quest) -> impl Task<In = (), Yield = String, Result = ()> + Save {
    inner.await;
}

#[signal]
fn wired(inner: impl Quest) -> impl SignalFn<In = (), Out = Status<String, ()>> + Save {
    |()| inner.on()
}

#[derive(Clone, Save)]
struct Game<Q> {
    gold: u32,
    #[save(part)]
    quest: Q,
}

impl<Q: Quest> SignalFn for Game<Q> {
    type In = ();
    type Out = Q::Out;

    fn step(&mut self, tick: Tick<'_>, (): ()) -> Q::Out {
        self.quest.step(tick, ())
    }
}

type Program = SaveBoxed<(), Option<String>>;

/// `quest` in a box, and that inside everything else.
fn settings(quest: impl Quest) -> [Program; 2] {
    fn deep(quest: SaveBoxed<(), Status<String, ()>>) -> Program {
        let member = Game { gold: 0, quest: wired(chapter(quest)) };
        let crowd = crowd(move |_, ()| member.clone()).with_members([(); 2]);
        crowd.gather(None, |_, _, shown| Some(shown)).boxed_saveable("crowd")
    }
    let quest = quest.boxed_saveable("quest");
    [quest.clone().map(Status::running).boxed_saveable("alone"), deep(quest)]
}

fn saved_after(seconds: u32, mut program: impl SignalFn<In = ()> + Save) -> Vec<u8> {
    for number in 0..=seconds {
        let tick = Tick::new(if number == 0 { Time::ZERO } else { SECOND });
        tick.collect::<&str, _>(|tick| program.step(tick, ()));
    }
    program.save().unwrap()
}

/// What the program shows each second, and the events that it emits, until it ends.
fn rest_of(mut program: Program) -> String {
    let mut words = Vec::new();
    loop {
        let (shown, events) = Tick::new(SECOND).collect::<&str, _>(|tick| program.step(tick, ()));
        words.extend(events.first().map(|event| format!("<{event}>")));
        let Some(shown) = shown else { return words.join(" ") };
        words.push(shown);
    }
}

/// Loads a save that `old` made after four seconds into `new`, which must go on with `rest` and
/// report changes of these `kinds`.
#[track_caller]
fn follows(old: impl Quest, new: impl Quest, rest: &str, kinds: &[ChangeKind]) -> Patched {
    let mut last = Patched::default();
    for (old, mut new) in settings(old).into_iter().zip(settings(new)) {
        last = new.load_patched(&saved_after(4, old)).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(Vec::from_iter(last.changes.iter().map(|change| change.kind)), kinds, "{last}");
        assert_eq!(rest_of(new), rest);
    }
    last
}

/// The same load must fail, name the `culprit` and the `remedy`, and leave `new` as it was.
#[track_caller]
fn loses(old: impl Quest, new: impl Quest, culprit: &str, remedy: &str) -> Lost {
    let mut last = None;
    for (old, mut new) in settings(old).into_iter().zip(settings(new)) {
        let before = new.save().unwrap();
        let Err(SaveError::Lost(lost)) = new.load_patched(&saved_after(4, old)) else {
            panic!("it is not lost")
        };
        assert!(lost.cause.contains(culprit) && lost.remedy.contains(remedy), "{lost}");
        assert_eq!(new.save().unwrap(), before);
        last = Some(*lost);
    }
    last.unwrap()
}

/// Saved after four seconds, this has two left of "b".
fn abc() -> impl Quest {
    quest!({
        say("a").await;
        say("b").await;
        say("c").await;
    })
}
