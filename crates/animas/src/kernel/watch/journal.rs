//! All that happened during one step, in order.
//!
//! A [`Report`](super::Report) says where the scripts stand once a step is over. This also has the
//! lines that passed within the step, and the events.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::{Any, type_name};

use super::{Active, Reading, Watcher};
use crate::kernel::description::Description;
use crate::{Data, Id, Tick, Time};

/// One step.
#[derive(Default)]
pub struct Journal {
    /// What happened.
    pub notes: Vec<Note>,
    /// The index among the notes of the [`Note::Await`] of each script that is still waiting.
    pub waiting: Vec<usize>,
    /// The index of the [`Note::Probe`] of each of the report's probes, in their order, and of the
    /// [`Note::BranchOver`] of each branch that still runs.
    pub parts: Vec<usize>,
}

/// One thing that happened. A time is the overshoot: how long before the tick it was due.
///
/// `Start`, `Step` and `Cancel` each open a script's notes, which nest, and `Close` closes them.
pub enum Note {
    /// A script takes its first step. It has so many awaits in its source.
    Start(Active, usize),
    /// A script that waits here takes a step.
    Step(Active),
    /// A script that waits here is cancelled.
    Cancel(Active),
    /// It steps the task that it awaits. On a line's first step, this has its variables.
    Await(Vec<Reading>),
    /// That task has ended, so the script's code runs.
    Finish,
    /// The code came to this await.
    Reach(Active, Time),
    /// The code returned.
    Return(Time),
    /// The script's step, or its clean-up, is over.
    Close,
    /// An event was sent.
    Event(Sent, Time),
    /// A probe was read.
    Probe,
    /// A crowd begins or has finished with one of its members.
    Member,
    /// The script steps or ends its background task, or its defer, of this number.
    Background(usize),
    /// It has done so.
    Foreground,
    /// A `priority` steps one of its branches. The time counts only if that starts now.
    Branch(BranchStep, Time),
    /// It has done so. If the branch has ended, this has the time.
    BranchOver(Option<Time>),
}

/// Which branch of its `priority` one is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank {
    /// How many branches are above it.
    pub above: usize,
    /// How many there are in all.
    pub count: usize,
}

impl Rank {
    /// The rank of the branch that is so many `places` below this one.
    #[inline(always)]
    pub(crate) fn down(self, places: usize) -> Self {
        Self { above: self.above + places, ..self }
    }
}

/// A step of one branch of a `priority`.
#[derive(Clone, Copy)]
pub struct BranchStep {
    /// Which branch it is.
    pub rank: Rank,
    /// Whether it starts now.
    pub is_first: bool,
    /// The member of a crowd that it runs in.
    pub member: Option<Id>,
}

/// What a script tells of itself: a [`Note`], with the number of the await for an [`Active`].
#[derive(Clone, Copy)]
pub(crate) enum ScriptNote {
    Step(usize),
    Cancel(usize),
    Finish,
    Reach(usize),
    Return,
    Close,
}

/// An event, of any type.
pub struct Sent {
    /// Why it was sent.
    pub purpose: Purpose,
    /// The name of its type.
    pub type_name: &'static str,
    /// A copy of it.
    pub value: Box<dyn Any + Send + Sync>,
    /// The member of a crowd that sent it.
    pub member: Option<Id>,
}

/// Why an event was sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Purpose {
    /// It was emitted.
    Emit,
    /// It cleans up after a task or a scope.
    CleanUp,
    /// It asks for a reply.
    Request,
    /// It is that reply.
    Reply,
}

impl Watcher {
    #[cold]
    #[inline(never)]
    fn note(&self, script: &'static Description, note: ScriptNote, overshoot: Time) {
        self.write(|| match note {
            ScriptNote::Step(0) => Note::Start(self.active(script, 0), script.lines.len() - 1),
            ScriptNote::Step(point) => Note::Step(self.active(script, point)),
            ScriptNote::Cancel(point) => Note::Cancel(self.active(script, point)),
            ScriptNote::Finish => Note::Finish,
            ScriptNote::Reach(point) => Note::Reach(self.active(script, point), overshoot),
            ScriptNote::Return => Note::Return(overshoot),
            ScriptNote::Close => Note::Close,
        });
    }

    #[cold]
    #[inline(never)]
    fn note_branch(&self, rank: Rank, is_first: bool, overshoot: Time) {
        let step = BranchStep { rank, is_first, member: self.member() };
        self.write(|| Note::Branch(step, overshoot));
    }
}

impl Tick<'_> {
    #[inline]
    pub(crate) fn note(self, script: &'static Description, note: ScriptNote) {
        if let Some(watcher) = self.watcher {
            watcher.note(script, note, self.carried());
        }
    }

    #[inline]
    pub(crate) fn note_branch(self, rank: Rank, is_first: bool) {
        if let Some(watcher) = self.watcher {
            watcher.note_branch(rank, is_first, self.carried());
        }
    }

    #[inline]
    pub(crate) fn note_branch_over(self, end: Option<Time>) {
        if let Some(watcher) = self.watcher {
            watcher.note_branch_over(end);
        }
    }

    #[inline]
    pub(crate) fn note_event<E: Data + 'static>(self, purpose: Purpose, event: &E) {
        if let Some(watcher) = self.watcher {
            let overshoot = self.carried();
            watcher.write(move || {
                let value = Box::new(event.clone());
                let member = watcher.member();
                let sent = Sent { purpose, type_name: type_name::<E>(), value, member };
                Note::Event(sent, overshoot)
            });
        }
    }
}
