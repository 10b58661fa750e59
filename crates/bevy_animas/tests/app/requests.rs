//! One observer answers for every role.

use animas::{Request, Save, Task, emit, join, request, script};
use bevy_animas::{Asked, Script, ScriptPlugin, Seed};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

use crate::common::*;
use crate::worlds::*;

#[derive(Clone)]
pub struct Double(pub i32);

impl Request for Double {
    type Reply = i32;
}

#[script]
fn sums(number: i32) -> impl Task<In = (), Yield = (), Result = ()> + Save {
    let (first, second) =
        join(request(Double(number)), request(Double(number + 1))).map_output(|_| ()).await;
    emit(first * 100 + second).await;
}

seed!(Pupil(i32), |seed| sums(seed.0));
seed!(Clerk(i32), |seed| sums(seed.0));

fn plugin<R: Seed>() -> ScriptPlugin<R> {
    ScriptPlugin::default().emits::<i32>().asks::<Double>()
}

fn app() -> App {
    let mut app = bare_app();
    app.add_plugins((plugin::<Pupil>(), plugin::<Clerk>())).add_observer(hear::<i32>);
    app
}

fn double(mut asked: On<Asked<Double>>) {
    let doubled = asked.request.0 * 2;
    asked.answer(doubled);
}

#[test]
fn each_request_of_each_role_gets_its_own_reply_for_the_next_step() {
    let mut app = app();
    app.add_observer(double);
    app.world_mut().spawn((Script::from_seed(Pupil(1)), Script::from_seed(Clerk(3))));
    run(&mut app, 2);
    let mut told = heard(&mut app);
    told.sort();
    assert_eq!(told, ["204", "608"]);
}

#[test]
fn a_request_is_offered_after_each_step_until_it_is_answered() {
    let mut app = app();
    app.add_observer(
        |mut asked: On<Asked<Double>>, alarm: Res<Alarm>, mut heard: ResMut<Heard>| {
            heard.0.push(format!("{}?", asked.request.0));
            if alarm.0 || asked.request.0 == 2 {
                asked.answer(7);
                asked.answer(8);
            }
        },
    );
    app.world_mut().spawn(Script::from_seed(Pupil(1)));
    run(&mut app, 2);
    run(app.insert_resource(Alarm(true)), 3);
    assert_eq!(heard(&mut app), ["1?", "2?", "1?", "1?", "707"]);
}

#[test]
fn an_answer_may_despawn_a_later_asker() {
    let mut app = app();
    let [_, later] = [1, 3].map(|n| app.world_mut().spawn(Script::from_seed(Pupil(n))).id());
    app.add_observer(double).add_observer(
        move |asked: On<Asked<Double>>, mut commands: Commands| {
            assert_ne!(asked.entity, later);
            commands.entity(later).try_despawn();
        },
    );
    run(&mut app, 2);
    assert_eq!(heard(&mut app), ["204"]);
}
