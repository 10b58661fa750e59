//! Mapping the links in a script, by saving it and loading it again.

use animas::__private::has_debts;
use animas::{Save, SaveError};
use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;

use crate::link::{finding_links, translating_links};
use crate::{Role, Script, Seed};

/// [`relink`] for a role that is known to be a seed.
pub(crate) type Relink<R> = fn(&mut Script<R>, &mut dyn EntityMapper) -> Result<(), SaveError>;

/// Maps each [`Link`](crate::Link) in the seed, the variables and the events that wait. A script from
/// [`Script::new`] is left as it is.
impl<R: Role> MapEntities for Script<R> {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        if let Some(fresh) = self.loss_mut().and_then(|loss| loss.fresh.as_mut()) {
            MapEntities::map_entities(fresh, mapper);
        }
        if let Some(relink) = self.program.as_ref().and_then(|program| program.0.relinker())
            && let Err(error) = relink(self, mapper)
        {
            log::warn!("the links in a `Script<{}>` are not mapped: {error}", R::short_type_path());
        }
    }
}

pub(super) fn relink<R: Seed>(
    script: &mut Script<R>,
    mut mapper: &mut dyn EntityMapper,
) -> Result<(), SaveError> {
    let (bytes, old) = finding_links(|| {
        let bytes = script.save()?;
        // The links in a clean-up that a patch has left owing show only when they are read.
        if has_debts(script)? {
            Script::<R>::try_from_save(&bytes).map(drop)?;
        }
        Ok::<_, SaveError>(bytes)
    });
    let bytes = bytes?;
    let mut new = old.clone();
    for link in new.values_mut() {
        link.map_entities(&mut mapper);
    }
    if new == old {
        return Ok(());
    }
    script.program = translating_links(&new, || Script::try_from_save(&bytes))?.program;
    if has_debts(script)? {
        script.loaded.get_or_insert_default().has_debts_by_old_ids = true;
    }
    Ok(())
}
