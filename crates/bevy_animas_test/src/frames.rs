//! Updating an app at the pace of a timeline.

use std::time::Duration;

use animas_test::Timeline;
use bevy_app::{App, PluginsState};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use bevy_time::{Fixed, Real, Time, TimeUpdateStrategy, Virtual};

/// An app, and the frames that it has yet to run.
pub(crate) struct Frames<'a> {
    app: &'a mut App,
    lengths: std::vec::IntoIter<Duration>,
}

impl<'a> Frames<'a> {
    /// Starts `app` as its runner would, unless it has started.
    pub(crate) fn new<I: Clone>(app: &'a mut App, timeline: &Timeline<I>) -> Self {
        if app.plugins_state() == PluginsState::Ready {
            app.finish();
            app.cleanup();
        }
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        let clock = app.world().get_resource::<Time<Real>>();
        if clock.expect("the app needs Bevy's `TimePlugin`").first_update().is_none() {
            // Bevy's first frame takes no time, so it steps no script.
            app.update();
        }
        Self { app, lengths: lengths_of(timeline).into_iter() }
    }

    pub(crate) fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    /// Runs the frame of the next tick.
    pub(crate) fn update(&mut self) {
        let length = self.lengths.next().unwrap_or_default();
        let world = self.app.world_mut();
        world.insert_resource(TimeUpdateStrategy::ManualDuration(length));
        if !length.is_zero() {
            world.resource_mut::<Time<Fixed>>().set_timestep(length);
            let mut game_time = world.resource_mut::<Time<Virtual>>();
            let longest = game_time.max_delta().max(length);
            game_time.set_max_delta(longest);
        }
        self.app.update();
    }
}

/// A timeline's first tick takes no time, but Bevy steps nothing in such a frame. So it is as long as
/// the second, which is no matter to a script's first step.
fn lengths_of<I: Clone>(timeline: &Timeline<I>) -> Vec<Duration> {
    let gaps = timeline.steps().skip(1).map(|(_, tick, _)| Duration::from_secs_f64(tick.secs()));
    let mut lengths = Vec::from_iter(gaps);
    lengths.insert(0, lengths.first().copied().unwrap_or(Time::<Fixed>::default().timestep()));
    lengths
}
