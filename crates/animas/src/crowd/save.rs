//! Saving a crowd: each member's id, seed and state.

use super::{Crowd, Id, Member};
use crate::save::{Reader, Writer};
use crate::{Save, SaveData, SaveError, Shape};

/// Set in the saved id of a despawned member, which stays until the next step runs its clean-up.
const LEAVING: u64 = 1 << 63;

impl<K: SaveData, T: Save, F: Clone + Fn(Id, K) -> T, M: SaveData> Save for Crowd<K, T, F, M> {
    const SHAPE: Shape = Shape::part("Crowd").with(T::SHAPE);

    save_fields! {
        in Some("Crowd");
        record(self, archive) {
            archive.write(&self.roster.next)?;
            archive.write(&self.roster.unstarted)?;
            archive.write(&self.commands.outbox)?;
            archive.rebuilding(|archive| self.record_members(archive))
        }
        load {
            archive.data(&mut self.roster.next)?;
            archive.data(&mut self.roster.unstarted)?;
            archive.data(&mut self.commands.outbox)?;
            archive.rebuilding(|archive| self.load_members(archive))
        }
    }
}

impl<K: SaveData, T: Save, F: Fn(Id, K) -> T, M> Crowd<K, T, F, M> {
    fn record_members(&self, archive: &mut Writer) -> Result<(), SaveError> {
        archive.write(&self.roster.members.len())?;
        for (place, member) in self.roster.members.iter().enumerate() {
            let mark = if self.roster.leaving.has(place) { LEAVING } else { 0 };
            let id = Id(member.id.0 | mark);
            let seed = archive.sources(|archive| archive.write_pair(&id, &member.seed))?;
            archive.built_from(&seed, None, |archive| archive.record(&member.task))?;
        }
        Ok(())
    }

    fn load_members(&mut self, archive: &mut Reader<'_, '_>) -> Result<(), SaveError> {
        let roster = &mut self.roster;
        roster.clear();
        for place in 0..archive.count()? {
            let (Id(marked), seed): (Id, K) = archive.read()?;
            let id = Id(marked & !LEAVING);
            if marked & LEAVING != 0 {
                roster.leaving.add(place);
            }
            if id >= roster.next || roster.members.last().is_some_and(|last| last.id >= id) {
                return Err(SaveError::Damaged);
            }
            let mut task = (self.build)(id, seed.clone());
            archive.load(&mut task)?;
            roster.members.push(Member { id, seed, task });
        }
        Ok(())
    }
}
