//! Choosing among tasks by priority.

use core::mem::{replace, take};

use super::Ending;
use super::Status::{self, Done, Running};
use crate::kernel::child::{Ended, Outcome, step_child};
use crate::kernel::watch::journal::Rank;
use crate::{At, Data, Input, SignalFn, Task, Tick, Time, Visitor};

/// Begins a selector, whose highest branch runs `task` when `condition` holds of the input. Add
/// lower branches with [`or`](Priorities::or), and the lowest with
/// [`otherwise`](Priorities::otherwise).
///
/// A condition only starts its branch. The branch then runs until it ends, or until a higher one
/// starts and cancels it, with its [clean-up](Task::finally). When it ends, its result is dropped
/// and the selector chooses again on the same step. A branch always starts from its beginning, and
/// at most once a step, so conditions that overlap cannot spin. The selector ends when the lowest
/// branch does.
///
/// A branch that ends at once has still cancelled those below, which then start afresh. To leave them
/// running, test in the condition whatever would make the task give up.
///
/// ```
/// # use animas::prelude::*;
/// use animas::priority;
///
/// let guard = priority(|noise: u8| noise > 5, wait(secs(2.0)).showing("flee"))
///     .or(|noise| noise > 0, wait(secs(3.0)).showing("look"))
///     .otherwise(endless(constant("patrol")));
/// assert_eq!(
///     trace(guard.map(Status::output), [0, 1, 0, 9, 0, 0]),
///     ["patrol", "look", "look", "flee", "flee", "patrol"],
/// );
/// ```
#[doc(alias("selector", "fallback"))]
#[inline]
pub fn priority<T: Task, C>(condition: C, task: T) -> Priorities<Branch<C, T>>
where
    C: Fn(At<'_, T::In>) -> bool,
{
    Priorities(Branch { condition, slot: Slot::new(task) })
}

/// A selector that lacks its lowest branch. See [`priority`].
#[derive(Clone, Debug)]
#[must_use = "finish the selector with `.otherwise(task)`"]
pub struct Priorities<B>(B);

impl<B: Branches> Priorities<B> {
    /// Adds a branch below the others.
    #[inline]
    pub fn or<T, C>(self, condition: C, task: T) -> Priorities<(B, Branch<C, T>)>
    where
        T: Task<In = B::In, Yield = B::Yield>,
        C: Fn(At<'_, B::In>) -> bool,
    {
        Priorities((self.0, Branch { condition, slot: Slot::new(task) }))
    }

    /// Adds the lowest branch, which runs when no other does, and whose result is the selector's.
    #[inline]
    pub fn otherwise<T>(self, task: T) -> Priority<B, T, T::Result>
    where
        T: Task<In = B::In, Yield = B::Yield>,
    {
        Priority { branches: self.0, lowest: Slot::new(task), ending: Ending::NOT_YET }
    }
}

adapter! {
    custom_save
    /// A task that can be stopped, and started again from its beginning.
    pub struct Slot<T> { running: bool, task: T, fresh: T }
}

impl<T: Task> Slot<T> {
    fn new(task: T) -> Self {
        Self { running: false, task: task.clone(), fresh: task }
    }

    /// Steps the task, from its beginning unless it is running.
    #[inline(always)]
    fn step(
        &mut self,
        rank: Rank,
        tick: Tick<'_>,
        input: At<'_, T::In>,
    ) -> Outcome<T::Yield, T::Result> {
        if tick.watcher.is_none() {
            return self.step_task(tick, input);
        }
        core::hint::cold_path();
        let mut outcome = None;
        self.step_watched(rank, &tick.rebuilt(), input, &mut outcome);
        outcome.expect("the watched step sets it")
    }

    /// The tick and the outcome pass through memory here, so that they need not on the usual step.
    #[cold]
    #[inline(never)]
    fn step_watched(
        &mut self,
        rank: Rank,
        tick: &Tick<'_>,
        input: At<'_, T::In>,
        outcome: &mut Option<Outcome<T::Yield, T::Result>>,
    ) {
        tick.note_branch(rank, !self.running);
        tick.note_branch_over(match outcome.insert(self.step_task(*tick, input)) {
            Running(_) => None,
            Done(ended) => Some(ended.overshoot.unwrap_or(tick.carried())),
        });
    }

    #[inline]
    fn step_task(&mut self, tick: Tick<'_>, input: At<'_, T::In>) -> Outcome<T::Yield, T::Result> {
        if !replace(&mut self.running, true) {
            self.task.clone_from(&self.fresh);
        }
        let outcome = step_child(&mut self.task, tick, input);
        self.running = matches!(outcome, Running(_));
        outcome
    }

    #[inline]
    fn stop(&mut self, tick: Tick<'_>) {
        if take(&mut self.running) {
            self.task.cancel(tick);
        }
    }

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        if self.running {
            self.task.visit_parts(visitor);
        }
    }
}

adapter! {
    /// One condition and its task.
    pub struct Branch<C, T> { code condition: C, part slot: Slot<T> }
}

/// One branch, or higher branches paired with a lower one.
pub trait Branches: Data {
    type In: Input;
    type Yield: Data;
    const COUNT: usize;

    /// Steps the highest branch that runs or can start, after calling `stop_lower` if it starts.
    /// If none runs on, gives the overshoot of the last that ended. `rank` is that of the highest.
    fn step(
        &mut self,
        rank: Rank,
        tick: Tick<'_>,
        input: At<'_, Self::In>,
        stop_lower: impl FnMut(),
    ) -> Status<Self::Yield, Option<Time>>;
    fn stop(&mut self, tick: Tick<'_>);
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>);
}

impl<T: Task, C: Data + Fn(At<'_, T::In>) -> bool> Branches for Branch<C, T> {
    type In = T::In;
    type Yield = T::Yield;
    const COUNT: usize = 1;

    #[inline]
    fn step(
        &mut self,
        rank: Rank,
        tick: Tick<'_>,
        input: At<'_, T::In>,
        mut stop_lower: impl FnMut(),
    ) -> Status<T::Yield, Option<Time>> {
        let mut overshoot = None;
        if self.slot.running {
            match self.slot.step(rank, tick, input.clone()) {
                Running(output) => return Running(output),
                Done(ended) => overshoot = ended.overshoot,
            }
        }
        if !(self.condition)(input.clone()) {
            return Done(overshoot);
        }
        stop_lower();
        self.slot.step(rank, tick.afresh(), input).map_result(|_| Some(Time::ZERO))
    }

    #[inline]
    fn stop(&mut self, tick: Tick<'_>) {
        self.slot.stop(tick);
    }

    forward_parts!(slot);
}

impl<H: Branches, L: Branches<In = H::In, Yield = H::Yield>> Branches for (H, L) {
    type In = H::In;
    type Yield = H::Yield;
    const COUNT: usize = H::COUNT + L::COUNT;

    #[inline]
    fn step(
        &mut self,
        rank: Rank,
        tick: Tick<'_>,
        input: At<'_, H::In>,
        mut stop_lower: impl FnMut(),
    ) -> Status<H::Yield, Option<Time>> {
        let (higher, lower) = self;
        let stop_all_lower = || {
            lower.stop(tick);
            stop_lower();
        };
        match higher.step(rank, tick, input.clone(), stop_all_lower) {
            Running(output) => Running(output),
            Done(overshoot) => {
                let status = lower.step(rank.down(H::COUNT), tick, input, stop_lower);
                status.map_result(|own| own.or(overshoot))
            }
        }
    }

    #[inline]
    fn stop(&mut self, tick: Tick<'_>) {
        self.0.stop(tick);
        self.1.stop(tick);
    }

    forward_parts!(0, 1);
}

adapter! {
    custom_save
    /// See [`priority`].
    pub struct Priority<B, T, R> { branches: B, lowest: Slot<T>, ending: Ending<R> }
}

impl<B: Branches, T, R: Data> SignalFn for Priority<B, T, R>
where
    T: SignalFn<In = B::In, Out = Status<B::Yield, R>>,
{
    type In = B::In;
    type Out = Status<B::Yield, R>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, B::In>) -> Self::Out {
        self.ending.step(tick, || {
            let highest = Rank { above: 0, count: B::COUNT + 1 };
            let lowest = highest.down(B::COUNT);
            match self.branches.step(highest, tick, input.clone(), || self.lowest.stop(tick)) {
                Running(output) => Running(output),
                Done(_) if self.lowest.running => self.lowest.step(lowest, tick, input),
                Done(overshoot) => {
                    let outcome = self.lowest.step(lowest, tick.successor(overshoot), input);
                    outcome.map_result(|ended| Ended {
                        overshoot: ended.overshoot.or(overshoot),
                        ..ended
                    })
                }
            }
        })
    }

    forward_overshoot!(ending);

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        self.ending.visit(visitor, |visitor| {
            self.branches.visit_parts(visitor);
            self.lowest.visit_parts(visitor);
        });
    }
}

#[cfg(feature = "serde")]
mod save {
    use super::{Priority, Slot};
    use crate::{Save, SaveData, Shape};

    impl<T: Save> Save for Slot<T> {
        const SHAPE: Shape = Shape::part("Slot").with(T::SHAPE);

        save_fields! {
            in Some("Slot");
            record(self, archive) {
                archive.branch(self.running.then_some(&self.task), &self.fresh)
            }
            load {
                archive.branch(&mut self.running, &mut self.task, &mut self.fresh)
            }
        }
    }

    impl<B: Save, T: Save, R: SaveData> Save for Priority<B, T, R> {
        const SHAPE: Shape = Shape::part("Priority").with(B::SHAPE).with(Slot::<T>::SHAPE);

        save_fields! {
            in Some("Priority");
            record(self, archive) {
                archive.pair(&self.branches, &self.lowest)?;
                archive.write(&self.ending)
            }
            load {
                archive.branches(&mut self.branches, &mut self.lowest)?;
                archive.data(&mut self.ending)
            }
        }
    }
}
