//! A walk over the running parts of a program.

use core::any::{Any, TypeId};
use core::fmt;

use super::survey::{Awaiting, Landmark, Role, Survey};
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
    /// Withdraws the requests that are waiting.
    Freeze,
    /// Offers requests of this type to the function.
    Answer(TypeId, &'a mut dyn FnMut(&mut dyn Any)),
    /// Sets the flag if any task is sure to be running.
    FindRunning(&'a mut bool),
    Survey(&'a mut Survey),
}

/// Withdraws the requests of `part`, which is not stepped for now. Its next step makes them again.
#[inline]
pub(crate) fn freeze(part: &mut impl SignalFn) {
    part.visit_parts(&mut Visitor { goal: Goal::Freeze });
}

/// Whether any task in `part` is sure to be running, apart from those in the background.
#[inline]
pub(crate) fn is_running(part: &mut impl SignalFn) -> bool {
    let mut found = false;
    part.visit_parts(&mut Visitor { goal: Goal::FindRunning(&mut found) });
    found
}

impl<'a> Visitor<'a> {
    /// A visitor that cancels, with clean-up emitted through `tick`.
    #[inline]
    pub(crate) fn to_cancel(tick: Tick<'a>) -> Self {
        Self { goal: Goal::Cancel(tick) }
    }

    /// A visitor that hands each waiting request of type `Q` to `offer`.
    #[inline]
    pub(super) fn to_answer<Q: 'static>(offer: &'a mut dyn FnMut(&mut dyn Any)) -> Self {
        Self { goal: Goal::Answer(TypeId::of::<Q>(), offer) }
    }

    /// A visitor that fills in `survey`.
    #[inline]
    pub(super) fn to_survey(survey: &'a mut Survey) -> Self {
        Self { goal: Goal::Survey(survey) }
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

    /// Whether this visit comes from [`freeze`].
    #[inline]
    pub(crate) fn is_freezing(&self) -> bool {
        matches!(self.goal, Goal::Freeze)
    }

    /// Visits a part that its owner does not wait for.
    #[inline]
    pub(crate) fn visit_background(&mut self, part: &mut impl SignalFn) {
        if !matches!(self.goal, Goal::FindRunning(_)) {
            self.visit_as(Role::Background, |visitor| part.visit_parts(visitor));
        }
    }

    /// Calls `visit` for parts that have this `role`.
    #[inline]
    pub(crate) fn visit_as(&mut self, role: Role, visit: impl FnOnce(&mut Self)) {
        let outer = match &mut self.goal {
            Goal::Survey(survey) => survey.enter(role),
            _ => role,
        };
        visit(self);
        if let Goal::Survey(survey) = &mut self.goal {
            survey.return_to(outer);
        }
    }

    /// Says that the task being visited has not ended, and why.
    #[inline]
    pub(crate) fn note(&mut self, awaiting: Awaiting) {
        match &mut self.goal {
            Goal::FindRunning(found) => **found |= !matches!(awaiting, Awaiting::Step),
            Goal::Survey(survey) => survey.note(awaiting),
            _ => {}
        }
    }

    /// Says how far the task being visited has got.
    #[inline]
    pub(crate) fn note_landmark(&mut self, landmark: impl FnOnce() -> Landmark) {
        if let Goal::Survey(survey) = &mut self.goal {
            survey.reach(landmark());
        }
    }
}

impl fmt::Debug for Visitor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Visitor").finish_non_exhaustive()
    }
}
