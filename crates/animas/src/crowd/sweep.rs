//! One step of all of a crowd's members.
//!
//! Few members are new, have mail, are leaving or are watched. So the sweep takes them in runs that are
//! alike in all of that, and within a run asks only whether a member's id is below the run's end.

use super::Id;
use super::commands::{Commands, Letter, Post, take_mail};
use super::roster::Roster;
use super::slot::{MarkedId, Member};
use crate::{Status, Task, Tick};

/// Members that are next to each other and are stepped alike.
struct Run<'t, 'm, M> {
    tick: Tick<'t>,
    /// A member with mail is a run by itself.
    mail: &'m [Letter<M>],
    /// The first id that is not in it.
    end: MarkedId,
}

impl<'t, 'm, M> Run<'t, 'm, M> {
    /// The run that starts with the member `first`, whose mail it takes from `unread`.
    #[inline]
    fn starting_at(first: Id, unstarted: Id, tick: Tick<'t>, unread: &mut &'m [Letter<M>]) -> Self {
        let mail = take_mail(unread, first);
        let is_new = first >= unstarted;
        let mut end = MarkedId::FIRST_LEAVING;
        if !is_new {
            end = end.min(unstarted);
        }
        if let Some(letter) = unread.first() {
            end = end.min(letter.to);
        }
        if tick.watcher.is_some() || !mail.is_empty() {
            end = Id(first.0 + 1);
        }
        let tick = if is_new { tick.afresh() } else { tick };
        Self { tick, mail, end: MarkedId(end) }
    }
}

impl<K: 'static, T: Task> Roster<K, T> {
    /// Steps the members from id `from` on, cancels and drops those that end or were despawned,
    /// and collects the commands that they give. `unread` is their mail, sorted by addressee.
    #[inline]
    pub(super) fn sweep<'m, M: 'static>(
        &mut self,
        from: Id,
        tick: Tick<'_>,
        mut unread: &'m [Letter<M>],
        commands: &mut Commands<K, M>,
        mut step: impl FnMut(Id, &mut Member<K, T>, &'m [Letter<M>], Tick<'_>) -> T::Out,
        mut visit: impl FnMut(Id, T::Out),
    ) {
        let post = Post::new(commands, tick);
        let running = tick.emitting_to(&post);
        let enclosing = tick.watcher.map(|watcher| (watcher, watcher.member()));
        let slots = &mut self.slots[..];
        let mut index = 0;
        while let Some(slot) = slots.get_mut(index) {
            let first = slot.id();
            let Some(member) = &mut slot.member else {
                index += 1;
                continue;
            };
            if let Some(watcher) = tick.watcher {
                watcher.turn_to(Some(first));
            }
            if slot.marked.is_leaving() {
                post.sender.set(first);
                member.task.cancel(running);
                self.empty += 1;
                slot.marked = MarkedId(first);
                slot.member = None;
                index += 1;
                continue;
            }
            if first < from {
                index += 1;
                continue;
            }
            let run = Run::starting_at(first, self.unstarted, running, &mut unread);
            while let Some(slot) = slots.get_mut(index)
                && slot.marked < run.end
            {
                index += 1;
                let (MarkedId(id), Some(member)) = (slot.marked, &mut slot.member) else {
                    continue;
                };
                post.sender.set(id);
                let status = step(id, member, run.mail, run.tick);
                let has_ended = matches!(status, Status::Done(_));
                if has_ended {
                    member.task.cancel(running);
                }
                visit(id, status);
                if has_ended {
                    self.staying -= 1;
                    self.empty += 1;
                    slot.member = None;
                }
            }
        }
        if let Some((watcher, member)) = enclosing {
            watcher.turn_to(member);
        }
        self.unstarted = self.next;
        self.close_gaps_if_many();
    }
}
