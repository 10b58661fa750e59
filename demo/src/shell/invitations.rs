//! The hints that invite a player to try jumping, the overlay and rewinding.

use animas::prelude::*;
use animas_platformer::Mode;

use crate::game::{Frame, Screen};

/// How far into the first level the overlay's invitation comes.
const SETTLED_IN: Time = secs(4.0);
const LENGTH: Time = secs(7.0);

/// Something to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Invitation {
    /// Jumping.
    Jump,
    /// The overlay.
    Scripts,
    /// Rewinding.
    Rewind,
}

/// What the invitations read.
#[derive(Clone, Copy)]
pub(super) struct Play {
    /// The time spent in the first level, while that is being played.
    first_level: Option<Time>,
    is_jumping: bool,
    is_dying: bool,
    shows_scripts: bool,
    is_rewinding: bool,
}

impl Play {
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
pub(super) fn invitations() -> impl SignalFn<In = Play, Out = Option<Invitation>> {
    |play| {
        let jump = invitation().on(play.first_level.is_some(), play.is_jumping).output();
        let scripts =
            invitation().on(play.first_level >= Some(SETTLED_IN), play.shows_scripts).output();
        let rewind = invitation().on(play.is_dying, play.is_rewinding).output();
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
