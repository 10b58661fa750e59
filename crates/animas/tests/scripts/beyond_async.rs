//! Shapes that an `async fn` spells differently.

use super::*;
use common::{at_60, end_of, panic_of};
task_vocabulary!();

#[script]
fn twice<T>(
    task: T,
    gap: Time,
) -> impl Task<In = T::In, Yield = Option<T::Yield>, Result = [T::Result; 2]>
where
    T: Task,
{
    let first = task.clone().map_output(Some).await;
    wait(gap).showing(None).await;
    [first, task.map_output(Some).await]
}

#[test]
fn generic_scripts_take_tasks_as_arguments() {
    let shown = [Running(Some(7)), Running(None), Running(Some(7)), Done([2, 4])];
    assert_eq!(trace(twice(ask(7), secs(1.0)), [1, 2, 3, 4]), shown);
}

#[script]
fn collatz(n: u64, steps: u32, limit: u32) -> impl Task<In = (), Yield = u64, Result = u32> {
    one_step(n).await;
    match n {
        1 => steps,
        _ if steps == limit => return 0,
        n if n % 2 == 0 => collatz(n / 2, steps + 1, limit).await,
        _ => return collatz(3 * n + 1, steps + 1, limit).await,
    }
}

#[script]
fn swapper(a: char, b: char) -> impl Task<In = (), Yield = char, Result = ()> {
    one_step(a).await;
    swapper(b, a).await;
}

#[test]
fn a_script_that_ends_by_calling_itself_runs_in_constant_space() {
    assert_eq!(end_of(collatz(27, 0, 200)), (112, 111));
    assert_eq!(end_of(collatz(27, 0, 5)), (6, 0));
    let shown = at_60(swapper('a', 'b'), vec![(); 1_000_000]);
    assert_eq!(shown[999_998..], [Running('a'), Running('b')]);
}

#[script]
fn nest(depth: u32) -> impl Task<In = (), Yield = u32, Result = u32> {
    one_step(depth).await;
    if depth == 0 { 0 } else { nest(depth - 1).boxed().await + 1 }
}

#[test]
fn other_recursion_goes_through_a_box() {
    assert_eq!(end_of(nest(3)), (4, 3));
}

/// Not `Clone`, so it can only be borrowed.
struct Level(Vec<i32>);

#[script]
fn walker() -> impl Task<In = Pair<Ref<Level>, bool>, Yield = i32, Result = usize> {
    let mut place = 0;
    loop {
        let (level, hurry) = input!();
        let Some(&height) = level.0.get(place) else { return place };
        place += if hurry { 2 } else { 1 };
        one_step(height).await;
    }
}

#[test]
fn a_script_borrows_its_input_afresh_on_each_step() {
    let (mut level, mut walker) = (Level(vec![1, 2, 3]), walker());
    assert_eq!(walker.step(common::tick(0), (&level, true)), Running(1));
    level.0[2] = 9;
    assert_eq!(walker.step(common::tick(1), (&level, false)), Running(9));
    assert_eq!(walker.step(common::tick(2), (&level, false)), Done(3));
}

const SPINNER_LINE: u32 = line!() + 3;
#[script]
fn spinner() -> impl Task<In = bool, Yield = (), Result = Never> {
    loop {
        if input!() {
            one_step(()).await;
        }
    }
}

#[test]
fn a_loop_whose_body_takes_no_time_panics_with_its_name_and_line() {
    let message = panic_of(|| trace(spinner(), [true, false]));
    assert!(
        message.starts_with(&format!("`spinner` at {}:{SPINNER_LINE} switched", file!())),
        "{message}"
    );
}

#[script]
fn scan(
    tiles: impl Iterator<Item = i32> + Clone + Send + Sync,
) -> impl Task<In = i32, Yield = i32, Result = ()> {
    for tile in tiles {
        if tile == 200_000 {
            one_step(tile).await;
        }
    }
}

#[test]
fn only_an_unbounded_iterator_is_taken_for_an_endless_loop() {
    assert_eq!(trace(scan(0..512 * 512), [0, 0]), [Running(200_000), Done(())]);
    let message = panic_of(|| trace(scan(std::iter::repeat(1)), [0]));
    assert!(message.starts_with("`scan` at "), "{message}");
}
