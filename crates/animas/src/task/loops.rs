//! Loops over tasks, in constant space.

use core::ops::ControlFlow::{self, Break, Continue};
use core::panic::Location;

use super::Ending;
use super::Status::{self, Done, Running};
use super::instant::{InstantSwitches, panic_instant_loop};
use crate::kernel::child::{Ended, Outcome, step_child};
use crate::kernel::survey::{Landmark, Role};
use crate::signal::count::spend;
use crate::{At, Data, Never, SignalFn, Task, Tick, Visitor};

/// Where a loop was built, for the panic if it takes no time.
type Caller = &'static Location<'static>;

/// Steps `task`, and each time that it ends asks `next` for its replacement or for a result.
#[inline]
fn step_loop<T: Task, R>(
    name: &str,
    caller: Caller,
    task: &mut T,
    mut tick: Tick<'_>,
    input: At<'_, T::In>,
    mut next: impl FnMut(T::Result) -> ControlFlow<R, T>,
) -> Outcome<T::Yield, R> {
    let mut switches = InstantSwitches::default();
    let mut overshoot = None;
    loop {
        let ended = match step_child(task, tick, input.clone()) {
            Running(output) => return Running(output),
            Done(ended) => ended,
        };
        // It stays `None` unless a timed task ends: races and time-outs tell the two apart.
        overshoot = ended.overshoot.or(overshoot);
        tick = switches.successor(tick, overshoot);
        match next(ended.result) {
            Continue(fresh) => *task = fresh,
            Break(result) => return Done(Ended { result, overshoot }),
        }
        if switches.exceeded() {
            panic_instant_loop(name, caller.file(), caller.line());
        }
    }
}

/// Runs `turn(seed)`, then `turn` of its result, and so on for ever.
///
/// # Panics
///
/// When stepped, if [`MAX_INSTANT_SWITCHES`](crate::MAX_INSTANT_SWITCHES) turns take no time.
///
/// ```
/// # use animas::prelude::*;
/// let blink = forever(true, |lit| wait(secs(2.0)).showing(lit).map_result(move |()| !lit));
/// assert_eq!(trace(blink.map(Status::output), [(); 5]), [true, true, false, false, true]);
/// ```
#[doc(alias = "loop")]
#[inline]
#[track_caller]
pub fn forever<K: Data, T: Task<Result = K>, F: Fn(K) -> T>(seed: K, turn: F) -> Forever<K, T, F> {
    Forever { task: turn(seed.clone()), seed, turn, caller: Location::caller() }
}

adapter! {
    custom_save
    /// See [`forever`].
    pub struct Forever<K, T, F> { seed: K, task: T, turn: F, caller: Caller }
}

impl<K: Data, T: Task, F: Fn(K) -> T> Forever<K, T, F> {
    /// Steps the loop, with `decide` turning each result into the next seed or the end.
    #[inline]
    fn step_until<R>(
        &mut self,
        name: &str,
        tick: Tick<'_>,
        input: At<'_, T::In>,
        decide: impl Fn(T::Result) -> ControlFlow<R, K>,
    ) -> Outcome<T::Yield, R> {
        step_loop(name, self.caller, &mut self.task, tick, input, |result| {
            self.seed = decide(result)?;
            Continue((self.turn)(self.seed.clone()))
        })
    }

    #[inline]
    fn visit_turn(&mut self, visitor: &mut Visitor<'_>) {
        let caller = self.caller;
        visitor.note_landmark(|| Landmark::Source {
            line: caller.line(),
            number: caller.column(),
            file: caller.file(),
        });
        self.task.visit_parts(visitor);
    }
}

impl<K: Data, T: Task<Result = K>, F: Data + Fn(K) -> T> SignalFn for Forever<K, T, F> {
    type In = T::In;
    type Out = Status<T::Yield, Never>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, T::In>) -> Self::Out {
        self.step_until("forever", tick, input, Continue).map_result(|ended| ended.result)
    }

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        visitor.visit_as(Role::InEndlessLoop, |visitor| self.visit_turn(visitor));
    }
}

#[cfg(feature = "serde")]
impl<K: crate::SaveData, T: crate::Save, F: Clone + Fn(K) -> T> crate::Save for Forever<K, T, F> {
    const SHAPE: crate::Shape = crate::Shape::part("Forever").with(T::SHAPE);

    save_fields! {
        in Some("Forever");
        record(self, archive) {
            archive.write(&self.seed)?;
            archive.rebuilding(|archive| archive.record(&self.task))
        }
        load {
            archive.data(&mut self.seed)?;
            self.task = (self.turn)(self.seed.clone());
            archive.rebuilding(|archive| archive.load(&mut self.task))
        }
    }
}

/// A mode machine: runs `enter(mode)`, which ends with `Continue(next mode)` or `Break(result)`.
///
/// Modes of different types can share one through a box, [`Either`](crate::Either), or a script
/// that matches on the mode. Only the current mode is kept, and saved.
///
/// # Panics
///
/// When stepped, if [`MAX_INSTANT_SWITCHES`](crate::MAX_INSTANT_SWITCHES) modes take no time.
///
/// ```
/// # use animas::prelude::*;
/// use std::ops::ControlFlow::{Break, Continue};
/// let door = modes("opening", |mode| match mode {
///     "opening" => wait(secs(2.0)).showing(mode).map_result(|()| Continue("open")).boxed(),
///     _ => one_step(mode).map_result(|()| Break("shut")).boxed(),
/// });
/// assert_eq!(
///     trace(door, [(); 4]),
///     [Running("opening"), Running("opening"), Running("open"), Done("shut")],
/// );
/// ```
#[inline]
#[track_caller]
pub fn modes<K: Data, R: Data, T, F>(mode: K, enter: F) -> Modes<K, R, T, F>
where
    T: Task<Result = ControlFlow<R, K>>,
    F: Fn(K) -> T,
{
    let caller = Location::caller();
    let turns = Forever { task: enter(mode.clone()), seed: mode, turn: enter, caller };
    Modes { turns, ending: Ending::NOT_YET }
}

adapter! {
    /// See [`modes`].
    pub struct Modes<K, R, T, F> { part turns: Forever<K, T, F>, data ending: Ending<R> }
}

impl<K: Data, R: Data, T, F> SignalFn for Modes<K, R, T, F>
where
    T: Task<Result = ControlFlow<R, K>>,
    F: Data + Fn(K) -> T,
{
    type In = T::In;
    type Out = Status<T::Yield, R>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, T::In>) -> Self::Out {
        self.ending.step(tick, || self.turns.step_until("modes", tick, input, |flow| flow))
    }

    forward_overshoot!(ending);

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        self.ending.visit(visitor, |visitor| self.turns.visit_turn(visitor));
    }
}

/// Runs `task` from its start `times` times in a row, and drops its results.
///
/// # Panics
///
/// When stepped, if [`MAX_INSTANT_SWITCHES`](crate::MAX_INSTANT_SWITCHES) turns take no time.
///
/// ```
/// # use animas::prelude::*;
/// let twice = repeat(2, during(secs(2.0), integral(0.0)));
/// assert_eq!(
///     trace(twice, [1.0; 5]),
///     [Running(0.0), Running(1.0), Running(0.0), Running(1.0), Done(())],
/// );
/// ```
#[inline]
#[track_caller]
pub fn repeat<T: Task>(times: u32, task: T) -> Repeat<T> {
    let caller = Location::caller();
    Repeat { left: times, task: task.clone(), fresh: task, ending: Ending::NOT_YET, caller }
}

adapter! {
    /// See [`repeat`].
    pub struct Repeat<T> {
        timer left: u32,
        part task: T,
        template fresh: T,
        data ending: Ending<()>,
        code caller: Caller,
    }
}

impl<T: Task> SignalFn for Repeat<T> {
    type In = T::In;
    type Out = Status<T::Yield, ()>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, T::In>) -> Self::Out {
        self.ending.step(tick, || {
            if self.left == 0 {
                return Done(Ended { result: (), overshoot: None });
            }
            step_loop("repeat", self.caller, &mut self.task, tick, input, |_| {
                spend(&mut self.left);
                if self.left == 0 { Break(()) } else { Continue(self.fresh.clone()) }
            })
        })
    }

    forward_overshoot!(ending);

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        self.ending.visit(visitor, |visitor| self.task.visit_parts(visitor));
    }
}
