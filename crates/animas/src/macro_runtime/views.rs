//! How a watched script shows its variables.
//!
//! Only the macro knows which parts of a point are variables. It writes that down as a view: a type
//! of no size, in the same shape as the points. So a script's state and code gain nothing.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::{self, Debug};
use core::marker::PhantomData;
use core::ops::{Range, RangeInclusive};

use super::{Answer, Description, Fork, No, Point, Script, Source, Yes};
use crate::kernel::declare::Phantom;
use crate::{Id, Tick, Time};

/// Where a script's variables go.
#[derive(Clone, Copy)]
pub struct Viewer<'a> {
    tick: Tick<'a>,
    names: &'static [&'static str],
}

impl<'a> Viewer<'a> {
    pub fn of<N: Source>(tick: Tick<'a>) -> Self {
        Self { tick, names: N::VARIABLES }
    }

    pub fn show<V: View<T>, T>(self, _: V, value: &T) {
        V::show(value, self);
    }

    pub(crate) fn write(self, number: usize, text: fmt::Arguments<'_>) {
        if let Some(watcher) = self.tick.watcher {
            watcher.read_variable(number, self.names[number], text);
        }
    }
}

/// Shows the variables in a `T`.
pub trait View<T> {
    fn show(value: &T, viewer: Viewer<'_>);
}

/// A script's [`Source`], with the view of its points.
pub struct Viewed<N, V>(Phantom<(N, V)>);

impl<N: Source, V> Source for Viewed<N, V> {
    const DESCRIPTION: &'static Description = N::DESCRIPTION;
    const IN_ENDLESS_LOOP: &'static [usize] = N::IN_ENDLESS_LOOP;
    const VARIABLES: &'static [&'static str] = N::VARIABLES;
    const SHOWS_ARGUMENTS: bool = N::SHOWS_ARGUMENTS;
}

impl<N, V: View<P>, P> View<P> for Viewed<N, V> {
    fn show(points: &P, viewer: Viewer<'_>) {
        V::show(points, viewer);
    }
}

/// Gives a script its view. This comes after all its code, so that the compiler does not carry the
/// view's open questions through every line.
#[inline(always)]
pub fn view_with<N, V: View<P>, I, Y, R, P, B, F>(
    _: &Script<Viewed<N, V>, I, Y, R, P, B, F>,
    _: V,
) {
}

/// The view of anything that holds none of the user's variables.
pub struct Unseen;

impl<T> View<T> for Unseen {
    fn show(_: &T, _: Viewer<'_>) {}
}

impl<S, K, T, Stored: View<S>, Kept: View<K>> View<Point<S, K, T>> for (Stored, Kept) {
    fn show(point: &Point<S, K, T>, viewer: Viewer<'_>) {
        Stored::show(&point.stored, viewer);
        Kept::show(&point.kept, viewer);
    }
}

macro_rules! forks {
    ($($variant:ident $ty:ident $view:ident),*) => {
        impl<$($ty, $view: View<$ty>),*> View<Fork<$($ty),*>> for ($($view,)*) {
            fn show(fork: &Fork<$($ty),*>, viewer: Viewer<'_>) {
                match fork {
                    $(Fork::$variant(points) => $view::show(points, viewer),)*
                }
            }
        }
    };
}

forks!(B0 A VA, B1 B VB, B2 C VC, B3 D VD, B4 E VE, B5 F VF, B6 G VG, B7 H VH);

macro_rules! tuples {
    () => {
        impl View<()> for () {
            fn show(_: &(), _: Viewer<'_>) {}
        }
    };
    ($first:ident $first_view:ident $(, $ty:ident $view:ident)*) => {
        #[allow(non_snake_case)]
        impl<$first, $first_view: View<$first>, $($ty, $view: View<$ty>),*> View<($first, $($ty,)*)>
            for ($first_view, $($view,)*)
        {
            fn show(($first, $($ty,)*): &($first, $($ty,)*), viewer: Viewer<'_>) {
                $first_view::show($first, viewer);
                $($view::show($ty, viewer);)*
            }
        }

        tuples!($($ty $view),*);
    };
}

tuples!(A VA, B VB, C VC, D VD, E VE, F VF, G VG, H VH, I VI, J VJ, K VK, L VL);

/// The view of the variable of this number. `A` is the answer to the question `Q` about its type.
pub struct Value<const NUMBER: usize, Q, A>(Phantom<(Q, A)>);

impl<const NUMBER: usize, Q, A> Value<NUMBER, Q, A> {
    #[inline(always)]
    pub fn new(_: &Answer<A>) -> Self {
        Self(PhantomData)
    }
}

impl<const NUMBER: usize, Q, A> Clone for Value<NUMBER, Q, A> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<const NUMBER: usize, Q, A> Copy for Value<NUMBER, Q, A> {}

impl<const NUMBER: usize, Q, A, T: Prints<Q, A>> View<T> for Value<NUMBER, Q, A> {
    fn show(value: &T, viewer: Viewer<'_>) {
        match value.printed() {
            Some(value) => viewer.write(NUMBER, format_args!("{value:?}")),
            None => viewer.write(NUMBER, format_args!("_")),
        }
    }
}

/// The view of a `for` loop's iterator, which holds the items that are still to come.
pub struct ToCome<V>(pub V);

impl<const NUMBER: usize, Q, A, T: Prints<Q, A>> View<T> for ToCome<Value<NUMBER, Q, A>> {
    fn show(items: &T, viewer: Viewer<'_>) {
        if let Some(items) = items.printed() {
            viewer.write(NUMBER, format_args!("{items:?} to come"));
        }
    }
}

/// The question of whether a value can be printed. `questions.rs` explains how one is asked.
pub trait Prints<Q, A> {
    fn printed(&self) -> Option<&dyn Debug> {
        None
    }
}

impl<T, Q> Prints<Q, No> for T {}

/// Asks whether the type is `Debug`.
pub struct IfDebug;

impl<T: Debug> Prints<IfDebug, Yes> for T {
    fn printed(&self) -> Option<&dyn Debug> {
        Some(self)
    }
}

/// Asks whether the type is [`Simple`], in a script that may borrow. The compiler answers a question
/// with no regard to lifetimes, so it would say `Yes` where only a `'static` type is `Debug`, and
/// then refuse the script.
pub struct IfSimple;

impl<T: Simple> Prints<IfSimple, Yes> for T {
    fn printed(&self) -> Option<&dyn Debug> {
        Some(self)
    }
}

/// A type that is `Debug` whatever its lifetimes.
pub trait Simple: Debug {}

macro_rules! simple {
    ($([$($generics:tt)*] $ty:ty,)* ; $($plain:ty)*) => {
        $(impl<$($generics)*> Simple for $ty {})*
        $(impl Simple for $plain {})*
    };
}

simple! {
    [T: Simple + ?Sized] &T, [T: Simple + ?Sized] Box<T>, [T: Simple + ?Sized] Arc<T>,
    [T: Simple] Option<T>, [T: Simple] Vec<T>, [T: Simple] [T], [T: Simple, const N: usize] [T; N],
    [T: Simple] Range<T>, [T: Simple] RangeInclusive<T>, [A: Simple, B: Simple] (A, B), [] Cow<'_, str>,
    ; bool char f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize str String Id Time
}
