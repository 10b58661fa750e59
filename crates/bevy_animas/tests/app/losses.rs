//! A world loads though some of its scripts do not.

use animas::{Save, SaveError, Task, emit, script, wait};
use bevy_animas::{ActiveLines, Emitted, Link, Script, ScriptLost, ScriptPlugin, Seed};
use bevy_app::prelude::*;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;

use crate::common::*;
use crate::worlds::*;

pub mod shipped {
    use super::*;

    seed!(Baker(Link), |seed| bake(seed.0));

    #[script]
    fn bake(oven: Link) -> impl Task<In = (), Yield = (), Result = ()> + Save {
        emit(oven).await;
        knead().await;
        let loaves = 3;
        wait(STEP * 5).await;
        emit(loaves).await;
    }
}

/// A save after the kneading is lost.
pub mod renamed {
    use super::*;

    seed!(Baker(Link), |seed| bake(seed.0));

    #[script]
    fn bake(oven: Link) -> impl Task<In = (), Yield = (), Result = ()> + Save {
        emit(oven).await;
        knead().await;
        let buns = 3;
        wait(STEP * 5).await;
        emit(buns).await;
    }
}

mod reseeded {
    use super::*;

    seed!(Baker(bool), |_| wait(STEP));
}

#[script]
fn knead() -> impl Task<In = (), Yield = (), Result = ()> + Save {
    wait(STEP * 2).finally(0).await;
}

pub fn app<R: Seed>() -> App {
    let mut app = bare_app();
    app.add_plugins(ScriptPlugin::<R>::default().emits::<i32>().emits::<Link>().saved())
        .register_type::<Name>()
        .add_observer(hear::<i32>)
        .add_observer(|sent: On<Emitted<Link>>, names: Query<&Name>, mut heard: ResMut<Heard>| {
            heard.0.push(names.get(sent.event.entity()).unwrap().into());
        });
    app
}

/// A world's file, and its entities: an oven, two bakers who have kneaded, and one who has not.
fn bakery() -> (String, [Entity; 4]) {
    let mut app = app::<shipped::Baker>();
    let oven = app.world_mut().spawn(Name::new("oven")).id();
    let [first, second, third] = [1, 3, 1].map(|frames| {
        let baker = app.world_mut().spawn(Script::from_seed(shipped::Baker(oven.into()))).id();
        run(&mut app, frames);
        baker
    });
    let all = [oven, first, second, third];
    (save(&app, &all).unwrap(), all)
}

fn losses(app: &mut App) -> Vec<ScriptLost> {
    app.world_mut().resource_mut::<Messages<ScriptLost>>().drain().collect()
}

#[test]
fn each_loss_is_told_once_with_its_entity_even_while_paused_and_the_rest_plays_on() {
    let (file, [_, first, second, _]) = bakery();
    let mut app = app::<renamed::Baker>();
    set_paused(&mut app, true);
    let map = load(&mut app, &file);
    app.update();
    let lost = losses(&mut app);
    assert_eq!(Vec::from_iter(lost.iter().map(|lost| lost.entity)), [map[&second], map[&first]]);
    assert!(matches!(lost[0].error, SaveError::Lost(_)));
    let words = lost[0].to_string();
    assert!(
        ["Script<Baker>", file!(), "`buns`", "was"].iter().all(|part| words.contains(part)),
        "{words}"
    );

    set_paused(&mut app, false);
    for _ in 0..9 {
        app.update();
        assert!(losses(&mut app).is_empty());
    }
    assert_eq!(heard(&mut app), ["0", "3"]);
    let refusal = save(&app, &[map[&first]]).unwrap_err().to_string();
    assert!(refusal.contains("was lost in a load"), "{refusal}");
}

#[test]
fn the_game_may_restart_one_from_its_mapped_seed_and_remove_another() {
    let (file, [_, first, second, third]) = bakery();
    let mut app = app::<renamed::Baker>();
    let map = load(&mut app, &file);
    let kept = map[&first];
    app.world_mut().despawn(map[&third]);
    app.add_observer(move |lost: On<ScriptLost>, mut commands: Commands| {
        match lost.entity == kept {
            true => assert!(lost.restart(&mut commands)),
            false => lost.remove(&mut commands),
        }
    });
    heard(&mut app);
    run(&mut app, 3);
    assert!(!app.world().entity(map[&second]).contains::<Script<renamed::Baker>>());
    assert!(save(&app, &[kept]).is_ok());
    run(&mut app, 6);
    assert_eq!(heard(&mut app), ["oven", "0", "3"]);
}

#[test]
fn a_script_whose_seed_is_lost_or_whose_bytes_are_damaged_cannot_restart() {
    let mut app = app::<reseeded::Baker>();
    load(&mut app, &bakery().0);
    app.world_mut().spawn(Script::<reseeded::Baker>::from_save(b"animas"));
    app.update();
    let lost = losses(&mut app);
    assert_eq!(lost.len(), 4);
    assert_eq!(lost[3].error, SaveError::Truncated);
    assert!(lost.iter().all(|lost| !lost.restart(&mut app.world_mut().commands())));
}

#[test]
fn a_loss_is_told_when_it_is_loaded_over_a_running_script() {
    let (file, [oven, first, ..]) = bakery();
    let mut app = app::<renamed::Baker>();
    let old = app.world_mut().spawn(Script::from_seed(renamed::Baker(oven.into()))).id();
    load_over(&mut app, &file, EntityHashMap::from_iter([(first, old)])).unwrap();
    app.update();
    assert_eq!(losses(&mut app).iter().filter(|lost| lost.entity == old).count(), 1);
}

#[test]
fn a_role_that_is_only_registered_still_fails_the_file() {
    let mut app = bare_app();
    app.add_plugins(ScriptPlugin::<renamed::Baker>::default())
        .register_type::<(Name, Script<renamed::Baker>)>();
    let error = load_over(&mut app, &bakery().0, EntityHashMap::new()).unwrap_err();
    assert!(error.to_string().contains("`buns`"), "{error}");
}

#[test]
fn a_script_that_is_loaded_while_paused_shows_the_lines_that_a_step_would() {
    let (file, [.., third]) = bakery();
    for is_watched_late in [false, true] {
        let mut app = app::<shipped::Baker>();
        set_paused(&mut app, true);
        if !is_watched_late {
            app.register_required_components::<Script<shipped::Baker>, ActiveLines<shipped::Baker>>();
        }
        let baker = load(&mut app, &file)[&third];
        app.update();
        app.world_mut().entity_mut(baker).insert_if_new(ActiveLines::<shipped::Baker>::default());
        app.update();
        let lines = |app: &App| {
            app.world().get::<ActiveLines<shipped::Baker>>(baker).unwrap().lines.clone()
        };
        let paused = lines(&app);
        assert_eq!(Vec::from_iter(paused.iter().map(|line| &line.script)), ["bake", "knead"]);
        assert_eq!(heard(&mut app), [""; 0]);
        set_paused(&mut app, false);
        app.update();
        assert_eq!(lines(&app), paused);
    }
}
