//! Numbers and tables that a script reads from its input, as it would from a designer's file.

use animas::ChangeKind::{Dropped, Moved};
use animas::Input;
use animas::prelude::*;

#[derive(Clone)]
struct Tuning {
    rest: f64,
    greeting: String,
    waves: Vec<u32>,
}

impl Tuning {
    fn new(rest: f64, waves: &[u32]) -> Self {
        Self { rest, greeting: format!("rest {rest}"), waves: waves.to_vec() }
    }

    fn rest(&self) -> f64 {
        self.rest
    }

    fn wave(&self, number: usize) -> u32 {
        self.waves[number]
    }

    fn waves(&self) -> &[u32] {
        &self.waves
    }
}

/// An input that borrows, under a name that does not show it.
struct Senses;

impl Input for Senses {
    type At<'a> = View<'a>;
}

#[derive(Clone, Copy)]
struct View<'a> {
    name: &'a str,
    tuning: &'a Tuning,
}

impl<'a> View<'a> {
    fn tuning(self) -> &'a Tuning {
        self.tuning
    }
}

trait Actor: Task<In = Senses, Yield = String, Result = ()> + Save {}

impl<T: Task<In = Senses, Yield = String, Result = ()> + Save> Actor for T {}

macro_rules! actor {
    ($($body:tt)*) => {{
        #[script]
        fn actor() -> impl Task<In = Senses, Yield = String, Result = ()> + Save { $($body)* }
        actor()
    }};
}

fn show(value: impl ToString) -> impl Task<In = Senses, Yield = String, Result = ()> + Save {
    wait(secs(2.0)).showing(value.to_string())
}

fn say(text: &str) -> impl Task<In = Senses, Yield = String, Result = ()> + Save + use<> {
    show(text.to_owned())
}

fn step(actor: &mut impl Actor, dt: f64, tuning: &Tuning) -> Option<String> {
    actor.step(Tick::new(secs(dt)), View { name: "guard", tuning }).running()
}

fn started(mut actor: impl Actor, tuning: &Tuning) -> Vec<u8> {
    step(&mut actor, 0.0, tuning);
    actor.save().unwrap()
}

/// What the actor shows on each second from now on.
fn rest_of(mut actor: impl Actor, tuning: &Tuning) -> Vec<String> {
    std::iter::from_fn(|| step(&mut actor, 1.0, tuning)).collect()
}

#[test]
fn a_method_of_a_borrowed_input_can_stand_in_an_await() {
    #[script]
    fn tower() -> impl Task<In = Ref<Tuning>, Yield = (), Result = ()> + Save {
        wait(secs(input!().rest)).await;
        wait(secs(input!().rest())).await;
    }
    let (short, long) = (Tuning::new(2.0, &[]), Tuning::new(9.0, &[]));
    let (mut old, mut new) = (tower(), tower());
    old.step(Tick::FIRST, &short);
    old.step(Tick::new(secs(2.0)), &short);
    new.load(&old.save().unwrap()).unwrap();
    assert_eq!([(); 2].map(|()| new.step(Tick::new(secs(1.0)), &long)), [Running(()), Done(())]);
}

#[test]
fn a_load_gives_a_running_line_what_it_read_and_a_later_line_reads_afresh() {
    fn reader() -> impl Actor {
        actor! {
            let second = 1;
            show(input!().tuning().rest).await;
            show(input!().tuning.rest() * 2.0).await;
            say(&input!().tuning().greeting).await;
            say(&format!("{} {}", input!().tuning().greeting, input!().name.len())).await;
            show(input!().tuning().wave(second) + input!().tuning().wave(0)).await;
            show(input!().tuning().waves()[second]).await;
            show(input!().tuning().waves.iter().sum::<u32>() == 3).await;
            for (number, count) in input!().tuning().waves.clone().into_iter().enumerate() {
                show(format!("{number}:{count}")).await;
            }
        }
    }
    let (before, after) = (Tuning::new(1.0, &[1, 2]), Tuning::new(5.0, &[30, 40]));
    let old = ["1", "2", "rest 1", "rest 1 5", "3", "2", "true", "0:1", "1:2"];
    let new = ["5", "10", "rest 5", "rest 5 5", "70", "40", "false", "0:30", "1:40"];
    let mut unbroken = reader();
    for (line, shown) in old.iter().enumerate() {
        let dt = if line == 0 { 0.0 } else { 2.0 };
        assert_eq!(step(&mut unbroken, dt, &before).as_deref(), Some(*shown));
        let mut loaded = reader();
        loaded.load(&unbroken.save().unwrap()).unwrap();
        assert_eq!(step(&mut loaded, 1.0, &after).as_deref(), Some(*shown));
        // A loop keeps the list that it started with.
        let next = if line < 7 { new.get(line + 1) } else { old.get(line + 1) };
        assert_eq!(step(&mut loaded, 1.0, &after).as_deref(), next.copied());
    }
}

#[test]
fn a_defer_keeps_what_it_read() {
    fn reader() -> impl Actor {
        actor! {
            #[defer]
            emit(input!().tuning().wave(0));
            show("").await;
        }
    }
    let mut loaded = reader();
    loaded.load(&started(reader(), &Tuning::new(1.0, &[7]))).unwrap();
    let view = View { name: "", tuning: &Tuning::new(5.0, &[8]) };
    let (_, events) = Tick::new(secs(2.0)).collect::<u32, _>(|tick| loaded.step(tick, view));
    assert_eq!(Vec::from_iter(events), [7]);
}

#[test]
fn two_readings_that_swap_places_keep_their_own_values() {
    let tuning = Tuning::new(1.0, &[7]);
    let old = actor! {
        show(format!("{} {}", input!().tuning().rest(), input!().tuning().wave(0))).await;
    };
    let mut new = actor! {
        show(format!("{1} {0}", input!().tuning().wave(0), input!().tuning().rest())).await;
    };
    new.load_patched(&started(old, &tuning)).unwrap();
    assert_eq!(rest_of(new, &Tuning::new(5.0, &[8])), ["1 7"]);
}

#[test]
fn a_reading_that_is_new_to_a_line_is_lost_with_a_remedy_that_works() {
    let tuning = Tuning::new(5.0, &[]);
    let saved = started(actor!(show(1.0).await;), &tuning);
    let error = actor!(show(input!().tuning().rest).await;).load_patched(&saved).unwrap_err();
    let error = error.to_string();
    assert!(error.contains("`input!().tuning().rest` is not in the save"), "{error}");
    assert!(error.contains("read it into a `let`") && error.contains("default"), "{error}");
    let mut mended = actor! {
        #[save(default = 1.0)]
        let rest = input!().tuning().rest;
        show(rest).await;
    };
    mended.load_patched(&saved).unwrap();
    assert_eq!(rest_of(mended, &tuning), ["1"]);
}

fn by_number() -> impl Actor {
    actor! {
        for number in 0.. {
            let Some(&count) = input!().tuning().waves.get(number) else { break };
            show(count).await;
        }
    }
}

#[test]
fn a_table_that_is_read_by_number_follows_the_rebalanced_file() {
    let saved = started(by_number(), &Tuning::new(0.0, &[1, 2, 99]));
    let rest = |waves: &[u32]| {
        let mut loaded = by_number();
        assert!(loaded.load_patched(&saved).unwrap().changes.is_empty());
        rest_of(loaded, &Tuning::new(0.0, waves))
    };
    assert_eq!(rest(&[1, 2, 3]), ["1", "2", "2", "3", "3"]);
    assert_eq!(rest(&[]), ["1"]);
}

#[test]
fn a_save_that_holds_the_old_table_follows_the_file_once_the_loop_goes_by_number() {
    let mut old = actor! {
        let waves = input!().tuning().waves.clone();
        for count in waves {
            show(count).await;
        }
    };
    let before = Tuning::new(0.0, &[1, 2, 99]);
    step(&mut old, 0.0, &before);
    step(&mut old, 2.0, &before);
    let mut new = by_number();
    let report = new.load_patched(&old.save().unwrap()).unwrap();
    assert!(
        report.changes.iter().all(|change| [Moved, Dropped].contains(&change.kind)),
        "{report}"
    );
    assert_eq!(rest_of(new, &Tuning::new(0.0, &[1, 2, 3])), ["2", "3", "3"]);
}
