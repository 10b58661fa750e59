//! Priorities, interrupts, groups, skipping, requests, channels and rotations, at their edges.

mod common;

use animas::adapters::Wait;
use animas::prelude::*;
use animas::{Channel, Request, join_all, priority, race_all, request, skippable, spawn_with_id};
use common::panic_of;

const SECOND: Time = Time::SECOND;

/// Each step's emitted words.
fn words<S: SignalFn<In = T>, T: Clone>(sf: S, inputs: impl IntoIterator<Item = T>) -> Vec<String> {
    trace(sf.collecting::<&str>().map(|(_, words)| words.join(" ")), inputs)
}

#[derive(Clone)]
struct Double(i32);

impl Request for Double {
    type Reply = i32;
}

#[test]
fn a_preempted_branch_cleans_up_before_the_higher_one_starts() {
    let job = |start, end| emit(start).and_then(|()| wait(secs(2.0))).finally(end);
    let guard = priority(|n: u8| n == 2, job("flee", "calm"))
        .or(|n| n >= 1, job("fight", "sheathe"))
        .otherwise(job("walk", "halt"));
    let expected = ["walk", "halt fight", "sheathe flee", "", "calm walk"];
    assert_eq!(words(guard, [0, 1, 2, 1, 0]), expected);
}

#[test]
fn branches_that_end_at_once_start_once_a_step() {
    let guard = priority(|()| true, emit("a")).or(|()| true, emit("b")).otherwise(wait(SECOND));
    assert_eq!(words(guard, [(); 2]), ["a b", "a b"]);
}

#[test]
fn conditions_infer_a_borrowed_input() {
    #[script]
    fn reader() -> impl Task<In = Ref<str>, Yield = u8, Result = Never> {
        priority(|text: &str| text.is_empty(), one_step::<Ref<str>, _>(0))
            .or(|text| text.len() > 3, one_step(2))
            .otherwise(endless(constant(1)))
            .await
    }
    let mut reader = reader();
    let outputs =
        ["", "a", "long"].map(|text| reader.step(Tick::FIRST, &String::from(text)).output());
    assert_eq!(outputs, [0, 1, 2]);
}

#[test]
fn a_renewed_handler_cleans_up_and_the_task_keeps_its_time() {
    let stun = |()| wait(secs(2.0)).finally("wake");
    let task = interrupt(on_input(lift(Event::when)), stun, wait(secs(2.0)).finally("done"));
    let hits = [false, true, true, false, false, false];
    assert_eq!(words(task.restartable(), hits), ["", "", "wake", "", "wake", "done"]);
}

#[test]
fn an_empty_join_ends_at_once_and_an_empty_race_is_refused() {
    let none = Vec::<Wait<()>>::new;
    assert_eq!(trace(join_all(none()), [()]), [Done(vec![])]);
    assert_eq!(panic_of(|| race_all(none())), "race_all: there are no tasks, so none can win");
}

#[script]
fn scene() -> impl Task<In = bool, Yield = (), Result = u8> {
    let ticking = every(millis(700)).map(|event| event.tag("tick")).then(emit_each());
    join(during(secs(3.0), ticking).finally("still"), wait(SECOND).and_then(|()| emit("key")))
        .await;
    one_step(()).await;
    timeout(SECOND, forever((), |()| emit("ring").and_then(|()| wait(millis(400))))).await;
    7
}

#[test]
fn a_skip_emits_what_the_whole_scene_does() {
    let play = |skip_at: usize| {
        let scene = skippable(on_input(edge()), scene()).collecting::<&str>();
        let steps = common::at_60(scene, (0..300).map(|step| step == skip_at));
        let end = steps.iter().position(|(status, _)| *status == Done(7));
        (end, Vec::from_iter(steps.into_iter().flat_map(|(_, events)| events)))
    };
    let (end, whole) = play(usize::MAX);
    assert_eq!((end, whole.len()), (Some(241), 9));
    for skip_at in [1, 59, 60, 181, 240] {
        assert_eq!(play(skip_at), (Some(skip_at), whole.clone()));
    }
}

#[test]
fn a_skip_stops_at_input_even_under_a_timeout() {
    let prompt = |()| timeout(secs(3.0), until(on_input(edge()), constant('?')));
    let task = skippable(now(()), wait(secs(50.0)).showing('.').and_then(prompt));
    assert_eq!(trace(task, [false; 4]), [Running('?'), Running('?'), Running('?'), Done(None)]);
}

#[test]
fn a_skip_of_an_endless_loop_returns() {
    let task =
        skippable(now(()), forever(0, |n| wait(SECOND).showing(n).map_result(move |()| n + 1)));
    assert_eq!(trace(task.map(Status::output), [(); 2]), [416, 417]);
}

#[test]
fn a_skip_goes_on_after_a_reply() {
    let task = wait::<()>(secs(50.0)).and_then(|()| request(Double(4)));
    let task = task.and_then(|reply| wait(secs(50.0)).map_result(move |()| reply));
    let mut task = skippable(now(()), task);
    assert_eq!(task.step(Tick::FIRST, ()), Running(()));
    task.answer(|Double(n)| Some(2 * n));
    assert_eq!(task.step(common::tick(1), ()), Done(8));
}

#[test]
fn only_waiting_requests_are_offered() {
    let lost = timeout(Time::ZERO, request(Double(1)));
    let later = wait(secs(9.0)).and_then(|()| request(Double(2)));
    let mut task = join_all((lost, request(Double(3)), later, request::<(), _>(Double(4))));
    let mut offers = Vec::new();
    for round in 0..4 {
        task.answer(|Double(n)| {
            offers.push((round, n));
            (n == 3 || round == 2).then_some(n)
        });
        task.step(Tick::FIRST, ());
    }
    assert_eq!(offers, [(1, 3), (1, 4), (2, 4)]);
}

#[test]
fn a_crowd_answers_by_id_but_not_the_despawned() {
    let mut members = crowd(|_, n| request::<(), _>(Double(n)));
    let ids = [1, 2, 3].map(|n| members.spawn(n));
    members.step_each(Tick::FIRST, |_, _, _| (), |_, _| ());
    members.despawn(ids[1]);
    let mut offers = Vec::new();
    members.answer(|id, Double(n)| {
        offers.push((id, n));
        None
    });
    assert_eq!(offers, [(ids[0], 1), (ids[2], 3)]);
}

#[test]
fn each_spawn_gets_its_own_id() {
    let mut members = crowd(|_, seed: u8| {
        let children = Vec::from_iter((1..3).filter(|_| seed == 0).map(spawn_with_id::<(), u8>));
        join_all(children).showing(())
    });
    members.spawn(0);
    members.step_each(Tick::FIRST, |_, _, _| (), |_, _| ());
    let children = Vec::from_iter(members.members().skip(1).map(|(id, seed)| (id, *seed)));
    let mut told = Vec::new();
    members.step_each(Tick::FIRST, |_, _, _| (), |_, status| told.extend(status.done().unwrap()));
    assert_eq!(children, [(told[0], 1), (told[1], 2)]);
    assert!(panic_of(|| trace(spawn_with_id(1), [()])).contains("outside any crowd"));
}

#[test]
fn channels_of_one_type_are_collected_apart() {
    const DAMAGE: Channel<u32> = Channel::new("damage");
    const HEALING: Channel<u32> = Channel::new("healing");
    let mut task = DAMAGE.collecting(emit::<(), (), _>(HEALING.of(1)).finally(DAMAGE.of(2)));
    let ((_, damage), healing) = HEALING.collect(Tick::FIRST, |tick| task.step(tick, ()));
    assert_eq!((&damage[..], &healing[..]), (&[2][..], &[1][..]));
}

#[cfg(feature = "glam")]
#[test]
fn quaternions_turn_the_short_way() {
    use glam::Quat;
    let facing = |degrees: f32| Quat::from_rotation_z(degrees.to_radians());
    let turn = animas::tween_rotation(facing(10.0), facing(330.0), secs(2.0), Ease::Linear);
    let halfway = trace(turn, [(); 2])[1].running().unwrap();
    let smoothed = trace(animas::smooth_rotation(facing(10.0), SECOND), [facing(330.0); 2])[1];
    for turned in [halfway, smoothed] {
        assert!(turned.angle_between(facing(-10.0)) < 0.01, "{turned}");
    }
}

#[test]
fn despawning_finds_each_member_among_gaps() {
    let mut rng = animas::Rng::new(1);
    let mut members = crowd(|_, ()| wait::<()>(SECOND));
    let ids = Vec::from_iter((0..50).map(|_| members.spawn(())));
    let mut left = std::collections::BTreeSet::from_iter(ids.clone());
    for _ in 0..400 {
        let id = ids[rng.int(0..50) as usize];
        assert_eq!(members.despawn(id), left.remove(&id));
        members.step_each(Tick::FIRST, |_, _, _| (), |_, _| ());
    }
    assert_eq!(members.len(), left.len());
}

#[test]
#[should_panic = "give the program to `Channel::collecting`"]
fn an_event_on_a_channel_that_nothing_collects_names_the_remedy() {
    trace(emit::<(), (), _>(animas::Channel::<u32>::new("damage").of(5)), [()]);
}
