//! Wiring signal functions in series and side by side.

use core::marker::PhantomData;

use crate::kernel::child::later_end;
use crate::kernel::declare::Phantom;
use crate::{At, Data, Decoupled, Feeds, Input, Pair, SignalFn, Tick, Time};

adapter! {
    /// See [`SignalFn::map`].
    pub struct Map<S, F> { part inner: S, code f: F }
}

impl<S, F> Map<S, F> {
    #[inline]
    pub(crate) fn new(inner: S, f: F) -> Self {
        Self { inner, f }
    }
}

impl<S: SignalFn, O: Data, F: Data + Fn(S::Out) -> O> SignalFn for Map<S, F> {
    type In = S::In;
    type Out = O;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, S::In>) -> O {
        (self.f)(self.inner.step(tick, input))
    }

    forward_overshoot!(inner);
    forward_parts!(inner);
}

impl<S: Decoupled, O: Data, F: Data + Fn(S::Out) -> O> Decoupled for Map<S, F> {
    #[inline]
    fn peek(&self, tick: Tick<'_>) -> O {
        (self.f)(self.inner.peek(tick))
    }
}

/// Declares an adapter over two parts, `a` and `b`.
macro_rules! two_parts {
    ($(#[$meta:meta])* $name:ident) => {
        adapter! { $(#[$meta])* pub struct $name<A, B> { part a: A, part b: B } }

        impl<A, B> $name<A, B> {
            #[inline]
            pub(crate) fn new(a: A, b: B) -> Self {
                Self { a, b }
            }
        }
    };
}

two_parts! {
    /// See [`SignalFn::then`].
    Then
}

impl<A: SignalFn<Out: Feeds<B::In>>, B: SignalFn> SignalFn for Then<A, B> {
    type In = A::In;
    type Out = B::Out;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, A::In>) -> B::Out {
        self.b.step(tick, self.a.step(tick, input).feed())
    }

    #[inline]
    fn overshoot(&self) -> Option<Time> {
        self.b.overshoot().or_else(|| self.a.overshoot())
    }

    forward_parts!(a, b);
}

impl<A: SignalFn<Out: Feeds<B::In>>, B: Decoupled> Decoupled for Then<A, B> {
    #[inline]
    fn peek(&self, tick: Tick<'_>) -> B::Out {
        self.b.peek(tick)
    }
}

two_parts! {
    /// See [`SignalFn::fanout`].
    Fanout
}

impl<A: SignalFn, B: SignalFn<In = A::In>> SignalFn for Fanout<A, B> {
    type In = A::In;
    type Out = (A::Out, B::Out);

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, A::In>) -> Self::Out {
        (self.a.step(tick, input.clone()), self.b.step(tick, input))
    }

    #[inline]
    fn overshoot(&self) -> Option<Time> {
        later_end(self.a.overshoot(), self.b.overshoot())
    }

    forward_parts!(a, b);
}

impl<A: Decoupled, B: Decoupled<In = A::In>> Decoupled for Fanout<A, B> {
    #[inline]
    fn peek(&self, tick: Tick<'_>) -> Self::Out {
        (self.a.peek(tick), self.b.peek(tick))
    }
}

two_parts! {
    /// See [`SignalFn::split`].
    Split
}

impl<A: SignalFn, B: SignalFn> SignalFn for Split<A, B> {
    type In = Pair<A::In, B::In>;
    type Out = (A::Out, B::Out);

    #[inline]
    fn step(&mut self, tick: Tick<'_>, (a, b): At<'_, Self::In>) -> Self::Out {
        (self.a.step(tick, a), self.b.step(tick, b))
    }

    #[inline]
    fn overshoot(&self) -> Option<Time> {
        later_end(self.a.overshoot(), self.b.overshoot())
    }

    forward_parts!(a, b);
}

impl<A: Decoupled, B: Decoupled> Decoupled for Split<A, B> {
    #[inline]
    fn peek(&self, tick: Tick<'_>) -> Self::Out {
        (self.a.peek(tick), self.b.peek(tick))
    }
}

/// Runs `sf` on the first half of a pair, and passes the second through.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(first(previous(0)), [(1, 'a'), (2, 'b')]), [(0, 'a'), (1, 'b')]);
/// ```
#[inline]
pub fn first<S: SignalFn, T: Data>(sf: S) -> First<S, T> {
    First { inner: sf, other: PhantomData }
}

adapter! {
    /// See [`first`].
    pub struct First<S, T> { part inner: S, code other: Phantom<T> }
}

impl<S: SignalFn, T: Data> SignalFn for First<S, T> {
    type In = Pair<S::In, T>;
    type Out = (S::Out, T);

    #[inline]
    fn step(&mut self, tick: Tick<'_>, (input, other): At<'_, Self::In>) -> Self::Out {
        (self.inner.step(tick, input), other)
    }

    forward_overshoot!(inner);
    forward_parts!(inner);
}

/// Runs `sf` on the second half of a pair, and passes the first through.
///
/// ```
/// # use animas::prelude::*;
/// assert_eq!(trace(second(previous(0)), [('a', 1), ('b', 2)]), [('a', 0), ('b', 1)]);
/// ```
#[inline]
pub fn second<S: SignalFn, T: Data>(sf: S) -> Second<S, T> {
    Second { inner: sf, other: PhantomData }
}

adapter! {
    /// See [`second`].
    pub struct Second<S, T> { part inner: S, code other: Phantom<T> }
}

impl<S: SignalFn, T: Data> SignalFn for Second<S, T> {
    type In = Pair<T, S::In>;
    type Out = (T, S::Out);

    #[inline]
    fn step(&mut self, tick: Tick<'_>, (other, input): At<'_, Self::In>) -> Self::Out {
        (other, self.inner.step(tick, input))
    }

    forward_overshoot!(inner);
    forward_parts!(inner);
}

/// Runs `sf` on the first half of a pair and ignores the second. For [`until`](crate::until),
/// whose event source is handed `(input, output)`, this watches the input alone.
///
/// ```
/// # use animas::prelude::*;
/// let idle = until(on_input(edge()), constant("idle"));
/// assert_eq!(trace(idle, [false, true]), [Running("idle"), Done(())]);
/// ```
#[inline]
pub fn on_input<S: SignalFn, O: Input>(sf: S) -> OnInput<S, O> {
    OnInput { inner: sf, other: PhantomData }
}

adapter! {
    /// See [`on_input`].
    pub struct OnInput<S, O> { part inner: S, code other: Phantom<O> }
}

impl<S: SignalFn, O: Input> SignalFn for OnInput<S, O> {
    type In = Pair<S::In, O>;
    type Out = S::Out;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, (input, _): At<'_, Self::In>) -> S::Out {
        self.inner.step(tick, input)
    }

    forward_overshoot!(inner);
    forward_parts!(inner);
}

/// Runs `sf` on the second half of a pair and ignores the first. For [`until`](crate::until),
/// whose event source is handed `(input, output)`, this watches the output alone.
///
/// ```
/// # use animas::prelude::*;
/// let full = lift(|level: f32| level >= 4.0).then(edge());
/// let fill = until(on_output(full), integral(0.0));
/// assert_eq!(trace(fill, [2.0; 3]), [Running(0.0), Running(2.0), Done(())]);
/// ```
#[inline]
pub fn on_output<I: Input, S: SignalFn>(sf: S) -> OnOutput<I, S> {
    OnOutput { inner: sf, other: PhantomData }
}

adapter! {
    /// See [`on_output`].
    pub struct OnOutput<I, S> { part inner: S, code other: Phantom<I> }
}

impl<I: Input, S: SignalFn> SignalFn for OnOutput<I, S> {
    type In = Pair<I, S::In>;
    type Out = S::Out;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, (_, output): At<'_, Self::In>) -> S::Out {
        self.inner.step(tick, output)
    }

    forward_overshoot!(inner);
    forward_parts!(inner);
}
