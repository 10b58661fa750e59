//! The variables that `watch` reports.

use std::fmt::{self, Debug};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use animas::prelude::*;

use crate::common::*;

/// The variables of each active script, on each of the first `steps` steps.
fn watched(mut task: impl SignalFn<In = ()>, steps: usize) -> Vec<String> {
    let of_script = |report: &Report, index: usize| {
        let shown =
            report.variables(index).iter().map(|kept| format!("{}={}", kept.name, kept.text));
        Vec::from_iter(shown).join(" ")
    };
    let step = |number: usize| {
        let (_, report) = task.watch(tick(number), ());
        Vec::from_iter((0..report.active.len()).map(|index| of_script(&report, index))).join(" / ")
    };
    (0..steps).map(step).collect()
}

#[script]
fn volley(shots: u32, mut damage: u32) -> impl Task<In = (), Yield = u32, Result = u32> {
    for shot in 0..shots {
        one_step(shot).await;
        damage += shot + 1;
    }
    damage
}

#[script]
fn tower(name: &'static str) -> impl Task<In = (), Yield = u32, Result = usize> {
    let unused = 7;
    one_step(unused).await;
    let target = Some('x');
    let dealt = volley(2, 10).await;
    one_step(dealt).await;
    name.len() + usize::from(target.is_some())
}

#[test]
fn each_script_shows_its_arguments_and_what_it_keeps() {
    let expected = [
        r#"name="east""#,
        r#"name="east" target=Some('x') / shots=2 damage=10 shot=0 for shot=1..2 to come"#,
        r#"name="east" target=Some('x') / shots=2 damage=11 shot=1 for shot=2..2 to come"#,
        r#"name="east" target=Some('x')"#,
        "",
    ];
    assert_eq!(watched(tower("east"), 5), expected);
}

#[test]
fn a_script_in_the_background_keeps_its_own_variables() {
    #[script]
    fn fort(walls: u32) -> impl Task<In = (), Yield = u32, Result = ()> {
        #[background]
        volley(1, 5);
        wait(FRAME * 9).showing(walls).await;
    }

    assert_eq!(
        watched(fort(4), 2),
        ["walls=4 / shots=1 damage=5 shot=0 for shot=1..1 to come", "walls=4"]
    );
}

#[cfg(feature = "serde")]
#[test]
fn a_saved_script_shows_its_turn_and_the_same_after_a_load() {
    #[script]
    fn rounds() -> impl Task<In = (), Yield = u32, Result = u32> + Save {
        let mut taken = 0;
        let mut rest = 1..=5;
        for post in [30, 40] {
            one_step({
                taken += 1;
                post
            })
            .await;
        }
        taken + rest.next().unwrap_or(0)
    }

    let second = "taken=2 rest=1..=5 post=40 for post=turn 2";
    assert_eq!(watched(rounds(), 2), ["taken=1 rest=1..=5 post=30 for post=turn 1", second]);
    let mut running = rounds();
    running.step(tick(0), ());
    let mut loaded = rounds();
    loaded.load(&running.save().unwrap()).unwrap();
    let (_, report) = loaded.watch(tick(1), ());
    assert_eq!(report.variables(0)[0].number(), Some(2.0));
}

#[derive(Clone)]
struct Secret;

/// It is `Debug` only if it borrows nothing.
#[derive(Clone)]
struct Label<'a>(&'a str);

impl Debug for Label<'static> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

#[test]
fn no_variable_needs_to_be_debug() {
    #[script]
    fn opaque<T: Data + 'static>(any: T) -> impl Task<In = (), Yield = (), Result = (T, u8)> {
        let mut late = None;
        let mut number = Default::default();
        let label = Label("named");
        let double = |number: u8| number * 2;
        one_step(()).await;
        late = late.or(Some(Secret));
        number = double(number);
        drop((late, label));
        (any, number)
    }

    #[script]
    fn borrowing(label: Label<'_>, count: u8) -> impl Task<In = (), Yield = (), Result = usize> {
        one_step(()).await;
        label.0.len() + usize::from(count)
    }

    assert_eq!(watched(opaque(1), 1), ["any=_ late=_ number=0 label=named double=_"]);
    let text = String::from("borrowed");
    assert_eq!(watched(borrowing(Label(&text), 3), 1), ["label=_ count=3"]);
}

/// Prints without end, and counts the letters.
#[derive(Clone, Default)]
struct Endless(Arc<AtomicUsize>);

impl Debug for Endless {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        loop {
            self.0.fetch_add(1, Ordering::Relaxed);
            f.write_str("é")?;
        }
    }
}

#[test]
fn a_value_is_printed_only_on_request_and_only_so_far() {
    #[script]
    fn holding(value: Endless) -> impl Task<In = (), Yield = (), Result = Endless> {
        wait(FRAME * 9).await;
        value
    }

    let value = Endless::default();
    let mut task = holding(value.clone());
    task.step(tick(0), ());
    let (_, report) = Report::of(tick(1), |tick| task.step(tick, ()));
    assert_eq!((report.active.len(), report.variables(0).len()), (1, 0));
    assert_eq!(value.0.load(Ordering::Relaxed), 0);

    let (_, with_variables) = task.watch(tick(2), ());
    assert_eq!(with_variables.variables(0)[0].text, "é".repeat(100) + "…");
    assert_eq!(with_variables, report);
}
