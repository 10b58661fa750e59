//! The system that steps a role's scripts.

use std::any::type_name;

use animas::__intercept::intercept;
use animas::{Done, Report, SignalFn, Tick};
use bevy_ecs::batching::BatchingStrategy;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryItem;
use bevy_ecs::system::{StaticSystemParam, SystemParamItem};
use bevy_time::Time;
use bevy_utils::Parallel;

use crate::outbox::{Delivery, Outbox, ending, remove_if_over};
use crate::{ActiveLines, Role, Script, clock};

/// Fewer scripts than this are not worth another thread.
const BATCHES: BatchingStrategy = BatchingStrategy::new().min_batch_size(64);

type Scripted<R> = (Entity, &'static mut Script<R>, <R as Role>::Components);

/// What the scripts of one step share.
struct Stepper<'a, 'w, 's, R: Role> {
    resources: &'a SystemParamItem<'w, 's, R::Resources>,
    outbox: &'a Outbox<R>,
    sent: &'a Parallel<Vec<(Entity, Delivery)>>,
}

impl<R: Role> Stepper<'_, '_, '_, R> {
    #[inline(always)]
    fn step(&self, tick: Tick<'_>, scripted: QueryItem<'_, '_, Scripted<R>>) {
        let (entity, mut script, mut components) = scripted;
        let Some(program) = &mut script.program else { return self.remove(entity) };
        let status = intercept(
            tick,
            |event| self.send(entity, self.outbox.address(event, entity)),
            |tick| program.step(tick, R::read(&components, self.resources)),
        );
        if let Done(result) = &status {
            self.end(entity, &mut script, result.clone());
        }
        R::write(status, &mut components);
    }

    /// A hand-written task may end with parts still running, whose clean-up is owed.
    #[cold]
    fn end(&self, entity: Entity, script: &mut Script<R>, result: R::Result) {
        if let Some(program) = script.program.take() {
            for delivery in self.outbox.cancel(program, entity) {
                self.send(entity, delivery);
            }
        }
        self.send(entity, ending::<R>(entity, result));
    }

    #[cold]
    fn remove(&self, entity: Entity) {
        self.send(entity, Box::new(move |world| remove_if_over::<R>(world, entity)));
    }

    fn send(&self, entity: Entity, delivery: Delivery) {
        self.sent.borrow_local_mut().push((entity, delivery));
    }
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters")]
pub(crate) fn step_scripts<R: Role>(
    time: Res<Time>,
    resources: StaticSystemParam<R::Resources>,
    mut unwatched: Query<Scripted<R>, Without<ActiveLines<R>>>,
    mut watched: Query<(Scripted<R>, &mut ActiveLines<R>)>,
    all: Query<Entity, With<Script<R>>>,
    mut outbox: ResMut<Outbox<R>>,
    mut sent: Local<Parallel<Vec<(Entity, Delivery)>>>,
    mut has_warned: Local<bool>,
    mut commands: Commands,
) -> Result {
    if time.delta().is_zero() {
        return Ok(());
    }
    let dt = clock::exact(time.delta());
    let stepper = Stepper { resources: &*resources, outbox: &outbox, sent: &sent };
    unwatched
        .par_iter_mut()
        .batching_strategy(BATCHES)
        .for_each_init(|| Tick::new(dt), |tick, scripted| stepper.step(*tick, scripted));
    if !watched.is_empty() {
        watched.par_iter_mut().batching_strategy(BATCHES).for_each(|(scripted, mut shown)| {
            let ((), report) = Report::of(Tick::new(dt), |tick| stepper.step(tick, scripted));
            ActiveLines::show(&mut shown, &report.active);
        });
    }
    if outbox.post(sent.drain()) {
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
