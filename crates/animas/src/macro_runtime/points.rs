//! A script's state: which `.await` it is at, with the task and the variables that it holds there.
//!
//! The points form a tree of [`Fork`]s, so a script of any length needs no type of its own.

use crate::kernel::child::{Ended, finish_child};
use crate::task::until::ENDED_BY_EVENT;
use crate::{At, Data, Input, Never, SignalFn, Status, Task, Tick, Visitor};

/// One or more `.await`s of a script.
pub trait Points<I: Input, Y>: Data {
    /// How many there are.
    const COUNT: usize;
    /// The result of the task at any of them.
    type Result;
    /// How the script's code is entered from any of them.
    type Entry;

    fn poll(&mut self, tick: Tick<'_>, input: At<'_, I>) -> Status<Y, Self::Result>;
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>);
    /// Cancels the task, which has ended with `result`, and gives up the variables.
    fn leave(self, tick: Tick<'_>, result: Self::Result) -> Ended<Self::Entry>;
    /// Which of them this is, in source order.
    fn index(&self) -> usize;
}

/// One `.await`. Its fields stand in the order that they are dropped.
#[derive(Clone)]
pub struct Point<S, K, T> {
    pub task: T,
    /// The variables that live on and are not stored as they stand.
    pub kept: K,
    /// What is saved: every variable that the awaited expression, or the code after it, needs.
    /// Empty in a script that is not `Save`.
    pub stored: S,
}

/// How a script's code is entered at one `.await`.
pub enum Entry<S, K, R> {
    /// Evaluate the awaited expression from these stored variables.
    Build(S),
    /// Go on after the task.
    Resume(S, K, R),
}

impl<I: Input, Y, R, S: Data, K: Data, T> Points<I, Y> for Point<S, K, T>
where
    T: SignalFn<In = I, Out = Status<Y, R>>,
{
    const COUNT: usize = 1;
    type Result = R;
    type Entry = Entry<S, K, R>;

    #[inline]
    fn poll(&mut self, tick: Tick<'_>, input: At<'_, I>) -> Status<Y, R> {
        self.task.step(tick, input)
    }

    forward_parts!(task);

    #[inline]
    fn leave(mut self, tick: Tick<'_>, result: R) -> Ended<Self::Entry> {
        let mut ended = finish_child(&mut self.task, tick, result);
        if ended.overshoot == ENDED_BY_EVENT {
            ended.overshoot = tick.overshoot_of_event();
        }
        ended.map(|result| Entry::Resume(self.stored, self.kept, result))
    }

    #[inline]
    fn index(&self) -> usize {
        0
    }
}

/// Fills the unused branches of a [`Fork`].
impl<I: Input, Y> Points<I, Y> for Never {
    const COUNT: usize = 0;
    type Result = Self;
    type Entry = Self;

    #[inline]
    fn poll(&mut self, _: Tick<'_>, _: At<'_, I>) -> Status<Y, Self> {
        match *self {}
    }

    #[inline]
    fn visit_parts(&mut self, _: &mut Visitor<'_>) {
        match *self {}
    }

    #[inline]
    fn leave(self, _: Tick<'_>, _: Self) -> Ended<Self> {
        match self {}
    }

    #[inline]
    fn index(&self) -> usize {
        match *self {}
    }
}

/// Calls `$declare` with each branch of a [`Fork`], as `Variant: Type [the types before it]`.
macro_rules! with_branches {
    ($declare:ident) => {
        $declare! {
            B0: A [], B1: B [A], B2: C [A B], B3: D [A B C], B4: E [A B C D],
            B5: F [A B C D E], B6: G [A B C D E F], B7: H [A B C D E F G]
        }
    };
}
#[cfg(feature = "serde")]
pub(crate) use with_branches;

macro_rules! fork {
    ($($variant:ident: $ty:ident [$($before:ident)*]),*) => {
        /// One of eight things. An explicit tag is quicker to test than one packed into a field.
        #[derive(Clone)]
        #[repr(u8)]
        pub enum Fork<$($ty),*> {
            $($variant($ty),)*
        }

        impl<I: Input, Y, $($ty: Points<I, Y>),*> Points<I, Y> for Fork<$($ty),*> {
            const COUNT: usize = 0 $(+ $ty::COUNT)*;
            type Result = Fork<$($ty::Result),*>;
            type Entry = Fork<$($ty::Entry),*>;

            #[inline]
            fn poll(&mut self, tick: Tick<'_>, input: At<'_, I>) -> Status<Y, Self::Result> {
                match self {
                    $(Self::$variant(point) => point.poll(tick, input).map_result(Fork::$variant),)*
                }
            }

            #[inline]
            fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
                match self {
                    $(Self::$variant(point) => point.visit_parts(visitor),)*
                }
            }

            #[inline]
            fn leave(self, tick: Tick<'_>, result: Self::Result) -> Ended<Self::Entry> {
                match (self, result) {
                    $((Self::$variant(point), Fork::$variant(result)) => {
                        point.leave(tick, result).map(Fork::$variant)
                    })*
                    _ => unreachable!("a result comes from the point that is left"),
                }
            }

            #[inline]
            fn index(&self) -> usize {
                match self {
                    $(Self::$variant(point) => point.index() $(+ $before::COUNT)*,)*
                }
            }
        }
    };
}

with_branches!(fork);

/// Tells the code after an `.await` the types that it will be resumed with.
#[inline]
pub fn link<S, K, T: Task>(_: &Point<S, K, T>, _: &Option<(S, K, T::Result)>) {}

/// Keeps a block's slot out of registers. Every slot seems live at every jump, so the optimiser
/// would shuffle them all at each one, and the code would grow with the square of the script.
#[inline(always)]
pub fn pin_in_memory<T>(slot: &mut Option<T>) {
    core::hint::black_box(slot);
}

/// A group of a long script's slots, which is made when it is first used.
#[inline]
pub fn open<G: Default>(group: &mut Option<G>) -> &mut G {
    match group {
        Some(slots) => slots,
        None => make(group),
    }
}

#[inline(never)]
fn make<G: Default>(group: &mut Option<G>) -> &mut G {
    group.insert(G::default())
}

/// Takes the values that were passed to a block of a script.
#[inline]
pub fn take<T>(slot: &mut Option<T>) -> T {
    slot.take().expect("a block's slot is filled before the jump to it")
}

/// Ends a path that a script's code never takes.
#[cold]
pub fn no_such_block() -> ! {
    unreachable!("a script jumps only to its own blocks")
}
