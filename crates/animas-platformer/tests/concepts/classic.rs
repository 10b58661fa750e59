//! The figures of the classic games, and their slopes, loops and contacts.
//!
//! Each figure is given twice: from an integer model of the original frame order, and from exact
//! integration of the same constants. We must be within 2.5 frames, and 5 px or 5%, of the first, and
//! within 1% plus one step of the second.

use animas::prelude::*;
use animas_platformer::*;
use animas_test::{Timeline, Trace, assert_trace, check_rewind, check_save};

use crate::common::*;

#[derive(Clone, Copy)]
enum Figure {
    Frames(f64, f64),
    Length(f64, f64),
    Apex(f64, f64),
    /// In pixels a frame.
    LandsAt(f64, f64),
}
use Figure::*;

/// Holds the buttons until `done`, and checks what happened on the way.
#[track_caller]
fn check(stage: &mut Stage, held: &str, done: impl Fn(&Pose) -> bool, figures: &[Figure]) {
    let start = stage.feet().x;
    let poses = stage.until(held, done);
    check_poses(&poses, start, figures);
}

#[track_caller]
fn check_poses(poses: &[Pose], start: f64, figures: &[Figure]) {
    let last = poses[poses.len() - 1].body;
    let step = poses[poses.len() - 2].body.velocity().x.abs() / 60.0;
    for figure in figures {
        let (ours, per_frame, loose, continuous, one_step) = match *figure {
            Frames(a, b) => (poses.len() as f64, a, 2.5, b, 1.0),
            Length(a, b) => ((last.feet().x - start).abs(), a, f64::max(5.0, a * 0.05), b, step),
            Apex(a, b) => (apex(poses), a, f64::max(5.0, a * 0.05), b, 0.0),
            LandsAt(a, b) => (last.velocity().x / 60.0, a, a * 0.05, b, 0.0),
        };
        assert!((ours - per_frame).abs() <= loose, "{ours} is not near the per-frame {per_frame}");
        assert!(
            (ours - continuous).abs() <= continuous * 0.01 + one_step,
            "{ours} is not near the continuous {continuous}"
        );
    }
}

fn at_top_speed() -> Stage {
    Stage::flat().hold("r", 200).clone()
}

fn as_super() -> Stage {
    let mut stage = Stage::flat();
    stage.tuning = Tuning::classic_super();
    stage
}

fn reaches(pixels_a_frame: f64) -> impl Fn(&Pose) -> bool {
    move |pose| pose.body.ground_speed() >= pixels_a_frame * 60.0
}

#[test]
fn rest_to_top_speed() {
    check(&mut Stage::flat(), "r", reaches(6.0), &[Frames(128.0, 128.0), Length(387.0, 384.0)]);
}

#[test]
fn coasting_to_rest() {
    check(&mut at_top_speed(), "", stopped, &[Frames(128.0, 128.0), Length(381.0, 384.0)]);
}

#[test]
fn braking_to_rest() {
    let mut stage = at_top_speed();
    check(&mut stage, "l", stopped, &[Frames(12.0, 12.0), Length(33.0, 36.0)]);
    assert_eq!((stage.pose.body.ground_speed(), &stage.cues[..]), (-30.0, &[Cue::Skid][..]));
}

#[test]
fn full_jump() {
    check(Stage::flat().hold("j", 1), "j", landed, &[Apex(99.8, 96.6), Frames(61.0, 59.4)]);
}

#[test]
fn shortest_jump() {
    check(Stage::flat().hold("j", 1), "", landed, &[Apex(38.6, 36.6), Frames(38.0, 36.6)]);
}

#[test]
fn jump_held_for_five_frames() {
    let mut stage = Stage::flat().hold("j", 1).clone();
    let mut poses: Vec<Pose> = (0..5).map(|_| stage.hold("j", 1).pose).collect();
    poses.extend(stage.until("", landed));
    check_poses(&poses, 0.0, &[Apex(68.9, 66.3), Frames(50.0, 47.9)]);
}

#[test]
fn full_jump_at_speed_with_forward_held() {
    check(at_top_speed().hold("rj", 1), "rj", landed, &[Length(341.6, 334.4), LandsAt(6.0, 6.0)]);
}

#[test]
fn full_jump_at_speed_with_nothing_held() {
    check(at_top_speed().hold("rj", 1), "j", landed, &[Length(258.9, 252.8), LandsAt(3.41, 3.39)]);
}

/// Rolling at 6 pixels a frame: friction acts on the frame that down is pressed, so it starts faster.
fn rolling() -> Stage {
    Stage::flat()
        .push(Push::Spring(dvec2(360.0 + 2.8125 * 16.0, 0.0)))
        .hold("", 15)
        .hold("d", 1)
        .clone()
}

#[test]
fn rolling_to_rest() {
    let mut stage = rolling();
    assert_eq!((stage.pose.mode, stage.pose.body.ground_speed().round()), (Mode::Roll, 360.0));
    check(
        &mut stage,
        "r",
        |pose| pose.mode == Mode::Run,
        &[Frames(256.0, 256.0), Length(765.0, 768.0)],
    );
}

#[test]
fn rolling_and_braking() {
    check(&mut rolling(), "l", stopped, &[Frames(41.0, 40.4), Length(118.3, 121.3)]);
}

fn dashed(mut stage: Stage, extra_presses: usize) -> Stage {
    stage.hold("d", 1).hold("dj", 1);
    (0..extra_presses).for_each(|_| _ = stage.hold("d", 1).hold("dj", 1));
    stage.hold("", 1).clone()
}

#[test]
fn spin_dash() {
    check(
        &mut dashed(Stage::flat(), 0),
        "",
        stopped,
        &[Frames(342.0, 341.3), Length(1361.0, 1365.0)],
    );
    check(
        &mut dashed(Stage::flat(), 6),
        "",
        stopped,
        &[Frames(512.0, 512.0), Length(3066.0, 3072.0)],
    );
    assert_eq!(
        [0, 6].map(|presses| dashed(as_super(), presses).pose.body.ground_speed() / 60.0),
        [11.0, 15.0]
    );
}

#[test]
fn springs() {
    check(Stage::flat().push(Push::Spring(dvec2(0.0, -600.0))), "", landed, &[Apex(233.6, 228.6)]);
    check(Stage::flat().push(Push::Spring(dvec2(0.0, -960.0))), "j", landed, &[Apex(574.9, 567.0)]);
}

#[test]
fn hurt_knock_back() {
    let mut stage = Stage::flat();
    stage.push(Push::Hurt(dvec2(5.0, 0.0)));
    check(&mut stage, "r", landed, &[Apex(44.7, 42.7), Frames(44.0, 42.7), Length(88.0, 85.3)]);
    assert!(stage.feet().x < 0.0 && stage.pose.body.velocity() == DVec2::ZERO);
}

#[test]
fn super_form() {
    check(&mut as_super(), "r", reaches(10.0), &[Frames(54.0, 53.3), Length(278.3, 266.7)]);
    check(as_super().hold("j", 1), "j", landed, &[Apex(150.3, 146.3), Frames(75.0, 73.1)]);
}

#[test]
fn holding_forward_keeps_speed_above_the_top() {
    let mut stage = Stage::flat();
    assert_eq!(
        stage.push(Push::Spring(dvec2(600.0, 0.0))).hold("r", 100).pose.body.ground_speed(),
        600.0
    );
    assert_eq!(stage.hold("rj", 5).pose.body.velocity().x, 600.0);
}

#[test]
fn a_sideways_spring_locks_control_for_15_frames() {
    let mut stage = Stage::flat();
    assert_eq!(
        stage.push(Push::Spring(dvec2(600.0, 0.0))).hold("l", 15).pose.body.ground_speed(),
        600.0
    );
    assert_eq!(stage.hold("l", 1).pose.body.ground_speed(), 570.0);
}

#[test]
fn a_jump_out_of_a_roll_cannot_be_steered() {
    let across = |held| rolling().hold("j", 1).hold(held, 8).pose.body.velocity().x;
    assert_eq!(across("jl"), across("j"));
}

#[test]
fn only_a_held_button_gives_the_full_rebound() {
    let rise = |held| {
        let mut stage = Stage::flat();
        let below = stage.hold("j", 56).feet();
        stage
            .step_with(keys(held), animas::Event::Fired(Push::Rebound(below)))
            .hold(held, 1)
            .pose
            .body
            .velocity()
            .y
    };
    assert!(rise("j") < -320.0 && (rise("") + 240.0).abs() < 14.0, "{} {}", rise("j"), rise(""));
}

#[test]
fn a_jump_needs_head_room() {
    let under = |gap: f64| {
        terrain([floor(), Solid::rectangle(dvec2(-50.0, -90.0), dvec2(50.0, -28.0 - gap))])
    };
    assert_eq!(
        [5.0, 7.0].map(|gap| Stage::new(under(gap), DVec2::ZERO).hold("j", 9).jumps()),
        [0, 1]
    );
}

fn looped() -> Stage {
    let mut terrain = terrain([floor()]);
    terrain.add_loop(dvec2(0.0, -80.0), 80.0, 16.0).unwrap();
    Stage::new(terrain, dvec2(-200.0, 0.0))
}

#[test]
fn a_fast_roll_goes_round_a_loop_either_way() {
    let mut stage = dashed(looped(), 6);
    let there = stage.until("", |pose| pose.body.feet().x > 200.0);
    stage.push(Push::Spring(dvec2(-720.0, 0.0)));
    let back = stage.until("", |pose| pose.body.feet().x < -200.0);
    for poses in [there, back] {
        assert!(poses.iter().all(|pose| landed(pose) && pose.mode == Mode::Roll));
        assert!(poses.iter().any(|pose| pose.body.up().y > 0.98) && apex(&poses) > 158.0);
    }
}

#[test]
fn a_slow_run_falls_off_a_loop() {
    let mut stage = looped();
    let poses = stage.until("r", |pose| !landed(pose));
    assert!(
        stage.pose.body.up().y > -0.1 && poses.iter().all(|pose| pose.body.up().y < 0.9),
        "{:?}",
        stage.pose
    );
    stage.until("", landed);
    assert!(stage.feet().x.abs() < 80.0);
}

#[test]
fn a_ramp_gives_no_boost_and_a_gentle_crest_is_followed() {
    let ramp =
        terrain([floor(), Solid::polygon(points([(600.0, 0.0), (700.0, -50.0), (700.0, 0.0)]))]);
    let poses = Stage::new(ramp, DVec2::ZERO).until("r", |pose| !landed(pose));
    let [.., last, first] = &poses[..] else { unreachable!() };
    assert!(
        (first.body.velocity().length() - last.body.velocity().length()).abs() < 5.0
            && first.body.velocity().y < -100.0,
        "{first:?}"
    );
    let crest =
        terrain([floor(), Solid::polygon(points([(600.0, 0.0), (700.0, -20.0), (800.0, 0.0)]))]);
    assert!(
        Stage::new(crest, DVec2::ZERO)
            .until("r", |pose| pose.body.feet().x > 900.0)
            .iter()
            .all(landed)
    );
}

fn on_slope(rise: f64) -> Stage {
    Stage::new(
        terrain([Solid::polygon(points([
            (-900.0, 900.0 * rise),
            (900.0, -900.0 * rise),
            (900.0, 900.0 * rise),
        ]))]),
        DVec2::ZERO,
    )
}

#[test]
fn it_stands_still_on_a_hill_and_slips_on_a_steep_one() {
    let mut hill = on_slope(0.6);
    let start = hill.hold("", 1).feet();
    assert_eq!(hill.hold("", 300).feet(), start);
    let poses = on_slope(1.2).until("r", |pose| pose.body.feet().x < -20.0);
    assert!(poses.iter().all(landed));
}

#[test]
fn landing_speed_depends_on_the_steepness() {
    let kept = |rise: f64| {
        let mut stage = Stage::new(on_slope(rise).terrain, dvec2(0.0, -120.0));
        let poses = stage.until("", landed);
        -stage.pose.body.ground_speed() / (poses[poses.len() - 2].body.velocity().y + 13.125)
    };
    assert_eq!([0.3, 0.7, 1.5].map(|rise| (kept(rise) * 100.0).round()), [0.0, 50.0, 100.0]);
}

#[test]
fn a_steep_ceiling_takes_hold_and_a_flat_one_does_not() {
    let under = |rise: f64| {
        let roof =
            Solid::polyline(points([(-40.0, -70.0 - 40.0 * rise), (40.0, -70.0 + 40.0 * rise)]));
        let mut stage = Stage::new(terrain([floor(), roof]), DVec2::ZERO);
        stage.hold("j", 1).until("j", |pose| landed(pose) || pose.body.velocity().y >= 0.0);
        stage.pose.body.is_grounded()
    };
    assert_eq!([0.0, 0.5, 1.3].map(under), [false, false, true]);
}

#[test]
fn a_run_a_jump_and_a_spin_dash_are_pinned_and_survive_rewinding_and_saving() {
    let input = Timeline::<Controls>::new(secs(4.0))
        .hold(5..40, |keys| keys.right = true)
        .hold(20..30, |keys| keys.jump = true)
        .hold(150..170, |keys| keys.down = true)
        .tap(155, |keys| keys.jump = true)
        .tap(160, |keys| keys.jump = true);
    let (terrain, tuning) = (terrain([floor()]), Tuning::classic());
    #[allow(deprecated, reason = "the snapshot holds the lines of its script")]
    let player = drive(motion(DVec2::ZERO), |player, tick, keys: Controls| {
        let (Pose { mode, body, .. }, _) = player.step(tick, Senses::new(keys, &tuning, &terrain));
        (mode, body.feet(), body.velocity())
    });
    assert_trace!(Trace::record(player.clone(), &input));
    check_rewind(player.clone(), &input).unwrap();
    check_save(player, &input).unwrap();
}
