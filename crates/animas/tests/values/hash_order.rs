//! A `for` or a list of tasks that is made from a hash table, whose order a load cannot repeat.

use animas::{join_all, ready};

use super::*;

trait Quest: Task<In = (), Yield = String, Result = ()> + Save {}

impl<T: Task<In = (), Yield = String, Result = ()> + Save> Quest for T {}

/// What builds a script with this body. Each call makes its hash tables anew, as a new process would.
macro_rules! quest {
    ($(($argument:ident: $type:ty = $value:expr))? { $($body:tt)* }) => {{
        #[script]
        fn quest($($argument: $type)?) -> impl Task<In = (), Yield = String, Result = ()> + Save { $($body)* }
        || quest($($value)?)
    }};
}

fn say(text: impl Debug) -> impl Quest {
    wait(secs(2.0)).showing(format!("{text:?}"))
}

fn unlock(door: u8, seconds: u8) -> impl Quest {
    wait(secs(seconds.into())).showing(String::new()).finally(format!("unlock {door}"))
}

fn doors() -> HashSet<u8> {
    (1..7).collect()
}

#[derive(Clone, Serialize, Deserialize)]
struct World {
    route: Vec<u8>,
    doors: HashSet<u8>,
}

fn world() -> World {
    World { route: vec![4, 2, 6], doors: doors() }
}

/// Takes `steps` steps of a second, and gives what is shown and emitted on each.
fn play(task: &mut impl Quest, steps: usize) -> Vec<(Option<String>, Vec<String>)> {
    let step = |_| {
        let (status, events) =
            Tick::new(secs(1.0)).collect::<String, _>(|tick| task.step(tick, ()));
        (status.running(), Vec::from_iter(events))
    };
    (0..steps).map(step).collect()
}

/// Checks that on each of several steps, a load of a load goes on as the saved script does.
#[track_caller]
fn goes_on<Q: Quest>(build: impl Fn() -> Q) {
    for steps in (1..8).cycle().take(21) {
        let (mut saved, mut between, mut loaded) = (build(), build(), build());
        play(&mut saved, steps);
        between.load(&saved.save().unwrap()).unwrap();
        assert_eq!(play(&mut between, steps % 3), play(&mut saved, steps % 3));
        loaded.load_patched(&between.save().unwrap()).unwrap();
        assert_eq!(play(&mut loaded, 30), play(&mut saved, 30), "after {steps} steps");
    }
}

#[track_caller]
fn cannot_be_saved<Q: Quest>(build: impl Fn() -> Q, culprit: &str) {
    let mut quest = build();
    play(&mut quest, 1);
    let refusal = quest.save().expect_err("it was saved").to_string();
    assert!(
        [culprit, "hash table", "`BTreeSet`"].iter().all(|part| refusal.contains(part)),
        "{refusal}"
    );
}

#[test]
fn a_numbered_loop_gives_each_item_once() {
    goes_on(quest!({
        let guests = doors();
        for (seat, guest) in Vec::from_iter(guests.clone()).into_iter().enumerate() {
            say((seat, guest)).await;
        }
    }));
    goes_on(quest!((guests: HashSet<u8> = doors()) {
        for (seat, guest) in Vec::from_iter(guests.clone()).into_iter().enumerate() {
            say((seat, guest)).await;
        }
    }));
}

#[test]
fn a_loop_may_depend_on_the_order_in_any_way() {
    goes_on(quest!({
        let world = world();
        for pair in Vec::from_iter(
            world.doors.iter().zip('a'..).map(|(door, key)| format!("{door}{key}")).take(4),
        ) {
            say(pair).await;
        }
    }));
    goes_on(quest!({
        let doors = doors();
        for door in Vec::from_iter(doors.iter().copied().take_while(|door| *door != 3)) {
            say(door).await;
        }
    }));
}

#[test]
fn a_table_that_no_variable_holds_is_followed_in_any_container() {
    goes_on(quest!({
        for door in animas::Batch::from_iter(doors()) {
            say(door).await;
        }
    }));
}

#[test]
fn items_that_borrow_are_followed_unless_they_are_numbered() {
    const NAMES: [&str; 7] = ["a", "b", "c", "d", "e", "f", "g"];
    goes_on(quest!({
        let doors = doors();
        for name in Vec::from_iter(doors.iter().map(|door| NAMES[usize::from(*door)])) {
            let name = name.to_owned();
            say(name).await;
        }
    }));
    let numbered = quest!({
        let doors = doors();
        for (seat, _) in Vec::from_iter(doors.iter().map(|_| NAMES[0]).enumerate()) {
            say(seat).await;
        }
    });
    cannot_be_saved(numbered, "the variable `doors`");
}

#[test]
fn an_endless_loop_is_refused_only_if_it_goes_through_the_table() {
    goes_on(quest!({
        let world = world();
        for stop in world.route.clone().into_iter().cycle() {
            say((stop, world.doors.len())).await;
        }
    }));
    let endless = quest!({
        let world = world();
        for door in Vec::from_iter(world.doors.clone()).into_iter().cycle() {
            say(door).await;
        }
    });
    cannot_be_saved(endless, "the variable `world`");
}

#[test]
fn a_type_with_hash_in_its_name_is_not_a_hash_table() {
    mod spatial_hash {
        #[derive(Clone, serde::Serialize, serde::Deserialize)]
        pub struct Grid(pub Vec<u8>);
    }
    goes_on(quest!({
        let grid = spatial_hash::Grid(vec![3, 1, 2]);
        for cell in grid.0.clone().into_iter().cycle() {
            say(cell).await;
        }
    }));
}

#[test]
fn an_edited_table_of_numbered_items_is_followed_by_count() {
    let build = |waves: [u8; 3]| {
        #[script]
        fn siege(waves: Vec<u8>) -> impl Task<In = (), Yield = String, Result = ()> + Save {
            for wave in waves.clone().into_iter().enumerate() {
                say(wave).await;
            }
        }
        siege(waves.into())
    };
    let (mut old, mut new) = (build([1, 2, 3]), build([10, 20, 30]));
    play(&mut old, 1);
    new.load(&old.save().unwrap()).unwrap();
    assert_eq!(play(&mut new, 3)[2].0.as_deref(), Some("(1, 20)"));
}

#[test]
fn a_list_of_tasks_in_the_order_of_a_table_is_refused() {
    let direct = quest!({
        let doors = doors();
        join_all(Vec::from_iter(doors.iter().skip(1).map(|door| unlock(*door, *door))))
            .showing(String::new())
            .await;
    });
    cannot_be_saved(direct, "the variable `doors`");

    let beside = quest!({
        let world = world();
        #[background]
        let _all = join_all(Vec::from_iter(world.doors.iter().map(|door| unlock(*door, *door))));
        say(1).await;
    });
    cannot_be_saved(beside, "the variable `world`");

    #[script]
    fn unlock_all(doors: HashSet<u8>) -> impl Task<In = (), Yield = String, Result = ()> + Save {
        join_all(Vec::from_iter(doors.iter().map(|door| unlock(*door, *door))))
            .showing(String::new())
            .await;
    }
    let handed_on = quest!({
        let doors = doors();
        unlock_all(doors).await;
    });
    cannot_be_saved(handed_on, "the variable `doors`");
    cannot_be_saved(|| ready::<(), String, _>(doors()).and_then(unlock_all), "the seed");

    let mut crowd = crowd(|_, doors| unlock_all(doors)).with_members([doors()]);
    Tick::FIRST.collect::<String, _>(|tick| crowd.step_each(tick, |_, _, _| (), |_, _| ()));
    assert!(crowd.save().is_err());
}

#[test]
fn a_list_of_tasks_that_does_not_follow_a_table_is_saved() {
    goes_on(quest!({
        let (world, prices) = (world(), HashMap::from([(2, 3), (4, 5), (6, 9)]));
        let unused = doors();
        join_all(Vec::from_iter(
            world
                .route
                .iter()
                .map(|door| unlock(*door, prices[door] + u8::from(world.doors.contains(door)))),
        ))
        .showing(String::new())
        .await;
        say(unused.len()).await;
    }));
    goes_on(quest!({
        let order = Vec::from_iter(doors());
        join_all(Vec::from_iter(order.iter().map(|door| unlock(*door, *door))))
            .showing(String::new())
            .await;
    }));
    goes_on(quest!({
        let doors = doors();
        join_all(Vec::from_iter(doors.iter().map(|_| unlock(0, 5)))).showing(String::new()).await;
    }));

    #[script]
    fn open_two(doors: HashSet<u8>) -> impl Task<In = (), Yield = String, Result = ()> + Save {
        join_all(vec![unlock(1, 3), unlock(2, 5)]).showing(doors.len().to_string()).await;
    }
    goes_on(quest!({
        let doors = doors();
        open_two(doors).await;
    }));
}

#[test]
fn a_loop_compiles_and_goes_on_whatever_its_items() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Spell {
        name: &'static str,
    }
    #[script]
    fn generic<'a>(
        words: &'a [&'a str],
        numbers: impl Iterator<Item = u8> + Clone + Send + Sync,
    ) -> impl Task<In = (), Yield = String, Result = ()> + Save {
        for (word, number) in words.iter().copied().zip(numbers.clone()) {
            let length = word.len();
            say((length, number)).await;
        }
    }
    goes_on(|| generic(&["a", "bc"], 1..9));
    goes_on(quest!({
        for (number, spell) in Vec::from([Spell { name: "zap" }]).into_iter().enumerate() {
            let length = spell.name.len();
            say((number, length)).await;
        }
        for double in [1, 2].map(|n| move || n * 2) {
            let doubled = double();
            say(doubled).await;
        }
        let mut later = Vec::new();
        for _ in 0..2 {
            for earlier in later.clone() {
                say(earlier).await;
            }
            later.push(1.5);
        }
    }));
}
