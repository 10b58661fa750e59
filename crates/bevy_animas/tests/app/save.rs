//! Saving a world's scripts, and loading them into this build or a patched one.

use std::fs;
use std::path::PathBuf;

use animas::{ChangeKind, Save, SaveError, Status, Task, emit, script, wait};
use bevy_animas::{ActiveLines, Role, Script, Seed};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use bevy_reflect::serde::{ReflectDeserializer, ReflectSerializer};
use serde::de::DeserializeSeed;
use serde::{Deserialize, Serialize};

use crate::common::*;

/// One build of a game, whose role is `Ferry` and whose script has this body.
macro_rules! build {
    ($name:ident { $($script:tt)* }) => {
        mod $name {
            use super::*;

            #[derive(TypePath, Clone, Serialize, Deserialize)]
            pub struct Ferry {
                pub fare: u32,
            }

            acts!(Ferry);

            impl Seed for Ferry {
                fn script(self) -> impl Task<In = bool, Yield = char, Result = u32> + Save {
                    ferry(self.fare)
                }
            }

            $($script)*
        }
    };
}

// The frozen saves are of this one, so it must not change.
build!(shipped {
    #[script]
    fn ferry(fare: u32) -> impl Task<In = bool, Yield = char, Result = u32> + Save {
        let takings = fare * 2;
        wait(STEP * 2).showing('a').await;
        wait(STEP * 3).showing('b').finally(1).await;
        takings + fare
    }
});

build!(patched {
    #[script]
    fn ferry(fare: u32) -> impl Task<In = bool, Yield = char, Result = u32> + Save {
        emit("horn").await;
        let takings = fare * 100;
        wait(STEP * 2).showing('a').await;
        wait(STEP * 3).showing('B').finally(1).await;
        takings + fare
    }
});

build!(renamed {
    #[script]
    fn ferry(fare: u32) -> impl Task<In = bool, Yield = char, Result = u32> + Save {
        let profit = fare * 2;
        wait(STEP * 2).showing('a').await;
        wait(STEP * 3).showing('b').finally(1).await;
        profit + fare
    }
});

use shipped::Ferry;

/// An app whose one ferry has run for `frames`.
fn sailed(frames: usize) -> (App, Entity) {
    let mut app = app_for::<Ferry>();
    let ferry = spawn(&mut app, Script::from_seed(Ferry { fare: 3 }));
    film(&mut app, ferry, frames);
    heard(&mut app);
    (app, ferry)
}

fn script_after(frames: usize) -> Script<Ferry> {
    let (app, ferry) = sailed(frames);
    app.world().get::<Script<Ferry>>(ferry).unwrap().clone()
}

/// All that `script` shows and sends from here on, in a new app.
fn rest_of<R: Role<Result = u32>>(script: Script<R>) -> (String, Vec<String>) {
    let mut app = app_for::<R>();
    let ferry = spawn(&mut app, script);
    (film(&mut app, ferry, 6), heard(&mut app))
}

fn reloaded<R: Seed>(script: &Script<Ferry>) -> serde_json::Result<Script<R>> {
    serde_json::from_str(&serde_json::to_string(script)?)
}

#[test]
fn a_worlds_scripts_go_on_in_a_new_app_each_from_its_own_line_and_seed() {
    let mut old = app_for::<Ferry>();
    for fare in [1, 10, 100] {
        spawn(&mut old, Script::from_seed(Ferry { fare }));
        old.update();
    }
    let world = old.world_mut();
    let all = Vec::from_iter(world.query::<&Script<Ferry>>().iter(world));
    let file = serde_json::to_string(&all).unwrap();

    let mut new = app_for::<Ferry>();
    for script in serde_json::from_str::<Vec<Script<Ferry>>>(&file).unwrap() {
        assert_eq!(script.patched().changes, []);
        spawn(&mut new, script);
    }
    let frames = [(); 5].map(|()| {
        new.update();
        heard(&mut new).join(", ")
    });
    assert_eq!(frames, ["", "", "1, ended with 3", "1, ended with 30", "1, ended with 300"]);
}

#[test]
fn a_loaded_script_still_owes_its_clean_up() {
    let mut app = app_for::<Ferry>();
    let ferry = spawn(&mut app, reloaded::<Ferry>(&script_after(3)).unwrap());
    app.world_mut().despawn(ferry);
    assert_eq!(heard(&mut app), ["1"]);
}

#[test]
fn a_save_follows_a_patch_and_says_what_moved() {
    let script = reloaded::<patched::Ferry>(&script_after(3)).unwrap();
    assert!(script.patched().has(ChangeKind::Moved), "{}", script.patched());
    assert_eq!(rest_of(script), ("BB....".into(), vec!["1".into(), "ended with 9".into()]));
}

#[test]
fn a_patch_that_cannot_be_followed_is_refused_with_its_place_and_remedy() {
    let error = reloaded::<renamed::Ferry>(&script_after(3)).unwrap_err().to_string();
    assert!([file!(), "`profit`", "was"].iter().all(|part| error.contains(part)), "{error}");
}

#[test]
fn a_strict_load_takes_this_build_alone() {
    let bytes = script_after(3).save().unwrap();
    let mut same = Script::from_seed(Ferry { fare: 0 });
    assert_eq!(same.load(&bytes), Ok(()));
    assert_eq!(rest_of(same), rest_of(script_after(3)));
    let mut other = Script::from_seed(patched::Ferry { fare: 0 });
    assert_eq!(other.load(&bytes), Err(SaveError::OtherProgram));
}

#[test]
fn bad_bytes_are_refused() {
    let mut bytes = script_after(3).save().unwrap();
    let refusal = |bytes: &[u8]| {
        serde_json::from_value::<Script<Ferry>>(bytes.into()).unwrap_err().to_string()
    };
    assert_eq!(refusal(&bytes[..40]), "the save is cut short");
    assert_eq!(refusal(b"a level"), "this is not an animas save");
    assert!(refusal(&wait::<()>(STEP).save().unwrap()).contains("the save has"));
    bytes[30] ^= 1;
    assert_eq!(refusal(&bytes), "the save is damaged");
}

#[test]
fn a_script_with_no_seed_is_refused_rather_than_lost() {
    let error = serde_json::to_string(&Script::<Ferry>::new(holding('h'))).unwrap_err();
    assert!(error.to_string().contains("make it with `Script::from_seed`"), "{error}");
}

#[test]
fn checksums_tell_states_apart() {
    let [one, same, later] = [3, 3, 4].map(|frames| script_after(frames).checksum().unwrap());
    assert_eq!(one, same);
    assert_ne!(one, later);
}

/// The ferry's components after three frames, a line each, as Bevy's world serialization writes them.
fn reflected_ferry() -> String {
    let (mut app, ferry) = sailed(0);
    app.register_type::<Script<Ferry>>();
    app.world_mut().entity_mut(ferry).insert(ActiveLines::<Ferry>::default());
    film(&mut app, ferry, 3);
    let types = app.world().resource::<AppTypeRegistry>().read();
    let line = |name| {
        let found = types.get_with_short_type_path(name).unwrap();
        let value = found.data::<ReflectComponent>().unwrap().reflect(app.world().entity(ferry));
        let value = value.unwrap().reflect_clone().unwrap();
        let serializer = ReflectSerializer::new(value.as_partial_reflect(), &types);
        serde_json::to_string(&serializer).unwrap() + "\n"
    };
    ["Script<Ferry>", "ActiveLines<Ferry>"].map(line).concat()
}

#[test]
fn components_load_by_reflection_from_this_build_and_from_a_frozen_save() {
    for file in [&reflected_ferry(), include_str!("../data/reflected-v1.jsonl")] {
        let mut app = app_for::<Ferry>();
        app.register_type::<Script<Ferry>>();
        let types = app.world().resource::<AppTypeRegistry>().clone();
        let types = types.read();
        let mut ferry = app.world_mut().spawn(Shown('-'));
        for line in file.lines() {
            let mut reader = serde_json::Deserializer::from_str(line);
            let value = ReflectDeserializer::new(&types).deserialize(&mut reader).unwrap();
            let id = value.get_represented_type_info().unwrap().type_id();
            types
                .get_type_data::<ReflectComponent>(id)
                .unwrap()
                .insert(&mut ferry, &*value, &types);
        }
        assert_eq!(ferry.get::<ActiveLines<Ferry>>().unwrap().lines[0].script, "ferry");
        let ferry = ferry.id();
        assert_eq!((film(&mut app, ferry, 6), heard(&mut app)), rest_of(script_after(3)));
    }
}

/// Line `n` of the fixture is the ferry after `n` frames. If `NEW_FIXTURE` names a folder, today's
/// saves of both kinds are written there.
#[test]
fn frozen_saves_go_on_as_an_unbroken_run_does() {
    if let Some(folder) = std::env::var_os("NEW_FIXTURE").map(PathBuf::from) {
        let line = |frames| serde_json::to_string(&script_after(frames)).unwrap() + "\n";
        fs::write(folder.join("script.jsonl"), String::from_iter((0..6).map(line))).unwrap();
        fs::write(folder.join("reflected.jsonl"), reflected_ferry()).unwrap();
        return;
    }
    let lines = Vec::from_iter(include_str!("../data/script-v1.jsonl").lines());
    assert_eq!(lines.len(), 6);
    for (frames, line) in lines.into_iter().enumerate() {
        let loaded: Script<Ferry> = serde_json::from_str(line).unwrap();
        assert_eq!(loaded.patched().changes, []);
        assert_eq!(rest_of(loaded), rest_of(script_after(frames)), "after {frames} frames");

        let bytes: Vec<u8> = serde_json::from_str(line).unwrap();
        assert_eq!(Script::from_seed(Ferry { fare: 0 }).load(&bytes), Ok(()));
    }
}
