//! Crowds: members coming and going, their mail, and orders that no crowd takes.

use std::sync::Arc;

use animas::prelude::*;
use animas::{join_all, request, spawn_with_id};

use crate::common::*;
use crate::requests::Double;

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
    assert_eq!(Vec::from_iter((8..14).map(|number| ids.step(tick(number), input(number)))), first);
    assert_eq!(first[5], [0, 1, 2, 3]);
}

#[script]
fn rock(size: u8) -> impl Task<In = (), Yield = u8, Result = ()> {
    if size > 1 {
        spawn(size - 1).await;
    }
    one_step(size).await;
}

#[test]
fn a_delayed_edit_does_not_start_what_members_spawn() {
    for event in [Quiet, Fired(())] {
        let rocks =
            crowd(|_, size| rock(size)).with_members([2]).gather(0, |sum, _, size| sum + size);
        let rocks = rocks.edited(|_, ()| ()).delayed();
        assert_eq!(trace(rocks, [((), event), ((), Quiet), ((), Quiet)]), [2, 1, 0]);
    }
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
fn despawning_finds_each_member_among_gaps() {
    let mut rng = animas::Rng::new(1);
    let mut members = crowd(|_, ()| wait::<()>(Time::SECOND));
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

/// Reads its mail aloud, and at random writes to, spawns or despawns others.
#[script]
fn gossip(me: Id, friend: Id) -> impl Task<In = Ref<[Letter<u64>]>, Yield = Time, Result = ()> {
    let mut rng = animas::Rng::new(9).stream(me.number());
    for _ in 0..rng.int(3..30) {
        let heard: Vec<_> = input!()
            .iter()
            .map(|letter| format!("{me} hears {:?} {}", letter.from, letter.message))
            .collect();
        for line in heard {
            emit(line).await;
        }
        match rng.int(0..12) {
            0 => spawn(Some(me)).await,
            1 => despawn(friend).await,
            _ => send(friend, rng.bits()).await,
        }
        during(FRAME * 2, time()).await;
    }
}

macro_rules! gossip_log {
    ($step:ident) => {{
        let town = crowd(|me, friend: Option<Id>| gossip(me, friend.unwrap_or(me)))
            .with_mail::<u64>()
            .with_members([None; 40]);
        let town = drive::<(), _, _, _>(town, |town, tick, ()| {
            let mut seen = Vec::new();
            town.$step(tick, |_, _, mail| mail, |id, status| seen.push((id, status)));
            seen
        });
        trace(constant(((), 1.0 / 30.0)).then(time_scale(town.collecting::<String>())), [(); 60])
    }};
}

#[test]
fn mail_arrives_on_the_next_step_and_members_keep_their_order() {
    let log = gossip_log!(step_each);
    assert!(
        log[0].1.is_empty() && log[1].1[0].starts_with("#0 hears Some(Id(0))"),
        "{:?}",
        log[1].1
    );
    assert!(log.iter().all(|(seen, _)| seen.is_sorted_by_key(|(id, _)| *id)));
    assert!(log.iter().any(|(seen, _)| seen.iter().any(|(id, _)| id.number() > 60)));
}

#[cfg(feature = "rayon")]
#[test]
fn a_parallel_step_gives_what_a_serial_one_does() {
    assert_eq!(gossip_log!(par_step_each), gossip_log!(step_each));
}

/// Runs `member` for one step, in a crowd with `u8` seeds and no mail.
fn in_a_crowd<T: Task<In = (), Yield = ()>>(member: impl Fn(Id) -> T) {
    let mut all = crowd(|id, _: u8| member(id)).with_members([0]);
    all.step_each(Tick::FIRST, |_, _, _| (), |_, _| ());
}

#[test]
#[should_panic(expected = "seed of type `i32`, but the nearest crowd's seeds are `u8`")]
fn a_wrong_seed_names_both_types() {
    in_a_crowd(|_| spawn(1));
}

#[test]
#[should_panic(expected = "seed of type `i32`, but the nearest crowd's seeds are `char`")]
fn among_nested_crowds_the_nearest_is_named() {
    let inner = || crowd(|_, _: char| spawn(1)).with_members(['a']).gather((), |(), _, ()| ());
    in_a_crowd(|_| endless(inner()));
}

#[test]
#[should_panic(expected = "message of type `char`, but the nearest crowd's mail is `()`")]
fn a_wrong_message_names_both_types() {
    in_a_crowd(|me| send(me, 'x'));
}

#[test]
#[should_panic(expected = "`spawn` ran outside any crowd")]
fn a_spawn_with_no_crowd_says_so() {
    trace(spawn::<(), (), u8>(1), [()]);
}

#[test]
#[should_panic(expected = "add `.collecting::<char>()`")]
fn an_event_that_passes_a_crowd_still_asks_for_a_collector() {
    in_a_crowd(|_| emit('x'));
}
