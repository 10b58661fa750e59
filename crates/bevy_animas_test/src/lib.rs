//! Tests of the [animas] scripts in a real Bevy `App`. Make it a dev-dependency, beside
//! [`animas_test`], whose timelines, traces and failures it uses.
//!
//! ```
//! use animas::{Task, script, secs, wait};
//! use animas_test::Timeline;
//! use bevy_animas::{Script, ScriptPlugin};
//! # use {bevy_app::prelude::*, bevy_time::TimePlugin};
//!
//! #[script]
//! fn nap() -> impl Task<In = (), Yield = (), Result = ()> {
//!     wait(secs(0.5)).await;
//! }
//!
//! let mut app = App::new();
//! app.add_plugins((TaskPoolPlugin::default(), TimePlugin, ScriptPlugin::<()>::default()));
//! app.world_mut().spawn(Script::<()>::new(nap()));
//!
//! let trace = bevy_animas_test::record(&mut app, &Timeline::<()>::new(secs(1.0)), |_, ()| (), |_| ());
//! assert_eq!(trace.story().to_string(), "animas story 1: 61 ticks
//!           nap #0 (ended)
//!    0.500    wait(secs(0.5))
//! ");
//! ```
//!
//! | To | Use |
//! |---|---|
//! | pin a story, check a rule, or open the trace page | [`record`] |
//! | check that a patch keeps players' saves | [`review_patches`], [`check_frozen_saves`] |
//!
//! Each tick of a timeline is one frame with one fixed step, so the app takes the timeline's rate. Its
//! schedules run on one thread, so that their order is the same in every run.

#![forbid(unsafe_code)]

mod frames;
mod frozen;

use animas_test::{Timeline, Trace};
use bevy_animas::__testing::Diary;
use bevy_app::App;
use bevy_ecs::world::World;

use frames::Frames;
pub use frozen::{check_frozen_saves, review_patches};

/// Runs `app` over `input`, and records every script of every role.
///
/// On each tick, `play` does what the player would, the app is updated, and `look` gives the trace's
/// output. Each entity is a member, numbered from 0 as its scripts first run.
///
/// # Panics
///
/// If the app lacks Bevy's `TimePlugin`.
pub fn record<I: Clone, O>(
    app: &mut App,
    input: &Timeline<I>,
    mut play: impl FnMut(&mut World, &I),
    mut look: impl FnMut(&mut World) -> O,
) -> Trace<I, O> {
    let mut frames = Frames::new(app, input);
    frames.world().init_resource::<Diary>();
    let trace = Trace::record_journals(input, |_, input| {
        play(frames.world(), input);
        frames.update();
        let output = look(frames.world());
        let (report, journal) = frames.world().resource::<Diary>().turn_page();
        (output, report, journal)
    });
    frames.world().remove_resource::<Diary>();
    trace
}
