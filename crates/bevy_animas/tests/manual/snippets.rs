//! The code on the manual's Bevy page that is from neither example.

use std::time::Duration;

use animas::{Ease, Save, Task, emit, script, secs, tween_with, wait};
use bevy_animas::{Drives, Emitted, Link, Plays, Script, ScriptPlugin, receive};
use bevy_app::prelude::*;
use bevy_color::{Color, Mix};
use bevy_ecs::prelude::*;
use bevy_math::{Rot2, StableInterpolate};
use bevy_reflect::TypePath;
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy, Virtual};
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Default)]
pub struct Glow(pub Color);

#[script]
fn pulse(seconds: f64) -> impl Task<In = Glow, Yield = Glow, Result = ()> + Save {
    loop {
        tween_with(Color::BLACK, Color::WHITE, secs(seconds), Ease::Linear, Color::mix)
            .there_and_back()
            .map_output(Glow)
            .await;
    }
}

#[derive(TypePath, Clone, Serialize, Deserialize)]
pub struct Lamp {
    pub seconds: f64,
}

impl Plays for Lamp {
    type Role = Drives<Glow>;

    fn script(self) -> impl Task<In = Glow, Yield = Glow, Result = ()> + Save {
        pulse(self.seconds)
    }
}

/// An app whose frames take a quarter of a second, and whose first is over.
pub fn new_app() -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(250)));
    app.update();
    app
}

pub fn lightness_after_a_frame(app: &mut App) -> f32 {
    app.update();
    let world = app.world_mut();
    world.query::<&Glow>().single(world).unwrap().0.to_linear().red
}

#[test]
fn a_lamp_fades_and_stops_with_the_game() {
    let mut app = new_app();
    app.add_plugins(ScriptPlugin::<Lamp>::default());
    app.world_mut().spawn((Glow::default(), Script::from_seed(Lamp { seconds: 1.0 })));
    assert_eq!(lightness_after_a_frame(&mut app), 15.0 / 64.0);
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    assert_eq!(lightness_after_a_frame(&mut app), 15.0 / 64.0);
}

#[test]
fn a_lamp_on_real_time_fades_while_the_game_is_paused() {
    let mut app = new_app();
    app.add_plugins(ScriptPlugin::<Lamp>::real_time());
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    app.world_mut().spawn((Glow::default(), Script::from_seed(Lamp { seconds: 0.5 })));
    assert_eq!([(); 5].map(|()| lightness_after_a_frame(&mut app)), [0.0, 0.5, 1.0, 0.5, 0.0]);
}

#[test]
fn a_dial_turns_the_short_way_and_keeps_the_last_value() {
    #[derive(Component, Clone)]
    struct Dial(Rot2);

    let (from, to) = (Rot2::degrees(170.0), Rot2::degrees(-170.0));
    let turn = tween_with(from, to, secs(0.5), Ease::Linear, Rot2::interpolate_stable);

    let mut app = new_app();
    app.add_plugins(ScriptPlugin::<Drives<Dial, Dial>>::new(Update));
    let script = Script::<Drives<Dial, Dial>>::new(turn.map_output(Dial).map_result(Dial));
    let dial = app.world_mut().spawn((Dial(Rot2::IDENTITY), script)).id();
    let degrees = [(); 3].map(|()| {
        app.update();
        app.world().get::<Dial>(dial).unwrap().0.as_degrees().round().rem_euclid(360.0)
    });
    assert_eq!(degrees, [170.0, 180.0, 190.0]);
}

#[derive(Clone, Serialize, Deserialize)]
struct Release(Link);

#[derive(EntityEvent, TypePath, Clone, Serialize, Deserialize)]
struct Work {
    entity: Link,
    bench: Link,
}

#[script]
fn labour() -> impl Task<In = (), Yield = (), Result = ()> + Save {
    loop {
        let order: Work = receive().await;
        #[defer]
        emit(Release(order.bench));
        wait(secs(5.0)).await;
    }
}

#[test]
fn a_despawned_worker_releases_the_bench_of_the_order_that_he_has_come_to() {
    let mut app = new_app();
    app.add_plugins(
        ScriptPlugin::<()>::default().observes::<Work>().queues::<Work>().emits::<Release>(),
    );
    app.add_observer(|sent: On<Emitted<Release>>, mut commands: Commands| {
        commands.entity(sent.event.0.entity()).despawn();
    });
    let worker = app.world_mut().spawn(Script::<()>::new(labour())).id();
    let benches = [(); 3].map(|()| app.world_mut().spawn_empty().id());
    for bench in benches {
        app.world_mut().trigger(Work { entity: worker.into(), bench: bench.into() });
    }
    for _ in 0..24 {
        app.update();
    }
    app.world_mut().despawn(worker);
    assert_eq!(benches.map(|bench| app.world().get_entity(bench).is_err()), [true, true, false]);
}
