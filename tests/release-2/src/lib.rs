//! Keep: the logic of a tower-defence and stealth game, headless, on animas and Bevy.

pub mod model;
pub mod player;
pub mod roles;
pub mod save;
pub mod scripts;

use bevy_animas::{ActiveLines, Emitted, Role, Script, ScriptPlugin, ScriptSystems};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::{Vec2, vec2};
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy};

use model::{Spawn, *};
use roles::*;

pub const HZ: u32 = 64;

/// What has happened, in words.
#[derive(Resource, Default)]
pub struct Log(pub Vec<String>);

/// The menu on screen, and the player's pick.
#[derive(Resource, Default)]
pub struct Menu {
    pub options: Vec<String>,
    pub pick: Option<usize>,
}

#[derive(Event)]
pub struct Pressed(pub Notice);
#[derive(Event)]
pub struct StoneThrown(pub Vec2);
#[derive(Event)]
pub struct Flashbang(pub Vec2);

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Turn(u8);

fn add_role<R: Role>(app: &mut App, turn: u8) {
    app.add_plugins(ScriptPlugin::<R>::default().emits::<Cmd>().in_set(Turn(turn)))
        .configure_sets(FixedUpdate, Turn(turn + 1).after(Turn(turn)))
        .register_required_components::<Script<R>, ActiveLines<R>>();
}

pub fn game() -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .insert_resource(Tuning::load())
        .init_resource::<State>()
        .init_resource::<Index>()
        .init_resource::<Menu>()
        .init_resource::<Log>();
    add_role::<Quest>(&mut app, 0);
    add_role::<Director>(&mut app, 1);
    add_role::<Boss>(&mut app, 2);
    add_role::<Creep>(&mut app, 3);
    add_role::<Guard>(&mut app, 4);
    add_role::<Tower>(&mut app, 5);
    add_role::<Bolt>(&mut app, 6);
    let world = (show_menu, hand_out_token, answer_spawns::<Director>, answer_spawns::<Boss>, fly);
    app.add_systems(FixedUpdate, world.chain().after(ScriptSystems))
        .add_observer(obey)
        .add_observer(|press: On<Pressed>, mut inboxes: Query<&mut Inbox, With<Screen>>| {
            inboxes.iter_mut().for_each(|mut inbox| inbox.0.push(press.0));
        })
        .add_observer(|stone: On<StoneThrown>, near: Query<(&Kind, &Body, &mut Inbox)>| {
            tell(near, stone.0, 12.0, Notice::Noise(stone.0));
        })
        .add_observer(|bang: On<Flashbang>, near: Query<(&Kind, &Body, &mut Inbox)>| {
            tell(near, bang.0, 6.0, Notice::Stunned);
        });
    app.update();
    app
}

fn tell(mut near: Query<(&Kind, &Body, &mut Inbox)>, at: Vec2, range: f32, notice: Notice) {
    for (kind, body, mut inbox) in &mut near {
        if matches!(kind, Kind::Guard | Kind::Creep) && body.pos.distance(at) <= range {
            inbox.0.push(notice);
        }
    }
}

#[derive(bevy_ecs::system::SystemParam)]
pub struct Spawner<'w, 's> {
    commands: Commands<'w, 's>,
    state: ResMut<'w, State>,
    index: ResMut<'w, Index>,
}

impl Spawner<'_, '_> {
    fn spawn(&mut self, kind: Kind, pos: Vec2, hp: i32, more: impl Bundle) -> Uid {
        let uid = Uid(self.state.next_uid);
        self.state.next_uid += 1;
        let body = Body { pos, vel: Vec2::ZERO, hp };
        let entity =
            self.commands.spawn((uid, kind, body, Steer::default(), Inbox::default(), more)).id();
        self.index.0.insert(uid, entity);
        uid
    }

    fn despawn(&mut self, uid: Uid) {
        if let Some(entity) = self.index.0.remove(&uid) {
            self.commands.entity(entity).despawn();
        }
    }
}

pub fn new_game() -> App {
    let mut app = game();
    app.world_mut().run_system_cached(set_up).unwrap();
    app
}

fn set_up(mut spawner: Spawner) {
    spawner.spawn(Kind::Hero, vec2(30.0, 30.0), 99, ());
    spawner.spawn(Kind::Logic, Vec2::ZERO, 1, (Screen::Play, Script::from_seed(Quest)));
    spawner.spawn(Kind::Logic, Vec2::ZERO, 1, Script::from_seed(Director { seed: 7 }));
    for at in [vec2(7.0, 5.0), vec2(7.0, 15.0), vec2(14.0, 12.0)] {
        spawner.spawn(Kind::Tower, at, 1, Script::from_seed(Tower));
    }
    for y in [28.0, 32.0] {
        let route = vec![vec2(40.0, y), vec2(44.0, y)];
        spawner.spawn(Kind::Guard, route[0], 5, Script::from_seed(Guard { route }));
    }
}

fn obey(
    cmd: On<Emitted<Cmd>>,
    mut spawner: Spawner,
    mut bodies: Query<(&Kind, &mut Body)>,
    mut log: ResMut<Log>,
) {
    log.0.push(format!("{:?}", cmd.event));
    match cmd.event {
        Cmd::Fire { from, vel } => {
            _ = spawner.spawn(Kind::Bolt, from, 1, Script::from_seed(Bolt { vel }))
        }
        Cmd::Damage(uid, amount) => {
            let Some((&kind, mut body)) =
                spawner.index.0.get(&uid).and_then(|&e| bodies.get_mut(e).ok())
            else {
                return;
            };
            body.hp -= amount;
            if body.hp <= 0 && kind == Kind::Creep {
                spawner.state.kills += 1;
                spawner.despawn(uid);
            }
        }
        Cmd::Despawn(uid) => spawner.despawn(uid),
        Cmd::Breach => spawner.state.breaches += 1,
        Cmd::ReturnToken(uid) => _ = spawner.state.token.take_if(|holder| *holder == uid),
        Cmd::Gold(gold) => spawner.state.gold += gold,
        Cmd::Letterbox(on) => spawner.state.letterbox = on,
        Cmd::StartSiege => spawner.state.siege = true,
        Cmd::Banner(_) => {}
        Cmd::Win => spawner.state.won = true,
    }
}

fn show_menu(mut quests: Query<&mut Script<Quest>>, mut menu: ResMut<Menu>) {
    menu.options.clear();
    for mut quest in &mut quests {
        quest.answer(|Choose(options)| {
            menu.options = options;
            menu.pick.take()
        });
    }
}

fn hand_out_token(mut guards: Query<(&Uid, &mut Script<Guard>)>, mut state: ResMut<State>) {
    for (&uid, mut guard) in guards.iter_mut().sort::<&Uid>() {
        guard.answer(|TakeToken| state.token.is_none().then(|| state.token = Some(uid)));
    }
}

fn answer_spawns<R: Role>(
    mut scripts: Query<&mut Script<R>>,
    mut spawner: Spawner,
    tuning: Res<Tuning>,
) {
    for mut script in &mut scripts {
        script.answer(|order: Spawn| {
            Some(match order {
                Spawn::Creep { lane } => spawner.spawn(
                    Kind::Creep,
                    tuning.lanes[lane][0],
                    tuning.creep_hp,
                    Script::from_seed(Creep { lane }),
                ),
                Spawn::Boss => spawner.spawn(
                    Kind::Boss,
                    vec2(10.0, 7.0),
                    tuning.boss_hp,
                    Script::from_seed(Boss),
                ),
            })
        });
    }
}

fn fly(mut bodies: Query<(&mut Body, &Steer)>, time: Res<Time>) {
    for (mut body, steer) in &mut bodies {
        body.vel = steer.0;
        body.pos += steer.0 * time.delta_secs();
    }
}

/// The lines that the scripts of one role are on.
pub fn lines<R: Role>(world: &mut World) -> Vec<String> {
    let mut query = world.query_filtered::<(&Uid, &ActiveLines<R>), With<Script<R>>>();
    let place = |active: &ActiveLines<R>| {
        Vec::from_iter(
            active.lines.iter().map(|l| format!("{}:{} {}", l.script, l.line, l.awaiting)),
        )
    };
    query
        .iter(world)
        .sort::<&Uid>()
        .map(|(uid, active)| format!("#{} {}", uid.0, place(active).join("\n      > ")))
        .collect()
}
