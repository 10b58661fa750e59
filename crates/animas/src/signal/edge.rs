//! Events from changes in a signal.

use core::marker::PhantomData;
use core::mem::replace;

use crate::kernel::declare::Phantom;
use crate::{At, Data, Event, Input, Pair, SignalFn, Tick};

/// Fires when the input turns true.
///
/// ```text
/// input   #  .  #  #  .  #
/// output  .  .  !  .  .  !
/// ```
///
/// It starts high: a button that is already held on the first sample is no press.
/// [`Edge::starting`] changes that.
///
/// ```
/// # use animas::prelude::*;
/// let fired = edge().map(|event| event.is_fired());
/// assert_eq!(
///     trace(fired, [true, false, true, true, false, true]),
///     [false, false, true, false, false, true],
/// );
/// ```
#[doc(alias = "edgeTag")]
#[inline]
pub fn edge() -> Edge {
    Edge { was: true }
}

adapter! {
    /// See [`edge`].
    pub struct Edge<> { data was: bool }
}

impl Edge {
    /// Sets the level that the input is taken to have had before the first sample.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// assert_eq!(trace(edge().starting(false), [true, true]), [Fired(()), Quiet]);
    /// ```
    #[doc(alias = "iEdge")]
    #[inline]
    pub fn starting(self, level: bool) -> Self {
        Self { was: level }
    }
}

impl SignalFn for Edge {
    type In = bool;
    type Out = Event;

    #[inline]
    fn step(&mut self, _: Tick<'_>, level: bool) -> Event {
        Event::when(u8::from(replace(&mut self.was, level)) < u8::from(level))
    }
}

/// Fires when the input turns false. Never fires on the first sample.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(falling_edge(), [false, true, false]), [Quiet, Quiet, Fired(())]);
/// ```
#[inline]
pub fn falling_edge() -> FallingEdge {
    FallingEdge { was: false }
}

adapter! {
    /// See [`falling_edge`].
    pub struct FallingEdge<> { data was: bool }
}

impl SignalFn for FallingEdge {
    type In = bool;
    type Out = Event;

    #[inline]
    fn step(&mut self, _: Tick<'_>, level: bool) -> Event {
        Event::when(replace(&mut self.was, level) & !level)
    }
}

/// Fires with the value when the input turns from `None` to `Some`. Never fires on the first sample.
///
/// ```
/// # use animas::prelude::*;
/// let inputs = [Some(1), None, Some(2), Some(3)];
/// assert_eq!(trace(edge_some(), inputs), [Quiet, Quiet, Fired(2), Quiet]);
/// ```
#[doc(alias = "edgeJust")]
#[inline]
pub fn edge_some<T: Data>() -> EdgeSome<T> {
    EdgeSome { edge: edge(), value: PhantomData }
}

adapter! {
    /// See [`edge_some`].
    pub struct EdgeSome<T> { part edge: Edge, code value: Phantom<T> }
}

impl<T: Data> SignalFn for EdgeSome<T> {
    type In = Option<T>;
    type Out = Event<T>;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: Option<T>) -> Event<T> {
        self.edge.step(tick, input.is_some()).filter_map(|()| input)
    }
}

/// Fires when `detect(old, new)` gives a value. On the first sample, `old` is `initial`.
///
/// ```
/// # use animas::prelude::*;
/// let damage = edge_by(9, |old: &i32, new| (new < old).then_some(old - new));
/// assert_eq!(trace(damage, [8, 8, 10, 7]), [Fired(1), Quiet, Quiet, Fired(3)]);
/// ```
#[doc(alias = "edgeBy")]
#[inline]
pub fn edge_by<T: Data, E, F: Fn(&T, &T) -> Option<E>>(initial: T, detect: F) -> EdgeBy<T, F> {
    EdgeBy { old: initial, detect }
}

adapter! {
    /// See [`edge_by`].
    pub struct EdgeBy<T, F> { data old: T, code detect: F }
}

impl<T: Data, E: Data, F: Data + Fn(&T, &T) -> Option<E>> SignalFn for EdgeBy<T, F> {
    type In = T;
    type Out = Event<E>;

    #[inline]
    fn step(&mut self, _: Tick<'_>, new: T) -> Event<E> {
        let old = replace(&mut self.old, new);
        (self.detect)(&old, &self.old).into()
    }
}

/// An event source for [`until`](crate::until) that fires with the activity's output on every step
/// where `test(input, output)` holds, the first included.
///
/// ```
/// # use animas::prelude::*;
/// let fall = until(when(|_, y: f32| y <= 0.0), integral(3.0));
/// assert_eq!(trace(fall, [-2.0; 3]), [Running(3.0), Running(1.0), Done(-1.0)]);
/// ```
///
/// If a closure needs it, call `when` inside that closure. Rust 1.95 can fail with an internal error
/// ("broken MIR") where a closure captures one that was made outside.
#[inline]
pub fn when<I: Input, O: Data, F: Fn(At<'_, I>, O) -> bool>(test: F) -> When<I, O, F> {
    When { test, types: PhantomData }
}

adapter! {
    /// See [`when`].
    pub struct When<I, O, F> { code test: F, code types: Phantom<(I, O)> }
}

impl<I: Input, O: Data, F: Data + Fn(At<'_, I>, O) -> bool> SignalFn for When<I, O, F> {
    type In = Pair<I, O>;
    type Out = Event<O>;

    #[inline]
    fn step(&mut self, _: Tick<'_>, (input, output): At<'_, Self::In>) -> Event<O> {
        Event::when((self.test)(input, output.clone())).tag(output)
    }
}
