// The fixed part of the program that `edits.rs` builds. It prints a verdict for each save.
#![allow(unused)]

use std::collections::BTreeMap;

use animas::ChangeKind;
use animas::prelude::*;

/// The script's variables, and how many steps the await has taken.
type Shown = (BTreeMap<&'static str, u64>, u32);
/// The line, identity and text of each await.
type Awaits = &'static [(u32, u32, &'static str)];
type Quest = SaveBoxed<(), Status<Shown, ()>>;

fn say(_words: u32, all: Vec<(&'static str, u64)>) -> impl Task<In = (), Yield = Shown, Result = ()> + Save {
    let steps = fold(0, |steps, ()| steps + 1);
    during(secs(3.0), steps.map(move |steps| (all.iter().copied().collect(), steps)))
}

fn mutter(words: u32, all: Vec<(&'static str, u64)>) -> impl Task<In = (), Yield = Shown, Result = ()> + Save {
    timeout(secs(9.0), say(words, all)).map_result(drop)
}

/// Where a copy of the quest is, and what it shows, after a step of no time.
fn look(quest: &Quest, awaits: Awaits) -> Option<(u32, &'static str, Shown)> {
    let (status, report) = quest.clone().watch(Tick::FIRST, ());
    let (_, identity, text) = awaits.iter().find(|(line, ..)| Some(*line) == report.active.first().map(|at| at.line))?;
    Some((*identity, text, status.running()?))
}

fn verdict(old: (&Quest, Awaits), new: (&Quest, Awaits), strict: bool) -> String {
    let bytes = old.0.save().unwrap();
    let mut loaded = new.0.clone();
    let outcome = match (std::env::args().len() > 1, strict) {
        (true, _) => Ok(Default::default()),
        (_, true) => loaded.load(&bytes).map(|()| Default::default()),
        (_, false) => loaded.load_patched(&bytes),
    };
    let report: animas::Patched = match outcome {
        Err(_) if loaded.save() != new.0.save() => return "WRONG: a failed load changed the program".into(),
        Err(SaveError::Lost(_)) => return "lost".into(),
        Err(SaveError::OtherProgram) if strict => return "lost".into(),
        Err(error) => return format!("WRONG: {error}"),
        Ok(report) => report,
    };
    let was = look(old.0, old.1).unwrap();
    let Some(is) = look(&loaded, new.1) else { return "WRONG: it has ended".into() };
    let ((old_values, old_steps), (new_values, new_steps)) = (&was.2, &is.2);
    if new_values.iter().any(|(name, value)| old_values.get(name) != Some(value)) {
        return format!("WRONG: {old_values:?} became {new_values:?}");
    }
    let restarted = report.has(ChangeKind::Restarted);
    if new_steps != if restarted { &1 } else { old_steps } {
        return format!("WRONG: step {old_steps} became {new_steps}");
    }
    let is_reworded = report.changes.iter().any(|change| change.what.contains("goes on as"));
    let is_unedited = new.1.iter().any(|(_, identity, text)| (*identity, *text) == (was.0, was.1));
    let is_retuned = old.1.len() == new.1.len() && old.1.iter().zip(new.1).all(|(old, new)| old.1 == new.1);
    match () {
        _ if restarted => "restarted".into(),
        _ if is.0 == was.0 => "resumed".into(),
        _ if is_retuned => format!("WRONG: no line has moved, but await {} became {}", was.0, is.0),
        // Nothing in the source tells two lines of the same text apart.
        _ if is.1 == was.1 => "twin".into(),
        // One line was cut and another put in its place, which is what rewording looks like.
        _ if (is_reworded || strict) && !is_unedited => "replaced".into(),
        _ => format!("WRONG: await {} became {}", was.0, is.0),
    }
}

fn check(seed: u64, mut old: (Quest, Awaits), new: (Quest, Awaits)) {
    let mut tick = Tick::FIRST;
    while old.0.step(tick, ()).running().is_some() {
        println!("{} (seed {seed})", verdict((&old.0, old.1), (&new.0, new.1), false));
        let strict = verdict((&old.0, old.1), (&new.0, new.1), true);
        if strict.starts_with("WRONG") {
            println!("{strict} (seed {seed}, strict)");
        }
        tick = Tick::new(secs(1.0));
    }
}

macro_rules! check {
    ($seed:literal, $old:ident, $new:ident) => {
        check($seed, ($old::quest().boxed_saveable("quest"), $old::AWAITS), ($new::quest().boxed_saveable("quest"), $new::AWAITS))
    };
}

