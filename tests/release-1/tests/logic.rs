use animas::prelude::*;
use animas_test::*;
use glam::vec2;
use proptest::strategy::Strategy;
use rpg::{game::*, guard::*, quest::*, world::*};
use serde::Serialize;

#[derive(Clone, Save)]
struct Lent {
    world: World,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
struct Poke {
    near: bool,
    hit: bool,
}

fn arena() -> Game {
    let mut g = Game::new();
    g.add_guard(vec![vec2(0., 0.), vec2(50., 0.)]);
    g.add_guard(vec![vec2(0., 20.), vec2(50., 20.)]);
    g
}
fn poke(g: &mut Game, tick: Tick<'_>, p: &Poke) -> Frame {
    g.world.player = if p.near { vec2(15., 10.) } else { vec2(500., 500.) };
    g.world.bodies.get_mut(&0).unwrap().hit = p.hit;
    g.step(tick)
}
fn story() -> Timeline<Poke> {
    Timeline::new(secs(2.0))
        .hold(secs(0.2).., |p: &mut Poke| p.near = true)
        .tap(secs(0.7), |p| p.hit = true)
}
fn record(input: &Timeline<Poke>) -> Trace<Poke, Frame> {
    let mut g = arena();
    Trace::record_steps(input, |tick, p| poke(&mut g, tick, p))
}

#[test]
fn guards_snapshot() {
    assert_trace!(record(&story()).text().without_scripts());
}

#[test]
fn boss_snapshot() {
    let mut g = Game::new();
    g.world.boss_hp = 50.0;
    let trace =
        Trace::record_steps(&Timeline::<()>::new(secs(3.0)), |tick, _| g.step(tick).bullets);
    assert_trace!(trace.text().without_scripts());
}

#[test]
fn stunned_guard_never_holds_the_token() {
    let rule = Rule::output("stunned holder", |f: &Frame| {
        f.anims[0] == Anim::Stunned && f.token == Some(0)
    })
    .never();
    let pokes =
        (proptest::bool::ANY, proptest::bool::ANY).prop_map(|(near, hit)| Poke { near, hit });
    falsify(timelines(120, pokes), |input| record(input).check(&rule)).unwrap();
}

#[test]
fn a_hit_restarts_the_stun() {
    let hit = Rule::input("hit", |p: &Poke| p.hit);
    let stunned = Rule::output("stunned", |f: &Frame| f.anims[0] == Anim::Stunned);
    let rule = hit.within_last(millis(400)).implies(stunned).always();
    let pokes =
        (proptest::bool::ANY, proptest::bool::ANY).prop_map(|(near, hit)| Poke { near, hit });
    falsify(timelines(120, pokes), |input| record(input).check(&rule)).unwrap();
}

#[test]
fn quest_saves() {
    let input =
        Timeline::<Pad>::new(secs(0.5)).tap(3, |p| p.confirm = true).tap(6, |p| p.choice = Some(1));
    let world = World { gold: 25, ..World::default() };
    let sf = drive(
        (quest().collecting::<Cmd>(), Lent { world }),
        |(q, Lent { world }), tick, pad: Pad| {
            world.pad = pad;
            let (ui, cmds) = q.step(tick, world);
            for cmd in cmds.iter() {
                world.apply(cmd);
            }
            (ui, cmds)
        },
    );
    check_rewind(sf.clone(), &input).unwrap();
    check_save(sf, &input).unwrap();
}

#[test]
fn a_table_of_lines_survives_a_patch() {
    use rpg::persist::*;
    let mut old = talk(&[("a", "Helo"), ("b", "Kill them")], String::new());
    for down in [false, true] {
        old.step(Tick::FIRST, down);
    }
    let mut new = talk(&[("n", "New"), ("a", "Hello"), ("b", "Kill them!")], String::new());
    new.load(&old.save().unwrap()).unwrap();
    assert_eq!(new.step(Tick::FIRST, false), Running("Kill them!".into()));
}

#[test]
fn a_script_in_a_serde_struct() {
    use rpg::persist::*;
    let mut file = SaveFile { world: World::default(), quest: new_quest() };
    for confirm in [false, true] {
        file.world.pad.confirm = confirm;
        file.quest.step(Tick::FIRST, &file.world);
    }
    let mut back: SaveFile = serde_json::from_str(&serde_json::to_string(&file).unwrap()).unwrap();
    assert!(matches!(back.quest.step(Tick::FIRST, &back.world).0, Running(Ui::Choice(_))));
}

#[test]
fn live_tuning() {
    let (mut g, tick) = (arena(), Tick::new(Time::frames(1, 60)));
    for _ in 0..40 {
        g.step(tick);
    }
    let x = g.world.bodies[&0].pos.x;
    g.world.tuning.speed = 120.0;
    g.step(tick);
    assert!((g.world.bodies[&0].pos.x - x - 2.0).abs() < 1e-3);
    // A running wait keeps the duration that it started with.
    poke(&mut g, tick, &Poke { near: false, hit: true });
    g.world.tuning.stun = 0.1;
    let stunned =
        (0..60).filter(|_| poke(&mut g, tick, &Poke::default()).anims[0] == Anim::Stunned).count();
    assert_eq!(stunned, 30);
}
