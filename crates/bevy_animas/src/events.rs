//! What scripts tell the world.

use std::fmt;

use bevy_ecs::prelude::*;

use crate::Role;

/// An event that a script [emitted](animas::emit), or its clean-up. Name the type in
/// [`ScriptPlugin::emits`](crate::ScriptPlugin::emits).
///
/// It is both triggered on the script's entity and written as a message. Observers see a script's
/// events in the order that it emitted them, whatever their types.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Emitted<E: Send + Sync + 'static> {
    /// The script's entity. It is already gone if this is the clean-up for despawning it, so such an
    /// event must carry what its observer needs.
    pub entity: Entity,
    /// What was emitted.
    pub event: E,
}

/// A script has run to its end. One that is cut short does not send this.
///
/// It is both triggered on the script's entity and written as a message, after the script's last
/// [`Emitted`] and once its component has been removed, so an observer can insert the next.
#[derive(EntityEvent, Message)]
#[non_exhaustive]
pub struct Ended<R: Role> {
    /// The script's entity.
    pub entity: Entity,
    /// What the script returned.
    pub result: R::Result,
}

impl<R: Role> Clone for Ended<R> {
    fn clone(&self) -> Self {
        Self { entity: self.entity, result: self.result.clone() }
    }
}

impl<R: Role<Result: fmt::Debug>> fmt::Debug for Ended<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ended").field("entity", &self.entity).field("result", &self.result).finish()
    }
}
