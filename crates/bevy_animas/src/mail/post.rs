//! Putting Bevy's messages and events in scripts' mailboxes.

use std::any::TypeId;
use std::marker::PhantomData;

use bevy_ecs::message::MessageCursor;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;

use super::letter::Letter;
use super::{Receivable, Wanted};
use crate::{Role, Script};

/// The schedule that copies unread messages into the scripts that [read](crate::ScriptPlugin::reads)
/// them. It runs after `Last`.
///
/// Before a save in the middle of a frame, call `world.run_schedule(DeliverMessages)`, so that the save
/// holds that frame's messages too.
#[derive(ScheduleLabel, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DeliverMessages;

/// The types that the scripts of a role receive.
#[derive(Clone, Default)]
pub(crate) struct MailTypes {
    delivered: Vec<(TypeId, &'static str)>,
    queued: Vec<(TypeId, &'static str)>,
}

fn key_of<E: Receivable>() -> (TypeId, &'static str) {
    (TypeId::of::<E>(), E::short_type_path())
}

impl MailTypes {
    #[track_caller]
    pub(crate) fn deliver<E: Receivable>(&mut self) {
        let name = E::short_type_path();
        let is_taken = self.delivered.iter().any(|(_, taken)| *taken == name);
        assert!(!is_taken, "this role already receives a type called `{name}`");
        self.delivered.push(key_of::<E>());
    }

    pub(crate) fn queue<E: Receivable>(&mut self) {
        self.queued.push(key_of::<E>());
    }

    /// Panics if a script waits for what will never come.
    pub(crate) fn expect<R: Role>(&self, Wanted { id, name, .. }: &Wanted) {
        assert!(
            self.delivered.iter().any(|(delivered, _)| delivered == id),
            "a script waits to receive a `{name}`, but none is delivered to it; \
             add `.reads::<{name}>()` or `.observes::<{name}>()` to `ScriptPlugin<{}>`",
            R::short_type_path()
        );
    }

    fn is_queued<E: Receivable>(&self) -> bool {
        self.queued.contains(&key_of::<E>())
    }
}

fn post<R: Role, E: Receivable>(script: &mut Script<R>, is_queue: bool, letter: Letter) {
    if let Some(mailbox) = script.mailbox() {
        mailbox.add(E::short_type_path().into(), is_queue, letter);
    }
}

/// How far a role has read. Its system before the step, and that in [`DeliverMessages`], share this.
#[derive(Resource)]
struct Cursor<R: Role, M: Message> {
    cursor: MessageCursor<M>,
    is_queue: bool,
    role: PhantomData<fn() -> R>,
}

fn copy_messages<R: Role, M: Message + Receivable>(
    messages: Res<Messages<M>>,
    mut cursor: ResMut<Cursor<R, M>>,
    mut scripts: Query<&mut Script<R>>,
) {
    let is_queue = cursor.is_queue;
    for message in cursor.cursor.read(&messages) {
        let letter = Letter::new(message.clone());
        for mut script in &mut scripts {
            post::<R, M>(&mut script, is_queue, letter.clone());
        }
    }
}

/// Has every script of the role get each `M`, and gives the system to run before their step.
pub(crate) fn read_messages<R: Role, M: Message + Receivable>(
    app: &mut bevy_app::App,
    types: &MailTypes,
) -> crate::plugin::Systems {
    let is_queue = types.is_queued::<M>();
    app.add_message::<M>()
        .insert_resource(Cursor::<R, M> { cursor: Default::default(), is_queue, role: PhantomData })
        .add_systems(DeliverMessages, copy_messages::<R, M>);
    copy_messages::<R, M>.into_configs()
}

/// Has a script of the role get each `E` that is triggered on its entity.
pub(crate) fn observe_events<R: Role, E: EntityEvent + Receivable>(
    app: &mut bevy_app::App,
    types: &MailTypes,
) {
    let is_queue = types.is_queued::<E>();
    app.add_observer(move |on: On<E>, mut scripts: Query<&mut Script<R>>| {
        if let Ok(mut script) = scripts.get_mut(on.event().event_target()) {
            post::<R, E>(&mut script, is_queue, Letter::new(on.event().clone()));
        }
    });
}
