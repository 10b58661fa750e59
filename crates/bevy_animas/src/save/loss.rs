//! A script whose save does not load, and what the game does about it.

use std::cell::RefCell;
use std::fmt;

use animas::{Archive, Runner, Save, SaveError, Shape};
use bevy_ecs::prelude::*;

use super::Loaded;
use crate::outbox::Outbox;
use crate::{Role, Script, Seed};

/// A script's save did not load, so the script stands still until the game decides. The rest of the
/// world has loaded. See [`ScriptPlugin::saved`](crate::ScriptPlugin::saved).
///
/// It is both triggered on the script's entity and written as a message, in the `PreUpdate` after the
/// load, even while the game is paused. It is logged as a warning too. A lost script refuses to be
/// saved, so restart it, remove it, or despawn its entity.
#[derive(EntityEvent, Message, Clone)]
pub struct ScriptLost {
    /// The script's entity.
    pub entity: Entity,
    /// The name of its role.
    pub role: &'static str,
    /// The cause. For an edit that cannot be followed, it has the line and the remedy.
    pub error: SaveError,
    has_seed: bool,
    settle: fn(&mut World, Entity, Decision),
}

#[derive(Clone, Copy)]
enum Decision {
    Restart,
    Remove,
}

impl ScriptLost {
    /// Starts the script afresh from its saved seed. If that is lost too, this does nothing, and gives
    /// `false`.
    pub fn restart(&self, commands: &mut Commands<'_, '_>) -> bool {
        if self.has_seed {
            self.decide(Decision::Restart, commands);
        }
        self.has_seed
    }

    /// Removes the script from its entity. The clean-up that it owed never runs.
    pub fn remove(&self, commands: &mut Commands<'_, '_>) {
        self.decide(Decision::Remove, commands);
    }

    fn decide(&self, decision: Decision, commands: &mut Commands<'_, '_>) {
        let Self { entity, settle, .. } = *self;
        commands.queue(move |world: &mut World| settle(world, entity, decision));
    }
}

impl fmt::Display for ScriptLost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the `Script<{}>` on {} is lost: {}", self.role, self.entity, self.error)
    }
}

impl fmt::Debug for ScriptLost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ScriptLost")
            .field("entity", &self.entity)
            .field("role", &self.role)
            .field("error", &self.error)
            .finish_non_exhaustive()
    }
}

/// What a lost script holds.
pub(crate) struct Loss<R: Role> {
    pub error: SaveError,
    /// The script of the saved seed, not yet started.
    pub fresh: Option<Script<R>>,
    pub is_reported: bool,
}

impl<R: Role> Clone for Loss<R> {
    fn clone(&self) -> Self {
        Self { error: self.error.clone(), fresh: self.fresh.clone(), is_reported: false }
    }
}

impl<R: Seed> Script<R> {
    /// Loads the bytes of [`Save::save`], as deserializing does. Where that would fail, this gives a
    /// script that stands still, and sends [`ScriptLost`] once it is on an entity.
    ///
    /// Serde writes a `Script` as it does those bytes in a `Vec<u8>`, so a save file of your own can
    /// change from one to the other.
    pub fn from_save(bytes: &[u8]) -> Self {
        Self::try_from_save(bytes).unwrap_or_else(|error| {
            let fresh = seed_in(bytes).map(Self::from_seed);
            let loss = Some(Loss { error, fresh, is_reported: false });
            Self { program: None, loaded: Some(Box::new(Loaded { loss, ..Loaded::default() })) }
        })
    }
}

/// Loads as a [`Script`] does, and keeps the seed even if the rest is lost.
#[derive(Clone)]
struct SeedFinder<'a, R>(&'a RefCell<Option<R>>);

impl<R: Seed> Save for SeedFinder<'_, R> {
    const SHAPE: Shape = Script::<R>::SHAPE;

    fn visit(&mut self, archive: &mut Archive<'_>) -> Result<(), SaveError> {
        archive.seeded(&mut None, |seed: R| {
            self.0.replace(Some(seed.clone()));
            Runner::new(seed.script())
        })
    }
}

fn seed_in<R: Seed>(bytes: &[u8]) -> Option<R> {
    let seed = RefCell::new(None);
    // The load is known to fail.
    _ = SeedFinder(&seed).load_patched(bytes);
    seed.into_inner()
}

/// Announces the lost scripts that have been inserted since the last frame.
pub(crate) fn report_losses<R: Role>(mut outbox: ResMut<Outbox<R>>, mut commands: Commands) {
    for entity in outbox.lost.drain(..) {
        commands.queue(move |world: &mut World| report_loss::<R>(world, entity));
    }
}

/// Announces the script on `entity`, if that is lost and has not been announced.
pub(crate) fn report_loss<R: Role>(world: &mut World, entity: Entity) {
    let Some(script) = world.get_mut::<Script<R>>(entity) else { return };
    let Some(loss) = script.into_inner().loss_mut().filter(|loss| !loss.is_reported) else {
        return;
    };
    loss.is_reported = true;
    let lost = ScriptLost {
        entity,
        role: R::short_type_path(),
        error: loss.error.clone(),
        has_seed: loss.fresh.is_some(),
        settle: settle::<R>,
    };
    log::warn!("{lost}");
    world.write_message(lost.clone());
    world.trigger(lost);
}

fn settle<R: Role>(world: &mut World, entity: Entity, decision: Decision) {
    let Some(mut script) = world.get_mut::<Script<R>>(entity) else { return };
    let Some(loss) = script.loss_mut() else { return };
    match (decision, loss.fresh.take()) {
        (Decision::Restart, Some(fresh)) => *script = fresh,
        _ => _ = world.entity_mut(entity).remove::<Script<R>>(),
    }
}
