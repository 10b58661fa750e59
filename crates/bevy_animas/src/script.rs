//! The component.

use std::fmt;

use animas::{Request, Runner, SignalFn, Task, Tick};
use bevy_ecs::entity::{ComponentCloneCtx, SourceComponent};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_reflect::{Reflect, ReflectDeserialize, ReflectSerialize};

use crate::outbox::Outbox;
use crate::program::{Program, Unseeded};
use crate::save::{Loaded, Loss};
use crate::testing::Diary;
use crate::tray::Tray;
use crate::{ActiveLines, Role, Seed};

/// A script on an entity, which the role's [`ScriptPlugin`](crate::ScriptPlugin) steps. Its first
/// step takes no time. When it ends, the component is removed and [`Ended`](crate::Ended) is sent.
///
/// Despawning the entity, removing the component or inserting another in its place cancels the
/// script, and its clean-up arrives as [`Emitted`](crate::Emitted) events.
/// So what `EntityWorldMut::take` hands back has been cancelled: to keep a script, clone it first.
///
/// `move_components` takes it to another entity, where it goes on with no clean-up.
///
/// A clone is a snapshot. To roll back, assign it through a `Mut`, which runs no clean-up.
///
/// If the role is a [`Seed`], the component is also `Save`, `Serialize`, `Deserialize` and `Reflect`.
///
/// # Panics
///
/// When it is inserted into an app that lacks the role's plugin.
#[derive(Component, Reflect)]
#[component(on_insert = arrive::<R>, on_discard = clean_up::<R>)]
#[component(map_entities, clone_behavior = Custom(clone_or_move::<R>))]
#[reflect(opaque, Component, Clone, Serialize, Deserialize, where R: Seed)]
// Saved worlds name a component by this path.
#[type_path = "bevy_animas"]
#[must_use = "a script does nothing until it is inserted on an entity"]
pub struct Script<R: Role> {
    /// `None` once it has ended, or has been cancelled, abandoned or lost.
    pub(crate) program: Option<Program<R>>,
    pub(crate) loaded: Option<Box<Loaded<R>>>,
}

impl<R: Role> Script<R> {
    /// Runs `task`, which has not been stepped yet. To save it, use [`from_seed`](Self::from_seed)
    /// instead.
    pub fn new(
        task: impl Task<In = R::In, Yield = R::Yield, Result = R::Result> + 'static,
    ) -> Self {
        Self { program: Some(Program(Box::new(Unseeded(Runner::new(task))))), loaded: None }
    }

    /// Offers `reply` each [`request`](animas::request) of type `Q` that is waiting. The script goes
    /// on from its next step. `None` leaves a request waiting.
    pub fn answer<Q: Request>(&mut self, reply: impl FnMut(Q) -> Option<Q::Reply>) {
        if let Some(program) = &mut self.program {
            program.answer(reply);
        }
    }

    /// Drops the script without its clean-up, as before a rollback or a load that will despawn the
    /// entity. Unless another is assigned to it, the component is removed on the next step.
    pub fn abandon(&mut self) {
        self.program = None;
        if let Some(loaded) = &mut self.loaded {
            loaded.loss = None;
        }
    }

    pub(crate) fn loss(&self) -> Option<&Loss<R>> {
        self.loaded.as_ref()?.loss.as_ref()
    }

    pub(crate) fn loss_mut(&mut self) -> Option<&mut Loss<R>> {
        self.loaded.as_mut()?.loss.as_mut()
    }
}

/// No script: the component is removed on the next step. `bsn!` starts from this.
impl<R: Role> Default for Script<R> {
    fn default() -> Self {
        Self { program: None, loaded: None }
    }
}

impl<R: Role> Clone for Script<R> {
    fn clone(&self) -> Self {
        Self { program: self.program.clone(), loaded: self.loaded.clone() }
    }
}

impl<R: Role> fmt::Debug for Script<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Script").field("role", &R::short_type_path()).finish_non_exhaustive()
    }
}

fn arrive<R: Role>(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    // A world with no schedules, such as a scene's, only holds scripts, and needs no plugin.
    assert!(
        world.contains_resource::<Outbox<R>>() || !world.contains_resource::<Schedules>(),
        "a `Script<{0}>` was inserted, but nothing would step it; \
         add `ScriptPlugin::<{0}>::default()` to the app first",
        R::short_type_path()
    );
    if world.get::<Script<R>>(entity).is_some_and(|script| script.loss().is_some())
        && let Some(mut outbox) = world.get_resource_mut::<Outbox<R>>()
    {
        outbox.lost.push(entity);
    }
}

/// Bevy moves a component by cloning it and removing the original, which must not clean up.
fn clone_or_move<R: Role>(source: &SourceComponent<'_>, context: &mut ComponentCloneCtx<'_, '_>) {
    let Some(script) = source.read::<Script<R>>() else { return };
    context.write_target_component(script.clone());
    if context.moving() {
        let origin = context.source();
        context.queue_deferred(move |world, _| {
            if let Some(mut original) = world.get_mut::<Script<R>>(origin) {
                original.abandon();
            }
        });
    }
}

/// Cancels a script that is leaving its entity.
fn clean_up<R: Role>(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    if !world.contains_resource::<Outbox<R>>() {
        return;
    }
    if let Some(mut active) = world.get_mut::<ActiveLines<R>>(entity) {
        active.lines.clear();
    }
    let program = world.get_mut::<Script<R>>(entity).and_then(|mut script| script.program.take());
    let earlier = world.resource_mut::<Outbox<R>>().take_from(entity);
    let tray = Tray::new(world.resource::<Outbox<R>>());
    match world.get_resource::<Diary>().filter(|_| program.is_some()) {
        Some(diary) => diary.watch(entity, Tick::FIRST, |tick| tray.cancel(entity, program, tick)),
        None => tray.cancel(entity, program, Tick::FIRST),
    }
    let clean_up = tray.into_sent().into_iter().map(|(_, delivery)| delivery);
    for delivery in earlier.into_iter().chain(clean_up) {
        world.commands().queue(delivery);
    }
}
