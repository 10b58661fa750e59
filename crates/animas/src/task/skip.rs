//! Running timed work to its end within one step.

use core::marker::PhantomData;

use super::Status::{self, Done, Running};
use super::{Ending, MAX_INSTANT_SWITCHES};
use crate::kernel::child::{Ended, Outcome, step_child};
use crate::kernel::declare::Phantom;
use crate::kernel::sink::{HeldBack, Parcel, Sink, deliver};
use crate::kernel::survey::Survey;
use crate::kernel::watch::{Excerpt, Mark};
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
/// | a [`request`](crate::request), even one from the background or a crowd | goes on after the reply |
/// | `until`, even under a `timeout` or in a `race` | stops |
/// | only `endless` or hand-written tasks | stops |
/// | a loop that nothing, or only the input, can end | stops in its first turn |
///
/// Once it stops, the task runs on at its usual pace. To mute the sounds of a skip, use
/// [`map_skipped`].
///
/// To tell such a loop from one that ends, the skip tries up to [`MAX_INSTANT_SWITCHES`] steps,
/// which is 27 minutes at 60 Hz. If it has not stopped by then, it goes back to a clone from when the
/// task last reached a new line, and drops the events since. That takes milliseconds, so fire `event`
/// on a press and not while a key is held.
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

/// Marks each event as emitted during a skip.
struct InSkip<'a>(Option<&'a dyn Sink>);

impl Sink for InSkip<'_> {
    fn accept(&self, parcel: &mut dyn Parcel) {
        parcel.left_skip();
        deliver(self.0, parcel);
    }
}

/// The latest step on which a skip got somewhere new. It goes back there if it finds no end.
struct Checkpoint<T: Task> {
    task: T,
    output: T::Yield,
    report: Excerpt,
    progress: usize,
}

/// Steps `task` while it waits only for time. `output` is its latest, and what it reported on
/// that step begins at `mark`: inspection keeps only the last step. Sets `paused` if the skip is to
/// go on after a reply.
fn skip<T: Task>(
    task: &mut T,
    tick: Tick<'_>,
    input: At<'_, T::In>,
    mut output: T::Yield,
    mark: Mark,
    paused: &mut bool,
) -> Outcome<T::Yield, T::Result> {
    let since_checkpoint = HeldBack::default();
    let in_skip = InSkip(Some(&since_checkpoint));
    let extra_tick = tick.afresh().with_dt(tick.dt().max(SHORTEST_STEP)).emitting_to(&in_skip);
    let mut survey = Survey::default();
    let mut checkpoint: Option<Checkpoint<T>> = None;
    for _ in 0..MAX_INSTANT_SWITCHES {
        let waits = survey.look_at(task);
        *paused = waits.only_for_reply();
        if !waits.only_for_time() {
            since_checkpoint.release(tick);
            return Running(output);
        }
        let progress = survey.progress();
        if checkpoint.as_ref().is_none_or(|last| progress > last.progress) {
            since_checkpoint.release(tick);
            let report = tick.excerpt(mark);
            checkpoint = Some(Checkpoint { task: task.clone(), output, report, progress });
        }
        tick.retract(mark);
        match step_child(task, extra_tick, input.clone()) {
            Running(latest) => output = latest,
            Done(ended) => {
                since_checkpoint.release(tick);
                return Done(Ended::by_event(ended.result, tick));
            }
        }
    }
    let checkpoint = checkpoint.expect("the first step makes one");
    *task = checkpoint.task;
    tick.go_back_to(mark, checkpoint.report);
    Running(checkpoint.output)
}

impl<Y: Data, R: Data, X, E, T> SignalFn for Skippable<E, T, R>
where
    T: SignalFn<Out = Status<Y, R>>,
    E: SignalFn<In = Pair<T::In, Y>, Out = Event<X>>,
{
    type In = T::In;
    type Out = Status<Y, R>;

    fn step(&mut self, tick: Tick<'_>, input: At<'_, T::In>) -> Self::Out {
        // The step that reads the last reply belongs to the skip, unlike those that wait for it.
        let resumes = self.skipping && !Survey::default().look_at(&mut self.task).has_request();
        let in_skip = InSkip(tick.sink);
        let own_tick = if resumes { tick.emitting_to(&in_skip) } else { tick };
        self.ending.step(tick, || {
            let mark = tick.mark();
            let outcome = match step_child(&mut self.task, own_tick, input.clone()) {
                Done(ended) => Done(ended),
                Running(output) => {
                    let fired = self.event.step(tick, (input.clone(), output.clone())).is_fired();
                    if !fired && !self.skipping {
                        return Running(output);
                    }
                    skip(&mut self.task, tick, input, output, mark, &mut self.skipping)
                }
            };
            if matches!(outcome, Done(_)) {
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

/// Runs `sf`, and passes each event of type `E` that it emits during a [skip](skippable) through `f`,
/// which may change it or drop it. Use it to mute the sounds of a skipped scene, and keep its rewards.
///
/// Put it anywhere between the `skippable` and what collects the events. One around the whole game
/// serves every scene.
///
/// ```
/// # use animas::prelude::*;
/// use animas::{map_skipped, skippable};
///
/// #[derive(Clone, Debug, PartialEq)]
/// enum Cue { Bell, GiveKey }
///
/// #[script]
/// fn scene() -> impl Task<In = bool, Yield = (), Result = ()> {
///     emit(Cue::Bell).await;
///     wait(secs(20.0)).await;
///     emit(Cue::Bell).await;
///     emit(Cue::GiveKey).await;
/// }
///
/// let mute = |cue: Cue| (cue != Cue::Bell).then_some(cue);
/// let game = map_skipped(mute, skippable(on_input(edge()), scene()));
/// let steps = trace(game.collecting::<Cue>(), [false, true]);
/// assert_eq!(steps[0].1, [Cue::Bell]);
/// assert_eq!(steps[1].1, [Cue::GiveKey]);
/// ```
#[doc(alias("mute", "is_skipping"))]
#[inline]
pub fn map_skipped<E, F, S>(f: F, sf: S) -> MapSkipped<E, F, S>
where
    F: Fn(E) -> Option<E>,
    S: SignalFn,
{
    MapSkipped { inner: sf, f, event: PhantomData }
}

adapter! {
    /// See [`map_skipped`].
    pub struct MapSkipped<E, F, S> { part inner: S, code f: F, code event: Phantom<E> }
}

/// The sink of a [`MapSkipped`].
struct SkipFilter<'a, E> {
    f: &'a dyn Fn(E) -> Option<E>,
    outer: Option<&'a dyn Sink>,
}

impl<E: 'static> Sink for SkipFilter<'_, E> {
    fn accept(&self, parcel: &mut dyn Parcel) {
        if let Some(event) = parcel.skipped::<E>() {
            *event = event.take().and_then(self.f);
            if event.is_none() {
                return;
            }
        }
        deliver(self.outer, parcel);
    }
}

impl<E: Data + 'static, F: Data + Fn(E) -> Option<E>, S: SignalFn> SignalFn
    for MapSkipped<E, F, S>
{
    type In = S::In;
    type Out = S::Out;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, S::In>) -> S::Out {
        let filter = SkipFilter { f: &self.f, outer: tick.sink };
        self.inner.step(tick.emitting_to(&filter), input)
    }

    forward_overshoot!(inner);
    forward_parts!(inner);
}
