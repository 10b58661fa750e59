//! Saving a crowd: each member's id, seed and state.

use super::slot::{MarkedId, Member};
use super::{Crowd, Id};
use crate::save::{Reader, Writer};
use crate::{Save, SaveData, SaveError, Shape};

/// No game spawns more, and it leaves room for later ids below those that are marked as leaving.
const MOST_SPAWNED: Id = Id(1 << 62);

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
        archive.write(&(self.roster.slots.len() - self.roster.empty))?;
        for slot in &self.roster.slots {
            let (MarkedId(id), Some(member)) = (slot.marked, &slot.member) else { continue };
            let seed = archive.sources(|archive| archive.write_pair(&id, &member.seed))?;
            archive.built_from(&seed, None, |archive| archive.record(&member.task))?;
        }
        Ok(())
    }

    fn load_members(&mut self, archive: &mut Reader<'_, '_>) -> Result<(), SaveError> {
        let roster = &mut self.roster;
        if roster.next > MOST_SPAWNED {
            return Err(SaveError::Damaged);
        }
        roster.clear();
        for _ in 0..archive.count()? {
            let (saved_id, seed): (Id, K) = archive.read()?;
            let marked = MarkedId(saved_id);
            let id = marked.id();
            if id >= roster.next || roster.slots.last().is_some_and(|last| last.id() >= id) {
                return Err(SaveError::Damaged);
            }
            let mut task = (self.build)(id, seed.clone());
            archive.load(&mut task)?;
            roster.push(marked, Member { seed, task });
        }
        Ok(())
    }
}
