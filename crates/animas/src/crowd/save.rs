//! Saving a crowd: each member's id, seed and state.

use super::{Crowd, Id, Member};
use crate::{Archive, Save, SaveData, SaveError, Shape};

/// Set in the saved id of a despawned member, which stays until the next step runs its clean-up.
const LEAVING: u64 = 1 << 63;

impl<K: SaveData, T: Save, F: Clone + Fn(Id, K) -> T, M: SaveData> Save for Crowd<K, T, F, M> {
    const SHAPE: Shape = Shape::named("Crowd").with(T::SHAPE);

    fn visit(&mut self, archive: &mut Archive<'_>) -> Result<(), SaveError> {
        let roster = &mut self.roster;
        archive.data(&mut roster.next)?;
        archive.data(&mut roster.unstarted)?;
        archive.data(&mut self.orders.outbox)?;
        let count = archive.count(roster.members.len())?;
        if !archive.is_loading() {
            return roster.members.iter_mut().enumerate().try_for_each(|(place, member)| {
                let mark = if roster.leaving.has(place) { LEAVING } else { 0 };
                archive.write(&(Id(member.id.0 | mark), &member.seed))?;
                member.task.visit(archive)
            });
        }
        roster.clear();
        for place in 0..count {
            let (Id(marked), seed): (Id, K) = archive.read()?;
            let id = Id(marked & !LEAVING);
            if marked & LEAVING != 0 {
                roster.leaving.mark(place);
            }
            if id >= roster.next || roster.members.last().is_some_and(|last| last.id >= id) {
                return Err(SaveError::Damaged);
            }
            let mut task = (self.build)(id, seed.clone());
            task.visit(archive)?;
            roster.members.push(Member { id, seed, task });
        }
        Ok(())
    }
}
