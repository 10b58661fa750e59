//! Skips, saves, requests and clean-up compose, in random trees of tasks.
#![cfg(feature = "serde")]

mod grow;

use std::collections::BTreeSet;
use std::iter::repeat_n;

use animas::prelude::*;
use animas::skippable;
use grow::{Ask, Guard, Log, Node, ROOT, grow, node};

/// How many steps a whole tree took. A skip takes several within one.
fn steps_in(log: &[Log]) -> usize {
    log.iter().filter(|entry| matches!(entry, Log::Stepped(Guard { id: ROOT, .. }))).count()
}

/// The log of one step for each of `keys`, and last those of cancelling twice. The world leaves some
/// requests waiting. With `reload`, the program is saved and loaded before the world answers.
fn play(fresh: &Node, keys: &[i32], reload: bool) -> Vec<Vec<Log>> {
    let mut program = fresh.clone();
    let mut logs = Vec::new();
    let mut steps = 0;
    for key in keys.iter().map(Some).chain([None, None]) {
        let tick = Tick::new(millis(if logs.is_empty() { 0 } else { 100 }));
        let ((), log) = tick.collect(|tick| match key {
            Some(key) => {
                program.step(tick, *key);
            }
            None => program.cancel(tick),
        });
        let mut log = log.to_vec();
        steps += steps_in(&log);
        if reload {
            let bytes = program.save().unwrap();
            program = fresh.clone();
            program.load(&bytes).unwrap();
        }
        program.answer(|Ask(guard)| {
            log.push(Log::Offered(guard));
            (steps + guard.id as usize).is_multiple_of(3).then_some(())
        });
        logs.push(log);
    }
    logs
}

/// Gives the first rule that `logs` break: a task starts, steps, asks and cleans up in that order,
/// cleans up once and as soon as it stops, after those inside it, and asks only while it is stepped.
fn check_order(logs: &[Vec<Log>]) -> Result<(), String> {
    let mut open: Vec<Guard> = Vec::new();
    for (step, log) in logs.iter().enumerate() {
        let mut stepped = BTreeSet::new();
        for entry in log {
            let (Log::Started(guard)
            | Log::Stepped(guard)
            | Log::CleanedUp(guard)
            | Log::Offered(guard)) = *entry;
            if open.contains(&guard) == matches!(entry, Log::Started(_)) {
                return Err(format!("step {step}: {entry:?} is out of turn"));
            }
            match entry {
                Log::Started(_) => open.push(guard),
                Log::Stepped(_) => {
                    stepped.insert(guard.id);
                }
                Log::Offered(_) if !stepped.contains(&guard.id) => {
                    return Err(format!("step {step}: {entry:?} while it is frozen"));
                }
                Log::Offered(_) => {}
                Log::CleanedUp(_) if open.iter().any(|inner| inner.parent == Some(guard.id)) => {
                    return Err(format!("step {step}: {entry:?} came before a clean-up inside it"));
                }
                Log::CleanedUp(_) => open.retain(|other| *other != guard),
            }
        }
        let cancelled = step + 2 >= logs.len();
        let is_late =
            |guard: &&Guard| cancelled || !guard.may_freeze && !stepped.contains(&guard.id);
        if let Some(guard) = open.iter().find(is_late) {
            return Err(format!("step {step}: {guard:?} has stopped with no clean-up"));
        }
    }
    Ok(())
}

/// How much the trees did, so that doing nothing cannot pass.
#[derive(Debug, Default)]
struct Tally {
    clean_ups: usize,
    offers: usize,
    skipped_steps: usize,
}

fn check_tree(seed: u64, forgetful: bool, tally: &mut Tally) -> Result<(), String> {
    let mut rng = Rng::new(seed);
    let tree = grow(&mut rng, forgetful);
    let presses = every(millis(100) * i64::from(rng.int(1..8)));
    let scene = node(skippable(presses, tree.clone()));
    let keys = Vec::from_iter((0..rng.int(0..20)).map(|_| rng.int(0..8)));
    let skipped = play(&scene, &keys, false);

    // Whoever watches instead holds each key for as many steps as the skip repeated it.
    let held = keys.iter().zip(&skipped).flat_map(|(key, log)| repeat_n(*key, steps_in(log)));
    let held = Vec::from_iter(held);
    let watched = play(&tree, &held, false);
    if skipped.concat() != watched.concat() {
        return Err("skipping changes what happens".into());
    }
    check_order(&watched)?;
    if play(&scene, &keys, true) != skipped {
        return Err("saving changes what happens".into());
    }

    for log in &skipped {
        tally.clean_ups += log.iter().filter(|entry| matches!(entry, Log::CleanedUp(_))).count();
        tally.offers += log.iter().filter(|entry| matches!(entry, Log::Offered(_))).count();
        tally.skipped_steps += steps_in(log).saturating_sub(1);
    }
    Ok(())
}

#[test]
fn skipping_and_saving_change_nothing_and_each_clean_up_comes_once() {
    let mut tally = Tally::default();
    let fault = |seed| Some(format!("tree {seed}: {}", check_tree(seed, false, &mut tally).err()?));
    let faults = Vec::from_iter((0..600).filter_map(fault));
    assert!(faults.is_empty(), "{} trees fail:\n{}", faults.len(), faults.join("\n"));
    assert!(tally.clean_ups > 5000, "{tally:?}");
    assert!(tally.offers > 300, "{tally:?}");
    assert!(tally.skipped_steps > 5000, "{tally:?}");
}

#[test]
fn the_check_catches_a_wrapper_that_does_not_forward() {
    let is_caught = |seed: &u64| check_tree(*seed, true, &mut Tally::default()).is_err();
    let caught = (0..100).filter(is_caught).count();
    assert!(caught > 75, "only {caught} of 100");
}
