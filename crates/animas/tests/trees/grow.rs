//! Random trees of tasks, from the whole vocabulary. Each task logs what happens to it.

use std::ops::ControlFlow::{Break, Continue};

use animas::prelude::*;
use animas::{
    Request, interrupt_or_end, join_all, priority, race_all, request, skippable, spawn_with_id,
};

/// Its input is a key from 0 to 7.
pub type Node = SaveBoxed<i32, Status<(), ()>>;

/// Which task with clean-up this is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guard {
    pub id: u32,
    pub parent: Option<u32>,
    /// Whether something above it may leave it running but not stepped.
    pub may_freeze: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Log {
    Started(Guard),
    Stepped(Guard),
    CleanedUp(Guard),
    /// The world was offered its request.
    Offered(Guard),
}

#[derive(Clone)]
pub struct Ask(pub Guard);

impl Request for Ask {
    type Reply = ();
}

pub fn node(task: impl Task<In = i32> + Save + 'static) -> Node {
    task.showing(()).map_result(|_| ()).boxed_saveable("node")
}

fn key<O: Data>(wanted: i32) -> impl SignalFn<In = Pair<i32, O>, Out = Event> + Save {
    on_input(lift(move |key: i32| Event::when(key == wanted)))
}

fn guarded(guard: Guard, task: Node) -> Node {
    let heartbeat = constant(Fired(Log::Stepped(guard))).then(emit_each());
    let body = heartbeat.fanout(task).map(|((), status)| status);
    if guard.id.is_multiple_of(3) {
        return node(deferring(guard, node(body)));
    }
    node(emit(Log::Started(guard)).and_then(move |()| body.clone()).finally(Log::CleanedUp(guard)))
}

#[script]
fn deferring(guard: Guard, body: Node) -> impl Task<In = i32, Yield = (), Result = ()> + Save {
    emit(Log::Started(guard)).await;
    #[defer]
    emit(Log::CleanedUp(guard));
    body.clone().await;
}

#[script]
fn backed(a: Node, b: Node, stops: bool) -> impl Task<In = i32, Yield = (), Result = ()> + Save {
    #[background]
    let music = b.clone();
    a.clone().await;
    if stops {
        music.stop();
    }
    for _ in 0..3 {
        wait(millis(150)).await;
    }
}

/// A crowd's first member spawns a second, and both then run their tasks.
#[script]
fn member(is_first: bool, task: Node) -> impl Task<In = i32, Yield = (), Result = ()> + Save {
    if is_first {
        spawn_with_id(false).await;
    }
    task.clone().await;
}

#[signal]
fn either(a: Node, b: Node, k: i32) -> impl SignalFn<In = i32, Out = Status<(), ()>> + Save {
    |key| if key == k { a.on(key) } else { b.on(key) }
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

/// The id of the guard around a whole tree.
pub const ROOT: u32 = 1;

/// A tree that ends within ten seconds. If it is `forgetful`, its wrappers hide their parts.
pub fn grow(rng: &mut Rng, forgetful: bool) -> Node {
    let mut grower = Grower { rng: rng.split(), next_id: ROOT, forgetful };
    let tree = grower.tree(3, Some(ROOT), false);
    guarded(Guard { id: ROOT, parent: None, may_freeze: false }, node(timeout(secs(10.0), tree)))
}

struct Grower {
    rng: Rng,
    next_id: u32,
    forgetful: bool,
}

const KINDS: i32 = 32;
/// The kinds from this one on freeze a part.
const FIRST_FREEZING: i32 = 26;

impl Grower {
    fn tree(&mut self, depth: u32, parent: Option<u32>, may_freeze: bool) -> Node {
        self.next_id += 1;
        let guard = Guard { id: self.next_id, parent, may_freeze };
        let time = millis(self.rng.int(1..900).into());
        if depth == 0 {
            let leaf = match self.rng.int(0..8) {
                0 | 1 => node(wait(time).and_then(move |()| request(Ask(guard)))),
                2 => node(one_step(())),
                3 => node(tween(0.0, 1.0_f32, time, Ease::Linear)),
                _ => node(wait(time)),
            };
            return guarded(guard, leaf);
        }
        let kind = self.rng.int(0..KINDS);
        let may_freeze = may_freeze || kind >= FIRST_FREEZING;
        let a = self.tree(depth - 1, Some(guard.id), may_freeze);
        let b = self.tree(depth - 1, Some(guard.id), may_freeze);
        let task = combine(kind, a, b, time, self.rng.int(0..8));
        guarded(guard, if self.forgetful { node(Forgetful { inner: task }) } else { task })
    }
}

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
        22 => node(backed(a, b, k % 2 == 0)),
        23 => {
            let members =
                crowd(move |_, first| member(first, if first { a.clone() } else { b.clone() }));
            node(during(time * 3, members.with_members([true]).gather((), |(), _, ()| ())))
        }
        24 => node(modes(true, move |first| {
            let task = if first { a.clone() } else { b.clone() };
            task.map_result(move |()| if first { Continue(false) } else { Break(()) })
        })),
        25 => node(lift(|key| (key, 0.5)).then(time_scale(a))),
        26 => node(interrupt(key(k), move |()| b.clone(), a)),
        27 => node(interrupt(key(k), move |()| b.clone(), a).restartable()),
        28 => {
            let flow = if k % 2 == 0 { Break(()) } else { Continue(()) };
            node(interrupt_or_end(key(k), move |()| b.clone().map_result(move |()| flow), a))
        }
        29 => node(either(a, b, k)),
        30 => {
            let side = move |key| if key == k { Either::Left(key) } else { Either::Right(key) };
            node(lift(side).then(choice(a, b)))
        }
        _ => node(during(time * 3, lift(move |key| (key, key == k)).then(pause(a)))),
    }
}
