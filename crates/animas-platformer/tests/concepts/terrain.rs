//! The body never sinks, tunnels, jitters or flickers, on any terrain.

use animas::prelude::*;
use animas_platformer::*;

use crate::common::random::*;
use crate::common::*;

#[test]
fn a_million_random_ticks_never_end_inside_a_solid() {
    for seed in 0..200 {
        let (mut rng, mut held, mut room) =
            (Rng::new(seed).stream(1), Controls::default(), random_room(seed, 1.0));
        room.add_loop(dvec2(rng.between(-400.0..400.0), 330.0), 70.0, 12.0).unwrap();
        let mut stage = Stage::new(room.clone(), free_start(&room, &mut rng));
        stage.dt = Time::frames(1, [60, 60, 15, 240][seed as usize % 4]);
        for tick in 0..5_000 {
            let moved = dvec2(1.5, 2.0) * if tick / 100 % 2 == 0 { 1.0 } else { -1.0 };
            stage.platforms = vec![Platform::new(
                stage.platforms.first().map_or(dvec2(0.0, 150.0), |old| old.top) + moved,
                200.0,
                moved,
            )];
            let push = random_play(&mut rng, &mut held);
            let body = stage.step_with(held, push).pose.body;
            assert!(
                body.centre().is_finite() && body.velocity().is_finite() && body.up().is_finite(),
                "seed {seed}, tick {tick}: {body:?}"
            );
            assert!(
                body.centre().abs().cmplt(dvec2(600.0, 400.0)).all(),
                "seed {seed}, tick {tick}: it left the room: {body:?}"
            );
            assert!(
                !room.blocks(body.centre(), body.layer()),
                "seed {seed}, tick {tick}: it is inside a solid: {body:?}"
            );
        }
    }
}

#[test]
fn a_mirrored_level_gives_the_mirrored_trace() {
    let flip = dvec2(-1.0, 1.0);
    for seed in 0..30 {
        let (mut rng, mut held) = (Rng::new(seed).stream(2), keys("r"));
        let start = free_start(&random_room(seed, 1.0), &mut rng);
        let [mut ours, mut mirrored] = [1.0, -1.0]
            .map(|mirror| Stage::new(random_room(seed, mirror), start * dvec2(mirror, 1.0)));
        // Both start facing right, so turn them first.
        ours.hold("r", 1);
        mirrored.hold("l", 1);
        for tick in 0..2_000 {
            let push = random_play(&mut rng, &mut held);
            let mirrored_push = push.map(|push| match push {
                Push::Spring(velocity) => Push::Spring(velocity * flip),
                Push::Hurt(hazard) => Push::Hurt(hazard * flip),
                other => other,
            });
            ours.step_with(held, push);
            mirrored
                .step_with(Controls { left: held.right, right: held.left, ..held }, mirrored_push);
            assert_eq!(
                (ours.pose.mode, ours.feet() * flip),
                (mirrored.pose.mode, mirrored.feet()),
                "seed {seed}, tick {tick}"
            );
        }
    }
}

#[test]
fn a_body_left_alone_never_flickers_and_comes_to_rest_without_jitter() {
    let mut at_rest = 0;
    for seed in 0..150 {
        let room = random_room(seed, 1.0);
        let mut stage = Stage::new(room.clone(), free_start(&room, &mut Rng::new(seed).stream(3)));
        let poses: Vec<Pose> = (0..1_500).map(|_| stage.hold("", 1).pose).collect();
        let last = &poses[1_400..];
        assert!(
            last.iter().all(landed),
            "seed {seed}: {:?}",
            last.iter().find(|pose| !landed(pose))
        );
        at_rest += usize::from(last.iter().all(|pose| pose.body.feet() == last[0].body.feet()));
    }
    assert_eq!(at_rest, 150);
}

#[test]
fn seams_and_small_steps_do_not_stop_a_run() {
    let tiles = (-2..200).map(|n| {
        Solid::rectangle(
            dvec2(f64::from(n) * 16.0, -f64::from(n % 7 / 5) * 3.0),
            dvec2(f64::from(n + 1) * 16.0, 16.0),
        )
    });
    let mut stage = Stage::new(terrain(tiles), DVec2::ZERO);
    assert!(
        stage
            .until("r", |pose| pose.body.feet().x > 2_000.0)
            .iter()
            .all(|pose| landed(pose) && !stopped(pose))
    );
}

#[test]
fn nothing_tunnels_through_a_thin_wall() {
    for speed in [1e3, 1e5, 1e8] {
        let mut stage = Stage::new(
            terrain([floor(), Solid::polyline(points([(900.0, 9.0), (900.0, -99.0)]))]),
            DVec2::ZERO,
        );
        stage.push(Push::Spring(dvec2(speed, 0.0))).hold("r", 90);
        assert!((stage.feet().x - 891.0).abs() < 0.01 && stopped(&stage.pose), "{:?}", stage.pose);
    }
}

#[test]
fn a_one_way_solid_is_passed_from_below_and_stood_on() {
    let shelves = [
        Solid::polyline(points([(-40.0, -60.0), (40.0, -60.0)])),
        Solid::rectangle(dvec2(-40.0, -50.0), dvec2(40.0, -60.0)),
    ];
    for shelf in shelves {
        let mut stage = Stage::new(terrain([floor(), shelf.one_way()]), DVec2::ZERO);
        stage.hold("j", 1).until("j", landed);
        assert!((stage.feet().y + 60.0).abs() < 1e-6);
    }
}

#[test]
fn bad_terrain_is_refused() {
    let mut terrain = Terrain::new();
    assert!(matches!(
        terrain.add(Solid::rectangle(DVec2::ZERO, dvec2(f64::NAN, 1.0))),
        Err(TerrainError::OutOfRange(_))
    ));
    assert_eq!(
        terrain.add(Solid::rectangle(DVec2::ZERO, dvec2(2e6, 1.0))),
        Err(TerrainError::OutOfRange(dvec2(2e6, 0.0)))
    );
    assert_eq!(
        terrain.add(Solid::polygon([DVec2::ZERO, DVec2::X])),
        Err(TerrainError::TooFewPoints)
    );
    assert_eq!(terrain.add_loop(DVec2::ZERO, 10.0, 5.0), Err(TerrainError::LoopTooSmall));
    assert_eq!(
        terrain.add(Solid::polyline([dvec2(-1e6, 0.0), dvec2(1e6, 0.0)].repeat(20))),
        Err(TerrainError::TooLarge)
    );
}

#[test]
fn the_inside_check_can_fail() {
    let room = terrain([Solid::rectangle(DVec2::ZERO, dvec2(500.0, 500.0))]);
    let blocked = [(250.0, 250.0), (250.0, -13.0), (250.0, -15.0)]
        .map(|centre| room.blocks(centre.into(), Layer::Front));
    assert_eq!(blocked, [true, true, false]);
}
