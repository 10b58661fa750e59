//! Each checker passes a right program and fails a wrong one, with its report under snapshot.

mod common;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use animas::prelude::*;
use animas_test::*;
use common::*;
use insta::assert_snapshot;
use proptest::prelude::*;

fn hop() -> Timeline<Pad> {
    Timeline::<Pad>::new(secs(1.5))
        .hold(12..18, |pad| pad.jump = true)
        .hold(6.., |pad| pad.stick = 1.0)
}

#[test]
fn compare_names_the_first_tick_that_differs() {
    let expected = Trace::record(jumper(false), &hop());
    let off_by = |error: f64| {
        Trace::record(
            jumper(false).map(move |pose| Pose { y: pose.y * (1.0 + error), ..pose }),
            &hop(),
        )
    };
    off_by(1e-6).compare(&expected, 1e-3).unwrap();
    assert_snapshot!(off_by(0.01).compare(&expected, 0.2).unwrap_err());
    let short = Trace::record(edge(), &Timeline::from_marbles(".#"));
    assert_snapshot!(
        short.compare(&Trace::record(edge(), &Timeline::from_marbles(".#.")), 0.0).unwrap_err()
    );
}

#[test]
fn rewinding_catches_shared_state() {
    check_rewind(jumper(false), &hop()).unwrap();
    let shared = Arc::new(AtomicU32::new(0));
    let impure = lift(move |down: bool| shared.fetch_add(down.into(), Ordering::Relaxed));
    assert_snapshot!(check_rewind(impure, &Timeline::from_marbles(".#..")).unwrap_err());
}

#[derive(Clone, Save)]
struct Forgetful(#[save(skip)] u32);

impl SignalFn for Forgetful {
    type In = bool;
    type Out = u32;

    fn step(&mut self, _: Tick<'_>, down: bool) -> u32 {
        self.0 += u32::from(down);
        self.0
    }
}

#[test]
fn saving_catches_state_that_is_left_out() {
    check_save(jumper(false), &hop()).unwrap();
    assert_snapshot!(check_save(Forgetful(0), &Timeline::from_marbles(".#..")).unwrap_err());
}

#[test]
fn the_checks_take_borrowed_inputs_through_drive() {
    let heights = vec![1, 5];
    let sf = input::<Pair<Ref<[i32]>, bool>>()
        .map(|(heights, high)| heights[usize::from(high)])
        .then(previous(0));
    let lent = drive(sf, |sf, tick, high: bool| sf.step(tick, (&heights, high)));
    check_save(lent, &Timeline::from_marbles(".#.")).unwrap();
}

#[test]
fn rates_catch_a_program_that_depends_on_them() {
    let push = Timeline::at_rate(60, secs(1.0), 0.0).hold(secs(0.5).., |force| *force = 8.0);
    check_rates(accelerate(0.0, 0.0).fanout(every(millis(130))), &push, [30, 120, 144], 1e-9)
        .unwrap();
    assert_snapshot!(
        check_rates(integral(0.0).then(integral(0.0)), &push, [30, 120], 1e-3).unwrap_err()
    );
    assert_snapshot!(check_rates(recur(after(millis(40), ())), &push, [120], 0.0).unwrap_err());
    let shots = forever((), |()| wait(millis(20)).and_then(|()| emit('!'))).collecting::<char>();
    check_rates(shots, &push, [30, 120], 0.0).unwrap();
    assert_snapshot!(
        check_rates(time(), &Timeline::<()>::new(millis(900)), [59], 0.0).unwrap_err()
    );
}

/// Two buttons, `a` as the input and `b` as the output.
fn two(a: &str, b: &str) -> Trace<bool, bool> {
    let mut b = b.chars();
    Trace::record_steps(&Timeline::from_marbles(a), |_, _| b.next() == Some('#'))
}

#[test]
fn each_rule_passes_one_trace_and_fails_another() {
    let (a, b) = (|| Rule::input("a", |a: &bool| *a), || Rule::output("b", |b: &bool| *b));
    let when_a = |rule| a().implies(rule).always();
    let two_ticks = Time::frames(2, 60);
    let cases = [
        (a().always(), ["###", "..."], ["#.#", "..."]),
        (a().never(), ["...", "..."], ["..#", "..."]),
        (a().eventually(), ["..#", "..."], ["...", "..."]),
        (when_a(b().next()), ["#..", ".#."], ["..#", "###"]),
        (a().until(b()), ["##.", "..#"], ["#..", "..#"]),
        (a().until(b()), ["...", "#.."], ["###", "..."]),
        (b().within(two_ticks), ["....", "..#."], ["....", "...#"]),
        (a().leads_to(b()), ["#.#", "..#"], ["#.#", ".#."]),
        (
            a().leads_to_within(two_ticks, b().or(Rule::at_end())),
            ["#..#", "..#."],
            ["#...", "...#"],
        ),
        (when_a(b().previously()), [".#.", "#.."], ["#..", "###"]),
        (when_a(b().always_so_far()), [".#.", "##."], ["..#", "#.#"]),
        (when_a(b().never_so_far()), [".#.", "..#"], ["..#", "#.."]),
        (a().preceded_by(b()), ["..#", "#.."], [".#.", "..#"]),
        (when_a(b().within_last(two_ticks)), ["..#.", "#..."], ["...#", "#..."]),
        (when_a(a().since(b())), [".##", "#.."], ["..#", "#.."]),
        (a().begins().implies(b()).always(), [".##", ".#."], ["#.#", "#.."]),
    ];
    let mut reports = String::new();
    for (rule, [a, b], [bad_a, bad_b]) in cases {
        two(a, b).check(&rule).unwrap();
        reports += &format!("{}\n", two(bad_a, bad_b).check(&rule).unwrap_err());
    }
    assert_snapshot!(reports);
    assert!(two("", "").check(&a().always()).is_err());
}

fn pads() -> impl Strategy<Value = Timeline<Pad>> {
    timelines(300, (-1.0..=1.0, any::<bool>()).prop_map(|(stick, jump)| Pad { stick, jump }))
}

fn no_double_jump(forgetful: bool) -> impl Fn(&Timeline<Pad>) -> Result<(), Failure> {
    let leaps = Rule::output("leaps", |pose: &Pose| pose.leap.is_fired());
    let grounded = Rule::output("grounded", |pose: &Pose| pose.grounded);
    let rule = leaps.clone().implies((!leaps).since(grounded).previously()).always();
    move |input| Trace::record(jumper(forgetful), input).check(&rule)
}

#[test]
fn a_double_jump_is_found_and_shrunk() {
    falsify(pads(), no_double_jump(false)).unwrap();
    let report = falsify(pads(), no_double_jump(true)).unwrap_err().to_string();
    let changes_after_the_first_input = report.matches("Pad {").count() - 1;
    assert!(changes_after_the_first_input <= 4, "{report}");
    assert_snapshot!(report);
}

#[test]
fn an_analogue_failure_shrinks_too() {
    let in_bounds = Rule::output("in bounds", |x: &f64| x.abs() <= 0.1).always();
    falsify(analogue_timelines(100, -1.0..=1.0), |input| {
        Trace::record(integral_bounded(0.0, -0.1, 0.1), input).check(&in_bounds)
    })
    .unwrap();
    assert_snapshot!(
        falsify(analogue_timelines(100, -1.0..=1.0), |input| Trace::record(integral(0.0), input)
            .check(&in_bounds))
        .unwrap_err()
    );
}

#[test]
fn a_panic_is_found_and_shrunk() {
    let third_press = || edge().then(count()).then(hold(0)).then(lift(|n| [0; 3][n as usize]));
    let failure = falsify(button_timelines(100), |input| {
        Trace::record(third_press(), input);
        Ok(())
    });
    assert_eq!(failure.clone().unwrap_err().tick(), 5);
    assert_snapshot!(failure.unwrap_err(), @"
    this input fails:

    let input = Timeline::from_changes(60, 6, [
        (0, false),
        (1, true),
        (2, false),
        (3, true),
        (4, false),
        (5, true),
    ]);

    it panics at tick 5: index out of bounds: the len is 3 but the index is 3
    ");
}

#[test]
fn rolled_inputs_find_the_double_jump() {
    let pads = || {
        rolled_timelines(300, |dice| Pad { stick: dice.analogue(-1.0..=1.0), jump: dice.flag() })
    };
    falsify(pads(), no_double_jump(false)).unwrap();
    let report = falsify(pads(), no_double_jump(true)).unwrap_err().to_string();
    assert_eq!(report.matches("Pad {").count(), report.matches("stick: 0.0,").count(), "{report}");
    assert!(report.matches("Pad {").count() <= 5, "{report}");
}

#[test]
fn the_checks_take_a_program_with_its_world() {
    let lend = |sf: Forgetful| {
        with_world(sf, Vec::new(), |sf, log: &mut Vec<u32>, tick, down: bool| {
            log.push(sf.step(tick, down));
            log.clone()
        })
    };
    let presses = Timeline::from_marbles(".#..");
    check_rewind(lend(Forgetful(0)), &presses).unwrap();
    assert_eq!(check_save(lend(Forgetful(0)), &presses).unwrap_err().tick(), 2);

    let travel = input::<Ref<f64>>().map(|speed| *speed).then(integral(0.0));
    let game = with_world(travel, 2.0, |travel, speed, tick, ()| travel.step(tick, speed));
    let second = Timeline::<()>::new(secs(1.0));
    check_save(game.clone(), &second).unwrap();
    check_rates(game, &second, [30, 120], 1e-9).unwrap();
}

#[test]
fn a_hash_set_is_the_same_on_every_run() {
    let set = || lift(|_: bool| std::collections::HashSet::<_>::from_iter([10, 2, -1, 33, 4, 5]));
    let input = Timeline::from_marbles("..#");
    assert!(Trace::record(set(), &input).to_string().contains("[-1, 2, 4, 5, 10, 33]"));
    check_rewind(set(), &input).unwrap();
}

#[test]
fn a_set_with_a_fixed_hasher_keeps_its_order() {
    type Fixed = std::hash::BuildHasherDefault<std::hash::DefaultHasher>;
    let set = std::collections::HashSet::<u8, Fixed>::from_iter(0..20);
    let order = format!("{:?}", Vec::from_iter(&set));
    assert!(
        Trace::record(constant(set), &Timeline::from_marbles(".")).to_string().contains(&order)
    );
}

#[test]
fn a_difference_in_a_large_output_is_pointed_out() {
    let input = Timeline::from_marbles("..#");
    let list = |odd: i32| {
        let item =
            move |place: i32, down: bool| (place, if down && place == 321 { odd } else { 0 });
        Trace::record(
            lift(move |down| Vec::from_iter((0..700).map(|place| item(place, down)))),
            &input,
        )
    };
    let report = list(1).compare(&list(2), 0.0).unwrap_err().to_string();
    assert!(
        report.contains("expected out[321] = (321, 2), got (321, 1)") && report.len() < 1000,
        "{report}"
    );

    let map = |odd: i32| {
        let entry = move |key: i32| (key, if key == 654 { odd } else { 0 });
        Trace::record(constant(std::collections::BTreeMap::from_iter((0..700).map(entry))), &input)
    };
    let report = map(1).compare(&map(2), 0.0).unwrap_err().to_string();
    assert!(report.contains("  654\n") && report.contains("and 689 more columns"), "{report}");
}
