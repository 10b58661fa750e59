//! The plugin against a hand-written system: `cargo bench -p bevy_animas [-- THREADS]`.
//!
//! Each subject is an app with the same boxed scripts. They take turns, a frame each, and must end
//! with the same outputs. A row shows the subject's median frame, and its 10th percentile, which other
//! programs disturb less.

use std::time::Instant;

use animas::{
    BoxedTask, Ease, Never, Ref, Runner, SignalFn, Status, Task, Tick, constant, integral, millis,
    script, tween, until, wait, when,
};
use bevy_animas::{Role, Script, ScriptPlugin};
use bevy_app::TaskPoolOptions;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy};

const ENTITIES: i64 = 100_000;
const WARM_UP_FRAMES: usize = 64;
const FRAMES: usize = 1001;

#[derive(Resource)]
struct Floor(f32);

#[derive(Component, TypePath)]
struct Height(f32);

/// A light script, so that what it costs to reach it shows.
#[script]
fn hopper(rest: i64) -> impl Task<In = Ref<Floor>, Yield = f32, Result = Never> {
    loop {
        wait(millis(rest)).showing(0.0).await;
        tween(0.0, 2.0, millis(400), Ease::QuadOut).await;
        let fall = constant(-4.0).then(integral(2.0));
        until(when(|floor: &Floor, height| height <= floor.0), fall).await;
    }
}

impl Role for Height {
    type In = Ref<Floor>;
    type Yield = f32;
    type Result = Never;
    type Components = &'static mut Height;
    type Resources = Res<'static, Floor>;

    fn read<'a>(_: &'a Mut<Height>, floor: &'a Res<Floor>) -> &'a Floor {
        floor
    }

    fn write(status: Status<f32, Never>, height: &mut Mut<Height>) {
        height.0 = status.output();
    }
}

#[derive(Component)]
struct Brain(BoxedTask<Ref<Floor>, f32, Never>);

fn brain(rest: i64) -> Brain {
    Brain(Runner::new(hopper(rest)).boxed())
}

fn in_parallel(time: Res<Time>, floor: Res<Floor>, mut all: Query<(&mut Brain, &mut Height)>) {
    let dt = time.delta().into();
    all.par_iter_mut().for_each_init(
        || Tick::new(dt),
        |tick, (mut brain, mut height)| height.0 = brain.0.step(*tick, &floor).output(),
    );
}

fn in_turn(time: Res<Time>, floor: Res<Floor>, mut all: Query<(&mut Brain, &mut Height)>) {
    let tick = Tick::new(time.delta().into());
    all.iter_mut().for_each(|(mut brain, mut height)| {
        height.0 = brain.0.step(tick, &floor).output();
    });
}

fn app<C: Component>(
    threads: usize,
    set_up: fn(&mut App) -> &mut App,
    script: fn(i64) -> C,
) -> App {
    let mut app = App::new();
    let mut task_pool_options = TaskPoolOptions::default();
    task_pool_options.compute.min_threads = threads;
    task_pool_options.compute.max_threads = threads;
    app.add_plugins((TaskPoolPlugin { task_pool_options }, TimePlugin))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .insert_resource(Floor(0.0));
    set_up(&mut app);
    app.world_mut().spawn_batch((0..ENTITIES).map(|n| (Height(0.0), script(100 + n % 900))));
    app
}

fn checksum(app: &mut App) -> f64 {
    let world = app.world_mut();
    world.query::<&Height>().iter(world).map(|height| f64::from(height.0)).sum()
}

fn main() {
    let threads = match std::env::args().skip(1).find(|word| !word.starts_with('-')) {
        Some(word) => word.parse().expect("the argument must be a number of threads"),
        None => std::thread::available_parallelism().map_or(1, usize::from),
    };
    let plugin: fn(&mut App) -> &mut App = |app| app.add_plugins(ScriptPlugin::<Height>::default());
    let mut subjects = [
        ("hand-parallel", app(threads, |app| app.add_systems(FixedUpdate, in_parallel), brain)),
        ("hand-serial", app(threads, |app| app.add_systems(FixedUpdate, in_turn), brain)),
        ("plugin", app(threads, plugin, |rest| Script::<Height>::new(hopper(rest)))),
    ];

    let mut times = [const { Vec::new() }; 3];
    for frame in 0..WARM_UP_FRAMES + FRAMES {
        for ((_, app), times) in subjects.iter_mut().zip(&mut times) {
            let start = Instant::now();
            app.update();
            if frame >= WARM_UP_FRAMES {
                times.push(start.elapsed().as_secs_f64() * 1e9 / ENTITIES as f64);
            }
        }
    }

    let expected = checksum(&mut subjects[0].1);
    assert!(expected > 0.0, "no script has run");
    println!("subject,threads,median_ns,median_ratio,p10_ns,p10_ratio");
    let mut baseline = None;
    for ((subject, mut app), mut times) in subjects.into_iter().zip(times) {
        assert_eq!(checksum(&mut app), expected, "{subject} differs");
        times.sort_by(f64::total_cmp);
        let (median, p10) = (times[FRAMES / 2], times[FRAMES / 10]);
        let (base_median, base_p10) = *baseline.get_or_insert((median, p10));
        let (median_ratio, p10_ratio) = (median / base_median, p10 / base_p10);
        println!("{subject},{threads},{median:.2},{median_ratio:.2},{p10:.2},{p10_ratio:.2}");
    }
}
