//! A walk over the running parts of a program.

use core::fmt;

use crate::{SignalFn, Tick};

/// Walks the running parts of a program, to [cancel](SignalFn::cancel) them, to answer their
/// requests, or to learn what they wait for.
///
/// It has no methods: a wrapper only hands it on, in [`SignalFn::visit_parts`].
pub struct Visitor<'a> {
    purpose: Purpose<'a>,
}

enum Purpose<'a> {
    Cancel(Tick<'a>),
    Survey(&'a mut Waits),
}

/// What a running task is waiting for.
#[derive(Clone, Copy)]
pub(crate) enum Awaiting {
    /// Time to pass.
    Timer,
    /// An event.
    Input,
    /// Nothing of its own: it runs as long as its parts do, or for ever.
    Parts,
}

/// All that the tasks in a program are waiting for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Waits(u8);

#[expect(dead_code)]
impl Waits {
    /// Asks the tasks in `part`, apart from those in the background.
    #[inline]
    pub(crate) fn of(part: &mut impl SignalFn) -> Self {
        let mut waits = Self::default();
        part.visit_parts(&mut Visitor { purpose: Purpose::Survey(&mut waits) });
        waits
    }

    /// Whether any task has yet to end.
    #[inline]
    pub(crate) fn any(self) -> bool {
        self.0 != 0
    }
}

impl<'a> Visitor<'a> {
    /// A visitor that cancels, with clean-up emitted through `tick`.
    #[inline]
    pub(crate) fn to_cancel(tick: Tick<'a>) -> Self {
        Self { purpose: Purpose::Cancel(tick) }
    }

    /// The tick to emit clean-up through, if this visit cancels.
    #[inline]
    pub(crate) fn cancelling(&self) -> Option<Tick<'a>> {
        match self.purpose {
            Purpose::Cancel(tick) => Some(tick),
            _ => None,
        }
    }

    /// Visits a part that its owner does not wait for, so that what it awaits does not count.
    #[inline]
    pub(crate) fn visit_background(&mut self, part: &mut impl SignalFn) {
        if !matches!(self.purpose, Purpose::Survey(_)) {
            part.visit_parts(self);
        }
    }

    /// Says that the task being visited has not ended, and why.
    #[inline]
    pub(crate) fn note(&mut self, awaiting: Awaiting) {
        if let Purpose::Survey(waits) = &mut self.purpose {
            waits.0 |= 1 << awaiting as u8;
        }
    }
}

impl fmt::Debug for Visitor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Visitor").finish_non_exhaustive()
    }
}
