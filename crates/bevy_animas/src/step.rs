//! The system that steps a role's scripts.

use std::any::type_name;
use std::hint::black_box;

use animas::__intercept::Interceptor;
use animas::{Done, Report, SignalFn, Tick};
use bevy_ecs::batching::BatchingStrategy;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryItem;
use bevy_ecs::system::{StaticSystemParam, SystemParamItem};
use bevy_time::Time;
use thread_local::ThreadLocal;

use crate::outbox::{Outbox, ending, remove_if_over};
use crate::tray::Tray;
use crate::{ActiveLines, Role, Script, clock};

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
    let Some(program) = &mut script.program else { return remove(tray, entity) };
    let status = tray.on_behalf_of(entity, || program.step(tick, R::read(&components, resources)));
    if let Done(result) = &status {
        end(tray, entity, script, result.clone());
    }
    R::write(status, &mut components);
}

/// A hand-written task may end with parts still running, whose clean-up is owed.
#[cold]
fn end<R: Role>(tray: &Tray<'_, R>, entity: Entity, script: &mut Script<R>, result: R::Result) {
    tray.cancel(entity, script.program.take());
    tray.add(entity, ending::<R>(entity, result));
}

#[cold]
fn remove<R: Role>(tray: &Tray<'_, R>, entity: Entity) {
    tray.add(entity, Box::new(move |world| remove_if_over::<R>(world, entity)));
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters")]
pub(crate) fn step_scripts<R: Role>(
    time: Res<Time>,
    resources: StaticSystemParam<R::Resources>,
    mut unwatched: Query<Scripted<R>, Without<ActiveLines<R>>>,
    mut watched: Query<(Scripted<R>, &mut ActiveLines<R>)>,
    all: Query<Entity, With<Script<R>>>,
    mut outbox: ResMut<Outbox<R>>,
    mut has_warned: Local<bool>,
    mut commands: Commands,
) -> Result {
    if time.delta().is_zero() {
        return Ok(());
    }
    let dt = clock::exact(time.delta());
    let resources = &*resources;
    let trays = ThreadLocal::new();
    let start_batch = || {
        let tray = trays.get_or(|| Tray::new(&outbox));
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
    let sent = Vec::from_iter(trays.into_iter().flat_map(Tray::into_sent));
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
