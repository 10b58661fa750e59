//! Signal functions made from values and plain functions.

use core::marker::PhantomData;

use crate::kernel::declare::Phantom;
use crate::{At, Data, Decoupled, Input, SignalFn, Tick, Time, Visitor};

/// Applies `f` to every input. For a borrowed input or a [`Pair`](crate::Pair), see [`input`].
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(lift(|x: i32| x * 2), [1, 2, 3]), [2, 4, 6]);
/// ```
#[doc(alias("arr", "arrPrim", "arrEPrim", "arr2", "arr3", "arr4", "arr5"))]
#[inline]
pub fn lift<T: Clone, O, F: Fn(T) -> O>(f: F) -> Lift<T, F> {
    Lift { f, input: PhantomData }
}

/// Starts a chain on the input `I`, which may borrow. Follow it with [`map`](InputOf::map).
///
/// ```
/// # use animas::prelude::*;
/// let mut length = input::<Ref<str>>().map(|text| text.len()).then(previous(0));
/// assert_eq!(length.step(Tick::FIRST, "burr"), 0);
/// assert_eq!(length.step(Tick::new(secs(1.0)), ""), 4);
/// ```
#[inline]
pub fn input<I: Input>() -> InputOf<I> {
    InputOf(PhantomData)
}

/// See [`input`].
#[derive(Debug)]
#[must_use = "follow `input()` with `.map(..)`"]
pub struct InputOf<I>(Phantom<I>);

impl<I: Input> InputOf<I> {
    /// Applies `f` to every input.
    #[inline]
    pub fn map<O, F: Fn(At<'_, I>) -> O>(self, f: F) -> Lift<I, F> {
        Lift { f, input: PhantomData }
    }
}

adapter! {
    /// See [`lift`] and [`input`].
    pub struct Lift<I, F> { code f: F, code input: Phantom<I> }
}

impl<I: Input, O: Data, F: Data + Fn(At<'_, I>) -> O> SignalFn for Lift<I, F> {
    type In = I;
    type Out = O;

    #[inline]
    fn step(&mut self, _: Tick<'_>, input: At<'_, I>) -> O {
        (self.f)(input)
    }
}

/// Outputs its input.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(identity(), [1, 2, 3]), [1, 2, 3]);
/// ```
#[inline]
pub fn identity<T: Data>() -> Identity<T> {
    Identity { input: PhantomData }
}

adapter! {
    /// See [`identity`].
    pub struct Identity<T> { code input: Phantom<T> }
}

impl<T: Data> SignalFn for Identity<T> {
    type In = T;
    type Out = T;

    #[inline]
    fn step(&mut self, _: Tick<'_>, input: T) -> T {
        input
    }
}

/// Outputs `value` on every step.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(constant('a'), [1, 2]), ['a', 'a']);
/// ```
#[inline]
pub fn constant<I: Input, T: Data>(value: T) -> Constant<I, T> {
    Constant { value, input: PhantomData }
}

adapter! {
    /// See [`constant`].
    pub struct Constant<I, T> { code value: T, code input: Phantom<I> }
}

impl<I: Input, T: Data> SignalFn for Constant<I, T> {
    type In = I;
    type Out = T;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, _: At<'_, I>) -> T {
        self.peek(tick)
    }
}

impl<I: Input, T: Data> Decoupled for Constant<I, T> {
    #[inline]
    fn peek(&self, _: Tick<'_>) -> T {
        self.value.clone()
    }
}

/// Outputs the time since its own first sample.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(time(), [(); 3]), [secs(0.0), secs(1.0), secs(2.0)]);
/// ```
#[doc(alias = "localTime")]
#[inline]
pub fn time<I: Input>() -> LocalTime<I> {
    LocalTime { now: Time::ZERO, input: PhantomData }
}

adapter! {
    /// See [`time`].
    pub struct LocalTime<I> { data now: Time, code input: Phantom<I> }
}

impl<I: Input> SignalFn for LocalTime<I> {
    type In = I;
    type Out = Time;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, _: At<'_, I>) -> Time {
        self.now = self.peek(tick);
        self.now
    }
}

impl<I: Input> Decoupled for LocalTime<I> {
    #[inline]
    fn peek(&self, tick: Tick<'_>) -> Time {
        self.now + tick.dt()
    }
}

/// Outputs the time since the last step, which is zero on the first.
///
/// ```
/// # use animas::prelude::*;
/// use animas::dt;
/// let samples = [secs(9.0), secs(0.5), secs(2.0)].map(|dt| (dt, ()));
/// assert_eq!(Vec::from_iter(run(dt::<()>(), samples)), [secs(0.0), secs(0.5), secs(2.0)]);
/// ```
#[doc(alias = "delta_time")]
#[inline]
pub fn dt<I: Input>() -> Dt<I> {
    Dt { input: PhantomData }
}

adapter! {
    /// See [`dt`].
    pub struct Dt<I> { code input: Phantom<I> }
}

impl<I: Input> SignalFn for Dt<I> {
    type In = I;
    type Out = Time;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, _: At<'_, I>) -> Time {
        tick.dt()
    }
}

impl<I: Input> Decoupled for Dt<I> {
    #[inline]
    fn peek(&self, tick: Tick<'_>) -> Time {
        tick.dt()
    }
}

/// Runs `f` on each step with access to `parts`, which it steps as it sees fit.
///
/// This is `#[signal]` by hand, and the way to drive a [`Crowd`](crate::Crowd) with routed input.
/// `parts` is a signal function or a tuple of them, and is saved as such. Unlike `#[signal]`, it
/// does not pass on their [overshoot](SignalFn::overshoot), and reaches them with clean-up and
/// answers only through [`visiting`](Drive::visiting).
///
/// ```
/// # use animas::prelude::*;
/// let gap = drive((previous(0), previous(0)), |(a, b), tick, x: i32| {
///     let before = a.step(tick, x);
///     x - b.step(tick, before)
/// });
/// let gap: Boxed<i32, i32> = gap.boxed();
/// assert_eq!(trace(gap, [1, 4, 9, 16]), [1, 4, 8, 12]);
/// ```
#[inline]
pub fn drive<I: Input, P, O, F>(parts: P, f: F) -> Drive<I, P, F>
where
    F: Fn(&mut P, Tick<'_>, At<'_, I>) -> O,
{
    Drive { parts, f, visit: |_, _| (), input: PhantomData }
}

adapter! {
    /// See [`drive`].
    pub struct Drive<I, P, F> {
        part parts: P,
        code f: F,
        code visit: fn(&mut P, &mut Visitor<'_>),
        code input: Phantom<I>,
    }
}

impl<I, P, F> Drive<I, P, F> {
    /// Says how to [visit](SignalFn::visit_parts) the parts. Without this, they get no clean-up when
    /// the `drive` is cancelled, and no answers to their requests.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// let both = drive::<(), _, _, _>((wait::<()>(secs(1.0)), wait::<()>(secs(2.0))), |(a, b), tick, ()| {
    ///     (a.step(tick, ()), b.step(tick, ()))
    /// });
    /// let both = both.visiting(|(a, b), visitor| {
    ///     a.visit_parts(visitor);
    ///     b.visit_parts(visitor);
    /// });
    /// ```
    pub fn visiting(self, visit: fn(&mut P, &mut Visitor<'_>)) -> Self {
        Self { visit, ..self }
    }
}

impl<I: Input, P: Data, O: Data, F> SignalFn for Drive<I, P, F>
where
    F: Data + Fn(&mut P, Tick<'_>, At<'_, I>) -> O,
{
    type In = I;
    type Out = O;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, I>) -> O {
        (self.f)(&mut self.parts, tick, input)
    }

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        (self.visit)(&mut self.parts, visitor);
    }
}
