//! The plugin.

use std::fmt;
use std::marker::PhantomData;

use animas::Data;
use bevy_app::{App, FixedUpdate, Plugin};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, InternedSystemSet, ScheduleLabel};

use crate::outbox::{Opener, Outbox, open};
use crate::step::step_scripts;
use crate::{ActiveLines, Emitted, Ended, Role, Script};

/// Steps every [`Script<R>`], in parallel over entities. Add one for each role.
///
/// A step takes the delta of Bevy's `Time`, so it obeys the pausing and speed of `Time<Virtual>`.
/// While that delta is zero, scripts are not stepped.
#[must_use = "a plugin does nothing until it is added to an app"]
pub struct ScriptPlugin<R: Role> {
    schedule: InternedScheduleLabel,
    sets: Vec<InternedSystemSet>,
    events: Vec<EventType>,
    role: PhantomData<R>,
}

struct EventType {
    add_message: fn(&mut App) -> &mut App,
    opener: Opener,
}

/// The systems that step scripts, of every role. A system that runs after them sees the step's
/// outputs, events and requests.
#[derive(SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ScriptSystems;

impl<R: Role> ScriptPlugin<R> {
    /// Steps in `schedule`, where the default steps in `FixedUpdate`.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        let sets = vec![ScriptSystems.intern()];
        Self { schedule: schedule.intern(), sets, events: Vec::new(), role: PhantomData }
    }

    /// Puts this role's step in `set` too, to order it among the roles or to give it a run condition.
    /// While it does not run, the scripts' time stands still.
    pub fn in_set(mut self, set: impl SystemSet) -> Self {
        self.sets.push(set.intern());
        self
    }

    /// Delivers the events of type `E` that the scripts emit, as [`Emitted<E>`].
    ///
    /// A script that emits a type which is not named here panics, giving the type and the line.
    pub fn emits<E: Data + 'static>(mut self) -> Self {
        let add_message = App::add_message::<Emitted<E>>;
        self.events.push(EventType { add_message, opener: open::<E> });
        self
    }
}

impl<R: Role> Default for ScriptPlugin<R> {
    fn default() -> Self {
        Self::new(FixedUpdate)
    }
}

impl<R: Role> Plugin for ScriptPlugin<R> {
    fn build(&self, app: &mut App) {
        for event in &self.events {
            (event.add_message)(app);
        }
        let openers = self.events.iter().map(|event| event.opener).collect();
        let step = step_scripts::<R>.run_if(any_with_component::<Script<R>>);
        let step = self.sets.iter().fold(step, |step, set| step.in_set(*set));
        app.insert_resource(Outbox::<R>::new(openers))
            .add_message::<Ended<R>>()
            .register_type::<ActiveLines<R>>()
            .add_systems(self.schedule, step);
    }
}

impl<R: Role> fmt::Debug for ScriptPlugin<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ScriptPlugin")
            .field("role", &R::short_type_path())
            .field("schedule", &self.schedule)
            .finish_non_exhaustive()
    }
}
