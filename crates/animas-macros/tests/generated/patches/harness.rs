// The fixed part of the program that `mod.rs` builds. It prints a verdict for each load.
//
// It asks what a player would: the spliced run is the old release up to the save and the new one
// after it, and is judged by what the game receives. It knows nothing of lines.
#![allow(unused)]

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use animas::prelude::{Save, SaveBoxed, SaveError, SignalFn, Status, Task, Tick};
use animas::prelude::{during, emit, fold, script, secs, signal, timeout};
use animas::{Patched, join_all, priority, request};

type Quest = SaveBoxed<(), Status<(), ()>>;
/// What happened, as in `("lock", 104)`.
type Happening = (&'static str, u32);

/// The steps that a `say` lasts.
const STEPS: u32 = 3;

struct Release {
    quest: Quest,
    /// Each number that stands inside a function, with the number in that function's name.
    owners: &'static [(u32, u32)],
}

/// What is outside the scripts.
#[derive(Clone, Default)]
struct World {
    counts: BTreeMap<Happening, u32>,
    /// The branches that have been chosen.
    chosen: BTreeSet<u32>,
    /// The number and the age of each timer that ran on the latest step.
    timers: BTreeSet<(u32, u32)>,
}

thread_local!(static WORLD: RefCell<World> = RefCell::default());

fn count(happening: Happening) {
    WORLD.with_borrow_mut(|world| *world.counts.entry(happening).or_default() += 1);
}

fn note(number: u32) {
    count(("note", number));
}

fn earn<T: std::str::FromStr<Err: std::fmt::Debug>>(number: u32) -> T {
    number.to_string().parse().unwrap()
}

/// No report excuses a variable that has lost its value.
fn spend(number: u32, money: impl ToString) {
    assert_eq!(money.to_string(), number.to_string());
}

fn flag(number: u32) -> bool {
    number % 2 == 0
}

fn not(flag: bool) -> bool {
    !flag
}

fn twice(_: u32) -> std::ops::Range<u32> {
    0..2
}

fn once(number: u32) -> bool {
    number % 2 == 1 && WORLD.with_borrow_mut(|world| world.chosen.insert(number))
}

#[derive(Clone)]
struct Ask(u32);

impl animas::Request for Ask {
    type Reply = ();
}

fn ask(number: u32) -> impl Task<In = (), Yield = (), Result = ()> + Save {
    request(Ask(number))
}

fn say(number: u32) -> impl Task<In = (), Yield = (), Result = ()> + Save {
    let show = move |age: u32| {
        WORLD.with_borrow_mut(|world| world.timers.insert((number, age)));
    };
    during(secs(STEPS.into()), fold(0, |age, ()| age + 1).map(show))
}

/// An event that a save can tell nothing about, as a game's own enum is.
#[derive(Clone)]
struct Opaque(String);

macro_rules! tasks {
    ($name:ident, $event:expr) => {
        mod $name {
            use super::*;

            pub fn tell<Y: animas::Data>(number: u32) -> animas::adapters::Emit<(), Y, impl animas::Data + use<Y>> {
                emit($event(format!("tell {number}")))
            }

            pub fn hold(number: u32) -> impl Task<In = (), Yield = (), Result = ()> + Save {
                let locked = emit($event(format!("lock {number}"))).and_then(move |()| say(number));
                locked.finally($event(format!("unlock {number}")))
            }

            #[script]
            pub fn job(number: u32) -> impl Task<In = (), Yield = (), Result = ()> + Save {
                emit($event(format!("lock {number}"))).await;
                #[defer]
                emit($event(format!("unlock {number}")));
                say(number).await;
            }
        }
    };
}

tasks!(text, String::from);
tasks!(opaque, Opaque);

/// Takes one step, and tells whether the quest goes on.
fn step(quest: &mut Quest) -> bool {
    WORLD.with_borrow_mut(|world| world.timers.clear());
    let ((status, opaque), text) = Tick::new(secs(1.0))
        .collect::<String, _>(|tick| tick.collect::<Opaque, _>(|tick| quest.step(tick, ())));
    for event in opaque.iter().map(|event| &event.0).chain(text.iter()) {
        let (verb, number) = event.split_once(' ').unwrap();
        let verb = ["tell", "lock", "unlock"].into_iter().find(|known| *known == verb).unwrap();
        count((verb, number.parse().unwrap()));
    }
    quest.answer(|Ask(number)| Some(count(("ask", number))));
    status.running().is_some()
}

fn whole_run(release: &Release) -> World {
    WORLD.take();
    let mut quest = release.quest.clone();
    while step(&mut quest) {}
    WORLD.take()
}

/// The number of each thing that went wrong in the spliced run that has just ended.
fn faults(wholes: &[&World], before: &World, after: &World) -> Vec<(String, u32)> {
    let spliced = WORLD.take();
    let times = |world: &World, happening: &Happening| world.counts.get(happening).copied().unwrap_or(0);
    let mut faults = Vec::new();
    for happening in wholes.iter().chain([&&spliced]).flat_map(|world| world.counts.keys()) {
        let each = Vec::from_iter(wholes.iter().map(|whole| times(whole, happening)));
        let got = times(&spliced, happening);
        if got > *each.iter().max().unwrap() || got < *each.iter().min().unwrap() {
            faults.push((format!("{happening:?} {got} times, against {each:?}"), happening.1));
        }
        if happening.0.ends_with("lock") && times(&spliced, &("lock", happening.1)) != times(&spliced, &("unlock", happening.1)) {
            faults.push((format!("lock {} is not released once", happening.1), 0));
        }
    }
    for (number, age) in &after.timers {
        if *age > 1 && !before.timers.contains(&(*number, age - 1)) {
            faults.push((format!("timer {number} has another's state"), *number));
        }
    }
    faults
}

fn is_guess(report: &str) -> bool {
    ["a guess", "goes on as", "afresh"].iter().any(|words| report.contains(words))
}

/// Saves the first of `releases` after `steps`, and loads that into each of the others in turn.
fn verdict(releases: &[&Release], wholes: &[&World], steps: u32) -> Option<String> {
    WORLD.take();
    let mut quest = releases[0].quest.clone();
    (0..steps).all(|_| step(&mut quest)).then_some(())?;
    let mut report = String::new();
    let mut before = World::default();
    for (number, release) in releases.iter().enumerate().skip(1) {
        // Half of the time, the player saves again before a step has run.
        if number > 1 && steps % 2 == 0 && !step(&mut quest) {
            return None;
        }
        if number == 1 || steps % 2 == 0 {
            before = WORLD.with_borrow(World::clone);
        }
        let bytes = quest.save().unwrap();
        quest = release.quest.clone();
        match std::env::args().nth(1).as_deref() {
            Some("skip-the-load") => {}
            _ => match quest.load_patched(&bytes) {
                Ok(patched) => report += &patched.to_string(),
                Err(SaveError::Lost(lost)) => return Some(format!("lost: {}", lost.cause)),
                Err(error) => return Some(format!("WRONG: {error}")),
            },
        }
    }
    let goes_on = step(&mut quest);
    let after = WORLD.with_borrow(World::clone);
    while goes_on && step(&mut quest) {}
    let faults = faults(wholes, &before, &after);
    let is_named = |number: u32| {
        let owners = releases.iter().flat_map(|release| release.owners).filter(|(own, _)| *own == number);
        let mut names = owners.map(|(_, owner)| format!("_{owner}(")).chain([format!("({number})")]);
        names.any(|name| report.contains(&name))
    };
    let is_told = |(what, number): &&(String, u32)| {
        is_named(*number) || (what.contains("lock") && report.contains("clean-up that was owed never"))
    };
    // The manual's limit: a task that neither emits nor asks is taken to do nothing.
    let is_in_a_sub_script = |number: u32| releases.iter().flat_map(|release| release.owners).any(|(own, _)| *own == number);
    let is_out_of_sight = |(what, number): &(String, u32)| what.contains("note") && is_in_a_sub_script(*number);
    let mut untold = faults.iter().filter(|fault| !is_told(fault));
    if !is_guess(&report) && untold.clone().next().is_some() && untold.all(is_out_of_sight) {
        return Some("unseen: a call in a sub-script".into());
    }
    Some(match (faults.iter().find(|fault| !is_told(fault)), is_guess(&report)) {
        (Some((what, _)), false) => format!("WRONG: {what}; the report is {report:?}"),
        (_, true) if faults.is_empty() => "guessed rightly".into(),
        (_, true) => "guessed, with a fault".into(),
        _ if faults.is_empty() => "resumed".into(),
        _ => "named the effect".into(),
    })
}

fn check(seed: u64, is_unseen: [bool; 2], releases: [Release; 3]) {
    let [a, b, c] = &releases;
    let [whole_a, whole_b, whole_c] = releases.each_ref().map(whole_run);
    let runs: [(&str, &[&Release], &[&World], bool); 4] = [
        ("patch", &[a, b], &[&whole_a, &whole_b], is_unseen[0]),
        ("patch", &[b, c], &[&whole_b, &whole_c], is_unseen[1]),
        ("in a row", &[a, b, c], &[&whole_a, &whole_b, &whole_c], is_unseen[0] || is_unseen[1]),
        ("unedited", &[a, a], &[&whole_a], false),
    ];
    for (run, (kind, releases, wholes, is_unseen)) in runs.into_iter().enumerate() {
        for steps in 1..200 {
            let Some(mut verdict) = verdict(releases, wholes, steps) else { break };
            if is_unseen {
                verdict = verdict.replace("WRONG", "unseen");
            }
            println!("{kind}: {verdict} (seed {seed}, run {run}, step {steps})");
        }
    }
}

