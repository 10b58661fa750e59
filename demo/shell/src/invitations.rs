//! The hints that invite a player to try jumping, the overlay and rewinding.

use animas::prelude::*;
use animas_platformer::Mode;
use burr_data::frame::{Frame, Screen};
use burr_data::notices::Invitation;

/// How far into the first level the overlay's invitation comes.
const SETTLED_IN: Time = secs(4.0);
const LENGTH: Time = secs(7.0);

/// What the player is doing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Doings {
    /// The time spent in the first level, while that is being played.
    first_level: Option<Time>,
    is_jumping: bool,
    is_dying: bool,
    shows_scripts: bool,
    is_rewinding: bool,
}

impl Doings {
    pub fn of(frame: &Frame, shows_scripts: bool, is_rewinding: bool) -> Self {
        let scene = frame.view.scene.as_ref().filter(|_| frame.view.screen == Screen::Play);
        Self {
            first_level: scene.filter(|scene| scene.level == 0).map(|scene| scene.clock),
            is_jumping: scene.is_some_and(|scene| scene.heroes[0].pose.mode == Mode::Jump),
            is_dying: scene.is_some_and(|scene| scene.heroes[0].is_dying()),
            shows_scripts,
            is_rewinding,
        }
    }
}

/// The invitation to show, if any.
#[signal]
pub(crate) fn invitations() -> impl SignalFn<In = Doings, Out = Option<Invitation>> {
    |doings| {
        let jump = invitation().on(doings.first_level.is_some(), doings.is_jumping).output();
        let scripts =
            invitation().on(doings.first_level >= Some(SETTLED_IN), doings.shows_scripts).output();
        let rewind = invitation().on(doings.is_dying, doings.is_rewinding).output();
        let shown = [
            (rewind, Invitation::Rewind),
            (scripts, Invitation::Scripts),
            (jump, Invitation::Jump),
        ];
        shown.into_iter().find_map(|(is_on, invitation)| is_on.then_some(invitation))
    }
}

/// Reads `(is due, is taken up)`. It shows once, and never to a player who has found out alone.
#[script]
fn invitation() -> impl Task<In = (bool, bool), Yield = bool, Result = Never> {
    until(when(|(is_due, is_taken): (bool, bool), _| is_due || is_taken), constant(false)).await;
    timeout(LENGTH, until(when(|(_, is_taken): (bool, bool), _| is_taken), constant(true))).await;
    endless(constant(false)).await
}
