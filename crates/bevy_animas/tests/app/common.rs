//! An app that takes one fixed step a frame, and a role that most tests share.

use animas::{Never, Status, Task, endless, secs};
use bevy_animas::{Emitted, Ended, Role, Script, ScriptPlugin};
use bevy_app::TaskPoolOptions;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};

/// The length of a step.
pub const STEP: animas::Time = secs(0.1);

/// Reads the [`Alarm`], and writes what is [`Shown`].
#[derive(TypePath)]
pub struct Actor;

#[derive(Resource, Default)]
pub struct Alarm(pub bool);

#[derive(Component)]
pub struct Shown(pub char);

/// What observers have heard, in order.
#[derive(Resource, Default)]
pub struct Heard(pub Vec<String>);

/// Implements `Role` as [`Actor`] does.
macro_rules! acts {
    ($role:ty) => {
        impl Role for $role {
            type In = bool;
            type Yield = char;
            type Result = u32;
            type Components = &'static mut Shown;
            type Resources = Res<'static, Alarm>;

            fn read(_: &Mut<Shown>, alarm: &Res<Alarm>) -> bool {
                alarm.0
            }

            fn write(status: Status<char, u32>, shown: &mut Mut<Shown>) {
                shown.0 = status.running().unwrap_or('.');
            }
        }
    };
}

pub(crate) use acts;

acts!(Actor);

/// An app with no `ScriptPlugin`, whose first frame, which takes no time, is over.
pub fn bare_app() -> App {
    let mut task_pool_options = TaskPoolOptions::default();
    task_pool_options.compute.min_threads = 3;
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin { task_pool_options }, TimePlugin))
        .insert_resource(Time::<Fixed>::from_hz(10.0))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .init_resource::<Alarm>()
        .init_resource::<Heard>();
    app.update();
    app
}

/// An app that steps `R`, and hears its words, its numbers and its ends.
pub fn app_for<R: Role<Result = u32>>() -> App {
    let mut app = bare_app();
    app.add_plugins(ScriptPlugin::<R>::default().emits::<&str>().emits::<i32>())
        .add_observer(hear::<&str>)
        .add_observer(hear::<i32>)
        .add_observer(|ended: On<Ended<R>>, mut heard: ResMut<Heard>| {
            heard.0.push(format!("ended with {}", ended.result));
        });
    app
}

pub fn hear<E: ToString + Send + Sync + 'static>(sent: On<Emitted<E>>, mut heard: ResMut<Heard>) {
    heard.0.push(sent.event.to_string());
}

/// What has been heard since the last call.
pub fn heard(app: &mut App) -> Vec<String> {
    std::mem::take(&mut app.world_mut().resource_mut::<Heard>().0)
}

/// Spawns an entity that shows `-` until `script` is stepped.
pub fn spawn<R: Role>(app: &mut App, script: Script<R>) -> Entity {
    app.world_mut().spawn((Shown('-'), script)).id()
}

/// A new app with one actor.
pub fn app_with(task: impl Task<In = bool, Yield = char, Result = u32> + 'static) -> (App, Entity) {
    let mut app = app_for::<Actor>();
    let actor = spawn(&mut app, Script::<Actor>::new(task));
    (app, actor)
}

/// Runs `frames` frames, and gives what `entity` shows after each.
pub fn film(app: &mut App, entity: Entity, frames: usize) -> String {
    let frame = |_| {
        app.update();
        app.world().get::<Shown>(entity).map_or('?', |shown| shown.0)
    };
    (0..frames).map(frame).collect()
}

/// Shows `letter` for ever.
pub fn holding(letter: char) -> impl Task<In = bool, Yield = char, Result = u32> {
    endless(animas::constant(letter)).map_result(|never: Never| match never {})
}
