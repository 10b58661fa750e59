//! Saves that the first release wrote load, and go on as the run that they came from does.
use animas::prelude::*;
use animas_platformer::{Controls, Senses, Solid, Terrain, Tuning, dvec2, motion};
use glam::vec2;
use rpg::game::*;

const SAVED_AT: [u32; 6] = [5, 45, 100, 170, 260, 330];

fn tick() -> Tick<'static> {
    Tick::new(Time::frames(1, 60))
}

fn resumes<P: Save>(name: &str, fresh: impl Fn() -> P, step: impl Fn(&mut P, u32) -> String) {
    for saved_at in SAVED_AT {
        let (mut straight, mut loaded) = (fresh(), fresh());
        for frame in 0..saved_at {
            step(&mut straight, frame);
        }
        let path = format!("tests/data/{name}-{saved_at}.sav");
        loaded.load(&std::fs::read(&path).unwrap()).expect(&path);
        for frame in saved_at..saved_at + 200 {
            assert_eq!(
                step(&mut loaded, frame),
                step(&mut straight, frame),
                "{path}, frame {frame}"
            );
        }
    }
}

#[test]
fn the_game() {
    let fresh = || {
        let mut game = Game::new();
        game.add_guard(vec![vec2(0., 0.), vec2(50., 0.)]);
        game.add_guard(vec![vec2(0., 20.), vec2(50., 20.)]);
        game
    };
    resumes("game", fresh, |game, frame| {
        let world = &mut game.world;
        world.pad.confirm = frame % 30 == 10;
        world.pad.choice = (frame % 60 == 20).then_some(usize::from(frame < 60));
        world.wolves_killed = frame / 40;
        world.boss_hp = 100.0 - frame as f32 / 4.0;
        world.player = if (30..280).contains(&frame) { vec2(15., 10.) } else { vec2(500., 500.) };
        world.bodies.get_mut(&0).unwrap().hit = frame == 90;
        format!("{:?} {:?}", game.step(tick()), game.world)
    });
}

#[test]
fn the_motion() {
    let (mut terrain, tuning) = (Terrain::new(), Tuning::classic());
    terrain.add(Solid::rectangle(dvec2(-9000.0, 0.0), dvec2(9000.0, 50.0))).unwrap();
    resumes(
        "motion",
        || Runner::new(motion(dvec2(0.0, 0.0))),
        |player, frame| {
            let (right, down, jump) =
                (frame < 240, (160..300).contains(&frame), (30..50).contains(&frame));
            let controls = Controls { left: frame > 400, right: right && !down, down, jump };
            let (pose, cues) = player.step(tick(), Senses::new(controls, &tuning, &terrain));
            format!("{:?} {:.3} {cues:?}", pose.mode, pose.body.feet())
        },
    );
}
