//! What a skip learns between its steps: what a task waits for, and whether it is getting anywhere.

use alloc::collections::BTreeSet;

use crate::{SignalFn, Time, Visitor};

/// What a running task is waiting for.
#[derive(Clone, Copy)]
pub(crate) enum Awaiting {
    /// This much time to pass.
    Timer(Time),
    /// An event.
    Input,
    /// The reply to a request.
    Reply,
    /// The next step, unless it has had it: a `one_step` that was just loaded does not know.
    Step,
    /// Nothing of its own: it runs as long as its parts do, or for ever.
    Parts,
}

/// What a part's end means to the task that is surveyed. Each role overrides those before it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// The task waits for it.
    #[default]
    Awaited,
    /// The task waits for it, in a loop that has no way out.
    InEndlessLoop,
    /// The task does not wait for it.
    Background,
}

/// A sign of how far a task has got. A task that reaches no new one is going in circles.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Landmark {
    /// A script's `.await` with its number, or the call that makes a loop with its column.
    Source { line: u32, number: u32, file: &'static str },
    /// A timer has this many whole minutes left.
    MinutesLeft(i64),
    /// This many tasks wait for time, side by side.
    Timers(usize),
}

const MINUTE: Time = crate::secs(60.0);

/// What a task is waiting for, in all its parts.
#[derive(Clone, Copy, Default)]
pub(crate) struct Waits {
    /// How many awaited parts need only more steps.
    timers: usize,
    /// An awaited part needs an event.
    input: bool,
    /// Any part has a request waiting, even in the background.
    reply: bool,
    /// A timer or a request is awaited outside any endless loop.
    has_end_ahead: bool,
}

impl Waits {
    pub(crate) fn has_request(self) -> bool {
        self.reply
    }

    /// Whether more steps with the same input will get somewhere, and keep nobody waiting.
    pub(crate) fn only_for_time(self) -> bool {
        self.timers > 0 && !self.input && !self.reply
    }

    /// Whether a request is all that keeps a skip from going on towards an end.
    pub(crate) fn only_for_reply(self) -> bool {
        self.reply && self.has_end_ahead && !self.input
    }
}

/// Looks at one task again and again, and remembers the landmarks that it has reached.
#[derive(Default)]
pub(crate) struct Survey {
    waits: Waits,
    /// That of the part being visited.
    role: Role,
    reached: BTreeSet<Landmark>,
}

impl Survey {
    /// What `task` waits for now.
    pub(crate) fn look_at(&mut self, task: &mut impl SignalFn) -> Waits {
        self.waits = Waits::default();
        task.visit_parts(&mut Visitor::to_survey(self));
        self.reach(Landmark::Timers(self.waits.timers));
        self.waits
    }

    /// How many landmarks the task has reached so far.
    pub(crate) fn progress(&self) -> usize {
        self.reached.len()
    }

    /// Goes into a part with this `role`, and gives the role to [return to](Self::return_to).
    pub(super) fn enter(&mut self, role: Role) -> Role {
        let outer = self.role;
        self.role = outer.max(role);
        outer
    }

    pub(super) fn return_to(&mut self, role: Role) {
        self.role = role;
    }

    pub(super) fn note(&mut self, awaiting: Awaiting) {
        self.waits.reply |= matches!(awaiting, Awaiting::Reply);
        if self.role == Role::Background {
            return;
        }
        match awaiting {
            Awaiting::Timer(left) => {
                self.waits.timers += 1;
                self.reach(Landmark::MinutesLeft(left / MINUTE));
            }
            Awaiting::Step => self.waits.timers += 1,
            Awaiting::Input => self.waits.input = true,
            Awaiting::Reply => {}
            Awaiting::Parts => return,
        }
        self.waits.has_end_ahead |= self.role == Role::Awaited;
    }

    pub(super) fn reach(&mut self, landmark: Landmark) {
        if self.role != Role::Background {
            self.reached.insert(landmark);
        }
    }
}
