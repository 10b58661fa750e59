//! A walk over the running parts of a program.

use core::any::{Any, TypeId};
use core::fmt;

use crate::{SignalFn, Tick};

/// Walks the running parts of a program, to [cancel](SignalFn::cancel) them, to answer their
/// requests, or to learn what they wait for.
///
/// It has no methods: a wrapper only hands it on, in [`SignalFn::visit_parts`].
pub struct Visitor<'a> {
    goal: Goal<'a>,
}

enum Goal<'a> {
    Cancel(Tick<'a>),
    /// Offers requests of this type to the function.
    Answer(TypeId, &'a mut dyn FnMut(&mut dyn Any)),
    Survey(&'a mut Waits),
}

/// What a running task is waiting for.
#[derive(Clone, Copy)]
pub(crate) enum Awaiting {
    /// Time to pass.
    Timer,
    /// An event.
    Input,
    /// The reply to a request.
    Reply,
    /// The next step, unless it has had it: a `one_step` does not know.
    Step,
    /// Nothing of its own: it runs as long as its parts do, or for ever.
    Parts,
}

/// All that the tasks in a program are waiting for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Waits(u8);

impl Waits {
    /// Asks the tasks in `part`, apart from those in the background.
    #[inline]
    pub(crate) fn of(part: &mut impl SignalFn) -> Self {
        let mut waits = Self::default();
        part.visit_parts(&mut Visitor { goal: Goal::Survey(&mut waits) });
        waits
    }

    #[inline]
    pub(crate) fn has(self, awaiting: Awaiting) -> bool {
        self.0 & 1 << awaiting as u8 != 0
    }

    /// Whether any task is sure to be running.
    #[inline]
    pub(crate) fn any(self) -> bool {
        self.0 & !(1 << Awaiting::Step as u8) != 0
    }

    /// Whether more steps with the same input will get somewhere, and keep nobody waiting.
    #[inline]
    pub(crate) fn only_for_time(self) -> bool {
        let timed = self.has(Awaiting::Timer) || self.has(Awaiting::Step);
        timed && !self.has(Awaiting::Input) && !self.has(Awaiting::Reply)
    }
}

impl<'a> Visitor<'a> {
    /// A visitor that cancels, with clean-up emitted through `tick`.
    #[inline]
    pub(crate) fn to_cancel(tick: Tick<'a>) -> Self {
        Self { goal: Goal::Cancel(tick) }
    }

    /// A visitor that hands each waiting request of type `Q` to `offer`.
    #[inline]
    pub(crate) fn to_answer<Q: 'static>(offer: &'a mut dyn FnMut(&mut dyn Any)) -> Self {
        Self { goal: Goal::Answer(TypeId::of::<Q>(), offer) }
    }

    /// Where to hand a request of type `Q`, if this visit answers those.
    #[inline]
    pub(super) fn answering<Q: 'static>(&mut self) -> Option<&mut dyn FnMut(&mut dyn Any)> {
        match &mut self.goal {
            Goal::Answer(wanted, offer) if *wanted == TypeId::of::<Q>() => Some(*offer),
            _ => None,
        }
    }

    /// The tick to emit clean-up through, if this visit cancels.
    #[inline]
    pub(crate) fn cancelling(&self) -> Option<Tick<'a>> {
        match self.goal {
            Goal::Cancel(tick) => Some(tick),
            _ => None,
        }
    }

    /// Visits a part that its owner does not wait for, so that what it awaits does not count.
    #[inline]
    pub(crate) fn visit_background(&mut self, part: &mut impl SignalFn) {
        if !matches!(self.goal, Goal::Survey(_)) {
            part.visit_parts(self);
        }
    }

    /// Says that the task being visited has not ended, and why.
    #[inline]
    pub(crate) fn note(&mut self, awaiting: Awaiting) {
        if let Goal::Survey(waits) = &mut self.goal {
            waits.0 |= 1 << awaiting as u8;
        }
    }
}

impl fmt::Debug for Visitor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Visitor").finish_non_exhaustive()
    }
}
