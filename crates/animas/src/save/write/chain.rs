//! Writing an `and_then` chain: its number of stages, the shapes of its last one and of those before,
//! and then whichever of the two is running.

use super::Writer;
use crate::save::encoding::Tag;
use crate::save::{Save, SaveData, Visited};

pub(crate) const NAME: &str = "AndThen";

impl Writer {
    pub(crate) fn chain<A: Save, R: SaveData, B: Save>(
        &mut self,
        first: &A,
        second: Option<&(R, B)>,
    ) -> Visited {
        if self.fingerprint.is_some() {
            return self.record(first);
        }
        self.node(NAME, |writer| {
            writer.write(&(A::SHAPE.stages() + 1))?;
            writer.write(&(A::SHAPE.outer() as u32, B::SHAPE.outer() as u32))?;
            if second.is_some() {
                writer.note_situation(u64::from(A::SHAPE.stages()) << 16);
                if A::SHAPE.effects() > 0 {
                    writer.mark(Tag::Acted, 0);
                }
            }
            writer.record_seeded(second)?;
            if second.is_none() { writer.record(first) } else { Ok(()) }
        })
    }
}
