//! Running timed work to its end within one step.

use super::Status::{self, Done, Running};
use super::{Ending, MAX_INSTANT_SWITCHES};
use crate::kernel::child::{Ended, Outcome};
use crate::kernel::visitor::{Awaiting, Waits};
use crate::{At, Data, Event, Pair, SignalFn, Task, Tick, Time, Visitor};

/// The shortest step of a skip, so that one which begins on a step of no time gets somewhere.
const SHORTEST_STEP: Time = Time::frames(1, 240);

/// Runs `task`, and when `event` fires, runs it on within that step for as long as it waits only
/// for time. Every event that it emits is delivered in order, and the result is the true one.
///
/// `event` reads `(input, task's output)`. The skip repeats that step's input and its length (at
/// least 1/240 s), so the task does what it would have done unskipped.
///
/// | The task is at | The skip |
/// |---|---|
/// | `wait`, `during`, `tween`, `one_step` | goes on |
/// | a [`request`](crate::request) | goes on after the reply |
/// | `until`, even under a `timeout` or in a `race` | stops |
/// | only `endless` or hand-written tasks | stops |
///
/// It also stops after [`MAX_INSTANT_SWITCHES`] steps, which is 27 minutes at 60 Hz, so an endless
/// loop of waits cannot hang it. Once it stops, the task runs on at its usual pace.
///
/// ```
/// # use animas::prelude::*;
/// use animas::skippable;
///
/// #[script]
/// fn scene() -> impl Task<In = bool, Yield = f32, Result = f32> {
///     wait(secs(20.0)).showing(0.0).await;
///     emit("give key").await;
///     tween(0.0, 8.0, secs(20.0), Ease::Linear).await
/// }
///
/// let steps = trace(skippable(on_input(edge()), scene()).collecting::<&str>(), [false, true]);
/// assert_eq!(steps[1].0, Done(8.0));
/// assert_eq!(steps[1].1, ["give key"]);
/// ```
#[doc(alias = "fast_forward")]
#[inline]
pub fn skippable<E, T: Task, X>(event: E, task: T) -> Skippable<E, T, T::Result>
where
    E: SignalFn<In = Pair<T::In, T::Yield>, Out = Event<X>>,
{
    Skippable { event, task, skipping: false, ending: Ending::NOT_YET }
}

adapter! {
    /// See [`skippable`].
    pub struct Skippable<E, T, R> {
        part event: E,
        part task: T,
        data skipping: bool,
        data ending: Ending<R>,
    }
}

/// Steps `task`, whose latest output is `output`, while it waits only for time. Sets `resume` if a
/// request is all that holds it up. Inspection keeps only the last step.
fn skip<T: Task>(
    task: &mut T,
    mut output: T::Yield,
    (tick, input): (Tick<'_>, At<'_, T::In>),
    forget_last_step: impl Fn(),
    resume: &mut bool,
) -> Outcome<T::Yield, T::Result> {
    let next = tick.afresh().with_dt(tick.dt().max(SHORTEST_STEP));
    for _ in 0..MAX_INSTANT_SWITCHES {
        let waits = Waits::of(task);
        *resume = waits.has(Awaiting::Reply) && !waits.has(Awaiting::Input);
        if !waits.only_for_time() {
            break;
        }
        forget_last_step();
        match task.step(next, input.clone()) {
            Running(latest) => output = latest,
            Done(result) => return Done(Ended::by_event(result, tick)),
        }
    }
    Running(output)
}

impl<Y: Data, R: Data, X, E, T> SignalFn for Skippable<E, T, R>
where
    T: SignalFn<Out = Status<Y, R>>,
    E: SignalFn<In = Pair<T::In, Y>, Out = Event<X>>,
{
    type In = T::In;
    type Out = Status<Y, R>;

    fn step(&mut self, tick: Tick<'_>, input: At<'_, T::In>) -> Self::Out {
        self.ending.step(tick, || {
            let mark = tick.mark();
            let outcome = match self.task.step(tick, input.clone()) {
                Done(result) => Done(Ended::of(&self.task, result)),
                Running(output) => {
                    let fired = self.event.step(tick, (input.clone(), output.clone())).is_fired();
                    if !fired && !self.skipping {
                        return Running(output);
                    }
                    let forget = || tick.retract(mark);
                    skip(&mut self.task, output, (tick, input), forget, &mut self.skipping)
                }
            };
            if matches!(outcome, Done(_)) {
                self.task.cancel(tick);
                self.event.cancel(tick);
            }
            outcome
        })
    }

    forward_overshoot!(ending);

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        self.ending.visit(visitor, |visitor| {
            self.task.visit_parts(visitor);
            visitor.visit_background(&mut self.event);
        });
    }
}
