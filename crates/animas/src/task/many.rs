//! Any number of tasks at once.

use core::mem::replace;

use super::Ending;
use super::Status::{self, Done, Running};
use super::group::{Group, Rivals};
use crate::kernel::child::{Ended, join_overshoot};
use crate::kernel::survey::Awaiting;
use crate::{At, Data, SignalFn, Tick, Time, Visitor};

/// A [`race`](crate::race) of a tuple, an array or a `Vec` of tasks. It outputs what the first does,
/// and ends with `(the winner's index, its result)`. Ties go as in a race of two.
///
/// # Panics
///
/// If there are no tasks.
///
/// ```
/// # use animas::prelude::*;
/// use animas::race_all;
///
/// let task = race_all((wait(secs(5.0)).showing('a'), wait(secs(1.9)), wait(secs(1.2))));
/// assert_eq!(trace(task, [(); 3]), [Running('a'), Running('a'), Done((2, ()))]);
/// ```
#[doc(alias = "select_all")]
#[inline]
#[track_caller]
pub fn race_all<G: Rivals>(tasks: G) -> RaceAll<G, G::Result> {
    assert!(tasks.overshoots().next().is_some(), "race_all: there are no tasks, so none can win");
    RaceAll { tasks, ending: Ending::NOT_YET }
}

adapter! {
    /// See [`race_all`].
    pub struct RaceAll<G, R> { part tasks: G, data ending: Ending<(usize, R)> }
}

impl<G: Rivals<Result = R>, R: Data> SignalFn for RaceAll<G, R> {
    type In = G::In;
    type Out = Status<G::Yield, (usize, R)>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, G::In>) -> Self::Out {
        self.ending.step(tick, || {
            let mut winner: Option<Ended<(usize, R)>> = None;
            let output = self.tasks.race(tick, input, |ended| {
                winner = Some(match winner.take() {
                    Some(leader) => leader.winner(ended),
                    None => ended,
                });
            });
            let Some(winner) = winner else {
                return Running(output.expect("the first task runs until one ends"));
            };
            self.tasks.visit_parts(&mut Visitor::to_cancel(tick));
            Done(winner)
        })
    }

    forward_overshoot!(ending);

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        self.ending.visit(visitor, |visitor| self.tasks.visit_parts(visitor));
    }
}

/// A [`join`](crate::join) of a tuple, an array or a `Vec` of tasks. It outputs every task's
/// status, and ends with every result, each in a collection of the same kind.
///
/// Make one output of the statuses with [`map_output`](crate::Task::map_output). A `Vec` allocates
/// them on each step, and an empty one ends at once.
///
/// ```
/// # use animas::prelude::*;
/// use animas::join_all;
///
/// let walk = |to, t| tween(0.0, to, secs(t), Ease::Linear);
/// let at = |(Running(x) | Done(x)): Status<f32, f32>| x;
/// let all = join_all([walk(4.0, 1.0), walk(6.0, 2.0)]).map_output(move |all| all.map(at));
/// assert_eq!(trace(all, [(); 3]), [Running([0.0, 0.0]), Running([4.0, 3.0]), Done([4.0, 6.0])]);
/// ```
#[doc(alias = "sync")]
#[inline]
pub fn join_all<G: Group>(tasks: G) -> JoinAll<G> {
    JoinAll { tasks, running: 0, overshoot: None }
}

adapter! {
    /// See [`join_all`].
    pub struct JoinAll<G> { part tasks: G, data running: usize, code overshoot: Option<Time> }
}

impl<G: Group> SignalFn for JoinAll<G> {
    type In = G::In;
    type Out = Status<G::Statuses, G::Results>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, G::In>) -> Self::Out {
        let statuses = self.tasks.step(tick, input);
        let were_running = replace(&mut self.running, G::count_running(&statuses));
        self.overshoot = None;
        if self.running > 0 {
            return Running(statuses);
        }
        let by_event = self.tasks.overshoots().flatten().count() < were_running;
        self.overshoot = join_overshoot(self.tasks.overshoots(), by_event);
        Done(G::results(statuses))
    }

    #[inline]
    fn overshoot(&self) -> Option<Time> {
        self.overshoot
    }

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        if self.running > 0 {
            visitor.note(Awaiting::Parts);
        }
        self.tasks.visit_parts(visitor);
    }
}
