//! The core trait.

use crate::adapters::{Collect, Fanout, Map, Split, Then};
use crate::{At, Boxed, Data, Feeds, Input, Report, Request, Tick, Time, Visitor};

/// A signal function: a small state machine that maps an input signal to an output signal, one
/// sample at a time.
///
/// It is a plain value. A clone is a snapshot, and goes on exactly as the original would.
///
/// ```
/// # use animas::prelude::*;
/// /// The highest input so far.
/// #[derive(Clone)]
/// struct Peak(i32);
///
/// impl SignalFn for Peak {
///     type In = i32;
///     type Out = i32;
///
///     fn step(&mut self, _tick: Tick<'_>, input: i32) -> i32 {
///         self.0 = self.0.max(input);
///         self.0
///     }
/// }
///
/// assert_eq!(trace(Peak(0), [1, 4, 2]), [1, 4, 4]);
/// ```
#[doc(alias = "SF")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a signal function",
    note = "make one from a value with `constant(..)`, or from a closure with `lift(..)`",
    note = "for the event of an `until` or an `abort_when`, write `when(|input, output| ..)`"
)]
#[must_use = "a signal function or a task does nothing until it is stepped or awaited"]
pub trait SignalFn: Clone + Send + Sync {
    /// What it reads on each step.
    type In: Input;
    /// What it gives on each step. An output cannot borrow from the input.
    type Out: Data;

    /// Advances by [`tick.dt()`](Tick::dt), and gives the output for `input` at that instant.
    fn step(&mut self, tick: Tick<'_>, input: At<'_, Self::In>) -> Self::Out;

    /// If a timed task ended on the step just taken, how long before that step it was due.
    ///
    /// The next task starts with this much credit, so a row of [`wait`](crate::wait)s does not
    /// drift. A hand-written wrapper round a task should forward it.
    #[inline]
    fn overshoot(&self) -> Option<Time> {
        None
    }

    /// Hands `visitor` to each running part. Clean-up, requests and skipping all travel this way.
    ///
    /// A hand-written wrapper must forward this and [`overshoot`](Self::overshoot), and must
    /// [`cancel`](Self::cancel) any part that it drops, replaces or stops stepping.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// use animas::Visitor;
    ///
    /// #[derive(Clone)]
    /// struct Wrapper<S>(S);
    ///
    /// impl<S: SignalFn> SignalFn for Wrapper<S> {
    ///     type In = S::In;
    ///     type Out = S::Out;
    ///
    ///     fn step(&mut self, tick: Tick<'_>, input: At<'_, S::In>) -> S::Out {
    ///         self.0.step(tick, input)
    ///     }
    ///
    ///     fn overshoot(&self) -> Option<Time> {
    ///         self.0.overshoot()
    ///     }
    ///
    ///     fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
    ///         self.0.visit_parts(visitor);
    ///     }
    /// }
    /// ```
    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        let _ = visitor;
    }

    /// Ends this for good, and emits through `tick` the clean-up that its started tasks still owe,
    /// innermost first.
    ///
    /// Cancelling again does nothing. A cancelled program can be saved, or loaded into, but must not
    /// be stepped: a script panics if it is. A [`collecting`](Self::collecting) that is itself
    /// cancelled has no output left, so the events pass outward.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// let mut talk = wait::<()>(secs(3.0)).finally("unlock");
    /// talk.step(Tick::FIRST, ());
    /// let ((), events) = Tick::FIRST.collect::<&str, _>(|tick| talk.cancel(tick));
    /// assert_eq!(events, ["unlock"]);
    /// ```
    #[doc(alias("abort", "stop"))]
    #[inline]
    fn cancel(&mut self, tick: Tick<'_>) {
        self.visit_parts(&mut Visitor::to_cancel(tick));
    }

    /// Offers `reply` each [`request`](crate::request) of type `Q` that is waiting, in the order
    /// that their tasks step. Call it between steps. `None` leaves a request waiting, to be offered
    /// again by the next call.
    #[inline]
    fn answer<Q: Request>(&mut self, reply: impl FnMut(Q) -> Option<Q::Reply>) {
        super::request::answer(self, reply);
    }

    /// Like [`step`](Self::step), and also reports the active scripts, their variables and the probes.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// #[script]
    /// fn blink() -> impl Task<In = (), Yield = bool, Result = ()> {
    ///     wait(secs(1.0)).showing(true).await;
    ///     during(secs(1.0), constant(false).then(probe("lit"))).await;
    /// }
    ///
    /// let mut lamp = blink();
    /// let (_, report) = lamp.watch(Tick::FIRST, ());
    /// assert_eq!(report.active[0].script, "blink");
    /// assert_eq!(report.active[0].awaiting, "wait(secs(1.0)).showing(true)");
    /// let (_, report) = lamp.watch(Tick::new(secs(1.0)), ());
    /// assert_eq!(report.probe("lit").unwrap().text, "false");
    /// ```
    fn watch(&mut self, tick: Tick<'_>, input: At<'_, Self::In>) -> (Self::Out, Report) {
        Report::with_variables(tick, |tick| self.step(tick, input))
    }

    /// Applies `f` to every output.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// assert_eq!(trace(previous(0).map(|x| x * 10), [1, 2, 3]), [0, 10, 20]);
    /// ```
    #[doc(alias = ">>^")]
    #[inline]
    fn map<O, F: Fn(Self::Out) -> O>(self, f: F) -> Map<Self, F> {
        Map::new(self, f)
    }

    /// Feeds the output to `next`, on the same step.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// let presses = edge().then(count()).then(hold(0));
    /// assert_eq!(trace(presses, [false, true, true, false, true]), [0, 1, 1, 1, 2]);
    /// ```
    #[doc(alias = ">>>")]
    #[inline]
    fn then<B: SignalFn>(self, next: B) -> Then<Self, B>
    where
        Self::Out: Feeds<B::In>,
    {
        Then::new(self, next)
    }

    /// Runs `other` beside this on the same input, and pairs their outputs.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// assert_eq!(trace(identity().fanout(previous(0)), [1, 2]), [(1, 0), (2, 1)]);
    /// ```
    #[doc(alias("&&&", "dup"))]
    #[inline]
    fn fanout<B: SignalFn<In = Self::In>>(self, other: B) -> Fanout<Self, B> {
        Fanout::new(self, other)
    }

    /// Runs this on the first half of a pair, and `other` on the second.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// let both = previous(0).split(previous('-'));
    /// assert_eq!(trace(both, [(1, 'a'), (2, 'b')]), [(0, '-'), (1, 'a')]);
    /// ```
    #[doc(alias = "***")]
    #[inline]
    fn split<B: SignalFn>(self, other: B) -> Split<Self, B> {
        Split::new(self, other)
    }

    /// Pairs the output with the events of type `E` that this [emitted](crate::emit) on the same
    /// step, in order. Events of other types pass outward.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// let beep = wait(secs(1.0)).and_then(|()| emit('!'));
    /// let heard = beep.collecting::<char>().map(|(_, batch)| batch.into_first());
    /// assert_eq!(trace(heard, [(); 3]), [Quiet, Fired('!'), Quiet]);
    /// ```
    #[inline]
    fn collecting<E: Data + 'static>(self) -> Collect<E, Self> {
        Collect::new(self)
    }

    /// Moves this to the heap, behind a type that can be named. Stepping it allocates nothing.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// let pick = |late: bool| -> Boxed<i32, i32> {
    ///     if late { previous(0).boxed() } else { identity().boxed() }
    /// };
    /// assert_eq!(trace(pick(true), [1, 2]), [0, 1]);
    /// assert_eq!(trace(pick(false), [1, 2]), [1, 2]);
    /// ```
    fn boxed(self) -> Boxed<Self::In, Self::Out>
    where
        Self: 'static,
    {
        Boxed::new(self)
    }
}

/// A signal function whose output never depends on the same step's input, so it can close a
/// feedback loop.
///
/// Integrals and delays are decoupled, and so is a chain that ends in one, mapped or not.
#[diagnostic::on_unimplemented(
    message = "instantaneous cycle: `{Self}` needs this step's input to give this step's output",
    label = "cannot be fed back",
    note = "end the chain with a delay, as in `.then(previous(initial))`, or use an integral"
)]
pub trait Decoupled: SignalFn {
    /// The output that [`step`](SignalFn::step) is about to give for `tick`, whatever the input.
    fn peek(&self, tick: Tick<'_>) -> Self::Out;
}
