//! Emitted events, requests, and the end of a script.

use animas::{Request, Task, emit, request, script, wait};
use bevy_animas::{Emitted, Ended, Script, ScriptPlugin, ScriptSystems};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

use crate::common::*;

#[script]
fn crier(number: i32) -> impl Task<In = bool, Yield = char, Result = u32> {
    emit("hear").await;
    emit(number).await;
    emit("ye").await;
    wait(STEP).showing('c').await;
    emit("bye").await;
    3
}

#[test]
fn observers_hear_events_of_all_types_in_order_and_then_the_end() {
    let (mut app, actor) = app_with(crier(1));
    app.update();
    assert_eq!(heard(&mut app), ["hear", "1", "ye"]);
    assert_eq!(film(&mut app, actor, 3), "...");
    assert_eq!(heard(&mut app), ["bye", "ended with 3"]);
    assert!(app.world().get::<Script<Actor>>(actor).is_none());
}

#[test]
fn an_entitys_observer_hears_only_its_own_script() {
    let (mut app, _) = app_with(crier(1));
    let own = spawn(&mut app, Script::<Actor>::new(crier(2)));
    app.world_mut().entity_mut(own).observe(|sent: On<Emitted<i32>>, mut heard: ResMut<Heard>| {
        heard.0.push(format!("own {}", sent.event));
    });
    app.update();
    let mut heard = heard(&mut app);
    heard.retain(|word| word.starts_with("own"));
    assert_eq!(heard, ["own 2"]);
}

#[test]
fn a_system_after_the_scripts_reads_the_same_steps_messages() {
    #[derive(Resource, Default)]
    struct Read(Vec<(Entity, i64)>);
    fn read(
        mut numbers: MessageReader<Emitted<i32>>,
        mut ends: MessageReader<Ended<Actor>>,
        mut read: ResMut<Read>,
    ) {
        read.0.extend(numbers.read().map(|sent| (sent.entity, sent.event.into())));
        read.0.extend(ends.read().map(|ended| (ended.entity, ended.result.into())));
    }

    let (mut app, actor) = app_with(crier(-5));
    app.init_resource::<Read>().add_systems(FixedUpdate, read.after(ScriptSystems));
    app.update();
    assert_eq!(app.world().resource::<Read>().0, [(actor, -5)]);
    app.update();
    assert_eq!(app.world().resource::<Read>().0, [(actor, -5), (actor, 3)]);
}

#[test]
fn events_come_in_the_order_of_their_entities_whichever_thread_stepped_them() {
    #[derive(Component)]
    struct OtherTable;

    let mut app = app_for::<Actor>();
    let mut actors = Vec::new();
    for number in 0..2000 {
        let actor = spawn(&mut app, Script::<Actor>::new(crier(number)));
        if number % 3 == 0 {
            app.world_mut().entity_mut(actor).insert(OtherTable);
        }
        actors.push((actor.index_u32(), number));
    }
    app.update();
    actors.sort();
    let cry = |(_, number): (u32, i32)| ["hear".into(), number.to_string(), "ye".into()];
    assert_eq!(heard(&mut app), Vec::from_iter(actors.into_iter().flat_map(cry)));
}

#[test]
fn the_observer_of_an_end_can_start_the_next_script() {
    let (mut app, actor) = app_with(crier(1));
    app.add_observer(|ended: On<Ended<Actor>>, mut commands: Commands| {
        commands.entity(ended.entity).insert(Script::<Actor>::new(holding('n')));
    });
    assert_eq!(film(&mut app, actor, 4), "c.nn");
}

#[test]
fn a_script_that_is_inserted_on_the_last_event_of_another_stays() {
    let (mut app, actor) = app_with(crier(1));
    app.add_observer(|sent: On<Emitted<&str>>, mut commands: Commands| {
        if sent.event == "bye" {
            commands.entity(sent.entity).insert(Script::<Actor>::new(holding('n')));
        }
    });
    assert_eq!(film(&mut app, actor, 4), "c.nn");
    assert_eq!(heard(&mut app)[3..], ["bye", "ended with 3"]);
}

#[test]
#[should_panic(expected = "add `.emits::<f64>()` to `ScriptPlugin<Actor>`")]
fn an_event_that_the_plugin_was_not_told_of_is_refused() {
    app_with(emit(0.5).map_result(|()| 0)).0.update();
}

#[test]
#[should_panic(expected = "`i32` was emitted by `crier` at ")]
fn the_refusal_names_the_script() {
    let mut app = bare_app();
    app.add_plugins(ScriptPlugin::<Actor>::default().emits::<&str>());
    spawn(&mut app, Script::<Actor>::new(wait(STEP).showing('w').and_then(|()| crier(1))));
    app.update();
    app.update();
}

#[derive(Clone)]
struct Pay(u32);

impl Request for Pay {
    /// What is left.
    type Reply = u32;
}

#[derive(Resource)]
struct Purse(u32);

/// Leaves a payment waiting until the purse can meet it.
fn pay(mut scripts: Query<&mut Script<Actor>>, mut purse: ResMut<Purse>) {
    for mut script in &mut scripts {
        script.answer(|Pay(price)| {
            purse.0 = purse.0.checked_sub(price)?;
            Some(purse.0)
        });
    }
}

#[test]
fn a_system_answers_a_request_once_and_may_leave_it_waiting() {
    let (mut app, actor) = app_with(request(Pay(10)).showing('w'));
    app.insert_resource(Purse(4)).add_systems(FixedUpdate, pay.after(ScriptSystems));
    assert_eq!(film(&mut app, actor, 3), "www");
    app.insert_resource(Purse(25));
    assert_eq!(film(&mut app, actor, 3), "w..");
    assert_eq!(heard(&mut app), ["ended with 15"]);
    assert_eq!(app.world().resource::<Purse>().0, 15);
}
