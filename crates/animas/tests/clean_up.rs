//! Each clean-up runs exactly once, on time and in order, in random trees of tasks.
#![cfg(feature = "serde")]

mod common;

use std::collections::BTreeSet;
use std::ops::ControlFlow::{Break, Continue};

use animas::prelude::*;
use animas::{Rng, interrupt_or_end, join_all, priority, race_all, skippable};

type Node = SaveBoxed<i32, Status<(), ()>>;

/// Which task with clean-up this is about.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Guard {
    id: u32,
    parent: Option<u32>,
    /// Whether something above it may leave it running but not stepped.
    may_freeze: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Log {
    Started(Guard),
    Stepped(Guard),
    CleanedUp(Guard),
}

fn node(task: impl Task<In = i32> + Save + 'static) -> Node {
    task.showing(()).map_result(|_| ()).boxed_saveable("node")
}

fn key<O: Data>(wanted: i32) -> impl SignalFn<In = Pair<i32, O>, Out = Event> + Save {
    on_input(lift(move |key: i32| Event::when(key == wanted)))
}

fn guarded(guard: Guard, task: Node) -> Node {
    let heartbeat = constant(Fired(Log::Stepped(guard))).then(emit_each());
    let body = heartbeat.fanout(task).map(|((), status)| status);
    node(emit(Log::Started(guard)).and_then(move |()| body.clone()).finally(Log::CleanedUp(guard)))
}

#[script]
fn both(a: Node, b: Node) -> impl Task<In = i32, Yield = (), Result = ()> + Save {
    a.clone().await;
    until(key(0), b.clone().map(|_| ())).await;
}

#[signal]
fn beside(a: Node, b: Node) -> impl SignalFn<In = i32, Out = Status<(), ()>> + Save {
    |key| {
        b.on(key);
        a.on(key)
    }
}

/// A wrapper with the mistake that the docs warn of.
#[derive(Clone, Save)]
struct Forgetful {
    #[save(part)]
    inner: Node,
}

impl SignalFn for Forgetful {
    type In = i32;
    type Out = Status<(), ()>;

    fn step(&mut self, tick: Tick<'_>, key: i32) -> Self::Out {
        self.inner.step(tick, key)
    }
}

struct Grower {
    rng: Rng,
    next_id: u32,
    forgetful: bool,
}

const KINDS: i32 = 26;

impl Grower {
    fn tree(&mut self, depth: u32, parent: Option<u32>, may_freeze: bool) -> Node {
        self.next_id += 1;
        let guard = Guard { id: self.next_id, parent, may_freeze };
        let time = millis(self.rng.int(1..900).into());
        if depth == 0 {
            return guarded(guard, node(wait(time)));
        }
        let kind = self.rng.int(0..KINDS);
        let may_freeze = may_freeze || kind >= 22;
        let a = self.tree(depth - 1, Some(guard.id), may_freeze);
        let b = self.tree(depth - 1, Some(guard.id), may_freeze);
        let task = combine(kind, a, b, time, self.rng.int(0..8));
        guarded(guard, if self.forgetful { node(Forgetful { inner: task }) } else { task })
    }
}

/// Kinds from 22 on freeze a part.
fn combine(kind: i32, a: Node, b: Node, time: Time, k: i32) -> Node {
    let pressed = lift(move |key: i32| Event::when(key == k));
    match kind {
        0 => node(a.and_then(move |()| b.clone())),
        1 => node(race(a, b)),
        2 => node(join(a, b)),
        3 => node(timeout(time, a)),
        4 => node(abort_when(key(k), a)),
        5 => node(until(key(k), a.fanout(b))),
        6 => node(during(time, parallel([a, b]))),
        7 => node(repeat(2, a)),
        8 => node(forever((), move |()| {
            one_step(()).and_then({
                let a = a.clone();
                move |()| a.clone()
            })
        })),
        9 => node(switch(a.fanout(pressed), move |()| b.clone())),
        10 => node(identity().fanout(pressed).then(switch_each(a, move |()| b.clone()))),
        11 => node(provided(move |key: i32| key != k, a, b)),
        12 => node(both(a, b)),
        13 => node(beside(a, b)),
        14 => node(race_all((a, b))),
        15 => node(join_all(vec![a, b])),
        16 => node(priority(move |key| key == k, a).otherwise(b)),
        17 => node(priority(move |key| key == k, a).or(|key| key > 5, b).otherwise(wait(time))),
        18 => node(skippable(key(k), timeout(time * 3, a))),
        19 => {
            let members = crowd(move |_, first: bool| if first { a.clone() } else { b.clone() });
            let members = members.with_members([true, false]).gather((), |(), _, ()| ());
            let despawning = members.edited(|members, ()| {
                let oldest = members.members().next().map(|(id, _)| id);
                oldest.map(|id| members.despawn(id));
            });
            node(endless(identity().fanout(pressed).then(despawning)))
        }
        20 => node(endless(lift(move |key| vec![key; usize::from(key != k)]).then(replicated(a)))),
        21 => node(endless(recur(a.fanout(pressed).map(|(_, event)| event)))),
        22 => node(interrupt(key(k), move |()| b.clone(), a)),
        23 => node(interrupt(key(k), move |()| b.clone(), a).restartable()),
        24 => {
            let flow = if k % 2 == 0 { Break(()) } else { Continue(()) };
            node(interrupt_or_end(key(k), move |()| b.clone().map_result(move |()| flow), a))
        }
        _ => node(endless(lift(move |key| (key, key == k)).then(pause(a)))),
    }
}

/// The log of each step of tree number `seed`, and last that of cancelling it twice.
fn play(seed: u64, forgetful: bool, reload: bool) -> Vec<Vec<Log>> {
    let mut grower = Grower { rng: Rng::new(seed), next_id: 0, forgetful };
    let fresh = grower.tree(3, None, false);
    let mut rng = grower.rng;
    let mut program = fresh.clone();
    let mut logs = Vec::new();
    let steps = rng.int(0..25);
    for number in 0..steps + 2 {
        let tick = Tick::new(millis(if number == 0 { 0 } else { 100 }));
        let key = rng.int(0..8);
        let ((), log) = tick.collect(|tick| {
            if number < steps { _ = program.step(tick, key) } else { program.cancel(tick) }
        });
        logs.push(log.to_vec());
        if reload {
            let bytes = program.save().unwrap();
            program = fresh.clone();
            program.load(&bytes).unwrap();
        }
    }
    logs
}

/// Gives the number of clean-ups, or the first rule that `logs` break.
fn check(logs: &[Vec<Log>]) -> Result<usize, String> {
    let mut open: Vec<Guard> = Vec::new();
    let mut clean_ups = 0;
    for (step, log) in logs.iter().enumerate() {
        let mut stepped = BTreeSet::new();
        for entry in log {
            let (Log::Started(guard) | Log::Stepped(guard) | Log::CleanedUp(guard)) = *entry;
            if open.contains(&guard) == matches!(entry, Log::Started(_)) {
                return Err(format!("step {step}: {entry:?} is out of turn"));
            }
            match entry {
                Log::Started(_) => open.push(guard),
                Log::Stepped(_) => _ = stepped.insert(guard.id),
                Log::CleanedUp(_) if open.iter().any(|inner| inner.parent == Some(guard.id)) => {
                    return Err(format!("step {step}: {entry:?} came before a clean-up inside it"));
                }
                Log::CleanedUp(_) => {
                    open.retain(|other| *other != guard);
                    clean_ups += 1;
                }
            }
        }
        let cancelled = step + 2 >= logs.len();
        let is_late =
            |guard: &&Guard| cancelled || !guard.may_freeze && !stepped.contains(&guard.id);
        if let Some(guard) = open.iter().find(is_late) {
            return Err(format!("step {step}: {guard:?} has stopped with no clean-up"));
        }
    }
    Ok(clean_ups)
}

#[test]
fn each_clean_up_runs_once_and_in_order_with_or_without_saves() {
    let mut clean_ups = 0;
    for seed in 0..600 {
        let logs = play(seed, false, false);
        clean_ups += check(&logs).unwrap_or_else(|broken| panic!("tree {seed}: {broken}"));
        assert_eq!(play(seed, false, true), logs, "tree {seed}");
    }
    assert!(clean_ups > 5000, "only {clean_ups} clean-ups");
}

#[test]
fn the_check_catches_a_wrapper_that_does_not_forward() {
    let caught = (0..100).filter(|seed| check(&play(*seed, true, false)).is_err()).count();
    assert!(caught > 75, "only {caught} of 100");
}

#[test]
fn a_despawned_member_owes_its_clean_up_across_a_save() {
    let fresh = || crowd(|_, name: char| wait::<()>(secs(9.0)).finally(name));
    let mut members = fresh();
    let ids = ['a', 'b'].map(|name| members.spawn(name));
    members.step_each(Tick::FIRST, |_, _, _| (), |_, _| ());
    members.despawn(ids[1]);
    let unstarted = members.spawn('c');
    members.despawn(unstarted);

    let mut loaded = fresh();
    loaded.load(&members.save().unwrap()).unwrap();
    assert_eq!(loaded.len(), 1);
    let step = |tick: Tick<'_>| loaded.step_each(tick, |_, _, _| (), |_, _| ());
    assert_eq!(common::tick(1).collect::<char, _>(step).1, ['b']);
    assert_eq!(Tick::FIRST.collect::<char, _>(|tick| loaded.cancel(tick)).1, ['a']);
    assert!(loaded.is_empty());
}

#[cfg(feature = "rayon")]
#[test]
fn threads_keep_clean_up_in_the_serial_order() {
    let mut members = crowd(|_, (name, t): (char, f64)| wait::<()>(secs(t)).finally(name));
    let ids = [('a', 1.0), ('b', 9.0), ('c', 1.0)].map(|seed| members.spawn(seed));
    members.par_step_each(Tick::FIRST, |_, _, _| (), |_, _| ());
    members.despawn(ids[1]);
    let step = |tick: Tick<'_>| members.par_step_each(tick, |_, _, _| (), |_, _| ());
    assert_eq!(Tick::new(secs(1.0)).collect::<char, _>(step).1, ['a', 'b', 'c']);
}

#[test]
fn a_drive_reaches_its_parts_through_visiting() {
    let driven =
        drive(wait::<()>(secs(9.0)).finally('x'), |task, tick, (): ()| task.step(tick, ()));
    let mut driven: Boxed<(), _> =
        driven.visiting(|task, visitor| task.visit_parts(visitor)).boxed();
    driven.step(Tick::FIRST, ());
    assert_eq!(Tick::FIRST.collect::<char, _>(|tick| driven.cancel(tick)).1, ['x']);
}

#[test]
fn a_cancelled_script_refuses_to_step() {
    let mut script = both(node(wait(secs(1.0))), node(wait(secs(1.0))));
    script.step(Tick::FIRST, 1);
    script.cancel(Tick::FIRST);
    let message = common::panic_of(|| script.step(Tick::FIRST, 1));
    assert_eq!(message, "script `both` was stepped after it was cancelled");
}
