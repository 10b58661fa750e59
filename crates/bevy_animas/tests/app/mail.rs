//! Each message and event reaches a script once.

use std::time::Duration;

use animas::{Rng, Save, SignalFn, Task, abort_when, emit, script, skippable, wait};
use bevy_animas::{DeliverMessages, Emitted, Link, Script, ScriptPlugin, Seed, receive, received};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use bevy_time::TimeUpdateStrategy;
use serde::{Deserialize, Serialize};

use crate::common::*;
use crate::worlds::*;

#[derive(Message, TypePath, Clone, Serialize, Deserialize)]
struct News(i32);

#[derive(EntityEvent, TypePath, Clone, Serialize, Deserialize)]
struct Hit {
    entity: Link,
    by: Link,
    harm: i32,
}

// The frozen saves are of these two, so they must not change.
#[script]
fn echo() -> impl Task<In = (), Yield = (), Result = ()> + Save {
    #[background]
    flinch();
    loop {
        let News(number) = receive().await;
        emit(number).await;
    }
}

#[script]
fn flinch() -> impl Task<In = (), Yield = (), Result = ()> + Save {
    loop {
        let hit: Hit = receive().await;
        emit((hit.by, hit.harm)).await;
    }
}

#[script]
fn slow() -> impl Task<In = (), Yield = (), Result = ()> + Save {
    loop {
        let News(number) = receive().await;
        wait(STEP * 2).await;
        emit(number).await;
    }
}

seed!(Echo, |_| echo());
seed!(Slow, |_| slow());

fn plugin<R: Seed>() -> ScriptPlugin<R> {
    let emitting = ScriptPlugin::default().emits::<i32>().emits::<(Link, i32)>();
    emitting.reads::<News>().observes::<Hit>().saved()
}

fn app(plugin: impl Plugin) -> App {
    let mut app = bare_app();
    app.add_plugins(plugin).register_type::<Name>().add_observer(hear::<i32>).add_observer(
        |sent: On<Emitted<(Link, i32)>>, names: Query<&Name>, mut heard: ResMut<Heard>| {
            let (by, harm) = sent.event;
            heard.0.push(format!("{} {harm}", names.get(by.entity()).unwrap()));
        },
    );
    app
}

/// An app with one script, which is its own attacker.
fn echoing() -> (App, Entity) {
    let mut app = app(plugin::<Echo>());
    let echo = app.world_mut().spawn((Name::new("me"), Script::from_seed(Echo))).id();
    (app, echo)
}

fn hit(entity: Entity, harm: i32) -> Hit {
    Hit { entity: entity.into(), by: entity.into(), harm }
}

#[test]
fn a_message_reaches_every_script_and_an_event_only_its_target_on_the_next_step() {
    let (mut app, first) = echoing();
    app.world_mut().spawn(Script::from_seed(Echo));
    app.world_mut().write_message_batch([News(1), News(2)]);
    app.world_mut().trigger(hit(first, 5));
    app.update();
    assert_eq!(heard(&mut app), ["me 5", "1", "2", "1", "2"]);
    run(&mut app, 3);
    assert_eq!(heard(&mut app), [""; 0]);
}

/// Frames have from none to three fixed steps, and are written to before, during and after those.
#[test]
fn none_is_lost_or_seen_twice_whatever_the_frames_pauses_and_saves() {
    #[derive(Resource, Default, Clone, Copy)]
    struct Written(i32);

    fn write(mut written: ResMut<Written>, mut news: MessageWriter<News>) {
        written.0 += 1;
        news.write(News(written.0));
    }

    fn with_writers(mut app: App, written: Written) -> App {
        app.insert_resource(written)
            .add_systems(PreUpdate, write)
            .add_systems(FixedUpdate, write)
            .add_systems(Last, write);
        app
    }

    for seed in 0..4 {
        let mut rng = Rng::new(seed);
        let (first, mut echo) = echoing();
        let mut game = with_writers(first, Written(0));
        let (mut told, mut hits) = (Vec::new(), 0);
        for _ in 0..60 {
            for _ in 0..rng.int(0..3) {
                hits += 1;
                game.world_mut().trigger(hit(echo, hits));
            }
            if rng.int(0..6) == 0 {
                let mut loaded = with_writers(app(plugin::<Echo>()), *game.world().resource());
                echo = load(&mut loaded, &save(&game, &[echo]).unwrap())[&echo];
                game = loaded;
            }
            set_paused(&mut game, rng.int(0..3) == 0);
            let length = Duration::from_millis(rng.int(0..250) as u64);
            game.insert_resource(TimeUpdateStrategy::ManualDuration(length)).update();
            told.extend(heard(&mut game));
        }
        let Written(written) = *game.world().resource();
        set_paused(&mut game, false);
        game.insert_resource(TimeUpdateStrategy::FixedTimesteps(1)).update();
        told.extend(heard(&mut game));

        let (events, messages): (Vec<_>, Vec<_>) =
            told.into_iter().partition(|line| line.starts_with("me"));
        assert_eq!(events, Vec::from_iter((1..=hits).map(|harm| format!("me {harm}"))));
        assert!(messages.len() > written as usize);
        assert_eq!(messages, Vec::from_iter((1..=messages.len()).map(|news| news.to_string())));
    }
}

#[test]
fn a_role_that_is_kept_from_running_gets_its_messages_later() {
    #[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
    struct Calm;

    let mut app = app(plugin::<Echo>().in_set(Calm));
    app.configure_sets(FixedUpdate, Calm.run_if(|alarm: Res<Alarm>| !alarm.0));
    app.insert_resource(Alarm(true)).world_mut().spawn(Script::from_seed(Echo));
    app.world_mut().write_message(News(1));
    run(&mut app, 9);
    assert_eq!(heard(&mut app), [""; 0]);
    app.insert_resource(Alarm(false)).update();
    assert_eq!(heard(&mut app), ["1"]);
}

#[test]
fn what_a_busy_script_misses_is_dropped_unless_it_is_queued() {
    let cases = [(plugin::<Slow>(), &["1"][..]), (plugin().queues::<News>(), &["1", "2", "3"])];
    for (plugin, expected) in cases {
        let mut app = app(plugin);
        app.world_mut().spawn(Script::from_seed(Slow));
        app.world_mut().write_message_batch([News(1), News(2)]);
        app.update();
        app.world_mut().write_message(News(3));
        run(&mut app, 9);
        assert_eq!(heard(&mut app), expected);
    }
}

#[test]
fn a_queue_outlasts_a_save() {
    let [mut old, mut new] = [(); 2].map(|()| app(plugin::<Slow>().queues::<News>()));
    let slow = old.world_mut().spawn(Script::from_seed(Slow)).id();
    old.world_mut().write_message_batch([News(1), News(2), News(3)]);
    old.update();
    load(&mut new, &save(&old, &[slow]).unwrap());
    run(&mut new, 9);
    assert_eq!(heard(&mut new), ["1", "2", "3"]);
}

#[test]
fn a_snapshot_and_a_checksum_hold_what_has_arrived() {
    let (mut app, echo) = echoing();
    let script = |app: &App| app.world().get::<Script<Echo>>(echo).unwrap().clone();
    app.update();
    let idle = script(&app).checksum();
    app.world_mut().trigger(hit(echo, 5));
    let snapshot = script(&app);
    assert_ne!(snapshot.checksum(), idle);
    app.update();
    assert_eq!(script(&app).checksum(), idle);
    *app.world_mut().get_mut(echo).unwrap() = snapshot;
    app.update();
    assert_eq!(heard(&mut app), ["me 5", "me 5"]);
}

/// What `task` emits, when it is sent one piece of news after its first step.
fn after_news(task: impl Task<In = (), Yield = (), Result = ()> + 'static) -> Vec<String> {
    let mut app = app(plugin::<Echo>());
    app.world_mut().spawn(Script::<Echo>::new(task));
    app.update();
    app.world_mut().write_message(News(7));
    run(&mut app, 2);
    heard(&mut app)
}

#[test]
fn it_triggers_combinators_and_reaches_inside_them() {
    let aborted = abort_when(received::<_, News>(), wait(STEP * 9));
    assert_eq!(after_news(aborted.and_then(|news| emit(news.err().unwrap().0))), ["7"]);
    let skipped = skippable(received::<_, News>(), wait(STEP * 9).and_then(|()| emit(1)));
    assert_eq!(after_news(skipped), ["1"]);
    assert_eq!(after_news(echo().collecting::<u8>().map(|(status, _)| status)), ["7"]);
    let never = animas::when(|(), _| false);
    assert_eq!(after_news(animas::switch_frozen(echo(), never, |_, _| wait(STEP))), ["7"]);
}

#[test]
#[should_panic(
    expected = "add `.reads::<News>()` or `.observes::<News>()` to `ScriptPlugin<Slow>`"
)]
fn waiting_for_a_type_that_never_comes_panics() {
    let mut app = app(ScriptPlugin::<Slow>::default());
    app.world_mut().spawn(Script::from_seed(Slow));
    app.update();
}

#[test]
#[should_panic(expected = "no `ScriptPlugin` steps it")]
fn so_does_waiting_outside_an_app() {
    animas::trace(slow(), [()]);
}

#[test]
#[should_panic(expected = "this role already receives a type called `News`")]
fn a_type_cannot_be_delivered_twice() {
    _ = plugin::<Echo>().reads::<News>();
}

/// If `NEW_FIXTURE` names a folder, today's file is written there.
#[test]
fn a_frozen_world_keeps_its_links_and_its_mail() {
    if let Some(folder) = std::env::var_os("NEW_FIXTURE").map(std::path::PathBuf::from) {
        let (mut app, echo) = echoing();
        app.world_mut().entity_mut(echo).insert(bevy_animas::SpawnOrder::default());
        app.update();
        app.world_mut().trigger(hit(echo, 5));
        app.world_mut().write_message(News(8));
        app.world_mut().run_schedule(DeliverMessages);
        let file = save(&app, &[echo]).unwrap().split_whitespace().collect::<String>();
        return std::fs::write(folder.join("world.ron"), file + "\n").unwrap();
    }
    let mut app = app(plugin::<Echo>());
    app.world_mut().spawn_batch([(); 9]);
    load(&mut app, include_str!("../data/world-v1.ron"));
    app.update();
    assert_eq!(heard(&mut app), ["me 5", "8"]);
}
