//! What `bevy_animas_test` needs of an app's scripts. It is not public API.

use std::sync::{Mutex, MutexGuard, PoisonError};

use animas::__journal::{Journal, Recorder};
use animas::__private::{ScriptLine, Surveyed, places};
use animas::{Patched, Report, SaveError, Tick};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;

use crate::order::turn_of;
use crate::{Script, Seed, SpawnOrder};

/// While a world has this, its scripts step one at a time, and write down all that they do.
#[derive(Resource, Default)]
pub struct Diary(Mutex<Pages>);

#[derive(Default)]
struct Pages {
    recorder: Recorder,
    /// Entities are numbered as their scripts first run, since their ids change with any edit.
    numbers: EntityHashMap<u64>,
}

impl Diary {
    fn pages(&self) -> MutexGuard<'_, Pages> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes down what `step` does, under the number of `entity`.
    pub(crate) fn watch(&self, entity: Entity, tick: Tick<'_>, step: impl FnOnce(Tick<'_>)) {
        let mut pages = self.pages();
        let next = pages.numbers.len() as u64;
        let number = *pages.numbers.entry(entity).or_insert(next);
        pages.recorder.watch(number, tick, step);
    }

    /// All that has been written since the last call.
    pub fn turn_page(&self) -> (Report, Journal) {
        std::mem::take(&mut self.pages().recorder).finish()
    }
}

/// The roles whose plugins are [`saved`](crate::ScriptPlugin::saved).
#[derive(Resource, Clone, Default)]
pub struct SavedRoles(pub Vec<SavedRole>);

/// One of those.
#[derive(Clone, Copy)]
pub struct SavedRole {
    /// Its type path, which a world's file holds.
    pub path: &'static str,
    /// Shows each of its scripts to the function, in their turn.
    pub visit: fn(&mut World, &mut dyn FnMut(&dyn Surveyed)),
    /// Loads a save, and tells what that did and where it left the script.
    pub load: fn(&[u8]) -> Result<(Patched, Vec<ScriptLine>), SaveError>,
}

impl SavedRole {
    pub(crate) fn of<R: Seed>() -> Self {
        Self { path: R::type_path(), visit: visit::<R>, load: load::<R> }
    }
}

fn visit<R: Seed>(world: &mut World, show: &mut dyn FnMut(&dyn Surveyed)) {
    let mut query = world.query::<(Entity, Option<&SpawnOrder>, &Script<R>)>();
    let mut scripts = Vec::from_iter(query.iter(world));
    scripts.sort_by_key(|(entity, order, _)| turn_of(*entity, *order));
    for (_, _, script) in scripts {
        show(script);
    }
}

fn load<R: Seed>(bytes: &[u8]) -> Result<(Patched, Vec<ScriptLine>), SaveError> {
    let script = Script::<R>::try_from_save(bytes)?;
    Ok((script.patched().clone(), places(&script)?))
}
