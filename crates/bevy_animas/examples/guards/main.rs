//! Two guards cut a thief's cutscene short, in a game that is saved and loaded on the way. It needs
//! no window: `cargo run -p bevy_animas --example guards`.

mod roles;
mod save;
mod scripts;

use bevy_animas::{ActiveLines, Emitted, Ended, Script, ScriptPlugin, ScriptSystems};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::{Vec2, vec2};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use serde::{Deserialize, Serialize};

use roles::{Cutscene, Guard, Place, Thief};
use scripts::{Letterbox, Say, TakeHorn};

/// The steps in a second of `FixedUpdate`.
const HZ: usize = 64;

const ROUTES: [(&str, [Vec2; 2]); 2] =
    [("North", [vec2(6.0, 1.0), vec2(6.0, 3.0)]), ("South", [vec2(8.0, -1.0), vec2(8.0, -3.0)])];

#[derive(Resource, Clone, Copy, Default, Serialize, Deserialize)]
struct Horn {
    is_taken: bool,
}

/// What has happened, in words.
#[derive(Resource, Default)]
struct Story(Vec<String>);

/// Guards step after the cutscene, so that they see where the thief is now.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Turn {
    Cutscene,
    Guards,
}

fn game() -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .init_resource::<Horn>()
        .init_resource::<Story>();
    app.add_plugins((
        ScriptPlugin::<Cutscene>::default()
            .emits::<Say>()
            .emits::<Letterbox>()
            .in_set(Turn::Cutscene),
        ScriptPlugin::<Guard>::default().emits::<Say>().in_set(Turn::Guards),
    ))
    .configure_sets(FixedUpdate, Turn::Guards.after(Turn::Cutscene))
    .add_systems(FixedUpdate, hand_out_the_horn.after(ScriptSystems))
    .add_systems(Update, move_the_letterbox)
    .add_observer(show_speech)
    .add_observer(arrest);
    app.register_required_components::<Script<Guard>, ActiveLines<Guard>>();
    // Bevy's first frame takes no time.
    app.update();
    app
}

fn spawn_actors(mut commands: Commands) {
    let cutscene = Script::from_seed(Cutscene { vault: vec2(12.0, 0.0) });
    commands.spawn((Name::new("Thief"), Thief, Place(vec2(0.0, 0.0)), cutscene));

    for (name, route) in ROUTES {
        commands.spawn((Name::new(name), Place(route[0]), Script::from_seed(Guard { route })));
    }
}

fn show_speech(said: On<Emitted<Say>>, names: Query<&Name>, mut story: ResMut<Story>) -> Result {
    story.0.push(format!("{}: {}", names.get(said.entity)?, said.event.0));
    Ok(())
}

fn move_the_letterbox(mut moves: MessageReader<Emitted<Letterbox>>, mut story: ResMut<Story>) {
    for moved in moves.read() {
        story.0.push(format!("Letterbox {:?}", moved.event));
    }
}

fn hand_out_the_horn(mut guards: Query<&mut Script<Guard>>, mut horn: ResMut<Horn>) {
    for mut guard in &mut guards {
        guard.answer(|TakeHorn| Some(!std::mem::replace(&mut horn.is_taken, true)));
    }
}

fn arrest(_: On<Ended<Guard>>, thief: Single<Entity, With<Thief>>, mut commands: Commands) {
    commands.entity(*thief).remove::<Script<Cutscene>>();
}

/// Plays for `seconds`, and tells what happened and which line each guard is then on.
fn play(app: &mut App, seconds: usize) -> Vec<String> {
    for _ in 0..seconds * HZ {
        app.update();
    }
    let world = app.world_mut();
    let mut story = std::mem::take(&mut world.resource_mut::<Story>().0);
    for (name, active) in world.query::<(&Name, &ActiveLines<Guard>)>().iter(world) {
        if let Some(line) = active.lines.last() {
            story.push(format!("{name} is in `{}`, at `{}`", line.script, line.awaiting));
        }
    }
    story
}

/// The story up to a save, and after it in a new app.
fn story() -> Result<Vec<String>> {
    let mut first = game();
    first.world_mut().run_system_cached(spawn_actors)?;
    let before = play(&mut first, 4);
    let file = save::save(first.world_mut())?;

    let mut second = game();
    save::load(second.world_mut(), &file)?;
    let after = play(&mut second, 4);
    Ok([before, vec!["Saved and loaded".into()], after].concat())
}

fn main() -> Result {
    println!("{}", story()?.join("\n"));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_story_is_as_told() {
        assert_eq!(story().unwrap().join("\n"), include_str!("story.txt").trim_end());
    }

    #[test]
    fn a_save_goes_on_as_the_unbroken_game_does() {
        for second in [0, 2, 4, 5, 6] {
            let (mut unbroken, mut loaded) = (game(), game());
            unbroken.world_mut().run_system_cached(spawn_actors).unwrap();
            play(&mut unbroken, second);
            save::load(loaded.world_mut(), &save::save(unbroken.world_mut()).unwrap()).unwrap();
            assert_eq!(play(&mut loaded, 1), play(&mut unbroken, 1), "saved at {second} s");
        }
    }
}
