//! Stories and frozen saves. Neither works on an `App`, so this file has a second, small game.

use std::collections::BTreeMap;

use animas::prelude::*;
use animas_test::{
    Failure, Timeline, Trace, assert_trace, check_frozen_saves, check_save, with_world,
};
use bevy_math::{Vec2, vec2};
use keep::model::*;
use keep::scripts::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
struct Table {
    #[serde(skip, default = "Tuning::load")]
    tuning: Tuning,
    state: State,
    units: BTreeMap<Uid, Unit>,
    frame: u32,
}

impl Field for Table {
    fn tuning(&self) -> &Tuning {
        &self.tuning
    }
    fn state(&self) -> &State {
        &self.state
    }
    fn unit(&self, uid: Uid) -> Option<Unit> {
        self.units.get(&uid).copied()
    }
    fn each(&self, visit: &mut dyn FnMut(Unit)) {
        self.units.values().copied().for_each(visit)
    }
}

impl Table {
    fn add(&mut self, kind: Kind, pos: Vec2, vel: Vec2, hp: i32) -> Uid {
        let uid = Uid(self.state.next_uid);
        self.state.next_uid += 1;
        self.units.insert(uid, Unit { uid, kind, pos, vel, hp });
        uid
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
struct Pad {
    notice: Option<Notice>,
    pick: Option<usize>,
    hero_near: bool,
    hurt: bool,
}

const ME: Uid = Uid(0);

/// Runs `script` as the unit `ME`, in a world where a raider lives for two seconds.
fn staged<Y: Data, T>(
    script: T,
    velocity: fn(&Y) -> Vec2,
) -> impl SignalFn<In = Pad, Out = (Option<Y>, Vec<Cmd>)> + Save
where
    T: Task<In = Senses, Yield = Y, Result = ()> + Save,
{
    let mut table =
        Table { tuning: Tuning::load(), state: State::default(), units: BTreeMap::new(), frame: 0 };
    table.add(Kind::Logic, Vec2::ZERO, Vec2::ZERO, 30);
    table.add(Kind::Hero, Vec2::ZERO, Vec2::ZERO, 99);
    table.add(Kind::Creep, vec2(-9.0, 2.0), vec2(2.0, 0.0), 600);
    with_world(script, table, move |script, table, tick, pad: Pad| {
        table.frame += 1;
        table.state.siege = table.frame > 10;
        table.state.kills = table.frame / 120;
        table.state.won = table.frame > 1800;
        table.units.get_mut(&Uid(1)).unwrap().pos =
            if pad.hero_near { vec2(2.0, 2.0) } else { vec2(99.0, 99.0) };
        let view = View { me: table.units[&ME], inbox: pad.notice.as_slice(), field: table };
        let (status, cmds) = tick.collect::<Cmd, _>(|tick| script.step(tick, view));
        script.answer(|TakeToken| (table.frame % 8 == 0).then_some(()));
        script.answer(|Choose(_)| pad.pick);
        script.answer(|_: Spawn| Some(table.add(Kind::Creep, vec2(50.0, 50.0), Vec2::ZERO, 120)));
        let output = status.running();
        let me = table.units.get_mut(&ME).unwrap();
        me.vel = output.as_ref().map_or(Vec2::ZERO, velocity);
        me.hp -= i32::from(pad.hurt) * 5;
        table.units.retain(|_, unit| {
            unit.pos += unit.vel / 60.0;
            unit.hp -= i32::from(unit.kind == Kind::Creep);
            unit.hp > 0 || unit.uid == ME
        });
        (output, cmds.into_iter().collect())
    })
}

fn actor(
    script: impl Task<In = Senses, Yield = Vec2, Result = ()> + Save,
) -> impl SignalFn<In = Pad, Out = (Option<Vec2>, Vec<Cmd>)> + Save {
    staged(script, |vel| *vel)
}

fn the_quest() -> impl SignalFn<In = Pad, Out = (Option<Screen>, Vec<Cmd>)> + Save {
    staged(quest::quest(), |_| Vec2::ZERO)
}

fn the_guard() -> impl SignalFn<In = Pad, Out = (Option<Vec2>, Vec<Cmd>)> + Save {
    actor(guard::guard(vec![vec2(1.0, 0.0), vec2(0.0, 0.0)]))
}

fn talk(picks: [usize; 2]) -> Timeline<Pad> {
    let confirms = [1.0, 2.0, 4.0, 6.0, 25.0, 26.0, 32.0].into_iter();
    confirms
        .fold(Timeline::new(secs(33.0)), |line, at| {
            line.tap(secs(at), |pad: &mut Pad| pad.notice = Some(Notice::Confirm))
        })
        .tap(secs(3.0), |pad| pad.pick = Some(picks[0]))
        .tap(secs(5.0), |pad| pad.pick = Some(picks[1]))
}

fn sneak() -> Timeline<Pad> {
    Timeline::new(secs(14.0))
        .tap(secs(2.0), |pad: &mut Pad| pad.notice = Some(Notice::Noise(vec2(3.0, 0.0))))
        .hold(secs(6.0)..secs(10.0), |pad| pad.hero_near = true)
        .tap(secs(8.0), |pad| pad.notice = Some(Notice::Stunned))
}

fn brawl() -> Timeline<Pad> {
    (1..=8).fold(Timeline::new(secs(40.0)), |line, hit| {
        line.tap(secs(f64::from(hit) * 4.0), |pad: &mut Pad| pad.hurt = true)
    })
}

#[test]
fn stories() {
    let trace = Trace::record(the_quest(), &talk([1, 0])).with_events::<Cmd>();
    std::fs::write(concat!(env!("CARGO_TARGET_TMPDIR"), "/quest.html"), trace.to_html()).unwrap();
    assert_trace!("quest", trace.story());
    let skip = talk([1, 0]).tap(secs(6.5), |pad| pad.notice = Some(Notice::Skip));
    assert_trace!(
        "skipped",
        Trace::record(the_quest(), &skip).with_events::<Cmd>().story().script("beacon")
    );
    assert_trace!("guard", Trace::record(the_guard(), &sneak()).with_events::<Cmd>().story());
    assert_trace!(
        "boss",
        Trace::record(actor(boss::boss()), &brawl()).with_events::<Cmd>().story()
    );
}

#[test]
fn saves_hold_everything() -> Result<(), Failure> {
    check_save(the_guard(), &sneak())
}

macro_rules! frozen {
    ($($name:ident: $program:expr, $input:expr;)*) => {$(
        #[test]
        fn $name() -> Result<(), Failure> {
            check_frozen_saves(concat!("tests/saves/", stringify!($name)), env!("CARGO_PKG_VERSION"), $program, &$input).map(drop)
        }
    )*};
}

frozen! {
    frozen_quest: the_quest(), talk([1, 0]);
    frozen_quest_refused: the_quest(), talk([2, 0]);
    frozen_guard: the_guard(), sneak();
    frozen_boss: actor(boss::boss()), brawl();
    frozen_tower: actor(defence::tower()), sneak();
    frozen_creep: actor(defence::creep(0)), sneak();
    frozen_bolt: actor(defence::bolt(Vec2::X)), sneak();
    frozen_director: actor(director::director(Rng::new(7))), brawl();
}
