//! When values are dropped, and what runs beside a script's lines.

use std::sync::{Arc, Mutex};

use super::*;
use common::panic_of;

type Log = Arc<Mutex<Vec<&'static str>>>;

#[derive(Clone)]
struct Guard(Log, &'static str);

impl Drop for Guard {
    fn drop(&mut self) {
        self.0.lock().unwrap().push(self.1);
    }
}

#[script]
#[expect(deprecated, reason = "the await ends both guards early")]
fn guarded(log: Log, slow: bool) -> impl Task<In = (), Yield = (), Result = ()> {
    let _outer = Guard(log.clone(), "outer");
    {
        let _inner = Guard(log.clone(), "inner");
        if slow {
            one_step(()).await;
        }
        log.lock().unwrap().push("work");
    }
    log.lock().unwrap().push("more");
}

#[test]
fn a_guard_lives_to_the_end_of_its_scope_when_no_await_runs() {
    let log = Log::default();
    trace(guarded(log.clone(), false), [()]);
    assert_eq!(*log.lock().unwrap(), ["work", "inner", "more", "outer"]);
}

#[script]
fn holding(log: Log) -> impl Task<In = (), Yield = (), Result = ()> {
    let guard = Guard(log.clone(), "guard");
    wait(secs(9.0)).await;
    drop(guard);
}

#[test]
fn a_script_that_is_cut_short_drops_its_variables_then() {
    let log = Log::default();
    let mut both =
        join(timeout(secs(1.0), holding(log.clone())).map_result(drop), wait(secs(100.0)));
    both.step(Tick::FIRST, ());
    assert!(log.lock().unwrap().is_empty());
    both.step(Tick::new(secs(1.0)), ());
    assert_eq!(*log.lock().unwrap(), ["guard"]);
}

thread_local! {
    static DROPPED: std::cell::RefCell<String> = const { std::cell::RefCell::new(String::new()) };
}

/// A guard that can be saved.
#[derive(Clone, Serialize, Deserialize)]
struct Lock(char);

impl Drop for Lock {
    fn drop(&mut self) {
        DROPPED.with_borrow_mut(|dropped| dropped.push(self.0));
    }
}

macro_rules! locking {
    ($($save:ident)?) => {{
        #[script]
        fn inner() -> impl Task<In = (), Yield = (), Result = ()> $(+ $save)? {
            let d = Lock('d');
            wait(secs(9.0)).await;
            drop(d);
        }

        #[script]
        #[allow(unused_mut)]
        fn outer(mut a: Lock) -> impl Task<In = (), Yield = (), Result = ()> $(+ $save)? {
            let b = Lock('b');
            let c = Lock('c');
            inner().await;
            drop((a, b, c));
        }
        outer(Lock('a'))
    }};
}

#[test]
fn a_script_that_is_cut_short_drops_its_latest_variable_first() {
    trace(timeout(secs(1.0), locking!()), [(); 2]);
    assert_eq!(DROPPED.take(), "dcba");

    let mut never_cancelled = locking!();
    never_cancelled.step(Tick::FIRST, ());
    drop(never_cancelled);
    assert_eq!(DROPPED.take(), "dcba");

    #[cfg(feature = "serde")]
    {
        trace(timeout(secs(1.0), locking!(Save)), [(); 2]);
        assert_eq!(DROPPED.take(), "dcba");
    }
}

impl Lock {
    fn time(&self) -> Time {
        secs(1.0)
    }

    fn turns(&self) -> Option<u8> {
        Some(1)
    }
}

/// Makes a script of each body. With `expect`, the linter fails unless the body gets a warning.
macro_rules! temporaries {
    ($($level:ident $name:ident $body:block)*) => {
        $(#[script]
        #[$level(deprecated)]
        fn $name() -> impl Task<In = (), Yield = (), Result = ()> $body)*

        #[test]
        fn a_script_with_a_temporary_drops_it_once_and_runs_on() {
            $(assert_eq!(trace($name(), [(); 2]), [Running(()), Done(())]);
            assert_eq!(DROPPED.take(), "t");)*
        }
    };
}

temporaries! {
    expect as_receiver { wait(Lock('t').time()).await; }
    expect as_borrowed_argument { wait(Lock::time(&Lock('t'))).await; }
    expect in_an_earlier_operand { let _pair = (Lock('t').0, one_step(()).await); }
    expect in_a_match { match Lock('t').0 { 't' => one_step(()).await, _ => {} } }
    expect in_an_if_let { if let Some(1) = Lock('t').turns() { one_step(()).await } }
    expect in_a_for { for _ in 0..Lock('t').turns().unwrap() { one_step(()).await } }
    deny in_a_condition { if Lock('t').0 == 't' { one_step(()).await } }
    deny in_a_let { let time = Lock('t').time(); wait(time).await; }
    deny without_a_drop { drop(Lock('t')); one_step(String::from("t").len()).showing(()).await; }
}

#[script]
fn halved(hp: i32) -> impl Task<In = (), Yield = (), Result = i32> {
    macro_rules! bind {
        ($name:ident = $value:expr) => {
            let $name = $value;
        };
    }
    bind!(hp = hp / 2);
    one_step(()).await;
    hp
}

#[test]
fn a_macro_can_rebind_an_argument() {
    assert_eq!(trace(halved(100), [(); 2])[1], Done(50));
}

struct Countdown;

impl Countdown {
    #[script]
    fn from<const STEP: u8>(n: u8) -> impl Task<In = (), Yield = u8, Result = ()> {
        one_step(n).await;
        if n > 0 {
            Self::from::<STEP>(n - STEP).await
        }
    }
}

#[test]
fn an_associated_script_ends_by_calling_itself_through_self() {
    assert_eq!(trace(Countdown::from::<2>(2), [(); 3]), [Running(2), Running(0), Done(())]);
}

const UNHEARD_LINE: u32 = line!() + 4;
#[script]
fn unheard() -> impl Task<In = (), Yield = (), Result = ()> {
    one_step(()).await;
    emit(5_u8).await;
}

#[test]
fn an_event_that_nothing_collects_names_its_script_and_line() {
    let message = panic_of(|| trace(timeout(secs(9.0), unheard()), [(); 2]));
    assert!(
        message.contains(&format!("`u8` was emitted by `unheard` at {}:{UNHEARD_LINE},", file!())),
        "{message}"
    );
}

macro_rules! talk {
    ($($save:ident)?) => {{
        #[script]
        fn talk() -> impl Task<In = i32, Yield = (), Result = Option<()>> $(+ $save)? {
            #[defer]
            emit(String::from("unlock"));
            for turn in 0..2 {
                #[defer]
                emit(format!("end{turn}"));
                #[background]
                ticking().finally(String::from("silence"));
                one_step(()).await;
                positive(input!())?;
            }
            #[background]
            let clock = time();
            wait(secs(2.0)).await;
            let age = clock.output()?;
            clock.stop();
            emit(age.to_string()).await;
            Some(())
        }

        #[script]
        fn ticking() -> impl Task<In = i32, Yield = (), Result = Never> $(+ $save)? {
            loop {
                emit(String::from("tick")).await;
                one_step(()).await;
            }
        }
        talk()
    }};
}

fn heard(task: impl SignalFn<In = i32>, inputs: [i32; 5]) -> Vec<String> {
    trace(task.collecting::<String>().map(|(_, events)| events.join(" ")), inputs)
}

#[test]
fn defers_and_background_tasks_end_with_their_scope_in_reverse_order() {
    let whole = ["tick", "tick silence end0 tick", "tick silence end1", "", "2 s unlock"];
    assert_eq!(heard(talk!(), [1; 5]), whole);
    assert_eq!(heard(talk!(), [0; 5]), ["tick", "tick silence end0 unlock", "", "", ""]);
    let aborted = abort_when(when(|n: i32, ()| n == 2), talk!());
    assert_eq!(heard(aborted, [2; 5]), ["tick silence end0 unlock", "", "", "", ""]);
}

#[script]
fn concert(breaks: bool) -> impl Task<In = i32, Yield = (), Result = ()> {
    #[background]
    let music = wait(secs(99.0)).finally(String::from("music"));
    'scene: {
        #[defer]
        emit(String::from("lights"));
        one_step(()).await;
        if breaks {
            break 'scene;
        }
        #[defer]
        emit(String::from("curtain"));
    }
    music.stop();
}

#[test]
fn a_block_cleans_up_as_it_is_left_and_so_before_a_later_stop() {
    assert_eq!(heard(concert(false), [0; 5])[1], "curtain lights music");
    assert_eq!(heard(concert(true), [0; 5])[1], "lights music");
}

#[test]
fn a_background_task_is_shown_under_its_script() {
    let mut talk = talk!().collecting::<String>();
    for _ in 0..2 {
        let (_, report) = talk.watch(Tick::FIRST, 1);
        let shown = report.active.iter().map(|active| (active.script, active.depth));
        assert_eq!(Vec::from_iter(shown), [("talk", 0), ("ticking", 1)]);
    }
}

#[cfg(feature = "serde")]
#[test]
fn defers_and_background_tasks_are_saved() {
    let fixtures = [include_str!("../data/guesses-v2.txt"), include_str!("../data/guesses-v3.txt")];
    frozen::check(&fixtures, "sides", lift(|_: i32| 1).then(talk!(Save)).collecting::<String>());
}
