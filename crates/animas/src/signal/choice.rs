//! Running one of two signal functions.

use crate::kernel::child::EventOvershoot;
use crate::kernel::visitor::freeze;
use crate::{At, Data, Runner, SignalFn, Tick, Time, Visitor};
use Either::{Left, Right};

/// One of two things. Two signal functions of one input and output make a signal function, so an
/// `if` can pick between them without a box.
///
/// ```
/// # use animas::prelude::*;
/// let pick = |late| if late { Either::Left(previous(0)) } else { Either::Right(identity()) };
/// assert_eq!(trace(pick(true), [1, 2]), [0, 1]);
/// assert_eq!(trace(pick(false), [1, 2]), [1, 2]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Either<L, R> {
    /// The first.
    Left(L),
    /// The second.
    Right(R),
}

impl<L: SignalFn, R: SignalFn<In = L::In, Out = L::Out>> SignalFn for Either<L, R> {
    type In = L::In;
    type Out = L::Out;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, L::In>) -> L::Out {
        match self {
            Left(left) => left.step(tick, input),
            Right(right) => right.step(tick, input),
        }
    }

    #[inline]
    fn overshoot(&self) -> Option<Time> {
        match self {
            Left(left) => left.overshoot(),
            Right(right) => right.overshoot(),
        }
    }

    #[inline]
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>) {
        match self {
            Left(left) => left.visit_parts(visitor),
            Right(right) => right.visit_parts(visitor),
        }
    }
}

/// Steps `left` on a `Left` input and `right` on a `Right` one.
///
/// The idle one is frozen: its clock stands still. Each starts when it is first chosen.
/// To start it afresh each time, use [`provided`].
///
/// ```
/// # use animas::prelude::*;
/// use Either::{Left, Right};
/// let clock = choice(time().map(Time::as_secs_f64), constant(-1.0));
/// let inputs = [Right(()), Left(()), Left(()), Right(()), Left(())];
/// assert_eq!(trace(clock, inputs), [-1.0, 0.0, 1.0, -1.0, 2.0]);
/// ```
#[doc(alias("|||", "+++"))]
#[inline]
pub fn choice<L: SignalFn, R: SignalFn<Out = L::Out>>(left: L, right: R) -> Choice<L, R> {
    Choice { left: Runner::new(left), right: Runner::new(right), chose_left: true }
}

adapter! {
    /// See [`choice`].
    pub struct Choice<L, R> { part left: Runner<L>, part right: Runner<R>, code chose_left: bool }
}

impl<A: Clone, B: Clone, L, R> SignalFn for Choice<L, R>
where
    L: SignalFn<In = A>,
    R: SignalFn<In = B, Out = L::Out>,
{
    type In = Either<A, B>;
    type Out = L::Out;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: Either<A, B>) -> L::Out {
        self.chose_left = matches!(input, Left(_));
        match input {
            Left(input) => {
                freeze(&mut self.right);
                self.left.step(tick, input)
            }
            Right(input) => {
                freeze(&mut self.left);
                self.right.step(tick, input)
            }
        }
    }

    #[inline]
    fn overshoot(&self) -> Option<Time> {
        if self.chose_left { self.left.overshoot() } else { self.right.overshoot() }
    }

    forward_parts!(left, right);
}

/// Runs `yes` while the input passes `test` and `no` while it does not, each from its start
/// whenever it is chosen anew.
///
/// ```
/// # use animas::prelude::*;
/// let charge = provided(|held: bool| held, time().map(Time::as_secs_f64), constant(-1.0));
/// assert_eq!(trace(charge, [true, true, false, true]), [0.0, 1.0, -1.0, 0.0]);
/// ```
#[inline]
pub fn provided<F, A, B>(test: F, yes: A, no: B) -> Provided<F, A, B>
where
    A: SignalFn,
    B: SignalFn<In = A::In, Out = A::Out>,
    F: Fn(At<'_, A::In>) -> bool,
{
    Provided { test, running: Left(yes.clone()), yes, no, overshoot: EventOvershoot::NONE }
}

adapter! {
    custom_save
    /// See [`provided`].
    pub struct Provided<F, A, B> {
        test: F,
        yes: A,
        no: B,
        running: Either<A, B>,
        overshoot: EventOvershoot,
    }
}

impl<F, A: Clone, B: Clone> Provided<F, A, B> {
    fn start(&mut self, passed: bool) {
        self.running = if passed { Left(self.yes.clone()) } else { Right(self.no.clone()) };
    }
}

impl<F, A: SignalFn, B: SignalFn<In = A::In, Out = A::Out>> SignalFn for Provided<F, A, B>
where
    F: Data + Fn(At<'_, A::In>) -> bool,
{
    type In = A::In;
    type Out = A::Out;

    #[inline]
    fn step(&mut self, mut tick: Tick<'_>, input: At<'_, A::In>) -> A::Out {
        let passed = (self.test)(input.clone());
        self.overshoot = EventOvershoot::NONE;
        if passed != matches!(self.running, Left(_)) {
            self.running.cancel(tick);
            self.start(passed);
            self.overshoot = EventOvershoot::at(tick);
            tick = tick.afresh();
        }
        self.running.step(tick, input)
    }

    #[inline]
    fn overshoot(&self) -> Option<Time> {
        self.running.overshoot().or(self.overshoot.get())
    }

    forward_parts!(running);
}

#[cfg(feature = "serde")]
mod save {
    use super::*;
    use crate::{Save, Shape};

    impl<L, R> Either<L, R> {
        fn side(&self) -> &'static str {
            if matches!(self, Left(_)) { "Left" } else { "Right" }
        }
    }

    impl<L: Save, R: Save> Save for Either<L, R> {
        const SHAPE: Shape = Shape::part("Either").with(L::SHAPE).with(R::SHAPE);

        save_fields! {
            record(self, archive) {
                archive.expect(Shape::named(self.side()))?;
                archive.node(self.side(), |archive| match self {
                    Left(left) => archive.record(left),
                    Right(right) => archive.record(right),
                })
            }
            load {
                archive.expect(Shape::named(self.side()))?;
                archive.node(self.side(), |archive| match self {
                    Left(left) => archive.load(left),
                    Right(right) => archive.load(right),
                })
            }
        }
    }

    impl<F: Clone, A: Save, B: Save> Save for Provided<F, A, B> {
        const SHAPE: Shape = Shape::part("Provided").with(A::SHAPE).with(B::SHAPE);

        save_fields! {
            in Some("Provided");
            record(self, archive) {
                archive.template(&self.yes)?;
                archive.template(&self.no)?;
                archive.write(&matches!(self.running, Left(_)))?;
                archive.record(&self.running)
            }
            load {
                archive.template(&mut self.yes)?;
                archive.template(&mut self.no)?;
                self.start(archive.read()?);
                archive.load(&mut self.running)
            }
        }
    }
}
