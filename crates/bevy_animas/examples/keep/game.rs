//! The app, and what the world does for its scripts.

use bevy_animas::{Asked, Emitted, Script, ScriptPlugin, ScriptSystems, Seed};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use bevy_math::{Vec2, vec2};
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy};

use crate::model::*;
use crate::roles::*;
use crate::save::SavePlugin;
use crate::tuning::Tuning;

/// The menu on screen, and the player's pick.
#[derive(Resource, Default)]
pub struct Menu {
    pub options: Vec<String>,
    pub pick: Option<usize>,
}

#[derive(Event)]
pub struct StoneThrown(pub Vec2);

#[derive(Event)]
pub struct Flashbang(pub Vec2);

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Turn(u8);

fn role<R: Seed>(turn: u8) -> ScriptPlugin<R> {
    ScriptPlugin::default().emits::<Cmd>().saved().in_set(Turn(turn))
}

/// An app with nothing in its world.
pub fn empty_game() -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, SavePlugin))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .init_resource::<Tuning>()
        .init_resource::<Progress>()
        .init_resource::<Menu>();
    app.add_plugins((
        role::<Quest>(0).reads::<Confirm>().reads::<Skip>().asks::<Choose>(),
        role::<Director>(1).asks::<Raider>(),
        role::<Boss>(2).asks::<Raider>(),
        role::<Creep>(3).observes::<Stunned>(),
        role::<Guard>(4).observes::<Stunned>().observes::<Noise>().asks::<TakeToken>(),
        role::<Tower>(5),
        role::<Bolt>(6),
    ));
    for turn in 0..6 {
        app.configure_sets(FixedUpdate, Turn(turn).before(Turn(turn + 1)));
    }
    app.add_systems(FixedUpdate, fly.after(ScriptSystems))
        .add_observer(obey)
        .add_observer(show_menu)
        .add_observer(hand_out_token)
        .add_observer(send_raider)
        .add_observer(make_noise)
        .add_observer(stun);
    // So few entities are not worth other threads.
    app.edit_schedule(FixedUpdate, |fixed| _ = fixed.set_executor(SingleThreadedExecutor::new()));
    // Bevy's first frame takes no time.
    app.update();
    app
}

pub fn new_game() -> App {
    let mut app = empty_game();
    let world = app.world_mut();
    world.spawn((Kind::Hero, body(vec2(30.0, 30.0), 99)));
    world.spawn((Kind::Logic, Screen::Play, Script::from_seed(Quest)));
    world.spawn((Kind::Logic, Script::from_seed(Director { seed: 7 })));
    for at in [vec2(7.0, 5.0), vec2(7.0, 15.0), vec2(14.0, 12.0)] {
        world.spawn((Kind::Tower, body(at, 1), Script::from_seed(Tower)));
    }
    for y in [28.0, 32.0] {
        let route = vec![vec2(40.0, y), vec2(44.0, y)];
        world.spawn((Kind::Guard, body(route[0], 5), Script::from_seed(Guard { route })));
    }
    app
}

fn body(pos: Vec2, hp: i32) -> Body {
    Body { pos, vel: Vec2::ZERO, hp }
}

fn obey(
    cmd: On<Emitted<Cmd>>,
    mut bodies: Query<(&Kind, &mut Body)>,
    mut progress: ResMut<Progress>,
    mut commands: Commands,
) {
    match cmd.event {
        Cmd::Fire { from, vel } => {
            commands.spawn((Kind::Bolt, body(from, 1), Script::from_seed(Bolt { vel })));
        }
        Cmd::Damage(victim, amount) => {
            let Ok((&kind, mut body)) = bodies.get_mut(victim.entity()) else { return };
            body.hp -= amount;
            if body.hp <= 0 && kind == Kind::Creep {
                progress.kills += 1;
                commands.entity(victim.entity()).despawn();
            }
        }
        Cmd::Despawn => commands.entity(cmd.entity).despawn(),
        Cmd::Breach => progress.breaches += 1,
        Cmd::ReturnToken => _ = commands.entity(cmd.entity).try_remove::<Token>(),
        Cmd::Gold(gold) => progress.gold += gold,
        Cmd::Letterbox(on) => progress.letterbox = on,
        Cmd::StartSiege => progress.siege = true,
        Cmd::Banner(_) => {}
        Cmd::Win => progress.won = true,
    }
}

fn show_menu(mut asked: On<Asked<Choose>>, mut menu: ResMut<Menu>) {
    menu.options.clone_from(&asked.request.0);
    if let Some(pick) = menu.pick.take() {
        menu.options.clear();
        asked.answer(pick);
    }
}

fn hand_out_token(mut asked: On<Asked<TakeToken>>, held: Query<&Token>, mut commands: Commands) {
    if held.is_empty() {
        commands.entity(asked.entity).insert(Token);
        asked.answer(());
    }
}

fn send_raider(mut asked: On<Asked<Raider>>, tuning: Res<Tuning>, mut commands: Commands) {
    let raider = match asked.request {
        Raider::Creep { lane } => {
            let body = body(tuning.lanes[lane][0], tuning.creep_hp);
            commands.spawn((Kind::Creep, body, Script::from_seed(Creep { lane })))
        }
        Raider::Boss => {
            let body = body(vec2(10.0, 7.0), tuning.boss_hp);
            commands.spawn((Kind::Boss, body, Script::from_seed(Boss)))
        }
    };
    asked.answer(raider.id().into());
}

fn make_noise(stone: On<StoneThrown>, bodies: Query<(Entity, &Body)>, mut commands: Commands) {
    for (entity, _) in bodies.iter().filter(|(_, body)| body.pos.distance(stone.0) <= 12.0) {
        commands.trigger(Noise { entity: entity.into(), at: stone.0 });
    }
}

fn stun(bang: On<Flashbang>, bodies: Query<(Entity, &Body)>, mut commands: Commands) {
    for (entity, _) in bodies.iter().filter(|(_, body)| body.pos.distance(bang.0) <= 6.0) {
        commands.trigger(Stunned(entity.into()));
    }
}

fn fly(mut bodies: Query<(&mut Body, &Steer)>, time: Res<Time>) {
    for (mut body, steer) in &mut bodies {
        body.vel = steer.0;
        body.pos += steer.0 * time.delta_secs();
    }
}
