//! Waiting for a message or an event.

use std::any::TypeId;
use std::fmt;
use std::marker::PhantomData;

use animas::__intercept::{ask, note_answer};
use animas::{At, Event, Input, Save, SignalFn, Task, Tick, constant, until};

use super::{Receivable, Wanted};

/// A task that waits for an `E` from Bevy, and ends with it. Name the type in
/// [`ScriptPlugin::reads`](crate::ScriptPlugin::reads) or
/// [`observes`](crate::ScriptPlugin::observes).
///
/// An event is offered on the script's next step, and goes to the first part that asks. So a loop takes
/// all of a step's events in that step, and one press ends only one line of dialogue. What nothing
/// asks for on that step is dropped, unless the plugin [`queues`](crate::ScriptPlugin::queues) it.
///
/// # Panics
///
/// When it is stepped, if the plugin does not name `E`, or no plugin steps it.
///
/// ```
/// # use {animas::{Task, script}, bevy_animas::*, bevy_app::prelude::*, bevy_ecs::prelude::*};
/// # use {bevy_reflect::TypePath, bevy_time::*, serde::{Deserialize, Serialize}};
/// # let mut app = App::new();
/// # app.add_plugins((TaskPoolPlugin::default(), TimePlugin));
/// # app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1)).update();
/// #[derive(Message, TypePath, Clone, Serialize, Deserialize)]
/// struct Knock;
///
/// #[script]
/// fn door() -> impl Task<In = (), Yield = (), Result = ()> {
///     receive::<_, Knock>().await;
///     receive::<_, Knock>().await;
/// }
///
/// app.add_plugins(ScriptPlugin::<()>::default().reads::<Knock>());
/// let door = app.world_mut().spawn(Script::<()>::new(door())).id();
/// let is_shut_after_each_knock = [Knock, Knock].map(|knock| {
///     app.world_mut().write_message(knock);
///     app.update();
///     app.world().entity(door).contains::<Script<()>>()
/// });
/// assert_eq!(is_shut_after_each_knock, [true, false]);
/// ```
#[doc(alias("inbox", "wait_for_event", "wait_for_message"))]
pub fn receive<I: Input, E: Receivable>() -> impl Task<In = I, Yield = (), Result = E> + Save {
    until(received(), constant(()))
}

/// Takes one `E` on each step that has any, as [`receive`] does. It is the event for an `until`, an
/// `abort_when`, an `interrupt` or a `skippable`.
///
/// ```
/// # use {animas::*, bevy_animas::*, bevy_ecs::message::Message};
/// # #[derive(Message, bevy_reflect::TypePath, Clone, serde::Serialize, serde::Deserialize)]
/// # struct Alarm;
/// let nap = abort_when(received::<_, Alarm>(), wait::<()>(secs(60.0)));
/// ```
pub fn received<I: Input, E: Receivable>() -> Received<I, E> {
    Received { types: PhantomData }
}

/// See [`received`].
#[derive(Save)]
#[must_use = "a signal function does nothing until it is stepped"]
pub struct Received<I, E> {
    #[save(skip)]
    types: PhantomData<fn(I) -> E>,
}

impl<I: Input, E: Receivable> SignalFn for Received<I, E> {
    type In = I;
    type Out = Event<E>;

    fn step(&mut self, tick: Tick<'_>, _: At<'_, I>) -> Event<E> {
        let name = E::short_type_path();
        let wanted = || Wanted { id: TypeId::of::<E>(), name, letter: None };
        while let Some(letter) = ask(tick, wanted()).letter {
            match letter.open::<E>() {
                Ok(event) => {
                    note_answer(tick, &event);
                    return Event::Fired(event);
                }
                Err(error) => log::warn!("a saved `{name}` does not load, and is dropped: {error}"),
            }
        }
        Event::Quiet
    }
}

impl<I, E> Clone for Received<I, E> {
    fn clone(&self) -> Self {
        Self { types: PhantomData }
    }
}

impl<I, E> fmt::Debug for Received<I, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Received").finish_non_exhaustive()
    }
}
