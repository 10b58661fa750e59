//! The plugin.

use std::fmt;
use std::marker::PhantomData;

use animas::{Data, Request};
use bevy_app::{App, FixedUpdate, Last, MainScheduleOrder, Plugin, PreUpdate, Update};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{
    InternedScheduleLabel, InternedSystemSet, ScheduleConfigs, ScheduleLabel,
};
use bevy_ecs::system::ScheduleSystem;
use bevy_reflect::ReflectDeserialize;
use serde::Deserialize;

use crate::clock::Clock;
use crate::inspect::{any_is_unshown, show_unstepped};
use crate::mail::{MailTypes, observe_events, read_messages};
use crate::order::Newest;
use crate::outbox::{Opener, Outbox, open};
use crate::requests::offer_requests;
use crate::save::report_losses;
use crate::step::step_scripts;
use crate::testing::{SavedRole, SavedRoles};
use crate::{
    ActiveLines, DeliverMessages, Emitted, Ended, Link, Receivable, Role, Script, ScriptLost, Seed,
    SpawnOrder,
};

pub(crate) type Systems = ScheduleConfigs<ScheduleSystem>;

/// Steps every [`Script<R>`], in parallel over entities. Add one for each role.
///
/// A step takes the delta of Bevy's `Time`, so it obeys the pausing and speed of `Time<Virtual>`.
/// While that delta is zero, scripts are not stepped.
#[must_use = "a plugin does nothing until it is added to an app"]
pub struct ScriptPlugin<R: Role> {
    schedule: InternedScheduleLabel,
    clock: Clock,
    sets: Vec<InternedSystemSet>,
    openers: Vec<Opener>,
    mail_types: MailTypes,
    /// What to do to the app.
    set_ups: Vec<fn(&mut App, &MailTypes)>,
    before_step: Vec<fn(&mut App, &MailTypes) -> Systems>,
    after_step: Vec<fn() -> Systems>,
    role: PhantomData<R>,
}

/// The systems that step scripts, of every role. A system that runs after them sees the step's
/// outputs, events and requests.
#[derive(SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ScriptSystems;

impl<R: Role> ScriptPlugin<R> {
    /// Steps in `schedule`, where the default steps in `FixedUpdate`.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self {
            schedule: schedule.intern(),
            clock: Clock::Game,
            sets: vec![ScriptSystems.intern()],
            openers: Vec::new(),
            mail_types: MailTypes::default(),
            set_ups: Vec::new(),
            before_step: Vec::new(),
            after_step: Vec::new(),
            role: PhantomData,
        }
    }

    /// Steps in `Update` by `Time<Real>`, however the game is paused or slowed, as a pause menu must.
    pub fn real_time() -> Self {
        Self { clock: Clock::Real, ..Self::new(Update) }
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
        self.openers.push(open::<E>);
        self.set_ups.push(|app, _| _ = app.add_message::<Emitted<E>>());
        self
    }

    /// Triggers [`Asked<Q>`](crate::Asked) after each step, for each request of type `Q` that waits.
    pub fn asks<Q: Request>(mut self) -> Self {
        self.after_step.push(|| offer_requests::<R, Q>.into_configs());
        self
    }

    /// Gives each message of type `M` to every script of this role, to [`receive`](crate::receive).
    ///
    /// # Panics
    ///
    /// If the role already receives a type of this name.
    #[track_caller]
    pub fn reads<M: Message + Receivable>(mut self) -> Self {
        self.mail_types.deliver::<M>();
        self.before_step.push(read_messages::<R, M>);
        self
    }

    /// Gives each event of type `E` to the script on its target, to [`receive`](crate::receive).
    ///
    /// # Panics
    ///
    /// If the role already receives a type of this name.
    #[track_caller]
    pub fn observes<E: EntityEvent + Receivable>(mut self) -> Self {
        self.mail_types.deliver::<E>();
        self.set_ups.push(observe_events::<R, E>);
        self
    }

    /// Keeps each `E` that the role [`reads`](Self::reads) or [`observes`](Self::observes) until the
    /// script takes it, where otherwise it is offered for one step. Use it for orders that must all be
    /// carried out. A queue that its script never takes from grows without limit.
    pub fn queues<E: Receivable>(mut self) -> Self {
        self.mail_types.queue::<E>();
        self
    }
}

impl<R: Seed> ScriptPlugin<R> {
    /// Registers [`Script<R>`] for reflection, so that Bevy's world serialization saves it.
    ///
    /// A script that does not load then sends [`ScriptLost`], and does not fail the whole file.
    pub fn saved(mut self) -> Self {
        self.set_ups.push(|app, _| register_saved::<R>(app));
        self
    }
}

fn register_saved<R: Seed>(app: &mut App) {
    app.register_type::<Script<R>>();
    let world = app.world_mut();
    world.get_resource_or_init::<SavedRoles>().0.push(SavedRole::of::<R>());
    let mut types = world.resource::<AppTypeRegistry>().write();
    if let Some(script) = types.get_mut(std::any::TypeId::of::<Script<R>>()) {
        script.insert(ReflectDeserialize {
            func: |input| Ok(Box::new(Script::<R>::from_save(&Vec::<u8>::deserialize(input)?))),
        });
    }
}

impl<R: Role> Default for ScriptPlugin<R> {
    fn default() -> Self {
        Self::new(FixedUpdate)
    }
}

/// Sets up what all roles share.
fn set_up_once(app: &mut App) {
    if app.world().contains_resource::<Newest>() {
        return;
    }
    app.init_resource::<Newest>()
        .add_message::<ScriptLost>()
        .register_type::<Link>()
        .register_type::<SpawnOrder>()
        .init_schedule(DeliverMessages);
    if let Some(mut order) = app.world_mut().get_resource_mut::<MainScheduleOrder>() {
        order.insert_after(Last, DeliverMessages);
    }
}

impl<R: Role> Plugin for ScriptPlugin<R> {
    fn build(&self, app: &mut App) {
        set_up_once(app);
        for set_up in &self.set_ups {
            set_up(app, &self.mail_types);
        }
        let mut systems = step_scripts::<R>.run_if(any_with_component::<Script<R>>);
        for before in &self.before_step {
            systems = (before(app, &self.mail_types), systems).chain();
        }
        for after in &self.after_step {
            systems = (systems, after().run_if(any_with_component::<Script<R>>)).chain();
        }
        let systems = self.sets.iter().fold(systems, |systems, set| systems.in_set(*set));
        let outbox = Outbox::<R>::new(self.openers.clone(), self.clock, self.mail_types.clone());
        let has_losses = |outbox: Res<Outbox<R>>| !outbox.lost.is_empty();
        app.insert_resource(outbox)
            .add_message::<Ended<R>>()
            .register_type::<ActiveLines<R>>()
            .add_systems(PreUpdate, report_losses::<R>.run_if(has_losses))
            .add_systems(PreUpdate, show_unstepped::<R>.run_if(any_is_unshown::<R>))
            .add_systems(self.schedule, systems);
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
