//! Saving a crowd: each member's id, seed and state.

use super::{Crowd, Id, Member};
use crate::{Archive, Save, SaveData, SaveError, Shape};

impl<K: SaveData, T: Save, F: Clone + Fn(Id, K) -> T, M: SaveData> Save for Crowd<K, T, F, M> {
    const SHAPE: Shape = Shape::named("Crowd").with(T::SHAPE);

    fn visit(&mut self, archive: &mut Archive<'_>) -> Result<(), SaveError> {
        let roster = &mut self.roster;
        roster.drop_leaving();
        archive.data(&mut roster.next)?;
        archive.data(&mut roster.unstarted)?;
        archive.data(&mut self.orders.outbox)?;
        let count = archive.count(roster.members.len())?;
        if !archive.is_loading() {
            return roster.members.iter_mut().try_for_each(|member| {
                archive.write(&(member.id, &member.seed))?;
                member.task.visit(archive)
            });
        }
        roster.members.clear();
        for _ in 0..count {
            let (id, seed): (Id, K) = archive.read()?;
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
