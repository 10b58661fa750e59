//! The system that steps a role's scripts.

use std::any::type_name;
use std::hint::black_box;

use animas::__intercept::Interceptor;
use animas::{Done, Report, SignalFn, Tick};
use bevy_ecs::batching::BatchingStrategy;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryItem;
use bevy_ecs::system::{StaticSystemParam, SystemParamItem};
use bevy_time::{Real, Time};
use thread_local::ThreadLocal;

use crate::clock::Clock;
use crate::inspect::lines_of;
use crate::order::turn_of;
use crate::outbox::{Delivery, Outbox, ending, remove_if_over};
use crate::save::report_loss;
use crate::testing::Diary;
use crate::tray::Tray;
use crate::{ActiveLines, Role, Script, SpawnOrder, clock};

/// Fewer scripts than this are not worth another thread.
const BATCHES: BatchingStrategy = BatchingStrategy::new().min_batch_size(64);

type Scripted<R> = (Entity, &'static mut Script<R>, <R as Role>::Components);

#[inline(always)]
fn step_one<R: Role>(
    tray: &Tray<'_, R>,
    tick: Tick<'_>,
    (entity, script, mut components): QueryItem<'_, '_, Scripted<R>>,
    resources: &SystemParamItem<'_, '_, R::Resources>,
) {
    let script = script.into_inner();
    let Some(program) = &mut script.program else { return stand_still(tray, entity, script) };
    let status = tray.on_behalf_of(entity, || program.step(tick, R::read(&components, resources)));
    if let Done(result) = &status {
        end(tray, entity, script, result.clone());
    }
    R::write(status, &mut components);
}

/// A hand-written task may end with parts still running, whose clean-up is owed.
#[cold]
fn end<R: Role>(tray: &Tray<'_, R>, entity: Entity, script: &mut Script<R>, result: R::Result) {
    tray.cancel(entity, script.program.take(), Tick::FIRST);
    tray.add(entity, ending::<R>(entity, result));
}

/// A lost script that was assigned over another has run no hook, so it is reported here.
#[cold]
fn stand_still<R: Role>(tray: &Tray<'_, R>, entity: Entity, script: &Script<R>) {
    match script.loss() {
        None => tray.add(entity, Box::new(move |world| remove_if_over::<R>(world, entity))),
        Some(loss) if loss.is_reported => {}
        Some(_) => tray.add(entity, Box::new(move |world| report_loss::<R>(world, entity))),
    }
}

type Unwatched<'w, 's, R> = Query<'w, 's, Scripted<R>, Without<ActiveLines<R>>>;
type Watched<'w, 's, R> = Query<'w, 's, (Scripted<R>, &'static mut ActiveLines<R>)>;

fn step_in_parallel<R: Role>(
    dt: animas::Time,
    (unwatched, watched): (&mut Unwatched<R>, &mut Watched<R>),
    resources: &SystemParamItem<'_, '_, R::Resources>,
    outbox: &Outbox<R>,
) -> Vec<(Entity, Delivery)> {
    let trays = ThreadLocal::new();
    let start_batch = || {
        let tray = trays.get_or(|| Tray::new(outbox));
        // A tick in memory is copied whole. One in registers is stored a field at a time, and a script
        // that then reads two fields at once stalls.
        (tray, black_box(Box::new(tray.intercept(Tick::new(dt)))))
    };
    unwatched
        .par_iter_mut()
        .batching_strategy(BATCHES)
        .for_each_init(start_batch, move |(tray, tick), scripted| {
            step_one(tray, **tick, scripted, resources)
        });
    if !watched.is_empty() {
        watched.par_iter_mut().batching_strategy(BATCHES).for_each_init(
            start_batch,
            |(tray, tick), (scripted, mut shown)| {
                let ((), report) =
                    Report::of(**tick, |tick| step_one(tray, tick, scripted, resources));
                ActiveLines::show(&mut shown, &report.active);
            },
        );
    }
    trays.into_iter().flat_map(Tray::into_sent).collect()
}

/// Steps the scripts in their turn, for a test that records them.
fn step_for_diary<R: Role>(
    dt: animas::Time,
    (unwatched, watched): (&mut Unwatched<R>, &mut Watched<R>),
    resources: &SystemParamItem<'_, '_, R::Resources>,
    outbox: &Outbox<R>,
    (diary, orders): (&Diary, &Query<&SpawnOrder>),
) -> Vec<(Entity, Delivery)> {
    let tray = Tray::new(outbox);
    let mut all = Vec::from_iter(unwatched.iter_mut().map(|(entity, ..)| entity));
    all.extend(watched.iter_mut().map(|((entity, ..), _)| entity));
    all.sort_by_key(|&entity| turn_of(entity, orders.get(entity).ok()));
    for entity in all {
        diary.watch(entity, tray.intercept(Tick::new(dt)), |tick| {
            if let Ok(scripted) = unwatched.get_mut(entity) {
                step_one(&tray, tick, scripted, resources);
            } else if let Ok((scripted, _)) = watched.get_mut(entity) {
                step_one(&tray, tick, scripted, resources);
            }
        });
        if let Ok(((_, script, _), mut shown)) = watched.get_mut(entity) {
            ActiveLines::show(&mut shown, &lines_of(&script));
        }
    }
    tray.into_sent()
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters")]
pub(crate) fn step_scripts<R: Role>(
    (game_time, real_time): (Res<Time>, Option<Res<Time<Real>>>),
    resources: StaticSystemParam<R::Resources>,
    (mut unwatched, mut watched): (Unwatched<R>, Watched<R>),
    all: Query<Entity, With<Script<R>>>,
    (diary, orders): (Option<Res<Diary>>, Query<&SpawnOrder>),
    mut outbox: ResMut<Outbox<R>>,
    mut has_warned: Local<bool>,
    mut commands: Commands,
) -> Result {
    let delta = match outbox.clock {
        Clock::Game => game_time.delta(),
        Clock::Real => real_time.ok_or("real time needs Bevy's `TimePlugin`")?.delta(),
    };
    if delta.is_zero() {
        return Ok(());
    }
    let dt = clock::exact(delta);
    let scripts = (&mut unwatched, &mut watched);
    let sent = match &diary {
        None => step_in_parallel::<R>(dt, scripts, &resources, &outbox),
        Some(diary) => step_for_diary::<R>(dt, scripts, &resources, &outbox, (diary, &orders)),
    };
    if outbox.post(sent) {
        commands.queue(Outbox::<R>::deliver);
    }

    if !*has_warned
        && unwatched.count() + watched.count() < all.count()
        && let Some(idle) = all.iter().find(|&id| !unwatched.contains(id) && !watched.contains(id))
    {
        *has_warned = true;
        return Err(BevyError::warning(format!(
            "the `Script<{}>` on {idle} stands still, because the entity lacks some of `{}`",
            R::short_type_path(),
            type_name::<R::Components>(),
        )));
    }
    Ok(())
}
