//! Checks that put an error on the user's token, in the user's terms.
//!
//! Each trait has a second impl that nothing can use. With two candidates, the compiler reports the
//! trait's own message instead of an inner bound, and leaves `Same` unknown, so that the mistake is
//! not reported again by everything downstream.

use crate::adapters::{AbortWhen, Until};
use crate::task::until::{AbortOnce, UntilOnce};
use crate::{Data, Decoupled, SignalFn, Task};

pub struct Pass;
pub struct Fail;
pub trait Impossible {}

/// Lets a later line settle the type of what was checked. The compiler looks for no impl while `Self`
/// is unknown, so a failed check still leaves it so.
pub trait SameAs<T> {}
impl<T> SameAs<T> for T {}

macro_rules! check {
    ($(#[$meta:meta])* $check:ident<$($param:ident),*> = $bounds:tt, fn $function:ident) => {
        check!($(#[$meta])* $check<$($param),*> = $bounds);

        #[inline]
        pub fn $function<$($param,)* V, T: $check<$($param,)* V>>(value: T) -> T::Same {
            value.same()
        }
    };
    ($(#[$meta:meta])* $check:ident<$($param:ident),*> = ($($bound:tt)*)) => {
        $(#[$meta])*
        pub trait $check<$($param,)* Verdict>: Sized {
            type Same;
            fn same(self) -> Self::Same;
        }

        impl<$($param,)* T: $($bound)*> $check<$($param,)* Pass> for T {
            type Same = T;

            #[inline]
            fn same(self) -> T {
                self
            }
        }

        impl<$($param,)* T: Impossible> $check<$($param,)* Fail> for T {
            type Same = T;

            fn same(self) -> T {
                self
            }
        }
    };
}

// The remedy is in the message, since the compiler drops the label and notes if a `&Self` would do.
check! {
    #[diagnostic::on_unimplemented(
        message = "a script cannot keep a `{Self}` across an `.await`; derive `Clone` for it, share it through an `Arc`, or finish with it before the `.await`",
        label = "this must be `Clone + Send + Sync`"
    )]
    Keepable<> = (Data)
}

#[inline]
pub fn keep<V, T: Keepable<V, Same = S>, S: SameAs<T>>(value: T) -> S {
    value.same()
}

#[cfg(feature = "serde")]
check! {
    #[diagnostic::on_unimplemented(
        message = "a `Save` script cannot keep a `{Self}` at an `.await`",
        label = "this must be `Clone + Send + Sync + Serialize + Deserialize`",
        note = "derive those for it, or pass it in as an argument that is not `mut`, which is not saved",
        note = "if it is a signal function or a task, build it inside the awaited expression, or run it with `#[background]`",
        note = "if it is the input, read the part that you need into a `let` first"
    )]
    KeepableInSave<> = (Data + crate::SaveData)
}

#[cfg(feature = "serde")]
#[inline]
pub fn keep_saved<V, T: KeepableInSave<V, Same = S>, S: SameAs<T>>(value: T) -> S {
    value.same()
}

check! {
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not a task, so it cannot be awaited",
        label = "not a task",
        note = "give a signal function an end with `until(event, ..)` or `during(time, ..)`; \
                to let time pass, await `wait(time)`"
    )]
    Awaitable<> = (Task), fn awaitable
}

check! {
    #[diagnostic::on_unimplemented(
        message = "this task does not read `{I}`, as its script does",
        label = "its input differs",
        note = "adapt it with `input().map(..).then(task)`"
    )]
    Reads<I> = (SignalFn<In = I>), fn reads
}

check! {
    #[diagnostic::on_unimplemented(
        message = "this task does not yield `{Y}`, as its script does",
        label = "its output differs",
        note = "give it that output with `.showing(value)` or `.map_output(..)`",
        note = "if it is `until(event, task)`, which runs a signal function, write `abort_when(event, task)`"
    )]
    Yields<Y> = (Task<Yield = Y>), fn yields
}

#[cfg(feature = "serde")]
check! {
    #[diagnostic::on_unimplemented(
        message = "this cannot be saved, but its function promises `Save`",
        label = "not `Save`",
        note = "add `+ Save` to the functions that make its parts, derive `Serialize` and \
                `Deserialize` for the values that they hold, and box with `.boxed_saveable(name)`"
    )]
    Saveable<> = (crate::Save), fn saveable
}

check! {
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not a signal function, so it has no `.on(..)`",
        label = "not a signal function",
        note = "call a plain function directly; only signal functions need `.on(..)`"
    )]
    Steppable<> = (SignalFn), fn steppable
}

check! {
    #[diagnostic::on_unimplemented(
        message = "instantaneous cycle: `{Self}` needs this step's input to give this step's output",
        label = "cannot be fed back",
        note = "end the chain with a delay, as in `.then(previous(initial))`, or use an integral"
    )]
    FedBack<> = (Decoupled), fn fed_back
}

check! {
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not a task or a signal function, so it cannot run in the background",
        label = "cannot be stepped"
    )]
    Runnable<> = (SignalFn), fn runnable
}

/// Strips an awaited task of what only serves to repeat its `Done`, where its type is known.
/// The inherent method wins over the trait's.
pub struct Awaited<T>(pub T);

impl<T: RepeatsDone> Awaited<T> {
    #[inline]
    pub fn for_one_run(self) -> T::Once {
        self.0.once()
    }
}

pub trait RepeatsDone {
    type Once;
    fn once(self) -> Self::Once;
}

impl<E, A, R> RepeatsDone for Until<E, A, R> {
    type Once = UntilOnce<E, A>;

    #[inline]
    fn once(self) -> Self::Once {
        self.into_once()
    }
}

impl<E, T, R> RepeatsDone for AbortWhen<E, T, R> {
    type Once = AbortOnce<E, T>;

    #[inline]
    fn once(self) -> Self::Once {
        self.into_once()
    }
}

pub trait AsItIs<T> {
    fn for_one_run(self) -> T;
}

impl<T> AsItIs<T> for Awaited<T> {
    #[inline]
    fn for_one_run(self) -> T {
        self.0
    }
}

/// Makes an `until` that is no task a value of unknown type, so that its own error is the only one.
pub struct MaybeTask<T>(pub T);

impl<T: Task> MaybeTask<T> {
    #[inline]
    pub fn or_unknown(self) -> T {
        self.0
    }
}

pub trait AlreadyRefused: Sized {
    fn or_unknown<U>(self) -> U {
        unreachable!("a program that calls this does not compile")
    }
}

impl<T: RepeatsDone> AlreadyRefused for MaybeTask<T> {}
