//! The active line, read as an inspector reads it: by reflection alone.

use animas::{Task, script, wait};
use bevy_animas::{ActiveLines, Script};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_reflect::GetPath;

use crate::common::*;

const OUTER_LINE: u32 = line!() + 3;
#[script]
fn outer() -> impl Task<In = bool, Yield = char, Result = u32> {
    inner().await;
    wait(STEP).showing('o').await;
    0
}

#[script]
fn inner() -> impl Task<In = bool, Yield = char, Result = ()> {
    wait(STEP * 2).showing('i').await;
}

fn watched() -> (App, Entity) {
    let mut app = app_for::<Actor>();
    app.register_required_components::<Script<Actor>, ActiveLines<Actor>>();
    let actor = spawn(&mut app, Script::<Actor>::new(outer()));
    (app, actor)
}

/// The value at `path` in the entity's `ActiveLines`, which is found by its name.
fn reflected(app: &App, entity: Entity, path: &str) -> Option<String> {
    let types = app.world().resource::<AppTypeRegistry>().read();
    let found = types.get_with_short_type_path("ActiveLines<Actor>")?;
    let component = found.data::<ReflectComponent>()?.reflect(app.world().entity(entity))?;
    Some(format!("{:?}", component.reflect_path(path).ok()?))
}

#[test]
fn an_inspector_finds_the_active_lines_by_name() {
    let (mut app, actor) = watched();
    assert_eq!(film(&mut app, actor, 1), "i");
    let read = |path| reflected(&app, actor, path).unwrap();
    assert_eq!(read("lines[0].script"), r#""outer""#);
    assert_eq!(read("lines[0].file"), format!("{:?}", file!()));
    assert_eq!(read("lines[0].line"), OUTER_LINE.to_string());
    assert_eq!(read("lines[1].awaiting"), r#""wait(STEP * 2).showing('i')""#);
    assert_eq!(read("lines[1].depth"), "1");

    assert_eq!(film(&mut app, actor, 2), "io");
    assert_eq!(reflected(&app, actor, "lines[0].line"), Some((OUTER_LINE + 1).to_string()));
    assert_eq!(reflected(&app, actor, "lines[1]"), None);
}

#[test]
fn the_lines_count_as_changed_only_when_a_script_moves() {
    let (mut app, actor) = watched();
    app.add_systems(
        Update,
        |moved: Query<(), Changed<ActiveLines<Actor>>>, mut heard: ResMut<Heard>| {
            heard.0.push(moved.count().to_string());
        },
    );
    assert_eq!(film(&mut app, actor, 3), "iio");
    assert_eq!(heard(&mut app), ["1", "0", "1"]);
}

#[test]
fn a_script_that_has_ended_or_been_removed_has_no_lines() {
    for frames in [1, 4] {
        let (mut app, actor) = watched();
        film(&mut app, actor, frames);
        app.world_mut().entity_mut(actor).remove::<Script<Actor>>();
        assert_eq!(app.world().get::<ActiveLines<Actor>>(actor).unwrap().lines, []);
    }
}
