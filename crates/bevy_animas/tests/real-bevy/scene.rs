//! What only the whole of Bevy can compile.

mod snippets;

use bevy::prelude::*;
use bevy_animas::{Script, ScriptPlugin};

use snippets::{Glow, Lamp, lightness_after_a_frame, new_app};

fn lamp() -> impl Scene {
    bsn! { Glow Script::<Lamp>::from_seed(Lamp { seconds: 1.0 }) }
}

#[test]
fn a_script_stands_in_a_scene() {
    let mut app = new_app();
    app.add_plugins((AssetPlugin::default(), bevy::scene::ScenePlugin))
        .add_plugins(ScriptPlugin::<Lamp>::default());
    app.world_mut().spawn_scene(lamp()).unwrap();
    assert_eq!(lightness_after_a_frame(&mut app), 15.0 / 64.0);
}
