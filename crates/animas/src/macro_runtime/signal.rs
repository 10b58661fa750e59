//! The signal function that `#[signal]` makes: a list of call sites, and one closure.

use core::marker::PhantomData;

use crate::kernel::child::later_end;
use crate::kernel::declare::Phantom;
use crate::kernel::visitor::freeze;
use crate::{At, Data, Decoupled, Input, Pair, Runner, SignalFn, Tick, Time, Visitor};

adapter! {
    /// The state behind one `.on(..)`.
    pub struct Site<S> { part inner: S }
}

impl<S> Site<S> {
    #[inline]
    pub fn new(inner: S) -> Self {
        Self { inner }
    }

    #[inline]
    pub fn peek(&self, tick: Tick<'_>) -> S::Out
    where
        S: Decoupled,
    {
        self.inner.peek(tick)
    }
}

/// What stands at a site that a step may not reach. On such a step it is frozen, and has no overshoot.
pub trait Conditional {
    fn begin_step(&mut self);
    fn end_step(&mut self);
}

/// Lends a site to its signal's code for one step, and ends that step however the code returns.
pub struct SiteStep<'a, S: Conditional>(&'a mut Site<S>);

impl<'a, S: Conditional> SiteStep<'a, S> {
    #[inline]
    pub fn begin(site: &'a mut Site<S>) -> Self {
        site.inner.begin_step();
        Self(site)
    }

    #[inline]
    pub fn site(&mut self) -> &mut Site<S> {
        self.0
    }
}

impl<S: Conditional> Drop for SiteStep<'_, S> {
    #[inline]
    fn drop(&mut self) {
        self.0.inner.end_step();
    }
}

adapter! {
    /// A signal function under `if` or `match`, which starts when it is first reached.
    pub struct Sometimes<S> { part inner: Runner<S>, code reached: bool }
}

impl<S> Sometimes<S> {
    #[inline]
    pub fn new(sf: S) -> Self {
        Self { inner: Runner::new(sf), reached: false }
    }
}

impl<S: SignalFn> Conditional for Sometimes<S> {
    #[inline]
    fn begin_step(&mut self) {
        self.reached = false;
    }

    #[inline]
    fn end_step(&mut self) {
        if !self.reached {
            freeze(&mut self.inner);
        }
    }
}

impl<S: SignalFn> SignalFn for Sometimes<S> {
    type In = S::In;
    type Out = S::Out;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, S::In>) -> S::Out {
        self.reached = true;
        self.inner.step(tick, input)
    }

    #[inline]
    fn overshoot(&self) -> Option<Time> {
        self.inner.overshoot().filter(|_| self.reached)
    }

    forward_parts!(inner);
}

impl<S: Decoupled> Decoupled for Sometimes<S> {
    #[inline]
    fn peek(&self, tick: Tick<'_>) -> S::Out {
        self.inner.peek(tick)
    }
}

/// How far a site below a macro has got, in case that hides a `return`.
#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Fresh,
    /// The signal's first step has begun.
    Due,
    /// That step skipped it.
    Late,
    Started,
}

adapter! {
    custom_save
    /// A signal function below a macro call. It starts with its signal, as one that is always
    /// reached does, unless the signal's first step skips it.
    pub struct AfterMacro<S> { site: Sometimes<S>, progress: Progress }
}

impl<S> AfterMacro<S> {
    #[inline]
    pub fn new(sf: S) -> Self {
        Self { site: Sometimes::new(sf), progress: Progress::Fresh }
    }
}

impl<S: SignalFn> Conditional for AfterMacro<S> {
    #[inline]
    fn begin_step(&mut self) {
        self.progress = match self.progress {
            Progress::Fresh => Progress::Due,
            Progress::Due | Progress::Late => Progress::Late,
            Progress::Started => Progress::Started,
        };
        self.site.inner.set_started(self.progress != Progress::Late);
        self.site.begin_step();
    }

    #[inline]
    fn end_step(&mut self) {
        self.site.end_step();
    }
}

impl<S: SignalFn> SignalFn for AfterMacro<S> {
    type In = S::In;
    type Out = S::Out;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, S::In>) -> S::Out {
        self.progress = Progress::Started;
        self.site.step(tick, input)
    }

    forward_overshoot!(site);
    forward_parts!(site);
}

impl<S: Decoupled> Decoupled for AfterMacro<S> {
    #[inline]
    fn peek(&self, tick: Tick<'_>) -> S::Out {
        self.site.peek(tick)
    }
}

/// Once it has started it saves what its part does, so that adding a macro call changes no save.
#[cfg(feature = "serde")]
impl<S: crate::Save> crate::Save for AfterMacro<S> {
    const SHAPE: crate::Shape = S::SHAPE.transparent();

    save_fields! {
        record(self, archive) {
            if self.progress != Progress::Started {
                archive.node(UNREACHED, |archive| archive.write(&(self.progress == Progress::Fresh)))?;
            }
            archive.record(self.site.inner.inner())
        }
        load {
            self.progress = match archive.optional(UNREACHED)? {
                Some(true) => Progress::Fresh,
                Some(false) => Progress::Late,
                None => Progress::Started,
            };
            archive.load(self.site.inner.inner_mut())
        }
    }
}

#[cfg(feature = "serde")]
const UNREACHED: &str = "Unreached";

/// Is used up by stepping a site inside a macro call, so that the macro cannot step it again.
pub struct OneStepATick;

impl OneStepATick {
    #[inline]
    pub fn spend(self, tick: Tick<'_>) -> Tick<'_> {
        tick
    }
}

/// A signal's output. A `return` that a macro hides below a `#[rec]` line would give something else.
pub struct AfterEveryRecLine<O>(pub O);

#[inline(always)]
pub fn feeding<O>(rest: impl FnOnce() -> AfterEveryRecLine<O>) -> O {
    rest().0
}

/// A plain input is passed as itself, which lets the argument settle a generic site's type.
impl<T: Clone, S: SignalFn<In = T>> Site<S> {
    #[inline]
    pub fn on(&mut self, tick: Tick<'_>, input: T) -> S::Out {
        self.inner.step(tick, input)
    }
}

/// So is a pair of plain inputs, where the inherent method does not apply.
pub trait OnPair<A, B, O> {
    fn on(&mut self, tick: Tick<'_>, input: (A, B)) -> O;
}

impl<A: Clone, B: Clone, S: SignalFn<In = Pair<A, B>>> OnPair<A, B, S::Out> for Site<S> {
    #[inline]
    fn on(&mut self, tick: Tick<'_>, input: (A, B)) -> S::Out {
        self.inner.step(tick, input)
    }
}

/// Any other input. It takes one more reference, so the compiler tries it last.
pub trait OnBorrowed<S: SignalFn> {
    fn on(&mut self, tick: Tick<'_>, input: At<'_, S::In>) -> S::Out;
}

impl<S: SignalFn> OnBorrowed<S> for &mut Site<S> {
    #[inline]
    fn on(&mut self, tick: Tick<'_>, input: At<'_, S::In>) -> S::Out {
        self.inner.step(tick, input)
    }
}

/// A tree of sites, made of pairs.
pub trait Sites: Data {
    fn overshoot(&self) -> Option<Time>;
    fn visit_parts(&mut self, visitor: &mut Visitor<'_>);
}

impl Sites for () {
    #[inline]
    fn overshoot(&self) -> Option<Time> {
        None
    }

    #[inline]
    fn visit_parts(&mut self, _: &mut Visitor<'_>) {}
}

impl<S: SignalFn> Sites for Site<S> {
    forward_overshoot!(inner);
    forward_parts!(inner);
}

impl<A: Sites, B: Sites> Sites for (A, B) {
    #[inline]
    fn overshoot(&self) -> Option<Time> {
        later_end(self.0.overshoot(), self.1.overshoot())
    }

    forward_parts!(0, 1);
}

adapter! {
    custom_save
    /// See `#[signal]`.
    pub struct Signal<N, I, P, F> { sites: P, code: F, types: Phantom<(N, I)> }
}

#[cfg(feature = "serde")]
impl<N: super::Source, I, P: crate::Save + crate::save::EachSite, F: Clone> crate::Save
    for Signal<N, I, P, F>
{
    const SHAPE: crate::Shape =
        crate::Shape::part(N::DESCRIPTION.outline).with(P::SHAPE).of_source(N::DESCRIPTION);

    save_fields! {
        record(self, archive) {
            archive.signal(N::DESCRIPTION, &self.sites)
        }
        load {
            archive.signal(N::DESCRIPTION, &mut self.sites)
        }
    }
}

#[inline]
pub fn signal<N, I: Input, O, P, F>(sites: P, code: F) -> Signal<N, I, P, F>
where
    F: Fn(&mut P, Tick<'_>, At<'_, I>) -> O,
{
    Signal { sites, code, types: PhantomData }
}

impl<N, I: Input, O: Data, P: Sites, F> SignalFn for Signal<N, I, P, F>
where
    F: Data + Fn(&mut P, Tick<'_>, At<'_, I>) -> O,
{
    type In = I;
    type Out = O;

    #[inline]
    fn step(&mut self, tick: Tick<'_>, input: At<'_, I>) -> O {
        (self.code)(&mut self.sites, tick, input)
    }

    forward_overshoot!(sites);
    forward_parts!(sites);
}
