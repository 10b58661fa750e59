//! Faults that users of other FRP and coroutine libraries report, each with its right answer.
//! Tick 0 is the first sample, at 60 Hz unless stated. Those about saving are in `resume.rs`.

mod common;

use std::iter::repeat_n;
use std::sync::Arc;

use animas::prelude::*;
use common::*;

mod time {
    use super::*;

    #[test]
    fn timers_fire_on_their_exact_tick() {
        for (seconds, tick) in [(0.1, 6), (0.5, 30), (2.0, 120), (300.0, 18_000)] {
            assert_eq!(fired(at_60(after(secs(seconds), ()), repeat_n((), 18_100))), [tick]);
            assert_eq!(end_of(wait(secs(seconds))).0, tick);
        }
    }

    #[test]
    fn a_period_does_not_drift() {
        assert_eq!(fired(at_60(every(millis(125)), repeat_n((), 700)))[79], 600);
    }

    const STEP: Time = millis(110);

    #[script]
    fn ten(task: impl Task<In = (), Yield = ()>) -> impl Task<In = (), Yield = (), Result = ()> {
        for _ in 0..10 {
            task.clone().await;
        }
    }

    #[script]
    fn sub_script() -> impl Task<In = (), Yield = (), Result = ()> {
        wait(STEP).await;
        ready(()).await;
    }

    #[signal]
    fn inside_signal() -> impl SignalFn<In = (), Out = Status<(), ()>> {
        |()| wait(STEP).on()
    }

    #[test]
    fn ten_waits_of_110_ms_end_at_tick_66_through_every_adapter() {
        let long = || wait(secs(9.0));
        let tasks: Vec<BoxedTask<(), (), ()>> = vec![
            wait(STEP).boxed(),
            wait(STEP).map(|status| status).boxed(),
            wait(STEP).map_output(|()| ()).map_result(|()| ()).showing(()).boxed(),
            wait(STEP).boxed().boxed(),
            race(wait(STEP), long()).map_result(drop).boxed(),
            race(long(), wait(STEP)).map_result(drop).boxed(),
            join(wait(STEP), wait(millis(101))).map_result(drop).boxed(),
            timeout(STEP, long()).map_result(drop).boxed(),
            timeout(secs(9.0), wait(STEP)).map_result(drop).boxed(),
            abort_when(never::<_, ()>(), wait(STEP)).map_result(drop).boxed(),
            interrupt(never(), move |()| long(), wait(STEP)).boxed(),
            repeat(11, wait(millis(10))).boxed(),
            modes((), |()| wait(STEP).map_result(std::ops::ControlFlow::Break)).boxed(),
            wait(STEP).and_then(ready).boxed(),
            during(STEP, identity()).boxed(),
            tween(0.0, 1.0, STEP, Ease::Linear).showing(()).map_result(drop).boxed(),
            identity::<()>().then(wait(STEP)).then(probe("status")).boxed(),
            wait(STEP).collecting::<u8>().map(|(status, _)| status).boxed(),
            constant(((), 2.0))
                .then(time_scale::<BoxedTask<(), (), ()>>(wait(STEP * 2).boxed()))
                .boxed(),
            constant(((), false)).then(pause(wait(STEP))).map(Option::unwrap).boxed(),
            inside_signal().boxed(),
            sub_script().boxed(),
        ];
        for (number, task) in tasks.into_iter().enumerate() {
            assert_eq!(end_of(ten(task.clone())).0, 66, "task {number} in a script");
            assert_eq!(end_of(repeat(10, task)).0, 66, "task {number} in `repeat`");
        }
        assert_eq!(end_of(ten(until(after(STEP, ()), constant(())))).0, 70);
    }

    #[script]
    fn six() -> impl Task<In = (), Yield = u8, Result = ()> {
        for number in 0..6 {
            wait(FRAME).showing(number).await;
        }
    }

    #[test]
    fn six_one_tick_waits_end_at_ticks_1_to_6() {
        assert_eq!(
            at_60(six().map(Status::running), [(); 7]),
            [Some(0), Some(1), Some(2), Some(3), Some(4), Some(5), None]
        );
    }

    #[test]
    fn a_counting_period_drops_nothing_at_any_rate() {
        for hz in [5, 144] {
            let counts = run(
                every(millis(10)),
                evenly(Time::frames(1, hz), repeat_n((), 5 * hz as usize + 1)),
            );
            assert_eq!(counts.flatten().sum::<u64>(), 500);
        }
    }

    #[test]
    fn a_loop_of_short_waits_catches_up_with_a_step_of_any_length() {
        let mut task = repeat(300_000, wait::<()>(millis(1)));
        task.step(Tick::FIRST, ());
        assert_eq!(task.step(Tick::new(secs(300.0)), ()), Done(()));
    }

    #[test]
    fn misuse_fails_where_it_is_built_and_names_the_value() {
        assert_eq!(
            panic_of(|| every::<()>(Time::ZERO)),
            "every: the period must be positive, but is 0 s"
        );
        assert_eq!(
            panic_of(|| delay(secs(-1.5), 0)),
            "delay: the time must not be negative, but is -1.5 s"
        );
        assert_eq!(
            panic_of(|| wait::<()>(millis(-2))),
            "wait: the time must not be negative, but is -0.002 s"
        );
        assert_eq!(
            panic_of(|| integral_bounded(0.0, 2.0, 1.0)),
            "integral_bounded: the range 2.0..=1.0 is empty"
        );
        assert_eq!(panic_of(|| secs(f64::NAN)), "secs: the time is NaN");
    }

    #[test]
    fn a_tween_of_zero_length_gives_the_end_value() {
        assert_eq!(end_of(tween(1.0, 9.0, Time::ZERO, Ease::BackOut)), (0, 9.0));
    }

    #[test]
    fn a_pause_stops_the_timers_inside_it_and_no_others() {
        let outside = on_input(wait(FRAME * 60));
        let inputs = (0..200).map(|tick| ((), (20..120).contains(&tick)));
        let outputs = at_60(pause(wait(FRAME * 60)).fanout(outside), inputs);
        assert_eq!(outputs.iter().position(|(inside, _)| *inside == Some(Done(()))), Some(160));
        assert_eq!(outputs.iter().position(|(_, outside)| *outside == Done(())), Some(60));
    }

    #[derive(Clone)]
    struct Gun {
        shot: Event,
    }

    #[test]
    fn an_event_just_before_a_pause_occurs_once() {
        let gun = || after(FRAME * 2, ()).map(|shot| Gun { shot });
        let paused = || (0..9).map(|tick| ((), (3..6).contains(&tick)));
        assert_eq!(
            fired(
                at_60(pause(gun()), paused())
                    .into_iter()
                    .map(|gun| gun.map_or(Quiet, |gun| gun.shot))
            ),
            [2]
        );
        let held = pause(gun()).holding(Gun { shot: Quiet }, |_| Gun { shot: Quiet });
        assert_eq!(fired(at_60(held.map(|gun| gun.shot), paused())), [2]);
        let scales = paused().map(|((), paused)| ((), if paused { 0.0 } else { 1.0 }));
        assert_eq!(fired(at_60(time_scale(gun()).map(|gun| gun.shot), scales)), [2]);
    }

    #[test]
    fn constant_acceleration_is_integrated_exactly() {
        let (position, _): (f64, f64) =
            run(accelerate(0.0, 0.0), evenly(millis(100), [10.0; 11])).last().unwrap();
        assert!((position - 5.0).abs() < 1e-12, "{position}");
    }
}

mod scripts_and_collections {
    use super::*;

    #[script]
    fn then_local_time() -> impl Task<In = bool, Yield = f64, Result = Never> {
        until(on_input(edge()), constant(-1.0)).await;
        endless(animas::time().map(Time::as_secs_f64)).await
    }

    #[test]
    fn a_successor_starts_at_its_own_time_zero() {
        let outputs =
            trace(then_local_time().map(Status::output), [false, false, true, false, false]);
        assert_eq!(outputs, [-1.0, -1.0, 0.0, 1.0, 2.0]);
    }

    #[script]
    fn a_b_c() -> impl Task<In = (), Yield = char, Result = u8> {
        one_step('A').await;
        emit('B').await;
        one_step('C').await;
        emit('D').await;
        7
    }

    #[test]
    fn an_instantaneous_task_loses_nothing_and_a_finished_one_does_nothing() {
        let outputs = at_60(
            a_b_c().collecting::<char>().map(|(status, sent)| (status, String::from_iter(sent))),
            [(); 5],
        );
        let expected =
            [(Running('A'), ""), (Running('C'), "B"), (Done(7), "D"), (Done(7), ""), (Done(7), "")];
        assert_eq!(outputs, expected.map(|(status, sent)| (status, sent.to_owned())));
    }

    #[test]
    fn a_finished_combinator_runs_and_emits_nothing_more() {
        let noisy = || constant(Fired('x')).then(emit_each());
        let stop = || after(FRAME, ());
        let tasks: Vec<BoxedTask<(), (), ()>> = vec![
            until(stop(), noisy()).boxed(),
            during(FRAME, noisy()).boxed(),
            abort_when(stop(), endless(noisy())).map_result(drop).boxed(),
            timeout(FRAME, endless(noisy())).map_result(drop).boxed(),
            race(endless(noisy()), wait(FRAME)).map_result(drop).boxed(),
            join(during(FRAME, noisy()), emit('x')).map_result(drop).boxed(),
            repeat(2, emit('x')).boxed(),
        ];
        for (number, task) in tasks.into_iter().enumerate() {
            let outputs = at_60(task.collecting::<char>(), [(); 5]);
            assert!(!outputs[0].1.is_empty(), "task {number}");
            assert!(
                outputs[2..].iter().all(|(status, sent)| *status == Done(()) && sent.is_empty()),
                "task {number}"
            );
        }
    }

    #[test]
    fn a_loop_whose_body_takes_no_time_panics_and_names_the_loop() {
        let (line, spinner) = (line!(), forever((), ready::<(), (), ()>));
        let message = panic_of(|| trace(spinner, [()]));
        assert!(
            message.starts_with(&format!("`forever` at {}:{line} switched 100000 times", file!())),
            "{message}"
        );
    }

    #[test]
    fn an_event_that_nothing_collects_panics_and_names_its_type() {
        let message = panic_of(|| trace(emit::<_, (), _>('x').collecting::<u8>(), [()]));
        assert!(
            message.starts_with("an event of type `char` was emitted, but nothing collects it"),
            "{message}"
        );
    }

    #[test]
    fn a_race_names_the_winner_and_a_join_gives_both_results() {
        let ticks = |count: i64| wait(FRAME * count).map_result(move |()| count);
        assert_eq!(end_of(race(ticks(3), ticks(5))), (3, Either::Left(3)));
        assert_eq!(end_of(race(ticks(5), ticks(3))), (3, Either::Right(3)));
        assert_eq!(end_of(join(ticks(3), ticks(5))), (5, (3, 5)));
        assert_eq!(end_of(race(ticks(3), ticks(3))), (3, Either::Left(3)));
        assert_eq!(end_of(race(ticks(3), wait(millis(49)))), (3, Either::Right(())));
        assert_eq!(end_of(timeout(millis(49), ticks(3))), (3, None));
        assert_eq!(end_of(timeout(millis(50), ticks(3))), (3, Some(3)));
    }

    #[script]
    fn breeder() -> impl Task<In = i32, Yield = (), Result = Never> {
        loop {
            if input!() == 3 {
                spawn(()).await;
            }
            one_step(()).await;
        }
    }

    #[test]
    fn a_child_does_not_see_the_input_that_spawned_it() {
        let population =
            crowd(|_, ()| breeder()).with_members([()]).gather(0, |count, _, ()| count + 1);
        assert_eq!(at_60(population, [0, 1, 1, 2, 3, 4, 4]), [1, 1, 1, 1, 1, 2, 2]);
    }

    #[test]
    fn a_removed_member_never_fires_and_is_dropped() {
        let token = Arc::new(());
        let turret = |_, token: Arc<()>| {
            wait::<()>(FRAME * 30).showing(token.clone()).and_then(|()| emit("shot"))
        };
        let mut turrets = crowd(turret);
        let id = turrets.spawn(token.clone());
        let turrets = turrets
            .gather((), |(), _, _| ())
            .edited(|turrets, id| assert!(turrets.despawn(id) && !turrets.despawn(id)));
        let mut shots = turrets.collecting::<&str>().map(|((), shots)| shots.len());
        for number in 0..60 {
            assert_eq!(shots.step(tick(number), ((), Event::when(number == 10).tag(id))), 0);
            assert_eq!(Arc::strong_count(&token), if number < 10 { 3 } else { 1 });
        }
    }

    #[test]
    fn spawning_after_a_rollback_gives_the_same_ids_and_order() {
        let mut ids = crowd(|_, ()| breeder())
            .with_members([(), ()])
            .gather(Vec::new(), |ids, id, ()| [ids, vec![id.number()]].concat());
        let input = |number| if number == 10 { 3 } else { 0 };
        (0..8).for_each(|number| drop(ids.step(tick(number), input(number))));
        let snapshot = ids.clone();
        let first: Vec<_> = (8..14).map(|number| ids.step(tick(number), input(number))).collect();
        ids = snapshot;
        assert_eq!(
            Vec::from_iter((8..14).map(|number| ids.step(tick(number), input(number)))),
            first
        );
        assert_eq!(first[5], [0, 1, 2, 3]);
    }

    #[test]
    fn a_particle_emitter_does_not_change_the_loot() {
        let loot = |with_particles: bool| {
            let mut world = animas::Rng::new(5);
            let particles = with_particles.then(|| noise(world.split(), 0.0..1.0));
            at_60(
                parallel(particles)
                    .fanout(noise(world.stream(1), 0.0..100.0))
                    .map(|(_, loot)| loot),
                [(); 20],
            )
        };
        assert_eq!(loot(true), loot(false));
        assert_ne!(loot(true)[0], loot(true)[1]);
    }
}
