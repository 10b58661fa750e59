//! A link leads to the same named entity after a load, a clone or a move, wherever the script holds it.

use std::collections::{HashMap, HashSet};

use animas::{Request, Save, Task, emit, join, request, script, wait};
use bevy_animas::{Asked, Emitted, Link, Script, ScriptPlugin, Seed};
use bevy_app::prelude::*;
use bevy_ecs::entity::{EntityCloner, EntityHashMap};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::common::*;
use crate::worlds::*;

#[derive(Clone)]
struct Who(char);

impl Request for Who {
    type Reply = Link;
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged {
    Friend { link: Link },
}

#[script]
fn greet(friend: Link) -> impl Task<In = (), Yield = (), Result = ()> + Save {
    #[defer]
    emit(friend);
    wait(STEP * 2).await;
}

fn in_no_known_order(links: [Link; 3]) -> impl Iterator<Item = Link> + Clone {
    links.into_iter()
}

#[script]
fn host(first: Link) -> impl Task<In = (), Yield = (), Result = ()> + Save {
    let second = request(Who('b')).await;
    let third = request(Who('c')).await;
    let gone = request(Who('x')).await;
    let tagged = Tagged::Friend { link: third };
    let ranks = HashMap::from([(first, 1), (second, 2), (third, 3)]);
    #[background]
    greet(third);
    wait(STEP).and_then(move |()| greet(second)).await;
    join(greet(first), wait(STEP).finally(third)).await;
    let mut sum = 0;
    for guest in in_no_known_order([first, second, third]) {
        wait(STEP).await;
        sum += ranks[&guest];
    }
    let guests = Vec::from_iter(HashSet::from([first, second, third]));
    for guest in guests {
        wait(STEP).await;
        sum += ranks[&guest] * 10;
    }
    emit(sum).await;
    let Tagged::Friend { link } = tagged;
    emit(link).await;
    emit(gone).await;
}

seed!(Host(Link), |seed| host(seed.0));

fn app<R: Seed>() -> App {
    let mut app = bare_app();
    app.add_plugins(
        ScriptPlugin::<R>::default().emits::<Link>().emits::<i32>().asks::<Who>().saved(),
    )
    .register_type::<Name>()
    .add_observer(hear::<i32>)
    .add_observer(|sent: On<Emitted<Link>>, names: Query<&Name>, mut heard: ResMut<Heard>| {
        heard.0.push(names.get(sent.event.entity()).map_or("nobody", Name::as_str).into());
    })
    .add_observer(
        |mut asked: On<Asked<Who>>, names: Query<(Entity, &Name)>, mut commands: Commands| {
            let wanted = asked.request.0.to_string();
            let found = names.iter().find(|(_, name)| name.as_str() == wanted);
            let entity = found.map_or_else(|| commands.spawn_empty().id(), |(entity, _)| entity);
            if found.is_none() {
                commands.entity(entity).despawn();
            }
            asked.answer(entity.into());
        },
    );
    app
}

/// An app, and its entities: three guests, and then their host.
fn party<R: Seed>(seed: fn(Link) -> R) -> (App, Vec<Entity>) {
    let mut app = app::<R>();
    let mut all =
        Vec::from(["a", "b", "c"].map(|name| app.world_mut().spawn(Name::new(name)).id()));
    all.push(app.world_mut().spawn(Script::from_seed(seed(all[0].into()))).id());
    (app, all)
}

const WHOLE: [&str; 7] = ["c", "b", "c", "a", "66", "c", "nobody"];

#[test]
fn a_world_saved_at_any_frame_keeps_every_link() {
    for frames in 0..16 {
        let (mut old, all) = party(Host);
        run(&mut old, frames);
        let mut told = heard(&mut old);
        let mut new = app::<Host>();
        let map = load(&mut new, &save(&old, &all).unwrap());
        assert_ne!(map[&all[0]], all[0]);

        // A second save and load, before any step.
        let mut newest = app::<Host>();
        load(&mut newest, &save(&new, &Vec::from_iter(all.iter().map(|old| map[old]))).unwrap());
        run(&mut newest, 20);
        told.extend(heard(&mut newest));
        assert_eq!(told, WHOLE, "saved after {frames} frames");
    }
}

#[test]
fn without_the_mapping_the_links_would_lead_astray() {
    let (mut old, all) = party(Host);
    run(&mut old, 4);
    let bytes = old.world().get::<Script<Host>>(all[3]).unwrap().save().unwrap();
    let mut new = app::<Host>();
    load(&mut new, &save(&old, &all[..3]).unwrap());
    new.world_mut().spawn(Script::<Host>::from_save(&bytes));
    run(&mut new, 20);
    assert_ne!(heard(&mut new), WHOLE);
}

#[test]
fn a_cloner_maps_the_links_of_the_clone_alone() {
    let (mut app, all) = party(Host);
    run(&mut app, 4);
    let world = app.world_mut();
    let (twin, double) = (world.spawn_empty().id(), world.spawn(Name::new("B")).id());
    let mut map = EntityHashMap::from_iter([(all[3], twin), (all[1], double)]);
    EntityCloner::default().clone_entity_mapped(world, all[3], &mut map);
    run(&mut app, 20);
    let greeted = heard(&mut app);
    let count = |name: &str| greeted.iter().filter(|greeted| *greeted == name).count();
    assert_eq!(["a", "b", "B", "66"].map(count), [2, 1, 1, 2]);
}

#[script]
fn roll_call(first: Link) -> impl Task<In = (), Yield = (), Result = ()> + Save {
    let guests = HashSet::from([first, request(Who('b')).await]);
    for guest in Vec::from_iter(guests) {
        greet(guest).await;
    }
}

seed!(Usher(Link), |seed| roll_call(seed.0));

#[test]
fn a_loop_over_a_hash_table_of_links_is_refused_with_a_remedy() {
    let (mut app, all) = party(Usher);
    run(&mut app, 2);
    let refusal = save(&app, &all).unwrap_err().to_string();
    assert!(refusal.contains("collect them into a `Vec` in a `let`"), "{refusal}");
}

#[test]
fn a_link_in_a_component_is_mapped_too() {
    #[derive(Component, bevy_reflect::Reflect)]
    #[reflect(Component)]
    struct Target(#[entities] Link);

    let [mut old, mut new] = [(); 2].map(|()| app::<Host>());
    old.register_type::<Target>();
    new.register_type::<Target>();
    let prey = old.world_mut().spawn_empty().id();
    let hunter = old.world_mut().spawn(Target(prey.into())).id();
    let map = load(&mut new, &save(&old, &[prey, hunter]).unwrap());
    assert_eq!(new.world().get::<Target>(map[&hunter]).unwrap().0.entity(), map[&prey]);
}

#[test]
fn a_number_that_is_no_entity_is_refused() {
    let error = serde_json::from_str::<Link>("0").unwrap_err();
    assert!(error.to_string().contains("0 is not an entity"), "{error}");
}

mod shipped {
    use super::*;

    seed!(Porter(Link), |_| porter());

    #[script]
    fn porter() -> impl Task<In = (), Yield = (), Result = ()> + Save {
        {
            let door = request(Who('a')).await;
            #[defer]
            emit(door);
            wait(STEP * 9).await;
        }
        emit(1).await;
    }
}

mod patched {
    use super::*;

    seed!(Porter(Link), |_| porter());

    #[script]
    fn porter() -> impl Task<In = (), Yield = (), Result = ()> + Save {
        {
            let door = request(Who('a')).await;
            #[defer]
            emit(door);
            wait(STEP).showing(()).await;
        }
        wait(STEP * 9).await;
        emit(1).await;
    }
}

#[test]
fn a_clean_up_that_a_patch_leaves_owing_is_mapped_and_is_saved_only_once_it_is_paid() {
    let (mut old, all) = party(shipped::Porter);
    run(&mut old, 3);
    let mut new = app::<patched::Porter>();
    let porter = load(&mut new, &save(&old, &all).unwrap())[&all[3]];
    let refusal = save(&new, &[porter]).unwrap_err().to_string();
    assert!(refusal.contains("let it take one step first"), "{refusal}");
    new.update();
    assert_eq!(heard(&mut new), ["a"]);
    assert!(save(&new, &[porter]).is_ok());
}
